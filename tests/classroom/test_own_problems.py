"""Problems as a lecturer writes them, in a copy of the course."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit.classroom.statements import Problem
from lecturekit.publish import copy_notebooks
from tests.classroom.lecturer import Homework

pytestmark = pytest.mark.slow

SOLVERS = """
from lecturekit.exercises import Calculation, Function, declare

def solve(p):
    return {"odds": p / (1 - p), "rest": 1 - p}

def tally(pairs, weights, wanted):
    return sum(weights[a] for a, b in set(pairs) if b in wanted)

few = Calculation("few", solve, draw=lambda rng: {"p": rng.choice([0.6, 0.8])})
cases = [([(0, 1), (1, 2)], {0: 3, 1: 4}, {2, 5})]
declare("3.1", few, Function("tally", ["pairs", "weights", "wanted"], tally, cases))
"""
CELLS = {
    "few": "rest = ...\nodds = ...\ncheck('few', [rest, odds])",
    "tally": "def tally(pairs, weights, wanted):\n    return ...\ncheck('tally', tally)",
}
ANSWERS = {
    "few": "rest, odds = 1 - p, p / (1 - p)",
    "tally": "def tally(p, w, s):\n    return sum(w[a] for a, b in set(p) if {b} <= s)",
}


@pytest.mark.parametrize(
    ("above", "shows"), [("p = 0.8", False), ("odds = p / (1 - p)", True), ("odds = ...", False)]
)
def test_an_answer_that_was_tried_in_a_cell_above_is_noticed(above, shows):
    problem = Problem("A", [(False, "odds = ?"), (True, above)], "odds = ...", "odds", [], "", True)
    assert problem.is_filled_in() is shows


def test_other_orders_and_types_few_answers_a_tried_cell_and_a_deletion(tmp_path, capfd):
    def state(**sources):
        cells = [(new_markdown_cell("## A"), new_code_cell(code)) for code in sources.values()]
        nbformat.write(new_notebook(cells=list(sum(cells, ()))), tmp_path / "homework/mine.ipynb")

    def command(*words):
        return subprocess.call([sys.executable, "-m", "lecturekit", *words], cwd=tmp_path)

    copy_notebooks(tmp_path, "en", to_teach=True)
    (tmp_path / "homework" / "mine.py").write_text(SOLVERS)
    homework = Homework(tmp_path, command)
    state(**CELLS | {"few": CELLS["few"].replace("rest = ...", "rest = 1 - p")})
    assert homework.hand_out("A", "B", "C", options=["--problems", "few", "tally"]) == 1
    assert "'few' shows an answer" in capfd.readouterr().err
    state(**CELLS)
    homework.set(None, "--problems", "few", "tally")
    homework.hand_in("C", homework.solved("C", **ANSWERS))
    assert homework.scores() == ["", "", "2"]
    state(tally=CELLS["tally"])
    homework.set()
    assert [(row["score"], row["out_of"]) for row in homework.grade()][2] == ("1", "1")
