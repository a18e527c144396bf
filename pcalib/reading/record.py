"""What was skipped or inferred, and what is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field

MOST_FAULTS = 20


@dataclass
class Record:
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def skipped(self, number: int, cells: list[str]) -> None:
        self.notes.append(f"Skipped row {number}: {quoted(max(cells, key=len))}.")

    def refuse_any_faults(self) -> None:
        """Raise one error that names them all, after notes that may explain them."""
        if self.faults:
            lines = self.notes[:5] + self.faults[:MOST_FAULTS]
            if len(self.faults) > MOST_FAULTS:
                lines.append(f"And {len(self.faults) - MOST_FAULTS} more.")
            raise ValueError("\n".join(lines))


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")


def listed(items: Sequence[object]) -> str:
    first = ", ".join(map(str, items[:10]))
    return first if len(items) <= 10 else f"{first} and {len(items) - 10:,} more"
