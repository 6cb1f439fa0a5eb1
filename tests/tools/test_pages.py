"""The authors' tool, on a course of one page."""

import difflib
import re
import warnings

import nbformat
import numpy as np
import pytest

from lecturekit.exercises import Calculation, Function, _course
from lecturekit.plain import trees
from tools.pages import notebook, rules, solutions, source, translation
from tools.pages.__main__ import faults, main, update
from tools.pages.plain_code import bare
from tools.pages.source import SourceError

ENGLISH = """%% top
# A page

%% mean
```python
mean = (2 + 5) / 2
print("the mean", mean)
```

The mean is {{ mean:.2f }}.

```python claim
assert mean > 3
```

%% end
That is all.
"""
RUSSIAN = """%% top
# Страница

%% mean
[code]

Среднее равно {{ mean:.2f }}.

%% end
Вот и всё.

%% words
"the mean" => "среднее"
"""


class Course:
    def __init__(self, folder):
        self.folder, self.runs = folder, 0
        self.add("page", ENGLISH, RUSSIAN)

    def add(self, page, english, russian):
        (self.folder / f"{page}.md").write_text(english, "utf-8")
        (self.folder / f"{page}.ru.md").write_text(russian, "utf-8")

    def edit(self, old, new, name="page.md"):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), "utf-8")

    def text(self, language="en", page="page"):
        return notebook.path_of(page, language).read_text("utf-8")

    def execute(self, draft, name):
        """In this process, which is enough for code that only prints."""
        self.runs, namespace = self.runs + 1, {}
        for cell in (cell for cell in draft.cells if cell.cell_type == "code"):
            printed = []
            namespace["print"] = lambda *words, to=printed: to.append(" ".join(map(str, words)))
            exec(cell.source, namespace)
            cell.outputs = [nbformat.v4.new_output("stream", text=f"{x}\n") for x in printed]


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path)
    monkeypatch.setattr(source, "FOLDER", tmp_path)
    monkeypatch.setattr(notebook, "path_of", lambda *pair: tmp_path / "{}.{}.ipynb".format(*pair))
    monkeypatch.setattr(notebook, "execute", made.execute)
    assert [update("page", language) for language in ("en", "ru")] == ["run", "run"]
    return made


def test_both_editions_get_the_code_and_the_result(course):
    assert "The mean is 3.50." in course.text()
    assert "Среднее равно 3.50." in course.text("ru")
    assert "среднее 3.5" in course.text("ru")
    assert faults("page", "en") == faults("page", "ru") == []


def test_a_refresh_runs_no_sheet_of_homework(course):
    (source.FOLDER / "homework_9.md").write_text("%% top\n# Sheet\n\n```python\ncheck(1)\n```\n")
    assert update("homework_9", "en", run=True) == "rewritten"
    assert course.runs == 2


def test_a_new_paragraph_adds_its_own_lines_and_runs_nothing(course):
    before = course.text().splitlines()
    course.edit("%% mean", "%% new\nA new paragraph.\n\n%% mean")
    assert update("page", "en") == "rewritten"
    changes = [line for line in difflib.ndiff(before, course.text().splitlines()) if line[0] != " "]
    assert {line[0] for line in changes} == {"+"}
    assert len(changes) <= 10
    assert course.runs == 2


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("2 + 5", "2 + 6", "is 4.00"), (":.2f", ":.1f", "is 3.5."), ("> 3", "> 2", "> 2")],
)
def test_new_code_a_new_result_or_a_new_claim_runs_the_page(course, old, new, expected):
    course.edit(old, new)
    assert update("page", "en") == "run"
    assert expected in course.text()


def test_a_last_block_follows_the_checks_and_keeps_its_output_without_a_run(course):
    course.edit("%% end\nThat is all.", "%% end last\n```python\nprint(mean)\n```")
    assert [update("page", "en"), update("page", "en")] == ["run", "unchanged"]
    checks, end = notebook.stored("page", "en").cells[-2:]
    assert (checks.id, end.outputs[0].text) == (notebook.CHECKS, "3.5\n")


