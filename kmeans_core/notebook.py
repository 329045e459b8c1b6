"""`show` puts a run or a sweep in a notebook cell.

Each is a small page of its own in a frame, so it needs no extension, network or other cell.
"""

import html
from dataclasses import dataclass

import numpy as np

from kmeans_core import limits
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.dataset import dataset_from
from kmeans_core.analysis.settings import Settings
from kmeans_core.player import page
from kmeans_core.player.film import film_of
from kmeans_core.player.state import State
from kmeans_core.selection.sweep import Sweep
from kmeans_core.selection.verdict import ANSWERS
from kmeans_core.tables.phrases import counted

MOST_FACTS = 40_000  # fewer than in a file, as a notebook may hold many runs


@dataclass(frozen=True)
class Output:
    """What Jupyter displays. A notebook that is not trusted gets the text."""

    text: str
    page: str
    height: int

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return (
            f'<div><iframe title="K-Means Lab" srcdoc="{html.escape(self.page)}" allowfullscreen '
            f'style="width: 100%; height: {self.height}px; border: 0"></iframe></div>'
        )


def show(found: Result | Sweep) -> None:
    """Play a result of `kmeans` or `lloyd`, or draw the curves of `sweep_k`."""
    output = output_of(found)
    try:
        from IPython.display import display
    except ImportError:
        raise RuntimeError("show() draws in a notebook. Elsewhere, use print().") from None
    display(output)  # type: ignore[no-untyped-call]


def output_of(found: Result | Sweep) -> Output:
    if isinstance(found, Result):
        return Output(repr(found), _player(found), 610)
    if isinstance(found, Sweep):
        sweep = found.sample or found
        return Output(repr(sweep), _curves(sweep, found.sample is not None), 400)
    raise TypeError(
        f"show() takes what kmeans, lloyd or sweep_k returns, not {type(found).__name__}."
    )


def _player(result: Result) -> str:
    if result.k > limits.MAX_K:
        raise ValueError(f"The player shows at most {limits.MAX_K} clusters, not {result.k:,}.")
    points = result.history[-1].points
    numbered = [f"Column {number + 1}" for number in range(points.width)]
    names = [str(name) for name in points.names]
    columns = names if len(set(names)) == points.width else numbered
    data = dataset_from(points.columns.T, columns, counted(points.count, "row"))
    return page.animation_html(film_of(State(data, Settings(result.k), best=result)), MOST_FACTS)


def _curves(sweep: Sweep, is_sample: bool) -> str:
    verdict = sweep.verdict
    words = [f"Are they separate? {ANSWERS[verdict.strength]}.", *verdict.reasons]
    words += [f"The curves are of a sample of {len(sweep.runs.table):,} rows."] * is_sample
    message = {
        "ks": sweep.ks,
        "chosen": verdict.k,
        "words": " ".join(words),
        "sse": sweep.withinss.tolist(),
        "silhouette": [None if np.isnan(mean) else mean for mean in sweep.silhouette.tolist()],
    }
    return page.whole_page(verdict.headline, page.markup("sweep.html"), message, "sweep.js")
