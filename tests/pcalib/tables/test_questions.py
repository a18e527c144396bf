"""Each doubt is raised where it should be, and its answer gives the right numbers."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from benchmarks.own_table import answered
from pcalib import datasets, tables


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    values = 20 + rng.normal(size=(40, 4)) + rng.normal(size=(40, 1))
    return pd.DataFrame(values.round(2), columns=list("abcd"))


def asked(table, **settings):
    with pytest.raises(tables.Unanswered) as caught:
        tables.analyse(table, **settings)
    return caught.value.questions


@pytest.mark.parametrize(
    "load",
    [datasets.penguins, datasets.wine, datasets.elnino],
)
def test_the_books_tables_get_no_question_and_are_not_changed(load):
    table = load()
    assert_allclose(tables.analyse(table).data, load())
    assert table.equals(load())


@pytest.mark.parametrize(
    ("spelling", "factor"),
    [
        ("{} kg", 1),
        ("R$ {}", 1),
        ("({})", -1),
        ("-${}", -1),
        ("{} ± 0.3", 1),
        ("{} mg/m3", 1),
        ("{}%", 1),
        ("0:{}", 1),
    ],
)
def test_numbers_in_another_spelling(table, spelling, factor):
    analysis, questions = answered(table.assign(b=table["b"].map(spelling.format)))
    assert len(questions) == 1
    assert_allclose(analysis.data, table.assign(b=factor * table["b"]))


def test_flags_and_numbered_words_keep_their_numbers(table):
    words = {1: "1 - Not at all", 2: "2", 3: "3", 4: "4", 5: "5 - Very much"}
    table["e"] = np.random.default_rng(1).integers(1, 6, 40)
    flagged = [f"{x} e" if i % 9 == 0 else str(x) for i, x in enumerate(table["a"])]
    analysis, _ = answered(table.assign(a=flagged, e=table["e"].map(words)))
    assert_allclose(analysis.data, table)


@pytest.mark.parametrize("units", [[" kg", " g"], ["", "k"], [" €", " $"]])
def test_mixed_units_are_never_stripped(table, units):
    table["a"] = [f"{x}{units[i % 2]}" for i, x in enumerate(table["a"])]
    assert asked(table)[0].answers[0].settings == {}
    with pytest.raises(ValueError, match="one unit"):
        tables.analyse(table, convert="a")


def test_not_detected_is_low_and_a_question_mark_is_a_gap(table):
    spoilt = table.astype(object)
    spoilt.loc[0, "a"], spoilt.loc[1, "b"], spoilt.loc[2, "c"] = "n.d.", "?", ">25"
    read = answered(spoilt)[0].measurements
    assert 0 < read.loc[0, "a"] < table["a"].min()
    assert np.isnan(read.loc[1, "b"]) and read.loc[2, "c"] == 25


def test_a_mistyped_number_is_not_offered_as_a_gap(table):
    spoilt = table.astype(object)
    spoilt.loc[0, "a"] = "2O.5"
    assert all("recode" not in x.settings for x in asked(spoilt)[0].answers)


def test_a_scale_in_any_language_is_asked_about(table):
    steps = np.random.default_rng(0).integers(0, 3, (40, 4))
    words = pd.DataFrame(np.array(["nie", "manchmal", "oft"])[steps]).add_prefix("F")
    assert "manchmal" in str(asked(words)[0])
    analysis = tables.analyse(words, recode={"Nie": 0, "manchmal": 1, "oft": 2})
    assert_allclose(analysis.data, steps)


def test_a_single_ordered_column_is_asked_about_and_plain_groups_are_not(table):
    table["smoker"] = ["yes", "no"] * 20
    assert tables.analyse(table).data.shape == (40, 4)
    table["dose"] = ["high", "low", "medium", "low"] * 10
    assert list(answered(table)[0].data["dose"][:4]) == [3, 1, 2, 1]
    table["dose"] = pd.Categorical(["z", "x", "y", "x"] * 10, list("xyz"), ordered=True)
    assert list(answered(table)[0].data["dose"][:4]) == [3, 1, 2, 1]


@pytest.mark.parametrize("code", [-999, -9, -1, 99, 9999, 0])
def test_a_code_for_unknown(table, code):
    table.loc[[3, 8], "a"] = code
    assert list(answered(table)[0].report("left out").index) == ["row 3", "row 8"]
    kept = tables.analyse(table, **asked(table)[0].answers[1].settings)
    assert_allclose(kept.data, table)


def test_a_code_in_one_column_stays_a_real_value_in_another(table):
    table["e"] = (5 * table["d"].sample(frac=1, random_state=0).to_numpy()).round()
    table.loc[0, "a"] = table.loc[1, "e"] = 99
    analysis, _ = answered(table)
    assert analysis.data.loc[1, "e"] == 99 and 0 not in analysis.data.index


@pytest.mark.parametrize("choice", [{}, {"columns": ["a:d"]}, {"labels": "age"}])
def test_a_code_in_a_supplementary_column_is_a_gap_too(table, choice):
    age = (2 * table["a"]).mask(table.index < 2)
    settings = {"supplementary": "age", **choice}
    coded = table.assign(age=age.fillna(999))
    answer = asked(coded, **settings)[0].answers[0].settings
    found = tables.analyse(coded, **settings, **answer)
    wanted = tables.analyse(table.assign(age=age), **settings)
    assert_allclose(found.data, table)
    assert_allclose(found.report("correlations"), wanted.report("correlations"))


def test_so_is_one_in_a_second_file_where_the_table_holds_it_as_a_value(table):
    table = (5 * table).round().rename(index="jar {}".format)
    table.iloc[5, 0] = 99
    ages = pd.DataFrame({"age": table["a"].to_numpy() / 10}, table.index)
    settings = {"supplementary": "age", "log": False}
    wanted = tables.analyse(table, label_file=ages.iloc[2:], **settings)
    ages.iloc[:2] = 99
    found, _ = answered(table, label_file=ages, **settings)
    assert_allclose(found.data, table)
    assert_allclose(found.report("correlations"), wanted.report("correlations"))
    assert "“99” in age as missing" in found.methods


def test_row_names_without_a_heading_are_noted_once(table, tmp_path):
    table.rename(index="jar {}".format).to_csv(tmp_path / "jars.csv")
    analysis = tables.analyse(tmp_path / "jars.csv")
    assert len(analysis.notes) == 1 and "Unnamed" not in analysis.methods


def test_a_column_that_numbers_the_samples_is_a_label(table):
    analysis = tables.analyse(table.assign(sample_no=range(1, 41)))
    assert list(analysis.data) == list("abcd") and "sample_no" in analysis.methods


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("x", lambda t: np.random.default_rng(0).permutation(40) + 101),
        ("when", lambda t: np.random.default_rng(0).integers(45300, 45400, 40)),
        ("kind", lambda t: np.repeat([1, 2, 3, 4], 10)),
        ("batch", lambda t: np.resize([1, 2, 3], 40)),
        ("visit", lambda t: np.resize([1, 2, 3, 4], 40)),
        ("sum", lambda t: (t["a"] + t["c"]).round(1)),
        ("fahrenheit", lambda t: 32 + 1.8 * t["b"]),
    ],
)
def test_numbers_that_are_no_measurements(table, name, make):
    table[name] = make(table)
    analysis, questions = answered(table)
    assert list(analysis.data) == list("abcd") and len(questions) == 1
    assert name in tables.analyse(table, columns="*").data


def test_a_total_that_is_kept_in_the_fit_is_no_axis_above_chance(table):
    table["sum"] = table["a"] + table["b"]
    assert tables.analyse(table, columns="*").above_chance is None


@pytest.mark.parametrize("name", ["penguins", "wine", "decathlon"])
def test_a_table_on_its_side(name):
    table = getattr(datasets, name)().iloc[:, :10].reset_index(drop=True)
    analysis, _ = answered(table.T.add_prefix("x"), independent=True)
    assert_allclose(analysis.data, table)


GENES = {
    "codes": [f"ENSG{i:011}" for i in range(300)],
    "symbols": [f"{chr(65 + i % 26)}BC{i}" for i in range(300)],
}
SAMPLES = {
    "replicates": [f"{group}_{i}" for group in ("wt", "ko") for i in range(1, 7)],
    "others": list("ABCDEFGHIJKL"),
}


@pytest.mark.parametrize("samples", SAMPLES)
@pytest.mark.parametrize("genes", GENES)
@pytest.mark.parametrize("spread", [0.6, 2])
@pytest.mark.parametrize("are_logged", [False, True])
def test_genes_in_rows_with_no_heading(samples, genes, spread, are_logged, tmp_path):
    rng = np.random.default_rng(0)
    rates = rng.lognormal(5, spread, (300, 1)) * rng.lognormal(0, 0.2, 12)
    counts = rng.poisson(rates * rng.gamma(15, 1 / 15, rates.shape))
    values = np.log2(1 + counts) if are_logged else counts
    pd.DataFrame(values, GENES[genes], SAMPLES[samples]).to_csv(tmp_path / "genes.csv")
    first = asked(tmp_path / "genes.csv")[0].answers[0]
    assert first.settings == {"observations": "columns"}


def test_noisy_counts_in_rows_of_unequal_size_may_be_either_way_round():
    rng = np.random.default_rng(0)
    rates = rng.lognormal(4, 0.8, (300, 1)) * rng.gamma(1, 1, (300, 12))
    for samples, likelier in ("replicates", "columns"), ("others", "rows"):
        table = pd.DataFrame(rng.poisson(rates), columns=SAMPLES[samples])
        assert asked(table)[0].answers[0].settings == {"observations": likelier}


def test_a_table_of_correlations_is_no_table_of_observations():
    assert "correlations" in str(asked(datasets.mental_tests())[0])


def test_counts_at_unequal_depths():
    rng = np.random.default_rng(0)
    for means in 50, rng.lognormal(3, 1, 12):
        counts = rng.poisson(rng.lognormal(0, 1, (60, 1)) * means * np.ones(12))
        assert [x.answers[0].settings for x in asked(counts)] == [{"log": "counts"}]


def test_a_species_that_lacks_a_column_is_not_dropped():
    birds = datasets.penguins()
    birds.loc["Chinstrap", "bill_depth_mm"] = np.nan
    assert "Chinstrap" in str(asked(birds)[0])
    assert answered(birds)[0].data.shape == (len(birds), 3)


def test_a_few_gaps_in_a_wide_table_are_filled_and_many_are_asked_about():
    rng = np.random.default_rng(0)
    wide, luck = pd.DataFrame(rng.normal(size=(100, 300))), rng.random((100, 300))
    assert tables.analyse(wide.mask(luck < 0.01)).data.shape == (100, 300)
    assert asked(wide.mask(luck < 0.1))[0].answers[0].settings == {"gaps": "fill"}


def test_everything_is_asked_at_once(table):
    spoilt = table.assign(a=table["a"].map("{} kg".format), batch=[1, 2] * 20)
    spoilt.loc[:9, "b"] = -999
    analysis, questions = answered(spoilt)
    assert len(questions) == 4 and analysis.data.shape == (40, 4)


def test_an_empty_cell_may_mean_none_and_no_cure_loses_a_habitat():
    rng = np.random.default_rng(0)
    grows = np.repeat([[1] * 8 + [0] * 2, [0] * 8 + [1] * 2], [24, 12], axis=0)
    cover = pd.DataFrame(grows * rng.exponential(9, grows.shape).round(1) + 0.1 * grows)
    habitat = np.repeat(["meadow", "fen"], [24, 12])
    blanked = cover.mask(cover == 0).assign(habitat=habitat)
    assert [x.settings for x in asked(blanked)[0].answers] == [{"recode": {"": 0}}, {}]
    for empty in "", None, np.nan:
        analysis = tables.analyse(blanked, recode={empty: 0})
        assert_allclose(analysis.data, cover)
        assert "an empty cell as 0" in analysis.methods
    assert (
        "no observation of habitat fen" in tables.analyse(blanked, gaps="fill").methods
    )


def test_zeros_may_be_too_little_to_detect():
    rng = np.random.default_rng(0)
    amounts = np.exp(rng.normal(15, 2, 60) + rng.normal(0, 0.3, (12, 60)))
    amounts[::2, :8] = amounts[1::2, 8:16] = 0
    floor = asked(amounts)[0].answers[1].settings
    first = tables.analyse(amounts, **floor).scores["axis 1"]
    assert abs(np.corrcoef(first, np.arange(12) % 2)[0, 1]) > 0.95


def test_rows_of_zeros_among_ratings():
    ratings = np.random.default_rng(0).integers(1, 6, (80, 8))
    ratings[[5, 30, 61]] = 0
    analysis, (question,) = answered(ratings)
    assert_allclose(analysis.data, np.delete(ratings, [5, 30, 61], axis=0))
    assert len(tables.analyse(ratings, **question.answers[1].settings).data) == 80


def test_a_rounded_weighted_total_is_no_measurement():
    marks = pd.DataFrame(np.random.default_rng(0).normal(60, 9, (60, 6)).round())
    final = (marks @ [0.1, 0.1, 0.15, 0.15, 0.2, 0.3]).round()
    assert_allclose(answered(marks.assign(final=final))[0].data, marks)


def test_a_german_sample_is_no_probe(table):
    assert_allclose(
        tables.analyse(table.assign(Probe=range(1, 41)), "Probe").data, table
    )
