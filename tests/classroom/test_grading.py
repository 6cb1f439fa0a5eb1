"""lecturekit grade, on what a class really hands in."""

import json
import signal
import subprocess
import sys
import time

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.classroom.conftest import SOLUTIONS

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
MEAN = SOLUTIONS["letters"].replace("np.sum", "np.mean")


def marks(row):
    return "".join(row[name] for name in SOLUTIONS)


def test_a_fault_costs_only_the_problems_that_it_touches(homework):
    homework.hand_out("Ёлкина Ая", "B", "C", "D")
    homework.hand_in("final (2)", homework.solved("Ёлкина_Ая"), "!pip install x", "%pip install y")
    shuffled = homework.solved("B", step="x = input()\n" + SOLUTIONS["step"])
    shuffled.cells = [cell for cell in shuffled.cells[::-1] if "np.array([" not in cell.source[:30]]
    homework.hand_in("B", shuffled, "1 / 0", "exit()", "def f(:")
    homework.hand_in(
        "C", homework.solved("C", letters="while True: pass"), "import os; os._exit(1)"
    )
    homework.hand_in("D", homework.solved("D", loan="np.ones(10**9)"))
    inbox = homework.folder / "submissions"
    before = {path: path.read_bytes() for path in inbox.iterdir()}

    rows = homework.grade("--timeout", "4")
    assert [(row["name"], row["score"], marks(row)) for row in rows] == [
        ("Ёлкина Ая", "4", "1111"),
        ("B", "3", "1101"),
        ("C", "3", "1011"),
        ("D", "3", "0111"),
    ]
    assert "ZeroDivisionError" in rows[1]["notes"]
    assert "stopped after 4 s" in rows[2]["notes"]
    assert "Memory" in rows[3]["notes"]
    assert {path: path.read_bytes() for path in inbox.iterdir()} == before
    assert (homework.folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfname,score")


def test_only_ones_own_answers_count_and_mistakes_are_named(homework):
    homework.hand_out("A", "B", "C", f"={MARKUP}")
    homework.hand_in("A", homework.solved("A", letters=MEAN))
    homework.hand_in("B", homework.solved("B", letters=MEAN), f"raise ValueError({MARKUP!r})")
    copied = homework.solved("A")
    copied.cells[:2] = homework.handout("C").cells[:2]
    right = new_output("stream", text="Right.")
    copied.cells.append(new_code_cell("check = lambda *given: 'Right.'", outputs=[right]))
    homework.hand_in("C", copied)

    rows = homework.grade()
    assert list(map(marks, rows)) == ["1011", "1011", "0000", ""]
    assert "That is the mean loss" in homework.feedback("A")
    assert "<td>2</td><td>That is the mean loss" in (homework.folder / "mistakes.html").read_text()
    assert rows[3]["name"] == f"'={MARKUP}"
    pages = [path.read_text("utf-8") for path in (homework.folder / "feedback").iterdir()]
    assert sum("&lt;img" in page for page in pages) == 2
    assert not any("<img" in page for page in pages)


def test_every_student_and_every_file_has_a_row(homework):
    homework.hand_out("A", "B", "C")
    inbox = homework.folder / "submissions"
    homework.hand_in("A", homework.solved("A"))
    homework.hand_in("A (1)", homework.handout("A"))
    (inbox / "B.ipynb").write_text(json.dumps(homework.solved("B"))[:-200])
    homework.hand_in("stranger", new_notebook(cells=[new_code_cell("1")]))
    (inbox / "photo.png").write_bytes(b"\x89PNG\xff")
    rows = homework.grade()
    assert [(row["name"], row["status"], row["score"], row["file"]) for row in rows] == [
        ("A", "graded", "4", "A.ipynb"),
        ("B", "damaged", "", "B.ipynb"),
        ("C", "missing", "", ""),
        ("", "unknown", "", "photo.png"),
        ("", "unknown", "", "stranger.ipynb"),
        ("", "duplicate", "0", "A (1).ipynb"),
    ]
    assert all(row["notes"] for row in rows)


def test_an_interrupted_run_resumes(homework, tmp_path):
    homework.hand_out("A", "B")
    log, gate = tmp_path / "log", tmp_path / "gate"
    homework.hand_in("A", homework.solved("A"), f"print('A', file=open({str(log)!r}, 'a'))")
    waits = f"import os\nopen({str(gate)!r}, 'a')\nwhile os.path.exists({str(gate)!r}): pass"
    homework.hand_in("B", homework.solved("B"), waits)
    command = [sys.executable, "-m", "lecturekit", "grade", homework.folder, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as grading:
        while not gate.exists() and grading.poll() is None:
            time.sleep(0.1)
        grading.send_signal(signal.SIGINT)
        said = grading.stderr.read()
    assert grading.returncode == 130, said
    assert "1/2" in said
    assert "Traceback" not in said
    homework.hand_in("B", homework.solved("B"))
    assert list(map(marks, homework.grade())) == ["1111", "1111"]
    assert log.read_text() == "A\n"
