"""Random choices that are the same on every machine, for ever.

Neither NumPy nor `random` promises that its integers and shuffles will stay as they are
from one version to the next. SHA-256 will, and its output does not reveal the seed.
"""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")


class Dice:
    """The seeded generator that a family is given."""

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._throws = 0

    def whole(self, least: int, most: int) -> int:
        """A whole number, which may be either end."""
        if most < least:
            raise ValueError(f"No whole number runs from {least} up to {most}.")
        self._throws += 1
        digest = hashlib.sha256(f"{self._seed}/{self._throws}".encode()).digest()
        return int(least) + int.from_bytes(digest) % int(most - least + 1)

    def signed(self, least: int, most: int) -> int:
        """A whole number of that size, with either sign."""
        return self.pick([1, -1]) * self.whole(least, most)

    def wholes(self, count: int, least: int, most: int) -> np.ndarray:
        return np.array([self.whole(least, most) for _ in range(count)])

    def signs(self, count: int) -> np.ndarray:
        return np.array([self.pick([1, -1]) for _ in range(count)])

    def descending(self, count: int, least: int, most: int) -> np.ndarray:
        """Whole numbers that all differ, largest first."""
        if count > most - least + 1:
            raise ValueError(f"There are not {count} numbers from {least} to {most}.")
        chosen: set[int] = set()
        while len(chosen) < count:
            chosen.add(self.whole(least, most))
        return np.array(sorted(chosen, reverse=True))

    def pick(self, items: Iterable[Item]) -> Item:
        listed = _in_order(items)
        return listed[self.whole(0, len(listed) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        left = _in_order(items)
        return [left.pop(self.whole(0, last)) for last in reversed(range(len(left)))]


def _in_order(items: Iterable[Item]) -> list[Item]:
    if isinstance(items, set | frozenset):
        raise TypeError("A set has another order in each run. Give the dice a list.")
    return list(items)
