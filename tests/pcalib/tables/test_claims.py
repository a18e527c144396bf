"""What an analysis claims: axes above chance, rows that do not fit, and its methods."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.ndimage import gaussian_filter

from benchmarks.invented_tables import KINDS, counts, percentages, random_walks
from benchmarks.own_table import answered
from pcalib import datasets, tables
from pcalib.chance import parallel_analysis


@pytest.mark.parametrize("kind", KINDS)
def test_noise_seldom_has_an_axis_and_a_planted_one_is_found(kind):
    """The benchmark measures these rates on a hundred tables of each kind."""

    def found(strength, seed):
        table = kind(np.random.default_rng([strength, seed]), strength)
        return bool(answered(table)[0].above_chance)

    assert sum(found(0, seed) for seed in range(3)) <= 1
    assert found(1, 0)


def test_groups_in_order_are_no_drift():
    assert tables.analyse(datasets.wine()).above_chance == 3
    assert "permutations" in tables.analyse(datasets.path("penguins.csv")).methods


def test_slight_trends_are_no_axis_but_sorted_groups_are():
    rng = np.random.default_rng(1)
    slopes = np.resize([0.55, -0.55], 10)
    noise, ramp = rng.normal(size=(300, 10)), np.linspace(-1, 1, 300)
    trends = pd.DataFrame(noise + 0.7 * np.outer(ramp, slopes))
    assert tables.analyse(trends, independent=True).above_chance == 1
    dated = trends.assign(date=pd.date_range("2020", periods=300))
    for table in trends, dated.sample(frac=1, random_state=0):
        assert answered(table)[0].above_chance == 0

    groups = pd.DataFrame(noise + 0.3 * np.outer(np.sign(ramp), slopes))
    assert "only sorted" in str(answered(groups)[1][0])
    labelled = groups.assign(diet=np.repeat(["hay", "oats"], 150))
    assert tables.analyse(labelled).above_chance == 1


def test_the_test_of_a_series_is_that_of_parallel_analysis():
    rng = np.random.default_rng(0)
    steps = rng.normal(size=(200, 2)) * [1.2, 0.6] @ rng.normal(size=(2, 12))
    steps += rng.normal(size=steps.shape)
    for values, is_flat in (steps, False), (steps.cumsum(axis=0), True):
        plain = parallel_analysis(values, scale=True, keep="drift", rounds=99)
        assert tables.analyse(values, independent=False).above_chance == plain.count
        assert (np.ptp(plain.levels) == 0) == is_flat


def test_the_methods_say_what_the_rivals_kept():
    rng = np.random.default_rng(0)
    walks = tables.analyse(random_walks(rng, 0), independent=False)
    assert "drift" in walks.methods and "independent" not in walks.methods
    assert set(walks.report("symptoms")["apart"]) == {"not tested"}
    assert "total" in tables.analyse(percentages(rng, 0)).methods


def test_series_are_found_out_of_order_and_when_they_take_turns():
    rng = np.random.default_rng(0)
    days = random_walks(rng, 0).assign(date=pd.date_range("2020", periods=200))
    firms = pd.DataFrame(rng.normal(size=(30, 5, 6)).cumsum(axis=0).reshape(150, 6))
    firms = firms.assign(firm=list("ABCDE") * 30, year=np.repeat(range(1990, 2020), 5))
    for table in days.sample(frac=1, random_state=0), firms:
        analysis, _ = answered(table)
        assert analysis.above_chance == 0 and "drift" in analysis.methods


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y-%m-%d"])
@pytest.mark.parametrize("key", ["Fecha", "x0"])
def test_dates_in_text_put_a_series_back_in_order(spelling, key):
    walks = random_walks(np.random.default_rng(0), 0)
    walks["Fecha"] = pd.date_range("2020-09", periods=200).strftime(spelling)
    assert answered(walks.sort_values(key))[0].above_chance == 0


def repeats(subjects, each):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(subjects, 8)).repeat(each, axis=0)
    table = pd.DataFrame(values + 0.4 * rng.normal(size=values.shape))
    return table, *divmod(np.arange(len(table)), each)


def test_a_few_subjects_are_asked_about():
    table, who, _ = repeats(8, 10)
    table["Juge"] = [f"J{i}" for i in who]
    analysis, (question,) = answered(table)
    assert analysis.above_chance == 0 and "same Juge" in analysis.methods
    assert tables.analyse(table, **question.answers[1].settings).above_chance


@pytest.mark.parametrize(
    "name", ["Oil{0}_rep{1}", "Öl {0} {1}", "t{1}-P{0}", "S{2}_P{0}_V{1}"]
)
def test_repeats_are_found_in_the_names(name):
    table, who, turn = repeats(15, 3)
    table["name"] = list(map(name.format, who, turn, table.index))
    assert tables.analyse(table.sample(frac=1, random_state=0)).above_chance == 0
    with pytest.raises(ValueError, match="different in every row"):
        tables.analyse(table.assign(name=range(45)), "name", subject="name")


def test_subjects_stay_subjects_when_their_order_means_nothing():
    table, who, _ = repeats(15, 3)
    table["site"] = [f"S{i}" for i in who]
    assert tables.analyse(table, independent=True).above_chance == 0
    assert tables.analyse(table, subject=False, independent=True).above_chance


def test_two_labels_may_name_a_subject_together():
    table, who, day = repeats(16, 3)
    table = table.assign(
        cage=[f"C{i // 4}" for i in who], tag=[f"T{i % 4}" for i in who]
    )
    analysis, (question,) = answered(table.iloc[np.argsort(day, kind="stable")])
    assert question.answers[0].settings == {"subject": ["cage", "tag"]}
    assert analysis.above_chance == 0 and "same cage and tag" in analysis.methods


def test_separate_children_with_birthdays_are_not_silently_a_series():
    rng = np.random.default_rng(0)
    days = rng.permutation(3000)[:50]
    sizes = pd.DataFrame(rng.normal(size=(50, 4)) - days[:, None] / 300)
    sizes["born"] = pd.Timestamp("2015") + pd.to_timedelta(days, "D")
    analysis, (question,) = answered(sizes)
    assert "cannot tell a shared trend" in analysis.methods
    assert tables.analyse(sizes, **question.answers[1].settings).above_chance == 1


def test_quarters_put_a_series_back_in_order():
    walks = random_walks(np.random.default_rng(0), 0)
    walks["when"] = [f"Q{i % 4 + 1} {1970 + i // 4}" for i in range(200)]
    assert answered(walks.sort_values("when"))[0].above_chance == 0


def test_a_smooth_field_gets_no_count_and_a_rough_one_does():
    rng = np.random.default_rng(0)
    rough = rng.normal(size=(10, 10, 8))
    row, col = divmod(np.arange(100), 10)
    for field, count in (gaussian_filter(rough, (1.5, 1.5, 0)), None), (rough, 0):
        plots = pd.DataFrame(field.reshape(100, 8)).assign(row=row, col=col)
        shuffled = plots.sample(frac=1, random_state=0)
        assert tables.analyse(shuffled, ["row", "col"]).above_chance == count


def test_the_methods_name_rows_in_words():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4)))
    table.iloc[7, 0] = np.nan
    days = pd.date_range("2020", periods=60)
    by_day = tables.analyse(table.set_axis(days)).methods
    assert "(2020-01-08)" in by_day and "did not use" not in by_day
    pairs = pd.MultiIndex.from_product([["Chad", "Peru"], days[:30]])
    assert "(row Chad 2020-01-08)" in tables.analyse(table.set_axis(pairs)).methods


def test_an_outcome_is_no_subject():
    rng = np.random.default_rng(0)
    marks = pd.DataFrame(
        60 + 6 * (rng.normal(size=(120, 6)) + rng.normal(size=(120, 1)))
    )
    grade = marks.mean(axis="columns").round()
    for typed in grade, grade.astype(str):
        assert "permutations" in tables.analyse(marks.assign(g=typed), "g").methods


def test_copied_rows_are_no_evidence():
    rows = np.random.default_rng(0).normal(size=(15, 8))
    assert tables.analyse(np.tile(rows, (4, 1))).above_chance is None


def test_percentages_beside_other_measurements_make_no_axis():
    claims = 0
    for seed in range(5):
        rng = np.random.default_rng(seed)
        soil = pd.DataFrame(rng.normal(size=(80, 3)), columns=["pH", "N", "P"])
        soil[["sand", "silt", "clay"]] = (100 * rng.dirichlet([9, 5, 2], 80)).round(1)
        analysis = tables.analyse(soil)
        assert "the sum of sand, silt and clay" in analysis.methods
        claims += analysis.above_chance
    assert claims <= 1


def test_a_factor_behind_one_wide_column_is_not_reported_as_nothing():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(200, 7)) + rng.normal(size=(200, 1))
    values[:, 0] = 100 * rng.normal(size=200)
    assert tables.analyse(values, scale=False).above_chance != 0


def test_counts_are_rescaled_and_left_unscaled():
    cells = datasets.blood_cells().iloc[:60, :200]
    analysis = tables.analyse(cells, log="counts")
    raw = cells.loc[:, cells.any()].to_numpy()
    totals = raw.sum(axis=1, keepdims=True)
    assert_allclose(analysis.data, np.log1p(raw / totals * np.median(totals)))
    assert (analysis.fit.scale == 1).all()


def test_gaps_among_counts_do_not_move_the_totals():
    rng = np.random.default_rng(0)
    table = counts(rng, 0)
    table["x0"] *= 30
    holed = table.mask(rng.random(table.shape) < 0.1)
    whole, filled = (
        tables.analyse(x, log="counts", gaps="fill") for x in (table, holed)
    )
    assert filled.fit.explained[0] == pytest.approx(whole.fit.explained[0], abs=0.05)
    assert not filled.above_chance


def test_long_gaps_are_filled_tamely_and_known_values_kept():
    table = datasets.fertility()
    analysis = tables.analyse(table, gaps="fill", scale=False)
    kept = table[table.count(axis=1) >= 26]
    assert_allclose(analysis.data.where(kept.notna()), kept)
    assert f"{kept.isna().sum().sum()} missing values" in analysis.methods
    kosovo = analysis.data.loc["Kosovo"].to_numpy().ravel()
    assert kosovo[0] > kosovo[21]


@pytest.mark.parametrize("start", [0, 17, 35])
def test_a_block_of_rows_in_feet_is_flagged_first(start):
    events = datasets.decathlon().iloc[:, :10].reset_index(drop=True)
    block = range(start, start + 6)
    events.loc[block, ["long_jump", "high_jump", "pole_vault"]] *= 3.281
    assert set(answered(events)[0].flagged[:6]) == set(block)


@pytest.mark.parametrize("column", datasets.wine())
def test_a_tenfold_slip_in_any_column_of_the_wine_is_named(column):
    wine = datasets.wine().astype(float).reset_index(drop=True)
    wine.loc[0, column] *= 10
    worst = tables.analyse(wine, independent=True).report("flagged").head(3)
    assert worst.loc[0, "look at"] == column


@pytest.mark.parametrize("shape", [np.asarray, np.exp, lambda x: -np.exp(x / 2)])
def test_about_two_clean_rows_in_a_hundred_are_flagged(shape):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(1500, 8)) + rng.normal(size=(1500, 1))) / np.sqrt(2)
    assert 0.005 < len(tables.analyse(shape(values)).flagged) / 1500 < 0.035


def test_the_methods_name_what_was_left_out():
    events = datasets.decathlon().iloc[:, :10].reset_index(drop=True)
    events = events.assign(who=[f"A{i}" for i in range(41)], blank=np.nan, same=1.5)
    events.loc[4, "discus"] = np.nan
    analysis = tables.analyse(events, leave_out="a7", project=[9])
    for name in "A4", "A7", "A9", "blank", "same":
        assert name in analysis.methods
    assert "38 observations of 10 variables" in analysis.methods
    assert_allclose(analysis.scores.loc[9], analysis.fit.project(events.iloc[9, :10]))


def test_a_group_can_be_projected_onto_the_axes_of_the_others():
    birds = datasets.penguins()
    analysis = tables.analyse(birds, project="Gentoo", log=True)
    expected = analysis.fit.project(np.log(birds.loc["Gentoo"]))
    assert len(analysis.data) == len(birds) - len(expected)
    assert_allclose(analysis.scores.tail(len(expected)), expected)


def test_the_groups_centres_and_what_they_explain_agree_with_a_regression():
    birds = datasets.penguins()
    analysis = tables.analyse(birds)
    Z, members = analysis.scores.to_numpy(), pd.get_dummies(birds.index, dtype=float)
    centres, misses, *_ = np.linalg.lstsq(members, Z)
    assert_allclose(analysis.report("group centres").iloc[:, 2:], centres)
    explained = analysis.report("groups explain").loc["species"]
    assert_allclose(explained.iloc[:2], 1 - misses / (Z**2).sum(axis=0))
