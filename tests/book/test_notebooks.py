"""The rules of docs/writing-a-chapter.md, checked on the stored notebooks."""

import copy
import re
from itertools import pairwise

import nbformat
import pytest

from lecturekit.publish._course import ROOT, notebooks
from tools.refresh import tidy

CAPTION = re.compile(r"\*\*(?:Figure|Рисунок) (\d+)\.\*\* \S")
EXPLORER_CALL = re.compile(r"^explore\.\w+\(", re.MULTILINE)


@pytest.fixture(params=notebooks("en") + notebooks("ru"), ids=lambda p: str(p.relative_to(ROOT)))
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def cells_of(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def pictures(cell):
    return [out for out in cell.get("outputs", []) if "image/png" in out.get("data", {})]


def is_explorer(cell):
    return cell.cell_type == "code" and bool(EXPLORER_CALL.search(cell.source))


def test_it_is_stored_as_refresh_leaves_it(notebook):
    tidied = copy.deepcopy(notebook)
    tidy(tidied)
    assert tidied == notebook
    code = cells_of(notebook, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))


def test_outputs_hold_no_error_no_frames_and_no_path(notebook):
    for cell in cells_of(notebook, "code"):
        for output in cell.outputs:
            assert output.output_type != "error", cell.id
            assert output.get("name") != "stderr", cell.id
            assert not re.search(r"data:image|site-packages| at 0x", str(output)), cell.id
            assert str(ROOT / "lecturekit") not in str(output), cell.id


def test_nbval_is_told_to_ignore_nothing(path):
    assert not re.search(r"nbval|raises-exception|skip-execution", path.read_text("utf-8"), re.I)


def test_the_first_code_cells_set_the_language(notebook, path):
    language = "ru" if path.parent.name == "ru" else "en"
    opening = "".join(cell.source for cell in cells_of(notebook, "code")[:2])
    assert not opening or f'set_language("{language}")' in opening


def test_markdown_is_what_jupyterlab_can_show(notebook):
    for cell in cells_of(notebook, "markdown"):
        assert not re.search(r"```\{|^:::|\{\w+\}`", cell.source, re.MULTILINE), cell.id
        assert not re.search(r"</summary>(?!\n\n)|(?<!\n\n)</details>", cell.source), cell.id
        assert not re.search(
            r".\n## ", re.sub(r"(?s)```.*?```", "", cell.source).replace("\n\n", "\n")
        ), f"{cell.id}: a section starts in a cell of its own"


def test_each_figure_has_alt_text_and_a_numbered_caption(notebook):
    numbers = []
    for cell, following in pairwise([*notebook.cells, nbformat.v4.new_markdown_cell()]):
        if (pictures(cell) or "mystnb" in cell.metadata) and not is_explorer(cell):
            assert len(pictures(cell)) == 1, cell.id
            assert len(cell.metadata["mystnb"]["image"]["alt"]) > 30, cell.id
            caption = CAPTION.match(following.source)
            assert caption, cell.id
            numbers.append(int(caption[1]))
    assert numbers == list(range(1, len(numbers) + 1))


def test_each_explorer_has_a_question_a_still_picture_and_a_remark(notebook):
    for k, cell in enumerate(notebook.cells):
        if is_explorer(cell):
            question = notebook.cells[k - 1].source.strip().split("\n\n")[-1]
            assert question.startswith(("**Predict.**", "**Предскажите.**")), cell.id
            assert notebook.cells[k + 1].source.startswith(("**Notice.**", "**Заметьте.**")), (
                cell.id
            )
            assert len(pictures(cell)) == 1, cell.id


def test_each_derivation_is_folded_asserts_and_says_so(notebook):
    for cell in cells_of(notebook, "code"):
        if "derivation" in cell.metadata.get("tags", []):
            assert "hide-input" in cell.metadata.tags, cell.id
            assert cell.source.startswith("# "), cell.id
            assert "assert " in cell.source, cell.id
            assert re.search("^(Checked|Проверено): ", cell.outputs[-1].text, re.M), cell.id
