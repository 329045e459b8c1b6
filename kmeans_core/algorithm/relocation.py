"""Propose to take a centroid from where it does least and put it where it is needed."""

import math

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Estimates, Floats, product
from kmeans_core.algorithm.distances import estimate, lowest_above, squared_distances
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.sampling import draw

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
    """Up to `count` copies of K × d centroids, most of them with one promising move made.

    The rest are shaken a little, which finds better borders between the same clusters.
    """
    sites, losses, gains = _forecast(points, centroids, mean_cost, random)
    # A pinch of chance settles ties, which round-off, and so the table's units, would otherwise.
    gains = gains * random.uniform(0.95, 1.05, losses.shape).astype(np.float32)
    net_losses = np.where(losses < HOPELESS * gains, TRUE_LOSS * losses - gains, np.inf)
    shaken = count // SHAKEN_ONE_IN
    moves = _varied_best(net_losses, count - shaken)
    trials = [centroids.copy() for _ in moves]
    for trial, (site, cluster) in zip(trials, moves, strict=True):
        trial[cluster] = sites[site]
    if trials:
        reach = SHAKE * math.sqrt(mean_cost / points.width)
        trials += list(centroids + random.normal(0, reach, (shaken, *centroids.shape)))
    return trials


def _forecast(
    points: Points, centroids: Floats, mean_cost: float, random: Generator
) -> tuple[Floats, Estimates, Estimates]:
    """New sites; what each centroid's leaving would lose, given each site; what each site gains."""
    # Rows so far out that their estimates are mostly round-off would drown the forecast.
    rough = (points.slack > min(0.1 * mean_cost * points.scale * points.scale, 1e38)).nonzero()[0]

    def distances(places: Floats) -> Estimates:
        found = estimate(points.sketch_of(places[None]), points.sketch)[:, 0]
        if len(rough):
            exact = squared_distances(points.rows(rough), places)
            found[:, rough] = exact.T * points.scale * points.scale
        return found

    to_centroids, weights = distances(centroids), points.weights.astype(np.float32)
    first = to_centroids.min(axis=0)
    members = to_centroids <= first
    second = lowest_above(to_centroids, first)

    # Start from badly served rows, as k-means++ does, and centre each on the rows it would win.
    rows = draw((first * points.weights).cumsum(), SITES, random)
    won = distances(points.rows(rows)) < first
    won[np.arange(SITES), rows] = True
    totals = product(won.astype(float), points.summands.T)
    sites = totals[:, :-1] / totals[:, -1:]

    to_sites = distances(sites)
    served = np.minimum(to_sites, first)
    gains = np.einsum("sn,n->s", first - served, weights)
    losses = product(np.minimum(to_sites, second, out=to_sites) - served, (members * weights).T)
    losses[members[:, rows].T] = np.inf  # within its own cluster, a centroid would only drift back
    return sites, losses, gains[:, None]


def _varied_best(net_losses: Estimates, count: int) -> list[tuple[int, int]]:
    """The best (site, cluster) pairs, using no site twice and each cluster as seldom as can be."""
    k = net_losses.shape[1]
    turns = [math.ceil(count / k)] * k
    moves: dict[int, int] = {}
    order = net_losses.argsort(axis=None, kind="stable")[: np.isfinite(net_losses).sum()]
    for place in order.tolist():
        site, cluster = divmod(place, k)
        if turns[cluster] and site not in moves:
            moves[site] = cluster
            turns[cluster] -= 1
            if len(moves) == count:
                break
    return list(moves.items())
