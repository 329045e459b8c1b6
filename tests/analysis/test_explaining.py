import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from kmeans_core.analysis import Settings, analyse
from kmeans_core.analysis.agreement import agreement_with, label_columns
from kmeans_core.analysis.names import checked_names
from kmeans_core.analysis.profiles import profiles_of
from kmeans_core.analysis.rows import examples_of, outlier_notes, row_names
from kmeans_core.analysis.wording import describe, formatted_means
from kmeans_core.selection.counts import adjusted_rand_index, count_table
from kmeans_core.tables.prepare import Preparation
from kmeans_core.tables.table import table_from_frame
from tests.analysis.examples import analysed, customers, sample_analysis, table_of


def by_name(analysis):
    return {profile.name: profile for profile in profiles_of(analysis)}


def test_profiles_are_what_a_pivot_table_gives():
    analysis = sample_analysis("penguins")
    rows = analysis.table.frame.iloc[analysis.prepared.rows]
    groups, profiles = rows.groupby(analysis.result.cluster), by_name(analysis)
    for name in analysis.prepared.columns:
        np.testing.assert_allclose(profiles[name].means[0], groups[name].mean())
        assert profiles[name].overall[0] == pytest.approx(rows[name].mean())
        explained = groups[name].transform("mean").var() / rows[name].var()
        assert profiles[name].separation == pytest.approx(explained)
    shares = pd.crosstab(rows["Sex"], analysis.result.cluster, normalize="columns")
    np.testing.assert_allclose(profiles["Sex"].means, shares)


def test_with_a_log_the_profiles_are_still_the_centroids():
    analysis = analysed(table_of(customers()), 3, ["spend", "plan"], log=True)
    profiles = by_name(analysis)
    means = np.vstack([profiles["spend"].means, profiles["plan"].means])
    np.testing.assert_allclose(means, analysis.centroids.T, atol=1e-12)


def test_columns_are_ranked_and_identifiers_describe_nothing():
    frame = customers().sort_values("plan").assign(row_id=range(1, 91), same=7)
    frame["noise"] = np.random.default_rng(0).normal(size=90)
    analysis = analysed(table_of(frame), 3, ["noise", "same", "spend", "plan"])
    ranked = [(profile.name, profile.clustered) for profile in profiles_of(analysis)]
    assert ranked == [
        *((name, True) for name in ("plan", "spend", "noise", "same")),
        ("visits", False),
    ]


def test_a_left_out_column_may_be_empty_in_a_whole_cluster():
    table = table_of({"x": [0, 1, 10, 11], "y": [5.5, 7.5, np.nan, np.nan]})
    profile = by_name(analysed(table, 2, ["x"]))["y"]
    assert sorted(formatted_means(profile, 0)) == ["6.50", "6.50", "–"]


def test_each_cluster_gets_a_line_of_plain_words():
    columns = {"age": [20, 22, 60, 62], "pay (k€)": [90, 92, 30, 32], "town": ["A", "A", "B", "B"]}
    analysis = analysed(table_of(columns), 2, ["age", "pay (k€)"])
    assert describe(profiles_of(analysis), analysis.result.cluster[0]) == (
        "High pay (91.0 k€), low age (21.0). Also mostly town = A (100%)."
    )


def test_a_cluster_of_most_rows_and_a_flag_are_put_in_words():
    table = table_of({"x": [0] * 18 + [10] * 2, "churned": [0] * 18 + [1] * 2})
    analysis = analysed(table, 2, ["x"])
    most, few = (describe(profiles_of(analysis), i) for i in analysis.result.cluster[[0, -1]])
    assert most == "Slightly low x (0.00)."
    assert few == "Very high x (10.00). Also more often churned (100%)."


