"""Curves over K: the elbow, the silhouette, and the other criteria.

They are Plotly figures as plain data, so that the static site can make them with NumPy alone.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.charts import palette, theme
from kmeans_core.selection.curves import Curves

BAND = "rgba(10, 132, 208, 0.26)"

Part = dict[str, Any]  # a figure, or a trace or layout of one


def elbow(
    curves: Curves,
    chosen: int | None,
    noise: Floats | None = None,
    final: Floats | None = None,
    top: float | None = None,
) -> Part:
    """The SSE for each K, the spread among the starts, and what noise would give."""
    ks = curves.ks
    band = {
        "x": ks + ks[::-1],
        "y": _listed(np.append(curves.best_start, curves.worst_start[::-1])),
        "name": "All starts",
        "mode": "none",
        "fill": "toself",
        "fillcolor": BAND,
        "hoverinfo": "skip",
    }
    traces = [band]
    if noise is not None:
        traces.append(_guide(ks, noise, "Noise", {"color": theme.NEUTRAL, "dash": "dash"}))
    best = _curve(ks, curves.withinss) | {"name": "Best run", "showlegend": True, "legendrank": 1}
    traces += [*_final(ks, curves.withinss, final), best]
    scale = {"range": [0, top]} if top else {"rangemode": "tozero"}
    return _over_k(ks, "SSE: lower is tighter", traces, chosen, scale)


def silhouette_curve(curves: Curves, chosen: int | None, final: Floats | None = None) -> Part:
    ks, errors = curves.ks, curves.error if np.nan_to_num(curves.error).any() else None
    traces = [*_final(ks, curves.silhouette, final), _curve(ks, curves.silhouette, errors)]
    # The final curve sets the scale, with room above it, so that earlier ones share its axis.
    scores = np.nan_to_num(curves.silhouette)
    peak = np.nan_to_num(scores if final is None else final).max()
    top = max(min(peak + 0.1, 1), scores.max()) + 0.02
    scale = {"range": [min(scores.min(), 0), top]}
    return _over_k(ks, "Mean silhouette: higher is clearer", traces, chosen, scale)


def criterion(
    ks: list[int], scores: Floats, title: str, chosen: int | None, errors: Floats | None = None
) -> Part:
    return _over_k(ks, title, [_curve(ks, scores, errors)], chosen, {})


def pickable(ks: Sequence[int], chosen: int | None) -> Part:
    """A layout in which a click above any of these K picks it. Zooming would get in the way."""
    margin = 0.4 + (ks[-1] - ks[0]) / 50
    band = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    look = {"fillcolor": theme.GRID, "line": {"width": 0}}
    return {
        "meta": {"ks": list(ks)},
        "shapes": [band | look | {"x0": k - 0.3, "x1": k + 0.3} for k in ks if k == chosen],
        "xaxis": {"fixedrange": True, "range": [ks[0] - margin, ks[-1] + margin]},
        "yaxis": {"fixedrange": True},
    }


def _over_k(ks: list[int], title: str, traces: list[Part], chosen: int | None, scale: Part) -> Part:
    layout = theme.LAYOUT | pickable(ks, chosen)
    layout |= {"showlegend": True, "hovermode": "x", "hoverdistance": -1}
    layout["legend"] = layout["legend"] | {"itemclick": False, "itemdoubleclick": False}
    step = next(step for step in (1, 2, 5, 10) if ks[-1] - ks[0] <= 12 * step)
    layout["xaxis"] |= theme.AXIS | {"title": {"text": "K"}, "dtick": step, "showgrid": False}
    layout["yaxis"] |= theme.AXIS | {"title": {"text": title}, "exponentformat": "SI"} | scale
    return {"data": traces, "layout": layout}


def _guide(ks: list[int], scores: Floats, name: str, line: Part) -> Part:
    look = {"mode": "lines", "line": line, "hoverinfo": "skip"}
    return {"x": ks, "y": _listed(scores), "name": name, **look}


def _final(ks: list[int], scores: Floats, final: Floats | None) -> list[Part]:
    """Where the curve of an earlier iteration is heading."""
    if final is None or np.array_equal(scores, final, equal_nan=True):
        return []
    return [_guide(ks, final, "Final", {"color": palette.colour(1)})]


def _curve(ks: list[int], scores: Floats, errors: Floats | None = None) -> Part:
    return {
        "x": ks,
        "y": _listed(scores),
        "showlegend": False,
        "mode": "lines+markers",
        "line": {"color": theme.ACCENT, "width": 2.5},
        "marker": {"size": 9 if len(ks) <= 30 else 5, "color": theme.ACCENT},
        "cliponaxis": False,
        "error_y": {} if errors is None else {"array": _listed(errors), "color": theme.NEUTRAL},
        "hovertemplate": "%{y:,.4~g}<extra></extra>",
    }


def _listed(scores: Floats) -> list[float | None]:
    return [score if np.isfinite(score) else None for score in scores.tolist()]
