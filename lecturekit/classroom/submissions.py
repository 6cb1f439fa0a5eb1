"""What a file records, read as data, and whose it is."""

import json
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.inbox import LARGEST_FILE, File
from lecturekit.classroom.recorder import RECORD, spelling
from lecturekit.language import _

# Moodle's folder, or Canvas's file. The outermost counts: what lies inside, the student named.
UPLOAD = re.compile(
    r"(?:^|/)(?P<folder>(?P<name>[^/_]*)_(?:LATE_|late_)?(?P<number>\d+)_"
    r"(?:(?P<moodle>assignsubmission_[a-z]+_?)|\d+_[^/]*$))"
)
TYPED = re.compile(r"""^student *= *(?:(["'])(.*?)\1|(\d+))""", re.MULTILINE)
# The mark of a handout of version 1.
CODE = re.compile(r'(?:lecturekit-student: |"student": ?")([0-9a-f]{12})')


@dataclass
class Submission:
    file: str
    # The codes of the student who handed it in, and of the one whose numbers it has.
    owner: str | None = None
    claimed: str | None = None
    is_mixed: bool = False
    moodle_folder: str = ""
    status: str = "no records"
    notes: list[str] = field(default_factory=list)
    # By problem and part. None is a blank.
    records: dict[str, dict[str, Any]] = field(default_factory=dict)


class Reader:
    def __init__(self, assignment: Assignment) -> None:
        self.students = assignment.students
        self.uploaders = {s.uploader: code for code, s in self.students.items() if s.uploader}
        self.by_text: dict[str, set[str]] = {}
        self.by_letters: dict[str, set[str]] = {}
        for code, student in assignment.listed().items():
            self.by_letters.setdefault(_letters(student.name), set()).add(code)
            for text in [student.name, *student.keys.values()]:
                self.by_text.setdefault(spelling(text), set()).add(code)

    def read(self, file: File) -> tuple[Submission, list[str]]:
        """Also gives the code of its cells."""
        submission, cells, text = Submission(file.name), [], ""
        try:
            if file.size > LARGEST_FILE:
                raise OverflowError
            with file.open() as opened:
                text = opened.read(LARGEST_FILE).decode("utf-8-sig")
            cells = [_cell(c) for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        except Exception:  # a stranger's bytes, in a zip or not, can be wrong in any way
            submission.status = "damaged"
            submission.notes.append(_("The file is not a notebook, or is larger than 50 MB."))
        sources = [source for source, _printed in cells]
        codes = Counter(found[2] for _source, out in cells for found in RECORD.finditer(out))
        typed = [found[2] or found[3] or "" for s in sources for found in TYPED.finditer(s)]
        said = _single(self.by_text.get(spelling(typed[-1]), set())) if typed else None
        marks = [code for code, _count in codes.most_common()] or CODE.findall(text)
        is_said = not marks or said in marks
        submission.claimed = said if is_said else next(filter(self.students.get, marks), None)
        submission.is_mixed = len(codes) > 1
        self._find_owner(submission, is_foreign=bool(marks) and not submission.claimed)
        if submission.status == "no records":
            take_records(submission, cells)
        return submission, sources

    def _find_owner(self, submission: Submission, is_foreign: bool) -> None:
        claimed, upload = submission.claimed, UPLOAD.search(submission.file)
        # Outside a zip, hw_2026_10_01.ipynb is likelier a student's own name than Canvas's.
        if upload and not (upload["moodle"] or ".zip/" in submission.file.lower()):
            upload = upload if _letters(upload["name"]) in self.by_letters else None
        stem = re.sub(r"\(\d+\)$", "", PurePosixPath(submission.file).stem)
        named = self.by_letters.get(_letters(upload["name"] if upload else stem), set())
        lms = "moodle" if upload and upload["moodle"] else "canvas"
        if upload and any(uploader.startswith(lms) for uploader in self.uploaders):
            owner = self.uploaders.get(f"{lms} {upload['number']}")
        elif upload and named:
            owner = claimed if claimed in named else _single(named)
        else:
            owner = claimed or _single(named or self.by_text.get(spelling(stem), set()))
            if named and owner and owner not in named:
                submission.notes.append(_("The file is named after another student."))
            if upload and owner:
                submission.notes.append(_("The uploader's name is not on the class list."))
        if owner and self.students[owner].row is not None:
            submission.owner = owner
            submission.moodle_folder = upload["folder"] if upload and upload["moodle"] else ""
        if is_foreign:
            submission.status = "unknown"
            submission.notes.append(_("It is no handout of this homework."))
        elif not submission.owner:
            submission.status = "unknown"
            submission.notes.append(_("It belongs to nobody on the class list."))


def take_records(submission: Submission, cells: list[tuple[str, str]]) -> None:
    """``cells`` are code and what it printed. The lowest record of a part counts, unless blank."""
    for source, printed in cells:
        for problem, _code, line in RECORD.findall(printed):
            parts = [text.strip().partition(" = ")[::2] for text in line.split("; ")]
            # More blanks than the code has now: it was filled in, and not run again.
            is_stale = [text for _part, text in parts].count("...") > source.count("...")
            for part, text in parts:
                if text != "...":
                    with suppress(ValueError, RecursionError):
                        submission.records.setdefault(problem, {})[part] = json.loads(text)
                elif not is_stale:
                    submission.records.setdefault(problem, {}).setdefault(part, None)
    if submission.records:
        submission.status = "graded"


def printed_by(cell: dict[str, Any]) -> str:
    """With the plain text of what it displayed, which is where a long record lies."""
    texts = []
    for output in cell.get("outputs", []):
        texts += output.get("text", "")
        if output.get("output_type") == "display_data":
            texts += [*output.get("data", {}).get("text/plain", ""), "\n"]
    return "".join(texts)


def _cell(cell: dict[str, Any]) -> tuple[str, str]:
    return "".join(cell["source"]), printed_by(cell)


def _letters(name: str) -> str:
    """In any order, since Canvas runs the surname into the first name, and drops accents."""
    return "".join(sorted(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())))


def _single(codes: set[str]) -> str | None:
    return min(codes) if len(codes) == 1 else None
