"""The charts that explain a result: the scatter, the profile heat map and the column ranking."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.profiles import Profile
from kmeans_core.analysis.rows import Positions, row_names
from kmeans_core.analysis.wording import formatted_means
from kmeans_core.charts import theme
from kmeans_core.charts.projection import Plane, drawn_rows, plane_of
from kmeans_core.charts.text import chart_text
from kmeans_core.tables.coding import Floats
from kmeans_core.tables.table import Table

MOST_POINTS = 2_500  # more would only hide each other, and slow the page
MOST_LINES = 24
MOST_LABELLED_CLUSTERS = 12
MOST_NUMBERED_CENTROIDS = 25
LINE_HEIGHT = 30
INK = "#1B1F24"
# Light all along, so that dark figures can be read on it in either theme.
LOW_TO_HIGH = [[0, "#5AA9E0"], [0.5, "#F1F2F4"], [1, "#F29A4A"]]


def scatter(
    analysis: Analysis, columns: tuple[str, str] | None = None, name_rows: bool = False
) -> tuple[go.Figure, str]:
    """Return the clusters on a plane, and a caption that says what the picture leaves out."""
    prepared, result = analysis.prepared, analysis.result
    plane, rows = plane_of(prepared, columns), drawn_rows(result.cluster, MOST_POINTS)
    points, centroids = prepared.points[rows], result.centroids
    if (columns or plane.is_whole_space) and not prepared.preparation.log:
        # Scaling only relabels such axes, so they may as well be in the user's own units.
        shown = list(columns or prepared.columns)
        plane = replace(plane, x_title=shown[0], y_title=shown[-1])
        points, centroids = prepared.values_at(rows), analysis.centroids

    places, cluster = plane.scatter(points), result.cluster[rows]
    titles = _row_titles(analysis.table, prepared.rows[rows], name_rows)
    size = 8 if len(rows) <= 500 else 5
    traces = [
        {
            "x": places[cluster == i, 0],
            "y": places[cluster == i, 1],
            "name": chart_text(name),
            "hovertext": titles[cluster == i].tolist(),
            "hovertemplate": f"%{{hovertext}}<br>{chart_text(name)}<extra></extra>",
            "mode": "markers",
            "marker": {"color": theme.colour(i), "symbol": theme.symbol(i), "size": size},
            "opacity": 0.8,
        }
        for i, name in enumerate(analysis.names)
    ]
    figure = theme.style(go.Figure([*traces, _centroid_marks(plane.place(centroids), analysis)]))
    figure.update_layout(showlegend=False, margin_t=10)
    figure.update_xaxes(title=_label(plane.x_title, 70))
    figure.update_yaxes(title=_label(plane.y_title, 50), visible=not plane.is_line)
    return figure, _caption(plane, len(rows), len(prepared.rows))


def _row_titles(table: Table, rows: Positions, named: bool) -> NDArray[np.str_]:
    titles = [f"Row {row + 1:,}" for row in rows.tolist()]
    if named and (names := row_names(table, rows)):
        titles = [f"{t}: {_label(name, 60)}" for t, name in zip(titles, names, strict=True)]
    return np.array(titles)


def _caption(plane: Plane, drawn: int, rows: int) -> str:
    sentences = ["White circles are centroids.", plane.note]
    if plane.is_line:
        sentences.append("Height is random, only to keep the points apart.")
    if drawn < rows:
        sentences.append(f"{drawn:,} of the {rows:,} rows are drawn.")
    return " ".join(filter(None, sentences))


def _centroid_marks(places: Floats, analysis: Analysis) -> dict[str, Any]:
    k = analysis.result.k
    numbered = k <= MOST_NUMBERED_CENTROIDS
    outline = {"color": [theme.colour(i) for i in range(k)], "width": 3 if numbered else 2}
    return {
        "x": places[:, 0],
        "y": places[:, 1],
        "mode": "markers+text" if numbered else "markers",
        "text": [str(i + 1) for i in range(k)],
        "textfont": {"color": INK, "size": 13},
        "marker": {"color": "white", "size": 24 if numbered else 9, "line": outline},
        "hovertext": [f"Centroid of {chart_text(name)}" for name in analysis.names],
        "hoverinfo": "text",
    }


def swatch(cluster: int) -> str:
    """HTML for a cluster's number in its colour, like its centroid in the scatter."""
    return (
        '<span style="display:inline-block;box-sizing:border-box;min-width:28px;padding:0 3px;'
        f"border:3px solid {theme.colour(cluster)};border-radius:14px;background:white;color:{INK};"
        f'font:600 13px/22px sans-serif;text-align:center">{cluster + 1}</span>'
    )


