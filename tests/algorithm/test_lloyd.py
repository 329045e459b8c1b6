import numpy as np
import pytest
from sklearn.cluster import KMeans

from kmeans_core import lloyd
from tests import reference

# From one block measured whole, through running totals, to bounds that skip rows.
SIZES = [(40, 1, 3), (300, 2, 5), (3_000, 12, 8), (30_000, 3, 6), (3_000, 2, 300), (7_000, 160, 9)]


@pytest.mark.parametrize(("rows", "columns", "k"), SIZES)
def test_every_step_matches_the_naive_reference(rows, columns, k):
    data = reference.blobs(rows, rows, columns, 4, spread=3)
    result, path = lloyd(data, data[:k], 30), reference.lloyd(data, data[:k], 30)
    assert result.iter == len(path) - 1
    for step, centroids in zip(result.history, path, strict=True):
        np.testing.assert_allclose(step.centroids, centroids, atol=1e-11)
        reference.assert_step_is_true(data, step)


@pytest.mark.parametrize("seed", range(5))
def test_same_labels_as_scikit_learn_from_the_same_start(seed):
    data = reference.blobs(seed, 2_000, 5, 6, spread=4)
    theirs = KMeans(6, init=data[:6], n_init=1, tol=0).fit(data)
    ours = lloyd(data, data[:6])
    np.testing.assert_array_equal(ours.cluster, theirs.labels_)
    assert ours.withinss == pytest.approx(theirs.inertia_)


def test_an_empty_cluster_is_repaired():
    result = lloyd([0, 1, 10, 11], [0, 10, 100])
    assert sorted(result.sizes) == [1, 1, 2]
    assert result.withinss == 0.5


@pytest.mark.parametrize("maxiter", [1, 2, 300])
def test_several_empty_clusters_get_distinct_rows_however_short_the_run(maxiter):
    result = lloyd([0, 1, 10, 20], [0, 100, 200, 300], maxiter)
    assert list(result.sizes) == [1, 1, 1, 1]
    assert result.withinss <= 0.25
    assert lloyd([0, 1, 10, 20], [0, 100, 200, 300]).withinss == 0


def test_a_run_cut_short_says_so_and_its_labels_fit_its_centroids():
    result = lloyd([0, 1, 2, 10, 11], [0, 1], maxiter=1)
    assert result.centroids.ravel().tolist() == [0, 6]
    assert result.cluster.tolist() == [0, 0, 0, 1, 1]
    assert (result.withinss, result.iter, result.converged) == (46, 1, False)


@pytest.mark.parametrize("unit", [1e-100, 1e-8, 1, 1e100])
def test_there_is_no_absolute_tolerance(unit):
    result = lloyd(np.array([0, 1, 2, 10, 11]) * unit, [0, unit])
    assert result.withinss == pytest.approx(2.5 * unit**2, rel=1e-12, abs=0)


def test_a_tie_goes_to_the_lower_number():
    assert lloyd([0, 1, 2], [2, 0]).history[0].cluster.tolist() == [1, 0, 0]


def test_a_centroid_far_outside_the_data():
    reference.assert_converged([0, 1, 10, 11], lloyd([0, 1, 10, 11], [0, 1e60]))


def test_huge_rows_that_pass_through_a_cluster_leave_no_round_off_behind():
    random = np.random.default_rng(0)
    data = np.concatenate([random.random(40_000), 1e15 + random.random(100) * 1e14, [4e15]])
    reference.assert_converged(data, lloyd(data, [0, 3e15]))
    reference.assert_converged(data, lloyd(data, [0, 2.1e15, 4e15]))


def test_more_centroids_than_distinct_rows():
    with pytest.raises(ValueError, match="only 2 distinct rows"):
        lloyd([0, 0, 1, 1], [0, 1, 2])


def test_centroids_of_another_width():
    with pytest.raises(ValueError, match="must have 2 values"):
        lloyd([[0, 1], [2, 3]], [[0, 1, 2]])
