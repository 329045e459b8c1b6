from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from kmeans_core import kmeans
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.seeding import seed
from tests import reference

ROWS = [0.0, 1.0, 3.0, 7.0]


def shares(init, rows, k, weights=None, starts=40_000):
    points = Points(reference.table(rows), weights)
    seeds = seed(init, points, starts, k, np.random.default_rng(0))
    counts = Counter(map(tuple, seeds.centroids[..., 0].tolist()))
    return {picks: count / starts for picks, count in counts.items()}


def chance_by_squared_distance(picks, weights):
    chance = weights[ROWS.index(picks[0])] / weights.sum()
    for done in range(1, len(picks)):
        odds = weights * reference.distances(ROWS, picks[:done]).min(axis=1)
        chance *= odds[ROWS.index(picks[done])] / odds.sum()
    return chance


@pytest.mark.parametrize("weights", [np.ones(4), np.array([5.0, 1, 2, 1])])
def test_kmeans_plus_plus_draws_by_squared_distance(weights):
    found = shares("kmpp", ROWS, 3, weights)
    for picks in permutations(ROWS, 3):
        expected = chance_by_squared_distance(picks, weights)
        assert found.get(picks, 0) == pytest.approx(expected, abs=4 * (expected / 40_000) ** 0.5)


def test_random_rows_are_evenly_likely():
    found = shares("random", ROWS, 2)
    assert found == pytest.approx(dict.fromkeys(permutations(ROWS, 2), 1 / 12), abs=0.006)


def test_farthest_first():
    assert set(shares("farthest", ROWS, 3, starts=100)) == {
        (0, 7, 3),
        (1, 7, 3),
        (3, 7, 0),
        (7, 0, 3),
    }


@pytest.mark.parametrize("init", ["kmpp", "random", "farthest"])
def test_picks_are_distinct_among_many_repeats(init):
    found = shares(init, [0.1] * 500 + [5.3] * 500 + [5.4], 3, starts=50)
    assert {tuple(sorted(picks)) for picks in found} == {(0.1, 5.3, 5.4)}


def test_a_random_partition_starts_from_the_means_of_its_groups():
    data = reference.blobs(0, 100, 2, 3)
    for start in kmeans(data, 3, init="partition").starts:
        assert sorted(np.bincount(start.partition)) == [33, 33, 34]
        np.testing.assert_allclose(
            start.history[0].centroids, reference.means(data, start.partition)
        )
