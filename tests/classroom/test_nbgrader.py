"""The recipe of docs/teaching.md for nbgrader, in nbgrader itself."""

import csv
import os
import re
import subprocess
import sysconfig
import venv
from functools import partial

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit._files import ROOT
from tools.pages.notebook import KERNEL

pytestmark = pytest.mark.slow

# It is kept out of the dev extra, since it would add its panels to every author's JupyterLab.
NBGRADER = "nbgrader==0.9.6"
RIGHT = "e = np.exp(-abs(z)); return np.where(z >= 0, 1, e) / (1 + e)"
WRONG = "return 1 / (1 + np.exp(z))"
ANSWER = f"""import numpy as np
def my_sigmoid(z):
    ### BEGIN SOLUTION
    {RIGHT}
    ### END SOLUTION"""


@pytest.fixture
def nbgrader(tmp_path):
    """Runs it in tmp_path, from an environment that borrows all else from this one."""
    venv.create(tmp_path / "env")
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n{ROOT}\n")
    programs = tmp_path / "env" / "bin"
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

    def run(*arguments):
        command = [programs / "python", "-m", *arguments]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    run("pip", "install", "--quiet", NBGRADER)
    return partial(run, "nbgrader")


def marked(code, name, **marks):
    flags = {"grade": False, "solution": False, "locked": False, "task": False}
    flags |= {"grade_id": name, "schema_version": 3}
    return new_code_cell(code, metadata={"nbgrader": flags | marks})


def test_nbgrader_grades_with_our_checker(nbgrader, tmp_path):
    manual = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    recipe = re.search(r"(?s)## With nbgrader.*?```python\n(.*?)```", manual)[1]
    cells = [
        marked(ANSWER, "answer", solution=True),
        marked(recipe, "test", grade=True, locked=True, points=2),
    ]
    (tmp_path / "source" / "week").mkdir(parents=True)
    task = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(task, tmp_path / "source" / "week" / "task.ipynb")
    settings = "from lecturekit._kernels import own_sockets\nget_config().merge(own_sockets())"
    (tmp_path / "nbgrader_config.py").write_text(settings)
    nbgrader("generate_assignment", "week")
    released = (tmp_path / "release" / "week" / "task.ipynb").read_text("utf-8")
    for student, code in [("right", RIGHT), ("wrong", WRONG)]:
        (folder := tmp_path / "submitted" / student / "week").mkdir(parents=True)
        (folder / "task.ipynb").write_text(released.replace("raise NotImplementedError()", code))
    nbgrader("autograde", "week")
    nbgrader("export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    assert {row["student_id"]: row["score"] for row in rows} == {"right": "2.0", "wrong": "0.0"}
    assert "wrong sign" in (tmp_path / "autograded/wrong/week/task.ipynb").read_text("utf-8")
