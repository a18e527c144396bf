"""Writes citations and references as the site does, from references.bib."""

from functools import cache

from pybtex.backends.markdown import Backend
from pybtex.database import BibliographyData, Entry, parse_file
from pybtex.style.formatting.plain import Style

from toolbox import ROOT

# Made once: pybtex searches every installed package each time it is given a name.
STYLE, MARKDOWN = Style(), Backend()


def citation(keys: list[str], is_textual: bool) -> str:
    """Halko et al. (2011) in a sentence, or (Halko et al., 2011) beside one."""
    pairs = [(_authors(entry), entry.fields["year"]) for entry in map(_entry, keys)]
    if is_textual:
        return ", ".join(f"{authors} ({year})" for authors, year in pairs)
    return f"({'; '.join(f'{authors}, {year}' for authors, year in pairs)})"


def references(keys: set[str]) -> str:
    return _references(frozenset(keys))


@cache
def _references(keys: frozenset[str]) -> str:
    entries = STYLE.format_entries(map(_entry, keys))
    return "\n".join(f"- {entry.text.render(MARKDOWN)}" for entry in entries)


@cache
def _bibliography() -> BibliographyData:
    return parse_file(ROOT / "book/references.bib")


def _entry(key: str) -> Entry:
    entries = _bibliography().entries
    if key not in entries:
        raise ValueError(f"references.bib has no entry {key!r}.")
    return entries[key]


def _authors(entry: Entry) -> str:
    names = [
        " ".join(map(str, person.rich_prelast_names + person.rich_last_names))
        for person in entry.persons["author"]
    ]
    return f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
