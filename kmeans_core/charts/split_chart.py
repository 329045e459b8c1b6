"""How clusters split from each K to the next: a column of bars for each K, joined by ribbons."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go

from kmeans_core.algorithm.result import Result
from kmeans_core.arrays import Floats, Ints
from kmeans_core.charts import palette, theme
from kmeans_core.charts.k_charts import pickable
from kmeans_core.selection.counts import count_table

MOST_COLUMNS = 15
BAR_WIDTH = 0.16
THINNEST = 0.002  # of the rows: a thinner ribbon would not show


def splits(results: Sequence[Result], current: Result) -> go.Figure:
    """The runs with a K near the current one. Rows keep the colour of their current cluster."""
    nearest = sorted(results, key=lambda result: abs(result.k - current.k))[:MOST_COLUMNS]
    results = sorted(nearest, key=lambda result: result.k)
    gap = 0.4 / results[-1].k
    tops = [_stack(results[0], np.arange(results[0].k), gap)]
    outlines = defaultdict(list)
    for left, right in pairwise(results):
        flows = _flows(left, right, current)
        shared = flows.sum(axis=2)
        # Placing each cluster level with where its rows come from keeps ribbons from crossing.
        tops.append(_stack(right, (tops[-1] @ shared / shared.sum(axis=0)).argsort(), gap))
        for colour, outline in _ribbons(flows, tops[-2], tops[-1]):
            outlines[colour].append(outline)

    figure = theme.style(go.Figure())
    for colour, parts in outlines.items():
        x, y = np.hstack(parts).round(4)
        fill = {"fill": "toself", "fillcolor": palette.colour(colour), "opacity": 0.55}
        figure.add_scatter(x=x, y=y, mode="none", hoverinfo="skip", **fill)
    figure.add_traces([_column(*column) for column in zip(results, tops, strict=True)])
    figure.update_xaxes(title="K", tickvals=[result.k for result in results], showgrid=False)
    figure.update_yaxes(visible=False, autorange="reversed")
    figure.update_layout(showlegend=False, barmode="overlay", hovermode="closest")
    chosen = current.k if current in results else None
    return figure.update_layout(pickable([result.k for result in results], chosen))


def _flows(left: Result, right: Result, current: Result) -> Floats:
    """The share of rows for each cluster on the left, on the right, and in the current result."""
    pairs = left.labels.astype(int) * right.k + right.labels
    counts = count_table(pairs, current.labels, (left.k * right.k, current.k))
    return counts.reshape(left.k, right.k, -1) / len(pairs)


def _stack(result: Result, order: Ints, gap: float) -> Floats:
    """Where each cluster's bar begins, stacked in this order about the middle."""
    heights = result.sizes[order] / result.sizes.sum() + gap
    tops = np.empty(result.k)
    tops[order] = heights.cumsum() - heights - heights.sum() / 2
    return tops


def _ribbons(flows: Floats, left_tops: Floats, right_tops: Floats) -> Iterator[tuple[int, Floats]]:
    """Each ribbon's colour and outline: x and y, ending in a break."""
    along = np.linspace(0, 1, 10)
    x = len(left_tops) + along * (len(right_tops) - len(left_tops))
    eased = along**2 * (3 - 2 * along)
    leaving, arriving = left_tops.copy(), right_tops.copy()
    routes = sorted(np.argwhere(flows).tolist(), key=lambda r: (left_tops[r[0]], right_tops[r[1]]))
    for source, target, colour in routes:
        share = flows[source, target, colour]
        y = leaving[source] + eased * (arriving[target] - leaving[source])
        if share > THINNEST:
            yield colour, np.array([[*x, *x[::-1], np.nan], [*y, *(y + share)[::-1], np.nan]])
        leaving[source] += share
        arriving[target] += share


def _column(result: Result, tops: Floats) -> go.Bar:
    return go.Bar(
        x=[result.k] * result.k,
        base=tops,
        y=result.sizes / result.sizes.sum(),
        width=BAR_WIDTH,
        marker={"color": theme.NEUTRAL, "line_width": 0},
        customdata=result.sizes,
        hovertemplate="K = %{x}: %{customdata:,} rows<extra></extra>",
    )
