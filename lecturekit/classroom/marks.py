"""The verdict on each part of each recorded answer."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from lecturekit.classroom import course_code
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.recorder import packed, unpacked, unpacked_predictions
from lecturekit.classroom.submissions import Submission
from lecturekit.exercises import Function, Project
from lecturekit.exercises.engine import (
    Part,
    Unreadable,
    arrays,
    declared,
    judge_function,
    judge_parts,
    judge_project,
    shape,
)
from lecturekit.language import _


class Marked:
    """A submission, judged on the data of the student with this code."""

    def __init__(self, submission: Submission, assignment: Assignment, code: str | None) -> None:
        self.submission, self.is_graded = submission, submission.status == "graded"
        self.problems = assignment.counted()
        self.parts: dict[str, dict[str, Part]] = {}
        self.points: dict[str, float] = {}
        if self.is_graded and code:
            for name, problem in self.problems.items():
                data, record = assignment.students[code].data, submission.records.get(name, {})
                self.parts[name] = parts = _judged(name, problem.answer, record, data[name])
                credit = sum(part.credit() for part in parts.values())
                self.points[name] = problem.points * credit / len(parts)
        self.score = sum(self.points.values())

    def merit(self) -> tuple[float, bool, bool, bool]:
        """A blank file comes after one that has no records, which may be solved."""
        parts = [part for found in self.parts.values() for part in found.values()]
        is_answered = any(part.status != "blank" for part in parts)
        return self.score, is_answered, self.submission.status == "no records", self.is_graded


@course_code()
def _judged(
    name: str, answer: str, record: dict[str, Any], data: dict[str, Any]
) -> dict[str, Part]:
    exercise = declared()[name][1]
    if isinstance(exercise, Project):
        return {answer: _judged_predictions(exercise, record.get(answer))}
    if isinstance(exercise, Function):
        return {answer: _judged_outputs(exercise, record.get(answer), data["cases"])}
    return judge_parts(exercise, record, arrays(data.get("given", {})))


def _judged_predictions(project: Project, recorded: Any) -> Part:
    if recorded is None:
        return Part("blank", None, None)
    if isinstance(recorded, str):  # the advice that the notebook gave in place of a record
        advice = "".join(filter(str.isprintable, recorded[:600]))
        return Part("failed", None, None, advice, advice, share=0)
    # A damaged record goes on as it is, and the project's reader refuses it.
    with suppress(ValueError, TypeError, KeyError):
        recorded = unpacked_predictions(recorded)
    return judge_project(project, recorded)


def _judged_outputs(exercise: Function, outputs: Any, cases: list[str]) -> Part:
    """The book's checker is given a function that only repeats the record."""
    if not isinstance(outputs, list) or not outputs:
        return Part("blank", None, None)
    recorded = dict(zip(cases, outputs, strict=False))

    def repeat(*case: Any) -> Any:
        output = recorded.get(packed(case), outputs[-1])
        if isinstance(output, str):
            raise Unreadable(output)
        return np.array(output) if shape(output) == (1,) else output

    tried = list(map(unpacked, cases[: len(outputs)] if isinstance(outputs[-1], str) else cases))
    result = judge_function(replace(exercise, cases=tried, draw=None), repeat)
    known = [_(message) for message, _test in [*exercise.mistakes, *exercise.symptoms]]
    slip = next((message for message in known if message in result.message), "")
    return Part(result._status, None, None, result.message, slip)
