"""``grades.csv``. A cell that differs from what was last put there is the lecturer's, and stays."""

from lecturekit._files import CommandError, write_whole
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.folder import Folder, digest
from lecturekit.classroom.tables import as_cell, as_csv, as_mark, as_number, read_table
from lecturekit.language import _

Row = dict[str, str]
FIRST_COLUMNS = ("name", "score", "out_of", "status", "file", "notes")
LAST_COLUMNS = ("comment", "code")


def file_code(file: str) -> str:
    return digest(file.encode(errors="replace"))


class Gradebook:
    """Rows are by the code of a student or a file, which their last column keeps after a #."""

    def __init__(self, folder: Folder, assignment: Assignment) -> None:
        self.folder, self.path = folder, folder.path / "grades.csv"
        self.delimiter = assignment.delimiter
        self.above, self.columns = list[list[str]](), list[str]()
        self.rows: dict[str, Row] = {}
        if self.path.exists():
            codes = {as_cell(student.name): code for code, student in assignment.students.items()}
            codes |= {row["name"]: code for code, row in folder.grades.items() if "name" in row}
            self._read(codes)
        self.ours = folder.grades or {c: _ours_in(row) for c, row in self.rows.items()}
        self.finished = {code: row for code, row in self.rows.items() if self.ours.get(code) == {}}
        self.edits = {
            code: {k: row[k] for k in row if not _agree(row[k], self.ours.get(code, {}).get(k, ""))}
            for code, row in self.rows.items()
        }

    def _read(self, codes: dict[str, str]) -> None:
        """``codes`` are by name, for a table that lacks their column."""
        table = read_table(self.path, ["name", "score"], "It needs name and score.", None)
        self.delimiter, self.above = table.delimiter, table.rows[: table.header]
        for k, heading in enumerate(table.rows[table.header], 1):
            self.columns.append(heading if heading and heading not in self.columns else f"#{k}")
        for number, cells in enumerate(filter(any, table.rows[table.header + 1 :])):
            row = dict(zip(self.columns, cells, strict=True))
            code = codes.get(row.get("name", "")) or file_code(row.get("file", ""))
            code = row.setdefault("code", f"#{code}").lstrip("#")
            self.rows[code if code and code not in self.rows else f"own row {number}"] = row

    def mark(self, points: float) -> str:
        return as_mark(points, "," if self.delimiter == ";" else ".")

    def overruled(self, code: str, problems: list[str]) -> dict[str, float]:
        """The points that the lecturer has typed for single problems."""
        found = {}
        for name in self.edits.get(code, {}).keys() & problems:
            if (number := as_number(self.edits[code][name] or "0")) is None:
                whose = self.rows[code].get("name")
                raise CommandError(f"In {self.path}, {whose}'s mark for {name} is not a number.")
            found[name] = number
        return found

    def save(self, computed: dict[str, Row], columns: list[str]) -> dict[str, Row]:
        """In the lecturer's order of rows and columns. Gives the rows as they now stand."""
        final, remembered = {}, {}
        for code in dict.fromkeys([*self.rows, *computed]):
            edits, old = self.edits.get(code, {}), self.ours.get(code, {})
            if code in computed and code not in self.finished:
                ours = {key: as_cell(text) for key, text in computed[code].items()}
                final[code] = ours | edits
                # So that an edit stays one even while it happens to equal our own value.
                remembered[code] = ours | {key: old.get(key, "") for key in edits}
            elif edits:
                final[code] = self.rows[code]
                remembered |= {code: old} if code in self.ours else {}
        header = list(dict.fromkeys([*self.columns, *FIRST_COLUMNS, *columns, *LAST_COLUMNS]))
        body = [[row.get(key, "") for key in header] for row in final.values()]
        write_whole(self.path, as_csv([*self.above, header, *body], self.delimiter))
        self.folder.grades = remembered
        return final


def _ours_in(row: Row) -> Row:
    """For a table that written.json does not know, as from 0.2.0. A finished row stays whole."""
    if row.get("score") and row.get("status") in ("graded", "duplicate"):
        return {}
    ours = {key: row.get(key, "") for key in ("name", "out_of", "status", "file", "code")}
    is_added = not row.get("status")
    return {"code": ""} if is_added else ours | {"notes": _("Nothing was handed in.")}


def _agree(theirs: str, ours: str) -> bool:
    """A spreadsheet may save 2.50 as 2,5, and drop the apostrophe that guards a formula."""
    number = as_number(theirs)
    same_text = theirs.strip().lstrip("'") == ours.strip().lstrip("'")
    return same_text or (number is not None and number == as_number(ours))