def test_dropping_the_last_quoted_result_runs_nothing(course):
    course.edit("{{ mean:.2f }}", "above")
    assert update("page", "en") == "rewritten"
    assert "_quoted" not in course.text()


def test_a_notebook_names_its_sources_outside_its_cells(course):
    made = notebook.stored("page", "ru")
    assert "book/source/page.md and page.ru.md" in made.metadata.generated
    assert "book/source" not in str(made.cells)


def test_a_false_claim_writes_nothing(course):
    before = course.text()
    course.edit("> 3", "> 4")
    with pytest.raises(AssertionError):
        update("page", "en")
    assert course.text() == before


def last_cell(language="en", **names):
    """Run the page's last cell, as if its other cells had left these names."""
    exec(notebook.stored("page", language).cells[-1].source, names)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("names", [{"mean": 4.0}, {"mean": np.ones(2)}, {}], ids=str)
def test_a_changed_run_ends_in_one_sentence(course, capsys, language, names):
    last_cell(language, **names)
    assert capsys.readouterr() == (notebook.CHECKS_WORDS[language][2].strip('"') + "\n", "")


def test_a_false_claim_is_one_sentence_too_and_a_warning_is_silent(course, capsys):
    course.edit("mean > 3", "mean / scale > 3")
    course.edit("mean = (", "scale = 1\nmean = (")
    update("page", "en")
    with warnings.catch_warnings(record=True, action="always") as caught:
        last_cell(mean=3.5, scale=np.float64(0))
    assert (caught, capsys.readouterr().out) == ([], "")
    last_cell(mean=3.5, scale=2)
    assert capsys.readouterr().out.startswith("Your run differs")


def test_a_strict_run_names_the_false_result(course, monkeypatch):
    monkeypatch.setenv(notebook.STRICT, "1")
    last_cell(mean=3.5)
    with pytest.raises(AssertionError, match=r"says 3\.50; the code gives 4\.00"):
        last_cell(mean=4.0)


def test_a_notebook_edited_by_hand_is_kept(course):
    course.edit("That is all.", "My own note.", "page.en.ipynb")
    with pytest.raises(SourceError, match="edited by hand, in the cells end"):
        update("page", "en", run=True)
    assert "My own note." in course.text()


def test_a_typo_is_mended_by_the_command_that_the_error_prints(course, capsys):
    course.edit("A page", "The page")
    course.edit("That is all", "The end")
    assert main([]) == 1
    assert "make pages PAGES=page ARGS=--confirm" in capsys.readouterr().out
    assert main(["page", "--confirm"]) == 0
    assert re.findall("Confirmed .* (.+)", capsys.readouterr().out) == ["page#top", "page#end"]
    assert "The end" in course.text()
    assert main([]) == 0
    assert course.runs == 2


def test_only_the_named_pages_are_confirmed(course, capsys):
    course.add("other", "%% top\n# Anothr\n", "%% top\n# Другая\n")
    assert main(["other"]) == 0
    course.edit("Anothr", "Another", "other.md")
    course.edit("That is all", "That is not all")
    assert main(["--confirm"]) == 1
    assert "PAGES=other ARGS=--confirm\n  make pages PAGES=page" in capsys.readouterr().out
    assert len(translation.unconfirmed("other")) == 1
    assert main(["other", "--confirm"]) == 0
    assert [block.id for block, _ in translation.unconfirmed("page")] == ["end"]


@pytest.mark.parametrize("new", ["That is $x$.", "That is 25.", "That is {{ mean:.2f }}."])
def test_a_block_whose_twins_differ_is_not_confirmed(course, capsys, new):
    course.edit("That is all.", new)
    assert main(["page", "--confirm"]) == 1
    assert "Not confirmed: page#end: the twins differ" in capsys.readouterr().out
    assert translation.unconfirmed("page")


