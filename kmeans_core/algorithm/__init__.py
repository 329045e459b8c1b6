"""K-Means itself, in NumPy alone. Start reading at `lloyd.py`."""
