"""One look for every chart."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go

from kmeans_core.charts.palette import COLOURS

ACCENT = COLOURS[0]
INK = "#1B1F24"
NEUTRAL = "#8A8F98"
GRID = "rgba(138, 143, 152, 0.2)"
CLEAR = "rgba(0, 0, 0, 0)"

SAVING = Path(__file__).with_name("saving.js")
CONFIG: dict[str, Any] = {
    "displaylogo": False,
    "showSendToCloud": False,  # that button would post the user's data to another host
    "responsive": True,
    "modeBarButtonsToRemove": ["toImage", "select2d", "lasso2d", "autoScale2d"],  # see saving.js
}


def style(figure: go.Figure) -> go.Figure:
    """Give a figure the house style. Text colour is left to the page, light or dark."""
    axis = {"gridcolor": GRID, "zeroline": False, "automargin": True, "tickfont_size": 13}
    figure.update_layout(
        template=go.layout.Template(),
        colorway=COLOURS,
        paper_bgcolor=CLEAR,
        plot_bgcolor=CLEAR,
        font_size=14,
        modebar={"bgcolor": CLEAR, "color": NEUTRAL, "activecolor": ACCENT},
        margin={"l": 10, "r": 10, "t": 30, "b": 10},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    )
    return figure.update_xaxes(axis).update_yaxes(axis)
