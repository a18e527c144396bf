"""The data that the book uses. Credits and licences are in `path("CREDITS.txt")`."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.image import imread

from pcalib.reading import read_table as read_table

_FOLDER = Path(__file__).parent / "data"


def path(filename: str) -> Path:
    """Return the path of a bundled file, such as ``"penguins.csv"``."""
    bundled = sorted(file.name for file in _FOLDER.iterdir())
    if filename not in bundled:
        raise ValueError(f"{filename!r} is not bundled: choose from {bundled}.")
    return _FOLDER / filename


def penguins() -> pd.DataFrame:
    """Return four measurements of 342 penguins, indexed by species.

    The two penguins in ``penguins.csv`` that were not measured are left out.
    """
    table = pd.read_csv(path("penguins.csv"), index_col="species")
    return table.loc[:, "bill_length_mm":"body_mass_g"].dropna()


def wine() -> pd.DataFrame:
    """Return 13 measurements of 178 wines, indexed by cultivar (1, 2 or 3)."""
    return pd.read_csv(path("wine.csv"), index_col="cultivar")


def elnino() -> pd.DataFrame:
    """Return monthly sea temperatures off Peru in °C, indexed by year, 1950–2010."""
    return pd.read_csv(path("elnino.csv"), index_col="year")


def pearson() -> pd.DataFrame:
    """Return the ten points of Pearson's 1901 paper, in columns x and y."""
    x = [0.0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4]
    y = [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5]
    return pd.DataFrame({"x": x, "y": y})


def digits() -> tuple[np.ndarray, np.ndarray]:
    """Return 1,797 handwritten digits: 8 × 8 images (0 to 16), and their labels."""
    with np.load(path("digits.npz")) as file:
        return file["images"], file["labels"]


def fashion() -> tuple[np.ndarray, np.ndarray]:
    """Return 1,000 garments: 28 × 28 images (0 to 255), and their labels (0 to 9)."""
    with np.load(path("fashion_mnist_1000.npz")) as file:
        return file["images"], file["labels"]


def camera() -> np.ndarray:
    """Return a 512 × 512 greyscale photograph, from 0 (black) to 255 (white)."""
    return np.round(255 * imread(path("camera.png"))).astype(np.uint8)


def decathlon() -> pd.DataFrame:
    """Return 41 results in ten events, with points, by athlete and competition."""
    return pd.read_csv(path("decathlon.csv"), index_col=["athlete", "competition"])


def fertility() -> pd.DataFrame:
    """Return births per woman in 219 countries, a column a year, with NaN for gaps."""
    table = pd.read_csv(path("fertility.csv"), index_col="country")
    return table.drop(columns="code").rename(columns=int)


def blood_cells() -> pd.DataFrame:
    """Return counts of 765 genes in 700 cells, by cell type and total of all genes."""
    with np.load(path("blood_cells.npz")) as file:
        cells = {"cell_type": file["cell_types"], "total": file["totals"].astype(int)}
        index = pd.MultiIndex.from_frame(pd.DataFrame(cells))
        return pd.DataFrame(file["counts"].astype(int), index, file["genes"])


def meats() -> pd.DataFrame:
    """Return 215 spectra of meat in 100 channels, then water, fat and protein in %."""
    return pd.read_csv(path("meats.csv"))


def mental_tests() -> pd.DataFrame:
    """Return the 24 × 24 correlation matrix of tests taken by 145 children."""
    return pd.read_csv(path("mental_tests.csv"), index_col="test")


def eyes_and_hair() -> pd.DataFrame:
    """Return counts of 5,387 people: a row an eye colour, a column a hair colour."""
    return pd.read_csv(path("eyes_and_hair.csv"), index_col="eyes")


def definitions(banner: bool = False) -> pd.DataFrame:
    """Return 2,400 embeddings, of length 1 in 384 columns, by topic, word and text.

    The texts are dictionary definitions, in random order. With ``banner``, return the
    first 1,000 as they are embedded when a website's banner comes before each.
    """
    with np.load(path("definitions.npz")) as file:
        vectors = file["with_banner" if banner else "plain"].astype(float)
        labels = [file[name].astype(str) for name in ("topics", "words", "texts")]
    index = pd.MultiIndex.from_arrays(labels, names=["topic", "word", "text"])
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return pd.DataFrame(vectors / lengths, index[: len(vectors)])
