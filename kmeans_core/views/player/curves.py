"""The SSE and silhouette curves beside the picture, and each frame's place on them."""

import math
from typing import Any

from kmeans_core.views.player.figures import figure
from kmeans_core.views.player.frames import Frame
from kmeans_core.views.player.moments import SILHOUETTE_ROWS, Moment, mean_silhouettes
from kmeans_core.views.player.scene import Scene


def sse_curve(
    scene: Scene, moments: list[Moment], frames: list[Frame], best: float | None
) -> dict[str, Any]:
    """Both halves of an iteration lower the SSE, so each has its point. Marks the frames too."""
    points: dict[tuple[int, int], tuple[float, float]] = {}  # by a frame's `at` and `by`
    for at, moment in enumerate(moments):
        if moment.sse_halfway is not None:
            points[at, at - 1] = (moment.number - 0.5, moment.sse_halfway)
        points[at, at] = (moment.number, moment.sse)
    positions = {key: position for position, key in enumerate(points)}
    for frame in frames:
        if frame.by is not None:
            key = (frame.at, frame.by) if (frame.at, frame.by) in points else (frame.by, frame.by)
            text = ("≈" if scene.is_sample else "") + figure(points[key][1])
            frame.sse = {"at": positions[key], "text": text}
    return _curve(list(points.values()), moments, best)


def silhouette_curve(scene: Scene, moments: list[Moment], frames: list[Frame]) -> dict[str, Any]:
    """It has no point where all rows are in one cluster. Marks the frames too."""
    means = mean_silhouettes(scene.points, scene.weights, [moment.labels for moment in moments])
    defined = [at for at, mean in enumerate(means) if not math.isnan(mean)]
    exact = len(scene.prepared.points) <= SILHOUETTE_ROWS and not scene.is_sample
    for frame in frames:
        if frame.by is not None and frame.by in defined:
            text = f"{means[frame.by]:.3f}" if exact else f"≈{means[frame.by]:.2f}"
            frame.silhouette = {"at": defined.index(frame.by), "text": text}
    return _curve([(moments[at].number, means[at]) for at in defined], moments, None)


def _curve(
    points: list[tuple[float, float]], moments: list[Moment], best: float | None
) -> dict[str, Any]:
    heights = [y for _, y in points] + ([] if best is None else [best])
    low, high = min(heights, default=0), max(heights, default=1)
    margin = 0.12 * max(high - low, 0.02 * abs(high)) or 1
    last = moments[-1].number
    return {
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "x_range": [-0.04 * last, 1.04 * last],
        "y_range": [low - margin, high + margin],
        "best": best,
    }
