"""Charts that judge each cluster: its rows' silhouettes, and its stability."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from kmeans_core.arrays import Floats, Ints
from kmeans_core.charts import palette, theme
from kmeans_core.charts.text import chart_text
from kmeans_core.selection.silhouette import Silhouettes
from kmeans_core.selection.stability import DISSOLVED, STABLE

PROFILE_STEPS = 150  # a cluster's sorted silhouettes look the same from this many as from all
MOST_LABELS = 16
DASHED = {"color": theme.NEUTRAL, "dash": "dash", "width": 1.5}


def silhouette_profiles(found: Silhouettes, cluster_of: Ints, names: Sequence[str]) -> go.Figure:
    """Every cluster's rows, best first, in a band as tall as the cluster is large."""
    figure, labels, k = theme.style(go.Figure()), cluster_of[found.rows], len(names)
    sizes = np.bincount(cluster_of, minlength=k)
    heights = np.maximum(sizes / sizes.sum(), min(0.05, 1 / k))
    tops = (heights + 0.1 / k).cumsum() - heights
    for cluster in np.flatnonzero(sizes).tolist():  # part of the way, a cluster may be empty
        top, height = tops[cluster], heights[cluster]
        values = np.sort(found.values[labels == cluster])[::-1]
        steps = min(len(values), PROFILE_STEPS)
        shown = values[np.linspace(0, len(values) - 1, steps).round().astype(int)]
        figure.add_scatter(
            x=np.pad(shown.repeat(2), 1),
            y=np.linspace(top, top + height, steps + 1).repeat(2),
            mode="none",
            fill="toself",
            fillcolor=palette.colour(cluster),
            hoverinfo="text",
            text=f"{chart_text(names[cluster])}: {sizes[cluster]:,} rows, mean {values.mean():.2f}",
        )
    figure.add_vline(found.mean, line=DASHED)
    figure.add_annotation(
        x=found.mean,
        y=1,
        yref="paper",
        yanchor="bottom",
        showarrow=False,
        text=f"mean {found.mean:.2f}",
    )
    figure.update_xaxes(
        title="Silhouette of each row", range=[min(found.values.min(), 0) - 0.02, 1]
    )
    figure.update_yaxes(autorange="reversed", showgrid=False, **_ticks(tops + heights / 2, names))
    return figure.update_layout(showlegend=False)


def stability_bars(jaccards: Floats, names: Sequence[str]) -> go.Figure:
    clusters = np.arange(len(names))
    bars = go.Bar(
        x=jaccards,
        y=clusters,
        orientation="h",
        width=0.6,
        marker_color=[palette.colour(cluster) for cluster in range(len(names))],
        customdata=[chart_text(name) for name in names],
        texttemplate="%{x:.2f}" if len(names) <= MOST_LABELS else None,
        textposition="outside",
        hovertemplate="%{customdata}: %{x:.2f}<extra></extra>",
    )
    figure = theme.style(go.Figure(bars))
    for level, label, side in ((DISSOLVED, "← dissolves", "right"), (STABLE, "stable →", "left")):
        figure.add_vline(level, line=DASHED)
        figure.add_annotation(
            x=level, y=1, yref="paper", xanchor=side, yanchor="bottom", showarrow=False, text=label
        )
    figure.update_xaxes(
        title="Mean Jaccard similarity", range=[0, 1.1], tickvals=[0, 0.25, 0.5, 0.75, 1]
    )
    return figure.update_yaxes(autorange="reversed", showgrid=False, **_ticks(clusters, names))


def _ticks(places: Floats | Ints, names: Sequence[str]) -> dict[str, object]:
    """A name is left out where it would overlap the one above it."""
    room = places[-1] / MOST_LABELS
    ticks: dict[float, str] = {}
    for place, name in zip(places.tolist(), names, strict=True):
        if not ticks or place - max(ticks) >= room:
            ticks[place] = chart_text(name if len(name) <= 16 else f"{name[:15]}…")
    return {"tickvals": list(ticks), "ticktext": list(ticks.values())}
