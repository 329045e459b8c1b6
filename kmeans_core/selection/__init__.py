"""Judging a clustering and choosing K, in NumPy alone."""
