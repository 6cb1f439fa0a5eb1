"""The files of a lecturer's folder that its pages name or import. No other is published."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from lecturekit import course
from lecturekit._files import CommandError
from lecturekit.publish._solvers import remove_solvers, secret_problems

LARGEST = 50 * 2**20
FILE_NAME = re.compile(r"""["'](?:\./)?([^"'\n]{1,200}\.\w{1,8})["']""")
# What the loader reads of a copied course on a page's behalf. The homework's solvers stay behind.
LOADED = [
    course.MARKER,
    *(f"{part}/{name}" for part in course.FOR_PAGES for name in ("__init__.py", "ru.json")),
]


def companions(folder: Path, notebooks: Iterable[NotebookNode]) -> dict[str, bytes]:
    cells = [c.source for notebook in notebooks for c in notebook.cells if c.cell_type == "code"]
    cells = list(map(TransformerManager().transform_cell, cells))
    secret = secret_problems(folder, cells)
    users = {path: _parsed(path.read_bytes()) for path in folder.glob("*.py")}
    pages = list(map(_parsed, cells))
    waiting: list[Path] = []
    for cell, tree in zip(cells, pages, strict=True):
        waiting += _mentioned(cell, tree, Path())
    if course.is_copy(folder):
        waiting += map(Path, LOADED)
    found: dict[str, bytes] = {}
    while waiting:
        path = folder / waiting.pop()
        if ".." in path.parts or not path.is_relative_to(folder) or not path.is_file():
            continue
        name = path.relative_to(folder)
        if name.as_posix() in found or (name.parts[0], name.suffix) == ("homework", ".py"):
            continue
        if path.stat().st_size + sum(map(len, found.values())) > LARGEST:
            raise CommandError(f"With {name}, the pages' files are over the limit of 50 MB.")
        found[name.as_posix()] = path.read_bytes()
        if path.suffix == ".py":
            module = _parsed(code := path.read_text("utf-8-sig"))
            if remove_solvers(module, secret, pages + [users[p] for p in users if p != path]):
                # Written anew, it also loses its comments, which may work an example.
                code = ast.unparse(module)
                found[name.as_posix()] = code.encode()
            waiting += _mentioned(code, module, name.parent)
    return dict(sorted(found.items()))


def _mentioned(code: str, tree: ast.Module, package: Path) -> Iterator[Path]:
    """Each file that the code may mean. ``package`` is where its relative imports start."""
    yield from map(Path, FILE_NAME.findall(code))
    for module in _imported(tree, package):
        for step in [module, *module.parents[:-1]]:
            yield from (Path(f"{step}.py"), step / "__init__.py")


def _parsed(code: str | bytes) -> ast.Module:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError):  # running it will say where
        return ast.parse("")


def _imported(tree: ast.Module, package: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (Path(*alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package if node.level else Path()
            for _dot in range(1, node.level):
                start = start.parent
            module = start.joinpath(*(node.module or "").split("."))
            yield from (module / alias.name for alias in node.names)
