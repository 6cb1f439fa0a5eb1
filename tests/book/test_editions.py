"""The Russian edition cannot drift from the English one."""

import re

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lecturekit.publish._course import PAGES, SOURCES, notebooks
from tools.quoted_numbers import printed
from tools.translation import code_without_words, digest, formulas, heading_levels, printed_numbers


@pytest.fixture(params=[path.name for path in notebooks("en")])
def pairs(request):
    english, russian = (nbformat.read(PAGES[key] / request.param, 4).cells for key in ("en", "ru"))
    assert [cell.cell_type for cell in russian] == [cell.cell_type for cell in english]
    return list(zip(english, russian, strict=True))


def contents(language):
    toc = yaml.safe_load((SOURCES[language] / "_toc.yml").read_text("utf-8"))
    files = [toc["root"], *(entry["file"] for part in toc["parts"] for entry in part["chapters"])]
    return [file.removeprefix("book/") for file in files]


def test_both_editions_list_all_their_pages_in_the_same_order():
    assert contents("ru") == contents("en")
    for language, folder in PAGES.items():
        pages = [path.stem for path in folder.iterdir() if path.suffix in (".ipynb", ".md")]
        assert sorted(contents(language)) == sorted(pages)


@pytest.mark.parametrize("aspect", [code_without_words, formulas, heading_levels, printed_numbers])
def test_twins_agree(pairs, aspect):
    for english, russian in pairs:
        assert aspect(russian) == aspect(english), english.id


def test_twins_have_the_same_tags_names_and_given_numbers(pairs):
    for english, russian in pairs:
        for key in ("tags", "name", "quotes", "given", "exercise"):
            assert russian.metadata.get(key) == english.metadata.get(key), english.id


def test_no_english_passage_changed_after_its_translation(pairs):
    stale = [en.id for en, ru in pairs if ru.metadata.get("translates") != digest(en)]
    assert stale == [], "Update these cells in book/ru, as docs/translating.md says."


def test_prose_alt_text_and_explorers_are_in_russian(pairs):
    for _, cell in pairs:
        texts = [cell.metadata["mystnb"]["image"]["alt"]] if "mystnb" in cell.metadata else []
        if cell.cell_type == "markdown" and re.search(r"[a-z]+ [a-z]+ [a-z]+|^#", cell.source):
            texts.append(cell.source)
        if cell.cell_type == "code" and re.search(r"^explore\.", cell.source, re.MULTILINE):
            texts.append(printed(cell))
        assert all(re.search("[а-я]", text) for text in texts), cell.id


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ('print(f"{b} и {a:>9.2f}", "да", 3)  # так', True),
        ('print(f"{a:.2f} and {b}", "yes", 4)', False),
        ('print(f"{a:.2f} and {-b}", "yes", 3)', False),
    ],
)
def test_only_strings_and_comments_may_differ(other, same):
    original = code_without_words(new_code_cell('print(f"{a:.2f} and {b}", "yes", 3)'))
    assert (code_without_words(new_code_cell(other)) == original) is same
    shown = new_markdown_cell(f"Solution:\n\n```python\n{other}\n```")
    assert (code_without_words(shown) == original) is same


def test_a_changed_formula_number_or_passage_is_noticed():
    original = new_markdown_cell(r"If $x > 0$ then $$y = 1 \text{ (right)}$$")
    assert formulas(new_markdown_cell(r"$$y=1\text{ (верно)}$$ при $x>0$")) == formulas(original)
    changed = new_markdown_cell(original.source.replace(">", "<"))
    assert formulas(changed) != formulas(original)
    assert digest(changed) != digest(original)
    first, second = (
        new_code_cell(outputs=[new_output("stream", text=text)]) for text in ("a 0.5", "a -0.5")
    )
    assert printed_numbers(first) != printed_numbers(second)
