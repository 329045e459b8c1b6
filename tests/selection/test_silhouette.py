import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from kmeans_core import kmeans, silhouette
from kmeans_core.selection import silhouette as module
from kmeans_core.selection.silhouette import row_silhouettes, silhouette_parts, silhouettes_of
from tests import reference


@pytest.mark.parametrize("seed", range(6))
def test_matches_the_reference_and_scikit_learn(seed):
    data = reference.blobs(seed, 100 + 150 * seed, seed + 1, 4, spread=2).round(seed)
    labels = np.random.default_rng(seed).integers(2 + 8 * seed, size=len(data))
    found = silhouette(data, labels)
    np.testing.assert_allclose(found, reference.silhouette(data, labels), atol=1e-10)
    np.testing.assert_allclose(found, silhouette_samples(data, labels), atol=1e-6)


def test_by_hand():
    assert silhouette([0, 0.1, 1], [0, 0, 1]) == pytest.approx([0.9, 8 / 9, 0])
    assert silhouette([0, 0, 0, 0], [0, 0, 1, 1]).tolist() == [0, 0, 0, 0]
    a, b = silhouette_parts([0, 0.1, 1], [0, 0, 1], np.array([1]))
    assert (a[0], b[0]) == pytest.approx((0.1, 0.9))


@pytest.mark.parametrize("labels", [[3, 3, 70], [-1, -1, 0], ["b", "b", "a"], [0, 0, 2]])
def test_labels_of_any_kind(labels):
    assert silhouette([0, 0.1, 1], labels) == pytest.approx([0.9, 8 / 9, 0])


def test_a_large_offset_and_a_distant_group_lose_nothing():
    offset = 1.7e9 + np.array([0, 1, 10, 11])
    assert silhouette(offset, [0, 0, 1, 1]).mean() == pytest.approx(0.899749, abs=1e-6)
    labels = np.arange(600) % 4
    data = np.random.default_rng(0).normal(np.array([0, 0.2, 3e9, 3e9 + 0.2])[labels], 0.01)
    np.testing.assert_allclose(silhouette(data, labels), reference.silhouette(data, labels))


def test_bad_labels():
    with pytest.raises(ValueError, match="at least 2"):
        silhouette([0, 1], [4, 4])
    with pytest.raises(ValueError, match="each of the 2 rows"):
        silhouette([0, 1], [0, 1, 1])


@pytest.mark.parametrize("most_sums", [module.MOST_SUMS, 5_000])
def test_many_clusterings_in_one_pass_or_several(most_sums, monkeypatch):
    monkeypatch.setattr(module, "MOST_SUMS", most_sums)
    data = reference.blobs(0, 700, 3, 5, spread=3)
    labelings = [kmeans(data, k).labels for k in range(1, 9)]
    single, *found = silhouettes_of(data, labelings)
    assert np.isnan(single.mean)
    for one, labels in zip(found, labelings[1:], strict=True):
        np.testing.assert_allclose(one.values, silhouette_samples(data, labels), atol=1e-8)


def test_a_sample_keeps_a_tiny_cluster():
    data = np.array([0] * 9_997 + [100] * 3)
    (found,) = silhouettes_of(data, [data], exact_up_to=500)
    assert not found.exact
    assert {9_997, 9_998, 9_999} <= set(found.rows)
    assert found.mean == pytest.approx(1)


def test_the_standard_error_is_honest():
    data = reference.blobs(0, 4_000, 3, 4, spread=3)
    labels = kmeans(data, 4).cluster
    truth = silhouette(data, labels).mean()
    estimates = [silhouettes_of(data, [labels], seed, 1_000)[0] for seed in range(25)]
    misses = np.array([(found.mean - truth) / found.error for found in estimates])
    assert 0.6 < np.sqrt(np.mean(misses**2)) < 1.7


def test_every_row_of_a_large_table_gets_a_close_value():
    data = reference.blobs(0, 25_000, 2, 3, spread=2)
    labels = kmeans(data, 3).cluster
    values, exact = row_silhouettes(data, labels)
    assert not exact
    assert np.abs(values - silhouette(data, labels)).mean() < 0.02
