"""From the best start to a lower SSE: sample, relocate, converge. Start at `schedule.py`."""
