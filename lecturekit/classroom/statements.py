"""The problems as the course's notebooks state them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturekit._files import PAGES, ROOT, CommandError
from lecturekit.exercises import Project
from lecturekit.exercises.engine import OWN_MODULES, declared

CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["'].*""", re.MULTILINE | re.DOTALL)
# Inside display(), the site does not take the cell for an exercise to be solved in the page.
PROJECT_CHECK = re.compile(r"""^(?:display\()?check\(["']([\w-]+)["'], (\w+)\)""", re.MULTILINE)
FILLED = re.compile(r"^(\w+) *=(?!.*(?:\.\.\.|None))", re.MULTILINE)
LEFT_BLANK = re.compile(r"^(\w+) *= *\.\.\.", re.MULTILINE)
NUMBERED_TITLE = re.compile(r"\A#+ (?:\w+ [\d.]+\. )?(.*)\n*")
DETAILS = re.compile(r"(?s)<details.*?</details>")
HINT = re.compile(r'class="hint"|<summary>(?:Hint|Подсказка)')
LINK = re.compile(r"\[([^]]*)\]\((?:\.\./)?(\w+)\.(?:ipynb|md)[^)]*\)")


@dataclass
class Problem:
    title: str
    # Each is whether it is code, and its text.
    before: list[tuple[bool, str]]
    blank: str
    # The expression that is the student's answer.
    answer: str
    hints: list[str]
    # The address of its lesson within the site.
    lesson: str
    is_homework: bool
    points: float = 1
    number: int = 0

    def is_filled_in(self) -> bool:
        """As after a lecturer has tried it, in its cell or in one above."""
        above = "\n".join(text for is_code, text in self.before if is_code)
        in_its_cell = set(FILLED.findall(self.blank)) & set(re.findall(r"\w+", self.answer))
        in_one_above = set(FILLED.findall(above)) & set(LEFT_BLANK.findall(self.blank))
        has_blank = re.search(r"\.\.\.|None|pass", self.blank)
        return self.is_homework and bool(in_its_cell or in_one_above or not has_blank)


def problems_of(language: str, course: Path | None) -> dict[str, Problem]:
    """Those with a statement and a solver. What a lecturer's copy lacks, they have deleted."""
    pages = PAGES[language]
    is_copy = course and (course / "_edition.yml").exists()
    folders = [pages] if is_copy else [pages, pages / "homework"]
    folders += [course, course / "homework"] if course else []
    paths = [path for folder in folders for path in sorted(folder.glob("*.ipynb"))]
    found = dict(pair for path in paths for pair in _problems_in(path))
    contents = (ROOT / "_toc.yml").read_text("utf-8")
    prefix = "" if is_copy else {"en": "book/", "ru": "ru/"}[language]
    for name in found.keys() & declared().keys():
        chapter = re.escape(declared()[name][0].replace(".", "_"))
        candidates = [found[name].lesson, *re.findall(rf"book/({chapter}_\w+)", contents)]
        there = (p for p in candidates if (folders[1 if is_copy else 0] / f"{p}.ipynb").exists())
        found[name].lesson = f"{prefix}{next(there, 'index')}.html"
    return {name: found[name] for name in declared() if name in found}


def _problems_in(path: Path) -> Iterator[tuple[str, Problem]]:
    try:
        cells = nbformat.reader.reads(path.read_text("utf-8")).cells
    except (ValueError, nbformat.ValidationError, AttributeError):
        raise CommandError(f"{path} is not a notebook, or is damaged.") from None
    for place, cell in enumerate(cells):
        if cell.cell_type != "code":
            continue
        asked = PROJECT_CHECK.search(cell.source)
        if asked and asked[1] in declared() and isinstance(declared()[asked[1]][1], Project):
            yield asked[1], _project(path, cells, place, asked[2])
        elif check := CHECK.search(cell.source):
            match ast.parse(check[0]).body[0]:
                case ast.Expr(ast.Call(args=[_, answer])):
                    pass
                case _:
                    continue
            before, after = _round_about(cells, place)
            title = NUMBERED_TITLE.match(before[0].source) if before else None
            texts = [
                (True, _code(c.source)) if c.cell_type == "code" else (False, _prose(c.source))
                for c in before
            ]
            folded = [text for c in [*before, *after] for text in DETAILS.findall(c.source)]
            hints = list(filter(HINT.search, folded))
            link = LINK.search(" ".join([*(c.source for c in before), *hints]))
            problem = Problem(
                title=title[1] if title else check[1],
                before=[pair for pair in texts if pair[1]],
                blank=_code(cell.source[: check.start()]),
                answer=ast.unparse(answer),
                hints=[LINK.sub(r"\1", hint) for hint in hints],
                lesson=link[2] if link else "",
                is_homework=path.parent.name == "homework",
            )
            yield check[1], problem


def _project(path: Path, cells: list[NotebookNode], place: int, answer: str) -> Problem:
    """The whole page down to its check. Code that loads no data may be the lecturer's own try."""
    title = NUMBERED_TITLE.match(cells[0].source)
    before = []
    for cell in cells[:place]:
        if cell.cell_type == "markdown":
            text = _prose(cell.source) if cell is cells[0] else LINK.sub(r"\1", cell.source)
            before.append((False, re.sub(r"\A#+ ", "### ", text)))
        elif cell.cell_type == "code" and cell.get("id") != "set-up":
            before.append((True, _code(cell.source) if "data_file(" in cell.source else ""))
    folded = [text for cell in cells[place:] for text in DETAILS.findall(cell.source)]
    return Problem(
        title=title[1] if title else path.stem,
        before=before,
        blank=f"{answer} = ...",
        answer=answer,
        hints=[LINK.sub(r"\1", hint) for hint in filter(HINT.search, folded)],
        lesson=path.stem,
        is_homework=False,
    )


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
    return LINK.sub(r"\1", DETAILS.sub("", NUMBERED_TITLE.sub("", text))).strip()


def _code(source: str) -> str:
    """Without the import of the lecturer's own declarations, which hold the answers."""
    modules = "|".join([*map(re.escape, OWN_MODULES), r"lecturekit\.exercises"])
    return re.sub(rf"(?m)^(?:import|from) (?:{modules})\b.*\n?", "", source).strip()
