"""An exercise's statement, hint and blank answer, taken from the notebook that holds it."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from lecturekit.exercises.engine import OWN_MODULES

CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["'].*""", re.MULTILINE | re.DOTALL)
NUMBERED_TITLE = re.compile(r"\A#+ (?:\w+ [\d.]+\. )?(.*)\n*")
DETAILS = re.compile(r"(?s)<details.*?</details>")
HINT = re.compile(r'class="hint"|<summary>(?:Hint|Подсказка)')


class Statement(NamedTuple):
    title: str
    # Each is whether it is code, and its text.
    before: list[tuple[bool, str]]
    blank: str
    answer: str
    hints: list[str]


def statements_in(path: Path) -> Iterator[tuple[str, Statement]]:
    cells = nbformat.read(path, as_version=4).cells
    for place, cell in enumerate(cells):
        if cell.cell_type == "code" and (check := CHECK.search(cell.source)):
            call = ast.parse(check[0]).body[0]
            assert isinstance(call, ast.Expr)
            assert isinstance(call.value, ast.Call)
            before, after = _round_about(cells, place)
            title = NUMBERED_TITLE.match(before[0].source) if before else None
            texts = [
                (True, _code(c.source)) if c.cell_type == "code" else (False, _prose(c.source))
                for c in before
            ]
            folded = [text for c in [*before, *after] for text in DETAILS.findall(c.source)]
            yield (
                check[1],
                Statement(
                    title[1] if title else check[1],
                    [pair for pair in texts if pair[1]],
                    _code(cell.source[: check.start()]),
                    ast.unparse(call.value.args[1]),
                    [text for text in folded if HINT.search(text)],
                ),
            )


def _round_about(
    cells: list[NotebookNode], place: int
) -> tuple[list[NotebookNode], list[NotebookNode]]:
    """The course marks an exercise's cells. In a plain notebook it starts at the last prose."""
    if name := cells[place].metadata.get("exercise"):
        own = [k for k, cell in enumerate(cells) if cell.metadata.get("exercise") == name]
        return cells[own[0] : place], cells[place + 1 : own[-1] + 1]
    start = max((k for k in range(place) if cells[k].cell_type == "markdown"), default=place)
    return cells[start:place], cells[place + 1 : place + 2]


def _prose(text: str) -> str:
    """Without what is folded, which may be a solution, and without links to other pages."""
    text = DETAILS.sub("", NUMBERED_TITLE.sub("", text))
    return re.sub(r"\[([^]]*)\]\(\w+\.(?:ipynb|md)[^)]*\)", r"\1", text).strip()


def _code(source: str) -> str:
    """Without the import of the lecturer's own declarations, which hold the answers."""
    modules = "|".join([*map(re.escape, OWN_MODULES), r"lecturekit\.exercises"])
    return re.sub(rf"(?m)^(?:import|from) (?:{modules})\b.*\n?", "", source).strip()
