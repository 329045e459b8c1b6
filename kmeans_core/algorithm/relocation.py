"""Propose to take a centroid from where it does least and put it where it is needed."""

import math

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Estimates, Floats, Ints, blocks, product
from kmeans_core.algorithm.distances import (
    cluster_numbers,
    estimate,
    lowest_above,
    squared_distances,
    squared_gap,
)
from kmeans_core.algorithm.means import cluster_totals
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.sampling import draw

Plan = list[tuple[int, int]]  # moves, each a site and the cluster whose centroid goes there

CLUSTERS_PER_MOVE = 6
SITES = 24  # places considered for a centroid, in one round
# Neighbours close ranks behind a centroid that leaves, so a forecast loss is about twice the
# true one. Past ten times the gain there is no hope: separated clusters need no trials at all.
TRUE_LOSS = 0.5
HOPELESS = 10
SHAKEN_ONE_IN = 4
SHAKE = 0.6  # of a typical row's distance from its centroid


def propose(
    points: Points, centroids: Floats, mean_cost: float, count: int, random: Generator
) -> list[Floats]:
    """Up to `count` copies of K × d centroids, most of them with promising moves made.

    The rest are shaken a little, which finds better borders between the same clusters.
    """
    forecast = Forecast(points, centroids, mean_cost)
    rows = draw((forecast.first * points.weights).cumsum(), SITES, random)  # as k-means++ would
    sites = forecast.sites(rows)
    gains, losses = forecast.gains_and_losses(sites)
    homes = forecast.labels[rows]
    losses[np.arange(SITES), homes] = np.inf  # within its own cluster, it would only drift back
    # A pinch of chance settles ties, which round-off, and so the table's units, would otherwise.
    gains = gains[:, None] * random.uniform(0.95, 1.05, losses.shape)
    net_losses = np.where(losses < HOPELESS * gains, TRUE_LOSS * losses - gains, np.inf)

    order = net_losses.argsort(axis=None, kind="stable")[: np.isfinite(net_losses).sum()]
    ranked = np.column_stack(np.divmod(order, len(centroids))).tolist()

    shaken = count // SHAKEN_ONE_IN
    plans = _several_at_once(ranked, homes.tolist(), centroids)[: count // 2]
    plans += _one_each(ranked, count - shaken - len(plans), len(centroids))
    trials = [centroids.copy() for _ in plans]
    for trial, plan in zip(trials, plans, strict=True):
        for site, cluster in plan:
            trial[cluster] = sites[site]
    if trials:
        reach = SHAKE * math.sqrt(mean_cost / points.width)
        trials += list(centroids + random.normal(0, reach, (shaken, *centroids.shape)))
    return trials


class Forecast:
    """What moving one centroid would do to the SSE, if all the others stayed where they are."""

    def __init__(self, points: Points, centroids: Floats, mean_cost: float) -> None:
        self.points, self.k = points, len(centroids)
        self.blocks = blocks(points.count, max(self.k, SITES) // 2)
        # Rows so far out that their estimates are mostly round-off would drown the forecast.
        self.is_rough = points.slack > min(0.1 * mean_cost * points.scale * points.scale, 1e38)
        parts = [self._two_nearest(centroids, block) for block in self.blocks]
        self.labels, self.first, self.second = map(np.concatenate, zip(*parts, strict=True))

    def sites(self, rows: Ints) -> Floats:
        """For each of these rows, the mean of the rows that a centroid there would win."""
        points, seeds = self.points, self.points.rows(rows)
        totals = np.zeros((len(rows), points.width + 1))
        for block in self.blocks:
            won = self._distances(seeds, block) < self.first[block]
            totals += product(won.astype(float), points.centred_summands[block])
        sums, sizes = totals[:, :-1], totals[:, -1:]
        return np.where(sizes, points.centre + sums / np.where(sizes, sizes, 1), seeds)

    def gains_and_losses(self, sites: Floats) -> tuple[Floats, Floats]:
        """What a centroid at each site gains; and sites × K, what each one's leaving then loses."""
        gains, losses = np.zeros(len(sites)), np.zeros((len(sites), self.k))
        for block in self.blocks:
            to_sites, first = self._distances(sites, block), self.first[block]
            weights = self.points.weights[block].astype(np.float32)
            served = np.minimum(to_sites, first)
            gains += np.einsum("sn,n->s", first - served, weights)
            orphaned = (np.minimum(to_sites, self.second[block]) - served) * weights
            losses += cluster_totals(orphaned, self.k, self.labels[None, block])[0].T
        return gains, losses

    def _two_nearest(self, centroids: Floats, block: slice) -> tuple[Ints, Estimates, Estimates]:
        distances = self._distances(centroids, block)
        first = distances.min(axis=0)
        labels = ((distances <= first) * cluster_numbers(self.k)[:, 0]).max(axis=0)
        return labels, first, lowest_above(distances, first)

    def _distances(self, places: Floats, block: slice) -> Estimates:
        points, rough = self.points, self.is_rough[block].nonzero()[0]
        found = estimate(points.sketch_of(places[None]), points.sketch[:, block])[:, 0]
        if len(rough):
            exact = squared_distances(points.rows(points.positions[block][rough]), places)
            found[:, rough] = exact.T * points.scale * points.scale
        return found


def _one_each(ranked: Plan, count: int, k: int) -> list[Plan]:
    """The best single moves, using no site twice and each cluster as seldom as can be."""
    turns = [math.ceil(count / k)] * k
    moves: dict[int, int] = {}
    for site, cluster in ranked:
        if turns[cluster] and site not in moves:
            moves[site] = cluster
            turns[cluster] -= 1
            if len(moves) == count:
                break
    return [[move] for move in moves.items()]


def _several_at_once(ranked: Plan, homes: list[int], centroids: Floats) -> list[Plan]:
    """With many clusters, the best 8, 4 and 2 moves that stay out of each other's way."""
    most = len(centroids) // CLUSTERS_PER_MOVE
    moves: Plan = []
    touched: set[int] = set()
    for site, cluster in ranked if most > 1 else []:
        if cluster not in touched and homes[site] not in touched:
            moves.append((site, cluster))
            if len(moves) == min(most, 8):
                break
            # The neighbour that takes over this centroid's rows has to stay.
            neighbour = squared_gap(centroids, centroids[cluster]).argsort()[1]
            touched |= {cluster, homes[site], int(neighbour)}
    return [moves[:size] for size in (8, 4, 2) if size <= len(moves)]
