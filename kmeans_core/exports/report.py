"""One HTML file that explains a result and opens with no network."""

from html import escape
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from kmeans_core.analysis.advice import KRange, sweep_over
from kmeans_core.analysis.agreement import agreement_with, label_columns
from kmeans_core.analysis.profiles import Profile, profiles_of
from kmeans_core.analysis.rows import outlier_notes
from kmeans_core.analysis.run import Analysis, gap_notes, runs_of
from kmeans_core.analysis.wording import describe, suggested_names
from kmeans_core.charts import k_charts, result_charts, result_tables, spread_chart, theme
from kmeans_core.charts.scatter import scatter
from kmeans_core.exports.method import METHOD, method_facts
from kmeans_core.selection.curves import curves_at
from kmeans_core.selection.sweep import Sweep
from kmeans_core.selection.verdict import NO_GAP, SCOPE
from kmeans_core.tables.row_names import NAMING

# Whatever the data holds, the browser is told to fetch nothing.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:"
)
WORTH_REPORTING = 0.3  # the adjusted Rand index from which a left-out column gets a section


def report_html(analysis: Analysis, name_rows: bool = False) -> bytes:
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
        f'<script type="module">{theme.SAVING.read_text("utf-8")}mount();</script>',
        _tag("h1", title),
        _tag("p", f"K = {analysis.result.k}; {result_tables.summary(analysis)}", "quiet"),
        *_segments(analysis, profiles, name_rows),
        *_profiles(analysis, profiles),
        *_known_labels(analysis),
        *_why_this_k(analysis),
        *_method(analysis, name_rows),
        _tag("p", "Made with K-Means Lab.", "quiet"),
        "</html>\n",
    ]
    return "\n".join(parts).encode()


def _segments(analysis: Analysis, profiles: list[Profile], name_rows: bool) -> list[str]:
    usual = [f"Cluster {number + 1}" for number in range(analysis.result.k)]
    names = zip(analysis.names, usual, suggested_names(profiles), strict=True)
    titles = [suggested if name == unnamed else name for name, unnamed, suggested in names]
    rows = [
        f"<tr><th>{result_charts.swatch(i)}</th><td>{_tag('b', titles[i])}{_tag('span', size)}"
        f"{_tag('p', describe(profiles, i))}</td></tr>"
        for i, size in enumerate(result_tables.sizes_of(analysis))
    ]
    notes = [*gap_notes(analysis), *outlier_notes(analysis, name_rows)]
    figure, caption = scatter(
        analysis, analysis.viewing.columns, name_rows, analysis.viewing.arrows
    )
    return [
        _tag("h2", "The segments"),
        _rows(rows, "segments"),
        *(_tag("p", note, "note") for note in notes),
        _figure(caption, figure.update_layout(height=480 if name_rows else 400)),
    ]


def _profiles(analysis: Analysis, profiles: list[Profile]) -> list[str]:
    heat_map = result_charts.heat_map(profiles, analysis.names, letters=55)
    parts = [
        _tag("h2", "Profiles"),
        _figure(result_tables.profile_caption(analysis, profiles), heat_map),
    ]
    if shown := spread_chart.spread_columns(profiles)[: 2 * spread_chart.MOST_COLUMNS]:
        spread = spread_chart.spread_chart(analysis, shown).update_annotations(font_size=11)
        parts += [_tag("h3", "Spread"), _figure(spread_chart.CAPTION, spread)]
    return [
        *parts,
        _tag("h3", "The numbers"),
        _table(result_tables.profile_table(analysis, profiles)),
        _tag("p", f"Separation: {result_tables.RANKING_CAPTION.lower()}", "quiet"),
    ]


def _why_this_k(analysis: Analysis) -> list[str]:
    k, sweep = analysis.result.k, _sweep_through(analysis)
    verdict, curves = sweep.verdict, curves_at(sweep)
    if k == verdict.k:
        reasons = (reason for reason in verdict.reasons if reason not in (NO_GAP, SCOPE))
        why = " ".join([f"{k} is the suggested K, by silhouette and gaps.", *reasons])
    else:
        how = "is the advised alternative" if k == verdict.runner_up else "was chosen by hand"
        why = f"K = {k} {how}. The suggested K, by silhouette and gaps, is {verdict.k}."
    charts = k_charts.elbow(curves, k), k_charts.silhouette_curve(curves, k)
    caption = (
        "Left: the SSE falls with every added cluster, so look for a bend. Right: the higher the "
        f"silhouette, the better apart the clusters are. The grey band is K = {k}."
    )
    if len(sweep.runs.table) < len(analysis.prepared.rows):
        caption += f" Both are of a sample of {len(sweep.runs.table):,} rows."
    return [
        _tag("h2", f"Why K = {k}"),
        _tag("p", why),
        _figure(caption, *(go.Figure(chart).update_layout(height=320) for chart in charts)),
    ]


def _sweep_through(analysis: Analysis) -> Sweep:
    """The sweep that the advice rests on, in a range that holds the analysis's K."""
    k, sweep = analysis.result.k, analysis.sweep
    if not sweep or k not in sweep.ks:
        runs = sweep.runs if sweep else runs_of(analysis.prepared, analysis.settings)
        sweep = sweep_over(runs, KRange())
        if k not in sweep.ks:
            sweep = sweep_over(runs, KRange(last=k))
    return sweep.sample or sweep


def _known_labels(analysis: Analysis) -> list[str]:
    reasons = analysis.table.left_out
    for column in [name for name in label_columns(analysis) if reasons.get(name) not in NAMING][:1]:
        agreement = agreement_with(analysis, column)
        if agreement.adjusted_rand >= WORTH_REPORTING:
            table = result_tables.cross_table(agreement, analysis.names)
            return [_tag("h3", "Known labels"), _tag("p", agreement.summary), _table(table)]
    return []


def _method(analysis: Analysis, name_rows: bool) -> list[str]:
    facts = method_facts(analysis, name_rows).items()
    rows = [f"<tr>{_tag('th', name)}{_tag('td', fact)}</tr>" for name, fact in facts]
    return [_tag("h2", "Method"), _tag("p", METHOD), _rows(rows, "words")]


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>"


def _rows(rows: list[str], style: str) -> str:
    return f'<div class="scroll"><table class="{style}">{"".join(rows)}</table></div>'


def _table(frame: pd.DataFrame) -> str:
    table = frame.to_html(index=False, border=0, classes="figures", escape=True)
    return f'<div class="scroll">{table}</div>'


def _figure(caption: str, *charts: go.Figure) -> str:
    return f"<figure>{''.join(map(_chart, charts))}{_tag('figcaption', caption, 'quiet')}</figure>"


def _chart(figure: go.Figure) -> str:
    figure.update_layout(font_family="system-ui, sans-serif", font_size=11)
    figure.update_xaxes(tickfont_size=11).update_yaxes(tickfont_size=11)
    return str(figure.to_html(full_html=False, include_plotlyjs=False, config=theme.CONFIG))
