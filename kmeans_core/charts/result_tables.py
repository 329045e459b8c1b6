"""The tables and sentences that explain a result, shared by the page and the report."""

import pandas as pd

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.agreement import Agreement
from kmeans_core.analysis.labelled import unused_names
from kmeans_core.analysis.model import Assignment
from kmeans_core.analysis.profiles import Profile
from kmeans_core.analysis.rows import Examples, Positions
from kmeans_core.analysis.wording import formatted_means
from kmeans_core.charts.result_charts import charted_lines
from kmeans_core.tables.phrases import counted
from kmeans_core.tables.table import as_texts

SCALED = {
    "standard": "standardised",
    "minmax": "scaled from 0 to 1",
    "robust": "scaled by median and quartiles",
    "none": "unscaled",
}
RANKING_CAPTION = "The share of each column's variance that lies between the clusters."


def summary(analysis: Analysis) -> str:
    """Such as "342 of 344 rows, 4 columns, standardised"."""
    used, preparation = len(analysis.prepared.rows), analysis.prepared.preparation
    rows = counted(len(analysis.table.frame), "row")
    return (
        f"{rows if used == len(analysis.table.frame) else f'{used:,} of {rows}'}, "
        f"{counted(len(preparation.features), 'column')}, "
        f"{'log, ' * preparation.log}{SCALED[preparation.scaling]}"
    )


def size_of(analysis: Analysis, cluster: int) -> str:
    size = int(analysis.result.sizes[cluster])
    share = size / len(analysis.prepared.rows)
    return f"{counted(size, 'row')} ({'<1%' if share < 0.01 else f'{share:.0%}'})"


def size_table(assignment: Assignment) -> pd.DataFrame:
    return pd.DataFrame({"Cluster": assignment.model.names, "Rows": assignment.sizes})


def profile_caption(analysis: Analysis, profiles: list[Profile]) -> str:
    caption = "Means in original units: orange is above the overall mean, blue below."
    if analysis.prepared.preparation.log:
        caption += " Clustered columns were averaged on the log scale, as the centroids are."
    if not all(profile.clustered for profile in profiles):
        caption += " Columns marked * were not clustered."
    charted, lines = len(charted_lines(profiles)), sum(len(p.lines) for p in profiles)
    if charted < lines:
        caption += f" The {charted} that separate best are drawn; the table has all {lines:,}."
    return caption


def profile_table(profiles: list[Profile], names: tuple[str, ...]) -> pd.DataFrame:
    """Every column's mean in each cluster and overall, the best separating first."""
    column, *last = unused_names(["Column", "All rows", "Separation"], list(names))
    lines = [
        [line + ("" if p.clustered else " *"), *formatted_means(p, i), f"{p.separation:.0%}"]
        for p in profiles
        for i, line in enumerate(p.lines)
    ]
    return pd.DataFrame(lines, columns=[column, *names, *last])


def cross_table(agreement: Agreement, names: tuple[str, ...]) -> pd.DataFrame:
    table = pd.DataFrame(agreement.counts, columns=list(names))
    (heading,) = unused_names([agreement.column], list(names))
    table.insert(0, heading, agreement.labels)
    return table


def example_tables(analysis: Analysis, examples: Examples) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The typical and the borderline rows, as the user wrote them."""
    written = analysis.table.as_written()
    number, neighbour = unused_names(["Row", "Nearly in"], list(written.columns))

    def rows_at(positions: Positions) -> pd.DataFrame:
        rows = (
            written.iloc[positions].apply(as_texts).astype("str").fillna("").reset_index(drop=True)
        )
        return pd.concat([pd.Series(positions + 1, name=number), rows], axis=1)

    borderline = rows_at(examples.borderline)
    borderline.insert(1, neighbour, [analysis.names[i] for i in examples.neighbours])
    return rows_at(examples.typical), borderline
