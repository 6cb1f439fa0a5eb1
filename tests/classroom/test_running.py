"""The handout in a real kernel, and grade --run."""

import signal
import subprocess
import sys
import time

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lecturekit._kernels import own_sockets
from tests.classroom.lecturer import printed
from tools.student import SOLUTIONS

pytestmark = pytest.mark.slow


def with_cells(notebook, *sources):
    notebook.cells[2:2] = map(new_code_cell, sources)
    return notebook


def test_a_reset_and_a_wrapped_comparison_cost_nothing(homework):
    homework.hand_out("A")
    wrapped = f"is_new = (1\n!= 2)\nassert is_new\n{SOLUTIONS['loan']}"
    notebook = with_cells(homework.typed("A", loan=wrapped), "%reset -f")
    homework.hand_in("unrun", notebook)
    homework.hand_in("run", NotebookClient(notebook, config=own_sockets()).execute())
    assert homework.scores() == ["4", ""]
    assert homework.scores("--run") == ["4", "4"]


def test_an_error_in_an_answer_gets_advice_and_spares_the_problems_below(homework):
    homework.hand_out("A")
    notebook = homework.typed("A", loan="loan_risk = 0,8/0,2", letters="letter_loss = 4,05")
    notebook.cells.insert(1, new_code_cell(notebook.cells[1].source))
    homework.hand_in("A", NotebookClient(notebook, config=own_sockets()).execute())
    assert printed(notebook).count("A decimal has a point") == 2
    assert homework.scores() == ["2"]


def test_only_notebooks_without_records_are_run_and_their_marks_last(homework, tmp_path):
    homework.hand_out("A", "B", "C")
    touch = f"open({str(tmp_path / 'ran')!r}, 'w')"
    homework.hand_in("A", with_cells(homework.solved("A"), touch))
    troubled = homework.typed("B", letters="while True: pass")
    del troubled.cells[1]
    troubled.cells[4].source = SOLUTIONS["loan"]
    homework.hand_in("B", with_cells(troubled, "1 / 0", "input()", "def f(:"))
    homework.hand_in("C", with_cells(homework.typed("C"), "import os; os._exit(1)"))
    rows = homework.grade("--run", "--timeout", "4")
    assert [row["score"] for row in rows] == ["4", "3", ""]
    assert "Code cell 1: ZeroDivisionError" in rows[1]["notes"]
    assert "stopped after 4 s" in rows[1]["notes"]
    assert "ended Python" in rows[2]["notes"]
    assert not (tmp_path / "ran").exists()
    assert homework.grade() == rows


def test_after_ctrl_c_the_marks_are_those_of_a_clean_run(homework, tmp_path):
    homework.hand_out("A", "B")
    log, gate = tmp_path / "log", tmp_path / "gate"
    logs = f"print('A', file=open({str(log)!r}, 'a'), flush=True)"
    waits = f"import os, time\nif not os.path.exists({str(gate)!r}):"
    waits += f" open({str(gate)!r}, 'w'); time.sleep(100)"
    homework.hand_in("A", with_cells(homework.typed("A"), logs))
    homework.hand_in("B", with_cells(homework.typed("B"), waits))
    command = [sys.executable, "-m", "lecturekit", "grade", homework.folder, "--run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as grading:
        while not gate.exists() and grading.poll() is None:
            time.sleep(0.1)
        grading.send_signal(signal.SIGINT)
        said = grading.stderr.read()
    assert (grading.returncode, said.strip()) == (130, "lecturekit: interrupted.")
    assert homework.scores() == ["4", ""]
    assert homework.scores("--run") == ["4", "4"]
    assert log.read_text() == "A\n"
