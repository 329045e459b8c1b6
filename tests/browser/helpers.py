"""Start the app and drive it as a visitor would. The benchmarks use these too."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=QUIET)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(
    command=(sys.executable, "-m", "streamlit", "run", "app.py"), cwd=ROOT, env=None, port=0
):
    """Run a server on a free loopback port. Yields its process, with the address as `.url`."""
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    with subprocess.Popen([*command, *flags], cwd=cwd, env=env, stdout=subprocess.DEVNULL) as app:
        app.port = port
        app.url = f"http://127.0.0.1:{port}"
        try:
            wait_for(f"{app.url}/_stcore/health", app)
            yield app
        finally:
            app.kill()


def wait_for(address, server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), direct.open(address, timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")


def settle(page, timeout=60_000):
    """Wait until the page's script has finished, and stayed so for a moment."""
    page.evaluate("window.idleSince = null")
    page.wait_for_function(
        """() => {
            const idle = document.querySelector(
                '[data-testid=stApp][data-test-script-state=notRunning]'
                + '[data-test-connection-state=CONNECTED]'
            ) && !document.querySelector('[data-testid=stSkeleton]');
            window.idleSince = idle ? window.idleSince ?? performance.now() : null;
            return idle && performance.now() - window.idleSince > 300;
        }""",
        timeout=timeout,
    )


def go_to(page, name):
    page.get_by_test_id("stHeader").get_by_role("link", name=name).click()
    settle(page)


def pick(page, label, option):
    """Choose from a list. A redraw that is still on its way would close the list, so wait first."""
    settle(page)
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option).click()
    settle(page)


def upload(page, path, place=0):
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").nth(place).set_input_files(path)
    settle(page)