def test_a_middle_cluster_and_a_single_cluster_are_described_too():
    table = table_of({"x": [0, 1, 10, 11, 20, 21]})
    analysis = analysed(table, 3, ["x"])
    assert describe(profiles_of(analysis), analysis.result.cluster[2]).startswith(
        "Near the average"
    )
    assert describe(profiles_of(analysed(table, 1, ["x"])), 0).startswith("Every row")


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (1200, 86000, ["1,200", "86,000"]),
        (1957, 1983, ["1957", "1983"]),
        (0.9961, 0.9975, ["0.9961", "0.9975"]),
        (-1.5, 1.5, ["-1.50", "1.50"]),
        (1.7e9, 1.7e9 + 10, ["1,700,000,000", "1,700,000,010"]),
        (2.5e11, 4e13, ["2.5e+11", "4e+13"]),
        (2e-9, 5e-9, ["2e-09", "5e-09"]),
    ],
)
def test_figures_have_the_digits_that_tell_clusters_apart(low, high, expected):
    analysis = analysed(table_of({"x": [low, high]}), 2, ["x"])
    shown = formatted_means(profiles_of(analysis)[0], 0)
    assert [shown[i] for i in analysis.result.cluster] == expected


def test_typical_and_borderline_rows_are_positions_in_the_table():
    analysis = analysed(table_of({"x": [np.nan, 0, 2, 3, 7, 20, 21, 22]}), 2, ["x"])
    examples = examples_of(analysis, analysis.result.cluster[0], count=2)
    assert examples.typical.tolist() == [3, 2]
    assert examples.borderline[0] == 4
    assert examples.neighbours.tolist() == [analysis.result.cluster[-1]] * 2


def test_a_single_cluster_has_no_border():
    examples = examples_of(sample_analysis("iris", k=1), 0)
    assert (len(examples.typical), len(examples.borderline)) == (5, 0)


def test_rows_are_named_by_a_column_that_tells_them_apart():
    table = table_of(customers()[["plan", "id", "spend"]])
    assert row_names(table, np.arange(10, 20))[0] == "00011"


def test_an_outlier_with_a_cluster_to_itself_is_pointed_out():
    frame = customers()
    frame.loc[41, "spend"] = 90_000
    (note,) = outlier_notes(analysed(table_of(frame), 3))
    assert "1 row (no. 42)" in note


@pytest.mark.parametrize(("sample", "k"), [("iris", 3), ("faithful", 10), ("blobs", 60)])
def test_ordinary_small_clusters_are_not_outliers(sample, k):
    assert outlier_notes(sample_analysis(sample, k)) == []


def test_the_adjusted_rand_index_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    cases = [([0] * 4, [0] * 4), (range(4), range(4)), ([0] * 4, range(4)), ([0], [0])]
    for rows in [*rng.integers(2, 60, 100), 300_000]:
        first = rng.integers(rng.integers(1, 6), size=rows)
        cases.append((first, np.where(rng.random(rows) < rng.random(), first, rng.integers(5))))
    for first, second in cases:
        counts = count_table(np.array(first), np.array(second), (6, 6))
        assert adjusted_rand_index(counts) == pytest.approx(adjusted_rand_score(first, second))


def test_the_cross_table_leaves_out_rows_with_no_label():
    analysis = sample_analysis("penguins")
    assert label_columns(analysis) == ["Species", "Island", "Sex"]
    sexes = analysis.table.frame["Sex"].iloc[analysis.prepared.rows]
    agreement = agreement_with(analysis, "Sex")
    np.testing.assert_array_equal(agreement.counts, pd.crosstab(sexes, analysis.result.cluster))
    assert f"{sexes.isna().sum()} rows with no label" in agreement.summary


def test_names_are_tidied_and_checked():
    assert checked_names([" Big \n spenders ", ""], 2) == ("Big spenders", "Cluster 2")
    for names, cause in [(["a"], "give 2"), (["a", "a "], "Two"), (["a", "b" * 61], "60")]:
        with pytest.raises(ValueError, match=cause):
            checked_names(names, 2)


@pytest.mark.parametrize(
    ("name", "words"), [("pay (€)", "pay (9.00 €)"), ("pay (net)", "(net) (9")]
)
def test_only_a_unit_moves_behind_the_value(name, words):
    table = table_from_frame(pd.DataFrame({name: [1.5, 2.5, 8.5, 9.5]}), "pay")
    profiles = profiles_of(analyse(table, Preparation((name,)), Settings(k=2)))
    assert words in describe(profiles, 0) + describe(profiles, 1)
