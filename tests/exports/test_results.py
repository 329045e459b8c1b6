"""The charts, the report and the script that explain a result."""

import html
import re

import numpy as np
import pandas as pd
import pytest

from kmeans_core import read_table
from kmeans_core.analysis import Settings, analyse
from kmeans_core.analysis.profiles import profiles_of
from kmeans_core.analysis.wording import describe
from kmeans_core.charts import result_charts, result_tables, theme
from kmeans_core.exports.report import report_html
from kmeans_core.exports.script import python_script
from kmeans_core.tables.prepare import Preparation
from tests.analysis.examples import (
    LIVE_TEXT,
    analysed,
    customers,
    live_analysis,
    live_frame,
    sample_analysis,
    table_of,
)


def body_of(analysis):
    """The report after the copy of plotly.js that opens it."""
    report = report_html(analysis).decode()
    return report[report.rindex("<h1>") :]


def run(script):
    found = {}
    exec(script, found)
    return found


def test_a_scatter_of_two_columns_is_in_original_units():
    analysis = sample_analysis("faithful")
    *clusters, centroids = result_charts.scatter(analysis)[0].data
    np.testing.assert_allclose(np.column_stack([centroids.x, centroids.y]), analysis.centroids)
    for i, trace in enumerate(clusters):
        assert (len(trace.x), trace.marker.color) == (analysis.result.sizes[i], theme.colour(i))
        assert np.mean(trace.y) == pytest.approx(analysis.centroids[i, 1])


def test_a_large_table_is_drawn_as_a_stated_sample():
    figure, caption = result_charts.scatter(analysed(table_of(customers(9000)), 3))
    drawn = sum(len(trace.x) for trace in figure.data[:-1])
    assert drawn <= result_charts.MOST_POINTS
    assert f"{drawn:,} of the 9,000" in caption


def test_charts_show_markup_as_text():
    analysis = live_analysis()
    profiles = profiles_of(analysis)
    scatter, _ = result_charts.scatter(analysis, name_rows=True)
    heat_map = result_charts.heat_map(profiles, analysis.names)
    for figure in scatter, heat_map, result_charts.ranking(profiles):
        shown = str(figure.to_plotly_json()["data"]) + str(figure.layout)
        assert set(re.findall(r"</?(\w+)", shown)) <= {"br", "extra"}
        assert "%{x} " not in shown


def test_a_cluster_may_be_named_like_a_table_heading():
    analysis = sample_analysis("iris").renamed(["All rows", "Column", "c"])
    assert result_tables.profile_table(profiles_of(analysis), analysis.names).columns.is_unique


def test_the_report_holds_names_profiles_and_settings():
    analysis = sample_analysis("penguins").renamed(["Mid", "Small", "Heavy"])
    body = html.unescape(body_of(analysis))
    wanted = ["Heavy", describe(profiles_of(analysis), 1), "342 of 344 rows", "Left out 2 of 344"]
    wanted += ["nstart = 10", "4,202", "adjusted Rand index is 0.79", "Mean silhouette"]
    assert [words for words in wanted if words not in body] == []
    assert "Cluster 1" not in body
    assert body.count("Plotly.newPlot") == 3


def test_a_report_is_passed_around_so_it_names_no_row():
    frame = customers().assign(id=lambda rows: rows["id"] + "@example.org")
    assert "example.org" not in body_of(analysed(table_of(frame), 3))


def test_the_report_shows_markup_as_text():
    body = body_of(live_analysis())
    assert "<img" not in body
    assert "<script>alert" not in body
    assert html.escape(LIVE_TEXT[1]) in body


@pytest.mark.parametrize(("k", "width"), [(1, 1), (3, 1), (1, 3), (100, 2), (4, 200)])
def test_any_shape_of_result_has_a_report_of_readable_size(k, width):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300, width))).add_prefix("c")
    analysis = analysed(table_of(frame), k)
    assert body_of(analysis).count("<tr>") >= k + width
    heat_map = result_charts.heat_map(profiles_of(analysis), analysis.names)
    assert np.shape(heat_map.data[0].z) == (min(width, result_charts.MOST_LINES), k + 1)


def test_the_script_reproduces_a_sample():
    analysis = sample_analysis("wine", k=6)
    found = run(python_script(analysis, "", sample="wine"))
    np.testing.assert_array_equal(found["result"].cluster, analysis.result.cluster)


@pytest.mark.parametrize(
    "settings",
    [
        Settings(k=7, init="random", nstart=2, maxiter=2, refine=False, seed=5),
        Settings(k=None),
    ],
)
def test_the_script_reproduces_a_file_whatever_its_names(settings, tmp_path):
    path = tmp_path / "it's a file.csv"
    live_frame().to_csv(path, index=False, sep=";")
    table = read_table(path, separator=";", header_row=1)
    preparation = Preparation(tuple(table.frame.columns[1:]), "robust", log=True)
    analysis = analyse(table, preparation, settings)
    analysis = analysis.renamed([f"{LIVE_TEXT[4]}{i}" for i in range(analysis.result.k)])

    found = run(python_script(analysis, str(path)))
    np.testing.assert_array_equal(found["result"].cluster, analysis.result.cluster)
    assert found["result"].withinss == analysis.result.withinss
    assert (found["names"], found["table"].options) == (list(analysis.names), table.options)
