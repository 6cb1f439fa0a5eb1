"""The notebooks in a real JupyterLab on localhost."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from lecturekit._files import PAGES
from tests.lab.sheets import csv, people, visits
from tools.explorer_page import EXPLORERS
from tools.jupyterlab import NOTEBOOK, PATIENCE, jupyterlab, wait_for_kernel

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory, chromium_program):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as url_of:
        yield url_of


def stored_cells(name):
    return nbformat.read(PAGES["en"] / f"{name}.ipynb", 4).cells


def test_a_live_explorer_drags_and_is_a_picture_once_its_kernel_is_gone(lab, visit):
    cell = new_code_cell("from lecturekit import explore\nexplore.logistic_fit()")
    page = visit(lab("live.ipynb", [cell]))
    wait_for_kernel(page)
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    root, still = page.locator("[data-explorer=logistic_fit]"), page.locator(".lk-still")
    expect(root).to_be_visible(timeout=PATIENCE)
    expect(still).to_be_hidden()
    readings, point = root.locator(".lk-readings"), root.locator("[data-drag]").first
    numbers = readings.text_content()
    point.drag_to(root.locator("[data-drag]").last, force=True)
    expect(readings).not_to_have_text(numbers, timeout=PATIENCE)
    point.press("Delete")
    expect(readings).to_contain_text("of 23", timeout=PATIENCE)

    page.evaluate(f"{NOTEBOOK}.context.save()")
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    wait_for_kernel(page)
    numbers = readings.text_content()
    root.locator("[data-drag]").first.press("Delete")
    expect(root.locator(".lk-note")).to_contain_text("Run the cell again", timeout=PATIENCE)
    expect(readings).to_have_text(numbers)

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.reload()
    wait_for_kernel(page)
    expect(still).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("model not found")).to_be_attached(timeout=PATIENCE)
    expect(page.get_by_text("model not found")).to_be_hidden()


def test_every_explorer_works_on_the_ipywidgets_that_colab_has(visit, tmp_path):
    old = ["ipywidgets==7.7.1", "jupyterlab_widgets<2", "ipython_genutils"]
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path]
    subprocess.run([*install, *old], check=True)
    code = f"""import ipywidgets
from lecturekit import explore
assert ipywidgets.__version__ == "7.7.1"
display(*(getattr(explore, name)() for name in {list(EXPLORERS)}))"""
    with jupyterlab(tmp_path, JUPYTER_PATH=str(tmp_path / "share" / "jupyter")) as url_of:
        page = visit(url_of("old.ipynb", [new_code_cell(code)]))
        wait_for_kernel(page)
        page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
        roots = page.locator("[data-explorer]")
        expect(roots).to_have_count(len(EXPLORERS), timeout=PATIENCE)
        for root in roots.all():
            root.get_by_role("slider").first.press("ArrowRight")
            expect(root).to_have_attribute("data-scenes", "2", timeout=PATIENCE)
            expect(root.locator(".lk-note")).not_to_contain_text("Python stopped")
        page.close()


def test_a_stored_explorer_and_a_quiz_work_before_anything_is_run(lab, visit):
    cells = stored_cells("3_1_logistic_regression")
    explorer = next(cell for cell in cells if cell.source.startswith("explore."))
    quiz = next(cell for cell in cells if cell.source.startswith('<details class="option">'))
    page = visit(lab("stored.ipynb", [quiz, explorer]))
    option = page.locator(".jp-MarkdownOutput details").first
    expect(option).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".jp-OutputArea-output img")).to_be_visible(timeout=PATIENCE)
    expect(option.locator("p").first).to_be_hidden()
    option.locator("summary").press("Space")
    expect(option.locator("p").first).to_be_visible()


def test_a_russian_link_scrolls_to_its_section(lab, visit):
    cells = nbformat.read(PAGES["ru"] / "3_1_exercises.ipynb", 4).cells
    page = visit(lab("3_1_exercises.ipynb", cells))
    page.locator(".jp-MarkdownOutput a[href*='cell-id=quiz']").first.click(timeout=PATIENCE)
    [title] = [cell.source.split("\n")[0].strip("# ") for cell in cells if cell.id == "quiz"]
    expect(page.locator(".jp-Notebook h2", has_text=title)).to_be_in_viewport(timeout=PATIENCE)


def run_all_of_the_lab(lab, visit, path, table):
    path.write_bytes(csv(table))
    cells = stored_cells("lab")
    [settings] = [cell for cell in cells if cell.id == "settings_2"]
    settings.source += f"\npath, target, pos_label, cost_fn = {str(path)!r}, 'buys', 'yes', 1"
    page = visit(lab(f"{path.stem}.ipynb", cells))
    wait_for_kernel(page)
    # JupyterLab draws cells when it is idle, and does not scroll to one that it has not drawn.
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(cells), timeout=PATIENCE)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    return page


def test_after_run_all_the_labs_question_is_on_screen(lab, visit, tmp_path):
    table = visits().rename(columns={"patient": "<b>id"})
    page = run_all_of_the_lab(lab, visit, tmp_path / "visits.csv", table)
    refusal = page.locator("dialog", has_text="Column '<b>id' looks like an identifier")
    expect(refusal).to_be_in_viewport(timeout=PATIENCE)
    refusal.get_by_role("button").click()
    expect(refusal).to_have_count(0)


def test_after_run_all_the_labs_recommendation_is_on_screen(lab, visit, tmp_path):
    page = run_all_of_the_lab(lab, visit, tmp_path / "people.csv", people(400))
    outputs = page.locator(".jp-OutputArea-output")
    report = outputs.filter(has_text="Use the model: logistic regression.")
    expect(report).to_be_in_viewport(ratio=0.9, timeout=PATIENCE)
