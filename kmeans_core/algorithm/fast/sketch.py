"""All squared distances from one matrix product, with a bound on how wrong they can be."""

import math
from typing import Any

import numpy as np

from kmeans_core.arrays import Estimates, Floats, Rows, blocks, pick, product


class Sketch:
    """A table rewritten as [−2x, 1, |x|²], centred and scaled.

    |x − c|² = −2x·c + |c|² + |x|², so its product with a centroid written as [c, |c|², 1] is
    their squared distance. That sum cancels digits: the truth lies below an estimate by at most
    `slack`, and by the share that `stretch` allows.
    """

    def __init__(self, columns: Floats, reach: float, precision: type[np.floating[Any]]) -> None:
        width, count = columns.shape
        # A middle value, unlike the mean, stays among the rows when a few are far away.
        some = np.sort(columns[:, :: count // 32 + 1])
        self.centre = some[:, some.shape[1] // 2]
        # A power of two scales without rounding, here to the middle of float32's range.
        self.scale = 2.0 ** (40 - math.frexp(max(reach, 1e-140))[1])
        error = (width + 8) * max(float(np.finfo(precision).epsneg), 2**-52)  # of any one term
        self.stretch = precision(1 + 5 * error)

        self.values: Estimates = np.empty((width + 2, count), precision)
        self.values[-2] = 1
        for block in blocks(count, 4 * width):
            shifted = columns[:, block] - self.centre[:, None]
            shifted *= -2 * self.scale
            self.values[:-2, block] = shifted
            # Padded by the most that round-off can take away, so no estimate is negative.
            self.values[-1, block] = np.einsum("dn,dn->n", shifted, shifted) * (0.25 + 2 * error)
        self.slack: Estimates = self.values[-1] * (17 * error) + 1e-30  # below that, underflow

    def rewrite(self, places: Floats) -> Estimates:
        """Places, with d as their last axis, as m × (d + 2): ready for `estimate`."""
        shifted = np.subtract(places, self.centre, order="C").reshape(-1, len(self.centre))
        shifted *= self.scale
        written = np.empty((len(shifted), len(self.values)), self.values.dtype)
        written[:, :-2], written[:, -2], written[:, -1] = shifted, np.vecdot(shifted, shifted), 1
        return written

    def estimate(self, written: Estimates, rows: Rows) -> Estimates:
        """m × n squared distances to these rows, in the sketch's own unit."""
        return product(written, pick(self.values, rows))

    def reach_of_doubt(self, lowest: Estimates, rows: Rows) -> Estimates:
        """A centroid whose estimate is above this is certainly not the row's nearest."""
        bar: Estimates = lowest * self.stretch
        bar += pick(self.slack, rows)
        return bar

    def margins(self, estimates: Estimates, bar: Estimates, rows: Rows) -> Estimates:
        """At least how much farther the second nearest centroid is. It spoils `estimates`."""
        # Positive floats sort as their bits do. Read as unsigned integers, subtracting
        # wraps those under the bar round to the top, out of the way of `min`.
        integers = f"u{estimates.itemsize}"
        bits, above = estimates.view(integers), bar.view(integers) + 1
        bits -= above
        second = (np.minimum.reduce(bits) + above).view(estimates.dtype)
        second /= self.stretch
        second -= pick(self.slack, rows)
        return np.asarray(np.sqrt(np.abs(second)) - np.sqrt(bar))
