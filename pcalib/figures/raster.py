"""Plots as small PNG files with two pixels for each one that they cover."""

import io
import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image, PngImagePlugin


def as_png(figure: Figure) -> tuple[bytes, dict[str, int]]:
    """The file, and the width and height at which to show it."""
    full, small, dpi = io.BytesIO(), io.BytesIO(), 2 * figure.dpi
    figure.savefig(full, format="tiff", dpi=dpi, bbox_inches="tight")  # uncompressed
    texts = [x for x in figure.findobj(Text) if x.get_visible() and x.get_text()]
    points = min((float(x.get_fontsize()) for x in texts), default=float("inf"))
    # The site never shrinks a plot so far that its smallest text cannot be read.
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Lettering", f"{points * dpi / 72:.1f}")
    image = _with_palette(Image.open(full))
    image.save(small, format="png", dpi=(dpi, dpi), pnginfo=notes)
    return small.getvalue(), {"width": image.width // 2, "height": image.height // 2}


def _with_palette(image: Image.Image) -> Image.Image:
    """256 colours make the file a third of the size. One is kept for the background,
    which is most of a plot, so that only the ink need be sorted among the rest.
    """
    pixels = np.asarray(image.convert("RGBA")).view(np.uint32)[:, :, 0]
    is_ink = pixels != pixels[0, 0]
    is_ink[0, 0] = True  # so that an empty plot has some
    ink = Image.fromarray(pixels[is_ink].view(np.uint8).reshape(1, -1, 4))
    sorted_ink = ink.convert("RGB").quantize(255)
    numbers = np.zeros(pixels.shape, np.uint8)
    numbers[is_ink] = np.asarray(sorted_ink)[0] + 1
    numbers[0, 0] = 0
    background = ink.tobytes()[:3]
    result = Image.fromarray(numbers)
    result.putpalette(background + bytes(sorted_ink.getpalette() or [])[: 3 * 255])
    return result


def sharpen_notebook_plots() -> None:
    shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if hasattr(shell, "kernel"):
        # This outranks the formatter that matplotlib installs with its first figure.
        shell.display_formatter.ipython_display_formatter.for_type(Figure, _show)


def _show(figure: Figure) -> None:
    from IPython.display import display

    png, size = as_png(figure)
    bundle = {"image/png": png, "text/plain": repr(figure)}
    display(bundle, metadata={"image/png": size}, raw=True)
