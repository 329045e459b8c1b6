import numpy as np
import pytest

from kmeans_core import sweep_k
from kmeans_core.tables.prepare import Preparation, prepare
from kmeans_core.tables.samples import SAMPLES, load_sample
from tests.selection.made_sets import separated, structureless


@pytest.mark.parametrize("seed", range(500, 512))
def test_separated_clusters_are_counted(seed):
    data, k = separated(seed, most=8)
    assert sweep_k(data).suggested_k == k


@pytest.mark.parametrize("seed", range(500, 510))
def test_noise_has_no_clusters_but_the_user_can_go_on(seed):
    verdict = sweep_k(structureless(seed)[0]).verdict
    assert (verdict.k, verdict.strength, verdict.elbow) == (1, "none", None)
    assert "not natural groups" in " ".join(verdict.reasons)
    assert verdict.runner_up > 1


@pytest.mark.parametrize(
    ("key", "right"), [("faithful", [2]), ("wine", [3]), ("iris", [2, 3]), ("penguins", [2, 3])]
)
def test_real_tables_standardised(key, right):
    prepared = prepare(load_sample(key), Preparation(SAMPLES[key].preparation.features))
    assert sweep_k(prepared.points).suggested_k in right


@pytest.mark.parametrize("seed", range(8))
def test_one_skewed_lump_is_not_strong_evidence(seed):
    data = np.random.default_rng(seed).lognormal(size=(200 * (1 + seed), 1 + seed % 4))
    assert sweep_k(data / data.std(axis=0)).verdict.strength != "strong"


def six_groups():
    return np.random.default_rng(0).normal((np.arange(600) % 6 * 12.0)[:, None], 1, (600, 2))


def test_the_end_of_the_range_is_pointed_out():
    verdict = sweep_k(six_groups(), range(2, 7)).verdict
    assert (verdict.k, verdict.strength, verdict.may_be_higher) == (6, "moderate", True)
    assert "end of the range" in verdict.reasons[-1]
    assert sweep_k(six_groups(), range(3, 12, 3)).verdict.strength == "strong"


def test_an_outlier_gets_its_own_cluster_and_spoils_nothing():
    assert sweep_k(np.vstack([six_groups(), [500, -500]])).suggested_k == 7


def test_a_disagreement_is_explained():
    data = six_groups()
    data[np.arange(600) % 6 > 2] += 500
    verdict = sweep_k(data).verdict
    assert (verdict.k, verdict.runner_up) == (6, 2)
    assert any(reason.startswith("The silhouette prefers 2") for reason in verdict.reasons)


def test_rounding_makes_no_clusters():
    assert sweep_k(np.random.default_rng(0).normal(size=(2_000, 2)).round()).suggested_k == 1


@pytest.mark.parametrize("shape", [(40, 500), (60, 2_000), (30, 20)])
def test_noise_in_many_columns_has_no_clusters(shape):
    assert sweep_k(np.random.default_rng(0).normal(size=shape)).suggested_k == 1


def test_groups_in_many_columns_are_counted():
    random = np.random.default_rng(0)
    data = random.normal(size=(3, 300)).repeat(30, axis=0) + random.normal(size=(90, 300))
    verdict = sweep_k(data).verdict
    assert (verdict.k, verdict.strength) == (3, "strong")


@pytest.mark.parametrize("sides", [[1], [8, 1]])
def test_evenly_filled_groups_are_not_halved(sides):
    data = np.random.default_rng(0).random((600, len(sides))) * sides
    data[:300] += 2 * np.array(sides) + 3
    assert sweep_k(data).suggested_k == 2


def test_arcs_of_a_ring_are_weak_evidence():
    random = np.random.default_rng(0)
    angles = random.uniform(0, 2 * np.pi, 1_000)
    ring = random.normal(np.column_stack([np.cos(angles), np.sin(angles)]), 0.05)
    assert sweep_k(ring).verdict.strength == "weak"


def test_a_lump_with_one_outlier_is_called_that():
    data = np.vstack([np.random.default_rng(0).normal(size=(300, 2)), [60, 60]])
    verdict = sweep_k(data).verdict
    assert verdict.strength == "weak"
    assert "a few far rows" in verdict.reasons[0]


def test_no_larger_k_is_hoped_for_once_every_distinct_row_has_a_cluster():
    verdict = sweep_k(np.repeat([0.1, 0.7, 1.3], 30)).verdict
    assert (verdict.k, verdict.strength, verdict.may_be_higher) == (3, "strong", False)


def test_a_range_that_starts_late_is_pointed_out():
    assert "No K below 8 was tried." in sweep_k(six_groups(), range(8, 12)).verdict.reasons
