"""Show how far a long job has got."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
LARGE = 1_000_000  # Cells. A smaller table is done before a bar would help.


def progress(items: Iterable[Item], job: str, cells: int) -> Iterable[Item]:
    return tqdm(items, job, leave=False) if cells >= LARGE else items
