"""A notebook of problems for each student, put together from the course's statements."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit._files import PAGES, CommandError, write_whole
from lecturekit.classroom import declare_problems
from lecturekit.classroom.assignment import FILE, FORMAT, Assignment, as_code
from lecturekit.classroom.roster import read_roster
from lecturekit.course import is_copy
from lecturekit.exercises.engine import OWN_MODULES, declared, is_personal
from lecturekit.language import _, set_language

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["'].*""", re.MULTILINE | re.DOTALL)
NUMBERED_TITLE = re.compile(r"\A#+ (?:\w+ [\d.]+\. )?(.*)\n*")
DETAILS = re.compile(r"(?s)<details.*?</details>")
HINT = re.compile(r'class="hint"|<summary>(?:Hint|Подсказка)')


class Statement(NamedTuple):
    title: str
    # Each is whether it is code, and its text.
    before: list[tuple[bool, str]]
    blank: str
    answer: str
    hints: list[str]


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
    course_path = str(course) if course else None
    assignment = earlier or Assignment(language, problems, course_path, delimiter)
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


def statements_in(path: Path) -> Iterator[tuple[str, Statement]]:
    cells = nbformat.read(path, as_version=4).cells
    for place, cell in enumerate(cells):
        if cell.cell_type == "code" and (check := CHECK.search(cell.source)):
            call = ast.parse(check[0]).body[0]
            assert isinstance(call, ast.Expr)
            assert isinstance(call.value, ast.Call)
            before, after = _round_about(cells, place)
            title = NUMBERED_TITLE.match(before[0].source) if before else None
            texts = [
                (True, _code(c.source)) if c.cell_type == "code" else (False, _prose(c.source))
                for c in before
            ]
            folded = [text for c in [*before, *after] for text in DETAILS.findall(c.source)]
            statement = Statement(
                title[1] if title else check[1],
                [pair for pair in texts if pair[1]],
                _code(cell.source[: check.start()]),
                ast.unparse(call.value.args[1]),
                [text for text in folded if HINT.search(text)],
            )
            yield check[1], statement


def _round_about(
    cells: list[NotebookNode], place: int
) -> tuple[list[NotebookNode], list[NotebookNode]]:
    """The course marks an exercise's cells. In a plain notebook it starts at the last prose."""
    if name := cells[place].metadata.get("exercise"):
        own = [k for k, cell in enumerate(cells) if cell.metadata.get("exercise") == name]
        return cells[own[0] : place], cells[place + 1 : own[-1] + 1]
    start = max((k for k in range(place) if cells[k].cell_type == "markdown"), default=place)
    return cells[start:place], cells[place + 1 : place + 2]


def _prose(text: str) -> str:
    """Without what is folded, which may be a solution, and without links to other pages."""
    text = DETAILS.sub("", NUMBERED_TITLE.sub("", text))
    return re.sub(r"\[([^]]*)\]\(\w+\.(?:ipynb|md)[^)]*\)", r"\1", text).strip()


def _code(source: str) -> str:
    """Without the import of the lecturer's own declarations, which hold the answers."""
    modules = "|".join([*map(re.escape, OWN_MODULES), r"lecturekit\.exercises"])
    return re.sub(rf"(?m)^(?:import|from) (?:{modules})\b.*\n?", "", source).strip()
