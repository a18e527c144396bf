"""Statements about terms: hypotheses, and the claim that a step makes."""

from dataclasses import dataclass, field
from typing import Literal

from .errors import IllFormed, require
from .terms import Operand, Term, as_term, size_named, zero
from .vocabulary import identity, inverse

# ">" is positive, "≠" invertible and "⊥" independent. The arrows join statements.
Relation = Literal["=", "≤", "≥", ">", "≠", "⊥", "⟹", "⟺"]
ORDERS, ARROWS = ("≤", "≥"), ("⟹", "⟺")


@dataclass(frozen=True, repr=False)
class Fact:
    """A statement. It speaks of every value of an index that is not summed over, and
    of every outcome of a random symbol that is not averaged over.
    """

    left: Term
    relation: Relation
    right: Term
    where: Term | None = None  # j <= k or j > k
    name: str = field(default="", compare=False)
    quoted: bool = field(default=False, compare=False)
    argued: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if self.left.shape != self.right.shape:
            raise IllFormed(f"{self._both_sides} differ in shape")
        if self.relation in ORDERS and not self.left.is_square:
            raise IllFormed(f"{self._both_sides} have no order")
        are_statements = self.left.op == self.right.op == "statement"
        complaint = "⟹ and ⟺ stand between statements, and nothing else does"
        require(are_statements == (self.relation in ARROWS), complaint)
        is_range = isinstance(self.where, Term) and self.where.op in ("kept", "dropped")
        require(is_range or self.where is None, "where= takes j <= k or j > k")
        require(isinstance(self.name, str), f"a name is text: write where={self.name}?")

    def __repr__(self) -> str:
        said = self.in_words or f"{self.relation} {self.right}"
        return f"{self.left} {said}" + (f" for {self.where}" if self.where else "")

    @property
    def _both_sides(self) -> str:
        return f"{self.left.described} and {self.right.described}"

    @property
    def in_words(self) -> str:
        if self.relation == "⊥":
            return "are independent"
        if self.left.is_scalar or self.relation not in (">", "≠"):
            return ""
        if self.relation == "≠":
            return "is invertible"
        is_diagonal = self.left.is_diagonal
        return "has a positive diagonal" if is_diagonal else "is positive definite"

    @property
    def terms(self) -> list[Term]:
        return [self.left, self.right] + ([self.where] if self.where else [])

    @property
    def slack(self) -> Term:
        """What the fact says is zero, not negative, positive or invertible."""
        if self.relation == "≤":
            return self.right - self.left
        return self.left - self.right

    @property
    def as_line(self) -> Term:
        """The fact as a line of a chain of statements. `fact_of` turns it back."""
        is_plain = self.relation in ("=", *ORDERS) and not self.where
        require(is_plain, f"{self} is neither an equation nor an inequality")
        return Term("statement", (self.left, self.right), name=self.relation)

    def variables(self, op: str) -> list[Term]:
        """The fact's symbols, or its free indices, in a fixed order."""
        found = {x for term in self.terms for x in term.variables if x.op == op}
        return sorted(found, key=lambda x: (x.name, x.shape, x.traits))


class Law(Fact):
    """An instance of an inequality that always holds, and so needs no hypothesis."""


def fact_of(line: Term) -> Fact:
    relations: dict[str, Relation] = {"=": "=", "≤": "≤", "≥": "≥"}
    return Fact(line.args[0], relations[line.name], line.args[1])


def implications(arrow: Fact) -> list[tuple[Fact, Fact]]:
    """Each premise of a step between statements, with what is to follow from it."""
    before, after = fact_of(arrow.left), fact_of(arrow.right)
    if arrow.relation == "⟺":
        return [(before, after), (after, before)]
    return [(before, after)]


def equal(
    left: Operand, right: Operand, name: str = "", quoted: bool = False, **marks: bool
) -> Fact:
    """An equation. Like any hypothesis, it may be marked `quoted=True`, for a theorem
    taken without proof, or `argued=True`, for one that the text argues in words.
    """
    left, right = sides(left, right)
    return Fact(left, "=", right, None, name, quoted, **marks)


def at_most(
    left: Operand,
    right: Operand,
    name: str = "",
    where: Term | None = None,
    **marks: bool,
) -> Fact:
    """The inequality left ≤ right, perhaps only `where` j <= k or j > k. Between
    matrices, it says that right − left is positive semidefinite.
    """
    left, right = sides(left, right)
    return Fact(left, "≤", right, where, name, **marks)


def at_least(
    left: Operand,
    right: Operand,
    name: str = "",
    where: Term | None = None,
    **marks: bool,
) -> Fact:
    """The inequality left ≥ right."""
    left, right = sides(left, right)
    return Fact(left, "≥", right, where, name, **marks)


def positive(
    term: Term, name: str = "", where: Term | None = None, **marks: bool
) -> Fact:
    """That a number is above zero, or that a matrix is symmetric and positive definite.
    Lines may then invert it, and take its root.
    """
    term, nothing = sides(term, 0)
    require(term.is_square, f"{term.described} is no number, nor square")
    return Fact(term, ">", nothing, where, name, **marks)


def invertible(term: Term, name: str = "", **marks: bool) -> Fact:
    """That a square matrix has an `inverse`, or that a number is not zero."""
    term, nothing = sides(inverse(term).args[0], 0)
    return Fact(term, "≠", nothing, None, name, **marks)


def orthonormal(term: Term) -> Fact:
    """That a vector has length 1, or that a matrix has orthonormal columns."""
    if as_term(term).shape[1] == "1":
        return equal(term.T @ term, 1)
    return equal(term.T @ term, identity(size_named(term.shape[1])))


def sides(left: Operand, right: Operand) -> tuple[Term, Term]:
    """Both as terms, with a plain 0 taking the shape of the other side."""
    left, right = as_term(left), as_term(right)
    if right == as_term(0):
        return left, zero(left.shape)
    if left == as_term(0):
        return zero(right.shape), right
    return left, right
