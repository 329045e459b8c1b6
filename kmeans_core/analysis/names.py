"""The names that a user gives to clusters."""

from collections.abc import Sequence

from kmeans_core import limits


def checked_names(names: Sequence[str], k: int) -> tuple[str, ...]:
    """Tidy the names into single lines. A blank one goes back to "Cluster 1" and so on."""
    if len(names) != k:
        raise ValueError(f"There are {k} clusters, so give {k} names, not {len(names)}.")
    tidy = tuple(" ".join(name.split()) or f"Cluster {i + 1}" for i, name in enumerate(names))
    for name in tidy:
        if len(name) > limits.MAX_NAME_LENGTH:
            raise ValueError(f"A cluster's name can have {limits.MAX_NAME_LENGTH} characters.")
        if tidy.count(name) > 1:
            raise ValueError(f"Two clusters are called “{name}”. Give each a name of its own.")
    return tidy
