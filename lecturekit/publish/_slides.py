"""An edition's decks for reveal.js, from notebooks of slides that borrow from its pages."""

import re
from collections.abc import Mapping
from html import escape, unescape
from pathlib import Path
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from lecturekit._files import PAGES
from lecturekit.language import _
from lecturekit.publish import _assets, _own_course
from lecturekit.publish._cache import alt_text
from lecturekit.scene.engine import panels_html

TEMPLATE = Path(__file__).parent / "templates" / "deck.html"
# ![formula 2 steps](page#block): a kind, which one of the block's, and how it is revealed.
BORROWED = re.compile(
    r"^!\[(\w+)(?: (\d+))?(?: (steps|fill))?\]\(([\w-]+)#([\w-]+)\)$", re.MULTILINE
)
PAUSE, COLUMN, NOTES = "\n. . .\n", "\n|||\n", "\nNotes:"
FOLDED = re.compile(r"(?s)<summary>(.*?)</summary>(.*?)</details>")
PUNCTUATION = re.compile(r"(?<!right)(?<!\\)[.,](?=\s*(?:\\end\{\w+\}\s*)?\Z)")
LABEL = re.compile(r"\A\*\*[^*]+\.\*\* ")


def sources(app: Sphinx) -> dict[str, Path]:
    """A lecturer's own decks, or else the course's. There are none without reveal.js."""
    folder = Path(app.env.doc2path(app.config.root_doc)).parent / "slides"
    if not folder.is_dir():
        folder = PAGES[app.config.language] / "slides"
    paths = sorted(folder.glob("*.ipynb")) if app.config.lecturekit.runtime else []
    return {path.stem: path for path in paths}


def write(
    app: Sphinx, notebooks: Mapping[str, NotebookNode], sheets: list[str], scripts: list[str]
) -> None:
    pages = {Path(name).name: notebook for name, notebook in notebooks.items()}
    inside = Path(app.config.root_doc).parent / "slides"
    for name, path in sources(app).items():
        cells = [cell for cell in _own_course.read(path).cells if cell.cell_type == "markdown"]
        slides, missing = [], []
        for cell in cells:
            try:
                slides.append(slide(cell, pages))
            except Missing as lack:
                missing.append(str(lack))
        if missing and not app.config.lecturekit.own:
            getLogger(__name__).warning(f"slides/{path.name}: {'; '.join(missing)}")
        elif missing:
            print(f"slides/{path.name}: slides left out: {len(missing)}, since {missing[0]}.")
        html = Template(TEMPLATE.read_text("utf-8")).render(
            language=app.config.language,
            title=re.sub(r"^#+ ", "", cells[0].source.partition("\n")[0]) if cells else name,
            root="../" * len(inside.parts),
            runtime=_assets.runtime_address(app.config.lecturekit),
            sheets=sheets,
            scripts=scripts,
            slides=slides,
        )
        (app.outdir / inside).mkdir(parents=True, exist_ok=True)
        (app.outdir / inside / f"{name}.html").write_text(html, "utf-8")


class Missing(Exception):
    """A slide borrows what its page no longer has."""


