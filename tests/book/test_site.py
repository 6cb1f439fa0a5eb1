"""The built book, opened from disk in Chromium with no network."""

import re
import shutil
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import lecturekit
from lecturekit._files import notebooks
from lecturekit.publish._browser import wait_until_typeset
from tools import whole_site
from tools.weight import page_weight

pytestmark = pytest.mark.slow

FOLDERS = {"en": "book", "ru": "ru"}
NAMES = [path.stem for path in notebooks("en")] + ["api"]
every_page = pytest.mark.parametrize(
    ("language", "name"), [(language, name) for language in FOLDERS for name in NAMES]
)
LABELS = """found => found.flatMap(e => [e.textContent, e.title, e.ariaLabel, e.placeholder,
  e.dataset.bsOriginalTitle]).map(text => text?.trim()).filter(Boolean)"""


def page_path(site, language, name):
    return site / FOLDERS[language] / f"{name}.html"


def parse(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@every_page
def test_a_page_links_to_its_twin_and_is_light(site, language, name):
    path = page_path(site, language, name)
    html = parse(path)
    twin = (path.parent / html.select_one("a.lk-twin")["href"]).resolve()
    assert twin == page_path(site, "ru" if language == "en" else "en", name)
    assert page_weight(path) <= 1_000_000
    assert html.select("article img:not([role=presentation])") == []
    cells = html.select("[id^=figure-]:has(.cell_output)")
    assert len(cells) == len(html.select(".tag-caption"))
    for cell in cells:
        assert len(cell.select_one("[data-figure]")["aria-label"]) > 50


class Links(HTMLParser):
    """A page's ids and addresses. BeautifulSoup's trees of the whole site take much longer."""

    def __init__(self, path):
        super().__init__()
        self.ids, self.addresses = set(), set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.ids.add(value)
            elif name in ("href", "src"):
                self.addresses.add((tag, value or ""))


def test_no_link_is_broken_and_nothing_is_loaded_from_outside(site):
    @cache
    def file_at(folder, name):
        target = (folder / unquote(name)).resolve()
        return target if target.is_file() and target.is_relative_to(site) else None

    pages = {path: Links(path) for path in site.rglob("*.html") if "_static" not in path.parts}
    broken = []
    for path, links in pages.items():
        for tag, address in links.addresses:
            url = urlsplit(address)
            if url.scheme == "data" or (url.scheme and tag == "a"):
                continue
            target = file_at(path.parent, url.path) if url.path else path
            place = unquote(url.fragment).removeprefix("/")  # a slide's address starts with one
            if url.netloc or not target or (place and place not in pages[target].ids):
                broken.append(f"{path.relative_to(site)}: {address}")
    assert len(pages) > 2 * len(NAMES)
    assert sum(len(links.addresses) for links in pages.values()) > 10 * len(pages)
    assert broken == []


def test_the_api_reference_has_every_public_name(site):
    html = parse(site / "book" / "api.html")
    documented = {tag["id"] for tag in html.select("dt[id]")}
    assert not re.search(r"``|:\w+:`", "".join(tag.text for tag in html.select("article p")))
    assert "coef_" in [tag.text for tag in html.select("strong")]
    assert "Type:" not in html.text, "A colon in an attribute's docstring is read as its type."
    parts = ["linear", "metrics", "tree", "ensemble", "datasets", "model_selection"]
    for part in [*parts, "plots", "explore", "exercises"]:
        for name in __import__(f"lecturekit.{part}", fromlist=["__all__"]).__all__:
            assert {f"lecturekit.{part}.{name}", f"lecturekit.{name}"} & documented, name
    assert {"lecturekit.scene.Chart", "lecturekit.scene.as_vector"} <= documented
    assert f"lecturekit.{lecturekit.set_language.__name__}" in documented


@pytest.mark.parametrize("language", FOLDERS)
def test_a_quiz_is_answered_by_keyboard(site, visit, language):
    option = visit(page_path(site, language, "3_2_exercises")).locator("details.option").first
    expect(option.locator("p").first).to_be_hidden()
    option.locator("summary").press("Enter")
    expect(option.locator("p").first).to_be_visible()


def test_the_russian_pages_have_no_english_controls(site, visit):
    page = visit(page_path(site, "ru", "3_1_exercises"))
    texts = page.eval_on_selector_all("button, input, label, nav, .skip-link, .lk-progress", LABELS)
    assert "Проверить" in " ".join(texts)
    phrase = re.compile(r"\b[A-Z][a-z]+ [a-z]+\b|^[A-Z][a-z]+$")
    assert [text for text in texts if phrase.search(text) and not re.search("[а-я]", text)] == []


def test_the_site_works_under_a_sub_path(address, visit):
    page, statuses = visit("about:blank"), set()
    page.on("response", lambda response: statuses.add(response.status))
    page.goto(address)
    page.locator(".bd-docs-nav a[href^='3_1_logistic']").click()
    page.locator("a.lk-twin").click()
    expect(page).to_have_url(f"{address}ru/3_1_logistic_regression.html")
    expect(page.locator("mjx-container").first).to_be_visible()
    wait_until_typeset(page)
    assert statuses <= {200, 304}


def test_the_site_is_fit_to_publish_but_not_with_a_part_gone(site, tmp_path):
    assert whole_site.faults(site) == []
    skip = shutil.ignore_patterns("_images", "_modules", "*.pdf", "*.wasm", "3_2.html")
    damaged = shutil.copytree(site, tmp_path / "site", ignore=skip)
    faults = whole_site.faults(damaged)
    assert "ru/slides/3_2.html is missing." in faults
    assert any(fault.endswith("pyodide.asm.wasm is missing.") for fault in faults)
