"""The steps from bytes to typed columns. `tables.read` puts them in order."""
