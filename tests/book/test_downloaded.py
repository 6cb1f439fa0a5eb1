"""A page that is downloaded with the reader's code runs from top to bottom in a real kernel."""

import nbformat
import pytest

from lecturekit.publish._execute import execute
from tests.exercises.shown import shown_exercises

pytestmark = pytest.mark.slow

NAME = "3_1_logistic_regression"
RIGHT = {found.name: found.solution for found in shown_exercises("en")}
SHOW_LESSON = "print('lesson:', w.tolist(), X.shape, max(1, 2))"


def test_run_all_passes_whatever_names_the_answers_take(site, visit):
    page = visit(site / "book" / f"{NAME}.html")
    original = page.evaluate(
        f"lecturekit.ui.load('_static/notebooks/{NAME}.js').then(() => lecturekit.notebook)"
    )
    lesson = next(cell for cell in original["cells"] if "\nw = " in f"\n{cell['source']}")
    renamed = RIGHT["sigmoid"].replace("safe_sigmoid", "моя_сигмоида")
    assert renamed != RIGHT["sigmoid"]
    answers = {
        "odds": f"{RIGHT['odds']}\ncheck = 'by hand'",
        "margins": f"w *= 0\nX, y, max = 'mine', None, 3\n{RIGHT['margins']}",
        "gradient": "def loss_gradient(w, X, y):\n    return (",
        "sigmoid": f"{renamed}\n'''\ndef safe_sigmoid(z):\n'''\ncheck('sigmoid', safe_sigmoid)",
        "log-loss": f"{RIGHT['log-loss']}\n\ndef a_later_helper():\n    pass",
    }
    edits = {f"exercise:{name}": code for name, code in answers.items()}
    edits[f"cell:{NAME}#{lesson['id']}"] = f"{lesson['source']}\nw = -2 * w\n{SHOW_LESSON}"
    page.evaluate(
        "all => all.forEach(([k, code]) => lecturekit.store.update(k, {code}))",
        [*map(list, edits.items())],
    )
    with page.expect_download() as download:
        page.locator("[data-action=download]").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)

    def cell_of(name):
        return next(cell for cell in notebook.cells if f'\ncheck("{name}"' in cell.source)

    # The reader goes on in the notebook: looks at the lesson's names, and mends an answer.
    notebook.cells.insert(
        notebook.cells.index(cell_of("margins")) + 1,
        after := nbformat.v4.new_code_cell(SHOW_LESSON),
    )
    again = 'odds = 7\ncheck("odds", [odds, 0, 0])'
    notebook.cells += map(nbformat.v4.new_code_cell, [again, "odds"])
    execute(notebook, NAME)

    for name in answers.keys() - {"gradient"}:
        assert cell_of(name).outputs[-1].data["text/plain"].startswith("Right."), name
    assert cell_of("gradient").outputs[-1].output_type == "error"
    edited = next(cell for cell in notebook.cells if cell.id == lesson["id"])
    assert after.outputs[0].text in "".join(output.get("text", "") for output in edited.outputs)
    assert notebook.cells[-1].outputs[0].data["text/plain"] == "7"
