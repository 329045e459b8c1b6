"""The main journeys, in a second browser."""

import pandas as pd
import pytest
from marionette_driver import By
from marionette_driver.keys import Keys

from kmeans_core.exports.report import report_html
from kmeans_core.player.page import animation_html
from tests.analysis.examples import sample_analysis
from tests.browser.firefox import running
from tests.browser.test_journey import customers
from tests.needs import need
from tests.player.films import sample_film

pytestmark = pytest.mark.xdist_group("site")
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running(need("firefox", "firefox-esr"), tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


def draw_a_stroke(firefox):
    firefox.find(".km-player[data-frame] button", "Draw").click()
    box = firefox.find("[data-part=canvas]").rect
    firefox.drag((box["x"] + 30, box["y"] + 30), (box["x"] + 130, box["y"] + 40))
    firefox.find("[data-part=restore]")


def test_the_app_from_upload_through_a_reload_and_a_drawing_to_download(firefox, server, tmp_path):
    def go_to(name):
        firefox.find("[data-testid=stHeader] a", name).click()

    firefox.open(f"{server}/data")
    firefox.find(f"{IDLE} [data-testid=stFileUploader]")
    path = customers(tmp_path / "customers.csv")
    firefox.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))
    firefox.find(f"{IDLE} [data-testid=stMarkdown]", "90 rows")
    firefox.reload()
    go_to("Choose K")
    firefox.find(".st-key-verdict h4", "3 groups")
    firefox.find(".st-key-elbow .scatterlayer .point")
    go_to("Results")
    firefox.find(f"{IDLE} button", "Download labelled rows").click()
    rows = pd.read_csv(firefox.downloaded("*.csv"))
    assert sorted(rows.groupby(rows.index % 3)["cluster"].mean()) == [1, 2, 3]
    go_to("Watch")
    draw_a_stroke(firefox)


def test_the_site_from_a_link_to_a_drawing_its_curves_and_a_question(firefox, site):
    firefox.open(f"{site}/?v=1&sample=six&placed=1_1~3_4")
    firefox.find("[data-part=standing]", "placed by hand")
    draw_a_stroke(firefox)
    firefox.find("nav a", "Choose K").click()
    firefox.find("#curves .scatterlayer .point")
    firefox.find("nav a", "Questions").click()
    firefox.find(".km-sheet input").send_keys("1")
    for key in [*"22222", Keys.ENTER]:
        firefox.driver.get_active_element().send_keys(key)
    assert "Right." in firefox.find(".km-sheet h3", "Right.").text


def test_the_animation_and_the_report_open_from_a_disk(firefox, tmp_path):
    (tmp_path / "run.html").write_text(animation_html(sample_film("iris")), "utf-8")
    firefox.open((tmp_path / "run.html").as_uri())
    firefox.find(".km-player[data-frame] [data-part=last]").click()
    assert "78.85" in firefox.find("[data-part=caption]", "nothing changes").text
    (tmp_path / "report.html").write_bytes(report_html(sample_analysis("penguins")))
    firefox.open((tmp_path / "report.html").as_uri())
    firefox.find(".scatterlayer .point")
    assert len(firefox.driver.find_elements(By.CSS_SELECTOR, ".js-plotly-plot")) == 5
