"""Shorten long column names so that they can still be told apart."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Of a name that is too long, keep the words from which it differs from the others."""
    ordered = sorted(set(names))  # a name shares most with its neighbours in this order
    shared = [0, *(_shared_start(*pair) for pair in pairwise(ordered)), 0]
    short = {name: _from(name, max(shared[at : at + 2]), most) for at, name in enumerate(ordered)}
    times = Counter(short.values())
    return [
        short[name] if times[short[name]] == 1 else f"{short[name]} ({at + 1})"
        for at, name in enumerate(names)
    ]


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _from(name: str, differs_at: int, most: int) -> str:
    if len(name) <= most:
        return name
    if differs_at < most * 3 // 4 - 4:  # the start tells it apart, and the end may hold a unit
        return f"{name[: most * 3 // 4].rstrip()}…{name[-((most - 1) // 4) :].lstrip()}"
    starts = [at + 1 for at, letter in enumerate(name[:differs_at]) if letter in " _."]
    starts = [at for at in starts if at > differs_at - most // 2 or len(name) - at < most]
    fitting = (at for at in starts if len(name) - at < most)  # then the rest fits whole
    rest = name[next(fitting, max(starts, default=max(differs_at - most // 2, 0))) :]
    return f"…{rest}" if len(rest) < most else f"…{rest[: most - 2].rstrip()}…"