def _formula(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


_markdown = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


def as_html(text: str) -> str:
    return _markdown.render(
        re.sub(r"\]\((\w+)\.ipynb(?:#cell-id=([\w-]+))?\)", r"](../\1.html#\2)", text)
    )


def slide(cell: NotebookNode, pages: Mapping[str, NotebookNode]) -> str:
    body, _found, notes = cell.source.partition(NOTES)
    title, _newline, body = f"{body}\n".partition("\n")
    columns = []
    for column in f"\n{body}".split(COLUMN):
        first, *later = (_piece(text, pages) for text in f"\n{column}\n".split(PAUSE))
        waiting = "".join(f'<div class="fragment">{html}</div>' for html in later)
        columns.append(f'<div class="lk-column">{first}{waiting}</div>')
    minute = cell.metadata.get("minute")
    when = "" if minute is None else "**{}.** ".format(_("Minute {minute}").format(minute=minute))
    return (
        f'<section id="{escape(cell.id)}"><div class="lk-slide">{as_html(title)}'
        f'<div class="lk-columns">{"".join(columns)}</div></div>'
        f'<aside class="notes">{as_html(when + notes.strip())}</aside></section>'
    )


def _piece(text: str, pages: Mapping[str, NotebookNode]) -> str:
    html, end = [], 0
    for found in BORROWED.finditer(text):
        kind, number, manner, page, block = found.groups()
        cells = _block(pages[page], block) if page in pages else []
        choices = KINDS[kind](cells) if cells and kind in KINDS else []
        place = int(number or 1) - 1
        if len(choices) <= place:
            raise Missing(f"{page}#{block} has no {kind} {number or ''}".strip())
        box = f'<div class="lk-{kind}s lk-{manner or "whole"}">{choices[place]}</div>'
        html += [as_html(text[end : found.start()]), box]
        end = found.end()
    return "".join([*html, as_html(text[end:])])


def _block(notebook: NotebookNode, name: str) -> list[NotebookNode]:
    """The cells with that id, or else those that show the explorer of that name."""
    cells = [cell for cell in notebook.cells if re.fullmatch(rf"{name}(_\d+)?", cell.id)]
    marked = f'data-explorer="{name}"'
    return cells or [cell for cell in notebook.cells if marked in "".join(_explorers([cell]))]


def _prose(cells: list[NotebookNode]) -> str:
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _shown(cells: list[NotebookNode], kind: str) -> list[str]:
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    return [data[kind] for data in outputs if kind in data]


def _formulas(cells: list[NotebookNode]) -> list[str]:
    """Without the full stop or comma of the sentence that each stood in."""
    found = re.findall(r"(?s)\$\$(.*?)\$\$", _prose(cells))
    return [as_html(f"$${PUNCTUATION.sub('', tex)}$$") for tex in found]


def _figures(cells: list[NotebookNode]) -> list[str]:
    """All the panels together, and then each by itself."""
    alt, together, apart = alt_text(cells[0]), "", []
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        if scenes := output.get("metadata", {}).get("panels"):
            together += panels_html(scenes, alt)
            apart += [panels_html([scene], alt) for scene in scenes]
        elif png := output.get("data", {}).get("image/png"):
            apart.append(f'<img alt="{escape(alt)}" src="data:image/png;base64,{png}">')
            together += apart[-1]
    return [together, *apart] if apart else []


def _tables(cells: list[NotebookNode]) -> list[str]:
    written = re.findall(r"(?m)(?:^\|.*\n?)+", _prose(cells))
    computed = [html for html in _shown(cells, "text/html") if "<table" in html]
    return [*computed, *map(as_html, written)]


def _code(cells: list[NotebookNode]) -> list[str]:
    """Each function by itself, and so is any run of lines that two empty ones set apart."""
    pieces = [p for cell in cells if cell.cell_type == "code" for p in cell.source.split("\n\n\n")]
    return [highlight(piece, PythonLexer(), HtmlFormatter(noclasses=True)) for piece in pieces]


def _explorers(cells: list[NotebookNode]) -> list[str]:
    return [html for html in _shown(cells, "text/html") if "data-explorer" in html]


def _questions(cells: list[NotebookNode]) -> list[str]:
    """A prediction, or a quiz with its options. Which option is right waits for a key."""
    question = as_html(LABEL.sub("", cells[0].source))
    options = [_option(cell) for cell in cells[1:] if "quiz" in cell.metadata]
    return [question + (f'<ol type="A">{"".join(options)}</ol>' if options else "")]


def _option(cell: NotebookNode) -> str:
    summary, _reason = FOLDED.findall(cell.source)[0]
    look = "fragment custom lk-right" if cell.metadata.get("right") else ""
    return f'<li class="{look}">{escape(unescape(summary))}</li>'


def _answers(cells: list[NotebookNode]) -> list[str]:
    right = [cell for cell in cells if "quiz" not in cell.metadata or cell.metadata.get("right")]
    texts = [LABEL.sub("", text.strip()) for _summary, text in FOLDED.findall(_prose(right))]
    return [f'<div class="fragment">{as_html(text)}</div>' for text in texts]


KINDS = {
    "formula": _formulas,
    "figure": _figures,
    "table": _tables,
    "code": _code,
    "explorer": _explorers,
    "question": _questions,
    "answer": _answers,
}
