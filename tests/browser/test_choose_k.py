import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.helpers import go_to, settle, upload


def curve(page, chart):
    """The y values of a chart's last trace."""
    plot = page.locator(f".st-key-{chart} .js-plotly-plot")
    return plot.evaluate("plot => Array.from(plot._fullData.at(-1).y)")


def k_box(page):
    return page.get_by_role("spinbutton", name="K", exact=True)


def click_k(page, chart, place):
    box = page.locator(f".st-key-{chart} .scatterlayer .point").nth(place).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()


def test_a_click_on_either_curve_picks_k_for_every_page(page, server):
    page.goto(f"{server}/choose_k")
    expect(page.get_by_text("K = 5, on strong evidence")).to_be_visible(timeout=30_000)
    settle(page)
    for chart, place, k in (("elbow", 2, 3), ("silhouette", 5, 7), ("elbow", 2, 3)):
        click_k(page, chart, place)
        expect(k_box(page)).to_have_value(str(k))
        settle(page)
    go_to(page, "Results")
    expect(k_box(page)).to_have_value("3")
    go_to(page, "Choose K")
    page.get_by_role("button", name="Use K = 5").click()
    expect(k_box(page)).to_have_value("5")


def test_the_slider_shows_the_curves_at_an_earlier_iteration(page, server):
    page.goto(f"{server}/choose_k")
    settle(page)
    final = curve(page, "elbow")
    assert final == sorted(final, reverse=True)
    page.get_by_role("slider", name="Curves after iteration").press("Home")
    page.wait_for_timeout(500)
    settle(page)
    assert all(np.greater(curve(page, "elbow"), final))


def test_a_short_range_is_pointed_out_and_can_be_widened(page, server):
    page.goto(f"{server}/choose_k")
    last = page.get_by_role("spinbutton", name="to K")
    last.fill("5")
    last.press("Enter")
    expect(page.get_by_text("5 is the end of the range")).to_be_visible(timeout=30_000)
    go_to(page, "Data")
    go_to(page, "Choose K")
    page.get_by_role("button", name="Try up to 10").click()
    expect(page.get_by_text("on strong evidence")).to_be_visible()


def test_noise_is_called_noise_and_every_view_still_opens(page, server, tmp_path):
    path = tmp_path / "noise.csv"
    pd.DataFrame(np.random.default_rng(0).random((300, 3)), columns=list("abc")).to_csv(
        path, index=False
    )
    page.goto(f"{server}/data")
    settle(page)
    upload(page, path)
    go_to(page, "Choose K")
    expect(page.get_by_text("No clusters found")).to_be_visible()
    expect(page.get_by_text("not natural groups")).to_be_visible()
    for tab, chart in (
        ("More criteria", "gap"),
        ("Stability", "stability"),
        ("How clusters split", "splits"),
    ):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(f".st-key-{chart} .js-plotly-plot")).to_be_visible(timeout=30_000)
