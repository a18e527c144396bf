"""Reads the smallest pieces of a line: numbers, letters, brackets and functions."""

import re
from fractions import Fraction
from functools import partial

from ..expressions.errors import IllFormed, require
from ..expressions.terms import Term, as_term
from ..expressions.vocabulary import FUNCTIONS, bracket, norm2
from ..words.blocks import block
from ..words.determinant import det
from ..words.logarithm import exp, pi
from .binders import derivative, gradient_sign, running, sees_a_sum
from .exponents import exponent, to_the
from .grammar import NUMBER, Grammar
from .operations import Readings, apply, bare, dot, over
from .spelling import MEAN, ONES

DOUBLE_BARS = "||", "‖", "∥", r"\|", r"\lVert", r"\Vert"
SECOND_DERIVATIVE = (
    r"grad *\^|(\\frac *\{ *)?(\\partial|d) *\^ *\{?2[^/{]*[/{] *"
    r"(\\partial|d) *\\?[A-Za-z]"
)


def atom(parser: Grammar) -> Readings:
    cursor = parser.cursor
    if cursor.sees(rf"{NUMBER}|{ONES}"):
        return _number(parser)
    if cursor.sees(r"\{"):  # as in TeX, braces group without being seen
        return parser.group()
    if cursor.sees(r"[(\[]"):
        return _bracket(parser)
    if cursor.sees(r"\|"):
        return _bars(parser)
    if cursor.sees("⟨"):
        return _inner_product(parser)
    if cursor.take(MEAN):
        return _function(parser, "E")
    if not cursor.sees(r"\\?[A-Za-z]"):
        raise parser.unexpected()
    complaint = "write a second derivative as one inside another: d/dx d/dx f"
    require(not cursor.sees(SECOND_DERIVATIVE), complaint)
    return derivative(parser) or _worded(parser)


def _worded(parser: Grammar) -> Readings:
    cursor, stems = parser.cursor, parser.letters.stems
    if "e" not in stems and cursor.take(r"e(?= *\^)"):
        return apply(exp, [as_term(exponent(parser))])  # type: ignore[arg-type]
    start, word = cursor.ahead, parser.word()
    if word in ("sum", "Sum", "Sigma", "prod", "Pi") and sees_a_sum(parser, word):
        return running(parser, is_sum=word not in ("prod", "Pi"))
    if word == "grad":
        return gradient_sign(parser)
    if word == "frac":
        return apply(over, parser.group(), parser.group())
    if word == "pi" and word not in stems:
        return [pi]
    is_mean = word == "E" and cursor.sees(r"\[[^\];]*\]", touching=True)
    if word in FUNCTIONS and (word not in stems or is_mean):
        return _function(parser, word)
    return _letter(parser, word, start)


def _letter(parser: Grammar, stem: str, start: int) -> Readings:
    cursor = parser.cursor
    readings = parser.subscripts.named(stem)
    if cursor.sees("[2-9]", touching=True):
        complaint = "{} could be a power, a subscript or a product: use ^, _ or *."
        raise cursor.fault(complaint, start, cursor.at + 1)
    is_a_function = readings[0].op == "let" and readings[0].is_scalar
    is_primed = is_a_function and parser.letters.are_declared and cursor.sees("'")
    require(not is_primed, f"a prime is a transpose: write a slope as d{stem}/dx")
    arguments = parser.letters.arguments.get(readings[0].name)
    if arguments and (found := cursor.take(r"\(([^()]*)\)", touching=True)):
        complaint = f"{stem} is defined at ({arguments}) alone: write any other in full"
        require(re.sub(r"[\\ {}]", "", found[1]) == arguments, complaint)
    return readings


def _number(parser: Grammar) -> Readings:
    cursor, ones = parser.cursor, parser.letters.ones
    if found := cursor.take(rf"(?:{ONES}|1(?= *_))(?: *_ *\{{? *(\w) *\}}?)?"):
        length = parser.letters.sizes.get(found[1] or "")
        fitting = [x for x in ones if not length or x.shape[0] == length.name]
        require(fitting, "there is no such column of ones here")
        return fitting
    transposed = r" *(?:'|\^ *[{(]?T)"
    if ones and cursor.take(rf"1(?=(?:1|_\w 1){transposed}|{transposed})"):
        return ones
    found = cursor.take(NUMBER)
    value = Fraction(found[0].strip() if found else "0")
    is_in_a_list = "".join(parser.open).endswith(",")
    has_comma = cursor.sees(",[0-9]") and not is_in_a_list
    if has_comma or cursor.sees("[02-9]" if ones else "[0-9]"):
        complaint = "Two numbers meet here: write 0.5 for a half, 2*3 for a product."
        raise cursor.fault(complaint, cursor.at - 1, cursor.ahead + 1)
    others = {0: parser.letters.zeros(), 1: ones}
    return [as_term(value), *others.get(value, [])]  # type: ignore[call-overload]


