"""Reads the signs that name a letter and act on what follows: Σ, Π, ∇ and d/dx."""

import re
from functools import partial

from ..expressions.errors import IllFormed, require
from ..expressions.terms import Term
from ..expressions.vocabulary import Sum
from ..words.determinant import Product
from ..words.gradient import gradient
from .cursor import Unreadable
from .grammar import Grammar
from .operations import Readings, apply, bare
from .subscripts import RANGE

D = r"(?:\\partial|d(?!et|iag|elta))"


def sees_a_sum(parser: Grammar, word: str) -> bool:
    """Or is this Σ, or Π, a matrix that the page has?"""
    if word not in parser.letters.stems:
        return True
    if found := parser.cursor.sees(RANGE):
        is_a_name = found["letter"] in parser.letters.subscripts(word)
        is_a_size = found["letter"] in parser.letters.sizes and not found["sign"]
        return not (is_a_name or is_a_size)
    has_an_index = parser.cursor.sees(r"[^_=≤≥+-]+_ *\{? *[a-z]")
    return bool(has_an_index) and parser.reads_otherwise()


def running(parser: Grammar, is_sum: bool) -> Readings:
    cursor, start = parser.cursor, parser.cursor.ahead
    indices = "|".join(parser.letters.indices) or "(?!)"
    as_in_python = cursor.take(r"\( *(?P<letter>[a-z]) *,")
    found = as_in_python or cursor.take(RANGE) or cursor.take(f"(?P<letter>{indices}) ")
    if not found and cursor.sees("_"):
        complaint = "Below a sum comes its index, as in sum_j or sum_{j>k}."
        raise cursor.fault(complaint, start, cursor.ahead + 2)
    limits = found.groupdict() if found else {}
    letter = limits.get("letter") or ""
    with parser.subscripts.summing(letter) as dummy:
        if as_in_python:
            body = parser.inside("(", start)
        elif _may_run_on(parser, letter) and parser.reads_otherwise():
            body = parser.sum()
        else:
            body = parser.product()
    if not found:
        require(len(body[0].indices) == 1, "say what to sum over, as in sum_j")
        (dummy.index,) = body[0].indices
    over = parser.subscripts.range_of(dummy, limits)
    return apply(partial(Sum if is_sum else Product, over), body)


def _may_run_on(parser: Grammar, letter: str) -> bool:
    """Is the index used again after a + or a −, as in Σᵢ aᵢ + bᵢ?"""
    rest = re.split("sum|Sum|Sigma|[=≤≥]", parser.cursor.text[parser.cursor.at :])[0]
    while (shorter := re.sub(r"\([^()]*\)", _without_signs, rest)) != rest:
        rest = shorter
    return bool(re.search(rf"[+-][^)]*_ *\{{? *{letter or '[a-z]'}", rest))


def _without_signs(brackets: re.Match[str]) -> str:
    return re.sub("[-+()]", " ", brackets[0])


def gradient_sign(parser: Grammar) -> Readings:
    """∇ᵤ f"""
    parser.cursor.take("_")
    variable = _variable(parser)
    return _differentiated(parser.product(), variable)


def derivative(parser: Grammar) -> Readings:
    """d/du f, df/du and their TeX. Nothing, if a d here is only a size."""
    cursor, start = parser.cursor, parser.cursor.at
    is_over_a_bar = cursor.sees(rf"\\?frac *\{{ *{D}.*\}} *\{{ *{D}")
    is_possible = is_over_a_bar or cursor.sees(rf"{D}.*/ *{D}")
    if not is_possible or start in parser.no_derivative_at:
        return []
    is_certain = cursor.sees(r"(\\?frac *\{ *)?\\partial")
    depth = len(parser.open)
    try:
        function, variable = _over_a_bar(parser) if is_over_a_bar else _slashed(parser)
    except (Unreadable, IllFormed):
        if is_certain:
            raise
        parser.no_derivative_at.add(start)
        cursor.at, parser.open[depth:] = start, []
        return []
    return _differentiated(function or parser.product(), variable)


def _over_a_bar(parser: Grammar) -> tuple[Readings, Term]:
    cursor, start = parser.cursor, parser.cursor.ahead
    cursor.take(rf"\\?frac *\{{ *{D}")
    function = [] if cursor.take(r"\}") else parser.inside("{", start)
    require(cursor.take(rf"\{{ *{D}"), "a derivative has d or ∂ below the bar too")
    variable = _variable(parser)
    require(cursor.take(r"\}"), "a derivative is by one letter")
    return function, variable


def _slashed(parser: Grammar) -> tuple[Readings, Term]:
    cursor = parser.cursor
    cursor.take(D)
    function = [] if cursor.sees("/") else parser.factor()
    require(cursor.take(rf"/ *{D}"), "write a derivative as d/du (…), or as dL/du")
    return function, _variable(parser)


def _variable(parser: Grammar) -> Term:
    cursor, complaint = parser.cursor, "say which letter moves, as in grad_u"
    is_enclosed = cursor.take(r"[{(\[]")
    require(cursor.sees(r"\\?[A-Za-z]"), complaint)
    stem = parser.word()
    require(stem in parser.letters.stems or stem in parser.letters.implied, complaint)
    variable = parser.subscripts.named(stem)[0]
    require(variable.op != "size", complaint)
    if cursor.take(r"\^ *(?:2|\{ *2 *\})"):
        variable = variable**2
    require(not is_enclosed or cursor.take(r"[})\]]"), complaint)
    return variable


def _differentiated(function: Readings, variable: Term) -> Readings:
    return apply(lambda term: gradient(bare(term), variable), function)
