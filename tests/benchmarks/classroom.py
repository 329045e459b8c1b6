"""One server under a class of 30, and under one visitor's large job. All on loopback."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil

from kmeans_core.lessons.catalogue import LESSONS
from tests.benchmarks.measure import duration, print_header, print_row
from tests.benchmarks.reading import as_csv
from tests.benchmarks.tables import blobs, skewed
from tests.browser.helpers import serving
from tests.browser.visitor import Visitor

VISITORS = 30
FORGOTTEN_AFTER = 75  # seconds, for a server that is told to keep visits for one minute


def csv(values):
    return as_csv(pd.DataFrame(values).add_prefix("x").round(3))


def student(url, number, pause):
    """All arrive at the same instant, and then wait up to `pause` seconds between clicks."""
    chance, file = random.Random(number), csv(blobs(500 + number, 5, 4))
    visitor, times = Visitor(url), []
    for action in [
        ("open", "lessons", f"lesson={list(LESSONS)[number % len(LESSONS)]}"),
        ("open", ""),
        ("set_k", chance.randint(6, 12)),
        ("open", "data"),
        ("upload", f"student{number}.csv", file),
        ("open", "results"),
        ("set_k", 4),
    ]:
        times.append(visitor.timed(*action))
        time.sleep(chance.uniform(0, pause))
    visitor.leave()
    return times, visitor.errors


def megabytes(app):
    return f"{psutil.Process(app.pid).memory_info().rss / 1e6:.0f} MB"


def rehearse(url):
    """The lecturer's own run-through, so that the libraries are loaded before memory is read."""
    for number in range(len(LESSONS)):
        student(url, 100 + number, 0)


def a_class(app):
    print_header(
        f"{VISITORS} visitors", "Pace", "Actions", "Errors", "Median", "95%", "Slowest", "Memory"
    )
    print_row("after the lecturer's run-through", "", "", "", "", "", megabytes(app))
    for round_, (pace, pause) in enumerate({"0 to 3 s between clicks": 3, "no pause": 0}.items()):
        numbers = range(round_ * VISITORS, (round_ + 1) * VISITORS)
        with ThreadPoolExecutor(VISITORS) as pool:
            visits = list(pool.map(student, [app.url] * VISITORS, numbers, [pause] * VISITORS))
        times = np.concatenate([times for times, _ in visits])
        errors = sum(len(errors) for _, errors in visits)
        spread = map(duration, np.percentile(times, [50, 95, 100]))
        print_row(pace, len(times), errors, *spread, megabytes(app))
    time.sleep(FORGOTTEN_AFTER)
    print_row(f"{FORGOTTEN_AFTER} s after all have left", "", "", "", "", "", megabytes(app))


def a_large_job(app):
    print_header("Beside a sweep of 1,000,000 × 10", "Event", "Time")
    analyst, other = Visitor(app.url), Visitor(app.url)
    analyst.open("data")
    analyst.upload("large.csv", csv(skewed(1_000_000, 10)))
    other.open("")
    analyst.page = "choose_k"
    analyst.ask()
    time.sleep(1)
    print_row(
        "Another visitor changes K, slowest of 8",
        duration(max(other.timed("set_k", k) for k in range(13, 21))),
    )
    analyst.page = "lessons"
    analyst.ask()
    began, server = time.perf_counter(), psutil.Process(app.pid)
    while server.cpu_percent(0.1) > 20:
        pass
    print_row("The server is idle after a click elsewhere", duration(time.perf_counter() - began))
    analyst.leave()
    other.leave()


def near_the_limits():
    columns = "Upload", "Watch", "Choose K", "Results", "Memory after"
    print_header("One visitor, up to the limits: the server's time", "Table", "File", *columns)
    for rows, width in ((200_000, 10), (2_000_000, 10), (10_000, 2_000)):
        content = csv(blobs(rows, width, 6, 2))
        with serving() as app:
            visitor = Visitor(app.url)
            visitor.open("data")
            times = [visitor.timed("upload", "large.csv", content)]
            times += [visitor.timed("open", page) for page in ("", "choose_k", "results")]
            assert not visitor.errors
            size = f"{len(content) / 1e6:.0f} MB"
            print_row(f"{rows:,} × {width:,}", size, *map(duration, times), megabytes(app))
            visitor.leave()


def run(data):
    with serving(env={**os.environ, "KMEANS_LAB_KEEP_MINUTES": "1"}) as app:
        rehearse(app.url)
        a_class(app)
        a_large_job(app)
    near_the_limits()
