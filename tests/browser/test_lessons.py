import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from kmeans_core.lessons.catalogue import LESSONS
from kmeans_core.lessons.lesson import Compare, Photo, Play
from tests.browser.helpers import go_to, settle, upload
from tests.browser.playing import answered, button, centroid, drag, part, player, spot, visit

EXHIBITS = {Play: ".km-player[data-frame]", Compare: ".stPlotlyChart", Photo: ".stImage img"}


def test_every_lesson_opens_and_fits_a_laptop(page, server):
    visit(page, f"{server}/lessons")
    main = page.get_by_test_id("stMain")
    for key, lesson in LESSONS.items():
        main.get_by_text(lesson.title).first.click()
        expect(main).to_contain_text(lesson.question)
        for number, case in enumerate(lesson.cases):
            if number:
                page.get_by_test_id("stRadio").get_by_text(case.label).click()
            expect(main).to_contain_text(case.notice)
            settle(page)
            expect(main.locator(EXHIBITS[type(case)]).first).to_be_visible()
            assert main.evaluate("main => main.scrollHeight <= main.clientHeight"), case.label
        assert f"lesson={key}" in page.url
    go_to(page, "Watch")
    assert "?" not in page.url  # the lessons have left the visitor's own settings alone


def test_what_to_notice_can_be_kept_shut_from_lesson_to_lesson(page, server):
    visit(page, f"{server}/lessons")
    page.get_by_text("What to notice").click()
    page.get_by_text("A bad start").click()
    expect(page.get_by_text("Six islands, and six centroids")).to_be_visible()
    settle(page)
    expect(page.get_by_text("This is a local optimum")).to_be_hidden()


def test_the_arithmetic_follows_the_playhead(page, server):
    visit(page, f"{server}/lessons?lesson=restarts")
    page.get_by_text("By hand").click()
    settle(page)
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(part(page, "arithmetic")).to_contain_text("SSE = 0 + 0 + 10 + 29 + 52 + 58 = 149")
    page.keyboard.press("ArrowRight")
    expect(part(page, "arithmetic")).to_contain_text("(2 + 3 + 7 + 8 + 9) ÷ 5 = 5.8")


def test_a_link_carries_the_case_k_and_placed_centroids(new_page, server):
    page, student = new_page(reduced_motion="reduce"), new_page()
    visit(page, f"{server}/lessons?lesson=failures&case=2&k=3")
    page.keyboard.press("End")
    drag(page, centroid(page, 2), spot(page, 0.1, 0.1))
    answered(page)
    visit(student, page.url)
    expect(student.get_by_role("radio", name="Moons")).to_be_checked()
    expect(part(student, "standing")).to_contain_text("This start")
    expect(part(student, "standing")).to_have_text(part(page, "standing").inner_text())
    button(student, "Undo my changes").click()
    expect(student).to_have_url(re.compile("case=2&k=3$"))


def test_a_photo_of_ones_own(page, server, tmp_path):
    page.goto(f"{server}/lessons?lesson=photo&k=4")
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("4 colours, at 2 bits a pixel", timeout=30_000)
    Image.linear_gradient("L").save(tmp_path / "own.png")
    upload(page, tmp_path / "own.png")
    expect(main).to_contain_text("65,536 pixels in 256 colours")


@pytest.mark.parametrize(
    ("key", "state", "value"), [("ArrowRight", "frame", "1"), ("Space", "playing", "true")]
)
def test_the_keys_drive_the_player_after_a_click_on_an_experiment(page, server, key, state, value):
    visit(page, f"{server}/lessons?lesson=restarts")
    page.keyboard.press("ArrowRight")
    page.get_by_text("The unlucky start, refined").click()
    settle(page)
    page.keyboard.press(key)
    expect(player(page)).to_have_attribute(f"data-{state}", value)
    expect(page.get_by_role("radio", name="refined")).to_be_checked()
