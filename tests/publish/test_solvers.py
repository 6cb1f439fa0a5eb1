"""A file that a page imports is published without the homework's solvers, and still works."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit.publish._companions import companions

START = """\ufeff\
import lecturekit.exercises as kit
from lecturekit.exercises import Calculation, Function, Slip, declare

def odds(chance):
    return chance / (1 - chance)

def for_the_page():
    return 7

rain = Calculation("rain", lambda: {"rain_odds": odds(0.9)})
declare("mine", rain)
"""
PAGE = """\
import mine
from lecturekit.exercises import check, progress

hidden = 1
print(check("rain", 9).passed, mine.for_the_page(), progress("mine").caption)
"""
# Each has 31415 in what only its solver needs.
WAYS = {
    "in place": """
snow = Calculation("snow", lambda p: {"x": 31415 * odds(p)}, draw=lambda rng: {"p": 0.5})
declare("mine", snow)
""",
    "with helpers, a slip and a comment": """
SCALE: int = 31415  # so 0.5 gives 31415
def hidden(p):
    return SCALE * odds(p) * for_the_page()
slips = [Slip("Not 31415.", lambda p: {"x": p})]
declare("mine", rain, kit.Calculation("snow", lambda p: {"x": hidden(p)}, slips, 3, dict))
""",
    "from another file": """
from exam import hidden
declare("mine", Calculation("snow", hidden, draw=dict))
""",
    "made by a function": """
SCALE = 31415
def problem(name):
    def solve(p):
        return {"x": SCALE * p + 31415}
    return Calculation(name, solve, draw=dict)
declare("mine", *map(problem, ["snow", "hail"]))
""",
    "the same for all": 'declare("mine", Calculation(name="wind", solve=lambda: {"x": 31415}))',
    "a function": 'declare("mine", Function("wind", ["x"], lambda x: 31415 * x, [(1,)]))',
}


def published(folder, code):
    (folder / "homework").mkdir(parents=True)
    sheet = [new_code_cell('check(\n    "wind",\n    x,\n)'), new_code_cell("check('rain', x)")]
    nbformat.write(new_notebook(cells=sheet), folder / "homework" / "week.ipynb")
    (folder / "mine.py").write_text(code, "utf-8")
    (folder / "exam.py").write_text("def hidden(p):\n    return {'x': 31415}")
    return companions(folder, [new_notebook(cells=[new_code_cell(PAGE)])])


@pytest.mark.parametrize("way", WAYS)
def test_the_solver_stays_behind_and_the_page_works(tmp_path, way):
    [(name, content)] = published(tmp_path / "course", START + WAYS[way]).items()
    assert b"31415" not in content
    (tmp_path / name).write_bytes(content)
    said = subprocess.check_output([sys.executable, "-c", PAGE], cwd=tmp_path, text=True)
    assert said == "True 7 Solved: 1 of 1\n"


@pytest.mark.parametrize(
    "rest",
    [
        "# a remark",
        'Calculation("fog", dict, draw=None)',
        'Calculation("fog", dict, [], 3, None, 0.01)',
        "def make(name, solve, draw=None):\n    return Calculation(name, solve, draw=draw)",
        "def make(name, *, how=None):\n    return Calculation(name, dict, draw=how)",
    ],
)
def test_a_file_with_no_solver_is_published_as_it_is(tmp_path, rest):
    code = f"{START}{rest}\n"
    assert published(tmp_path, code) == {"mine.py": code.encode()}
