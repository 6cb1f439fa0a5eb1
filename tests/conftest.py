import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from lecturekit._files import PACKAGE, CommandError
from lecturekit.publish._browser import find_chromium
from tests.browsing import FLAGS, PATIENCE, Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def chromium_program():
    try:
        return find_chromium()
    except CommandError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def browser(chromium_program):
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium_program, args=FLAGS)
        yield running
        running.close()


@pytest.fixture
def visit(browser):
    """Opens a URL. Any script error, failed request or request to another host fails the test."""
    visitor = Visitor(browser)
    yield visitor.open
    visitor.close()


@pytest.fixture
def package_copy(tmp_path):
    """A folder with a copy of the package, for a test to damage."""
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "курс copy" / "lecturekit", ignore=skip)
    return tmp_path / "курс copy"