def heat_map(profiles: list[Profile], names: tuple[str, ...]) -> go.Figure:
    """Means in original units, coloured by how far each lies from the overall mean."""
    lines = charted_lines(profiles)
    is_roomy = len(names) <= MOST_LABELLED_CLUSTERS
    labels = [_label(p.lines[i]) + ("" if p.clustered else " *") for p, i in lines]
    headings = [_label(name, 90 // (len(names) + 1)) for name in names] if is_roomy else []
    headings = [*(headings or map(str, range(1, len(names) + 1))), "All"]
    heat = go.Heatmap(
        z=[[*profile.contrast[i].round(2), 0] for profile, i in lines],
        text=[formatted_means(profile, i) for profile, i in lines],
        customdata=[[f"{chart_text(n)}<br>{label}" for n in (*names, "All")] for label in labels],
        texttemplate="%{text}" if is_roomy else "",
        textfont={"color": INK, "size": 13 if len(names) <= 8 else 10},
        hovertemplate="%{customdata}: %{text}<br>%{z:+.1f} standard deviations<extra></extra>",
        colorscale=LOW_TO_HIGH,
        zmin=-2,
        zmax=2,
        showscale=False,
        xgap=2 if is_roomy else 0,
        ygap=2,
    )
    figure = _with_lines(go.Figure(heat), labels)
    ticks = list(range(len(headings)))[:: -(len(headings) // 25 + 1)]
    return figure.update_xaxes(
        side="top", showgrid=False, ticks="", tickvals=ticks, ticktext=[headings[i] for i in ticks]
    )


def charted_lines(profiles: list[Profile]) -> list[tuple[Profile, int]]:
    """As many lines as can be read: the best clustered ones, with room for some left-out ones."""
    lines = [(profile, i) for profile in profiles for i in range(len(profile.lines))]
    inside = [line for line in lines if line[0].clustered]
    outside = lines[len(inside) :][: max(MOST_LINES - len(inside), MOST_LINES // 4)]
    return inside[: MOST_LINES - len(outside)] + outside


def ranking(profiles: list[Profile]) -> go.Figure:
    """Each column's share of variance that lies between the clusters."""
    shown = list(dict.fromkeys(profile for profile, _ in charted_lines(profiles)))
    bars = go.Bar(
        x=[profile.separation for profile in shown],
        orientation="h",
        marker_color=[theme.ACCENT if profile.clustered else theme.NEUTRAL for profile in shown],
        texttemplate="%{x:.0%}",
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    labels = [_label(profile.name, 22) + ("" if profile.clustered else " *") for profile in shown]
    return _with_lines(go.Figure(bars), labels).update_xaxes(range=[0, 1.25], visible=False)


def _with_lines(figure: go.Figure, labels: list[str]) -> go.Figure:
    """Label the lines by position, so that names such as "2010" are not taken for numbers."""
    theme.style(figure).update_layout(height=50 + LINE_HEIGHT * len(labels), dragmode=False)
    return figure.update_yaxes(
        tickvals=list(range(len(labels))),
        ticktext=labels,
        ticks="",
        ticklabelstandoff=6,
        range=[len(labels) - 0.5, -0.5],
        showgrid=False,
    )


def _label(text: str, most: int = 32) -> str:
    """Cut from the middle, as long names often differ only at the end."""
    if len(text) > most:
        text = f"{text[: most // 2].rstrip()}…{text[-((most - 1) // 2) :].lstrip()}"
    return chart_text(text)
