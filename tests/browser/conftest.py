import re

import pytest
from playwright.sync_api import expect, sync_playwright

from kmeans_core.static_site.build import build
from tests.browser.helpers import BROWSERS, LAPTOP, launch, serving
from tests.browser.site import hosting
from tests.needs import need

expect.set_options(timeout=20_000)  # two tests run at once, and the other may be a heavy one


@pytest.fixture(scope="session")
def browser():
    need(*BROWSERS)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with serving() as app:
        yield app.url


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    need("npm")
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosting(site_folder) as address:
        yield address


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
