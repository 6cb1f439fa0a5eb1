"""One homework: its problems, its students and each student's data, kept in ``homework.json``."""

import hmac
import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from lecturekit._files import CommandError, write_whole
from lecturekit.classroom import course_code, declare_problems
from lecturekit.classroom.drawing import draw
from lecturekit.classroom.folder import Folder, read_stored
from lecturekit.classroom.recorder import spelling
from lecturekit.classroom.roster import Roster, Student
from lecturekit.classroom.statements import Problem, problems_of
from lecturekit.course import MARKER, PARTS
from lecturekit.exercises import Project
from lecturekit.exercises.engine import declared
from lecturekit.language import set_language
from lecturekit.publish import PORT

FILE = "homework.json"
FORMAT = {"format": "lecturekit-homework", "version": 2}
KINDS = ("py", "json", "csv.gz")
SOLVERS = ["*.py", MARKER, *(f"{part}/*.{kind}" for part in PARTS for kind in KINDS)]


@dataclass
class Assignment:
    title: str
    language: str = "en"
    # The folder of a lecturer's own course, if there is one, and the address of the book.
    course: str | None = None
    site: str = f"http://localhost:{PORT}"
    # For grades.csv.
    delimiter: str = ","
    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    problems: dict[str, Problem] = field(default_factory=dict)
    roster: Roster | None = None
    # What the lecturer said about the roster's columns.
    flags: dict[str, str] = field(default_factory=dict)
    # By code. Those who have left stay here, with their data, in case they come back.
    students: dict[str, Student] = field(default_factory=dict)

    @classmethod
    def open(cls, folder: Path, course: Path | None) -> "Assignment":
        """With its solvers and its language loaded. ``course`` is where its course lies now."""
        if not (folder / FILE).exists():
            raise CommandError(f"{folder} has no {FILE}. Name the folder that homework made.")
        found = read_stored(folder / FILE, FORMAT, FORMAT | {"version": 1})
        problems, students = found.pop("problems"), found.pop("students")
        opened = replace(cls(folder.name), **found)
        opened.course = str(course) if course else opened.course
        solvers = course or opened.own_course()
        if opened.course and not solvers:
            print(f"The course is no longer at {opened.course}; --course names its new place.")
            solvers = folder / "solvers" if (folder / "solvers").is_dir() else None
        declare_problems(solvers)
        set_language(opened.language)
        if "title" in found:
            opened.problems = {name: Problem(**problem) for name, problem in problems.items()}
            opened.students = {code: Student(**student) for code, student in students.items()}
            opened.roster = Roster(**found["roster"]) if found["roster"] else None
        else:  # version 1 kept only each problem's answer, and no inputs for a function
            stated = problems_of(opened.language, None) | problems_of(opened.language, solvers)
            for number, (name, answer) in enumerate(problems.items(), 1):
                untold = Problem(name, [], "", answer, [], "index.html", True)
                opened.problems[name] = replace(
                    stated.get(name, untold), answer=answer, number=number
                )
            opened.students = {c: Student(s["name"], data=s["data"]) for c, s in students.items()}
        return opened

    def own_course(self) -> Path | None:
        return Path(self.course) if self.course and Path(self.course).is_dir() else None

    def save(self, folder: Folder) -> None:
        """With a copy of the course's code, so that the folder grades on any machine."""
        write_whole(folder.path / FILE, json.dumps(FORMAT | asdict(self)).encode())
        if course := self.own_course():
            paths = [path for pattern in SOLVERS for path in course.glob(pattern)]
            files = {path.relative_to(course).as_posix(): path.read_bytes() for path in paths}
            folder.replace_all("solvers", files)

    def counted(self) -> dict[str, Problem]:
        return {name: problem for name, problem in self.problems.items() if problem.points}

    def data_files(self) -> dict[str, bytes]:
        """What must lie beside the handout."""
        exercises = [declared()[name][1] for name in self.counted()]
        paths = [path for found in exercises if isinstance(found, Project) for path in found.files]
        return {path.name: path.read_bytes() for path in paths}

    def out_of(self) -> float:
        return sum(problem.points for problem in self.problems.values())

    def listed(self) -> dict[str, Student]:
        present = [(code, s) for code, s in self.students.items() if s.row is not None]
        return dict(sorted(present, key=lambda pair: pair[1].row or 0))

    def enrol(self, students: list[Student]) -> None:
        """A student is known again by an ID or an address, or else by their name."""
        known = {code: replace(student, row=None) for code, student in self.students.items()}
        by_key = {found: code for code, s in known.items() for found in s.identities()}
        by_name: dict[str, list[str]] = {}
        for code, student in known.items():
            by_name.setdefault(spelling(student.name), []).append(code)
        self.students, unmatched, renamed = dict(known), set(known), {}
        for new in sorted(students, key=lambda s: s.identities().isdisjoint(by_key)):
            codes = [by_key[found] for found in sorted(new.identities()) if found in by_key]
            codes += [c for c in by_name.get(spelling(new.name), []) if new.may_be(known[c])]
            fresh = self._seed(len(self.students)).hex()[:12]
            code = next((code for code in codes if code in unmatched), fresh)
            unmatched.discard(code)
            old = known.get(code, new)
            self.students[code] = replace(new, data=old.data)
            if spelling(old.name) != spelling(new.name):
                renamed[code] = new
        for code, new in renamed.items():
            if set(by_name.get(spelling(new.name), [])) & {*renamed, *unmatched}:
                raise CommandError(
                    f"{new.name} now has the ID or e-mail that was {known[code].name}'s. If that "
                    "column only numbers the rows, choose another with --id-column."
                )

    @course_code()
    def draw_data(self) -> None:
        """Data once drawn is kept, so a late student changes nobody's."""
        for name in self.counted():
            if name not in declared():
                raise CommandError(
                    f"No solver is declared for {name!r}. Name its course with --course, or "
                    f"leave it out: lecturekit homework … --points {name}=0."
                )
            all_data = {code: s.data.setdefault(name, {}) for code, s in self.students.items()}
            taken = [data["answer"] for data in all_data.values() if "answer" in data]
            for code, data in all_data.items():
                if not data:
                    rng = np.random.default_rng(list(self._seed(f"{code} {name}")))
                    data |= draw(declared()[name][1], rng, taken)
                    taken += [data["answer"]] if "answer" in data else []

    def _seed(self, purpose: object) -> bytes:
        return hmac.digest(self.secret.encode(), str(purpose).encode(), "sha256")
