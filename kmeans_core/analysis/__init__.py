"""Settings and a table in, an analysis out: the path that the pages and the command line share."""
