"""Expressions, kept exactly as they were written: nothing here simplifies."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import isfinite
from numbers import Rational
from typing import Any, NoReturn

from .errors import IllFormed, require
from .limits import Bulk, bulk_of
from .style import PLAIN, write
from .table import ALIASES

Shape = tuple[str, str]  # each a letter, "1", or for blocks a sum such as "p+q"
SCALAR: Shape = ("1", "1")
RANGES = ("index", "kept", "dropped")  # j, j <= k and j > k, which are not values
BINDERS = ("sum", "prod")  # the second argument is a range, and its index is bound
NAMED = ("let", "part", "first")  # aliases whose meaning is not printed
KEEP_DIAGONAL = ("let", "bracket", "inverse", "neg", "+", "-", "*", "@", "/", "**", "T")
FOREIGN = (
    "NumPy, SymPy and math cannot work on a term: write norm2(u) for a squared "
    "length, x ** 0.5 for a root, and u.T @ v for an inner product"
)


def refusal(complaint: str) -> Callable[..., NoReturn]:
    """A method for something that is tempting to write, and has no meaning here."""

    def refuse(*_: object) -> NoReturn:
        raise IllFormed(complaint)

    return refuse


@dataclass(frozen=True, repr=False)
class Term:
    """A number, vector or matrix of symbolic size: `op` applied to `args`."""

    op: str
    args: tuple[Term, ...] = ()
    shape: Shape = SCALAR
    name: str = ""
    traits: tuple[str, ...] = ()
    bulk: Bulk = field(init=False, compare=False)

    _op_priority = 100  # so that a SymPy matrix meets our error, not SymPy's
    __iter__ = None
    __float__ = __abs__ = __array_function__ = dot = refusal(FOREIGN)
    __xor__ = refusal("^ is no power in Python: write x ** 2, or S @ S for a matrix")
    __getitem__ = refusal("pick parts with rows(), columns(), entries() or first_k()")

    def __post_init__(self) -> None:
        bulk = bulk_of(self.op, self.name, [arg.bulk for arg in self.args])
        object.__setattr__(self, "bulk", bulk)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # Without what is cached: the hash of a string differs between processes.
        return Term, (self.op, self.args, self.shape, self.name, self.traits)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Operand) -> Term:
        """NumPy sends us its arithmetic, as in `np.float64(0.5) * u`."""
        names = {"add": "add", "subtract": "sub", "multiply": "mul", "matmul": "matmul"}
        name = (names | {"divide": "truediv"}).get(ufunc.__name__)
        require(name, FOREIGN)
        return getattr(as_term(inputs[0]), f"__{name}__")(inputs[1])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.shape, self.name))

    def __repr__(self) -> str:
        return write(self, PLAIN)

    @property
    def operands(self) -> tuple[Term, Term]:
        """The first argument and the last. A leaf stands in for its own."""
        return (self.args[0], self.args[-1]) if self.args else (self, self)

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def described(self) -> str:
        return f"{self} ({' × '.join(self.shape)})"

    @cached_property
    def variables(self) -> frozenset[Term]:
        """The symbols, and the indices not summed over, that the value depends on."""
        if self.op in ("symbol", "index"):
            return frozenset([self])
        found = frozenset[Term]().union(*(arg.variables for arg in self.args))
        return found - self.args[1].variables if self.op in BINDERS else found

    @property
    def indices(self) -> frozenset[Term]:
        return frozenset(x for x in self.variables if x.op == "index")

    @cached_property
    def randoms(self) -> frozenset[Term]:
        """The random symbols that the value depends on. An expectation has none."""
        if "random" in self.traits:
            return frozenset([self])
        if self.op == "E":
            return frozenset()
        if self.op in ALIASES:
            return self.args[0].randoms
        return frozenset[Term]().union(*(arg.randoms for arg in self.args))

    @property
    def written(self) -> tuple[Term, ...]:
        """The arguments that are seen on the page."""
        if self.op in NAMED:
            return ()
        is_spelled_otherwise = self.op in ALIASES and self.op != "bracket"
        return self.args[1:] if is_spelled_otherwise else self.args

    @property
    def meaning(self) -> Term:
        """The same, without any name or brackets on the outside."""
        return self.args[0].meaning if self.op in ALIASES else self

    @property
    def is_square(self) -> bool:
        return self.shape[0] == self.shape[1]

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        """Every part of the expression, once, definitions before their uses."""
        return (*dict.fromkeys(x for arg in self.args for x in arg.parts), self)

    @cached_property
    def is_diagonal(self) -> bool:
        """Is this a number, or a matrix that is diagonal by its very form?"""
        if self.is_scalar or self.op == "identity":
            return True
        if self.op in KEEP_DIAGONAL:
            return all(arg.is_diagonal for arg in self.args)
        return "diagonal" in self.traits or "rows and columns" in self.traits

    def renamed(self, index: Term, name: str) -> Term:
        """The same, with another name for an index wherever it is not summed over."""
        return self.substituted(index, replace(index, name=name))

    def substituted(self, variable: Term, value: Term) -> Term:
        if self == variable:
            return value
        if variable not in self.variables:
            return self
        args = tuple(arg.substituted(variable, value) for arg in self.args)
        return replace(self, args=args)

    @property
    def T(self) -> Term:
        return Term("T", (as_term(self),), (self.shape[1], self.shape[0]))

    def __neg__(self) -> Term:
        return Term("neg", (as_term(self),), self.shape)

    def __add__(self, other: Operand) -> Term:
        return _add("+", self, other)

    def __radd__(self, other: Operand) -> Term:
        return _add("+", other, self)

    def __sub__(self, other: Operand) -> Term:
        return _add("-", self, other)

    def __rsub__(self, other: Operand) -> Term:
        return _add("-", other, self)

    def __mul__(self, other: Operand) -> Term:
        a, b = as_term(self), as_term(other)
        if not (a.is_scalar or b.is_scalar):
            pair = f"{a.described} and {b.described}"
            raise IllFormed(f"* scales by a number: multiply {pair} with @")
        return _product("*", a, b, b.shape if a.is_scalar else a.shape)

    def __rmul__(self, other: Operand) -> Term:
        return as_term(other) * self

    def __matmul__(self, other: Operand) -> Term:
        a, b = as_term(self), as_term(other)
        if a.shape[1] != b.shape[0]:
            raise IllFormed(f"cannot multiply {a.described} by {b.described}")
        return _product("@", a, b, (a.shape[0], b.shape[1]))

    def __rmatmul__(self, other: Operand) -> Term:
        return as_term(other) @ self

    def __truediv__(self, other: Operand) -> Term:
        a, b = as_term(self), as_term(other)
        require(b.is_scalar, f"cannot divide by {b.described}: see inverse()")
        require(b != as_term(0), "cannot divide by 0")
        return _product("/", a, b, a.shape)

    def __rtruediv__(self, other: Operand) -> Term:
        return as_term(other) / self

    def __pow__(self, exponent: Operand) -> Term:
        base = as_term(self)
        if isinstance(exponent, Term):
            are_numbers = base.is_scalar and as_term(exponent).is_scalar
            require(are_numbers, f"only a number can be raised to the power {exponent}")
            return Term("power", (base, exponent))
        power = _exact(exponent)
        require(abs(power) <= 12, f"a power is a number from -12 to 12, not {exponent}")
        is_root = base.is_square and power.denominator == 2
        require(
            base.is_diagonal or is_root,
            "** is for numbers, diagonal matrices and square roots: "
            f"use @ or inverse() on {self}",
        )
        return Term("**", (base,), base.shape, str(power))

    def __le__(self, bound: Operand) -> Term:
        return _index_range("kept", self, bound)

    def __gt__(self, bound: Operand) -> Term:
        return _index_range("dropped", self, bound)

    def __ge__(self, index: Operand) -> Term:
        return _index_range("kept", index, self)

    def __lt__(self, index: Operand) -> Term:
        return _index_range("dropped", index, self)


Operand = Term | float | Fraction
n, d, k, r = (Term("size", name=name) for name in "ndkr")


def size_named(name: str) -> Term:
    return Term("size", name=name)


def zero(shape: Shape) -> Term:
    return as_term(0) if shape == SCALAR else Term("zero", (), shape)


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        require(value.op not in RANGES, "an index belongs in x[i] or Sum(i, ...)")
        require(value.op != "statement", f"{value} is a statement, and has no value")
        return value
    exact = _exact(value)
    number = Term("number", name=str(abs(exact)))
    return -number if exact < 0 else number


def _exact(value: object) -> Fraction:
    require(not isinstance(value, bool), "== makes no equation: write equal(a, b)")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, float):
        # A SymPy expression has already cancelled mu/mu, unseen by any guard.
        raise TypeError(
            f"expected a term or a number, not a {type(value).__name__}: "
            "make symbols with scalar(), vector() and matrix()"
        )
    is_short = (value * 64).is_integer() or float(f"{value:.6g}") == value
    complaint = f"{value} is rounded: write x / 3 or Fraction(1, 3), not 1/3"
    require(is_short and isfinite(value), complaint)
    return Fraction(str(value))  # as it was typed: 0.1 is a tenth


def _add(op: str, left: Operand, right: Operand) -> Term:
    a, b = as_term(left), as_term(right)
    if a.shape != b.shape:
        raise IllFormed(f"cannot add or subtract {a.described} and {b.described}")
    return Term(op, (a, b), a.shape)


def _product(op: str, a: Term, b: Term, shape: Shape) -> Term:
    # Python reads -a * b as (-a) * b; a reader sees -(a * b).
    if a.op == "neg":
        return -_product(op, a.args[0], b, shape)
    return Term(op, (a, b), shape)


def _index_range(op: str, index: Operand, bound: Operand) -> Term:
    match index, bound:
        case Term(op="index") as running, Term(op="size") as cut:
            return Term(op, (running,), running.shape, cut.name)
    raise IllFormed("only j <= k and j > k compare: state an inequality with at_most()")
