"""Spares `lloyd.py` the rows whose answer is already certain. That changes the time alone."""
