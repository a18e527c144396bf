"""What follows at once from a fact, in the forms that the prover can use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ..expressions.facts import Fact, equal, invertible
from ..expressions.products import factors, product
from ..expressions.terms import Term
from ..expressions.vocabulary import inverse

# Each is given a fact, and every part of what is to be proved.
Rule = Callable[[Fact, Sequence[Term]], Iterable[Fact]]
RULES: list[Rule] = []


def rule(function: Rule) -> Rule:
    RULES.append(function)
    return function


def with_consequences(facts: Iterable[Fact], parts: Sequence[Term]) -> tuple[Fact, ...]:
    stated = list(facts)
    found = [x for fact in stated for each in RULES for x in each(fact, parts)]
    return tuple(dict.fromkeys([*stated, *found]))


@rule
def a_left_inverse_is_a_right_inverse(
    fact: Fact, parts: Sequence[Term]
) -> Iterator[Fact]:
    """For square matrices, Rᵀ R = I gives R Rᵀ = I, and R⁻¹ = Rᵀ."""
    sides = [fact.left, fact.right]
    ones = [side for side in sides if side.op == "identity"]
    if fact.relation != "=" or len(ones) != 1:
        return
    sides.remove(ones[0])
    matrices = factors(sides[0])
    if len(matrices) < 2 or any(x.shape != ones[0].shape for x in matrices):
        return
    inverted = [part.args[0].variables for part in parts if part.op == "inverse"]
    for at, matrix in enumerate(matrices):
        others = product([*matrices[at + 1 :], *matrices[:at]])
        if at:
            yield equal(matrix @ others, ones[0])
        if any(matrix.variables <= symbols for symbols in inverted):
            yield invertible(matrix)
            yield equal(inverse(matrix), others)


@rule
def what_holds_for_every_index_holds_for_each(
    fact: Fact, parts: Sequence[Term]
) -> Iterator[Fact]:
    """S qⱼ = λⱼ qⱼ gives S q₁ = λ₁ q₁."""
    indices = fact.variables("index") if fact.relation != "⊥" else []
    if len(indices) != 1 or fact.where:
        return
    (index,) = indices
    own = {part for term in fact.terms for part in term.parts if part.op == "index"}
    for place in parts:
        is_place = place.op in ("index", "position") and place.shape == index.shape
        if is_place and place not in own:
            left, right = (side.substituted(index, place) for side in fact.terms)
            yield replace(fact, left=left, right=right)


@rule
def a_positive_matrix_is_symmetric(fact: Fact, parts: Sequence[Term]) -> Iterator[Fact]:
    """That A B is positive definite gives Bᵀ Aᵀ = A B."""
    matrix = fact.left
    is_known = matrix.is_diagonal or matrix.op == "symbol"  # as its letter is made so
    if fact.relation == ">" and not (fact.where or is_known):
        yield equal(matrix.T, matrix)
