"""The rows to cluster, stored the way the kernels want them."""

import math
from functools import cached_property
from typing import cast

import numpy as np

from kmeans_core.algorithm.arrays import Estimates, Floats, Ints, blocks, new_table
from kmeans_core.algorithm.checks import Names, TooFewRowsError, largest_value

WIDE = 150  # columns: from here, float32 would leave too many rows in doubt
UNDERFLOW = 1e-30  # float32 estimates below this mean nothing


class Points:
    """A private copy of a table, column by column, and a float32 sketch of it.

    |x − c|² = −2x·c + |c|² + |x|², so the product of the sketch [−2x, 1, |x|²] with a
    centroid written [c, |c|², 1] is their squared distance, and one matrix product
    measures all rows against all centroids. That sum cancels digits, so `slack` says
    how wrong it can be; where that matters, `columns` settles it.

    In a sample, a row's weight is the number of rows that it stands for.
    """

    def __init__(
        self,
        table: Floats,
        weights: Floats | None = None,
        reach: float = 0,
        copy: bool = True,
        names: Names = (),
    ) -> None:
        """`reach` is the largest value of any centroid that may lie outside the table.

        A table from `new_table` that will never change needs no `copy`.
        """
        self.count, self.width = table.shape
        self.names = names
        self.reach = max(largest_value(table), reach, 1e-140)
        # A middle value, unlike the mean, stays among the rows when a few are far away.
        some = np.sort(table[:: self.count // 32 + 1], axis=0)
        self.centre = some[len(some) // 2]
        # A power of two scales without rounding, here to the middle of float32's range.
        self.scale = 2.0 ** (40 - math.frexp(self.reach)[1])
        precision, round_off = (np.float32, 2**-24) if self.width < WIDE else (np.float64, 2**-52)
        self.error = (self.width + 8) * round_off  # of an estimate, relative to its terms
        self.stretch = precision(1 + 5 * self.error)

        with_ones = cast(Floats, (new_table(*table.shape) if copy else table).base)
        with_ones[-1] = 1
        self.columns: Floats = with_ones[:-1]  # d × n
        self.sketch: Estimates = np.empty((self.width + 2, self.count), precision)
        for block in blocks(self.count, 4 * self.width):
            if copy:
                self.columns[:, block] = table[block].T
            self._draw_sketch(block)
        self.lengths: Estimates = self.sketch[-1]  # n; squared, from the centre
        self.slack: Estimates = self.lengths * (17 * self.error) + UNDERFLOW

        # Summed over a cluster, these give its column totals and, last, its size.
        self.summands: Floats = with_ones if weights is None else with_ones * weights
        self.weights: Floats = self.summands[-1]
        self.total_weight = self.count if weights is None else float(weights.sum())
        self.sample_size = None if weights is None else self.count

    def _draw_sketch(self, block: slice) -> None:
        shifted = self.columns[:, block] - self.centre[:, None]
        shifted *= -2 * self.scale
        self.sketch[:-2, block] = shifted
        self.sketch[-2, block] = 1
        # Padded by the most that round-off can take away, so no estimate is negative.
        padded = (1 + 8 * self.error) / 4
        self.sketch[-1, block] = np.einsum("dn,dn->n", shifted, shifted) * padded

    def sketch_of(self, centroids: Floats) -> Estimates:
        """Write S × K × d centroids as K × S × (d + 2), ready to multiply with the sketch."""
        shifted = (centroids.swapaxes(0, 1) - self.centre) * self.scale
        sketch = np.empty((*shifted.shape[:2], self.width + 2), self.sketch.dtype)
        sketch[..., :-2] = shifted
        sketch[..., -2] = np.vecdot(shifted, shifted)
        sketch[..., -1] = 1
        return sketch

    @cached_property
    def sum_of_squares(self) -> float:
        parts = blocks(self.count, 16)  # short sums, as one long one would gather round-off
        return math.fsum(np.vecdot(self.columns[:, p], self.summands[:-1, p]).sum() for p in parts)

    @cached_property
    def centred_summands(self) -> Floats:
        """n × (d + 1): like `summands`, but from the centre, so a large offset costs no digits."""
        with_ones = np.column_stack([self.columns.T - self.centre, np.ones(self.count)])
        return with_ones * self.weights[:, None]

    @cached_property
    def positions(self) -> Ints:
        return np.arange(self.count, dtype=np.int32)

    def rows(self, positions: Ints) -> Floats:
        """The rows at these positions, with d as the last axis."""
        return self.columns.T[positions]

    def sample(self, positions: Ints, weights: Floats) -> "Points":
        """These rows, ready for any centroids that the whole table could have."""
        return Points(self.rows(positions), weights, self.reach)

    def distinct_rows(self, most: int) -> Ints:
        """The positions of up to `most` rows that all differ."""
        firsts: list[int] = []
        left = self.positions
        while len(left) and len(firsts) < most:
            firsts.append(left[0])
            columns = self.columns.take(left, axis=1)
            left = left[(columns != columns[:, :1]).any(axis=0)]
        return np.array(firsts)

    def too_few_for(self, k: int) -> ValueError:
        """The error for when K centroids that differ cannot be found."""
        distinct = len(self.distinct_rows(k))
        if distinct == k:
            return ValueError("The rows differ by too little to measure. Use a smaller unit.")
        return TooFewRowsError(distinct, k)
