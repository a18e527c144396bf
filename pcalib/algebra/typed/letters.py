"""The letters in play in one derivation, by the names under which they are printed."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Self

from ..expressions.names import parts_of, sizes_in
from ..expressions.terms import Term, size_named
from ..expressions.typeset import name_of
from ..expressions.vocabulary import Parts, identity, ones

TABLES = "X", "Y", "Z"  # whose small letters are rows, and not columns


class Letters:
    """Where two things have one name, the one that comes first has it.

    In typed notes the letters `are_declared`, and `arguments` has the u of L(u).
    """

    def __init__(
        self,
        terms: Iterable[Term],
        size_names: tuple[str, ...],
        are_declared: bool = False,
        arguments: Mapping[str, str] | None = None,
    ) -> None:
        parts = parts_of(terms)
        self.are_declared, self.arguments = are_declared, arguments or {}
        self.named: dict[str, Term] = {}  # S, xbar, X_c, Q_k, n, I_d
        self.families: dict[str, Parts | Term] = {}  # λ for λ_j, and z for z_i
        self.indices: dict[str, Term] = {}
        self.ones = [part for part in parts if part.op == "ones"][:1]
        self.printed_identities = {part for part in parts if part.op == "identity"}
        sizes = [size_named(size) for size in sizes_in(parts)]
        self.sizes = {name_of(size, size_names): size for size in sizes}
        self.joined_sizes = {x for part in parts for x in part.shape if "+" in x}
        for part in [*parts, *sizes, *map(identity, sizes)]:
            self._add(name_of(part, size_names), part)
        self.stems = {name.partition("_")[0] for name in [*self.named, *self.families]}
        self.implied: dict[str, Parts] = dict(self._implied())

    def _add(self, name: str, part: Term) -> None:
        if part.op == "part":
            self.families.setdefault(name, Parts(part.traits[0], part.args[1], name))
        elif part.op == "let" and part.indices:
            self.families.setdefault(name.partition("_")[0], part)
        elif part.op == "index":
            self.indices.setdefault(name, part)
        elif name and not (part.op == "identity" and "+" in part.shape[0]):
            self.named.setdefault(name, part)

    def _implied(self) -> Iterator[tuple[str, Parts]]:
        """What any reader would take v_j, q_j and λ_j for, beside v, Q and Λ."""
        for name, whole in self.named.items():
            if "_" in name or whole.is_scalar or whole.op not in ("symbol", "let"):
                continue
            small = name[0].lower() + name[1:]
            if whole.shape[1] == "1":
                yield name, Parts("entries", whole, name)
            elif small in self.stems:
                continue
            elif whole.is_diagonal:
                yield small, Parts("diagonal entries", whole, small)
            else:
                yield (
                    small,
                    Parts("rows" if name in TABLES else "columns", whole, small),
                )

    def subscripts(self, stem: str) -> list[str]:
        """Those that are part of a name, as c is of X_c: the longest first."""
        splits = (name.partition("_") for name in self.named)
        found = [below for first, _, below in splits if first == stem and below]
        return sorted(found, key=len, reverse=True)

    def identities(self) -> list[Term]:
        """With those that suit two blocks, of any sizes."""
        own = [size.name for size in self.sizes.values()]
        joined = {f"{a}+{b}" for a in own for b in own} | self.joined_sizes
        return [identity(size_named(size)) for size in [*own, *sorted(joined)]]

    def zeros(self) -> list[Term]:
        own = [size.name for size in self.sizes.values()]
        sizes = ["1", *own, *sorted(self.joined_sizes)]
        return [Term("zero", (), (a, b)) for a in sizes for b in sizes][1:]

    def with_each_length_of_ones(self) -> Iterator[Self]:
        """Until notes have used a column of ones, it may have any length."""
        if self.ones or not (self.are_declared and self.sizes):
            yield self
            return
        for size in self.sizes.values():
            other = copy(self)
            other.ones = [ones(size)]
            yield other
