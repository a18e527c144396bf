"""Find an empty place for a name. Lengths are in printer's points."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

CLEARANCE = 4  # A little over the radius of the largest dot.
TURNS = np.linspace(-np.pi, np.pi, 48, endpoint=False)


class Room:
    """A map of a panel that has been laid out, with a cell for each square point."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self.scale = 72 / ax.figure.dpi
        self.size = np.multiply(ax.bbox.size, self.scale).astype(int)
        self.ink = np.zeros(self.size, bool)
        self.names = np.zeros(self.size, bool)
        self.leaders = np.zeros(self.size, bool)

    def locate(self, data: ArrayLike) -> NDArray:
        """Convert from the data's coordinates."""
        return (self.ax.transData.transform(data) - self.ax.bbox.p0) * self.scale

    def keep_clear(self, places: NDArray) -> None:
        self.ink[self._cells(places)] = True

    def take(
        self, anchor: NDArray, size: NDArray, reach: float, heading: float | None = None
    ) -> NDArray | None:
        """Reserve the nearest empty box, and return the step from anchor to its centre.

        Given a heading, prefer that direction. Return None if there is no room.
        """
        grids = np.meshgrid(TURNS, np.arange(CLEARANCE + 1.5, reach, 3))
        turns, distances = (grid.ravel() for grid in grids)
        angles = turns + (heading or 0)
        outward = np.column_stack([np.cos(angles), np.sin(angles)])
        ends = anchor + distances[:, None] * outward
        centres = ends + size / 2 * np.clip(2 * outward, -1, 1)
        costs = distances + abs(turns)
        if heading is not None:
            costs += (distances + 8) * turns**2

        free = np.flatnonzero(self._are_empty(centres, size))
        free = free[np.argsort(costs[free])[:200]]
        leaders = self._cells(np.linspace(anchor, ends[free], int(reach)))
        # A leader may cross another at a price, and never a name.
        crossings = self.leaders[leaders][int(reach) // 3 :].any(axis=0)
        is_blocked = self.names[leaders].any(axis=0)
        if is_blocked.all():
            return None
        best = free[np.where(is_blocked, np.inf, costs[free] + 40 * crossings).argmin()]

        (left, right), (low, high) = self._cells(centres[best] + [-size / 2, size / 2])
        self.names[left : right + 1, low : high + 1] = True
        self.leaders[self._cells(line(anchor, ends[best]))] = True
        return centres[best] - anchor

    def _cells(self, places: NDArray) -> tuple[NDArray, NDArray]:
        cells = np.clip(places, 0, self.size - 1).astype(int)
        return cells[..., 0], cells[..., 1]

    def _are_empty(self, centres: NDArray, size: NDArray) -> NDArray:
        low, high = centres - size / 2 - CLEARANCE, centres + size / 2 + CLEARANCE
        is_inside = ((low >= 0) & (high < self.size)).all(axis=1)
        # With running sums, four look-ups count what lies in any box.
        taken = self.ink | self.names | self.leaders
        sums = np.pad(taken.cumsum(axis=0).cumsum(axis=1), (1, 0))
        (x0, y0), (x1, y1) = self._cells(low), np.add(self._cells(high), 1)
        counts = sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0]
        return is_inside & (counts == 0)


def line(start: NDArray, end: NDArray) -> NDArray:
    """Return places along a line, close enough to touch every cell on it."""
    return np.linspace(start, end, 2 + int(2 * np.hypot(*(end - start))))
