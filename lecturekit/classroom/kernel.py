"""Runs one submission in a fresh kernel, so that a bad cell costs only what depends on it."""

import json
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit._kernels import own_sockets
from lecturekit.classroom.assignment import Assignment, as_code
from lecturekit.exercises import Function
from lecturekit.exercises.engine import declared
from lecturekit.language import _

# Installing packages would change the grader's own Python, for every later student too.
FOR_THE_SHELL = re.compile(
    r"^([ \t]*)(?:!|%?(?:pip|conda) +install|%(?:pip|conda|cd)\b).*", re.MULTILINE
)
CELLS_OF_TIME = 10
PREPARE = """\
import numpy as np
from lecturekit.classroom import inside as __grader
__grader.prepare({arguments}, globals())
{data}"""


@dataclass(frozen=True)
class Limits:
    seconds: int
    megabytes: int


class _Quiet(NotebookClient):
    def output(self, *arguments: Any, **options: Any) -> None:
        """Nothing that a student prints is kept, however much there is."""


async def run(
    cells: dict[int, str], assignment: Assignment, code: str, limits: Limits
) -> tuple[dict[str, Any], list[str]]:
    """What the kernel found for each problem, and a remark on each cell that went wrong."""
    remarks = {
        number: _("a line for the shell was left out")
        for number, source in cells.items()
        if FOR_THE_SHELL.search(source)
    }
    steps: dict[int | str, str] = {n: FOR_THE_SHELL.sub(r"\1pass", s) for n, s in cells.items()}
    answers = assignment.problems
    functions = [name for name in answers if isinstance(declared()[name][1], Function)]
    numbers = {name: answer for name, answer in answers.items() if name not in functions}
    steps[""] = f"__grader.read({numbers!r})"
    steps |= {name: f"__grader.judge({name!r}, {answers[name]!r})" for name in functions}
    # The student's data comes first, in case its cell was moved or deleted.
    own = assignment.students[code]["data"].values()
    data = "\n".join(as_code(problem["given"]) for problem in own if problem)
    deadline = time.monotonic() + CELLS_OF_TIME * limits.seconds
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        found = Path(folder, "found.jsonl")
        arguments = (
            f"{str(found)!r}, {limits.megabytes}, {assignment.language!r}, {assignment.course!r}"
        )
        first = PREPARE.format(arguments=arguments, data=data)
        while fatal := await _attempt(first, steps, remarks, folder, limits.seconds, deadline):
            del steps[fatal[0]]
        lines = found.read_text("utf-8").splitlines() if found.exists() else []
    said = [
        _("Cell {number}: {remark}.").format(number=n, remark=remarks[n]) for n in sorted(remarks)
    ]
    return dict(map(json.loads, lines)), said


async def _attempt(
    first: str,
    steps: dict[int | str, str],
    remarks: dict[int, str],
    folder: str,
    seconds: int,
    deadline: float,
) -> list[int | str]:
    """Run the steps. If one takes the kernel with it, that step is returned."""
    client = _Quiet(new_notebook(), config=own_sockets(), timeout=max(seconds, 60))
    manager = client.km = client.create_kernel_manager()

    async def execute(source: str) -> None:
        client.nb.cells = [new_code_cell(source)]
        await client.async_execute_cell(client.nb.cells[0], 0, store_history=False)

    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    options = {"cwd": folder, "env": os.environ | threads, "stdout": DEVNULL, "stderr": DEVNULL}
    try:
        await client.async_start_new_kernel(**options)
        await client.async_start_new_kernel_client()
        await execute(first)
        client.timeout = seconds
        queue, retried = [step for step in steps if isinstance(step, int)], set()
        judging = [step for step in steps if isinstance(step, str)]
        while queue or judging:
            step = queue.pop(0) if queue else judging.pop(0)
            try:
                if isinstance(step, int) and time.monotonic() > deadline:
                    remarks[step] = _("not run, since the notebook's time was up")
                    continue
                await execute(steps[step])
                if isinstance(step, int) and step in retried:
                    del remarks[step]
            except CellExecutionError as error:
                if isinstance(step, int):
                    remarks[step] = f"{error.ename}: {error.evalue}"[:300].rstrip(":. ")
                    # It may need a cell that was moved below it.
                    if error.ename == "NameError" and step not in retried:
                        retried.add(step)
                        queue.append(step)
            except (CellTimeoutError, DeadKernelError) as error:
                if isinstance(step, int):
                    slow = _("stopped after {seconds} s").format(seconds=seconds)
                    is_slow = isinstance(error, CellTimeoutError)
                    remarks[step] = slow if is_slow else _("it ended Python, or ran out of memory")
                return [step]
        return []
    finally:
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)  # type: ignore[misc]
        if client.kc:
            client.kc.stop_channels()
