"""Curves over K: the elbow, the silhouette, and the other criteria."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from kmeans_core.arrays import Floats
from kmeans_core.charts import palette, theme
from kmeans_core.selection.curves import Curves

BAND = "rgba(10, 132, 208, 0.26)"


def elbow(
    curves: Curves, chosen: int | None, noise: Floats | None = None, final: Floats | None = None
) -> go.Figure:
    """The SSE for each K, the spread among the starts, and what noise would give."""
    figure = _over_k(curves.ks, "SSE: lower is tighter")
    figure.add_scatter(
        x=curves.ks + curves.ks[::-1],
        y=np.append(curves.best_start, curves.worst_start[::-1]),
        name="All starts",
        mode="none",
        fill="toself",
        fillcolor=BAND,
        hoverinfo="skip",
    )
    if noise is not None:
        _add_guide(figure, curves.ks, noise, "Noise", {"color": theme.NEUTRAL, "dash": "dash"})
    _add_final(figure, curves.ks, curves.withinss, final)
    _add_curve(figure, curves.ks, curves.withinss, chosen)
    return figure.update_yaxes(rangemode="tozero")


def silhouette_curve(curves: Curves, chosen: int | None, final: Floats | None = None) -> go.Figure:
    figure = _over_k(curves.ks, "Mean silhouette: higher is clearer")
    errors = curves.error if np.nan_to_num(curves.error).any() else None
    _add_final(figure, curves.ks, curves.silhouette, final)
    _add_curve(figure, curves.ks, curves.silhouette, chosen, errors)
    # The final curve sets the scale, with room above it, so that earlier ones share its axis.
    scores = np.nan_to_num(curves.silhouette)
    peak = np.nan_to_num(scores if final is None else final).max()
    top = max(min(peak + 0.1, 1), scores.max()) + 0.02
    return figure.update_yaxes(range=[min(scores.min(), 0), top])


def criterion(
    ks: list[int], scores: Floats, title: str, chosen: int | None, errors: Floats | None = None
) -> go.Figure:
    figure = _over_k(ks, title)
    _add_curve(figure, ks, scores, chosen, errors)
    return figure


def pickable(figure: go.Figure, ks: Sequence[int]) -> go.Figure:
    """Choose K lets a click above any of these K pick it. Zooming would only get in the way."""
    margin = 0.4 + (ks[-1] - ks[0]) / 50
    figure.update_layout(meta={"ks": list(ks)}).update_yaxes(fixedrange=True)
    return figure.update_xaxes(fixedrange=True, range=[ks[0] - margin, ks[-1] + margin])


def mark_k(figure: go.Figure, k: int) -> None:
    figure.add_vrect(k - 0.3, k + 0.3, fillcolor=theme.GRID, line_width=0, layer="below")


def _over_k(ks: Sequence[int], title: str) -> go.Figure:
    figure = pickable(theme.style(go.Figure()), ks)
    figure.update_layout(showlegend=True, hovermode="x", hoverdistance=-1)
    figure.update_layout(legend={"itemclick": False, "itemdoubleclick": False, "itemwidth": 30})
    step = next(step for step in (1, 2, 5, 10) if ks[-1] - ks[0] <= 12 * step)
    figure.update_xaxes(title="K", dtick=step)
    return figure.update_yaxes(title=title, exponentformat="SI").update_xaxes(showgrid=False)


def _add_guide(
    figure: go.Figure, ks: list[int], scores: Floats, name: str, line: dict[str, str]
) -> None:
    figure.add_scatter(x=ks, y=scores, name=name, mode="lines", line=line, hoverinfo="skip")


def _add_final(figure: go.Figure, ks: list[int], scores: Floats, final: Floats | None) -> None:
    """Where the curve of an earlier iteration is heading."""
    if final is not None and not np.array_equal(scores, final, equal_nan=True):
        _add_guide(figure, ks, final, "Final", {"color": palette.colour(1)})


def _add_curve(
    figure: go.Figure,
    ks: list[int],
    scores: Floats,
    chosen: int | None,
    errors: Floats | None = None,
) -> None:
    size = 9 if len(ks) <= 30 else 5
    figure.add_scatter(
        x=ks,
        y=np.where(np.isfinite(scores), scores, np.nan),
        showlegend=False,
        mode="lines+markers",
        line={"color": theme.ACCENT, "width": 2.5},
        marker={"size": size, "color": theme.ACCENT},
        cliponaxis=False,
        error_y=None if errors is None else {"array": errors, "color": theme.NEUTRAL},
        hovertemplate="%{y:,.4~g}<extra></extra>",
    )
    if chosen is not None and chosen in ks:
        mark_k(figure, chosen)
