"""Settings and a table in, an analysis out: the path that the pages and the command line share."""

from kmeans_core.analysis.run import Analysis, analyse
from kmeans_core.analysis.settings import Settings

__all__ = ["Analysis", "Settings", "analyse"]
