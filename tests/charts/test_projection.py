import numpy as np
import pytest
from sklearn.decomposition import PCA

from kmeans_core.charts.projection import drawn_rows, plane_of
from tests.player.films import analysis_of


def dataset_of(values, scaling="none"):
    return analysis_of(values, 1, scaling).dataset


@pytest.mark.parametrize("width", [3, 13, 60])
def test_principal_components_match_scikit_learn(width):
    random = np.random.default_rng(width)
    points = random.normal(size=(200, width)) @ random.normal(size=(width, width)) ** 3
    plane, pca = plane_of(dataset_of(points)), PCA(2).fit(points)
    assert np.allclose(abs(plane.axes.T @ pca.components_.T), np.eye(2), atol=0.01)
    assert f"{pca.explained_variance_ratio_.sum():.0%} of their variance" in plane.note
    assert not plane.is_whole_space


def test_two_columns_are_shown_as_they_are_and_say_if_scaled():
    points = np.array([[1.0, 5], [2, 7], [4, 0]])
    plane = plane_of(dataset_of(points))
    assert plane.is_whole_space
    assert np.array_equal(plane.place(points), points)
    assert plane.x_title == "0"
    assert plane_of(dataset_of(points, "standard")).x_title == "0, standardised"


def test_one_column_is_spread_out_but_keeps_its_values():
    points = np.arange(10.0)[:, None]
    plane = plane_of(dataset_of(points))
    places = plane.scatter(points)
    assert np.array_equal(plane.lift(places, points), points)
    assert len(set(places[:, 1])) == 10


def test_lifting_takes_the_hidden_columns_from_the_nearest_anchor():
    points = np.array([[0.0, 7, 0], [10, 9, 10]])
    plane = plane_of(dataset_of(points), ("2", "0"))
    assert plane.lift(np.array([[8.0, 9]]), points).tolist() == [[9, 9, 8]]
    with pytest.raises(ValueError, match="two different columns"):
        plane_of(dataset_of(points), ("0", "0"))


def test_a_drawn_sample_keeps_every_cluster():
    cluster = np.zeros(100_000, dtype=int)
    cluster[[5, 99_999]], cluster[50_000:70_000] = 1, 2
    rows = drawn_rows(cluster, 1000)
    assert 990 < len(set(rows)) == len(rows) <= 1000
    assert np.bincount(cluster[rows]) == pytest.approx([790, 2, 210], rel=0.05)
    assert np.array_equal(rows, drawn_rows(cluster, 1000))
