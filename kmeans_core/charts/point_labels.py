"""Find each point of a scatter a place for its label, where it covers nothing else."""

from typing import NamedTuple

import numpy as np

from kmeans_core.arrays import Flags, Floats

LETTER, LINE = 6.0, 12.0  # pixels, in type of size 11
RINGS = (3, 12, 24, 38)  # pixels from the mark's edge. Past the first, a line leads to the label.
SIDES = {
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top center": (0, 1),
    "bottom center": (0, -1),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}


class Label(NamedTuple):
    point: int
    anchor: Floats
    side: str  # Plotly's word for where the text stands from its anchor
    is_far: bool


def place_labels(
    pixels: Floats, radii: Floats, texts: list[str], lines: list[Floats], size: Floats
) -> list[Label]:
    """The first `len(texts)` of the marks get labels; one for which there is no room gets none.

    No label covers a mark, another label, or one of the `lines`, each given by its two ends.
    In a picture larger than `size` the anchors only move apart, so the labels still fit.
    """
    taken = np.hstack([pixels - radii[:, None], pixels + radii[:, None]])  # left, low, right, high
    taken = np.vstack([taken, *(_along(start, end, 60) for start, end in lines)])
    apart = np.abs(pixels[: len(texts), None] - pixels).max(axis=2)
    ways = np.array(list(SIDES.values()) * len(RINGS), dtype=float)
    rings = np.repeat(RINGS, len(SIDES))
    labels = []
    for point in np.argsort(-(apart < 40).sum(axis=1), kind="stable").tolist():  # crowded first
        steps = (rings + radii[point]) / np.linalg.norm(ways, axis=1) ** 0.5
        anchors = pixels[point] + ways * steps[:, None]
        half = np.array([LETTER * len(texts[point]), LINE]) / 2
        boxes = np.hstack([anchors + (ways - 1) * half, anchors + (ways + 1) * half])
        is_inside = ((boxes[:, :2] >= 0) & (boxes[:, 2:] <= size)).all(axis=1)
        free = np.flatnonzero(is_inside & ~_hit(boxes, taken)).tolist()
        leaders = {at: _along(pixels[point], anchors[at], 12) for at in free}
        others = np.delete(taken, point, axis=0)
        clear = (at for at in free if at < len(SIDES) or not _hit(leaders[at][2:], others).any())
        if (best := next(clear, next(iter(free), None))) is not None:
            taken = np.vstack([taken, boxes[best], leaders[best]])
            side = list(SIDES)[best % len(SIDES)]
            labels.append(Label(point, anchors[best], side, best >= len(SIDES)))
    return labels


def _hit(boxes: Floats, taken: Floats) -> Flags:
    overlaps = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
    return np.asarray(np.any(overlaps[..., 0] & overlaps[..., 1], axis=1))


def _along(start: Floats, end: Floats, count: int) -> Floats:
    """A line as a row of tiny boxes."""
    dots = np.linspace(start, end, count)
    return np.hstack([dots - 0.5, dots + 0.5])
