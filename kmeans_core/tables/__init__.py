"""From a file as people save it to the numbers that are clustered."""
