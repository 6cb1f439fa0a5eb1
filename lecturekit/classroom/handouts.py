"""A notebook of problems for each student of a roster."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit._files import PAGES, CommandError, write_whole
from lecturekit.classroom import declare_problems
from lecturekit.classroom.assignment import FILE, FORMAT, Assignment, as_code
from lecturekit.classroom.roster import read_roster
from lecturekit.classroom.statements import Statement, statements_in
from lecturekit.course import is_copy
from lecturekit.exercises.engine import declared, is_personal
from lecturekit.language import _, set_language

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def hand_out(
    roster: Path,
    folder: Path,
    language: str | None,
    chapters: Sequence[str],
    also: Sequence[str],
    course: Path | None,
    report: Callable[[str], None],
) -> None:
    """Handouts that are already there are left alone, and so are the choices that made them."""
    names, delimiter = read_roster(roster)
    earlier = Assignment.load(folder) if (folder / FILE).exists() else None
    if earlier:
        course = course or (Path(earlier.course) if earlier.course else None)
    elif course is None and is_copy(Path()):
        course = Path.cwd()
    language = language or (earlier.language if earlier else "en")
    own = declare_problems(course)
    set_language(language)
    statements = _statements(language, course)
    chosen = list(earlier.problems) if earlier else []
    if chapters or also or not earlier:
        chosen = _chosen(chapters, also, own)
    if earlier and (language, chosen) != (earlier.language, list(earlier.problems)):
        raise CommandError(f"{folder} holds a homework with other problems or in another language.")
    if absent := [name for name in chosen if name not in statements or name not in declared()]:
        raise CommandError(f"No declaration or no notebook has the exercise {absent[0]!r}.")
    problems = {name: statements[name].answer for name in chosen}
    assignment = earlier or Assignment(
        language, problems, str(course) if course else None, delimiter
    )
    codes = [assignment.enrol(name) for name in names]
    for part in ("handouts", "submissions"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    assignment.save(folder)
    written = 0
    for code in codes:
        path = folder / "handouts" / f"{assignment.students[code]['file']}.ipynb"
        if not path.exists():
            write_whole(path, _handout(code, assignment.students[code], statements).encode())
            written += 1
    report(f"Handouts written: {written}; already there: {len(codes) - written}.")
    report(
        f"Problems in each: {len(chosen)}. Keep {folder / FILE} to yourself: it has the answers."
    )


def _statements(language: str, course: Path | None) -> dict[str, Statement]:
    folders = [PAGES[language], PAGES[language] / "homework"]
    folders += [course, course / "homework"] if course else []
    paths = [path for folder in folders for path in sorted(folder.glob("*.ipynb"))]
    return dict(pair for path in paths for pair in statements_in(path))


def _chosen(chapters: Sequence[str], also: Sequence[str], own: list[str]) -> list[str]:
    offered = {
        name: chapter
        for name, (chapter, exercise) in declared().items()
        if is_personal(exercise) or name in own
    }
    for chapter in chapters:
        if not any(_is_within(found, chapter) for found in offered.values()):
            known = ", ".join(dict.fromkeys(offered.values()))
            raise CommandError(f"There is no chapter {chapter!r}. The chapters are {known}.")
    wanted = chapters or offered.values()
    chosen = [name for name, found in offered.items() if any(_is_within(found, c) for c in wanted)]
    return list(dict.fromkeys([*chosen, *also]))


def _is_within(section: str, chapter: str) -> bool:
    return f"{section}.".startswith(f"{chapter}.")


def _handout(code: str, student: dict[str, Any], statements: dict[str, Statement]) -> str:
    name = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", student["name"])
    name = name.replace("&#36;", "<span>&#36;</span>")
    heading = _("Homework")
    advice = _(
        "The numbers here are yours alone. Replace each ... with a number or with code that "
        "computes it, and keep the variables' names. Give three decimal places unless a problem "
        "says otherwise. Your notebook is run again from the top when it is graded."
    )
    cells = [
        new_markdown_cell(f"# {heading}: {name}\n\n{advice}"),
        new_code_cell(f"# lecturekit-student: {code}\nimport numpy as np"),
    ]
    for number, (problem, data) in enumerate(student["data"].items(), 1):
        statement = statements[problem]
        title = _("Problem {number}").format(number=number)
        cells.append(new_markdown_cell(f"## {title}. {statement.title}"))
        for is_code, text in statement.before:
            cells.append(new_code_cell(text) if is_code else new_markdown_cell(text))
        cells += [new_code_cell(as_code(data["given"]))] if data else []
        cells += [new_code_cell(statement.blank), *map(new_markdown_cell, statement.hints)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = {"kernelspec": KERNEL, "lecturekit": FORMAT | {"student": code}}
    return nbformat.writes(new_notebook(cells=cells, metadata=metadata))
