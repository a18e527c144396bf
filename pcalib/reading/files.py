"""Open a file as what it is, whatever its name says, or say what it is."""

import gzip
import zlib
from pathlib import Path

from pcalib.reading import limits, text, workbook
from pcalib.reading.options import Options
from pcalib.reading.record import Record
from pcalib.reading.source import Source

WORKBOOK_OPENINGS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# What the file is, the endings of its name, and the function that loads it.
OTHER_FORMATS = [
    ("a Stata file", ".dta", "pandas.read_stata"),
    ("an SPSS file", ".sav .zsav", "pandas.read_spss"),
    ("a SAS file", ".sas7bdat .xpt", "pandas.read_sas"),
    ("a Parquet file", ".parquet", "pandas.read_parquet"),
    ("a Feather file", ".feather .arrow", "pandas.read_feather"),
    ("a JSON file", ".json .jsonl", "pandas.read_json"),
    ("a web page", ".html .htm", "pandas.read_html"),
    ("a NumPy file", ".npy .npz", "numpy.load"),
    ("a MATLAB file", ".mat", "scipy.io.loadmat"),
    ("an R file", ".rds .rda .rdata", ""),
    ("an HDF5 file", ".h5 .hdf5 .h5ad", ""),
    ("a Numbers file", ".numbers", ""),
    ("a document", ".pdf .doc .docx .odt .rtf", ""),
    ("an archive", ".zip .7z .rar .tar .bz2 .xz .zst", ""),
]


def open_rows(path: Path, options: Options, record: Record) -> Source:
    _refuse_other_formats(path)
    data = _load(path)
    if data.startswith(WORKBOOK_OPENINGS):
        options.require_fit_for_workbook()
        return workbook.open_rows(data, options, record)
    if data[:99].lstrip().lower().startswith((b"<html", b"<!doc", b"<?xml", b"<table")):
        raise ValueError(
            f"{path.name} holds a web page or XML: open it in a spreadsheet program, "
            "and save it as xlsx or CSV."
        )
    options.require_fit_for_text()
    return text.open_rows(data, options, record)


def _refuse_other_formats(path: Path) -> None:
    for kind, endings, loader in OTHER_FORMATS:
        if path.suffix.lower() in endings.split():
            other_way = f", or load it with {loader}" if loader else ""
            raise ValueError(
                f"{path.name} is {kind}: save its table as CSV or xlsx{other_way}."
            )


def _load(path: Path) -> bytes:
    limits.require_bytes(path.stat().st_size)
    if path.suffix.lower() != ".gz":
        return path.read_bytes()
    data = bytearray()
    try:
        with gzip.open(path) as file:
            while piece := file.read(1 << 22):
                data += piece
                limits.require_bytes(len(data))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path.name} cannot be unpacked: {error}.") from None
    return bytes(data)
