"""Runs a notebook, reports its progress, and names the cell at which it stops."""

import atexit
import os
import re
import time
from asyncio import CancelledError
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit._files import CommandError
from lecturekit._kernels import own_sockets
from lecturekit.publish._forking import Forked, Server

SECONDS_BETWEEN_REPORTS = 5
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def execute(
    notebook: NotebookNode,
    name: str,
    timeout: int = 600,
    folder: Path | None = None,
    set_up: str = "",
    server: Server | None = None,
) -> None:
    """Fill in the outputs. The kernel is new, so no page can pass a setting to the next.

    It works in ``folder``, or else in an empty one, and runs the code ``set_up`` first. A
    ``server`` starts it sooner.
    """
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return
    size = len(notebook.cells)
    place, reported = "before its first cell", time.monotonic()

    def on_start(cell: NotebookNode, cell_index: int) -> None:
        nonlocal place, reported
        if cell_index and cell.cell_type == "code" and cell.source.strip():
            first_line = cell.source.splitlines()[0]
            place = f"in cell {cell_index} of {size}, which starts with {first_line!r}"
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                print(f"    {name}: cell {cell_index} of {size}", flush=True)
                reported = time.monotonic()

    def on_end(cell: NotebookNode, **details: Any) -> None:
        """IPython lets a cell pass when only the display of its value fails."""
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.metadata.get("tags", []):
            raise CellExecutionError.from_cell_and_msg(cell, errors[0])

    run = new_notebook()
    run.cells = [new_code_cell(set_up), *notebook.cells]
    client = NotebookClient(
        run,
        config=own_sockets(),
        timeout=timeout,
        on_cell_start=on_start,
        on_cell_executed=on_end,
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
    )
    if server:
        client.km = manager = client.create_kernel_manager()
        manager.provisioner = forked = Forked(kernel_spec=manager.kernel_spec, parent=manager)
        forked.server, forked.code = server, "\n".join(cell.source for cell in notebook.cells)
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty, NamedTemporaryFile() as log:
        # The pages must neither show nor change what their author has solved.
        environment = os.environ | {"LECTUREKIT_PROGRESS": os.path.join(empty, "progress.json")}
        try:
            client.execute(cwd=folder or empty, env=environment, stderr=log)
        except (CellExecutionError, CellTimeoutError) as error:
            raise CommandError(
                f"{name} failed {place}.\n{TERMINAL_COLOUR.sub('', str(error))}"
            ) from None
        # nbclient answers a signal by killing the kernel, which surfaces as any of these.
        except (RuntimeError, AssertionError, CancelledError, KeyboardInterrupt):
            # After a failed start, nbclient would clean up twice and end in a traceback.
            atexit.unregister(client._cleanup_kernel)
            log.seek(0)
            last_words = log.read().decode(errors="replace").splitlines()[-5:]
            stopped = f"{name} was stopped {place}; its kernel has ended."
            raise CommandError("\n".join([stopped, *last_words])) from None
