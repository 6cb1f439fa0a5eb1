"""The authors' tool, on a course of one page."""

import difflib
import subprocess
import sys

import nbformat
import pytest

from lecturekit.plain import trees
from tools.pages import notebook, rules, source
from tools.pages.__main__ import faults, update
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
        (folder / "page.md").write_text(ENGLISH, "utf-8")
        (folder / "page.ru.md").write_text(RUSSIAN, "utf-8")

    def edit(self, old, new, name="page.md"):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), "utf-8")

    def text(self, language="en"):
        return notebook.path_of("page", language).read_text("utf-8")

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
    monkeypatch.setattr(notebook, "path_of", lambda page, language: tmp_path / f"{language}.ipynb")
    monkeypatch.setattr(notebook, "execute", made.execute)
    assert [update("page", language) for language in ("en", "ru")] == ["run", "run"]
    return made


def test_both_editions_get_the_code_and_the_result(course):
    assert "The mean is 3.50." in course.text()
    assert "Среднее равно 3.50." in course.text("ru")
    assert "среднее 3.5" in course.text("ru")
    assert faults("page", "en") == faults("page", "ru") == []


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


def test_a_false_claim_writes_nothing(course):
    before = course.text()
    course.edit("> 3", "> 4")
    with pytest.raises(AssertionError):
        update("page", "en")
    assert course.text() == before


@pytest.mark.slow
def test_a_result_altered_everywhere_in_the_notebook_fails_nbval(course):
    def nbval():
        command = [sys.executable, "-m", "pytest", "--nbval", "en.ipynb"]
        return subprocess.run(command, cwd=course.folder, capture_output=True).returncode

    assert nbval() == 0
    course.edit("3.50", "3.51", "en.ipynb")
    assert nbval() == 1


def test_a_notebook_edited_by_hand_is_kept(course):
    course.edit("That is all.", "My own note.", "en.ipynb")
    with pytest.raises(SourceError, match="edited by hand, in the cells end"):
        update("page", "en", run=True)
    assert "My own note." in course.text()


def test_a_translation_is_confirmed_block_by_block(course):
    course.edit("A page", "The page")
    course.edit("That is all", "The end")
    stamps = {id: block.rest for id, block in source.read(course.folder / "page.ru.md").items()}
    for id in ("top", "end"):
        with pytest.raises(SourceError, match=f"page#{id}: the English has changed"):
            update("page", "ru")
        course.edit(f"%% {id} {stamps[id]}", f"%% {id}", "page.ru.md")
    assert update("page", "ru") == "unchanged"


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
