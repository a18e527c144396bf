"""The gradient of a number, with respect to a number, a vector or a matrix."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ..examples.evaluate import VALUES, Example
from ..examples.matrices import Matrix, unit
from ..examples.reals import Real, snapped
from ..examples.solving import degree
from ..expressions.conditions import CONDITIONS
from ..expressions.errors import require
from ..expressions.facts import Fact, invertible, positive
from ..expressions.style import ATOM, OPEN, POWER, SPELLINGS, Spelling, Style, write
from ..expressions.table import ALIASES
from ..expressions.terms import Term, as_term
from ..expressions.typeset import lowered
from ..proof.calculus import CHANGES, change, passes_through
from ..proof.expand import FORMS, Expansion, letter_of
from ..proof.letters import Letter, OutOfReach, rotations, turned
from ..proof.polynomials import Monomial, Polynomial, add, monomial, scale, transpose
from .entries import diag

STEP = Fraction(1, 10**30)  # A slope measured over this is right to some 60 places.
FUNCTIONS = "norm2", "trace", "det", "log", "exp", "E", "Var", "Cov"


def gradient(function: Term, variable: Term) -> Term:
    """The partial derivatives of a number, in the shape of `variable`.

    For a symmetric or a diagonal variable, it is the matrix G of that kind for which a
    small change H of that kind changes the number by tr(G H). The variable may also be
    one part of a symbol, or the square of a positive number.
    """
    function, variable = as_term(function), as_term(variable)
    require(function.is_scalar, f"{function.described} is not a number")
    if variable.op != "symbol":
        meaning = _by_a_symbol(function, variable)
        return Term("partial", (meaning, function, variable), variable.shape)
    require(not variable.randoms, f"{variable} is random, and cannot be moved")
    return Term("gradient", (function, variable), variable.shape)


def _by_a_symbol(function: Term, variable: Term) -> Term:
    """∂f/∂σ² → (∂f/∂σ) / 2σ, and ∂f/∂wⱼ → entry j of ∇f"""
    complaint = f"the entries of {variable} cannot vary one at a time"
    if variable.op == "**":
        (base,) = variable.args
        require(variable.name == "2" and base.is_scalar, complaint)
        require(base.op == "symbol", complaint)
        return gradient(function, base) / (2 * base)
    require(variable.op in ("part", "entry"), complaint)
    whole = variable.args[1]
    is_tied = "symmetric" in whole.traits and "diagonal" not in whole.traits
    require(whole.op == "symbol" and not is_tied, complaint)
    is_on_the_diagonal = variable.traits == ("diagonal entries",)
    require("diagonal" not in whole.traits or is_on_the_diagonal, complaint)
    return variable.args[0].substituted(whole, gradient(function, whole))


ALIASES.add("partial")


@SPELLINGS.of("gradient", "partial")
def _spelling(term: Term, style: Style) -> Spelling:
    function, variable = term.args[-2:]
    body = write(function, style, POWER if function.op in FUNCTIONS else ATOM)
    moved = write(variable, style)
    if variable.is_scalar:
        typed = f"d/d{moved}" if moved.isalpha() else f"d/d({moved})"
        sign = style.pick(
            rf"\frac{{\partial}}{{\partial {moved}}}", f"∂/∂{moved}", typed
        )
    else:
        sign = lowered(style.pick(r"\nabla", "∇", "grad"), moved, style)
        sign += style.pick(r"\,", "")
    return f"{sign} {body}", OPEN


@CONDITIONS.of("gradient")
def _needs(term: Term) -> Iterator[Fact]:
    """‖v‖ has no slope at v = 0. The rules for det and Π divide by what is inside."""
    function, variable = term.args
    for part in function.parts:
        if variable not in part.variables or not part.args:
            continue
        inside = part.args[0]
        if part.op in ("det", "prod", "power"):
            yield invertible(inside)
        is_a_root = part.op == "**" and Fraction(part.name).denominator > 1
        if is_a_root and inside.op == "norm2":
            yield positive(inside)


# On an example, each slope is measured, with no rule of calculus.


@VALUES.of("gradient")
def _value(term: Term, at: Example) -> Matrix:
    function, variable = term.args
    shape, point = at.shape(term), at.value(variable)
    # A central difference is exact for a parabola, and whole numbers are quicker.
    step = 1 if degree(function, {variable}) <= 2 else STEP
    slopes: dict[tuple[int, int], Real] = {}

    def slope(i: int, j: int) -> Real:
        move = unit(shape, i, j) * step
        if "diagonal" in variable.traits and i != j:
            return 0
        if "symmetric" in variable.traits:
            if (j, i) in slopes:
                return slopes[j, i]
            move = (move + move.T) * Fraction(1, 2)
        after = at.where({variable: point + move}).number(function)
        before = at.where({variable: point - move}).number(function)
        slopes[i, j] = snapped((after - before) / Fraction(2 * step))
        return slopes[i, j]

    return Matrix.by(shape, slope)


# In a proof


@FORMS.of("gradient")
def _form(term: Term, expand: Expansion) -> Polynomial:
    """If moving along H changes f at the rate tr(Hᵀ G), then G is the gradient."""
    function, variable = term.args
    if variable.is_scalar:
        return expand(change(function, variable, as_term(1)))
    if "diagonal" in variable.traits and "freely" not in term.traits:
        return expand(diag(replace(term, traits=("freely",))))
    longest = max((x.name for x in term.variables), key=len)
    nudge = Term("symbol", (), term.shape, f"{longest} nudged")
    rate = expand(change(function, variable, nudge))
    found = add(_without(letter_of(nudge), key, c) for key, c in rate.items())
    if "symmetric" in variable.traits:
        return scale(add([found, transpose(found)]), Fraction(1, 2))
    return found


def _without(nudge: Letter, key: Monomial, c: object) -> Polynomial:
    """tr(A Hᵀ B) → B A"""
    _, loops = key
    for at, loop in enumerate(loops):
        for first, *rest in rotations(loop):
            if first == turned(nudge):
                return monomial(tuple(rest), loops[:at] + loops[at + 1 :], c)
    raise OutOfReach  # The move has been sealed up in a new letter.


CHANGES.of("gradient")(passes_through)
