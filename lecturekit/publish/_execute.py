"""Runs notebooks, reports their progress, and names the cell at which one stops."""

import re
import time
from asyncio import CancelledError
from collections.abc import Callable, Mapping
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit._files import CommandError

SECONDS_BETWEEN_REPORTS = 5
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
FORGET = '__import__("lecturekit").set_language("en")\n%reset -f'


def execute(notebook: NotebookNode, name: str, timeout: int = 600) -> None:
    """Fill in the outputs. The kernel works in an empty folder, never in the package."""
    execute_in_turn({name: notebook}, timeout, lambda notebook: None)


def execute_in_turn(
    notebooks: Mapping[str, NotebookNode],
    timeout: int,
    when_done: Callable[[NotebookNode], None],
    own: Path | None = None,
) -> None:
    """One kernel runs them all and forgets each, since importing takes longer than most pages."""
    if not notebooks:
        return
    cells, places = [], []
    for name, notebook in notebooks.items():
        cells += [*notebook.cells, new_code_cell(FORGET)]
        places += [(name, k) for k in range(1, len(notebook.cells) + 2)]
    name, place, reported = places[0][0], "before its first cell", time.monotonic()

    def on_cell(cell: NotebookNode, cell_index: int) -> None:
        nonlocal name, place, reported
        name, number = places[cell_index]
        size = len(notebooks[name].cells)
        if number == 1:
            print(
                f"[{list(notebooks).index(name) + 1}/{len(notebooks)}] {name}: running", flush=True
            )
            reported = time.monotonic()
        if number > size:
            when_done(notebooks[name])
        elif cell.cell_type == "code" and cell.source.strip():
            place = f"in cell {number} of {size}, which starts with {cell.source.splitlines()[0]!r}"
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                print(f"    {name}: cell {number} of {size}", flush=True)
                reported = time.monotonic()

    joined = new_notebook()
    joined.cells = cells
    options: dict[str, Any] = {"record_timing": False, "coalesce_streams": True}
    client = NotebookClient(joined, timeout=timeout, on_cell_start=on_cell, **options)
    with TemporaryDirectory() as folder:
        try:
            client.execute(cwd=own or folder, stderr=DEVNULL)
        except (CellExecutionError, CellTimeoutError) as error:
            raise CommandError(
                f"{name} failed {place}.\n{TERMINAL_COLOUR.sub('', str(error))}"
            ) from None
        # nbclient answers a signal by killing the kernel, which surfaces as any of these.
        except (RuntimeError, AssertionError, CancelledError, KeyboardInterrupt):
            raise CommandError(f"{name} was stopped {place}; its kernel has ended.") from None
