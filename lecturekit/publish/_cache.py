"""Keeps the outputs of notebooks until they, or anything that they import, change."""

import base64
import hashlib
import json
import shutil
import sys
from collections.abc import Mapping
from importlib.metadata import distributions
from io import BytesIO
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from PIL import Image

from lecturekit._files import PACKAGE, PAGES, write_whole
from lecturekit.publish._execute import execute_in_turn

NO_EFFECT_ON_OUTPUTS = {"__pycache__", "_course", "publish"}


def fingerprint(package: Path = PACKAGE) -> str:
    """A digest of the package's code, data and messages, and of every installed version."""
    versions = sorted({f"{found.name} {found.version}" for found in distributions()})
    digest = hashlib.sha256(repr([sys.version, versions]).encode())
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package)
        if path.is_file() and NO_EFFECT_ON_OUTPUTS.isdisjoint(inside.parts):
            digest.update(repr([inside.as_posix(), path.read_bytes()]).encode())
    return digest.hexdigest()[:16]


def current_cache(folder: Path, language: str, companions: Mapping[str, bytes]) -> Path:
    """The cache for the code and data as they are now. Those for its earlier states are removed."""
    state = [fingerprint(), fingerprint(PAGES["en"] / "exercises"), sorted(companions.items())]
    current = folder / f"outputs-{language}-{hashlib.sha256(repr(state).encode()).hexdigest()[:16]}"
    for earlier in folder.glob(f"outputs-{language}-" + "[0-9a-f]" * 16):
        if earlier != current:
            shutil.rmtree(earlier)
    current.mkdir(parents=True, exist_ok=True)
    return current


def fill(
    cache: Path,
    notebooks: Mapping[Path, NotebookNode],
    language: str,
    timeout: int,
    own: Path | None,
) -> None:
    """Give the notebooks fresh outputs. Only those that the cache lacks are run."""
    checks = {
        p: c for p, notebook in notebooks.items() for c in notebook.cells if "results" in c.metadata
    }
    # A lecturer's edit may make the text untrue. That is worth a word, and is theirs to judge.
    for cell in checks.values() if own else []:
        cell.metadata["tags"] = ["remove-cell", "raises-exception"]
    to_run = {}
    for path, notebook in notebooks.items():
        if (entry := _entry(cache, notebook)).exists():
            print(f"{language}/{path.name}: unchanged", flush=True)
            stored = json.loads(entry.read_text("utf-8"))
            for cell, outputs in zip(_code_cells(notebook), stored, strict=True):
                cell.outputs = nbformat.from_dict(outputs)
        else:
            to_run[f"{language}/{path.name}"] = notebook

    def keep(notebook: NotebookNode) -> None:
        for output in (output for cell in _code_cells(notebook) for output in cell.outputs):
            if picture := output.get("data", {}).get("image/png"):
                output.data["image/png"] = _lighter(picture)
        outputs = json.dumps([cell.outputs for cell in _code_cells(notebook)])
        write_whole(_entry(cache, notebook), outputs.encode())

    execute_in_turn(to_run, timeout, keep, own)
    for path, cell in checks.items():
        for output in cell.outputs[:1]:
            found = output.get("text") or f"{output.get('ename')}: {output.get('evalue')}"
            print(f"{path.name}: its text may not agree with its code. {found.splitlines()[0]}")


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
