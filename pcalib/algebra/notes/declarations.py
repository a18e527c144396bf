"""Reads the rows that bring in letters: `A: matrix n x d`, and `let P = U U'`."""

import re
from collections.abc import Iterator

from sympy.core.alphabets import greeks

from ..expressions.errors import IllFormed, require
from ..expressions.facts import orthonormal
from ..expressions.terms import Term
from ..expressions.vocabulary import (
    Parts,
    columns,
    entries,
    index,
    let,
    matrix,
    rows,
    scalar,
    vector,
)
from ..typed.spelling import respell
from .expressions import term_in
from .rows import Row
from .scope import Scope

DECLARATION = r"(?P<names>[^:=]+?)\s*(?::(?!=)|∈|\\in\b)(?P<kind>.*)"
DEFINITION = r"(?P<name>[^=]+?)(?:\((?P<arguments>[^()]*)\))?\s*:?=(?P<meaning>.*)"
SPACE = r"(?:\\math(?:bb|bf)\s*\{?R\}?|ℝ|\bR)\s*(?:\^\s*[{(]?([^})]*)[})]?|(?<!\sR)$)"
RANGE = (
    r"(?:,|\bfor\b)\s*([a-z])\s*=\s*1\s*,?\s*(?:\.\.+|…|\\l?dots|to)\s*,?\s*(\S+)\s*$"
)
TRAITS = {"symmetric", "diagonal", "invertible", "positive", "random"}
NOUNS = {"number", "scalar", "real", "vector", "matrix", "definite", "and", "fixed"}
FRAMES = {"orthogonal", "orthonormal", "unit"}
PARTS = {"rows": rows, "columns": columns, "entries": entries, "diagonal": entries}
KINDS = "“number”, “vector d”, “matrix n x d” or “symmetric d x d”"


def name_in(typed: str) -> str:
    """\\hat{\\beta}_{1} → betahat_1"""
    return re.sub(r"[\\{} ]", "", respell(typed).text)


def declare(row: Row, found: re.Match[str], scope: Scope) -> None:
    kind = row.group(found, "kind")
    for name in re.finditer(r"(?:[^,{]|\{[^}]*\})+", found["names"]):
        with row.group(name, 0).blamed():
            symbol = _symbol(name_in(name[0]), kind, scope)
            scope.declare(symbol)
            if FRAMES.intersection(kind.text.split()):
                scope.assume([orthonormal(symbol)], row)


def define(row: Row, scope: Scope) -> None:
    found = re.fullmatch(DEFINITION, row.text, re.DOTALL)
    with row.blamed():
        if not found:
            raise IllFormed("A definition looks like “let P = U U'”.")
        name = name_in(found["name"])
        meaning = term_in(row.group(found, "meaning"), scope)
        scope.declare(let(name, meaning))
    if found["arguments"]:
        scope.arguments[name] = name_in(found["arguments"])


def _symbol(name: str, kind: Row, scope: Scope) -> Term:
    stem = name.partition("_")[0]
    if found := re.fullmatch(r"(\w+)(?: entries)? of (.*)", kind.text):
        require(
            found[1] in PARTS, "parts are the rows, columns or entries of something"
        )
        return PARTS[found[1]](term_in(kind.group(found, 2), scope), stem)[1]
    if kind.text in ("size", "sizes"):
        return scope.size(name)
    if found := re.fullmatch(r"index (?:to )?(\S+)", kind.text):
        return index(name, scope.size(name_in(found[1])))
    if found := re.search(RANGE, kind.text):
        complaint = f"a family needs its index, as in {stem}_{found[1]}"
        require(name == f"{stem}_{found[1]}", complaint)
        count = scope.size(name_in(found[2]))
        place = index(found[1], count)
        return _family(stem, kind.part(0, found.start()), count, scope)[place]
    traits, sizes = _description(kind, scope)
    if name.endswith("^2") and not sizes:
        require("positive" in traits, "a square is declared as “sigma^2: positive”")
        name = name.removesuffix("^2")
    return _plain(name, traits, sizes)


def _family(stem: str, kind: Row, count: Term, scope: Scope) -> Parts:
    """x₁, ..., xₙ are the rows of a matrix X, and numbers are a column's entries."""
    traits, sizes = _description(kind, scope)
    require(len(sizes) < 2, "a family is of numbers or of vectors")
    capital = stem[0].upper() + stem[1:]
    if sizes:
        return rows(_plain(capital, traits, [count, sizes[0]]), stem)
    if "positive" in traits:
        return entries(_plain(capital, traits | {"diagonal"}, [count, count]), stem)
    return entries(_plain(stem, traits, [count]), stem)


def _plain(name: str, traits: set[str], sizes: list[Term]) -> Term:
    if len(sizes) == 2:
        return matrix(name, sizes[0], sizes[1], *traits)
    allowed = {"random"} if sizes else {"random", "positive"}
    if extra := traits - allowed:
        raise IllFormed(
            f"only a square matrix is {min(extra)}: give its size, as d x d"
        )
    if sizes:
        return vector(name, sizes[0], random="random" in traits)
    return scalar(name, positive="positive" in traits, random="random" in traits)


def _description(kind: Row, scope: Scope) -> tuple[set[str], list[Term]]:
    text = re.sub(SPACE, lambda found: f" real {found[1] or ''} ", kind.text)
    text = re.sub(r"\\times|[×*]|\bby\b|(?<=\b\w)x(?=\w\b)", " x ", text)
    words = [word.strip(".") for word in re.split(r"[\s,()$-]+", text) if word]
    known = TRAITS | NOUNS | FRAMES
    rest = [word for word in words if word.lower() not in known]
    said = {word.lower() for word in words} & known
    with kind.blamed():
        sizes = list(_sizes(rest, scope))
        expected = 2 if "matrix" in said else 1 if "vector" in said else len(sizes)
        is_column = expected == 2 and rest[-1:] == ["1"]
        is_whole = (said or sizes) and (len(sizes) == expected or is_column)
        require(is_whole, f"Say what it is: {KINDS}.")
    return said & TRAITS, sizes


def _sizes(words: list[str], scope: Scope) -> Iterator[Term]:
    if len(words) == 3 and words[1] in ("x", "X"):
        words = [words[0]] if words[2] == "1" else [words[0], words[2]]
    elif len(words) > 1:
        raise IllFormed(f"“{words[0]}” is not understood. Say {KINDS}.")
    for word in words:
        name = name_in(word)
        complaint = (
            f"A size is one letter, since a proof is for all sizes: not “{word}”."
        )
        is_greek = respell(word).text.startswith("\\") or name.lower() in greeks
        require(re.fullmatch(r"[A-Za-z](_\w)?", name) or is_greek, complaint)
        yield scope.size(name)