@pytest.mark.parametrize("named", ["lesson", "all_exercises"])
def test_a_typo_in_shared_practice_is_mended_on_both_pages(course, named):
    options = "".join(f"- [{mark}] An option\n  The reason, at some length.\n" for mark in "x  ")
    question = f"%% top\n# All\n\n%% quiz-why\nWyh?\n\n{options}"
    course.add("all_exercises", question, question)
    course.add("lesson", "%% top\n# One\n\n%% quiz-why\n", "%% top\n# Один\n")
    assert main([named]) == 0
    course.edit("Wyh?", "Why?", "all_exercises.md")
    assert main([named, "--confirm"]) == 0
    assert "Why?" in course.text("en", "lesson")
    assert "Why?" in course.text("en", "all_exercises")


def test_a_slide_follows_the_result_that_it_quotes(course):
    slide = "%% slide-mean\n{{ page: mean:.2f }}\n"
    course.add("slides_1", slide, slide)
    course.edit("2 + 5", "2 + 6")
    assert main(["page"]) == 0
    assert "4.00" in course.text("ru", "slides_1")


def test_a_translator_cannot_change_the_code(course):
    course.edit("%% words", "%% words\n/ 2 => / 3", "page.ru.md")
    with pytest.raises(SourceError, match="only strings and comments"):
        update("page", "ru")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("That is all.", "It is 3.50.", "write ['3.50'] as {{ results }}"),
        ("That is all.", "```python\nmean = 1\n```", "which a later cell rebinds"),
        ("That is all.", "[See](#nowhere)", "which is no block"),
        ("That is all.", "Text\n\n## Heading", "a heading starts a block"),
        ("%% end\nThat is all.", "%% exercise-m\nT\n\nHint: h\n\nSolution: s", "with %solution"),
        ("assert mean > 3", "mean > 3", "a claim must assert"),
        (
            "That is all.",
            "```python\nimport sympy\nx = sympy.pi\n```\n\n```python\nx + 1\n```",
            "no browser can run",
        ),
        (
            "%% end\nThat is all.",
            "%% exercise-m\nT\n\n```python\nmean = ...\n```\n\nHint: h\n\nSolution: s",
            "it and the lesson both use ['mean']",
        ),
    ],
)
def test_a_broken_rule_is_named(course, old, new, fault):
    course.edit(old, new)
    assert fault in "\n".join(rules.faults("page"))


INVITATION = """%% invitation-more
Change `5` to `25`.

Edit mean: 5 => 25

Answer: The mean is 13.5.

```python claim
assert mean == 13.5
```

%% end"""


@pytest.fixture
def invited(course):
    course.edit("%% end", INVITATION)
    russian = "%% invitation-more\nЗамените `5` на `25`.\n\nAnswer: Среднее равно 13.5.\n\n%% end"
    course.edit("%% end", russian, "page.ru.md")
    return course


def test_an_invitation_shows_only_its_words_and_runs_nothing(invited):
    assert main(["page"]) == 0
    assert invited.runs == 2
    cells = {cell.id: cell for cell in notebook.stored("page", "ru").cells}
    assert cells["invitation-more"].source == "**Попробуйте.** Замените `5` на `25`."
    assert cells["invitation-more"].metadata.tags == ["try"]
    assert "13.5" in cells["invitation-more_2"].source
    assert not re.search("Edit|== 13.5", invited.text())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Edit mean: 5 => 25", "", "it needs a line 'Edit"),
        ("Edit mean: 5", "Edit end: 5", "the code cell end must have `5` exactly once"),
        ("Edit mean: 5", "Edit mean: 2", "the code cell mean must have `2` exactly once"),
        ("to `25`", "to `2`", "must give the reader `25`"),
        ("mean: 5 => 25", "mean: + 5 =>", "must give the reader `+ 5`"),
        ("is 13.5", "is 13.6", "write ['13.6']"),
        ("is 13.5", "is {{ mean:.2f }}", "results come from the unedited page"),
    ],
)
def test_a_faulty_invitation_is_named(invited, old, new, fault):
    invited.edit(old, new)
    assert fault in "\n".join(faults("page", "en"))


