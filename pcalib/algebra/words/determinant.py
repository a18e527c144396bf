"""det, and the product Π, which is the determinant of a diagonal matrix."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import prod

import sympy as sp

from ..examples.evaluate import VALUES, Example, each_value
from ..examples.matrices import Matrix, number
from ..expressions.errors import require
from ..expressions.facts import Fact, equal
from ..expressions.style import SPELLINGS, Spelling, Style
from ..expressions.terms import RANGES, Operand, Term, as_term
from ..expressions.typeset import applied, running
from ..expressions.vocabulary import FUNCTIONS, Sum, inverse, trace
from ..proof import consequences
from ..proof.calculus import CHANGES, Change
from ..proof.coefficients import factors
from ..proof.expand import FORMS, Expansion, letter_of
from ..proof.known import Known
from ..proof.letters import Letter, OutOfReach, Word, rotations, size_value
from ..proof.numbers import (
    PLACE,
    as_diagonal,
    as_number,
    from_number,
    is_diagonal,
    place_of,
)
from ..proof.polynomials import (
    Polynomial,
    add,
    monomial,
    multiply,
    name_for,
    transpose,
)
from ..proof.polynomials import trace as trace_of
from ..proof.powers import WHOLES, square_ends, without_factor
from ..proof.signs import INVERTIBLE, SIGNS, Signs
from .logarithm import exp, exponential, log, logarithm, whole_power

# Other ways to find a determinant of some size. Each gives None if it cannot.
METHODS: list[Callable[[Polynomial, str, Expansion], sp.Expr | None]] = []


def det(matrix: Term) -> Term:
    """The determinant of a square matrix."""
    matrix = as_term(matrix)
    require(matrix.is_square, f"{matrix.described} is not square")
    return Term("det", (matrix,))


def Product(over: Term, term: Operand) -> Term:
    """A product of numbers, over an index or a part of its range, as in `Sum`."""
    is_range = isinstance(over, Term) and over.op in RANGES
    require(is_range, f"{over} is not an index: write Product(j, lam[j])")
    require(as_term(term).is_scalar, "only numbers can be multiplied over an index")
    return Term("prod", (as_term(term), over))


FUNCTIONS.update(det=det, logdet=lambda matrix: log(det(matrix)))


@SPELLINGS.of("det")
def _spelling(term: Term, style: Style) -> Spelling:
    return applied("det", term.args, style)


@SPELLINGS.of("prod")
def _spelling_of_product(term: Term, style: Style) -> Spelling:
    return running((r"\prod", "Π", "prod"), term, style)


# On an example


@VALUES.of("det")
def _value(term: Term, at: Example) -> Matrix:
    return number(at.value(term.args[0]).determinant())


@VALUES.of("prod")
def _value_of_product(term: Term, at: Example) -> Matrix:
    return number(prod(value.number for value in each_value(term, at)))


# In a proof


@FORMS.of("det")
def _form(term: Term, expand: Expansion) -> Polynomial:
    (matrix,) = term.args
    return from_number(determinant(expand.inside(matrix), matrix.shape[0], expand))


@FORMS.of("prod")
def _form_of_product(term: Term, expand: Expansion) -> Polynomial:
    """Π aⱼ → exp(Σ log aⱼ) for positive aⱼ, and Π λⱼ → det Λ for any."""
    body, over = term.args
    c = as_number(expand.inside(body))
    if expand.known.is_positive(c):
        return expand(exp(Sum(over, log(body))))
    (index,) = over.variables
    unit = letter_of(index)
    entry = c.xreplace({place_of(unit.name, unit.rows): PLACE})
    if over.op == "dropped" or unit.name in str(entry):
        raise OutOfReach
    size = over.name if over.op == "kept" else unit.rows
    return from_number(_of_a_diagonal(entry, size, expand))


def determinant(p: Polynomial, size: str, expand: Expansion) -> sp.Expr:
    if not p or size == "1":
        return as_number(p)
    if is_diagonal(p):
        return _of_a_diagonal(as_number(p), size, expand)
    for method in METHODS:
        found = method(p, size, expand)
        if found is not None:
            return found
    if len(p) == 1:
        return _of_a_product(p, size, expand)
    return _of_a_sum(p, size, expand)


def _of_a_diagonal(entry: sp.Expr, size: str, expand: Expansion) -> sp.Expr:
    """det(c Λ) → cᵈ det Λ, and for a positive Λ, det Λ → exp(tr log Λ)"""
    known, result = expand.known, sp.S.One
    fixed = sp.Mul(*[x**power for x, power in factors(entry) if not x.has(PLACE)])
    positive, rest = known.apart(entry / fixed, size)
    for factor, power in positive:
        word, c = as_diagonal(logarithm(factor, known, size), size)
        result *= exponential(power * as_number(trace_of(monomial(word, (), c), size)))
    for factor, power in factors(rest):
        if not factor.has(PLACE):
            fixed *= factor**power
            continue
        whole = power.is_Integer  # det √Λ is not split, since Λ's sign is not known
        word, _ = as_diagonal(factor if whole else factor**power, size)
        result *= _unknown(monomial(word)) ** (power if whole else 1)
    return whole_power(fixed, size_value(size), known) * result


def _of_a_product(p: Polynomial, size: str, expand: Expansion) -> sp.Expr:
    """det(c A Xᵀ X) → cᵈ det A det(Xᵀ X)"""
    (((word, loops), c),) = p.items()
    result = whole_power(as_number({((), loops): c}), size_value(size), expand.known)
    left, middle, right = square_ends(word)
    for letter in *left, *right:
        result *= _of_a_letter(letter, expand)
    return result * _unknown(monomial(middle)) if middle else result


def _of_a_letter(letter: Letter, expand: Expansion) -> sp.Expr:
    """det Aᵀ → det A, det A⁻¹ → 1 / det A, and det C^½ → √(det C)"""
    if letter.kind == "diagonal":
        return determinant(monomial((letter,)), letter.rows, expand)
    if letter.name in WHOLES:
        value = determinant(WHOLES[letter.name], letter.rows, expand)
    else:
        value = _unknown(monomial((letter.to_the(1),)))
    return expand.known.power(value, sp.Rational(letter.power))


def _of_a_sum(p: Polynomial, size: str, expand: Expansion) -> sp.Expr:
    """det(A + B) → det A det(I + A⁻¹ B), for an invertible A."""
    for (word, loops), c in sorted(p.items(), key=lambda x: (len(x[0][0]), x[0])):
        if (
            not loops
            and expand.known.is_nonzero(c)
            and is_invertible(word, expand.known)
        ):
            undone = tuple(letter.to_the(-letter.power) for letter in reversed(word))
            pivot = {(word, loops): c}
            rest = {key: other for key, other in p.items() if key not in pivot}
            ratio = multiply(monomial(undone, (), 1 / c), rest)
            return determinant(pivot, size, expand) * _near_unity(ratio, size, expand)
    plain, factor = without_factor(p, expand.known)
    return whole_power(factor, size_value(size), expand.known) * _unknown(plain)


def is_invertible(word: Word, known: Known) -> bool:
    for letter in word:
        plain = monomial((letter._replace(transposed=False).to_the(1),))
        if not letter.is_square:
            return False
        if letter.kind == "diagonal" and known.is_positive(
            as_number(plain), letter.rows
        ):
            continue
        is_declared = _traits(letter) & {"positive", "invertible"}
        if not (is_declared or letter.power < 0 or name_for(plain) in known.invertible):
            return False
    return True


def _traits(letter: Letter) -> set[str]:
    """Those that a symbol was declared with. Any other letter has none."""
    declared = re.fullmatch(r"\[\w+ \S+ \S+ ([a-z ]+)\]", letter.name)
    return set(declared[1].split()) if declared else set()


def _near_unity(ratio: Polynomial, size: str, expand: Expansion) -> sp.Expr:
    """det(I + A B) → det(I + B A), whichever is smaller: det(I + u vᵀ) → 1 + vᵀ u."""
    choices = [(ratio, size), *_turned(ratio)]
    choices = [(expand.rewritten(p), own) for p, own in choices]

    def simplicity(choice: tuple[Polynomial, str]) -> tuple:
        p, own = choice
        letters = sum(len(word) for word, _ in p)
        return own != "1", letters, own, min(name_for(p), name_for(transpose(p)))

    ratio, size = min(choices, key=simplicity)
    whole = add([monomial(()), ratio])
    if size == "1" or is_diagonal(whole):
        return determinant(whole, size, expand)
    return _unknown(whole)


def _turned(p: Polynomial) -> Iterator[tuple[Polynomial, str]]:
    """With the letters that begin every term moved to the end."""
    if len(p) == 1:
        (((word, loops), c),) = p.items()
        for turn in rotations(word)[1:]:
            yield monomial(turn, loops, c), turn[0].rows
        return
    first = min(word for word, _ in p)
    for length in range(1, len(first) + 1):
        start = first[:length]
        if all(word[:length] == start for word, _ in p):
            moved = [monomial(w[length:] + start, x, c) for (w, x), c in p.items()]
            yield add(moved), start[-1].columns


def _unknown(p: Polynomial) -> sp.Expr:
    """A new number, for a determinant that no rule takes apart."""
    name = min(name_for(p), name_for(transpose(p)))
    (word, _), *others = p  # A lone letter comes with no coefficient.
    is_declared = len(word) == 1 and "positive" in _traits(word[0])
    is_positive = (is_declared and not others) or None
    return sp.Symbol(f"det({name})", real=True, positive=is_positive)


@consequences.rule
def _equal_matrices_have_equal_determinants(
    fact: Fact, parts: Sequence[Term]
) -> Iterator[Fact]:
    """Qᵀ Q = I gives (det Q)² = 1. If C is positive definite, det C is positive."""
    if fact.left.is_scalar or not fact.left.is_square or fact.where:
        return
    if any(part.op == "det" for part in parts):
        if fact.relation == "=" and "identity" in (fact.left.op, fact.right.op):
            yield equal(det(fact.left), det(fact.right))
        if fact.relation in (">", "≠"):
            yield Fact(det(fact.left), fact.relation, as_term(0))


@CHANGES.of("det")
def _change(term: Term, d: Change) -> Term:
    """d det A → det A tr(A⁻¹ dA)"""
    (matrix,) = term.args
    return term * trace(inverse(matrix) @ d(matrix))


@CHANGES.of("prod")
def _change_of_product(term: Term, d: Change) -> Term:
    """d Π aⱼ → Π aⱼ Σ daⱼ / aⱼ"""
    body, over = term.args
    return term * Sum(over, d(body) / body)


@SIGNS.of("det", "prod")
def _sign(term: Term, signs: Signs, strictly: bool) -> bool:
    """det C > 0 if C is positive definite."""
    return signs.shows(term.args[0], strictly)


@INVERTIBLE.of("det", "prod")
def _is_not_zero(term: Term, signs: Signs) -> bool:
    return signs.is_invertible(term.args[0])
