"""The class list as the lecturer has it: who is in it, and the same file with the marks."""

import base64
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import openpyxl

from lecturekit._files import CommandError
from lecturekit.classroom.recorder import spelling
from lecturekit.classroom.tables import as_cell, as_csv, as_mark, as_number, read_table
from lecturekit.lab.engine import as_text, key, listed

MOST_STUDENTS = 500
WHOLE_NAME = ("full name", "student name", "student", "фио", "ф.и.о.", "полное имя", "студент")
NAME_PARTS = ("name", "first name", "last name", "surname", "имя", "фамилия", "отчество")
MOODLE = [
    ("identifier", "grade", "maximum grade"),
    ("идентификатор", "оценка", "максимальная оценка"),
]
KEY_HEADING = re.compile(
    r"mail|почт|зач[её]т(к|н.. книжк)|^(student |sis \w+ )?id( number)?$"
    r"|^(identifier|student number|username|идентификатор|индивидуальный номер|логин)$"
)


@dataclass
class Student:
    name: str
    # IDs and addresses, by the roster's headings.
    keys: dict[str, str] = field(default_factory=dict)
    # How the LMS marks their uploads, such as "moodle 501".
    uploader: str = ""
    # Their place in the roster, or None once they have left it.
    row: int | None = 0
    data: dict[str, Any] = field(default_factory=dict)

    def identities(self) -> set[tuple[str, str]]:
        return {(heading, spelling(value)) for heading, value in self.keys.items()}

    def may_be(self, namesake: "Student") -> bool:
        """An address may have been corrected, but another ID is another person."""
        return not any(h in namesake.keys and "@" not in value for h, value in self.keys.items())


@dataclass
class Roster:
    rows: list[list[str]]
    header: int
    delimiter: str
    sheet: str
    # A workbook itself, in base64, so that it goes back with its formatting.
    workbook: str = ""
    lms: str = ""
    # Where the marks go, and the highest that the LMS expects, as it writes it.
    column: int = 0
    maximum: str = ""

    def with_marks(self, scores: dict[int, str], out_of: float) -> tuple[str, bytes]:
        """The file's name and content. ``scores`` are by row, and may be words."""
        scale = (as_number(self.maximum) or out_of) / out_of
        decimal = "," if "," in self.maximum or self.delimiter == ";" else "."
        rows = [list(map(as_cell, row)) for row in self.rows]
        for place, row in enumerate(rows):
            if self.lms == "canvas" and key(row[0]) == "points possible":
                row[self.column] = self.maximum or as_mark(out_of, decimal)
            elif score := scores.get(place):
                number = as_number(score)
                row[self.column] = score if number is None else as_mark(number * scale, decimal)
        if not self.workbook:
            return "import.csv", as_csv(rows, self.delimiter)
        book = openpyxl.load_workbook(io.BytesIO(base64.b64decode(self.workbook)))
        for place, row in enumerate(rows):
            if place == self.header or scores.get(place):
                number, cell = as_number(row[self.column]), (place + 1, self.column + 1)
                book[self.sheet].cell(*cell, row[self.column] if number is None else number)
        book.save(saved := io.BytesIO())
        return "import.xlsx", saved.getvalue()


def read_roster(path: Path, flags: dict[str, str], title: str) -> tuple[Roster, list[Student]]:
    """``flags`` may name the ``sheet``, and the ``name``, ``id`` and ``mark`` columns."""
    headings = [key(flags["name"])] if "name" in flags else [*WHOLE_NAME, *NAME_PARTS]
    advice = "Choose the one with the names: --name-column HEADING."
    roster = Roster(*read_table(path, headings, advice, flags.get("sheet")))
    roster.workbook = base64.b64encode(path.read_bytes()).decode() if roster.sheet else ""
    titles = list(map(key, roster.rows[roster.header]))
    if "id" in flags and key(flags["id"]) not in titles:
        raise CommandError(f"--id-column must be one of {listed(filter(None, titles), 40)}.")
    names = [k for k, heading in enumerate(titles) if heading in headings]
    if len({titles[k] for k in names}) < len(names):
        raise CommandError(f"{path} has two columns with one heading for the names.")
    wholes = [k for k in names if titles[k] not in NAME_PARTS and "name" not in titles]
    names = wholes[:1] or [k for k in names if titles[k] in NAME_PARTS] or names
    is_key = re.compile(f"^{re.escape(key(flags['id']))}$") if "id" in flags else KEY_HEADING
    lms_id = _recognise(roster, titles)
    keys = [k for k, heading in enumerate(titles) if is_key.search(heading) or k == lms_id]
    students = _students(path, roster, names, keys, lms_id)
    _make_room(roster, titles, flags.get("mark"), title)
    return roster, students


