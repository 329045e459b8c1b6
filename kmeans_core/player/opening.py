"""The frames that show how a run's starting centroids were chosen."""

from collections.abc import Iterator

import numpy as np

from kmeans_core.algorithm.lloyd import squared_distance
from kmeans_core.algorithm.result import Result, Step
from kmeans_core.arrays import Floats
from kmeans_core.player.formatting import format_number
from kmeans_core.player.frames import Frame, packed
from kmeans_core.player.scene import Scene
from kmeans_core.player.source import SEED
from kmeans_core.tables.phrases import counted

MOST_PICKS = 20  # shown one at a time; any others arrive together
_SHADING = {
    "kmpp": "; the bolder a point, the likelier it is to be next",
    "farthest": "; the boldest point, farthest from every centroid, is next",
}


def opening_frames(scene: Scene, run: Result) -> Iterator[Frame]:
    points, everyone = counted(len(scene.data.points), "point"), list(range(run.k))
    caption = f"{points} and no clusters yet: K-Means will look for {run.k}."
    if size := run.history[0].sample_size:
        caption += f" To save time, it starts on a weighted sample of {size:,}."
    yield Frame("data", "The data", caption, SEED, picked=[])
    if run.init == "placed":
        caption = f"The run starts from {counted(run.k, 'centroid')} placed by hand."
        yield Frame("pick", "Start", caption, SEED, picked=everyone)
    elif run.init == "partition":
        yield from _partition(scene, run)
    else:
        yield from _picks(scene, run.history[0], run.init)


def _partition(scene: Scene, run: Result) -> Iterator[Frame]:
    labels = None if run.partition is None else packed(run.partition[scene.rows])
    groups = counted(run.k, "group")
    if labels:
        caption = f"The points are split at random into {groups}."
        yield Frame("partition", "Seeding\nPartition", caption, SEED, picked=[], dealt=labels)
    caption = (
        f"The centroids start at the means of {groups} of random rows, so all are near the middle."
    )
    yield Frame("pick", "Seeding\nMeans", caption, SEED, picked=list(range(run.k)), dealt=labels)


def _picks(scene: Scene, start: Step, init: str) -> Iterator[Frame]:
    centroids, k = start.centroids, len(start.centroids)
    among = " among those sampled" if start.sample_size else ""
    gaps = np.full(len(scene.points), np.inf)  # squared, to the nearest centroid so far
    for number, centroid in enumerate(centroids[:MOST_PICKS]):
        caption = (
            f"Centroid {number + 1} is {_how_picked(scene, centroids[: number + 1], gaps, init)}"
        )
        gaps = np.minimum(gaps, squared_distance(scene.points, centroid))
        shades = None
        if number + 1 < k and init in _SHADING and gaps.any():
            shades = packed(np.round(255 * gaps / gaps.max()))
            caption += _SHADING[init] + among
        title, picked = f"Seeding\n{number + 1} of {k}", list(range(number + 1))
        yield Frame("pick", title, f"{caption}.", SEED, picked=picked, shades=shades)
    if k > MOST_PICKS:
        caption = f"The same rule picks {counted(k - MOST_PICKS, 'more centroid')}."
        yield Frame("pick", f"Seeding\n{k} of {k}", caption, SEED, picked=list(range(k)))


def _how_picked(scene: Scene, centroids: Floats, gaps: Floats, init: str) -> str:
    """Describe the last of these centroids, given the points' gaps before it was picked."""
    if len(centroids) == 1 or init == "random":
        return "a point picked at random, all being equally likely"
    gap = float(squared_distance(centroids[:-1], centroids[-1]).min())
    if init == "farthest" or not gaps.any():
        return f"a point {format_number(gap**0.5, 3)} away from its nearest centroid"
    times = gap / np.average(gaps, weights=scene.weights)
    return f"picked at random, with {format_number(times, 2)} times an average point's chance"
