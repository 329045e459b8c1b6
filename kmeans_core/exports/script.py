"""A few lines of Python that give the same clusters again."""

from dataclasses import asdict
from typing import Any

from kmeans_core.analysis import Analysis


def python_script(analysis: Analysis, file: str, sample: str | None = None) -> str:
    """Read `file`, or load the sample. Users' text enters only through repr(), so it cannot run."""
    k, options = analysis.result.k, _keywords(analysis.settings.options)

    fit, call, viewing = "kmeans", f"kmeans(prepared.points, {k}, {options})", analysis.viewing
    if viewing.start is not None:
        call += f".starts[{viewing.start}]"
    elif viewing.placed:
        maxiter = analysis.settings.maxiter_when_placed
        fit, call = "lloyd", f"lloyd(prepared.points, {viewing.placed}, maxiter={maxiter})"

    imports = ["from kmeans_core.tables.prepare import Preparation, prepare"]
    if sample:
        imports = [f"from kmeans_core import {fit}", *imports]
        imports.append("from kmeans_core.tables.samples import load_sample")
        load = f"load_sample({sample!r})"
    else:
        imports = [f"from kmeans_core import {fit}, read_table", *imports]
        overrides = _keywords(asdict(analysis.table.options))
        load = f"read_table({', '.join(filter(None, [repr(file), overrides]))})"

    lines = [
        *imports,
        "",
        f"table = {load}",
        f"preparation = Preparation({_keywords(asdict(analysis.prepared.preparation))})",
        "prepared = prepare(table, preparation)",
        f"result = {call}",
        "",
        f"names = {list(analysis.names)!r}",
        "rows = table.frame.iloc[prepared.rows]",
        "print(result)",
        "print(rows.set_axis([names[i] for i in result.cluster]))",
    ]
    return "\n".join(lines) + "\n"


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items() if value is not None)
