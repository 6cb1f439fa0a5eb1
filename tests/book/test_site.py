"""The built book, opened from disk in Chromium with no network."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import lecturekit
from lecturekit.publish._browser import wait_until_typeset
from lecturekit.publish._course import PAGES, notebooks
from tools.translation import formulas

pytestmark = pytest.mark.slow

FOLDERS = {"en": "book", "ru": "ru"}
NAMES = [path.stem for path in notebooks("en")] + ["api"]
every_page = pytest.mark.parametrize(
    ("language", "name"), [(language, name) for language in FOLDERS for name in NAMES]
)


def page_path(site, language, name):
    return site / FOLDERS[language] / f"{name}.html"


def parse(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@every_page
def test_a_page_has_typeset_maths_whole_pictures_and_fits_a_phone(site, visit, language, name):
    page = visit(page_path(site, language, name), width=400)
    wait_until_typeset(page)
    assert page.get_attribute("html", "lang") == language
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    cells = [] if name == "api" else nbformat.read(PAGES[language] / f"{name}.ipynb", 4).cells
    written = sum(len(formulas(cell)) for cell in cells)
    assert page.locator("article mjx-container").count() == written
    # MathJax shows an unknown command in red, and raises no error.
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents() == []
    prose = page.locator("article :is(p, summary, td)").all_inner_texts()
    assert [text for text in prose if re.search(r"\$|\*\*\w+[^*]*\*\*|\\[a-z(]", text)] == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


@every_page
def test_a_page_links_to_its_twin_and_is_light(site, language, name):
    path = page_path(site, language, name)
    html = parse(path)
    twin = (path.parent / html.select_one("a.lk-twin")["href"]).resolve()
    assert twin == page_path(site, "ru" if language == "en" else "en", name)
    files = {path.parent / image["src"] for image in html.select("img:not([src^='data:'])")}
    assert sum(file.stat().st_size for file in {path, *files}) < 3_000_000
    for image in html.select("article img:not([role=presentation])"):
        assert len(image["alt"]) > 20
        assert "_images" not in image["alt"]


def test_no_link_is_broken_and_nothing_is_loaded_from_outside(site):
    pages = {path: parse(path) for path in site.rglob("*.html") if "_static" not in path.parts}
    ids = {path: {tag["id"] for tag in html.select("[id]")} for path, html in pages.items()}
    broken = []
    for path, html in pages.items():
        for tag in html.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            if url.scheme == "data" or (url.scheme and tag.name == "a"):
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            whole = target.is_file() and target.is_relative_to(site) and not url.netloc
            if not whole or (url.fragment and unquote(url.fragment) not in ids[target]):
                broken.append(f"{path.relative_to(site)}: {url.geturl()}")
    assert len(pages) > 2 * len(NAMES)
    assert broken == []


def test_the_api_reference_has_every_public_name(site):
    html = parse(site / "book" / "api.html")
    documented = {tag["id"] for tag in html.select("dt[id]")}
    assert "coef_" in [tag.text for tag in html.select("strong")]
    assert "Type:" not in html.text, "A colon in an attribute's docstring is read as its type."
    parts = ["linear", "metrics", "tree", "datasets", "model_selection"]
    for part in [*parts, "plots", "explore", "exercises"]:
        for name in __import__(f"lecturekit.{part}", fromlist=["__all__"]).__all__:
            assert {f"lecturekit.{part}.{name}", f"lecturekit.{name}"} & documented, name
    assert f"lecturekit.{lecturekit.set_language.__name__}" in documented


@pytest.mark.parametrize(
    ("folder", "word", "found"),
    [(".", "impurities", "3_3_decision_trees"), ("ru", "отступами", "3_1_logistic_regression")],
)
def test_search_finds_other_forms_of_a_word(site, visit, folder, word, found):
    page = visit(f"{(site / folder / 'search.html').as_uri()}?q={quote(word)}")
    expect(page.locator(f"#search-results a[href*={found!r}]").first).to_be_visible()


def test_the_phone_menu_opens(site, visit):
    page = visit(page_path(site, "en", "index"), width=400)
    link = page.locator(".bd-docs-nav a[href^='3_2_class']")
    expect(link).not_to_be_in_viewport()
    page.locator("button.primary-toggle:visible").click()
    link.click()
    expect(page.locator("article h1")).to_contain_text("3.2")


@pytest.mark.parametrize("language", FOLDERS)
def test_a_quiz_is_answered_by_keyboard(site, visit, language):
    option = visit(page_path(site, language, "3_2_exercises")).locator("details.option").first
    expect(option.locator("p").first).to_be_hidden()
    option.locator("summary").press("Enter")
    expect(option.locator("p").first).to_be_visible()


def test_the_site_works_under_a_sub_path(site, visit):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/{quote(site.parent.name)}/{site.name}/"
        try:
            page, statuses = visit("about:blank"), set()
            page.on("response", lambda response: statuses.add(response.status))
            page.goto(root)
            page.locator(".bd-docs-nav a[href^='3_1_logistic']").click()
            page.locator("a.lk-twin").click()
            expect(page).to_have_url(f"{root}ru/3_1_logistic_regression.html")
            expect(page.locator("mjx-container").first).to_be_visible(timeout=30_000)
            wait_until_typeset(page)
            page.goto("about:blank")  # so that nothing is still loading when the server stops
        finally:
            server.shutdown()
    assert statuses <= {200, 304}
