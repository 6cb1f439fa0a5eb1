"""Does a homework as a student would, for the tests and the benchmark."""

import builtins
import copy
import io
import re
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from tools.pages import source
from tools.pages.translation import in_language

SOLUTIONS = {
    block.id.removeprefix("exercise-"): in_language(block, "en").fences[-1][1]
    for page in source.page_names()
    if page.startswith("homework_")
    for block in source.blocks(page)
    if block.kind == "exercise"
}
RECORDS = re.compile(r'homework\.record\("(.*)"\)')


def filled_in(handout: NotebookNode, student: str, answers: Mapping[str, str]) -> NotebookNode:
    """A copy with these answers typed in. The other problems stay blank."""
    notebook = copy.deepcopy(handout)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student = ""', f"student = {student!r}")
        if (line := RECORDS.search(cell.source)) and line[1] in answers:
            cell.source = f"{answers[line[1]]}\n\n{line[0]}"
    return notebook


def run_all(notebook: NotebookNode) -> NotebookNode:
    """In this process, which is far quicker than a kernel."""
    namespace: dict[str, Any] = {}
    try:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                with redirect_stdout(printed := io.StringIO()):
                    exec(cell.source, namespace)
                cell.outputs = [new_output("stream", text=printed.getvalue())]
    finally:
        vars(builtins).pop("homework", None)
    return notebook