def test_a_lesson_with_code_needs_three_invitations(invited, monkeypatch):
    monkeypatch.setattr(rules, "roles", lambda: {"page": "deeper"})
    for another in ("second", "third"):
        assert "at least 3 invitation" in "\n".join(rules.faults("page"))
        invited.edit("%% end", INVITATION.replace("more", another))
    assert "invitation" not in "\n".join(rules.faults("page"))


def test_a_lesson_numbers_its_own_practice_which_a_collection_must_list(course, monkeypatch):
    monkeypatch.setattr(rules, "roles", lambda: {"page": "deeper"})
    question = "Why?\n\n- [x] Yes\n  So.\n- [ ] No\n  Not so.\n\n"
    course.edit("%% end", f"%% quiz-b\n{question}%% quiz-a\n{question}%% end")
    (course.folder / "page_exercises.md").write_text("%% top\n# All\n\n%% quiz-a\n", "utf-8")
    assert source.numbers("page") == {"quiz-b": "1", "quiz-a": "2"}
    unlisted = [fault for fault in rules.faults("page") if "list it on" in fault]
    assert unlisted == ["page#quiz-b: list it on its chapter's exercise page too."]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("{{ mean:.2f }}", "3.50", "the twins differ"),
        ("Вот и всё.", "Вот и $x$.", "the twins differ"),
        ('"the mean" =>', '"a mean" =>', 'translate "the mean"'),
    ],
)
def test_a_translation_that_drifts_is_named(course, old, new, fault):
    course.edit(old, new, "page.ru.md")
    assert fault in "\n".join(rules.translation_faults("page"))


def test_plain_code_is_shown_bare_and_still_works():
    text, namespace = bare("trees", "gini"), dict(vars(trees))
    assert text.startswith("def gini(p):\n    return ")
    exec(text, namespace)
    assert namespace["gini"](trees.np.array([0.5, 0.25, 0.25])) == 0.625


def solve_speed() -> dict[str, float]:
    metres = 100
    # The page shows:
    seconds: float = 10_000  # a long time
    speed = metres / seconds  # type: ignore[operator]
    return {
        "speed": speed,
    }


def double(x: float, times: int = 2_000) -> float:
    """Not for the page."""
    return max(x * times / 1000, x * times / 1000, x * times / 1000, x * times / 1000, x * 2)


def shown_solution(exercise, monkeypatch):
    monkeypatch.setitem(_course.declared(), exercise.name, ("5", exercise))
    return solutions.expanded(source.Block("page", f"exercise-{exercise.name}", "", "%solution"))


def test_a_calculation_shows_the_working_of_its_checker(monkeypatch):
    shown = shown_solution(Calculation("speed", solve_speed), monkeypatch)
    assert shown == "seconds = 10_000  # a long time\nspeed = metres / seconds"


def test_a_function_is_shown_bare_and_as_narrow_as_a_cell(monkeypatch):
    shown = shown_solution(Function("double", ["x"], double, []), monkeypatch)
    assert shown.startswith("def double(x, times=2_000):\n    return max(\n")
    assert max(map(len, shown.splitlines())) <= 80


def test_a_solution_that_cannot_be_shown_is_named(monkeypatch):
    with pytest.raises(SourceError, match="write that with def"):
        shown_solution(Calculation("short", lambda: {"x": 1}), monkeypatch)
    with pytest.raises(SourceError, match=r"page#exercise-absent: no checker"):
        solutions.expanded(source.Block("page", "exercise-absent", "", "%solution"))