def _bracket(parser: Grammar) -> Readings:
    """Or a matrix of blocks; either may have a subscript that picks an entry."""
    cursor, start = parser.cursor, parser.cursor.ahead
    opening = cursor.text[start]
    cursor.at = start + 1
    rows = parser.table_inside(opening, start, ",;" if opening == "[" else "")
    if len(rows) == len(rows[0]) == 1:
        readings = apply(bracket, rows[0][0])
    else:
        readings = _blocks(rows)
    return parser.subscripts.entry_of(readings) if cursor.sees("_") else readings


def _blocks(rows: list[list[Readings]]) -> Readings:
    """A plain 0 is left to its neighbours, unless that makes it a number."""
    cells = [cell for row in rows for cell in row]
    require(len(cells) <= 9, "a matrix has at most 9 blocks")
    choices = [cell[:1] if cell[0] == as_term(0) else cell for cell in cells]
    require(sum(len(cell) > 1 for cell in choices) <= 4, "give each I its size: I_d")

    def assembled(*chosen: Term) -> Term:
        entries = iter(chosen)
        return block(*[[next(entries) for _ in row] for row in rows])

    return apply(assembled, *choices)


def _inner_product(parser: Grammar) -> Readings:
    start = parser.cursor.ahead
    parser.cursor.take("⟨")
    (pair,) = parser.table_inside("⟨", start, ",")
    require(len(pair) == 2, "an inner product is of two columns, as in ⟨u, v⟩")
    return apply(bracket, apply(dot, *pair))


def _bars(parser: Grammar) -> Readings:
    """A length or, if single bars hold a square matrix, perhaps a determinant."""
    cursor, start = parser.cursor, parser.cursor.ahead
    are_single = not cursor.typed.startswith(DOUBLE_BARS, cursor.places[start])
    cursor.take(r"\|")
    inside = _of_one_size(parser, parser.inside("|", start))
    kind = r"_ *(?:\{ *[F2] *\}|[F2])"
    is_marked = cursor.take(kind)
    power = exponent(parser) if not cursor.sees(r"\^ *[{(]?T") else None
    is_marked = cursor.take(kind) or is_marked
    is_spectral = is_marked and "2" in is_marked[0] and "1" not in inside[0].shape
    complaint = "the only norms are a vector's length, and a matrix's with _F"
    require(not (is_spectral or cursor.sees("_")), complaint)
    is_square = inside[0].is_square and not inside[0].is_scalar
    is_doubtful = are_single and is_square and not is_marked
    if is_doubtful and (power != 2) != parser.reads_otherwise():
        value = apply(det, inside)
        return value if power is None else apply(partial(to_the, power), value)
    squares = apply(norm2, inside)
    if power == 2:
        return squares
    return apply(
        partial(to_the, (Fraction(1) if power is None else power) / 2), squares
    )


def _function(parser: Grammar, name: str) -> Readings:
    """Its argument is in brackets; or not, as in tr U'SU, log det C and √λ."""
    cursor, start = parser.cursor, parser.cursor.ahead
    if name == "sqrt" and (root := cursor.take(r"\[ *([2-9]) *\]")):
        return apply(partial(to_the, Fraction(1, int(root[1]))), parser.factor())
    require(not cursor.sees("_"), f"{name} takes no subscript")
    if name == "E" and cursor.sees(r"[(\[][^|()\[\]]*\|[^|()\[\]]*[)\]]"):
        raise IllFormed("a conditional expectation cannot be checked: give it a name")
    if cursor.sees(r"\[[^\[\]]*;"):
        arguments = [parser.factor()]
    elif found := cursor.take(r"[({\[]"):
        (arguments,) = parser.table_inside(found[0][-1], start, ",")
    else:
        arguments = [_bare_argument(parser, name)]
    most = 2 if name.lower() == "cov" else 1
    require(len(arguments) <= most, f"{name} is given too many arguments")
    if name not in ("inv", "inverse", "sqrt", "E"):
        arguments = [_of_one_size(parser, argument) for argument in arguments]
    return apply(lambda *terms: FUNCTIONS[name](*map(bare, terms)), *arguments)


def _bare_argument(parser: Grammar, name: str) -> Readings:
    """log a b is log(a b), or else log(a) b."""
    if name == "sqrt" or parser.sees_a_function():
        return parser.factor()
    if name.lower() not in ("tr", "trace") and parser.reads_otherwise():
        return parser.factor()
    return parser.product(is_bare_argument=True)


def _of_one_size(parser: Grammar, readings: Readings) -> Readings:
    """tr(2 I) is a number whatever the size, so that no neighbour can decide it.

    It is taken for the identity that the page has, if that has just one.
    """
    vague = [x for x in readings if any(part.op == "identity" for part in x.parts)]
    if len(vague) < 2 or vague[0] is not readings[0]:
        return readings
    likely = [x for x in vague if parser.letters.printed_identities & set(x.parts)]
    others = [x for x in vague if x not in likely and "+" not in x.shape[0]]
    if len(likely) == 1 and len(others) <= 1:
        return others if others and parser.reads_otherwise() else likely
    choices = " or ".join(f"I_{size}" for size in parser.letters.sizes)
    raise IllFormed(f"say which identity you mean: {choices}")
