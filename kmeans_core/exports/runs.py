"""A run to take away: the animation as one HTML file, and its iterations as a table."""

import html
import json
from dataclasses import replace

import numpy as np
import pandas as pd
from plotly.offline import get_plotlyjs

from kmeans_core.arrays import Ints
from kmeans_core.exports.spreadsheets import csv_bytes
from kmeans_core.player import page
from kmeans_core.player.facts import facts_of
from kmeans_core.player.film import Film
from kmeans_core.player.moments import has_exact_silhouettes, mean_silhouettes

MOST_FACTS = 600_000  # numbers about single points that a file carries
MOST_LISTED_MEMBERS = 1_000  # rows: of more, a cluster's would not fit a spreadsheet's cell
MOST_POINTS_WITH_FACTS = 3_000  # their silhouettes take time that grows with the square

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="K-Means Lab animation, version 1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
html {{ color-scheme: light dark; background: light-dark(#fff, #171614); }}
body {{ --above: 3rem; margin: 0 min(1.5rem, 3vw); font-family: Helvetica, Arial, sans-serif; }}
h1 {{ margin: 0; font-size: 1.15rem; line-height: 3rem; overflow: hidden; white-space: nowrap; }}
{styles}
</style>
<h1>{title}</h1>
{markup}
<script type="application/json" id="message">{message}</script>
<script>{plotly}</script>
<script type="module">{script}</script>
</html>
"""


def animation_html(film: Film) -> str:
    """It plays offline, in the same player as the app's."""
    count = len(film.scene.rows)
    fits = (
        count * len(film.moments) * (film.run.k + 3) <= MOST_FACTS
        and count <= MOST_POINTS_WITH_FACTS
    )
    message = {
        "film": json.dumps(json.loads(film.json) | {"row_names": []}),  # the file gets handed out
        "facts": facts_of(film, np.arange(count)) if fits else {},
        "allowed": [],
        "opens": "playing",
    }
    return _PAGE.format(
        title=html.escape(f"K-Means on {film.state.data.name}, K = {film.run.k}"),
        styles=page.styles(),
        markup=page.markup(),
        # With no "<" in it, no name can close the script element.
        message=json.dumps(message, separators=(",", ":")).replace("<", "\\u003c"),
        plotly=get_plotlyjs(),
        script=page.script("in_file.js"),
    )


def iteration_table(film: Film) -> pd.DataFrame:
    """One line for each cluster at each step. Sizes, switches and SSE are exact, on all rows."""
    data, run, scene = film.state.data, film.run, film.scene
    sizes, costs, drawn_labels = [], [], []
    switched: list[int | None] = []
    before: Ints | None = None
    for step in run.history:
        labels = step.labels
        costs.append(replace(step, known_labels=labels).withinss)  # so as not to label twice
        sizes.append(np.bincount(labels, minlength=run.k))
        switched.append(None if before is None else int((labels != before).sum()))
        drawn_labels.append(labels[scene.rows])
        before = labels
    estimated = "" if has_exact_silhouettes(scene) else " (estimated)"
    steps = pd.DataFrame(
        {
            "iteration": range(len(run.history)),
            "stage": [step.stage for step in run.history],
            "points switched": pd.array(switched, dtype="Int64"),
            "SSE": costs,
            f"mean silhouette{estimated}": mean_silhouettes(scene, drawn_labels),
        }
    )
    table = steps.loc[steps.index.repeat(run.k)].reset_index(drop=True)
    table["cluster"] = np.tile(np.arange(1, run.k + 1), len(steps))
    table["name"] = list(film.names) * len(steps)
    table["size"] = np.concatenate(sizes)
    centroids = pd.DataFrame(
        np.concatenate([step.centroids for step in run.history]),
        columns=[f"centroid {title}" for title in data.titles],
    )
    table = pd.concat([table, centroids], axis=1)
    if len(data.rows) <= MOST_LISTED_MEMBERS and not scene.is_sample:
        names = np.array(scene.names or scene.short_names)
        table["members"] = [
            ", ".join(names[labels == cluster])
            for labels in drawn_labels
            for cluster in range(run.k)
        ]
    return table


def iteration_csv(film: Film) -> bytes:
    return csv_bytes(iteration_table(film))
