"""What each page of the site shows, as plain data. `web/view.d.ts` declares the same."""

from typing import Any

from kmeans_core.analysis.link import LessonLink
from kmeans_core.charts import k_charts
from kmeans_core.charts.projection import drawn_rows, plane_of
from kmeans_core.charts.thumbnail import MOST_POINTS, thumbnail_uri
from kmeans_core.lessons import places
from kmeans_core.lessons.lesson import Play
from kmeans_core.player.exercises.desk import Desk
from kmeans_core.player.exercises.practice import sheet_of
from kmeans_core.player.exercises.working import question_html, solution_html
from kmeans_core.selection.curves import curves_at, highest_sse, last_iteration
from kmeans_core.selection.verdict import ANSWERS
from kmeans_core.static_site.watching import Sweeping

View = dict[str, Any]


def advice(sweeping: Sweeping, k: int, iteration: int | None) -> View:
    sweep, last = sweeping.sweep, last_iteration(sweeping.sweep)
    iteration = None if iteration is None or iteration > last else iteration
    verdict, curves = sweep.verdict, curves_at(sweep, iteration)
    top = None if iteration is None else highest_sse(sweep)
    choices = {"Suggested": verdict.k, "Alternative": verdict.runner_up}
    return {
        "headline": verdict.headline,
        "strength": verdict.strength,
        "answer": ANSWERS[verdict.strength],
        "reasons": " ".join(verdict.reasons),
        "choices": [_choice(sweeping, role, one) for role, one in choices.items() if one],
        "iteration": iteration,
        "last_iteration": last,
        "figures": [
            k_charts.elbow(curves, k, sweeping.noise, sweep.withinss, top),
            k_charts.silhouette_curve(curves, k, sweep.silhouette),
        ],
    }


def _choice(sweeping: Sweeping, role: str, k: int) -> View:
    cluster = sweeping.sweep.results[k].cluster
    rows = drawn_rows(cluster, MOST_POINTS)
    shown = plane_of(sweeping.data).scatter(sweeping.data.points[rows])
    return {"role": role, "k": k, "picture": thumbnail_uri(shown, cluster[rows])}


def lesson(place: LessonLink) -> View:
    is_played = isinstance(places.case_at(place), Play)
    return {
        "name": place.lesson,
        "case": place.case,
        "k": places.k_at(place),
        "exhibit": None if is_played else exhibit_file(place),
    }


def exhibit_file(place: LessonLink) -> str:
    """Where the build puts an experiment that cannot change."""
    return f"exhibits/{place.lesson}-{place.case + 1}-{places.k_at(place) or 'all'}.json"


def desk(desk: Desk) -> View:
    return {"fields": vars(desk.draft), "seed": desk.seed, "can_go_back": desk.can_go_back}


def sheet(desk: Desk, tab: str) -> View:
    question = desk.draft.question()
    if tab == "practise":
        return {"sheet": sheet_of(question)}
    return {"html": (solution_html if tab == "solution" else question_html)(question)}
