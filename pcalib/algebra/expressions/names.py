"""Sees that two things never look alike, and that what looks indexed is indexed."""

import re
from collections.abc import Iterable, Mapping

from .errors import IllFormed, require
from .style import LETTERS, TEX, Style, spell_name
from .terms import Term, size_named
from .typeset import name_of

# SymPy would set "unorm" as ‖u‖, and "Alpha" as A.
FEIGNING = re.compile(r"\\left|(?<!_{)\\mathrm|{(tr|det|log|exp|Var|Cov|diag)}")


def valid(name: str) -> str:
    complaint = f'{name!r} is no name: try "A", "lambda_1" or "xtilde_i"'
    require(isinstance(name, str), complaint)
    require(re.fullmatch("[A-Za-z]+(_[A-Za-z0-9]+)?", name), complaint)
    require(not FEIGNING.search(spell_name(name, TEX)), complaint)
    return name


def own_letters(chosen: Mapping[Term, str], usual: tuple[str, ...]) -> tuple[str, ...]:
    complaint = 'letters= renames the sizes n, d, k and r, as in {n: "N"}'
    require(isinstance(chosen, Mapping), complaint)
    names = {str(size): name for size, name in chosen.items()}
    require(all(x in LETTERS and valid(names[x]).isalpha() for x in names), complaint)
    return tuple(map(names.get, LETTERS, usual))


def letters_below(name: str) -> set[str]:
    """The letters of a subscript that are set in italics, as an index is."""
    subscript = spell_name(name, TEX).partition("_")[2]
    return set(re.sub(r"\\mathrm{\w+}|\\[a-zA-Z]+", "", subscript))


def parts_of(terms: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(part for term in terms for part in term.parts))


def sizes_in(terms: Iterable[Term]) -> list[str]:
    """The book's four in their order, and then any others as they come."""
    used: list[str] = []
    for part in parts_of(terms):
        named = [part.name] if part.op in ("size", "kept", "dropped") else []
        for size in *part.shape, *named:
            used += size.split("+")
    others = [size for size in dict.fromkeys(used) if size not in (*LETTERS, "1")]
    return [size for size in LETTERS if size in used] + others


def check_names(terms: Iterable[Term], letters: tuple[str, ...] = LETTERS) -> None:
    parts = parts_of(terms)
    lengths = {part.shape for part in parts if part.op == "ones"}
    require(len(lengths) < 2, "columns of ones of two lengths are both called 𝟏")
    _check_indices(parts)
    named = [part for part in parts if name_of(part, letters)]
    # A size that is seen only in shapes and limits may share its letter with a matrix.
    matrices = {x.name for x in named if x.op in ("symbol", "let") and not x.is_scalar}
    sizes = map(size_named, sizes_in(parts))
    named += [size for size in sizes if name_of(size, letters) not in matrices]
    _check_distinct(named, Style(True, letters))
    _check_distinct(named, Style(False, letters))


def _check_indices(parts: list[Term]) -> None:
    letters = {part.name for part in parts if part.op == "index"}
    for part in parts:
        own = [index.name for index in part.indices]
        for name in own:
            require(own.count(name) == 1, _both_called(name))
        if part.op not in ("symbol", "let"):
            continue
        below = set(part.name.partition("_")[2])
        shown = below if below <= letters else letters_below(part.name) & letters
        if feigned := shown - set(own):
            raise IllFormed(
                f"{part} looks as if it varied with {min(feigned)}, and does not: "
                "rename it, or make it with entries(), rows() or columns()"
            )


def _check_distinct(named: list[Term], style: Style) -> None:
    """A family, such as λ₁, λ₂, ..., takes its letter with every subscript."""
    names = {x: name_of(x, style.letters) for x in named}
    stems = {x: spell_name(name.partition("_")[0], style) for x, name in names.items()}
    families = {stems[x] for x in named if _family(x) is not x}
    meanings: dict[object, object] = {}
    for x, name in names.items():
        is_member = stems[x] in families and ("_" in name or x.op == "part")
        printed = (stems[x], "_") if is_member else spell_name(name, style)
        # One letter may run over two ranges, each in a sum that prints its limits.
        meaning = _family(x) if x.op != "index" and name != "I" else x.op
        require(meanings.setdefault(printed, meaning) == meaning, _both_called(name))


def _both_called(name: str) -> str:
    return f"two different things are both called {name}: rename one"


def _family(x: Term) -> object:
    """What all the members of a family have in common. Anything else stands alone."""
    if x.op == "part":
        return x.traits, x.args[1]
    if x.op != "let" or not x.indices:
        return x
    meaning, subscript = x.args[0], x.name.partition("_")[2]
    for index in x.indices:
        place = f"#{subscript.index(index.name)}"
        meaning = meaning.renamed(index, place)
        subscript = subscript.replace(index.name, "#")
    return meaning, subscript
