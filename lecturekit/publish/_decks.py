"""Writes an edition's decks of slides beside its pages."""

import re
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Template
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from lecturekit._files import PAGES
from lecturekit.publish import _assets, _own_course, _slides

TEMPLATE = Path(__file__).parent / "templates" / "deck.html"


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
                slides.append(_slides.slide(cell, pages))
            except _slides.Missing as lack:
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
