import shutil
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

from lecturekit._files import PACKAGE, CommandError
from lecturekit.publish._browser import chromium, find_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def chromium_program():
    try:
        return find_chromium()
    except CommandError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def browser(chromium_program):
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a URL. Any script error, failed request or request to another host fails the test."""
    contexts, faults = [], []

    def guard(route):
        if urlsplit(route.request.url).hostname in (None, "127.0.0.1"):
            route.continue_()
        else:
            faults.append(f"outside request: {route.request.url}")
            route.abort()

    def note_failure(request):
        if "ERR_ABORTED" not in request.failure:  # what leaving a page does to its requests
            faults.append(f"failed request: {request.url}")

    def open_page(url, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, **options))
        contexts[-1].route("**/*", guard)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        if options.get("java_script_enabled", True):  # else every script is a failed request
            page.on("requestfailed", note_failure)
        page.goto(url if isinstance(url, str) else url.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def package_copy(tmp_path):
    """A folder with a copy of the package, for a test to damage."""
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "курс copy" / "lecturekit", ignore=skip)
    return tmp_path / "курс copy"
