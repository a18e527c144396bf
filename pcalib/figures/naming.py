"""Write the names of points and arrows: whole, and clear of all that is drawn."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from pcalib.figures.room import Room, line
from pcalib.figures.style import GUIDE, wrapped

MOST_NAMED = 100
# How much of the view's width and height to add on each side, in turn, to make room.
MARGINS = 0.04, 0.12, 0.2
LEADER = {"arrowstyle": "-", "color": GUIDE, "linewidth": 0.6, "patchA": None}
POINT_SIZE, ARROW_SIZE = 8, 10


def name_points(ax: Axes, points: NDArray, names: list[str], avoid: NDArray) -> None:
    """Name the points in turn, and pass over any for which there is no room."""
    room = _room(ax, 0.06, avoid)
    for outline in ax.lines:
        room.keep_clear(room.locate(outline.get_xydata()))
    reach = 60 if len(names) <= 50 else 40
    for point, name in zip(points[:MOST_NAMED], names, strict=False):
        text = wrapped(name, 24)
        box = _measure(ax, text, POINT_SIZE)
        step = room.take(room.locate(point), box, reach)
        if step is not None:
            _write(ax, text, POINT_SIZE, point, step, box)


def name_arrows(
    ax: Axes, tips: NDArray, names: dict[int, str], avoid: NDArray, may_grow: bool
) -> None:
    """Name the arrows. If that would squeeze the picture, number them and add a key.

    `names` go by their columns' positions, so that every figure numbers them alike.
    """
    if _try_names(ax, tips, [wrapped(name, 17) for name in names.values()], avoid):
        return
    _add_key(ax, names, may_grow)
    numbers = [str(j + 1) for j in names]
    if not _try_names(ax, tips, numbers, avoid):
        for tip, number in zip(tips, numbers, strict=True):
            ax.annotate(number, tuple(tip), size=ARROW_SIZE)


def _try_names(ax: Axes, tips: NDArray, names: list[str], avoid: NDArray) -> bool:
    """Write every name, in the closest view that allows it, or else write none."""
    boxes = [_measure(ax, name, ARROW_SIZE) for name in names]
    for margin in MARGINS:
        if steps := _find_places(_room(ax, margin, avoid), tips, boxes):
            for j, name in enumerate(names):
                _write(ax, name, ARROW_SIZE, tips[j], steps[j], boxes[j])
            return True
    return False


def _find_places(room: Room, tips: NDArray, boxes: list[NDArray]) -> dict[int, NDArray]:
    """Return the step from each tip to its name, or none if any name has no room."""
    origin, anchors, steps = room.locate((0, 0)), room.locate(tips), {}
    for anchor in anchors:
        room.keep_clear(line(origin, anchor))
    for j in np.argsort(-np.hypot(*tips.T), kind="stable").tolist():
        step = room.take(anchors[j], boxes[j], 90, np.arctan2(tips[j, 1], tips[j, 0]))
        if step is None:
            return {}
        steps[j] = step
    return steps


def _room(ax: Axes, margin: float, avoid: NDArray) -> Room:
    ax.margins(margin)
    for _ in range(2):  # The layout moves the ticks, which move the layout.
        ax.figure.canvas.figure.draw_without_rendering()
    room = Room(ax)
    room.keep_clear(room.locate(avoid))
    return room


def _measure(ax: Axes, text: str, size: int) -> NDArray:
    trial = ax.text(0, 0, text, size=size, transform=ax.transAxes)
    box = np.multiply(trial.get_window_extent().size, 72 / ax.figure.dpi)
    trial.remove()
    return box.clip(min=1)


def _write(
    ax: Axes, text: str, size: int, anchor: NDArray, step: NDArray, box: NDArray
) -> None:
    look: Any = {"ha": "center", "va": "center", "size": size}
    look.update(textcoords="offset points", in_layout=False)
    # A leader leaves from the side of the name that faces its anchor.
    nearest = np.clip(-step, -box / 2, box / 2)
    if np.hypot(*(step + nearest)) > 9:
        look["arrowprops"] = LEADER | {"relpos": tuple(0.5 + nearest / box)}
    ax.annotate(text, tuple(anchor), tuple(step), **look)


def _add_key(ax: Axes, names: dict[int, str], may_grow: bool) -> None:
    """List the numbered names under the panel, in as many columns as fit."""
    figure = ax.figure.canvas.figure
    letters = int(ax.bbox.width / figure.dpi * 72 / (0.56 * ARROW_SIZE))
    columns = int(np.clip(letters // (max(map(len, names.values())) + 5), 1, 3))
    entries = [
        f"{j + 1}. " + wrapped(name, max(20, letters - 4)).replace("\n", "\n    ")
        for j, name in sorted(names.items())
    ]
    above = ax.get_legend() or ax.xaxis.label
    look: Any = {"textcoords": "offset points", "va": "top", "size": ARROW_SIZE}
    look.update(xycoords=(ax.transAxes, above), annotation_clip=False)
    height, each = 0.0, -(-len(entries) // columns)
    for i in range(columns):
        text = "\n".join(entries[i * each : (i + 1) * each])
        key = ax.annotate(text, (i / columns, 0), (0, -6), **look)
        height = max(height, key.get_window_extent().height / figure.dpi)
    if may_grow:
        figure.set_figheight(figure.get_figheight() + height + 0.1)
