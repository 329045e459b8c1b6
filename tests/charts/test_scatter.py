from itertools import combinations

import numpy as np
import pytest

from kmeans_core.charts import point_labels
from kmeans_core.charts.scatter import SIZE, scatter
from tests.analysis.examples import analysed, sample_analysis, table_of


@pytest.mark.parametrize("seed", range(5))
def test_labels_cover_no_mark_and_no_other_label(seed):
    random = np.random.default_rng(seed)
    pixels = SIZE / 2 + random.normal(0, 70, (50, 2))
    texts = ["x" * length for length in random.integers(3, 14, 50)]
    labels = point_labels.place_labels(pixels, np.full(50, 4.0), texts, [], SIZE)
    assert len(labels) >= 40
    boxes = []
    for label in labels:
        half = np.array([point_labels.LETTER * len(texts[label.point]), point_labels.LINE]) / 2
        boxes.append((label.anchor + half * point_labels.SIDES[label.side], half))
    for (one, half), (other, other_half) in combinations(boxes, 2):
        assert (np.abs(one - other) >= half + other_half - 1e-9).any()
    assert all((np.abs(pixels - middle) >= half).any(axis=1).all() for middle, half in boxes)


def test_a_projection_says_what_its_axes_are_and_draws_the_columns_that_way():
    figure, _ = scatter(sample_analysis("iris"), arrows=True)
    assert "Sepal width" in figure.layout.yaxis.title.text
    names = figure.data[-1]
    assert names.text[np.argmax(names.y)].startswith("Sepal width") and len(names.text) == 4


def test_a_date_is_drawn_as_a_date():
    days = ["2010-12-01", "2010-12-03", "2011-06-09", "2011-06-11"]
    table = table_of({"who": list("abcd"), "when": days, "x": [0.5, 1, 10, 11]})
    figure, _ = scatter(analysed(table, 2, ["when", "x"]), name_rows=True)
    assert sorted(str(x)[:10] for trace in figure.data[:2] for x in trace.x) == days
    assert sorted(figure.data[-1].text) == list("abcd")
