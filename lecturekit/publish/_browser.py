"""The system's Chromium, cut off from the network."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from lecturekit._files import CommandError

VARIABLE = "LECTUREKIT_CHROMIUM"
# The shell is the same engine with no window round it, and so takes less processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium() -> str:
    names = [os.environ[VARIABLE]] if os.environ.get(VARIABLE) else PROGRAMS
    for found in filter(None, map(shutil.which, names)):
        return found
    raise CommandError(
        f"Chromium was not found (looked for {', '.join(names)}). On Debian, install it with "
        "`sudo apt install chromium`. Elsewhere, install Chromium, Chrome or Edge and set "
        f"{VARIABLE} to the path of its program."
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        yield browser
        browser.close()


def wait_until_typeset(page: Page) -> None:
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
