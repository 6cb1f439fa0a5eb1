"""Prints a built edition: its pages joined into one document, after a contents page."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Error, Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from lecturekit._files import CommandError
from lecturekit.publish._browser import chromium, wait_until_typeset

HERE = Path(__file__).parent
WORDS = {
    "en": {"contents": "Contents", "answers": "Answers and solutions", "answer": "Answer"},
    "ru": {"contents": "Содержание", "answers": "Ответы и решения", "answer": "Ответ"},
}
FOOTER = '<div style="width: 100%; text-align: center; font-size: 9px" class="pageNumber"></div>'


def pdf_names(language: str) -> dict[str, bool]:
    """Each file, and whether it is the one to hand out, with the answers at the back."""
    return {f"lecturekit-{language}.pdf": False, f"lecturekit-{language}-handout.pdf": True}


def print_edition(html: Path, language: str, folder: Path) -> None:
    front = html / "index.html"
    # Where the first page has another name or folder, Jupyter Book leaves a pointer to it.
    if pointer := re.match(
        r'<meta http-equiv="Refresh" content="0; url=(.*?)"', front.read_text("utf-8")
    ):
        front = html / pointer[1]
    try:
        with chromium() as browser:
            articles = _articles(browser, front)
            for name, handout in pdf_names(language).items():
                page = _blank(browser, front)
                book = {"articles": articles, "handout": handout, "words": WORDS[language]}
                headings = page.evaluate("joinArticles", book)
                # Only printing tells on which page each heading lands, so the contents go twice.
                numbers = _page_numbers(whole := _print(page, tagged=not handout))
                page.evaluate("numberContents", numbers)
                _write(whole, _print(page, tagged=not handout), headings, numbers, folder / name)
                page.close()
    except Error as error:
        raise CommandError(f"Chromium could not print the book: {error.message}") from None


def _articles(browser: Browser, front: Path) -> dict[str, str]:
    """Each as it was built: maths untouched, and no editors."""
    plain = browser.new_page(java_script_enabled=False, offline=True)
    plain.goto(front.as_uri())
    links = plain.eval_on_selector_all(".bd-docs-nav a", "links => links.map(a => a.href)")
    articles = {}
    for url in (link.removesuffix("#") for link in links):
        html = Path(url2pathname(urlsplit(url).path)).read_text("utf-8")
        articles[url] = re.findall(r"(?s)<article[^>]*>(.*)</article>", html)[0]
    return articles


def _blank(browser: Browser, front: Path) -> Page:
    # As wide as the paper's text, since explorers are laid out before they are printed.
    page = browser.new_page(
        color_scheme="light", offline=True, viewport={"width": 642, "height": 980}
    )
    page.goto(front.as_uri())
    wait_until_typeset(page)
    page.add_style_tag(path=HERE / "print.css")
    page.add_script_tag(path=HERE / "print.js")
    return page


def _print(page: Page, tagged: bool) -> bytes:
    """Tags for screen readers double the size, so the copy for paper has none."""
    return page.pdf(
        format="A4",
        margin={"top": "18mm", "bottom": "20mm", "left": "20mm", "right": "20mm"},
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=FOOTER,
        print_background=True,
        tagged=tagged,
    )


def _page_numbers(pdf: bytes) -> dict[str, int]:
    """Chromium names a destination after each element that a link points to."""
    reader = PdfReader(BytesIO(pdf))
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def _write(
    pdf: bytes,
    contents: bytes,
    headings: list[tuple[str, str, bool]],
    numbers: dict[str, int],
    target: Path,
) -> None:
    """The bookmarks are added here: Chromium's own repeat a heading that starts a page."""
    writer, chapter = PdfWriter(BytesIO(pdf), incremental=True), None
    for page, numbered in zip(writer.pages, PdfReader(BytesIO(contents)).pages, strict=False):
        for part in map(NameObject, ("/Contents", "/Resources")):  # its links stay
            page[part] = numbered.raw_get(part).clone(writer)
    for id, title, is_chapter in headings:
        mark = writer.add_outline_item(
            title=title, page_number=numbers[id] - 1, parent=None if is_chapter else chapter
        )
        chapter = mark if is_chapter else chapter
    writer.write(target)
