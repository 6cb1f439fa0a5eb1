"""One homework: its problems, its students and each student's data, kept in ``homework.json``."""

import hmac
import json
import re
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from lecturekit._files import CommandError, write_whole
from lecturekit.exercises import Calculation
from lecturekit.exercises.engine import as_plain, declared, is_finite, same

FILE = "homework.json"
FORMAT = {"format": "lecturekit-homework", "version": 1}
MOST_DRAWS = 300


@dataclass
class Assignment:
    language: str
    # Each exercise's name, with the expression that is the student's answer to it.
    problems: dict[str, str]
    # The folder of a lecturer's own course, if there is one.
    course: str | None
    # That of the roster, and so the one that the lecturer's spreadsheet expects.
    delimiter: str = ","
    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    # By code: the name, the handout's file name, and the data of each problem.
    students: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "Assignment":
        path = folder / FILE
        if not path.exists():
            raise CommandError(f"{folder} has no {FILE}. Name the folder that homework made.")
        try:
            found = json.loads(path.read_text("utf-8"))
            if {key: found.pop(key) for key in FORMAT} == FORMAT:
                return cls(**found)
        except (ValueError, KeyError, TypeError, AttributeError):
            pass
        raise CommandError(f"{path} is damaged, or comes from a newer lecturekit.")

    def save(self, folder: Path) -> None:
        text = json.dumps(FORMAT | asdict(self), ensure_ascii=False)
        write_whole(folder / FILE, text.encode())

    def enrol(self, name: str) -> str:
        """The student's code. Data once drawn is kept, so a late student changes nobody's."""
        code = hmac.digest(self.secret.encode(), name.casefold().encode(), "sha256").hex()[:12]
        if code not in self.students:
            stem = re.sub(r"[^\w-]+", "_", name).strip("_-")[:60] or code
            if any(s["file"].casefold() == stem.casefold() for s in self.students.values()):
                stem = f"{stem}_{code[:6]}"
            data = {problem: self._draw(problem, code) for problem in self.problems}
            self.students[code] = {"name": name, "file": stem, "data": data}
        return code

    def _draw(self, problem: str, code: str) -> dict[str, Any]:
        """Data on which no known slip gives the right answer, and no classmate's answer fits."""
        exercise = declared()[problem][1]
        if not (isinstance(exercise, Calculation) and exercise.draw):
            return {}
        seed = hmac.digest(self.secret.encode(), f"{code} {problem}".encode(), "sha256")
        rng, near = np.random.default_rng(list(seed)), 10**-exercise.decimals
        taken = [student["data"][problem]["answer"] for student in self.students.values()]
        for _ in range(MOST_DRAWS):
            given = {key: np.asarray(value).tolist() for key, value in exercise.draw(rng).items()}
            parts = exercise.solve(**arrays(given))
            answer = as_plain(list(parts.values()))
            slips = [slip.values(**arrays(given)) for slip in exercise.slips]
            wrong = [as_plain(list({**parts, **slip}.values())) for slip in slips]
            if is_finite(answer) and not any(same(answer, other, near) for other in wrong + taken):
                return {"given": given, "answer": answer}
        raise CommandError(
            f"The problem {problem!r} has too few different answers for a class of this size."
        )


def arrays(given: dict[str, Any]) -> dict[str, Any]:
    return {key: np.array(v) if isinstance(v, list) else v for key, v in given.items()}


def as_code(given: dict[str, Any]) -> str:
    lines = [
        f"{key} = np.array({value})" if isinstance(value, list) else f"{key} = {value!r}"
        for key, value in given.items()
    ]
    return "\n".join(lines).replace("], [", "],\n    [")
