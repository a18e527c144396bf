"""The sizes at which examples are tried."""

from random import Random

from ..expressions.style import LETTERS

# n, d, k, r. Small ones come first, to give the simplest counterexample.
ROWS = "2211 2212 2222 2111 3212 2322 4313 3333 5424 2243 1211"


class Sizes(dict[str, int]):
    """Any other letter gets one of the values of the book's four, always the same."""

    def __missing__(self, size: str) -> int:
        if "+" in size:
            return sum(self[part] for part in size.split("+"))
        if size == "1":
            return 1
        usual = [self[letter] for letter in LETTERS]
        self[size] = Random(f"{size} {usual}").choice(usual)
        return self[size]

    @property
    def seed(self) -> str:
        return "".join(str(self[letter]) for letter in LETTERS)


def usual_sizes() -> list[Sizes]:
    return [Sizes(zip(LETTERS, map(int, row), strict=True)) for row in ROWS.split()]
