"""Prints a built edition: its pages joined into one document, after a contents page."""

from io import BytesIO
from pathlib import Path

from playwright.sync_api import Browser, Error, Page
from pypdf import PdfReader

from lecturekit.publish._browser import chromium, wait_until_typeset
from lecturekit.publish._course import PAGES, SOURCES, PublishError

HERE = Path(__file__).parent
CONTENTS = {"en": "Contents", "ru": "Содержание"}
FOOTER = '<div style="width: 100%; text-align: center; font-size: 9px" class="pageNumber"></div>'


def print_edition(html: Path, language: str, target: Path) -> None:
    front = html / PAGES[language].relative_to(SOURCES[language]) / "index.html"
    try:
        with chromium() as browser:
            page = _joined(browser, front, CONTENTS[language])
            # Only a first printing can tell on which page each heading lands.
            page.evaluate("numberContents", _page_numbers(_print(page)))
            target.write_bytes(_print(page))
    except Error as error:
        raise PublishError(f"Chromium could not print the book: {error.message}") from None


def _joined(browser: Browser, front: Path, contents_title: str) -> Page:
    # With scripts off an article is as it was built: maths untouched, explorers at first view.
    plain = browser.new_page(java_script_enabled=False, offline=True)
    plain.goto(front.as_uri())
    links = plain.eval_on_selector_all(".bd-docs-nav a", "links => links.map(a => a.href)")
    articles = {}
    for link in links:
        plain.goto(link.removesuffix("#"))
        articles[plain.url] = plain.inner_html("article")
    page = browser.new_page(color_scheme="light", offline=True)
    page.goto(front.as_uri())
    wait_until_typeset(page)
    page.add_style_tag(path=HERE / "print.css")
    page.add_script_tag(path=HERE / "print.js")
    page.evaluate("joinArticles", {"articles": articles, "contentsTitle": contents_title})
    return page


def _print(page: Page) -> bytes:
    return page.pdf(
        format="A4",
        margin={"top": "18mm", "bottom": "20mm", "left": "20mm", "right": "20mm"},
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=FOOTER,
        print_background=True,
        outline=True,
        tagged=True,
    )


def _page_numbers(pdf: bytes) -> dict[str, int]:
    """Chromium names a destination after each element that a link points to."""
    reader = PdfReader(BytesIO(pdf))
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }
