"""A question and its working as HTML. Every name and text is escaped here."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape

from kmeans_core.charts.palette import colour
from kmeans_core.player.exercises.numbers import amounts, exact, place_text, with_decimals
from kmeans_core.player.exercises.picture import Picture
from kmeans_core.player.exercises.question import Question
from kmeans_core.player.exercises.solution import Iteration, solve


def tag(name: str, text: str, kind: str = "") -> str:
    return f'<{name} class="{kind}">{escape(text)}</{name}>' if text else ""


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The head is text, and the rows are cells that are already HTML."""
    top = "".join(f"<th>{escape(text)}</th>" for text in head)
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<div class="scroll"><table><tr>{top}</tr>{body}</table></div>'


def listed(question: Question, points: Iterable[int]) -> str:
    return ", ".join(question.names[point] for point in points)


def clusters(question: Question, one: Iteration) -> str:
    return ", ".join(f"{{{listed(question, one.members(at))}}}" for at in range(question.k))


def rules(question: Question) -> str:
    hidden = f" The picture leaves out {question.axes[2]}." if question.width == 3 else ""
    return (
        f"Run K-Means with K = {question.k} and {'squared ' * question.squared}Euclidean distance, "
        f"until no point switches. A tie goes to the lower number.{hidden}"
    )


def heading_html(question: Question) -> str:
    return tag("h2", question.heading) + tag("p", question.text, "own-text")


def question_html(question: Question) -> str:
    points = (
        [tag("th", name), *(tag("td", exact(value)) for value in place)]
        for name, place in zip(question.names, question.points, strict=True)
    )
    starts = "; ".join(f"{at + 1} at {place_text(it)}" for at, it in enumerate(question.centroids))
    words = [
        tag("p", rules(question)),
        _table(["Point", *question.axes], points),
        tag("p", f"The centroids start here: {starts}.".replace(", ", ",\u00a0")),
    ]
    picture = Picture(question).svg(question.centroids)
    return heading_html(question) + _beside(picture, words, "beside halves")


def solution_html(question: Question) -> str:
    parts, picture = [tag("h2", f"{question.heading}: solution")], Picture(question)
    for one in solve(question):
        words = [tag("h3", f"Iteration {one.number}"), assignment_html(question, one)]
        words.append(tag("p", convergence(question, one)) if one.number > 1 else "")
        words.append(update_html(question, one) if one.means is not None else "")
        parts.append(_beside(picture.svg(one.centroids, one.labels.tolist()), words))
    return "".join(parts)


def _beside(picture: str, words: list[str], kind: str = "beside") -> str:
    return f'<section class="{kind}">{picture}<div>{"".join(words)}</div></section>'


def assignment_html(question: Question, one: Iteration) -> str:
    """The table of distances, with the smallest of each line marked, and the SSE."""
    rows, ties = [], []
    for point, (name, own) in enumerate(zip(question.names, one.labels.tolist(), strict=True)):
        texts = amounts(one.squares[point], question.squared)
        cells = [tag("td", text) for text in texts]
        cells[own] = f'<td class="nearest" style="--colour:{colour(own)}">{texts[own]}</td>'
        label = f"{name} {place_text(question.points[point])}"
        goes = f"{own + 1}{' (switched)' * (point in one.switched)}"
        rows.append([tag("th", label), *cells, tag("td", goes)])
        ties.append(tag("p", tie(question, one, point), "tie"))
    kind = "Squared distance" if question.squared else "Distance"
    head = (f"Centroid {at + 1}\n{place_text(place)}" for at, place in enumerate(one.centroids))
    terms = " + ".join(amounts([min(squares)])[0].removeprefix("≈ ") for squares in one.squares)
    sse = f"SSE, the sum of the smallest squared distances: {terms} {_equals(one.sse)}."
    return _table([kind, *head, "Cluster"], rows) + "".join(ties) + tag("p", sse)


def tie(question: Question, one: Iteration, point: int) -> str:
    if not (tied := one.tied(point)):
        return ""
    centroids = " and ".join(str(cluster + 1) for cluster in tied)
    name, lowest = question.names[point], tied[0] + 1
    return (
        f"{name} is equally near centroids {centroids}. A tie goes to the lower number, {lowest}."
    )


def update_html(question: Question, one: Iteration) -> str:
    rows = []
    for cluster in range(question.k):
        members = one.members(cluster)
        sums = (mean_of(question, one, cluster, axis) for axis in range(question.width))
        working = "\n".join(sums) if members else "With no points, it stays where it is."
        who = listed(question, members) or "none"
        rows.append([tag("th", str(cluster + 1)), tag("td", who), tag("td", working, "sums")])
    sse = tag("p", f"With the centroids there, the SSE {_equals(one.sse_after)}.")
    return _table(["Centroid", "Its points", "Their mean"], rows) + sse


def mean_of(question: Question, one: Iteration, cluster: int, axis: int) -> str:
    """Such as "x = (2 + 3 + 7) ÷ 3 = 4"."""
    assert one.means is not None
    values = [exact(question.points[point][axis]) for point in one.members(cluster)]
    terms, mean = " + ".join(values).replace("+ −", "− "), with_decimals(one.means[cluster, axis])
    return f"{question.axes[axis]} = ({terms}) ÷ {len(values)} = {mean}"


def convergence(question: Question, one: Iteration) -> str:
    if one.switched:
        return f"{listed(question, one.switched)} switched, so it has not converged."
    return "No point switched, so no mean would move: it has converged."


def _equals(number: Fraction) -> str:
    (text,) = amounts([number])
    return text if text.startswith("≈") else f"= {text}"
