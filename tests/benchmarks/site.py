"""The static site in headless Chromium: its size, and how soon it plays and answers."""

import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from kmeans_core.static_site.build import build
from tests.benchmarks.measure import duration, print_header, print_row, timed
from tests.benchmarks.player import median_answer
from tests.browser.helpers import LAPTOP, launch
from tests.browser.playing import button, centroid, drag, spot
from tests.browser.site import hosting, idle, turn_to

POINTS = 1_000
SLOW_LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": -1,
}


def seconds_until(page, selector):
    found = page.wait_for_function(
        "it => document.querySelector(it) && performance.now()", arg=selector
    )
    return found.json_value() / 1000


def first_visit(browser, address, line=None):
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        if line:
            context.new_cdp_session(page).send("Network.emulateNetworkConditions", line)
        page.goto(address, wait_until="commit")
        playing = seconds_until(page, ".km-player[data-playing=true]")
        return playing, None if line else seconds_until(page, "[data-python=ready]")


def draw_up_to(page, count):
    def drawn():
        button(page, "Go to the end").click()
        return sum(int(size.replace(",", "")) for size in page.locator(".size").all_text_contents())

    button(page, "Draw").click()
    for down in range(2, 40):
        if (total := drawn()) >= count:
            break
        drag(page, spot(page, 0.3, down / 12), spot(page, 0.5, down / 12))
        idle(page)
    button(page, "Move").click()
    return total


def run(data: Path | None) -> None:
    print_header("The static site", "Job", "Measured", "Target")
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(folder) as address,
        sync_playwright() as it,
    ):
        build(Path(folder))
        files = filter(Path.is_file, Path(folder).rglob("*"))
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        print_row("All files, gzipped", f"{size / 1e6:.1f} MB", "16 MB")
        browser = launch(it)
        playing, ready = zip(*(first_visit(browser, f"{address}/") for _ in range(3)), strict=True)
        print_row("First run plays, empty cache", duration(statistics.median(playing)), "1 s")
        slow = statistics.median(
            first_visit(browser, f"{address}/", SLOW_LINE)[0] for _ in range(3)
        )
        print_row("The same at 10 Mbit/s and 40 ms, not gzipped", duration(slow), "")
        print_row("Python is ready, on loopback", duration(statistics.median(ready)), "")

        page = browser.new_page(viewport=LAPTOP)
        page.goto(address)
        idle(page)
        total = draw_up_to(page, POINTS)

        def to_the_end():
            button(page, "Go to the end").click()

        def drag_one(repeat):
            drag(page, centroid(page, 0), spot(page, 0.3 + repeat / 20, 0.2))

        def raise_k(_):
            page.get_by_role("button", name="Raise K").click()

        answer = median_answer(page, to_the_end, drag_one, idle)
        print_row(f"Drag a centroid, {total:,} points", answer, "150 ms")
        print_row("Change K (6 to 12)", median_answer(page, to_the_end, raise_k, idle), "")
        print_row(
            "Choose K, first visit", duration(timed(lambda: turn_to(page, "Choose K"))[0]), ""
        )
