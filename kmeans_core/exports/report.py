"""One HTML file that explains a result and opens with no network."""

from html import escape
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.agreement import agreement_with, label_columns
from kmeans_core.analysis.profiles import Profile, profiles_of, unclustered_columns
from kmeans_core.analysis.rows import outlier_notes
from kmeans_core.analysis.run import gap_notes
from kmeans_core.analysis.wording import describe
from kmeans_core.charts import result_charts, result_tables, theme
from kmeans_core.selection.silhouette import silhouettes_of

# Whatever the data holds, the browser is told to fetch nothing.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:"
)
WORTH_REPORTING = 0.3  # the adjusted Rand index from which a left-out column gets a section
METHOD = (
    "K-Means puts each row with the nearest of K centroids, moves each centroid to the mean of its "
    "rows, and repeats. Of several starts it keeps the one with the lowest sum of squared "
    "distances (SSE). It always returns K clusters, whether or not the data has natural groups."
)


def report_html(analysis: Analysis) -> bytes:
    """Each helper below takes plain text and escapes it."""
    profiles = profiles_of(analysis)
    title = f"Clusters in {analysis.table.name}"
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        _tag("title", title),
        f"<style>{Path(__file__).with_suffix('.css').read_text()}</style>",
        f"<script>{get_plotlyjs()}</script>",
        _tag("h1", title),
        _tag("p", f"K = {analysis.result.k}; {result_tables.summary(analysis)}", "quiet"),
        *_clusters(analysis, profiles),
        *_profiles(analysis, profiles),
        *_known_labels(analysis),
        *_method(analysis),
        _tag("p", "Made with K-Means Lab.", "quiet"),
        "</html>\n",
    ]
    return "\n".join(parts).encode()


def _clusters(analysis: Analysis, profiles: list[Profile]) -> list[str]:
    verdict = analysis.verdict
    notes = [" ".join(verdict.sentences)] if verdict else gap_notes(analysis)
    notes += [*analysis.prepared.notes, *outlier_notes(analysis)]
    rows = [
        f"<tr><th>{result_charts.swatch(i)}</th>{_tag('th', name)}"
        f"{_tag('td', result_tables.size_of(analysis, i))}{_tag('td', describe(profiles, i))}</tr>"
        for i, name in enumerate(analysis.names)
    ]
    figure, caption = result_charts.scatter(analysis)
    return [
        *(_tag("p", note, "note") for note in notes),
        _tag("h2", "The clusters"),
        _rows(rows),
        _chart(figure.update_layout(height=500, margin_t=30)),
        _tag("p", caption, "quiet"),
    ]


def _profiles(analysis: Analysis, profiles: list[Profile]) -> list[str]:
    return [
        _tag("h2", "Profiles"),
        _tag("p", result_tables.profile_caption(analysis, profiles), "quiet"),
        _chart(result_charts.heat_map(profiles, analysis.names)),
        _tag("h2", "What separates the clusters"),
        _tag("p", result_tables.RANKING_CAPTION, "quiet"),
        _chart(result_charts.ranking(profiles)),
        _tag("h2", "All the figures"),
        _table(result_tables.profile_table(profiles, analysis.names)),
    ]


def _known_labels(analysis: Analysis) -> list[str]:
    for column in label_columns(analysis)[:1]:
        agreement = agreement_with(analysis, column)
        if agreement.adjusted_rand >= WORTH_REPORTING:
            table = result_tables.cross_table(agreement, analysis.names)
            return [_tag("h2", "Known labels"), _tag("p", agreement.summary), _table(table)]
    return []


def _method(analysis: Analysis) -> list[str]:
    table, prepared, result = analysis.table, analysis.prepared, analysis.result
    features = prepared.preparation.features
    left_out = [
        f"{name} ({table.left_out.get(name, 'not chosen')})"
        for name in unclustered_columns(analysis)
    ]
    filled = prepared.preparation.missing == "median"
    facts = {
        "Data": f"{table.name}: {result_tables.summary(analysis)}",
        "Reading": " ".join(table.notes),
        "Clustered": ", ".join(features),
        "Not clustered": ", ".join(left_out),
        "Incomplete rows": "filled with the median" if filled else "left out",
        "Settings": ", ".join(f"{n} = {value}" for n, value in analysis.settings.options.items()),
        "Run": _other_run(analysis),
        "Converged": "yes" if result.converged else "no: it stopped at maxiter",
        "SSE": f"{result.withinss:,.7g}, after scaling",
        "Mean silhouette": _silhouette(analysis),
    }
    rows = [f"<tr>{_tag('th', n)}{_tag('td', fact)}</tr>" for n, fact in facts.items() if fact]
    return [_tag("h2", "Method and settings"), _tag("p", METHOD), _rows(rows)]


def _other_run(analysis: Analysis) -> str:
    if analysis.result is analysis.best:
        return ""
    start = analysis.viewing.start
    which = "From centroids placed by hand" if start is None else f"Start {start + 1}"
    return f"{which}. The best run found has an SSE of {analysis.best.withinss:,.7g}."


def _silhouette(analysis: Analysis) -> str:
    if analysis.result.k == 1:
        return ""
    (found,) = silhouettes_of(analysis.prepared.points, [analysis.result.cluster])
    error = "" if found.exact else f" ± {found.error:.3f}, from a sample"
    return f"{found.mean:.3f}{error} (1 means well apart, 0 overlapping)"


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>"


def _rows(rows: list[str]) -> str:
    return f'<div class="scroll"><table class="words">{"".join(rows)}</table></div>'


def _table(frame: pd.DataFrame) -> str:
    table = frame.to_html(index=False, border=0, classes="figures", escape=True)
    return f'<div class="scroll">{table}</div>'


def _chart(figure: go.Figure) -> str:
    figure.update_layout(font_family="system-ui, sans-serif")
    return str(figure.to_html(full_html=False, include_plotlyjs=False, config=theme.CONFIG))
