"""A small site of nothing but explorers, for their benchmark and their tests in the browser."""

import inspect
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lecturekit import course
from lecturekit._files import PACKAGE, CommandError
from lecturekit.explore import Explorer
from lecturekit.publish import _downloads, _runtime
from lecturekit.publish._words import of_scripts
from tools.serving import served

RENDERER = [PACKAGE / part / "static" for part in ("scene", "explore")]
EXPLORERS = dict(inspect.getmembers(course.load("explorers"), inspect.isfunction))


def stored_html(make: Callable[[], Explorer]) -> str:
    return make()._site_bundle()["text/html"]


def write_page(folder: Path, outputs: Iterable[str], first_scripts: Iterable[str] = ()) -> Path:
    """The page is as wide as the book's column."""
    names = list(first_scripts)
    for static in RENDERER:
        shutil.copytree(static, folder / "_static", dirs_exist_ok=True)
        names += sorted(path.name for path in static.glob("*.js"))
    scripts = "".join(f'<script defer src="_static/{name}"></script>' for name in names)
    (folder / "index.html").write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Explorers</title>'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        '<link rel="stylesheet" href="_static/scene.css">'
        f'<link rel="stylesheet" href="_static/explorer.css">{scripts}'
        f'<body style="max-width: 780px; margin: 0 16px"><main>{"".join(outputs)}</main>',
        encoding="utf-8",
    )
    return folder / "index.html"


@contextmanager
def served_with_python(folder: Path, outputs: Iterable[str]) -> Iterator[str]:
    """The address of the page, with the site's own Python behind it."""
    runtime = _runtime.fetched()
    if runtime is None:
        raise CommandError("Python for the browser could not be fetched.")
    shutil.copytree(runtime, folder / "runtime")
    shutil.copytree(PACKAGE / "publish" / "static", folder / "_static")
    (folder / "package.zip").write_bytes(_downloads.package_for_the_browser({}))
    settings = {"runtime": "runtime/", "package": "package.zip", "words": of_scripts(), "pages": []}
    script = f"window.lecturekit = {json.dumps({'course': settings})};"
    (folder / "_static" / "course.js").write_text(script, encoding="utf-8")
    write_page(folder, outputs, ["course.js", "ui.js", "python.js"])
    with served(folder) as address:
        yield address
