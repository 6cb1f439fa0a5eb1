"""``--run``: executes a copy of a notebook that has no records, to get them."""

import json
import logging
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit._files import write_whole
from lecturekit._kernels import own_sockets
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.folder import digest, read_stored
from lecturekit.classroom.handout import starter
from lecturekit.classroom.recorder import RECORD
from lecturekit.classroom.submissions import Submission, printed_by, take_records
from lecturekit.language import _

FORMAT = {"format": "lecturekit-run", "version": 1}


def take_records_of_a_run(
    submission: Submission,
    sources: list[str],
    assignment: Assignment,
    folder: Path,
    seconds: int | None,
) -> None:
    """Of an earlier run, or of a new one if there are ``seconds`` and none went without a fault."""
    code = submission.claimed or submission.owner or ""
    kept = folder / ".graded" / f"{digest(json.dumps([code, sources]).encode())}.json"
    found = read_stored(kept, FORMAT) if kept.exists() else None
    if seconds and (found is None or found["notes"]):
        print(f"Running {submission.file!r}", flush=True)
        printed, notes = _run(sources, assignment, code, seconds)
        found = {"printed": printed, "notes": notes}
        kept.parent.mkdir(exist_ok=True)
        write_whole(kept, json.dumps(FORMAT | found).encode())
    if found:
        take_records(submission, [(found["printed"], found["printed"])])
        submission.notes += found["notes"]
    else:
        submission.notes.append(_("No answer is recorded: the cells were not run before saving."))


def _run(
    sources: list[str], assignment: Assignment, code: str, seconds: int
) -> tuple[str, list[str]]:
    """The lines of its records, and a note on each cell that failed."""
    # In case the student's own first cell, or a line that records, is gone.
    start = f"student = {code!r}\n{starter(assignment, code)}"
    last = [f"homework.record({name!r})" for name in assignment.counted()]
    notebook = new_notebook(cells=list(map(new_code_cell, [start, *sources, *last])))
    client = NotebookClient(
        notebook,
        config=own_sockets(),
        log=logging.Logger("quiet", logging.CRITICAL),
        timeout=seconds,
        timeout_func=lambda cell: 600 if cell.source == start else seconds,
        allow_errors=True,
        interrupt_on_timeout=True,
        error_on_timeout={"ename": "Timeout", "evalue": "", "traceback": []},
        shutdown_kernel="immediate",
    )
    faults = {}
    # Cell by cell, since execute() would take Ctrl-C for the death of the student's kernel.
    with TemporaryDirectory() as folder, client.setup_kernel(cwd=folder, stderr=DEVNULL):
        for name, content in assignment.data_files().items():
            Path(folder, name).write_bytes(content)
        for number, cell in enumerate(notebook.cells):
            try:
                client.execute_cell(cell, number)
            except DeadKernelError:
                faults[number] = _("it ended Python, or ran out of memory")
                break
            for error in (output for output in cell.outputs if "ename" in output):
                slow = _("stopped after {seconds} s").format(seconds=seconds)
                said = f"{error.ename}: {error.evalue}"[:200].rstrip(":. ")
                faults[number] = slow if error.ename == "KeyboardInterrupt" else said
    cells = notebook.cells[-len(last) :] + notebook.cells[: -len(last)]
    printed = "".join(map(printed_by, cells))
    note = _("Code cell {number}: {remark}.")
    notes = [note.format(number=number, remark=remark) for number, remark in faults.items()]
    return "\n".join(found[0] for found in RECORD.finditer(printed)), notes
