"""Sums of distances from rows to whole clusters, tile by tile, with no rows × rows array.

Distances are the costly part, so one pass serves any number of clusterings: their
clusters are numbered on from each other and called groups.
"""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.lloyd import squared_distance
from kmeans_core.arrays import Floats, Ints, Progress, blocks, product, quietly

TILE = 256  # rows on each side of a tile of distances; it should fit the cache
# x² − 2xy + y² keeps enough digits unless it comes out this much smaller than x².
CANCELLED = 1e-6


@dataclass
class Block:
    """A few rows, ready to be either side of a tile."""

    place: slice
    rows: Floats
    left: Floats  # [−2x, 1, |x|²]
    right: Floats  # [x, |x|², 1], transposed


@dataclass
class Members:
    """Which groups a block's rows are in, as the product of two small matrices.

    Sorted rows come in long stretches that agree in every clustering, so it is
    cheapest to add up each stretch first and only then share it out among the groups.
    """

    stretches: Floats  # rows × stretches: the rows' weights
    groups: Floats  # stretches × groups: 1 or 0

    def add_up(self, tile: Floats) -> Floats:
        if len(self.groups) > self.groups.shape[1]:
            return product(tile, product(self.stretches, self.groups))
        return product(product(tile, self.stretches), self.groups)


def sums_among(
    table: Floats, weights: Floats, groups: Ints, progress: Progress = quietly
) -> Floats:
    """n × groups: each row's summed distance to each group. `groups` is clusterings × n."""
    order, merged, weights = _sort_and_merge(table, weights, groups)
    parts = _blocks(table[order], _middle(table))
    members = _members(parts, weights, groups[:, order])
    sums = np.zeros((len(order), int(groups.max()) + 1))
    for first, these in enumerate(parts):
        progress(1 - (1 - first / len(parts)) ** 2, "Measuring silhouettes")
        sums[these.place] += members[first].add_up(_tile(these, these))
        for second in range(first + 1, len(parts)):  # a distance serves both of its ends
            tile = _tile(these, parts[second])
            sums[these.place] += members[second].add_up(tile)
            sums[parts[second].place] += members[first].add_up(tile.T)
    return sums[merged]


def sums_from(rows: Floats, table: Floats, weights: Floats, groups: Ints) -> Floats:
    """Like `sums_among`, but from other rows to the table's groups."""
    order, _, weights = _sort_and_merge(table, weights, groups)
    parts = _blocks(table[order], _middle(table))
    members = _members(parts, weights, groups[:, order])
    sums = np.zeros((len(rows), int(groups.max()) + 1))
    for these in _blocks(rows, _middle(table)):
        for those, their in zip(parts, members, strict=True):
            sums[these.place] += their.add_up(_tile(these, those))
    return sums


def _middle(table: Floats) -> Floats:
    return np.median(table[:: len(table) // 100 + 1], axis=0)


def _sort_and_merge(table: Floats, weights: Floats, groups: Ints) -> tuple[Ints, Ints, Floats]:
    """Sort by group and merge equal rows: the rows kept, where each row went, and the weights."""
    mixed = np.einsum("nd,d->n", table, np.cos(np.arange(table.shape[1])))  # equal for equal rows
    order = np.lexsort([mixed, *groups[::-1]])
    is_new = _differs_from_last(groups[:, order]) | _differs_from_last(table[order].T)
    merged = np.empty(len(table), np.intp)
    merged[order] = is_new.cumsum() - 1
    return order[is_new], merged, np.bincount(merged, weights).astype(np.float64)


def _differs_from_last(columns: Floats | Ints) -> np.ndarray:
    return np.append(True, (columns[:, 1:] != columns[:, :-1]).any(axis=0))


def _blocks(table: Floats, middle: Floats) -> list[Block]:
    shifted = table - middle
    lengths, ones = np.vecdot(shifted, shifted), np.ones(len(table))
    left = np.column_stack([-2 * shifted, ones, lengths])
    right = np.column_stack([shifted, lengths, ones])
    places = (slice(first, first + TILE) for first in range(0, len(table), TILE))
    return [Block(place, table[place], left[place], right[place].T.copy()) for place in places]


def _members(parts: list[Block], weights: Floats, groups: Ints) -> list[Members]:
    members, count = [], int(groups.max()) + 1
    for part in parts:
        is_new = _differs_from_last(groups[:, part.place])
        stretch = is_new.cumsum() - 1
        stretches = (stretch[:, None] == np.arange(is_new.sum())) * weights[part.place, None]
        in_group = np.zeros((is_new.sum(), count))
        np.put_along_axis(in_group, groups[:, part.place].T[is_new], 1, axis=1)
        members.append(Members(stretches, in_group))
    return members


def _tile(these: Block, those: Block) -> Floats:
    """The distances between two blocks. Any that the shortcut spoils come from differences."""
    squares = product(these.left, those.right)
    trusted_from = CANCELLED * these.left[:, -1:]
    if squares.min() <= trusted_from.max():
        spoilt = (squares <= trusted_from).ravel().nonzero()[0]
        for part in blocks(len(spoilt), these.rows.shape[1]):
            row, other = np.divmod(spoilt[part], squares.shape[1])
            squares[row, other] = squared_distance(these.rows[row], those.rows[other])
    np.sqrt(squares, out=squares)
    return squares
