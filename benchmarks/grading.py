"""Grading a class, beside running the same notebooks bare."""

import asyncio
import shutil
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks import Row
from lecturekit._kernels import own_sockets
from lecturekit.classroom.grading import grade
from lecturekit.classroom.handouts import hand_out
from lecturekit.classroom.kernel import Limits
from tools.pages import source
from tools.pages.translation import in_language

STUDENTS, WORKERS = 60, 2


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        large, small = (_handed_in(Path(scratch, str(n)), n) for n in (STUDENTS, STUDENTS // 10))
        start = time.perf_counter()
        command = [sys.executable, "-m", "lecturekit", "grade", str(large), f"--jobs={WORKERS}"]
        subprocess.run(command, check=True, capture_output=True)
        ours = time.perf_counter() - start
        assert (large / "grades.csv").read_text("utf-8").count(",4,4,graded,") == STUDENTS
        asyncio.run(_run_bare(large))
        bare = time.perf_counter() - start - ours
        details = f"{ours:.0f} s against {bare:.0f} s on the wall, {WORKERS} workers"
        yield Row(f"Grading {STUDENTS} notebooks ÷ running them", ours / bare, 1.3, "×", details)
        shutil.rmtree(large / ".graded")
        few, many = _megabytes(small), _megabytes(large)
        work = f"The grader's peak memory for {STUDENTS} students, less that for {STUDENTS // 10}"
        yield Row(work, many - few, 5, "MB", f"{many:.1f} MB against {few:.1f} MB")


def _handed_in(folder: Path, students: int) -> Path:
    roster = folder.with_suffix(".csv")
    roster.write_text("\n".join(["name", *map(str, range(students))]))
    hand_out(roster, folder, "en", ["3.1"], [], None, lambda line: None)
    blocks = [in_language(block, "en") for block in source.blocks("homework_3_1")]
    solutions = [block.fences[-1][1] for block in blocks if block.fences]
    for path in (folder / "handouts").iterdir():
        notebook = nbformat.read(path, 4)
        blanks = [cell for cell in notebook.cells if "= ..." in cell.source]
        for cell, solution in zip(blanks, solutions, strict=True):
            cell.source = solution
        nbformat.write(notebook, folder / "submissions" / path.name)
    return folder


async def _run_bare(folder: Path) -> None:
    waiting = (folder / "submissions").iterdir()

    async def work() -> None:
        for path in waiting:
            notebook = nbformat.read(path, 4)
            client = NotebookClient(notebook, config=own_sockets(), shutdown_kernel="immediate")
            await client.async_execute(stderr=subprocess.DEVNULL)

    await asyncio.gather(*(work() for _ in range(WORKERS)))


def _megabytes(folder: Path) -> float:
    tracemalloc.start()
    grade(folder, WORKERS, Limits(20, 2000), lambda done, total: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
