"""Build single pages and photograph them: ``python -m tools.preview NOTEBOOK …``."""

import argparse
import shutil
from pathlib import Path

from lecturekit.publish._browser import chromium, wait_until_typeset
from lecturekit.publish._course import ROOT
from lecturekit.publish._edition import build_edition

FOLDER = ROOT / "_build" / "preview"
SHOT_HEIGHT = 1800


def build_alone(notebook: Path, folder: Path) -> Path:
    """Links to other pages are dead in it."""
    source = folder / "source"
    source.mkdir(parents=True, exist_ok=True)
    for path in [notebook, *notebook.parent.glob("_edition.yml")]:
        shutil.copy(path, source)
    (source / "_toc.yml").write_text(f"format: jb-book\nroot: {notebook.stem}\n")
    quiet = {"suppress_warnings": ["myst.domains", "myst.xref_missing"]}
    if not build_edition(source, folder / "html", quiet):
        raise SystemExit(f"{notebook} did not build cleanly.")
    return folder / "html" / f"{notebook.stem}.html"


def photograph(html: Path, folder: Path, width: int, dark: bool) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with chromium() as browser:
        page = browser.new_page(
            viewport={"width": width, "height": 900}, color_scheme="dark" if dark else "light"
        )
        page.goto(html.as_uri())
        wait_until_typeset(page)
        page.evaluate("document.querySelectorAll('details:not(.hide)').forEach(d => d.open = true)")
        height = page.evaluate("document.documentElement.scrollHeight")
        for number, top in enumerate(range(0, height, SHOT_HEIGHT), 1):
            path = folder / f"{number:02}.png"
            page.screenshot(
                path=path,
                full_page=True,
                clip={"x": 0, "y": top, "width": width, "height": SHOT_HEIGHT},
            )
            print(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--width", type=int, default=900)
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    for notebook in options.notebooks:
        folder = FOLDER / f"{notebook.resolve().parent.name}-{notebook.stem}"
        shots = folder / f"{options.width}{'-dark' * options.dark}"
        photograph(build_alone(notebook, folder), shots, options.width, options.dark)
