"""Keeps the outputs of notebooks until they, or anything that they import, change."""

import base64
import hashlib
import json
import shutil
import sys
from collections.abc import Mapping
from importlib.metadata import distributions
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from PIL import Image

from lecturekit import course
from lecturekit._files import PACKAGE, PAGES, write_whole
from lecturekit.publish import _pictures
from lecturekit.publish._execute import execute
from lecturekit.publish._forking import Server
from lecturekit.publish._settings import Settings
from lecturekit.scene.engine import panels_html

NO_EFFECT_ON_OUTPUTS = {"__pycache__", "_course", "classroom", "cli", "publish"}
# Run before each page: its last cell then names what is untrue, and pictures show as scenes.
FOR_THE_SITE = """\
__import__("os").environ["LECTUREKIT_STRICT"] = "1"
__import__("importlib").import_module("lecturekit.publish._pictures").install(get_ipython())"""


def fingerprint(package: Path = PACKAGE) -> str:
    """A digest of the package's code, data and messages, and of every installed version."""
    versions = sorted({f"{found.name} {found.version}" for found in distributions()})
    digest = hashlib.sha256(repr([sys.version, versions]).encode())
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package)
        if path.is_file() and NO_EFFECT_ON_OUTPUTS.isdisjoint(inside.parts):
            digest.update(repr([inside.as_posix(), path.read_bytes()]).encode())
    return digest.hexdigest()[:16]


def _current_cache(folder: Path, language: str, companions: Mapping[str, bytes]) -> Path:
    """The cache for the code and data as they are now. Those for its earlier states are removed."""
    parts = [fingerprint(PAGES["en"] / part) for part in course.FOR_PAGES]
    state = [fingerprint(), parts, companions, Path(_pictures.__file__).read_bytes()]
    current = folder / f"outputs-{language}-{hashlib.sha256(repr(state).encode()).hexdigest()[:16]}"
    for earlier in folder.glob(f"outputs-{language}-" + "[0-9a-f]" * 16):
        if earlier != current:
            shutil.rmtree(earlier)
    current.mkdir(parents=True, exist_ok=True)
    return current


def fill(
    notebooks: Mapping[Path, NotebookNode],
    companions: Mapping[str, bytes],
    settings: Settings,
    timeout: int,
    server: Server | None,
) -> None:
    """Give the notebooks fresh outputs. Only those that the cache lacks are run."""
    cache = _current_cache(settings.cache, settings.language, companions)
    for number, (path, notebook) in enumerate(notebooks.items(), 1):
        name, cells = f"{settings.language}/{path.name}", _code_cells(notebook)
        checks = [cell for cell in cells if "results" in cell.metadata]
        # An edit may make the text untrue. That is worth a word, and the author's to judge.
        for cell in checks:
            cell.metadata["tags"] = ["remove-cell", "raises-exception"]
        entry = _entry(cache, notebook)
        state = "unchanged" if entry.exists() else "running"
        print(f"[{number}/{len(notebooks)}] {name}: {state}", flush=True)
        if not entry.exists():
            execute(notebook, name, timeout, settings.own, FOR_THE_SITE, server)
            _store(cells, entry)
        for cell, outputs in zip(cells, json.loads(entry.read_bytes()), strict=True):
            cell.outputs = nbformat.from_dict(_with_figures(outputs, alt_text(cell)))
        for output in (cell.outputs[0] for cell in checks if cell.outputs):
            print(f"{path.name}: its text may not agree with its code. {_disagreement(output)}")


def _disagreement(output: NotebookNode) -> str:
    """The line that says most: a result with both its values, a false claim, or an error."""
    lines = (output.get("text") or output.get("evalue") or output["ename"]).splitlines()
    telling = [line.strip() for line in lines if line.strip(" ^~") not in ("", "AssertionError")]
    return telling[-1].removeprefix("AssertionError: ") if telling else ""


def alt_text(cell: NotebookNode) -> str:
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def _with_figures(outputs: list[Any], alt: str) -> list[Any]:
    """Scenes in a row become one figure. Its panels stay beside it, for a slide to pick from."""
    shown: list[Any] = []
    for is_scene, row in groupby(outputs, lambda o: _pictures.PANELS in o.get("data", {})):
        if not is_scene:
            shown += row
            continue
        panels = [panel for output in row for panel in output["data"][_pictures.PANELS]["panels"]]
        data = {"text/html": panels_html(panels, alt)}
        shown.append({"output_type": "display_data", "data": data, "metadata": {"panels": panels}})
    return shown


def _store(cells: list[NotebookNode], entry: Path) -> None:
    for output in (output for cell in cells for output in cell.outputs):
        if picture := output.get("data", {}).get("image/png"):
            output.data["image/png"] = _lighter(picture)
    write_whole(entry, json.dumps([cell.outputs for cell in cells]).encode())


def _lighter(picture: str) -> str:
    """A plot looks the same in 256 colours, at a third of the weight."""
    with Image.open(BytesIO(base64.b64decode(picture))) as image:
        paper = Image.new("RGBA", image.size, "white")
        paper.alpha_composite(image.convert("RGBA"))
    paper.convert("RGB").quantize(256).save(buffer := BytesIO(), "PNG")
    return base64.b64encode(buffer.getvalue()).decode()


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _entry(cache: Path, notebook: NotebookNode) -> Path:
    code = json.dumps([cell.source for cell in _code_cells(notebook)])
    return cache / f"{hashlib.sha256(code.encode()).hexdigest()[:32]}.json"
