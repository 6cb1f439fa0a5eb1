"""The project as homework, from the lecturer's command to the marks."""

import base64
import gzip
import json
import re
import shutil
import subprocess
import sys
import zlib

import nbformat
import pytest
from nbclient import NotebookClient

from lecturekit import course
from lecturekit._kernels import own_sockets
from tests.classroom.lecturer import printed

ANSWERS = course.load("exercises").project_flights.ANSWERS
# These stand in for students' models, from the weakest up.
KNOWN = f"known = pd.read_csv({str(ANSWERS)!r})\nprobabilities = "
LOGISTIC, BOOSTING = f"{KNOWN}known['logistic']", f"{KNOWN}known['boosting']"
BETTER = f"{KNOWN}(known['boosting'] + 0.02 * known['delayed']) / 1.02"
OPTIONS = ["--problems", "project", "--points", "project=6"]


@pytest.fixture
def set_for(homework, monkeypatch):
    """Students work in a folder with the handout's files."""

    def set_for(*names, options=()):
        assert homework.hand_out(*names, options=[*OPTIONS, *options]) == 0
        monkeypatch.chdir(homework.folder / "handouts")

    return set_for


def test_the_marks_follow_the_baselines_and_a_leak_earns_nothing(homework, set_for):
    answers = {
        "A": BETTER,
        "B": BOOSTING,
        "C": LOGISTIC,
        "D": f"{BETTER} * 0.98 + 0.02 * test['day_delay'].rank(pct=True)",
        "E": f"{BOOSTING} > 0.5",
        "F": "probabilities = ...",
    }
    set_for(*answers)
    notebooks = {name: homework.solved(name, project=code) for name, code in answers.items()}
    for name, notebook in notebooks.items():
        homework.hand_in(name, notebook)
    rows = homework.grade()
    assert [row["score"] for row in rows] == ["6", "4", "2", "0", "0", "0"]
    assert {row["notes"] for row in rows} == {""}
    assert "2 of 3" in homework.feedback("B")
    assert "/book/5_project.html" in homework.feedback("B")
    assert "day_delay is known only" in homework.feedback("D")
    assert "These are labels" in homework.feedback("E")
    assert "These are labels" in printed(notebooks["E"])
    assert "has a remark" in printed(notebooks["E"])
    assert "Every answer is recorded" not in printed(notebooks["E"])
    assert "leak" not in printed(notebooks["D"])
    assert "A leak" in (homework.folder / "mistakes.html").read_text("utf-8")


def test_the_handout_has_the_statement_and_the_rows_but_no_outcome(homework, set_for):
    set_for("A")
    files = {path.name: path for path in (homework.folder / "handouts").glob("*.gz")}
    assert sorted(files) == ["project_test.csv.gz", "project_train.csv.gz"]
    assert b"delayed" not in gzip.decompress(files["project_test.csv.gz"].read_bytes())
    text = "\n".join(cell.source for cell in homework.handout().cells)
    assert all(words in text for words in ["`plane_left`", "Full marks", "Hint 2", "CC0"])
    assert not re.search(r"import lecturekit|from lecturekit|check\(|solution", text)
    program = zlib.decompress(base64.b64decode(re.search(r'b64decode\("(.*?)"', text)[1])).decode()
    assert not re.search("project_answers|arr_delay", program)


def test_the_project_is_set_only_by_name(homework):
    homework.hand_out("A", options=[])
    assert "project" not in json.loads((homework.folder / "homework.json").read_bytes())["problems"]


def test_a_missing_table_is_named(homework):
    homework.hand_out("A", options=OPTIONS)
    with pytest.raises(FileNotFoundError, match=r"Put project_train\.csv\.gz"):
        homework.blank("A")


@pytest.mark.parametrize(
    "record",
    ['{"version": 2, "float32": ""}', '{"version": 1, "float32": "A"}', "{}", '"<b>\\u001b"'],
)
def test_a_damaged_record_earns_nothing_and_stays_text(homework, set_for, record, capsys):
    set_for("A")
    notebook = homework.blank("A")
    [output] = [o for c in notebook.cells for o in c.get("outputs", []) if "Recorded" in o.text]
    output.text = output.text.replace("...", record)
    homework.hand_in("A", notebook)
    assert homework.scores() == ["0"]
    assert "<b>" not in homework.feedback("A").partition("<h2>")[2]
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.slow
def test_in_jupyter_the_record_is_kept_whole_and_shown_short(homework, set_for):
    set_for("Ая", "Ян", options=["--lang", "ru"])
    notebook = homework.typed("Ая", project=BOOSTING)
    NotebookClient(notebook, config=own_sockets()).execute()
    [shown] = [o.data for c in notebook.cells for o in c.get("outputs", []) if "data" in o]
    assert len(shown["text/html"]) < 200
    homework.hand_in("Ая", notebook)
    homework.hand_in("Ян", homework.typed("Ян", project=LOGISTIC))
    assert homework.scores("--run") == ["4", "2"]
    assert "2 из 3" in homework.feedback("Ая")


@pytest.mark.slow
def test_a_copied_course_sets_its_own_wording_but_not_the_lecturers_try(homework, monkeypatch):
    def command(*words):
        return subprocess.run([sys.executable, "-m", "lecturekit", *words], check=True).returncode

    homework.command, copy = command, homework.roster.with_name("course")
    command("notebooks", copy, "--teach")
    page = nbformat.read(copy / "5_project.ipynb", 4)
    cells = {cell.id: cell for cell in page.cells}
    cells["question"].source += "\n\nDue on Friday."
    cells["work_2"].source = "my_secret_model = 1"
    cells["hand-in"].source = cells["hand-in"].source.replace("...", "my_secret_model")
    nbformat.write(page, copy / "5_project.ipynb")
    homework.hand_out("A", options=[*OPTIONS, "--course", copy])
    assert "Due on Friday" in str(homework.handout())
    assert "my_secret_model" not in str(homework.handout())

    shutil.rmtree(copy)
    monkeypatch.chdir(homework.folder / "handouts")
    homework.hand_in("A", homework.solved("A", project=BOOSTING))
    assert homework.scores() == ["4"]
