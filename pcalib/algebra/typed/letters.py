"""The letters in play in one derivation, by the names under which they are printed."""

from collections.abc import Iterable

from pcalib.algebra import identity
from pcalib.algebra.expressions.names import sizes_in
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import name_of
from pcalib.algebra.expressions.vocabulary import Parts


class Letters:
    """Where two things have one name, the one that comes first has it."""

    def __init__(self, terms: Iterable[Term], size_names: tuple[str, ...]) -> None:
        self.parts = dict.fromkeys(part for term in terms for part in term.parts)
        self.named: dict[str, Term] = {}  # S, xbar, X_c, Q_k, n, I_d
        self.families: dict[str, Parts | Term] = {}  # λ for λ_j, and z for z_i
        self.indices: dict[str, Term] = {}
        self.ones = [part for part in self.parts if part.op == "ones"][:1]
        sizes = [Term("size", name=size) for size in sizes_in(self.parts)]
        self.sizes = {name_of(size, size_names): size for size in sizes}
        for part in [*self.parts, *sizes, *map(identity, sizes)]:
            self._add(name_of(part, size_names), part)
        self.stems = {name.partition("_")[0] for name in [*self.named, *self.families]}

    def _add(self, name: str, part: Term) -> None:
        if part.op == "part":
            self.families.setdefault(name, Parts(part.traits[0], part.args[1], name))
        elif part.op == "let" and part.indices:
            self.families.setdefault(name.partition("_")[0], part)
        elif part.op == "index":
            self.indices.setdefault(name, part)
        elif name:
            self.named.setdefault(name, part)

    def subscripts(self, stem: str) -> list[str]:
        """Those that are part of a name, as c is of X_c: the longest first."""
        splits = (name.partition("_") for name in self.named)
        found = [below for first, _, below in splits if first == stem and below]
        return sorted(found, key=len, reverse=True)

    def zeros(self) -> list[Term]:
        sizes = ["1", *(size.name for size in self.sizes.values())]
        return [Term("zero", (), (a, b)) for a in sizes for b in sizes][1:]
