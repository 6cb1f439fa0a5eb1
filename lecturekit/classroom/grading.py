"""``lecturekit grade``: from the submissions to the grades, the feedback and the LMS's files."""

import io
import json
import re
import zipfile
from collections import Counter
from pathlib import Path

from lecturekit._files import write_whole
from lecturekit.classroom import pages
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.folder import Folder, digest, read_stored
from lecturekit.classroom.gradebook import Gradebook, Row, file_code
from lecturekit.classroom.inbox import files_in
from lecturekit.classroom.marks import Marked
from lecturekit.classroom.submissions import Reader, Submission, take_records
from lecturekit.language import _

RUN = {"format": "lecturekit-run", "version": 1}


def grade(path: Path, course: Path | None, timeout: int | None) -> None:
    """Nothing is executed unless there is a ``timeout``."""
    assignment, folder = Assignment.open(path, course), Folder(path)
    assignment.draw_data()
    book = Gradebook(folder, assignment)
    finished = {row.get("file") for row in book.finished.values()}
    reader, marked = Reader(assignment), []
    with files_in(path / "submissions") as files:
        for submission, sources in (reader.read(f) for f in files if f.name not in finished):
            if submission.status == "no records":
                _records_of_a_run(submission, sources, assignment, path / ".graded", timeout)
            marked.append(Marked(submission, assignment, submission.owner))
    own: dict[str | None, list[Marked]] = {}
    for one in sorted(marked, key=Marked.merit, reverse=True):
        own.setdefault(one.submission.owner, []).append(one)
    students = [code for code in assignment.listed() if code not in book.finished]
    chosen = {code: own[code][0] if code in own else None for code in students}
    clashes = _clashes(assignment, own, book)
    rows = {c: _row(assignment, book, c, chosen[c], clashes.get(c, [])) for c in students}
    for one in marked:
        if one is not chosen.get(one.submission.owner or ""):
            code = file_code(one.submission.file)
            rows[code] = _row(assignment, book, code, one, [])
    keys = [heading for student in assignment.listed().values() for heading in student.keys]
    columns = ["name", "score", "out_of", "status", "file", "notes", *assignment.counted()]
    # Read again, in case it was saved during a long run.
    book = Gradebook(folder, assignment) if timeout else book
    with folder.writing():
        final = book.save(rows, [*columns, *keys, "comment", "code"])
        _write_feedback(folder, assignment, chosen, final, book)
        page, mistakes = pages.class_page(assignment, [m for m in chosen.values() if m and m.parts])
        folder.put("mistakes.html", page)
        if assignment.roster:
            scores = {s.row or 0: final[code]["score"] for code, s in assignment.listed().items()}
            name, content = assignment.roster.with_marks(scores, assignment.out_of())
            folder.put(name, content)
            top = assignment.roster.maximum or f"{assignment.out_of():g}"
            print(f"The class list with the marks, out of {top}, is {path / name}.")
            if assignment.roster.lms == "canvas":
                print(
                    "If other marks have changed since you exported it, run homework on a new one."
                )
        assignment.save(folder)
    statuses = Counter(row["status"] for row in rows.values())
    print(", ".join(f"{status}: {count}" for status, count in statuses.items()))
    for code in clashes.keys() & students:
        print(f"  {assignment.students[code].name}: {' '.join(clashes[code])}")
    for title, count, mistake in mistakes.rows[:5]:
        print(f"  {count} × {title}: {mistake}")
    if statuses["no records"]:
        print("Those with no records have no mark. Ask for a saved run, or see --run in --help.")
    if book.finished:
        print(f"Earlier grades kept: {len(book.finished)}. To grade one again, delete its row.")


def _records_of_a_run(
    submission: Submission,
    sources: list[str],
    assignment: Assignment,
    cache: Path,
    timeout: int | None,
) -> None:
    """Records are kept, and never verdicts. A run with a fault is tried again when asked."""
    code = submission.claimed or submission.owner or ""
    kept = cache / f"{digest(json.dumps([code, sources]).encode())}.json"
    found = read_stored(kept, RUN) if kept.exists() else None
    if timeout and (found is None or found["notes"]):
        from lecturekit.classroom.running import run

        print(f"Running {submission.file!r}", flush=True)
        printed, notes = run(sources, assignment, code, timeout)
        found = {"printed": printed, "notes": notes}
        cache.mkdir(exist_ok=True)
        write_whole(kept, json.dumps(RUN | found).encode())
    if found:
        take_records(submission, [(found["printed"], found["printed"])])
        submission.notes += found["notes"]
    if not submission.records:
        submission.notes.append(_("No answer is recorded: the cells were not run before saving."))


def _clashes(
    assignment: Assignment, own: dict[str | None, list[Marked]], book: Gradebook
) -> dict[str, list[str]]:
    """For the lecturer's eyes, by student."""
    found: dict[str, list[str]] = {}
    for code, marked in ((code, marked) for code, marked in own.items() if code):
        scores = [book.mark(m.score) if m.is_graded else m.submission.status for m in marked]
        if len(marked) > 1:
            files = [f"{m.submission.file!r}: {s}" for m, s in zip(marked, scores, strict=True)]
            note = _("Several files; the first counts. {files}.").format(files="; ".join(files))
            found.setdefault(code, []).append(note)
        for one, score in zip(marked, scores, strict=True):
            if (other := one.submission.claimed) and other != code:
                note = _(
                    "{uploader} uploaded a notebook with the numbers of {other}. On the "
                    "uploader's numbers it scores {own}, and on those {theirs}."
                ).format(
                    uploader=assignment.students[code].name,
                    other=assignment.students[other].name,
                    own=score,
                    theirs=book.mark(Marked(one.submission, assignment, other).score),
                )
                for involved in (code, other):
                    found.setdefault(involved, []).append(note)
    return found


def _row(
    assignment: Assignment, book: Gradebook, code: str, marked: Marked | None, clashes: list[str]
) -> Row:
    """A score is left empty, and not 0, where nothing was graded."""
    row = {"out_of": book.mark(assignment.out_of()), "status": "missing", "code": f"#{code}"}
    notes, points = _notes(marked) + clashes, marked.points if marked else {}
    row |= {name: book.mark(points[name]) if points else "" for name in assignment.counted()}
    if marked:
        row |= {"status": marked.submission.status, "file": marked.submission.file}
    if student := assignment.students.get(code):
        row = student.keys | row | {"name": student.name}
    elif marked and (owner := marked.submission.owner):
        row["status"] = "duplicate"
        notes.insert(0, _("Another file of {name}.").format(name=assignment.students[owner].name))
    overruled = book.overruled(code, list(assignment.counted()))
    if points and (overruled or "score" in book.edits.get(code, {})):
        score = book.mark(sum(points.values()))
        notes.append(_("Overruled; the grader gives {score}.").format(score=score))
    row["score"] = book.mark(sum((points | overruled).values())) if points or overruled else ""
    return row | {"notes": " ".join(notes)}


def _notes(marked: Marked | None) -> list[str]:
    """Those that the student sees too."""
    if marked is None:
        return [_("Nothing was handed in.")]
    submission, notes = marked.submission, list(marked.submission.notes)
    for number, (name, parts) in enumerate(marked.parts.items(), 1):
        if parts.keys() - submission.records.get(name, {}).keys():
            message = _("Problem {number} lacks a recorded answer. Was its cell run before saving?")
            notes.append(message.format(number=number))
    if submission.owner and submission.claimed not in (None, submission.owner):
        notes.append(_("The notebook has another student's numbers."))
    return notes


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
            notes, marked = _notes(chosen[code]), chosen[code]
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
