"""One kind of progress bar, for every long job."""

import sys

from tqdm import tqdm

LAYOUT = "{desc}: {n} of {total} |{bar:20}| {elapsed}"


def progress_bar(doing: str, total: int) -> tqdm:
    # A log gets a line now and then, where a terminal is redrawn.
    pause = 0.2 if sys.stdout.isatty() else 10
    return tqdm(
        desc=doing,
        total=total,
        file=sys.stdout,
        bar_format=LAYOUT,
        mininterval=pause,
        disable=total == 0,
    )
