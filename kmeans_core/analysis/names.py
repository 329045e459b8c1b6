"""The names that a user gives to clusters."""

from collections.abc import Sequence

import numpy as np

from kmeans_core import limits
from kmeans_core.algorithm.result import Result
from kmeans_core.arrays import Ints

Members = tuple[int, float]


def usual_names(k: int) -> tuple[str, ...]:
    return tuple(f"Cluster {number + 1}" for number in range(k))


def checked_names(names: Sequence[str], k: int) -> tuple[str, ...]:
    """Tidy the names into single lines. A blank one goes back to "Cluster 1" and so on."""
    if len(names) != k:
        raise ValueError(f"There are {k} clusters, so give {k} names, not {len(names)}.")
    tidy = tuple(
        " ".join(name.split()) or usual for name, usual in zip(names, usual_names(k), strict=True)
    )
    for name in tidy:
        if len(name) > limits.MAX_NAME_LENGTH:
            raise ValueError(f"A cluster's name can have {limits.MAX_NAME_LENGTH} characters.")
        if tidy.count(name) > 1:
            raise ValueError(f"Two clusters are called “{name}”. Give each a name of its own.")
    return tidy


class Names:
    """A name stays with its cluster for as long as the same rows are together."""

    def __init__(self) -> None:
        self._given: dict[Members, str] = {}

    def give(self, names: Sequence[str], rows: Ints, result: Result) -> None:
        """`rows` are the result's rows, as positions in the table."""
        usual = usual_names(result.k)
        tidy = checked_names(names, result.k)
        for members, name, unnamed in zip(_members(rows, result), tidy, usual, strict=True):
            self._given[members] = "" if name == unnamed else name

    def of(self, rows: Ints, result: Result) -> tuple[str, ...]:
        """Empty if no cluster has been given a name."""
        if not any(self._given.values()):
            return ()
        names = list(usual_names(result.k))
        for cluster, members in enumerate(_members(rows, result)):
            # A name that was given in another run may be taken in this one.
            if (name := self._given.get(members)) and name not in names:
                names[cluster] = name
        return tuple(names)


def _members(rows: Ints, result: Result) -> list[Members]:
    """Each cluster's fingerprint: its size, and the sum of a fixed random number for each row."""
    scrambled = np.random.default_rng(0).integers(2**31, size=int(rows[-1]) + 1)[rows]
    sums = np.bincount(result.labels, scrambled, result.k)
    return list(zip(result.sizes.tolist(), sums.tolist(), strict=True))
