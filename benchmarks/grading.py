"""Grading a class, beside running the same notebooks bare."""

import asyncio
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from benchmarks import Row
from lecturekit._kernels import own_sockets
from tools.student import SOLUTIONS, filled_in, run_all

CLASS, LARGEST, WORKERS = 60, 500, 2
CHOICES = {"one chapter": ["--chapters", "3.1"], "every problem": []}


def rows() -> Iterator[Row]:
    for what, options in CHOICES.items():
        with TemporaryDirectory() as scratch:
            usual, notebooks = _seconds_to_grade(Path(scratch, "usual"), CLASS, options)
            largest, _ = _seconds_to_grade(Path(scratch, "largest"), LARGEST, options)
        start = time.perf_counter()
        asyncio.run(_run_bare(iter(notebooks)))
        bare = time.perf_counter() - start
        details = f"{usual:.1f} s against {bare:.0f} s on the wall, with {WORKERS} kernels at once"
        yield Row(f"Grading {CLASS} ÷ running them, {what}", usual / bare, 0.1, "×", details)
        details = f"{largest:.1f} s against {usual:.1f} s"
        yield Row(f"Grading {LARGEST} ÷ grading {CLASS}, {what}", largest / usual, 10, "×", details)


def _lecturekit(*words: object) -> float:
    start, command = time.perf_counter(), [sys.executable, "-m", "lecturekit", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def _seconds_to_grade(
    folder: Path, students: int, options: list[str]
) -> tuple[float, list[NotebookNode]]:
    """The whole command, on a bulk zip. Every third student has the first problem wrong."""
    roster = folder.with_suffix(".csv")
    roster.write_text("\n".join(["name", *(f"student {k}" for k in range(students))]))
    _lecturekit("homework", roster, "--out", folder, *options)
    handout = nbformat.read(folder / "handouts" / f"{folder.name}.ipynb", 4)
    slipped, notebooks = SOLUTIONS | {"loan": "loan_risk = loan_factor = -1"}, []
    with zipfile.ZipFile(folder / "submissions" / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for k in range(students):
            notebooks.append(filled_in(handout, f"student {k}", SOLUTIONS if k % 3 else slipped))
            archive.writestr(f"{k}.ipynb", nbformat.writes(run_all(notebooks[-1])))
    seconds = _lecturekit("grade", folder)
    assert (folder / "grades.csv").read_text("utf-8").count(",graded,") == students
    return seconds, notebooks


async def _run_bare(waiting: Iterator[NotebookNode]) -> None:
    async def work() -> None:
        for notebook in waiting:
            client = NotebookClient(notebook, config=own_sockets(), shutdown_kernel="immediate")
            await client.async_execute(stderr=subprocess.DEVNULL)

    await asyncio.gather(*(work() for _ in range(WORKERS)))
