"""K-Means in NumPy alone, with the history of every run."""

from typing import TYPE_CHECKING, Any

from kmeans_core.algorithm.kmeans import kmeans, lloyd
from kmeans_core.selection.silhouette import silhouette
from kmeans_core.selection.sweep import sweep_k

if TYPE_CHECKING:
    from kmeans_core.tables.read import read_table

__all__ = ["kmeans", "lloyd", "read_table", "silhouette", "sweep_k"]


def __getattr__(name: str) -> Any:
    """Load pandas only for those who read files."""
    if name == "read_table":
        from kmeans_core.tables.read import read_table

        return read_table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
