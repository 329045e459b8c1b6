"""Preparing, explaining and writing a result, in the library and on the command line."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from kmeans_core import read_table
from kmeans_core.analysis import Settings, analyse
from kmeans_core.analysis.labelled import labelled_rows
from kmeans_core.analysis.model import assign, model_of
from kmeans_core.analysis.profiles import profiles_of
from kmeans_core.charts import result_charts
from kmeans_core.exports.report import report_html
from kmeans_core.exports.spreadsheets import csv_bytes, xlsx_bytes
from kmeans_core.tables.prepare import default_preparation, prepare
from tests.benchmarks.measure import duration, print_header, print_row, timed

SIZES = (1_000, 100_000, 1_000_000)
MOST_XLSX_ROWS = 100_000


def made_csv(rows):
    rng = np.random.default_rng(rows)
    points = 2 * rng.normal(size=(6, 10))[rng.integers(6, size=rows)] + rng.normal(size=(rows, 10))
    return csv_bytes(pd.DataFrame(points.round(4)).add_prefix("x"))


def times_for(rows):
    table = read_table(io.BytesIO(made_csv(rows)), name="made.csv")
    preparation = default_preparation(table)
    analysis = analyse(table, preparation, Settings(k=6))
    labelling, labelled = timed(lambda: labelled_rows(analysis))
    jobs = {
        "Prepare": lambda: prepare(table, preparation),
        "Profiles and scatter": lambda: (profiles_of(analysis), result_charts.scatter(analysis)),
        "HTML report": lambda: report_html(analysis),
        "Assign the same rows": lambda: assign(model_of(analysis), table),
        "Write CSV": lambda: csv_bytes(labelled, table),
        "The same with pandas' `to_csv`": lambda: labelled.to_csv(index=False),
    }
    if rows <= MOST_XLSX_ROWS:
        jobs["Write Excel"] = lambda: xlsx_bytes(labelled, table)
    found = {name: timed(job)[0] for name, job in jobs.items()}
    return {"Label rows, with silhouettes": labelling, **found}


def command_times(rows, folder):
    """Whole runs, from starting Python to the last file written."""
    table, model, out = (str(folder / name) for name in ("made.csv", "model.json", "out.csv"))
    Path(table).write_bytes(made_csv(rows))
    lab = ["-m", "kmeans_core"]
    cluster = [*lab, "cluster", table]
    commands = {
        "Python with `pandas.read_csv` alone": ["-c", f"import pandas; pandas.read_csv({table!r})"],
        "`--help`": [*lab, "--help"],
        "`cluster -k 6 --model`": [*cluster, "-k", "6", "--model", model],
        "`cluster -k 6 -o`": [*cluster, "-k", "6", "-o", out],
        "`cluster`, suggesting K": cluster,
        "`assign -o`": [*lab, "assign", model, table, "-o", out],
    }
    python = partial(subprocess.run, check=True, capture_output=True)
    return {
        name: timed(partial(python, [sys.executable, *words]))[0]
        for name, words in commands.items()
    }


def print_times(title, columns):
    print_header(title, "Job", *(f"{n:,} rows" for n in SIZES))
    for job in columns[0]:
        print_row(job, *(duration(found[job]) if job in found else "–" for found in columns))


def run(data: Path | None) -> None:
    print_times("Results and exports, 10 columns, K=6", [times_for(rows) for rows in SIZES])
    with tempfile.TemporaryDirectory() as folder:
        times = [command_times(rows, Path(folder)) for rows in SIZES]
    print_times("The command line, 10 columns", times)
