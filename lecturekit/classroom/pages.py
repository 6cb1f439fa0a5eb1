"""A page of feedback for each student, and one on the class. They need no script or network."""

from collections import Counter
from functools import cache
from html import escape
from pathlib import Path

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecturekit._table import Table
from lecturekit.classroom.assignment import Assignment
from lecturekit.classroom.marks import Marked
from lecturekit.classroom.recorder import as_code
from lecturekit.exercises import Project
from lecturekit.exercises.engine import Part, declared, show, verdict
from lecturekit.language import _

STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
HEAD = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'


def feedback(
    assignment: Assignment, code: str, marked: Marked | None, row: dict[str, str], notes: list[str]
) -> bytes:
    """``row`` is the student's in ``grades.csv``, with the lecturer's edits."""
    score = _("Your mark: {score} of {total}").format(score=row["score"], total=row["out_of"])
    body = [f"<p><b>{escape(score)}</b></p>"] if row["score"] else []
    body += [f"<p>{escape(note)}</p>" for note in notes]
    if comment := row.get("comment"):
        author = _("From your lecturer")
        body.append(f"<blockquote><b>{author}</b>\n{escape(comment)}</blockquote>")
    for name, parts in marked.parts.items() if marked else ():
        problem, data = assignment.problems[name], assignment.students[code].data[name]
        points = _("Points: {score} of {total}").format(
            score=row[name], total=f"{problem.points:g}"
        )
        body += [
            f"<h2>{problem.number}. {escape(problem.title)}</h2>",
            f"<p><i>{escape(points)}</i></p>",
        ]
        # A project's statement is a whole page, to which the link leads.
        statement = [] if isinstance(declared()[name][1], Project) else problem.before
        for is_code, text in [*statement, (True, as_code(data.get("given", {})))]:
            body.append(f"<pre>{escape(text)}</pre>" if is_code and text else _prose(text))
        body += [_part(*pair) for pair in parts.items()]
        address = escape(f"{assignment.site.rstrip('/')}/{problem.lesson}")
        body.append('<p><a href="{}">{}</a></p>'.format(address, _("Read the lesson")))
    return _page(assignment, f"{assignment.title}: {assignment.students[code].name}", body)


def _part(name: str, part: Part) -> str:
    if part.share is not None:
        return verdict(part.status, part.advice)._repr_html_()
    outcome = {"passed": _("right"), "failed": _("wrong"), "blank": _("no answer")}[part.status]
    sentences = [f"{name}: {outcome}."]
    if part.got is not None:
        sentences.append(_("You gave {value}.").format(value=show(part.got)))
    if part.expected is not None:
        sentences.append(_("The right value is {value}.").format(value=show(part.expected)))
    advice = part.advice.removeprefix(_("Not yet.")).removeprefix(_("Right.")).strip()
    return verdict(part.status, " ".join(sentences), advice)._repr_html_()


def class_page(assignment: Assignment, graded: list[Marked]) -> tuple[bytes, Table]:
    """Also gives the table of mistakes. A student counts once for each that they made."""
    counts, mistakes = [], Counter[tuple[str, str]]()
    for name, problem in assignment.counted().items():
        title, answers = (
            f"{problem.number}. {problem.title}",
            [m.parts[name].values() for m in graded],
        )
        statuses = [{part.status for part in parts} for parts in answers]
        solved, blank = statuses.count({"passed"}), statuses.count({"blank"})
        counts.append([title, *map(str, [solved, len(graded) - solved - blank, blank])])
        for parts in answers:
            mistakes.update((title, slip) for slip in sorted({p.slip for p in parts} - {""}))
    caption = _("Notebooks counted: {n}. A problem is solved if every part is right.")
    header = [_("Problem"), _("Solved"), _("Wrong"), _("Blank")]
    results = Table(header, counts, caption.format(n=len(graded)))
    rows = [[title, str(count), slip] for (title, slip), count in mistakes.most_common()]
    commonest = Table([_("Problem"), _("Students"), _("Mistake")], rows)
    body = [results.html(), "<h2>{}</h2>".format(_("The commonest mistakes")), commonest.html()]
    return _page(assignment, assignment.title, body if rows else body[:1]), commonest


@cache
def _prose(text: str) -> str:
    def formula(tex: str, options: dict[str, bool]) -> str:
        return convert(tex, display="block" if options["display_mode"] else "inline")

    return MarkdownIt().enable("table").use(dollarmath_plugin, renderer=formula).render(text)


def _page(assignment: Assignment, title: str, body: list[str]) -> bytes:
    head = f"{HEAD}<title>{escape(title)}</title><style>{STYLE}</style>"
    lines = [f'<!doctype html><html lang="{assignment.language}">{head}<h1>{escape(title)}</h1>']
    return "\n".join([*lines, *body, "</html>"]).encode(errors="replace")
