"""The committed notebooks are what their sources say, and the sources keep the rules."""

import copy
import re

import pytest
import yaml

from lecturekit import exercises
from lecturekit._files import PAGES, ROOT
from lecturekit.language import LANGUAGES
from tools.pages import notebook, rules, source, translation, values
from tools.pages.__main__ import faults
from tools.pages.cells import OPTION

NAMES = source.page_names()
EVERY_PAGE = [(page, language) for page in NAMES for language in LANGUAGES]
PRACTICE = [
    block
    for page in filter(source.is_collection, NAMES)
    for block in source.blocks(page)
    if block.kind in source.PRACTICE
]


@pytest.mark.parametrize(("page", "language"), EVERY_PAGE)
def test_a_notebook_is_current_and_keeps_the_rules(page, language):
    stored = notebook.stored(page, language)
    assert notebook.without_a_run(page, language, stored) == stored, "Run make pages."
    assert faults(page, language) == []
    assert not re.search(r"nbval|raises-exception|skip-execution", str(stored), re.IGNORECASE)


@pytest.mark.parametrize(("page", "language"), EVERY_PAGE)
def test_altering_any_result_in_the_prose_is_caught(page, language, monkeypatch):
    """Either the prose parts from its source, or the last cell prints, which fails nbval."""
    stored = notebook.stored(page, language)
    current = notebook.without_a_run(page, language, stored)
    with monkeypatch.context() as patch:
        patch.setattr(values, "BINDING", Marking(values.BINDING))
        marked = notebook.without_a_run(page, language, stored)
    for place, cell in enumerate(marked.cells):
        for result in re.finditer("‹(.*?)›", cell.source):
            altered = copy.copy(stored)
            altered["cells"] = list(stored.cells)
            text = cell.source[: result.start()] + other(result[1]) + cell.source[result.end() :]
            altered.cells[place] = copy.copy(stored.cells[place])
            altered.cells[place]["source"] = re.sub("[‹›]", "", text)
            assert altered != current
            assert notebook.edited_by_hand(altered) == [cell.id]
    for cell in [cell for cell in stored.cells if cell.id == notebook.CHECKS]:
        quoted = re.findall(r'\(\s*"((?:[^"\\]|\\.)*)",\s+f"\{', cell.source)
        assert len(quoted) == len(cell.metadata.results)
        assert cell.outputs == []


class Marking:
    """A pattern whose substitutions stand out."""

    def __init__(self, pattern):
        self.findall, self.pattern = pattern.findall, pattern

    def sub(self, replace, text):
        return self.pattern.sub(lambda found: f"‹{replace(found)}›", text)


def other(result):
    last = re.search(r"\d(?=\D*$)", result)
    if not last:
        return f"{result}?"
    return f"{result[: last.start()]}{(int(last[0]) + 1) % 10}{result[last.end() :]}"


def test_the_contents_list_every_page_and_each_notebook_has_a_source():
    listed = re.findall(r"book/(\w+)", (ROOT / "_toc.yml").read_text("utf-8"))
    assert sorted(listed) == sorted([*filter(source.is_in_the_book, NAMES), "api"])
    found = [path for path in PAGES["en"].rglob("*.ipynb") if "checkpoint" not in path.name]
    assert set(found) == {notebook.path_of(*pair) for pair in EVERY_PAGE}


def test_every_moved_anchor_leads_to_a_block():
    moved = yaml.safe_load((ROOT / "book" / "moved.yml").read_text("utf-8"))
    for old_page, anchors in moved.items():
        for old, target in anchors.items():
            page, place = target.split("#")
            assert place in source.own_blocks(page), f"{old_page}#{old}"
            # Else a new link would be taken for the old one, and sent away.
            if old in source.own_blocks(old_page):
                assert (page, place) == (old_page, old)


def test_each_task_is_in_one_collection_and_in_a_lesson():
    ids = [block.id for block in PRACTICE]
    assert len(ids) == len(set(ids))
    names = [id.removeprefix("exercise-") for id in ids if id.startswith("exercise-")]
    assert names == exercises.names()
    in_lessons = {id for page in rules.roles() for id in source.own_blocks(page)}
    assert set(ids) - in_lessons == set()


@pytest.mark.parametrize(
    ("page", "module", "functions"),
    [
        ("3_1_logistic_regression", "logistic", "sigmoid gradient descend predict"),
        ("3_2_classification_metrics", "metrics", "roc_curve auc"),
        ("3_3_decision_trees", "trees", "gini best_split grow predict"),
    ],
)
def test_a_chapter_builds_its_model_from_the_plain_code(page, module, functions):
    text = (source.FOLDER / f"{page}.md").read_text("utf-8")
    shown = " ".join(re.findall(rf"^%plain {module} (.+)", text, re.MULTILINE))
    assert set(functions.split()) <= set(shown.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_neither_place_nor_length_gives_a_right_option_away(language):
    bodies = [translation.in_language(b, language).body for b in PRACTICE if b.kind == "quiz"]
    questions = [OPTION.findall(source.FENCE.sub("", body)) for body in bodies]
    picks = [
        lambda options: min(options, key=lambda option: len(option[1])),
        lambda options: max(options, key=lambda option: len(option[1])),
        *[lambda options, k=k: options[k] for k in range(3)],
    ]
    assert len(questions) >= 26
    for pick in picks:
        assert sum(pick(options)[0] == "x" for options in questions) <= len(questions) / 2
