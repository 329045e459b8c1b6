"""What K-Means makes of data with no clusters: the yardstick for the elbow, and the gap statistic.

Both spread points evenly through a box along the table's principal axes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.kmeans import KMeans
from kmeans_core.algorithm.starts import Options
from kmeans_core.arrays import Floats, Progress, blocks, part_of
from kmeans_core.checks import random_source

MOST_ROWS = 1_500  # in a table of noise; more would change its SSE per row by very little
MOST_AXES = 20  # that noise is clustered along; K-Means gains next to nothing from the rest
AXIS_CELLS = 2_000_000  # of the table, to find its principal axes from
OPTIONS = Options(nstart=3)
NOISE_TABLES = 4
GAP_TABLES = 20
EVERY_K_UP_TO = 12
K_GROWTH = 1.4  # from one larger K that noise is clustered for to the next
TASK = "Comparing with noise"


@dataclass(frozen=True)
class Gap:
    """For each K, how far the log of the SSE lies below that of noise, and the standard error."""

    values: Floats
    errors: Floats

    def first_peak(self) -> int:
        """The first place that the next does not beat by more than its own standard error."""
        is_enough = self.values[:-1] >= self.values[1:] - self.errors[1:]
        return int(np.append(is_enough, True).argmax())


def noise_curve(points: Floats, ks: Sequence[int], total: float, progress: Progress) -> Floats:
    """The SSE of noise with the table's own variance along each principal axis."""
    if not total:
        return np.zeros(len(ks))
    _, spreads = _principal_axes(points)
    spreads, minor = spreads[-MOST_AXES:], spreads[:-MOST_AXES]
    random, rows = random_source(0), min(len(points), MOST_ROWS)
    # Along the minor axes the clusters are as good as random, and each saves one row's worth.
    minor_sse = np.square(minor).sum() * rows * (len(points) - np.array(ks)) / (len(points) - 1)
    noise_total = (np.square(spreads).sum() + np.square(minor).sum()) * rows
    curves = []
    for done in range(NOISE_TABLES):
        noise = random.random((rows, len(spreads)))
        noise *= spreads / noise.std(axis=0)
        withinss = _sse_curve(noise, ks, part_of(progress, done, NOISE_TABLES)) + minor_sse
        curves.append(withinss / noise_total * total)
    return np.asarray(np.mean(curves, axis=0))


def gap_statistic(
    points: Floats,
    ks: Sequence[int],
    withinss: Floats,
    progress: Progress,
    tables: int = GAP_TABLES,
) -> Gap:
    """Tibshirani, Walther and Hastie's gap (2001), whose noise fills the table's whole range.

    It is R's `clusGap` with `d.power = 2` and `spaceH0 = "scaledPCA"`.
    """
    axes, _ = _principal_axes(points)
    turned = (axes @ points[block].T for block in blocks(*points.shape))
    ends = np.array([(part.min(axis=1), part.max(axis=1)) for part in turned])
    sides = ends[:, 1].max(axis=0) - ends[:, 0].min(axis=0)
    random, rows = random_source(0), min(len(points), 4 * MOST_ROWS)
    curves = [
        _sse_curve(random.random((rows, len(sides))) * sides, ks, part_of(progress, done, tables))
        for done in range(tables)
    ]
    return _gap_between(np.array(curves) * len(points) / rows, withinss)


def _gap_between(noise: Floats, withinss: Floats) -> Gap:
    """Compare an SSE curve with several of noise. With no SSE left in the noise, it is NaN."""
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(noise)
        errors = logs.std(axis=0, ddof=1) * np.sqrt(1 + 1 / len(noise))
        return Gap(logs.mean(axis=0) - np.log(withinss), errors)


def _principal_axes(points: Floats) -> tuple[Floats, Floats]:
    """The directions in which the rows vary, and the spread along each, rising to 1."""
    count, width = points.shape
    most = max(AXIS_CELLS // width, 2 * width if width <= MOST_ROWS else MOST_ROWS // 2)
    rows = points if count <= most else points[random_source(0).integers(count, size=most)]
    centred = rows - rows.mean(axis=0)
    if len(centred) < width:  # as with genes: far fewer directions than columns
        _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
        variances, axes = lengths[::-1] ** 2, directions[::-1].T
    else:
        variances, axes = np.linalg.eigh(centred.T @ centred)
    if variances[-1] <= 0:
        return axes.T[-1:], np.ones(1)
    is_real = variances > variances[-1] * 1e-14
    return axes.T[is_real], np.sqrt(variances[is_real] / variances[-1])


def _sse_curve(noise: Floats, ks: Sequence[int], progress: Progress) -> Floats:
    """The SSE for each K. It is all but straight on log scales, so some K can be filled in."""
    kmeans, tried = KMeans(noise, OPTIONS), _worth_trying(ks, len(noise))
    withinss = [
        kmeans.fit(k, part_of(progress, done, len(tried), what=TASK)).withinss
        for done, k in enumerate(tried)
    ]
    if len(tried) == len(ks):
        return np.array(withinss)
    return np.exp(np.interp(np.log(ks), np.log(tried), np.log(withinss)))


def _worth_trying(ks: Sequence[int], rows: int) -> list[int]:
    if rows < 2 * ks[-1]:  # the curve plunges as K nears the number of rows
        return list(ks)
    tried = [ks[0]]
    for k in ks[1:]:
        if k <= EVERY_K_UP_TO or k >= K_GROWTH * tried[-1] or k == ks[-1]:
            tried.append(k)
    return tried
