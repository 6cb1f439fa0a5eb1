"""A student's notebooks still run, and their progress still counts."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from lecturekit.exercises import check, progress
from lecturekit.publish._execute import execute

HERE = Path(__file__).parent
NOTEBOOKS = {
    f"{version}/{path.name}": path
    for version in ("v1", "v2")
    for path in zipfile.Path(HERE / version / "notebooks.zip").iterdir()
}


def solved(notebook):
    return [
        cell.id
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.get("data", {}).get("text/plain", "").startswith(("Right.", "Верно."))
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_copied_notebook_runs_and_what_was_solved_stays_so(name):
    notebook = nbformat.reads(NOTEBOOKS[name].read_text("utf-8"), as_version=4)
    before = solved(notebook)
    assert bool(before) == (name.startswith("v2") and "exercises" in name)
    execute(notebook, name)
    assert solved(notebook) == before


@pytest.mark.parametrize(
    ("file", "solved"), [("progress-notebook.json", 5), ("progress-browser.json", 1)]
)
def test_a_file_of_progress_is_read_and_loses_nothing_to_a_new_verdict(file, solved):
    path = Path(shutil.copy(HERE / "v2" / file, os.environ["LECTUREKIT_PROGRESS"]))
    before = json.loads(path.read_text("utf-8"))["items"]
    assert str(progress()).startswith(f"Solved: {solved} of")
    assert check("auc-by-hand", 19 / 24).passed
    assert str(progress()).startswith(f"Solved: {solved + 1} of")
    assert json.loads(path.read_text("utf-8"))["items"].items() > before.items()
