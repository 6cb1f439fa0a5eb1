"""``grades.csv``. A cell that differs from what was last put there is the lecturer's, and stays."""

import re

from lecturekit._files import CommandError, write_whole
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.folder import Folder, digest
from lecturekit.classroom.tables import as_cell, as_csv, as_mark, as_number, read_table
from lecturekit.language import _

Row = dict[str, str]
FIRST_COLUMNS = ("name", "score", "out_of", "status", "file", "notes")
LAST_COLUMNS = ("comment", "code")
OWN_ROW = "own row"


def file_code(file: str) -> str:
    return digest(file.encode(errors="replace"))


class Gradebook:
    """Rows are by the code of a student or a file.

    The last column has a tag: that code, and the version of the row. ``folder.grades`` keeps each
    version by its tag, so edits are known even in a copy that stayed open over a later run.
    """

    def __init__(self, folder: Folder, assignment: Assignment) -> None:
        self.folder, self.path = folder, folder.path / "grades.csv"
        self.delimiter = assignment.delimiter
        self.above, self.columns = list[list[str]](), list[str]()
        self.rows: dict[str, Row] = {}
        if self.path.exists():
            tags = {as_cell(s.name): f"#{code}" for code, s in assignment.students.items()}
            self._read(
                tags | {row["name"]: tag for tag, row in folder.grades.items() if "name" in row}
            )
        self.versions = folder.grades or {row["code"]: _ours_in(row) for row in self.rows.values()}
        self.finished = {c: r for c, r in self.rows.items() if self.versions.get(r["code"]) == {}}
        self.edits: dict[str, Row] = {}
        for code, row in self.rows.items():
            ours = {} if code.startswith(OWN_ROW) else self.versions.get(row["code"], {})
            changed = [key for key in row if not _agree(row[key], ours.get(key, ""))]
            self.edits[code] = {key: row[key] for key in changed if key != "code"}

    def _read(self, tags: dict[str, str]) -> None:
        """``tags`` are by name, for a table that lacks their column."""
        table = read_table(self.path, ["name", "score"], "It needs name and score.", None)
        self.delimiter, self.above = table.delimiter, table.rows[: table.header]
        for k, heading in enumerate(table.rows[table.header], 1):
            self.columns.append(heading if heading and heading not in self.columns else f"#{k}")
        for number, cells in enumerate(filter(any, table.rows[table.header + 1 :])):
            row = dict(zip(self.columns, cells, strict=True))
            tag = tags.get(row.get("name", "")) or f"#{file_code(row.get('file', ''))}"
            code = row.setdefault("code", tag).removeprefix("#").partition("-")[0]
            self.rows[code if code and code not in self.rows else f"{OWN_ROW} {number}"] = row

    def mark(self, points: float) -> str:
        return as_mark(points, "," if self.delimiter == ";" else ".")

    def overruled(self, code: str, problems: list[str]) -> dict[str, float]:
        """The points that the lecturer has typed for single problems."""
        found: dict[str, float] = {}
        for name in self.edits.get(code, {}).keys() & {"score", *problems}:
            text = self.edits[code][name]
            # A score may be a word, such as EX, but not a formula or what Excel took for a date.
            is_word = name == "score" and not re.search(r"[\d=]", text)
            if (number := as_number(text or "0")) is None and not is_word:
                whose = self.rows[code].get("name")
                raise CommandError(f"In {self.path}, {whose}'s {name} is {text!r}, not a number.")
            if name != "score":
                found[name] = number or 0
        return found

    def save(self, computed: dict[str, Row], columns: list[str]) -> dict[str, Row]:
        """In the lecturer's order of rows and columns. Gives the rows as they now stand."""
        final, versions = {}, dict(self.versions)
        for code in dict.fromkeys([*self.rows, *computed]):
            edits = self.edits.get(code, {})
            if code in computed:
                ours = {key: as_cell(text) for key, text in computed[code].items()}
                # So that an edit stays one even while it happens to equal our own value.
                old = versions.get(self.rows[code]["code"], {}) if edits else {}
                version = ours | {key: old.get(key, "") for key in edits}
                tag = f"#{code}-{file_code(repr(version))[:6]}"
                versions.pop(tag, None)  # the latest comes last
                versions[tag], final[code] = version, ours | edits | {"code": tag}
            elif edits:
                final[code] = self.rows[code]
        header = list(dict.fromkeys([*self.columns, *FIRST_COLUMNS, *columns, *LAST_COLUMNS]))
        body = [[row.get(key, "") for key in header] for row in final.values()]
        write_whole(self.path, as_csv([*self.above, header, *body], self.delimiter))
        self.folder.grades = versions
        return final


def _ours_in(row: Row) -> Row:
    """For a table that written.json does not know, as from 0.2.0. A finished row stays whole."""
    if row.get("score") and row.get("status") in ("graded", "duplicate"):
        return {}
    ours = {key: row.get(key, "") for key in ("name", "out_of", "status", "file")}
    is_added = not row.get("status")
    return {"code": ""} if is_added else ours | {"notes": _("Nothing was handed in.")}


def _agree(theirs: str, ours: str) -> bool:
    """A spreadsheet may save 2.50 as 2,5, and drop the apostrophe that guards a formula."""
    number = as_number(theirs)
    same_text = theirs.strip().lstrip("'") == ours.strip().lstrip("'")
    return same_text or (number is not None and number == as_number(ours))
