"""Settings and a table in, an analysis out: the path that the pages and the command line share."""

from kmeans_core.analysis.run import Analysis, Settings, analyse

__all__ = ["Analysis", "Settings", "analyse"]
