"""The built book, opened from disk in Chromium with no network."""

import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import lecturekit
from lecturekit._files import PAGES, ROOT, notebooks
from lecturekit.publish._browser import wait_until_typeset
from tools.pages.rules import formulas
from tools.weight import page_weight

pytestmark = pytest.mark.slow

FOLDERS = {"en": "book", "ru": "ru"}
NAMES = [path.stem for path in notebooks("en")] + ["api"]
every_page = pytest.mark.parametrize(
    ("language", "name"), [(language, name) for language in FOLDERS for name in NAMES]
)
AXE = ROOT / "tools" / "js" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run(
  { exclude: ["mjx-math"] }, { resultTypes: ["violations"], preload: false })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`)"""
CLIPPED = """blocks => blocks.filter(block => block.scrollWidth > block.clientWidth + 1)
  .map(block => block.textContent.slice(0, 60))"""
LABELS = """found => found.flatMap(e => [e.textContent, e.title, e.ariaLabel, e.placeholder,
  e.dataset.bsOriginalTitle]).map(text => text?.trim()).filter(Boolean)"""


def page_path(site, language, name):
    return site / FOLDERS[language] / f"{name}.html"


def parse(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@every_page
def test_a_page_is_typeset_fits_any_screen_and_is_accessible(site, visit, language, name):
    """The editions share their layout, so one is seen in each theme."""
    theme = {"en": "light", "ru": "dark"}[language]
    page = visit(page_path(site, language, name), width=390, color_scheme=theme)
    wait_until_typeset(page)
    assert page.get_attribute("html", "lang") == language
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    cells = [] if name == "api" else nbformat.read(PAGES[language] / f"{name}.ipynb", 4).cells
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    written = sum(len(formulas(cell.source)) for cell in prose)
    assert page.locator("article mjx-container").count() == written
    # MathJax shows an unknown command in red, and raises no error.
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents() == []
    prose = page.locator("article :is(p, summary, td)").all_inner_texts()
    assert [text for text in prose if re.search(r"\$|\*\*\w+[^*]*\*\*|\\[a-z]+\{|\\\(", text)] == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_viewport_size({"width": 1280, "height": 900})
    code = "article .lk-cell :is(.highlight-ipython3, .highlight-python) pre"
    assert page.eval_on_selector_all(code, CLIPPED) == []
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS) == []


@every_page
def test_a_page_links_to_its_twin_and_is_light(site, language, name):
    path = page_path(site, language, name)
    html = parse(path)
    twin = (path.parent / html.select_one("a.lk-twin")["href"]).resolve()
    assert twin == page_path(site, "ru" if language == "en" else "en", name)
    assert page_weight(path) <= 1_000_000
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
            place = unquote(url.fragment).removeprefix("/")  # a slide's address starts with one
            if not whole or (place and place not in ids[target]):
                broken.append(f"{path.relative_to(site)}: {url.geturl()}")
    assert len(pages) > 2 * len(NAMES)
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
    expect(page.locator("mjx-container").first).to_be_visible(timeout=30_000)
    wait_until_typeset(page)
    assert statuses <= {200, 304}
