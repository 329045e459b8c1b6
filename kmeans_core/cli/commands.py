"""What `kmeans-lab cluster` and `kmeans-lab assign` do. Notes go to standard error."""

import json
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import pandas as pd

from kmeans_core import limits
from kmeans_core.analysis import Analysis, Settings, analyse
from kmeans_core.analysis.labelled import labelled_rows, silhouette_notes
from kmeans_core.analysis.model import assign as assign_rows
from kmeans_core.analysis.model import model_of
from kmeans_core.analysis.model_file import model_json, read_model
from kmeans_core.analysis.profiles import profiles_of
from kmeans_core.analysis.rows import outlier_notes
from kmeans_core.analysis.run import gap_notes
from kmeans_core.analysis.wording import describe
from kmeans_core.charts import result_tables
from kmeans_core.cli import terminal
from kmeans_core.cli.files import replacing
from kmeans_core.exports import spreadsheets
from kmeans_core.tables.options import ReadOptions
from kmeans_core.tables.phrases import counted
from kmeans_core.tables.prepare import Preparation, check_names, default_preparation
from kmeans_core.tables.read import read_table
from kmeans_core.tables.table import Table


def cluster(arguments: Namespace) -> None:
    _check_paths([arguments.file], arguments.output, arguments.report, arguments.model)
    settings = Settings(**{**_given(arguments, Settings), "k": arguments.k})
    table = _read(arguments)
    preparation = _preparation(table, arguments)
    analysis = analyse(table, preparation, settings, terminal.progress)
    if arguments.names:
        analysis = analysis.renamed(arguments.names)
    terminal.note(*analysis.prepared.notes, *outlier_notes(analysis))
    terminal.note(*(analysis.verdict.sentences if analysis.verdict else gap_notes(analysis)))
    if not analysis.result.converged:
        terminal.note("The run stopped at --maxiter before it converged.")

    if arguments.output:
        terminal.note(*silhouette_notes(analysis))
        _write_rows(arguments.output, labelled_rows(analysis), table)
    if arguments.model:
        with replacing(arguments.model) as file:
            file.write(model_json(model_of(analysis)))
    if arguments.report:
        from kmeans_core.exports.report import report_html  # only this needs Plotly

        with replacing(arguments.report) as file:
            file.write(report_html(analysis))
    terminal.say(*([_as_json(analysis)] if arguments.json else _as_words(analysis)))


def assign(arguments: Namespace) -> None:
    _check_paths([arguments.model, arguments.file], arguments.output)
    with arguments.model.open("rb") as file:
        model = read_model(file.read(limits.MAX_MODEL_BYTES + 1))
    assignment = assign_rows(model, _read(arguments))
    terminal.note(*assignment.notes)
    if arguments.output:
        _write_rows(arguments.output, assignment.labelled_rows(), assignment.table)
    sizes = assignment.sizes.tolist()
    if arguments.json:
        counts = {"rows": len(assignment.table.frame), "rows_used": len(assignment.rows)}
        terminal.say(json.dumps({**counts, "k": len(sizes), "names": model.names, "sizes": sizes}))
    else:
        terminal.say(
            *(f"{n}: {counted(s, 'row')}" for n, s in zip(model.names, sizes, strict=True))
        )


def _check_paths(inputs: list[Path], rows: Path | None, *others: Path | None) -> None:
    """Refuse, before any slow work, to write over an input or where nothing can be written."""
    if rows and rows.suffix.lower() in (".xls", ".ods", ".parquet", ".tsv", ".json"):
        raise ValueError(f"Labelled rows are written as .csv or .xlsx, not {rows.suffix}.")
    outputs = [path for path in (rows, *others) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ValueError("Give each output a file of its own.")
    for path in outputs:
        if path.exists() and any(path.samefile(source) for source in inputs):
            raise ValueError(f"{path} is an input, and would be overwritten. Choose another name.")
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {path.parent} to write {path.name} in.")


def _given(arguments: Namespace, kind: Any) -> dict[str, Any]:
    """The options that the user gave for this dataclass's fields."""
    found = {field.name: getattr(arguments, field.name, None) for field in fields(kind)}
    return {name: value for name, value in found.items() if value is not None}


def _read(arguments: Namespace) -> Table:
    table = read_table(arguments.file, **_given(arguments, ReadOptions))
    terminal.note(*table.notes)
    if arguments.output and _is_workbook(arguments.output):
        spreadsheets.check_fits_xlsx(table)
    return table


def _preparation(table: Table, arguments: Namespace) -> Preparation:
    check_names(table, arguments.exclude)
    if not arguments.columns:
        terminal.note(
            *(f"Not clustered: “{name}” ({why})." for name, why in table.left_out.items())
        )
    features = [n for n in arguments.columns or table.features if n not in arguments.exclude]
    return replace(default_preparation(table, features), **_given(arguments, Preparation))


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def _write_rows(path: Path, frame: pd.DataFrame, table: Table) -> None:
    with replacing(path) as file:
        if _is_workbook(path):
            file.write(spreadsheets.xlsx_bytes(frame, table))
        else:
            spreadsheets.write_csv(file, frame, table)


def _as_json(analysis: Analysis) -> str:
    return json.dumps(
        {
            "rows": len(analysis.table.frame),
            "rows_used": len(analysis.prepared.rows),
            "features": analysis.prepared.columns,
            "k": analysis.result.k,
            "sizes": [int(size) for size in analysis.result.sizes],
            "centroids": analysis.centroids.tolist(),
            "withinss": float(analysis.result.withinss),
        }
    )


def _as_words(analysis: Analysis) -> list[str]:
    result, profiles = analysis.result, profiles_of(analysis)
    lines = [f"K = {result.k}; {result_tables.summary(analysis)}; SSE {result.withinss:,.7g}"]
    for i, name in enumerate(analysis.names):
        lines.append(f"{name}: {result_tables.size_of(analysis, i)}. {describe(profiles, i)}")
    return lines
