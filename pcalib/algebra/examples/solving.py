"""Changes some drawn values, so that they satisfy some equations."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import mpmath

from ..expressions.facts import Fact
from ..expressions.table import ALIASES
from ..expressions.terms import Term
from .drawing import structured
from .evaluate import Example, Values
from .matrices import Matrix, eliminate
from .reals import Real, sign, size_of, snapped

Residuals = Callable[[Sequence[Real]], list[Real]]
LINEAR = {"neg", "+", "-", "T", "trace", "sum", "E", "block"}
SMALL_MOVE = Fraction(1, 2**40)


class Unknowns:
    """The entries of some symbols that are free to change, as one list of numbers."""

    def __init__(self, symbols: Sequence[Term], drawn: Example) -> None:
        self.drawn = drawn
        self.places = [(x, at) for x in symbols for at in _free(x, drawn.shape(x))]
        self.start = [drawn.value(symbol)[at] for symbol, at in self.places]

    def values(self, numbers: Sequence[Real]) -> Values:
        """Of those symbols that are not as they were drawn."""
        rows: dict[Term, list[list[Real]]] = {}
        changes = zip(self.places, self.start, numbers, strict=True)
        for (symbol, (i, j)), old, new in changes:
            if new != old:
                own = [list(row) for row in self.drawn.value(symbol).rows]
                rows.setdefault(symbol, own)[i][j] = new
        return {x: structured(x, Matrix.of(own)) for x, own in rows.items()}

    def residuals(self, equations: Sequence[Fact]) -> Residuals:
        return lambda numbers: residuals(
            self.drawn.where(self.values(numbers)), equations
        )


def _free(symbol: Term, shape: tuple[int, int]) -> list[tuple[int, int]]:
    places = [(i, j) for i in range(shape[0]) for j in range(shape[1])]
    if "diagonal" in symbol.traits:
        return [(i, j) for i, j in places if i == j]
    if "symmetric" in symbol.traits:
        return [(i, j) for i, j in places if i <= j]
    return places


def residuals(example: Example, equations: Sequence[Fact]) -> list[Real]:
    found: list[Real] = []
    for fact in equations:
        for case in example.cases(fact):
            found += case.value(fact.left) - case.value(fact.right)
    return found


def degree(term: Term, unknown: set[Term]) -> int:
    """Of a term in the unknown symbols. What is no polynomial counts as 3."""
    if unknown.isdisjoint(term.variables):
        return 0
    degrees = [degree(arg, unknown) for arg in term.args]
    if term.op in ALIASES:
        return degrees[0]
    if term.op in LINEAR or not degrees:
        return max(degrees, default=1)
    if term.op in ("*", "@") or (term.op == "/" and not degrees[1]):
        return sum(degrees)
    if term.op == "gradient":
        return degrees[0] - degrees[1] if degrees[0] < 3 else 3
    is_square = term.op == "norm2" or (term.op, term.name) == ("**", "2")
    return 2 * degrees[0] if is_square else 3


def solve_exactly(
    equations: Sequence[Fact], candidates: Sequence[Term], drawn: Example
) -> Values | None:
    """For as many of the candidates as keep the equations linear."""
    chosen: list[Term] = []
    for symbol in candidates:
        if all(degree(fact.slack, {*chosen, symbol}) <= 1 for fact in equations):
            chosen.append(symbol)
    unknowns = Unknowns(chosen, drawn)
    solution = solve_linear(unknowns.residuals(equations), unknowns.start)
    return None if solution is None else unknowns.values(solution)


def solve_linear(function: Residuals, start: Sequence[Real]) -> list[Real] | None:
    """A zero of an affine function. Whatever it leaves free stays as at the start."""
    at_start = function(start)
    if not any(map(sign, at_start)):
        return list(start)
    slopes = _slopes(function, start, at_start, 1)
    system = dict.fromkeys(zip(*slopes, at_start, strict=True))
    rows, pivots, _ = eliminate(system, len(start))
    if any(sign(row[-1]) for row in rows[len(pivots) :]):
        return None
    solution = list(start)
    for row, column in zip(rows, pivots, strict=False):
        solution[column] = snapped(start[column] - row[-1])
    return solution


def _slopes(
    function: Residuals, point: Sequence[Real], value: list[Real], step: Real
) -> list[list[Real]]:
    """A column for each unknown."""
    columns: list[list[Real]] = []
    for at in range(len(point)):
        moved = function([*point[:at], point[at] + step, *point[at + 1 :]])
        changes = [new - old for new, old in zip(moved, value, strict=True)]
        columns.append(changes if step == 1 else [x / Fraction(step) for x in changes])
    return columns


def solve_closely(
    equations: Sequence[Fact], symbols: Sequence[Term], drawn: Example
) -> Values | None:
    """Newton's method, to 55 places, for equations that have no solution in fractions.

    The last steps keep their slopes, and so fail where a zero is only being approached.
    """
    unknowns = Unknowns(symbols, drawn)
    function, point = unknowns.residuals(equations), unknowns.start
    slopes: list[list[float]] = []
    for _ in range(25):
        value = function(point)
        size = max(map(size_of, value))
        if size < 1e-55:
            return unknowns.values([snapped(x) for x in point])
        if size > 1e6:
            return None
        if size > 1e-11 or not slopes:
            exact = _slopes(function, point, value, SMALL_MOVE)
            slopes = [[float(x) for x in column] for column in exact]
        move = _least_move(slopes, [float(x) for x in value])
        point = [x - Fraction(step) for x, step in zip(point, move, strict=True)]
    return None


def _least_move(slopes: list[list[float]], value: list[float]) -> list[float]:
    """Jᵀ (J Jᵀ + μ I)⁻¹ r. The small μ allows for equations that repeat others."""
    floats = mpmath.fp  # its matrices, in ordinary floating point
    J = floats.matrix(slopes).T
    damping = 1e-8 + 0.01 * min(1, sum(x * x for x in value))
    weights = floats.lu_solve(J * J.T + damping * floats.eye(J.rows), value)
    return list(J.T * weights)
