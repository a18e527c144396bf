"""The book's colours and matplotlib style."""

import re
from pathlib import Path

import matplotlib.rcsetup
import matplotlib.style

from pcalib.figures.raster import sharpen_notebook_plots

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
DATA = "#0072B2"
AXIS = "#D55E00"
PROJECTION = "#009E73"
RESIDUAL = "#CC79A7"

# AXIS is left out, so that an arrow never looks like a member of a group.
GROUPS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#222222",
    "#882255",
    "#999933",
    "#332288",
    "#999999",
)
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "<", ">", "p")
# A plot of only some of the penguins leaves each species its colour and marker.
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
GUIDE = "#777777"

LONGEST_NAME = 200

STYLE_FILE = Path(__file__).with_name("book.mplstyle")


def use_style() -> None:
    """Draw every later matplotlib figure in the book's style.

    Figures are 5.6 inches wide, on an opaque white background. Text stays
    legible on a phone up to a width of 6 inches. In a notebook they are sharp on
    a fine screen, and a saved PDF embeds its fonts as TrueType.
    """
    matplotlib.style.use(STYLE_FILE)
    matplotlib.rcParams["axes.prop_cycle"] = matplotlib.rcsetup.cycler(color=GROUPS)
    sharpen_notebook_plots()


def as_typed(name: object) -> str:
    """Stop matplotlib from reading a name with dollar signs as a formula."""
    return str(name).replace("$", r"\$")


def wrapped(name: object, width: int) -> str:
    """Break a name into lines of about this width, after spaces, _ or -."""
    text = str(name)
    if len(text) > LONGEST_NAME:  # This is a paragraph, for which no figure has room.
        text = text[:LONGEST_NAME] + "…"
    lines = [""]
    for word in re.findall(rf"[^\s_-]{{1,{2 * width}}}[\s_-]*|[\s_-]+", text):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return as_typed("\n".join(" ".join(line.split()) for line in lines))
