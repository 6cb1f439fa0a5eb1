"""The exercise notebooks of every edition: their very solutions, and the form of their quizzes."""

import contextlib
import copy
import io
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest

from lecturekit.exercises import check, names
from lecturekit.exercises._topics import CHAPTERS
from tools.quoted_numbers import unsupported

BOOK = Path(__file__).parents[2] / "book"
PAGES = sorted([*BOOK.glob("3_?_exercises.ipynb"), *BOOK.glob("ru/3_?_exercises.ipynb")])
FENCE = re.compile(r"```python\n(.*?)```", re.DOTALL)
OPTION = re.compile(
    r'<details class="option"><summary>(.+?)</summary>\n\n(.+?)\n\n</details>', re.S
)
RIGHT, WRONG = ("**Right.** ", "**Верно.** "), ("**No.** ", "**Нет.** ")


class Section(NamedTuple):
    page: Path
    name: str
    statement: str
    given: list[str]
    blank: str
    solution: str


@cache
def cells(page):
    return nbformat.read(page, as_version=4).cells


def tagged(page, tag):
    return [cell for cell in cells(page) if tag in cell.metadata.get("tags", [])]


def code_of(some_cells):
    return [cell.source for cell in some_cells if cell.cell_type == "code"]


def sections(page):
    for end, cell in enumerate(cells(page)):
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            start = end
        if "solution" in cell.metadata.get("tags", []):
            before = cells(page)[start:end]
            *given, blank = code_of(before)
            statement = "\n".join(c.source for c in before)
            yield Section(page, cell.metadata.exercise, statement, given, blank, cell.source)


def run(sources, namespace):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for source in sources:
            exec(source, namespace)
    return printed.getvalue()


def verdict(section, namespace):
    """The cell's own call of check, on whatever the namespace now holds."""
    return eval(section.blank[section.blank.rindex("check(") :], namespace)


@cache
def after_run_all(page):
    namespace = {}
    run(code_of(cells(page)), namespace)
    return namespace


def page_id(page):
    return page.relative_to(BOOK).as_posix()


each_page = pytest.mark.parametrize("page", PAGES, ids=page_id)
each_exercise = pytest.mark.parametrize(
    "section",
    [section for page in PAGES for section in sections(page)],
    ids=lambda section: f"{section.page.parent.name}-{section.name}",
)


def test_the_english_pages_hold_every_exercise_once():
    assert [s.name for page in PAGES if page.parent == BOOK for s in sections(page)] == names()
    assert len(set(names())) == sum(map(len, CHAPTERS.values())) >= 30


@each_page
def test_a_page_numbers_its_exercises_as_its_last_cell_does(page):
    chapter = page.name[:3].replace("_", ".")
    found = [(int(re.search(r"\d+", s.statement)[0]), s.name) for s in sections(page)]
    assert found == [(k, exercise.name) for k, exercise in enumerate(CHAPTERS[chapter], 1)]
    assert cells(page)[-1].source == f'progress("{chapter}")'


@each_exercise
def test_the_solution_passes_alone_and_its_prose_quotes_what_it_prints(section):
    namespace = {}
    run([code_of(cells(section.page))[0], *section.given, section.blank], namespace)
    assert verdict(section, namespace).message == check(section.name, ...).message

    (fence,) = FENCE.findall(section.solution)
    printed = run([fence], namespace)
    result = verdict(section, namespace)
    assert result.passed, result.message
    assert "\n" not in result.message, "a model solution earns no remark"
    assert unsupported(section.solution, "\n".join([section.statement, fence, printed])) == []


@each_exercise
def test_the_solution_passes_after_run_all(section):
    """No later cell may overwrite a variable that an earlier exercise needs."""
    namespace = copy.copy(after_run_all(section.page))
    run(FENCE.findall(section.solution), namespace)
    assert verdict(section, namespace).passed


@each_exercise
def test_the_hint_and_the_solution_are_folded_and_the_code_fits_the_page(section):
    hint, solution = re.findall(r"<details[^>]*>(.*?)</details>", section.solution, re.DOTALL)
    assert len(hint) > 60
    assert "```" not in hint
    assert max(map(len, FENCE.search(solution)[1].splitlines())) <= 80
    assert f'"{section.name}"' in section.blank


@each_page
def test_each_question_has_one_right_option_and_explains_them_all(page):
    places = set()
    for number, cell in enumerate(tagged(page, "quiz"), 1):
        assert re.match(rf"\*\*(Question|Вопрос) {number}\.\*\* \S", cell.source)
        summaries, explanations = zip(*OPTION.findall(cell.source), strict=True)
        assert len(set(summaries)) == cell.source.count("<details") >= 3
        assert not re.search(r"[$`*<\n]", "".join(summaries)), "a summary shows Markdown raw"
        assert all(text.startswith(RIGHT + WRONG) and len(text) > 40 for text in explanations)
        (place,) = [k for k, text in enumerate(explanations) if text.startswith(RIGHT)]
        places.add(place)
    assert len(places) >= 3


@pytest.mark.parametrize("edition", sorted({page.parent for page in PAGES}), ids=lambda p: p.name)
def test_an_edition_has_enough_questions_and_length_does_not_give_them_away(edition):
    questions = [
        OPTION.findall(cell.source)
        for page in PAGES
        if page.parent == edition
        for cell in tagged(page, "quiz")
    ]
    assert len(questions) >= 24
    for pick in (min, max):
        picked = [pick(options, key=lambda option: len(option[0])) for options in questions]
        assert sum(text.startswith(RIGHT) for _, text in picked) <= len(questions) / 2
