"""Voronoi regions: for each centroid, the part of the plane to which it is the nearest."""

import math

import numpy as np

from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.arrays import Floats
from kmeans_core.player.scene import Scene

Polygon = list[tuple[float, float]]


def regions_of(scene: Scene, centroids: Floats) -> list[list[list[float]]]:
    """One outline for each centroid, or none at all on a projection, where they would lie."""
    if not scene.plane.is_whole_space:
        return []
    outlines = voronoi(scene.plane.place(centroids), *scene.world)
    corners = iter(scene.rounded(np.concatenate(outlines)).tolist())
    return [[next(corners) for _ in outline] for outline in outlines]


def voronoi(sites: Floats, low: Floats, high: Floats) -> list[Floats]:
    """Start each region as the whole box, and cut off what is nearer to each other site."""
    outlines = []
    for number, order in enumerate(squared_distances(sites, sites).argsort(kind="stable")):
        # Measured from the site itself, so that a far-off origin costs no digits.
        site = sites[number]
        (left, bottom), (right, top) = (low - site).tolist(), (high - site).tolist()
        polygon = [(left, bottom), (right, bottom), (right, top), (left, top)]
        if order[0] != number:
            polygon = []  # of two sites in one place, the lower number takes the region
        for x, y in (sites[order[1:]] - site).tolist():
            if all(2 * math.hypot(*corner) < math.hypot(x, y) for corner in polygon):
                break  # this site, and so every later one, is too far away to cut anything
            polygon = _nearer_than(x, y, polygon)
        outlines.append(np.reshape(polygon, (-1, 2)) + site)
    return outlines


def _nearer_than(x: float, y: float, polygon: Polygon) -> Polygon:
    """The part of a convex polygon that is nearer to the origin than to (x, y)."""
    halfway = (x * x + y * y) / 2
    beyond = [across * x + up * y - halfway for across, up in polygon]
    if max(beyond) <= 0:
        return polygon
    kept = []
    for i, (corner, here) in enumerate(zip(polygon, beyond, strict=True)):
        (last_x, last_y), before = polygon[i - 1], beyond[i - 1]
        if (before > 0) != (here > 0):
            share = before / (before - here)
            kept.append(
                (last_x + share * (corner[0] - last_x), last_y + share * (corner[1] - last_y))
            )
        if here <= 0:
            kept.append(corner)
    return kept
