import os
import re

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.helpers import LAPTOP, find_browser, launch, serving

NO_BROWSER = (
    "Browser tests need Chromium or Chrome on PATH: `apt install chromium`, "
    "or https://www.google.com/chrome"
)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with serving() as app:
        yield app.url


@pytest.fixture
def new_page(browser):
    """Opens pages as separate visitors. A request to any other host is stopped, and fails."""
    contexts, outside = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def open_page(**options):
        context = browser.new_context(**{"viewport": LAPTOP, **options})
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []


@pytest.fixture
def page(new_page):
    return new_page()
