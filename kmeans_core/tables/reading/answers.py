"""Ordered answers in words, such as Disagree to Agree, count 1 to n."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core.tables.reading.grid import TEXT, sample_of
from kmeans_core.tables.reading.numbers import Numbers, without_gaps

Order = tuple[str, ...]

_NEITHER = (
    "Neutral|Neither|Undecided|Neither {0} nor dis{0}|Neither dis{0} nor {0}|Neither {0} or dis{0}"
)
# Each level lists its wordings. A * marks those of the usual five-point scale.
_SCALES = (
    (
        "*Strongly disagree|Completely disagree|Disagree strongly|Totally disagree",
        "*Disagree",
        "Somewhat disagree|Slightly disagree|Disagree somewhat",
        "*" + _NEITHER.format("agree"),
        "Somewhat agree|Slightly agree|Agree somewhat",
        "*Agree",
        "*Strongly agree|Completely agree|Agree strongly|Totally agree",
    ),
    (
        "*Very dissatisfied|Extremely dissatisfied|Very unsatisfied",
        "*Dissatisfied|Unsatisfied|Moderately dissatisfied",
        "Somewhat dissatisfied|Slightly dissatisfied",
        "*" + _NEITHER.format("satisfied"),
        "Somewhat satisfied|Slightly satisfied",
        "*Satisfied|Moderately satisfied",
        "*Very satisfied|Extremely satisfied",
    ),
    (
        "*Never",
        "Almost never|Very rarely",
        "*Rarely|Seldom",
        "Occasionally",
        "*Sometimes",
        "About half the time",
        "*Often|Frequently",
        "Usually|Most of the time",
        "Very often|Very frequently|Almost always",
        "*Always",
    ),
)
_NO_ANSWER = {"don't know", "don’t know", "not applicable", "prefer not to say", "not sure"}
_ENOUGH_ANSWERS = 30  # to conclude that a level which no one chose was not on offer
_MOST_WORDINGS = 100


def read_answers(columns: dict[str, pa.Array], given: Sequence[Order]) -> dict[str, Numbers]:
    """The columns that hold one of the user's orders, or else one of the usual scales."""
    words = {name: found for name, cells in columns.items() if (found := _words_in(cells))}
    orders = {
        name: order
        for order in given
        for name in words
        if words[name] <= set(map(str.lower, order))
    }
    for scale in _SCALES:
        levels = [level.lstrip("*").lower().split("|") for level in scale]
        known = {word for level in levels for word in level}
        # A slip of the pen is an odd cell, and does not make its column text.
        names = [n for n in words if len(words[n] & known) > max(1, 2 * len(words[n] - known))]
        names += [n for n in words if names and words[n] <= known and n not in names]
        chosen = {word for name in names for word in words[name]}
        is_few = sum(len(columns[name]) for name in names) < _ENOUGH_ANSWERS
        order = _offered(scale, chosen, is_few)
        orders = dict.fromkeys(names, order) | orders
    return {name: counted_by(columns[name], order) for name, order in orders.items()}


def counted_by(cells: pa.Array, order: Order) -> Numbers:
    places = pc.index_in(pc.utf8_lower(cells), pc.utf8_lower(pa.array(order, TEXT)))
    remark = f"from 1 for “{order[0]}” to {len(order)} for “{order[-1]}”"
    return Numbers(np.array(places.cast(pa.float64())) + 1, remark=remark, answers=order)


def _words_in(cells: pa.Array) -> set[str]:
    if len(set(sample_of(cells))) > _MOST_WORDINGS / 2:
        return set()
    words = without_gaps(cells.unique()).drop_null()
    if len(words) > _MOST_WORDINGS:
        return set()
    return {word.lower() for word in words.to_pylist()} - _NO_ANSWER


def _offered(scale: tuple[str, ...], chosen: set[str], is_few: bool) -> Order:
    """The ends of the scale, and the levels between that were chosen, in the table's wording."""
    order = []
    for level in scale:
        wordings = level.lstrip("*").split("|")
        used = [word for word in wordings if word.lower() in chosen]
        is_usual = level in (scale[0], scale[-1]) or (is_few and level[0] == "*")
        order += used[:1] or wordings[:is_usual]
    return tuple(order)
