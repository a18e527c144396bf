"""log and exp, with what they give a meaning to: π, and a power that is any number."""

from collections.abc import Iterator

import sympy as sp

from ..examples import reals
from ..examples.evaluate import VALUES, Example
from ..examples.matrices import Matrix, number
from ..expressions.conditions import CONDITIONS
from ..expressions.errors import require
from ..expressions.facts import Fact, invertible, positive
from ..expressions.style import ATOM, POWER, SPELLINGS, Spelling, Style, write
from ..expressions.terms import Operand, Term, as_term
from ..expressions.typeset import applied, raised
from ..expressions.vocabulary import FUNCTIONS
from ..proof.calculus import CHANGES, Change
from ..proof.coefficients import cancel, factors
from ..proof.expand import FORMS, Expansion
from ..proof.known import Known
from ..proof.numbers import as_number, from_number
from ..proof.polynomials import Polynomial, constant
from ..proof.signs import INVERTIBLE, SIGNS, Signs, always

pi = Term("pi")
LOG = sp.Function("Log", real=True)  # SymPy's own would not know that it is real


def log(x: Operand) -> Term:
    """The natural logarithm of a number, which the hypotheses must make positive."""
    return _of_a_number("log", x)


def exp(x: Operand) -> Term:
    """The exponential of a number."""
    return _of_a_number("exp", x)


def _of_a_number(op: str, x: Operand) -> Term:
    x = as_term(x)
    require(x.is_scalar, f"{op} takes a number, and not {x.described}")
    return Term(op, (x,))


FUNCTIONS.update(log=log, ln=log, exp=exp)


@SPELLINGS.of("log", "exp")
def _spelling(term: Term, style: Style) -> Spelling:
    return applied(term.op, term.args, style)


@SPELLINGS.of("pi")
def _spelling_of_pi(term: Term, style: Style) -> Spelling:
    return style.pick(r"\pi", "π", "pi"), ATOM


@SPELLINGS.of("power")
def _spelling_of_power(term: Term, style: Style) -> Spelling:
    base, exponent = term.args
    return raised(write(base, style, ATOM), write(exponent, style), style), POWER


@CONDITIONS.of("log")
def _needs(term: Term) -> Iterator[Fact]:
    yield positive(term.args[0])


@CONDITIONS.of("power")
def _power_needs(term: Term) -> Iterator[Fact]:
    """cᵈ needs nothing, c^(d − k) needs c ≠ 0, and any other power needs c > 0."""
    base, exponent = term.args
    if not _is_whole(exponent):
        yield positive(base)
    elif any(part.op in ("-", "neg") for part in exponent.parts):
        yield invertible(base)


def _is_whole(exponent: Term) -> bool:
    for part in exponent.parts:
        is_counted = part.op == "size" or (part.op == "number" and part.name.isdigit())
        if not is_counted and part.op not in ("+", "-", "*", "neg", "bracket"):
            return False
    return True


# On an example


@VALUES.of("log")
def _value_of_log(term: Term, at: Example) -> Matrix:
    x = at.number(term.args[0])
    if x <= 0:
        raise reals.Undefined
    return number(reals.snapped(reals.approximately(reals.precise.log, x)))


@VALUES.of("exp")
def _value_of_exp(term: Term, at: Example) -> Matrix:
    x = at.number(term.args[0])
    if not -200 < x < 40:
        raise reals.Immeasurable
    return number(reals.approximately(reals.precise.exp, x))


@VALUES.of("pi")
def _value_of_pi(term: Term, at: Example) -> Matrix:
    return number(reals.as_fraction(+reals.precise.pi))


@VALUES.of("power")
def _value_of_power(term: Term, at: Example) -> Matrix:
    base, exponent = map(at.number, term.args)
    return number(reals.power(base, reals.snapped(exponent)))


# In a proof


@FORMS.of("pi")
def _form_of_pi(term: Term, expand: Expansion) -> Polynomial:
    return constant(sp.pi)


@FORMS.of("log")
def _form_of_log(term: Term, expand: Expansion) -> Polynomial:
    inside = as_number(expand.inside(term.args[0]))
    return from_number(logarithm(inside, expand.known))


@FORMS.of("exp")
def _form_of_exp(term: Term, expand: Expansion) -> Polynomial:
    return from_number(exponential(as_number(expand.inside(term.args[0]))))


@FORMS.of("power")
def _form_of_power(term: Term, expand: Expansion) -> Polynomial:
    base, exponent = (as_number(expand.inside(arg)) for arg in term.args)
    if _is_whole(term.args[1]):
        return from_number(whole_power(base, exponent, expand.known))
    return from_number(exponential(exponent * logarithm(base, expand.known)))


def logarithm(c: sp.Expr, known: Known, size: str = "") -> sp.Expr:
    """log(p² x y) → 2 log p + log(x y), where only p is known to be positive."""
    positive_factors, rest = known.apart(c, size)
    total = sp.Add(*[power * _of_a_factor(x) for x, power in positive_factors])
    sign, unsigned = rest.as_coeff_Mul()
    (base, power), *others = factors(unsigned)
    if others or not power.is_odd:
        return total + _of_a_factor(rest)
    return total + power * _of_a_factor(cancel(sign * base))  # log x³ → 3 log x


def _of_a_factor(factor: sp.Expr) -> sp.Expr:
    """log 12 → 2 log 2 + log 3, and log exp(a) → a"""
    if factor.is_Rational and factor > 0:
        primes = sp.factorrat(factor, limit=1000)
        return sp.Add(*[count * LOG(prime) for prime, count in primes.items()])
    base, power = factor.as_base_exp()
    return power if base == sp.E else LOG(cancel(factor))


def exponential(c: sp.Expr) -> sp.Expr:
    """exp(a + 2 log b) → b² exp(a)"""
    result = sp.S.One
    for part in sp.Add.make_args(sp.expand(cancel(c))):
        weight, rest = part.as_coeff_Mul()
        result *= rest.args[0] ** weight if rest.func == LOG else sp.exp(part)
    return result


def whole_power(c: sp.Expr, exponent: sp.Expr, known: Known) -> sp.Expr:
    """(p x)ᵈ → exp(d log p) xᵈ, where p is positive."""
    positive_factors, rest = known.apart(c)
    logs = sp.Add(*[power * _of_a_factor(x) for x, power in positive_factors])
    others = [x ** (power * exponent) for x, power in factors(rest)]
    return exponential(exponent * logs) * sp.Mul(*others)


@CHANGES.of("log")
def _change_of_log(term: Term, d: Change) -> Term:
    """d log a → da / a"""
    (a,) = term.args
    return d(a) / a


@CHANGES.of("exp")
def _change_of_exp(term: Term, d: Change) -> Term:
    """d exp a → exp(a) da"""
    return term * d(term.args[0])


@CHANGES.of("power")
def _change_of_power(term: Term, d: Change) -> Term:
    """d aᵇ → b aᵇ⁻¹ da + aᵇ log(a) db"""
    a, b = term.args
    by_base = b * a ** (b - 1) * d(a)
    return by_base if _is_whole(b) else by_base + term * log(a) * d(b)


SIGNS.of("exp", "pi")(always)


@SIGNS.of("power")
def _sign_of_power(term: Term, signs: Signs, strictly: bool) -> bool:
    """aᵇ > 0 if a is."""
    return signs.shows(term.args[0], strictly=True)


@INVERTIBLE.of("power")
def _power_is_not_zero(term: Term, signs: Signs) -> bool:
    return signs.is_invertible(term.args[0])
