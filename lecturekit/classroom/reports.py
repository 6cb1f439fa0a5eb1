"""The table of grades, a page of feedback for each student, and the class's commonest mistakes."""

import csv
import io
from collections import Counter
from html import escape
from pathlib import Path

from lecturekit._files import write_whole
from lecturekit._table import Table
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.grading import Submission
from lecturekit.exercises.engine import verdict
from lecturekit.language import _

PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 sans-serif }}
h1, p {{ overflow-wrap: anywhere }} h2 {{ margin: 1.4rem 0 0.3rem; font-size: 1.1rem }}
th, td {{ padding: 0.3rem 0.8rem 0.3rem 0; text-align: left; vertical-align: top }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def write_reports(folder: Path, assignment: Assignment, submissions: list[Submission]) -> str:
    """Write them all, and give a summary for the terminal."""
    problems, inbox = list(assignment.problems), folder / "submissions"
    numbered = {name: f"{number}. {name}" for number, name in enumerate(problems, 1)}
    rows: list[list[object]] = []
    mistakes: Counter[tuple[str, str]] = Counter()
    (folder / "feedback").mkdir(exist_ok=True)

    def add_row(name: str, status: str, submission: Submission | None, notes: list[str]) -> None:
        marks = [int(v["passed"]) for v in submission.verdicts.values()] if submission else []
        file = submission.path.relative_to(inbox).as_posix() if submission else ""
        # A grade is left empty, and not 0, where nothing was graded.
        score, cells = (sum(marks), marks) if marks else ("", [""] * len(problems))
        rows.append([name, score, len(problems), status, file, " ".join(notes), *cells])

    extras = [(s, "", "unknown") for s in submissions if s.student is None]
    for code, student in assignment.students.items():
        own = _best_first(submissions, code, student["file"])
        chosen, others = own[0] if own else None, own[1:]
        notes = [_("Nothing was handed in.")] if chosen is None else _notes(chosen)
        if others:
            notes.append(_("Several files were handed in; the others are at the table's end."))
        status = "missing" if chosen is None else "damaged" if chosen.fault else "graded"
        add_row(student["name"], status, chosen, notes)
        extras += [(other, student["name"], "duplicate") for other in others]
        verdicts = chosen.verdicts if chosen else {}
        mistakes.update(
            (numbered[name], v["mistake"]) for name, v in verdicts.items() if v["mistake"]
        )
        page = _page(assignment.language, student["name"], _feedback(chosen, notes, numbered))
        write_whole(folder / "feedback" / f"{student['file']}.html", page)
    for submission, name, status in extras:
        whose = [_("Another file of {name}.").format(name=name)] if name else []
        add_row("", status, submission, whose + _notes(submission))

    header: list[object] = ["name", "score", "out_of", "status", "file", "notes", *problems]
    write_whole(folder / "grades.csv", _spreadsheet([header, *rows], assignment.delimiter))
    counted = [[problem, str(count), text] for (problem, text), count in mistakes.most_common()]
    table = Table([_("Problem"), _("Students"), _("Mistake")], counted)
    title = _("The commonest mistakes")
    write_whole(folder / "mistakes.html", _page(assignment.language, title, table.html()))
    statuses = Counter(str(row[3]) for row in rows)
    lines = [", ".join(f"{status}: {count}" for status, count in statuses.items())]
    lines += [f"  {count} × {problem}: {text}" for problem, count, text in counted[:5]]
    return "\n".join(lines)


def _best_first(submissions: list[Submission], code: str, file: str) -> list[Submission]:
    """One that could be run, then the one that kept the handout's name, then the newest."""
    own = [submission for submission in submissions if submission.student == code]
    return sorted(own, key=lambda s: (bool(s.fault), s.path.stem != file, -s.path.stat().st_mtime))


def _notes(submission: Submission) -> list[str]:
    return [f"{submission.fault}."] if submission.fault else list(submission.remarks)


def _feedback(submission: Submission | None, notes: list[str], numbered: dict[str, str]) -> str:
    verdicts = submission.verdicts if submission else {}
    solved = sum(found["passed"] for found in verdicts.values())
    score = _("Solved: {solved} of {total}").format(solved=solved, total=len(numbered))
    opening = [score, *notes] if verdicts else notes
    parts = [f"<p>{escape(text)}</p>" for text in opening]
    for name, found in verdicts.items():
        result = verdict("passed" if found["passed"] else "failed", found["message"])
        parts += [f"<h2>{escape(numbered[name])}</h2>", result._repr_html_()]
    return "\n".join(parts)


def _page(language: str, title: str, body: str) -> bytes:
    return PAGE.format(language=language, title=escape(title), body=body).encode(errors="replace")


def _spreadsheet(rows: list[list[object]], delimiter: str) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and runs text that looks like a formula."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in set("=+-@") else cell

    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        map(as_text, row) for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")
