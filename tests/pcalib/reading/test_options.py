"""No option of pandas is ignored: it is obeyed, or refused with its cure."""

import inspect

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from pcalib.reading import read_table


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.csv").write_text("day,a,b\n01/05/2024,1.5,NA\n02/05/2024,2,7\n")
    return tmp_path / "a.csv"


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("parse_dates", ["day"], "to_datetime"),
        ("parse_dates", np.array([0, 1]), "to_datetime"),
        ("dayfirst", True, "to_datetime"),
        ("date_format", "%d/%m/%Y", "to_datetime"),
        ("keep_default_na", False, "na_values="),
        ("na_filter", False, "na_values="),
        ("on_bad_lines", "skip", "skiprows="),
        ("dtype", {"a": str}, "labels="),
        ("dtype", "float32", "astype"),
        ("true_values", ["yes"], "converters="),
        ("skip_blank_lines", False, "NA"),
        ("chunksize", 1, "nrows="),
        ("compression", "zip", "unpack"),
        ("sheet_name", 0, ""),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(name, value, cure, path):
    with pytest.raises(ValueError, match=f"{name}=.*{cure}"):
        read_table(path, **{name: value})


def test_options_that_ask_for_nothing_else_are_accepted(path):
    options = {"engine": "python", "low_memory": False, "on_bad_lines": "error"}
    options |= {"skipinitialspace": True, "parse_dates": False, "dialect": None}
    assert_frame_equal(read_table(path, **options), read_table(path))


def test_every_option_of_pandas_3_is_known(path):
    if pd.__version__ < "3":
        pytest.skip("Earlier versions have options that pandas has since removed.")
    names = list(inspect.signature(pd.read_csv).parameters)[1:]
    assert len(read_table(path, **dict.fromkeys(names) | {"header": 0})) == 2


@pytest.mark.parametrize("name", ["sep", "comment", "quotechar"])
def test_an_option_for_text_is_refused_for_a_workbook(name, path):
    read_table(path).to_excel(path.with_suffix(".xlsx"))
    with pytest.raises(ValueError, match=f"workbook.*{name}"):
        read_table(path.with_suffix(".xlsx"), **{name: "#"})
