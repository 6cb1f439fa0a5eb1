"""``lecturekit grade``: from the submissions to the grades, the feedback and the LMS's files."""

import io
import re
import zipfile
from collections import Counter
from pathlib import Path

from lecturekit.classroom import pages
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.folder import Folder
from lecturekit.classroom.gradebook import Gradebook, Row, file_code
from lecturekit.classroom.inbox import files_in
from lecturekit.classroom.marks import Marked
from lecturekit.classroom.rows import clashes_in, notes_on, row_of
from lecturekit.classroom.running import take_records_of_a_run
from lecturekit.classroom.submissions import Reader
from lecturekit.language import _


def grade(path: Path, course: Path | None, timeout: int | None) -> None:
    """Nothing is executed unless there is a ``timeout``."""
    assignment, folder = Assignment.open(path, course), Folder(path)
    assignment.draw_data()
    by_owner = _mark_all(folder, assignment, timeout)
    # Only now, in case it was saved during a long run.
    book = Gradebook(folder, assignment)
    clashes = clashes_in(assignment, by_owner, book)
    students = [code for code in assignment.listed() if code not in book.finished]
    best = {code: by_owner[code].pop(0) if code in by_owner else None for code in students}
    others = {file_code(m.submission.file): m for rest in by_owner.values() for m in rest}
    rows = {
        code: row_of(assignment, book, code, marked, clashes.get(code, []))
        for code, marked in (best | others).items()
    }
    keys = [heading for student in assignment.listed().values() for heading in student.keys]
    page, mistakes = pages.class_page(assignment, [m for m in best.values() if m and m.parts])
    with folder.writing():
        final = book.save(rows, [*assignment.counted(), *keys])
        _write_feedback(folder, assignment, best, final, book)
        _write_import(folder, assignment, final, best, book)
        folder.put("mistakes.html", page)
        assignment.save(folder)
    statuses = Counter(row["status"] for row in rows.values())
    print(", ".join(f"{status}: {count}" for status, count in statuses.items()))
    for code in filter(clashes.get, students):
        print(f"  {assignment.students[code].name}: {' '.join(clashes[code])}")
    for code in students:
        if book.edits.get(code, {}).keys() & {"score", *assignment.problems}:
            row = final[code]
            print(f"  {row['name']}: set by hand to {row['score']!r} of {row['out_of']}.")
    for title, count, mistake in mistakes.rows[:5]:
        print(f"  {count} × {title}: {mistake}")
    if statuses["no records"]:
        print("Those with no records have no mark. Ask for a saved run, or see --run in --help.")
    if book.finished:
        print(f"Earlier grades kept: {len(book.finished)}. To grade one again, delete its row.")


def _mark_all(
    folder: Folder, assignment: Assignment, timeout: int | None
) -> dict[str | None, list[Marked]]:
    """Each student's files, the best first. One that was downloaded twice counts once."""
    finished = {row.get("file") for row in Gradebook(folder, assignment).finished.values()}
    reader, marked = Reader(assignment), dict[str, Marked]()
    with files_in(folder.path / "submissions") as files:
        for submission, sources in (reader.read(f) for f in files if f.name not in finished):
            if submission.status == "no records":
                take_records_of_a_run(submission, sources, assignment, folder.path, timeout)
            name = Path(submission.file).name if submission.owner else submission.file
            likeness = repr([submission.owner, name, submission.status, submission.records])
            marked.setdefault(likeness, Marked(submission, assignment, submission.owner))
    by_owner: dict[str | None, list[Marked]] = {}
    for one in sorted(marked.values(), key=Marked.merit, reverse=True):
        by_owner.setdefault(one.submission.owner, []).append(one)
    return by_owner


def _write_import(
    folder: Folder,
    assignment: Assignment,
    rows: dict[str, Row],
    best: dict[str, Marked | None],
    book: Gradebook,
) -> None:
    if roster := assignment.roster:
        scores = {}
        for code, student in assignment.listed().items():
            score, marked = rows[code].get("score", ""), best.get(code)
            # It is scaled before it is rounded.
            exact = f"{marked.score:f}" if marked and score == book.mark(marked.score) else score
            scores[student.row or 0] = exact
        name = folder.put(*roster.with_marks(scores, assignment.out_of()))
        top = roster.maximum or f"{assignment.out_of():g}"
        print(f"The class list with the marks, out of {top}, is {folder.path / name}.")
        if roster.lms == "canvas":
            print(
                "Its other marks are as you exported them. If outdated, run homework on a new one."
            )


def _write_feedback(
    folder: Folder,
    assignment: Assignment,
    chosen: dict[str, Marked | None],
    rows: dict[str, Row],
    book: Gradebook,
) -> None:
    files, for_moodle, taken = {}, {}, set()
    for code, student in assignment.students.items():
        stem = re.sub(r"[^\w-]+", "_", student.name).strip("_-")[:60] or code
        name = f"{stem}_{code[:6]}.html" if stem.casefold() in taken else f"{stem}.html"
        taken.add(stem.casefold())
        if code in chosen:
            notes, marked = notes_on(chosen[code]), chosen[code]
            if book.edits.get(code, {}).keys() & {"score", *assignment.problems}:
                notes.append(_("Your lecturer has changed this mark by hand."))
            files[name] = pages.feedback(assignment, code, marked, rows[code], notes)
            if marked and marked.submission.moodle_folder:
                for_moodle[f"{marked.submission.moodle_folder}/feedback.html"] = name
    folder.replace_all("feedback", files)
    if for_moodle:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for place, name in for_moodle.items():
                page = (folder.path / "feedback" / name).read_bytes()
                archive.writestr(zipfile.ZipInfo(place), page, zipfile.ZIP_DEFLATED)
        folder.put("feedback.zip", buffer.getvalue())
