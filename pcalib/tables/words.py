"""Put counts and names into sentences."""

from collections.abc import Iterable
from unicodedata import normalize


def counted(count: int, one: str, many: str = "") -> str:
    """Give a number its noun: 1 axis, 2 axes."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[object], most: int = 10) -> str:
    """Join names as prose does: a, b and c."""
    every = list(names)
    shown = [one_line(name) for name in every[:most]]
    if len(every) > most:
        shown.append(f"{len(every) - most:,} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def quoted(names: Iterable[object], most: int = 5) -> str:
    """Join names for a message, in which their exact spelling matters."""
    return listed((repr(str(name)) for name in names), most)


def one_line(name: object, most: int = 200) -> str:
    """Drop the line breaks that a spreadsheet allows, and the end of an essay."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else text[:most] + "…"


def folded(name: object) -> str:
    """Return the form in which names are compared, whatever their letter case."""
    return " ".join(normalize("NFC", str(name)).casefold().split())