def _recognise(roster: Roster, titles: list[str]) -> int | None:
    """Note which LMS made the file, and give the column with its number for a student."""
    if {"student", "id", "section"} <= set(titles):
        roster.lms = "canvas"
        return titles.index("id")
    # Moodle's headings are in the user's language. In others, its worksheet is known by its cells.
    first = next(filter(any, roster.rows[roster.header + 1 :]), [""])
    places = [[titles.index(h) for h in known] for known in MOODLE if set(known) <= set(titles)]
    if len(first) > 5 and re.fullmatch(r"\D{7,}\d+", first[0]):
        marks = [k for k in range(2, len(first)) if re.fullmatch(r"\d+[.,]\d\d", first[k])]
        places += [[0, k - 1, k] for k in marks[-1:] if as_number(first[k - 1] or "0") is not None]
    if not places:
        return None
    lms_id, roster.column, maximum = places[0]
    roster.lms, roster.maximum = "moodle", "".join(first[maximum : maximum + 1]).strip()
    return lms_id


def _students(
    path: Path, roster: Roster, names: list[int], keys: list[int], lms_id: int | None
) -> list[Student]:
    header, *body = (list(map(as_text, row)) for row in roster.rows[roster.header :])
    width = max(k for k, heading in enumerate(header, 1) if heading)
    students, rows_of, namesakes = list[Student](), dict[object, int](), dict[str, Student]()
    for place, row in enumerate(body, roster.header + 1):
        own = {header[k]: row[k] for k in keys if _is_key(header[k], row[k])}
        student = Student(" ".join(row[k] for k in names if row[k]), own, row=place)
        if lms_id is not None and (number := re.search(r"\d+", row[lms_id])):
            student.uploader = f"{roster.lms} {number[0]}"
        is_canvas_own = not student.uploader or spelling(student.name) == "student test"
        if not (student.name or student.keys) or (roster.lms == "canvas" and is_canvas_own):
            continue
        namesake = namesakes.setdefault(spelling(student.name), student)
        clashes = [rows_of.setdefault(identity, place) for identity in student.identities()]
        first = min(clashes if student.keys and namesake.keys else [*clashes, namesake.row or 0])
        has_break = any("\n" in roster.rows[place][k].strip() for k in names)
        if not roster.sheet and (any(row[width:]) or has_break):
            fault = "its cells do not match the header. Put a name with a comma in quotes"
        elif not student.name:
            fault = "the name is empty"
        elif first != place:
            fault = f"no ID or e-mail tells {student.name} from row {first + 1}. See --id-column"
        elif len(students) == MOST_STUDENTS:
            fault = f"a class has at most {MOST_STUDENTS} students"
        else:
            students.append(student)
            continue
        raise CommandError(f"{path}, row {place + 1}: {fault}.")
    if not students:
        raise CommandError(f"{path} has no students under its header.")
    return students


def _is_key(heading: str, value: str) -> bool:
    """Not a dash or "N/A", and not a mark for an assignment whose name speaks of e-mail."""
    if re.search("mail|почт", key(heading)):
        return "@" in value
    return key(value).strip("-–—?") not in ("", "n/a", "none", "нет")


def _make_room(roster: Roster, titles: list[str], chosen: str | None, title: str) -> None:
    """Find the column for the marks, or add it."""
    if roster.lms == "moodle" and not chosen:
        return
    # Canvas puts the assignment's number after its name, and its totals must stay last.
    wanted = re.compile(rf"{re.escape(key(chosen or title))}( \(\d+\))?")
    points = next((row for row in roster.rows if key(row[0]) == "points possible"), [])
    if found := [k for k, heading in enumerate(titles) if wanted.fullmatch(heading)]:
        roster.column, roster.maximum = found[0], points[found[0]] if points else roster.maximum
        return
    totals = [k for k, cell in enumerate(points) if "read only" in cell and not roster.sheet]
    roster.column, roster.maximum = min(totals, default=len(titles)), ""
    for place, row in enumerate(roster.rows):
        row.insert(roster.column, (chosen or title) if place == roster.header else "")
