"""Drive the Firefox on PATH, through Mozilla's own Marionette. Playwright needs a patched one."""

import contextlib
import json
import subprocess

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from tests.browser.helpers import free_port

NOT_YET = (errors.NoSuchElementException, errors.StaleElementException, errors.JavascriptException)


class Firefox:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.open, self.reload = driver.navigate, driver.refresh

    def until(self, condition, what=""):
        wait = Wait(self.driver, timeout=60, ignored_exceptions=NOT_YET)
        return wait.until(lambda _: condition(), message=what)

    def find(self, selector, text=""):
        """Wait for the first visible match that holds the text."""

        def first():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((it for it in found if it.is_displayed() and text in it.text), None)

        return self.until(first, f"{selector} {text}")

    def drag(self, start, end):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(round, start)).pointer_down()
        mouse.pointer_move(*map(round, end), duration=200).pointer_up().perform()

    def downloaded(self, pattern):
        def whole():
            files = [it for it in self.downloads.glob(pattern) if it.stat().st_size]
            return not any(self.downloads.glob("*.part")) and files and files[0]

        return self.until(whole, pattern)


@contextlib.contextmanager
def running(program, folder):
    port, downloads = free_port(), folder / "downloads"
    downloads.mkdir()
    settings = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(it)});" for name, it in settings.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session(timeout=60)
            driver.set_window_rect(width=1366, height=850)
            yield Firefox(driver, downloads)
            driver.delete_session()
        finally:
            process.terminate()
