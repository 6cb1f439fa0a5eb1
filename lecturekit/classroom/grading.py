"""Finds whose each submission is, runs it, and judges its answers."""

import asyncio
import hashlib
import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lecturekit._files import CommandError, write_whole
from lecturekit.classroom import declare_problems, kernel
from lecturekit.classroom.assignment import Assignment, arrays
from lecturekit.exercises import Calculation
from lecturekit.exercises.engine import declared, judge_calculation
from lecturekit.language import _, set_language

LARGEST_FILE = 50 * 2**20
CODE = re.compile(r'(?:lecturekit-student: |"student": ?")([0-9a-f]{12})')


@dataclass
class Submission:
    path: Path
    student: str | None
    # Why it was not run.
    fault: str = ""
    remarks: list[str] = field(default_factory=list)
    # For each problem: "passed", the "message", and the known "mistake", if one was named.
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)


def grade(
    folder: Path, workers: int, limits: kernel.Limits, on_progress: Callable[[int, int], None]
) -> tuple[Assignment, list[Submission]]:
    assignment = Assignment.load(folder)
    declare_problems(Path(assignment.course) if assignment.course else None)
    if absent := [name for name in assignment.problems if name not in declared()]:
        raise CommandError(f"The exercise {absent[0]!r} is no longer declared in its course.")
    set_language(assignment.language)
    inbox, done = folder / "submissions", folder / ".graded"
    done.mkdir(exist_ok=True)
    paths = [
        path
        for path in sorted(inbox.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(inbox).parts)
    ]
    waiting, submissions = iter(paths), list[Submission]()

    async def work() -> None:
        for path in waiting:
            submissions.append(await _grade_one(path, assignment, limits, done))
            on_progress(len(submissions), len(paths))

    async def work_together() -> None:
        async with asyncio.TaskGroup() as group:
            for _worker in range(workers):
                group.create_task(work())

    asyncio.run(work_together())
    return assignment, sorted(submissions, key=lambda submission: submission.path)


async def _grade_one(
    path: Path, assignment: Assignment, limits: kernel.Limits, done: Path
) -> Submission:
    stem = unicodedata.normalize("NFC", path.stem).casefold()
    named = next((c for c, s in assignment.students.items() if s["file"].casefold() == stem), None)
    if path.stat().st_size > LARGEST_FILE:
        return Submission(path, named, _("damaged: the file is larger than 50 MB"))
    content = path.read_bytes()
    codes = CODE.findall(content.decode("latin-1"))
    code = next((code for code in codes if code in assignment.students), None if codes else named)
    try:
        cells = {
            number: "".join(cell["source"])
            for number, cell in enumerate(json.loads(content)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, KeyError, TypeError, RecursionError):
        return Submission(path, code, _("damaged: the file is not a notebook"))
    if code is None:
        return Submission(path, None, _("unknown: it is no handout of this homework"))

    # What the kernel found is kept, so that an interrupted run goes on where it stopped.
    kept = done / f"{hashlib.sha256(repr([code, cells, limits]).encode()).hexdigest()[:32]}.json"
    if not kept.exists():
        write_whole(kept, json.dumps(await kernel.run(cells, assignment, code, limits)).encode())
    found, remarks = json.loads(kept.read_text("utf-8"))
    if named not in (None, code):
        remarks.append(_("The file is named after another student."))
    data = assignment.students[code]["data"]
    verdicts = {name: _verdict(name, found.get(name), data[name]) for name in assignment.problems}
    return Submission(path, code, "", remarks, verdicts)


def _verdict(name: str, found: dict[str, Any] | None, data: dict[str, Any]) -> dict[str, Any]:
    exercise = declared()[name][1]
    if found is None:
        found = {"passed": False, "message": _("Checking this answer did not finish.")}
    elif "value" in found:
        value = found["value"]
        if value is None or (isinstance(value, list) and value == [None] * len(value)):
            found = {"passed": False, "message": _("There is no answer.")}
        else:
            assert isinstance(exercise, Calculation)
            result = judge_calculation(exercise, value, arrays(data.get("given", {})))
            found = {"passed": result.passed, "message": result.message}
    known = (
        exercise.slips
        if isinstance(exercise, Calculation)
        else [*exercise.mistakes, *exercise.symptoms]
    )
    named = (_(message) for message, _test in known if _(message) in found["message"])
    return found | {"mistake": next(named, "")}
