"""Search for better centroids: try relocations side by side, and keep what turns out best."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Flags, Floats, Tick, blocks, product
from kmeans_core.algorithm.lloyd import iterate
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.relocation import propose
from kmeans_core.algorithm.result import Stage
from kmeans_core.algorithm.single_moves import move_single_points
from kmeans_core.algorithm.starts import TIE, ranking
from kmeans_core.algorithm.strides import StridingClusters

ITERATIONS = 5  # in a round: enough to tell a promising trial from a poor one
SMALL_CLUSTER = 15  # rows, on average: below this, a round ends with single moves
WORTHWHILE = 5e-4  # a round must lower the SSE by this share to count as a success
MOST_ROUNDS = 8  # and one more for every 25 clusters
MOST_RIVALS = 6
MANY_CLUSTERS = 40  # with more, a rival is the leader but for one corner, and seldom worth its time
DOUBT = 2.0  # an SSE from m rows may mislead by about this much, over √m
ALIKE = 0.05  # centroids are twins within this share of the mean squared distance


class Effort(NamedTuple):
    trials: int  # in each round
    patience: int  # rounds in a row that may find nothing


class Rival(NamedTuple):
    centroids: Floats  # K × d
    withinss: float
    is_settled: bool


class Move(NamedTuple):
    centroids: Floats
    stage: Stage
    sample_size: int | None


class Search:
    """A few rival solutions, the leader first, and the moves that led to the leader."""

    def __init__(self, points: Points, rivals: list[Rival], random: Generator) -> None:
        self.points = points
        self.random = random
        self.rivals = self._shortlist(rivals)
        self.moves: list[Move] = []
        self.is_clear_cut = False  # whether no relocation is even worth a try

    def move_to(self, points: Points) -> None:
        """Go on with more rows, on which no rival has settled yet."""
        self.points = points
        self.rivals = [rival._replace(is_settled=False) for rival in self.rivals]

    def improve(self, effort: Effort, tick: Tick) -> None:
        """Play rounds of trials until patience runs out."""
        failures = 0
        for _ in range(MOST_ROUNDS + len(self.rivals[0].centroids) // 25):
            leader = self.rivals[0]
            if leader.withinss == 0:
                return
            mean_cost = leader.withinss / self.points.total_weight
            new = propose(self.points, leader.centroids, mean_cost, effort.trials, self.random)
            self.is_clear_cut = not new
            if self.is_clear_cut and len(self.rivals) == 1:
                return
            failures = 0 if self._play(new, ITERATIONS, tick) > WORTHWHILE else failures + 1
            if failures == effort.patience:
                return

    def race(self, iterations: int, tick: Tick) -> None:
        """Let the rivals settle who leads, with no new trials."""
        if len(self.rivals) > 1:
            self._play([], iterations, tick)

    def _play(self, new: list[Floats], iterations: int, tick: Tick) -> float:
        """Advance the rivals and these newcomers. Return the share of SSE that a new leader won."""
        leader = self.rivals[0]
        settled = [rival for rival in self.rivals if rival.is_settled]
        batch = [rival.centroids for rival in self.rivals if not rival.is_settled] + new
        if not batch:
            return 0
        advanced, stage = self._advance(np.array(batch), iterations, tick)
        field = settled + advanced if leader.is_settled else advanced + settled
        self.rivals = self._shortlist(field)
        holder, winner = field[0], self.rivals[0]
        if winner is not holder:
            self.moves.append(Move(winner.centroids, "relocation", self.points.sample_size))
            return 1 - winner.withinss / holder.withinss
        if abs(winner.withinss - leader.withinss) > TIE * leader.withinss:
            self.moves.append(Move(winner.centroids, stage, self.points.sample_size))
        return 0

    def _advance(self, batch: Floats, iterations: int, tick: Tick) -> tuple[list[Rival], Stage]:
        """A few quick iterations for each, and the name for how they got on."""
        clusters = StridingClusters(self.points, batch, tick)
        is_small = self.points.count < SMALL_CLUSTER * clusters.k and not self.points.sample_size
        moving = iterate(clusters, 2 if is_small else iterations).changes[-1]
        clusters.striding = False
        if is_small:
            moving = move_single_points(clusters, rounds=3)
        means = clusters.means()
        rivals = map(Rival, means, clusters.compare(means).tolist(), (~moving).tolist())
        return list(rivals), "single moves" if is_small else "long strides"

    def _shortlist(self, field: list[Rival]) -> list[Rival]:
        """The best, and the next few that differ from it and might yet overtake it."""
        ranked = [field[place] for place in ranking(np.array([one.withinss for one in field]))]
        best = ranked[0].withinss
        reach = best * (1 + DOUBT / self.points.count**0.5)
        close = ranked[:1] + [one for one in ranked[1:] if one.withinss <= reach]
        if self.points.sample_size is None:  # on all rows, one that has settled behind stays behind
            close[1:] = [one for one in close[1:] if not one.is_settled]
        if len(close) == 1:
            return close
        most = MOST_RIVALS if len(close[0].centroids) <= MANY_CLUSTERS else 2
        close = close[: 2 * most]
        solutions = np.array([one.centroids for one in close])
        alike = _are_alike(solutions, ALIKE * best / self.points.total_weight).tolist()
        return [one for i, one in enumerate(close) if not any(alike[i][:i])][:most]


def _are_alike(solutions: Floats, within: float) -> Flags:
    """S × S: whether each centroid of one solution has a twin in the other, in any order."""
    count, k, width = solutions.shape
    flat = solutions.reshape(-1, width) - solutions[0, 0]
    lengths = np.vecdot(flat, flat)
    to_twin = np.empty((count, count * k))
    for block in blocks(count * k, count * k):
        gaps = lengths[:, None] - product(flat, 2 * flat[block].T)
        to_twin[:, block] = gaps.reshape(count, k, -1).min(axis=1) + lengths[block]
    alike: Flags = to_twin.reshape(count, count, k).max(axis=2) <= within
    return alike
