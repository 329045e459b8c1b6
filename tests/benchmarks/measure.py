"""Timing and printing that all benchmarks share."""

import math
import statistics
import time


def timed(job, budget=1.0, most=200):
    """Return the median seconds and the last result, repeating quick jobs within the budget."""
    times = []
    while not times or (sum(times) < budget and len(times) < most):
        began = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - began)
    return statistics.median(times), result


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.2g} ms" if seconds < 0.01 else f"{seconds * 1000:.0f} ms"


def geometric_mean(ratios):
    return math.exp(statistics.fmean(map(math.log, ratios)))


def print_header(title, *columns):
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
