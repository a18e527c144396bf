"""E, Var and Cov, and the hypothesis that random symbols are independent."""

from ..examples.evaluate import VALUES, Example
from ..examples.matrices import Matrix, filled
from ..expressions.errors import require
from ..expressions.facts import Fact
from ..expressions.style import ATOM, POWER, SPELLINGS, Spelling, Style, write
from ..expressions.table import ALIASES
from ..expressions.terms import Operand, Term, as_term
from ..expressions.typeset import applied
from ..expressions.vocabulary import FUNCTIONS
from ..proof.calculus import CHANGES, passes_through
from ..proof.expand import FORMS, Expansion
from ..proof.moments import expectation
from ..proof.polynomials import Polynomial
from ..proof.signs import SIGNS, that_of_the_argument
from ..proof.sums import PASS_A_SUM


class Expectation:
    """The average over the random symbols, as `E[x]` or `E(x)`. Every moment that a
    line or its proof speaks of is taken to exist.
    """

    __iter__ = None  # there is no last item for Python to stop at

    def __call__(self, term: Operand) -> Term:
        return Term("E", (as_term(term),), as_term(term).shape)

    __getitem__ = __call__


E = Expectation()


def Cov(x: Term, y: Term | None = None) -> Term:
    """The covariance of two random numbers or columns, or of one with itself."""
    written = (x,) if y is None else (x, y)
    first, second = _departure(written[0]), _departure(written[-1])
    meaning = E[first @ second.T]
    return Term("Cov", (meaning, *written), meaning.shape)


def Var(x: Term) -> Term:
    """The variance of a random number. That of a column is its covariance matrix."""
    meaning = Cov(x).args[0]
    return Term("Var", (meaning, x), meaning.shape)


def _departure(x: Term) -> Term:
    is_column = as_term(x).shape[1] == "1"
    require(is_column, f"{as_term(x).described} is neither a number nor a column")
    return x - E[x]


def independent(*symbols: Term, name: str = "", **marks: bool) -> Fact:
    """That some random symbols are independent: each of all the others together."""
    for symbol in symbols:
        is_random = isinstance(symbol, Term) and "random" in symbol.traits
        require(is_random, f"{symbol} is not a random symbol, so declare it as one")
    are_distinct = len(set(symbols)) == len(symbols) > 1
    require(are_distinct, "independence is between two or more different symbols")
    listed = Term("list", symbols)
    return Fact(listed, "⊥", listed, None, name, **marks)


ALIASES.update(["Var", "Cov"])
FUNCTIONS.update(E=E, Var=Var, var=Var, Cov=Cov, cov=Cov)


@SPELLINGS.of("E")
def _spelling(term: Term, style: Style) -> Spelling:
    inside = style.fence(write(term.args[0], style), "[", "]")
    return style.pick(r"\mathbb{E}", "E") + inside, POWER


@SPELLINGS.of("Var", "Cov")
def _spelling_of_moment(term: Term, style: Style) -> Spelling:
    return applied(term.op, term.args[1:], style)


@SPELLINGS.of("list")
def _spelling_of_list(term: Term, style: Style) -> Spelling:
    return ", ".join(write(symbol, style) for symbol in term.args), ATOM


@VALUES.of("E")
def _value(term: Term, at: Example) -> Matrix:
    (inside,) = term.args
    if not inside.randoms:
        return at.value(inside)
    total = filled(at.shape(term), 0)
    for weight, outcome in zip(at.chance.weights, at.outcomes, strict=True):
        total += outcome.value(inside) * weight
    return total


@FORMS.of("E")
def _form(term: Term, expand: Expansion) -> Polynomial:
    """E[A x + b] → A E[x] + b. `proof/moments.py` has the rest."""
    return expectation(expand.inside(term.args[0]), expand.known)


CHANGES.of("E")(passes_through)  # d E[a] → E[da]
SIGNS.of("E")(that_of_the_argument)  # E[x xᵀ] ≥ 0
PASS_A_SUM.add("E")
