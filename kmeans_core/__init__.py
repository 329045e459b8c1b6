"""K-Means in NumPy alone, with the history of every run."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kmeans_core.algorithm.kmeans import kmeans, lloyd
from kmeans_core.selection.silhouette import silhouette
from kmeans_core.selection.sweep import sweep_k

if TYPE_CHECKING:
    from kmeans_core.notebook import show
    from kmeans_core.tables.read import read_table

__all__ = ["kmeans", "lloyd", "read_table", "show", "silhouette", "sweep_k"]
_WHEN_USED = {"read_table": "kmeans_core.tables.read", "show": "kmeans_core.notebook"}


def __getattr__(name: str) -> Any:
    """Load pandas only for those who read files, and the player for those who watch."""
    if name in _WHEN_USED:
        return getattr(import_module(_WHEN_USED[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
