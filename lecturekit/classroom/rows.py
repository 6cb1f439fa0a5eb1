"""A row of ``grades.csv``, and what its notes say."""

from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.gradebook import Gradebook, Row
from lecturekit.classroom.marks import Marked
from lecturekit.language import _


def clashes_in(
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


def row_of(
    assignment: Assignment, book: Gradebook, code: str, marked: Marked | None, clashes: list[str]
) -> Row:
    """A score is left empty, and not 0, where nothing was graded."""
    row = {"out_of": book.mark(assignment.out_of()), "status": "missing"}
    notes, points = notes_on(marked) + clashes, marked.points if marked else {}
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


def notes_on(marked: Marked | None) -> list[str]:
    """Those that the student sees too."""
    if marked is None:
        return [_("Nothing was handed in.")]
    submission, notes = marked.submission, list(marked.submission.notes)
    for name, parts in marked.parts.items():
        if parts.keys() - submission.records.get(name, {}).keys():
            message = _("Problem {number} lacks a recorded answer. Was its cell run before saving?")
            notes.append(message.format(number=marked.problems[name].number))
    if submission.is_mixed or (
        submission.owner and submission.claimed not in (None, submission.owner)
    ):
        notes.append(_("The notebook has another student's numbers."))
    return notes
