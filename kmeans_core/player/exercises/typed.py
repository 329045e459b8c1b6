"""A question as a lecturer types or pastes it, which is also how it travels in a link."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from kmeans_core import limits
from kmeans_core.analysis.link import VERSION
from kmeans_core.player.exercises.numbers import place_text
from kmeans_core.player.exercises.question import Place, Question

POINTS_HELP = (
    "One to a line, such as A1 (2, 10). Or paste them from a spreadsheet or an exam paper."
)
CENTROIDS_HELP = "Points' names, or places in brackets: A1, B1, (4.5, 2)."

_NUMBER = r"[+-]?(\d{1,9}([.,]\d{1,9})?|\.\d{1,9}|\d{1,9}/[1-9]\d{0,8})"
_BRACKETS = r"([^()\[\]]*)[(\[]([^()\[\]]*)[)\]]"
_NAME_COLUMN = r"(?i)point|name|id|label|no\.?|#|subject|object|individual"


@dataclass(frozen=True)
class Draft:
    """The fields as they stand, which may not make a question yet."""

    points: str
    centroids: str
    title: str = ""
    text: str = ""
    distance: str = "squared"

    def question(self) -> Question:
        if self.distance not in ("squared", "plain"):
            raise ValueError("The distance must be squared or plain.")
        columns, named = read_points(self.points)
        names, points = (tuple(name for name, _ in named), tuple(place for _, place in named))
        centroids = _read_centroids(self.centroids, dict(named))
        title, text = " ".join(self.title.split()), self.text.strip()
        return Question(names, points, centroids, columns, self.distance == "squared", title, text)


FIRST_DRAFT = Draft("P1 (1, 1)\nP2 (2, 1)\nP3 (3, 4)\nP4 (7, 3)\nP5 (8, 5)\nP6 (9, 4)", "P1, P2")


def draft_of(question: Question) -> Draft:
    points = dict(zip(question.names, question.points, strict=True))
    by_place = {place: name for name, place in points.items()}
    return Draft(
        "\n".join(f"{name} {place_text(place)}" for name, place in points.items()),
        ", ".join(by_place.get(place) or place_text(place) for place in question.centroids),
        question.title,
        question.text,
        "squared" if question.squared else "plain",
    )


def query_of(draft: Draft) -> dict[str, str]:
    """Empty for the first question, and while the fields make none."""
    try:
        draft.question()
    except ValueError:
        return {}
    fields = {name: value for name, value in vars(draft).items() if value}
    return {} if draft == FIRST_DRAFT else {"v": VERSION, **fields}


def draft_from(query: Mapping[str, str]) -> Draft:
    fields = {name: query[name] for name in Draft.__annotations__ if name in query}
    draft = Draft(**{"centroids": "", **fields})
    draft.question()
    return draft


def read_points(text: str) -> tuple[tuple[str, ...], list[tuple[str, Place]]]:
    """The columns' names, if a header gives them, and each point with its name."""
    if len(text) > limits.MAX_TYPED_POINTS:
        raise ValueError(f"A question has at most {limits.MAX_QUESTION_POINTS} points.")
    lines = [line.strip() for line in text.replace("−", "-").splitlines() if line.strip()]
    has_header = len(lines) > 1 and not any(
        map(_is_number, _fields(re.sub(r"[()]", " ", lines[0])))
    )
    header = _fields(lines.pop(0)) if has_header else []
    names_first = bool(header and re.fullmatch(_NAME_COLUMN, header[0]))
    found = [point for line in lines for point in _points_in(line, names_first)]
    if len(found) == 1 and not found[0][0]:  # a lone list of numbers is one column
        found = [("", (value,)) for value in found[0][1]]
    if not found:
        raise ValueError("Type a few points, one to a line, such as A1 (2, 10).")
    columns = tuple(header[-len(found[0][1]) :]) if len(header) >= len(found[0][1]) else ()
    return columns, [(name or f"P{at + 1}", place) for at, (name, place) in enumerate(found)]


def _points_in(line: str, names_first: bool = False) -> list[tuple[str, Place]]:
    """A1 (2, 10), A2 (2, 5) or one row of a table: a name, perhaps, and then the numbers."""
    if bracketed := re.findall(_BRACKETS, line):
        if rest := re.sub(_BRACKETS, "", line).strip(" ,;."):
            raise _not_a_point(rest)
        return [(_tidy(name), _place(_fields(inside), line)) for name, inside in bracketed]
    fields = _fields(line)
    words = next((at for at, field in enumerate(fields) if _is_number(field)), len(fields))
    words = max(words, names_first)
    return [(_tidy(" ".join(fields[:words])), _place(fields[words:], line))]


def _fields(line: str) -> list[str]:
    """Where tabs or semicolons part the numbers, a comma is a decimal comma."""
    parts = re.split(r"[\t;]" if re.search(r"[\t;]", line) else r"[\s,]", line)
    return [part.strip(' "') for part in parts if part.strip(' "')]


def _tidy(name: str) -> str:
    return re.sub(r"^and ", "", name.lstrip(" \t,;").rstrip(" \t=:"))


def _is_number(field: str) -> bool:
    return bool(re.fullmatch(_NUMBER, field, re.ASCII))


def _place(fields: list[str], line: str) -> Place:
    if not fields or not all(map(_is_number, fields)):
        raise _not_a_point(line)
    return tuple(Fraction(field.replace(",", ".")) for field in fields)


def _not_a_point(text: str) -> ValueError:
    return ValueError(f"“{text[:40]}” is not a point. Write a name and numbers, as in A1 (2, 10).")


def _read_centroids(text: str, points: dict[str, Place]) -> tuple[Place, ...]:
    """Points' names, places in brackets, or in one column plain numbers."""
    if len(text) > limits.MAX_TYPED_POINTS:
        raise ValueError(f"Give at most {limits.MAX_QUESTION_K} starting centroids.")
    is_line = all(len(place) == 1 for place in points.values())
    centroids: list[Place] = []
    for item in re.findall(r"[^,;\n()]*\([^()]*\)|[^,;\n()]+", text.replace("−", "-")):
        before, bracket, inside = item.partition("(")
        words = [before.strip()] if before.strip() in points else before.replace("=", " ").split()
        for word in words[:-1] if bracket else words:  # the word before a bracket only labels it
            if word in points:
                centroids.append(points[word])
            elif is_line and _is_number(word):
                centroids.append(_place([word], word))
            elif word != "and":
                raise ValueError(
                    f"No point is called “{word[:40]}”. Under “Write your own”, give each starting "
                    "centroid as a point's name, or as a place in brackets."
                )
        centroids += [_place(_fields(inside.rstrip(")")), item)] if bracket else []
    return tuple(centroids)
