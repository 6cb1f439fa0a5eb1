"""Runs one notebook, reports its progress, and names the cell at which it stops."""

import re
import time
from asyncio import CancelledError
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode

from lecturekit.publish._course import PublishError

SECONDS_BETWEEN_REPORTS = 5
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def execute(notebook: NotebookNode, name: str, timeout: int = 600) -> None:
    """Fill in the outputs. The kernel works in an empty folder, never in the package."""
    place, reported = "before its first cell", time.monotonic()

    def on_cell(cell: NotebookNode, cell_index: int) -> None:
        nonlocal place, reported
        position = f"cell {cell_index + 1} of {len(notebook.cells)}"
        place = f"in {position}, which starts with {cell.source.splitlines()[0]!r}"
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            print(f"    {name}: {position}", flush=True)
            reported = time.monotonic()

    client = NotebookClient(notebook, timeout=timeout, record_timing=False, coalesce_streams=True)
    client.on_cell_execute = on_cell
    with TemporaryDirectory() as folder:
        try:
            client.execute(cwd=folder, stderr=DEVNULL)
        except (CellExecutionError, CellTimeoutError) as error:
            raise PublishError(
                f"{name} failed {place}.\n{TERMINAL_COLOUR.sub('', str(error))}"
            ) from None
        # nbclient answers a signal by killing the kernel, which surfaces as any of these.
        except (RuntimeError, AssertionError, CancelledError, KeyboardInterrupt):
            raise PublishError(f"{name} was stopped {place}; its kernel has ended.") from None
