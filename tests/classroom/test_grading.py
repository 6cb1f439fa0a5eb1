"""lecturekit grade, on what a class really hands in."""

import copy
import json
import re
import shutil
import unicodedata
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lecturekit.classroom import inbox
from tests.classroom.lecturer import CANVAS, MOODLE, PROBLEMS, Homework, rows_of, zipped
from tools.student import SOLUTIONS, run_all

MARKUP = "<img src=x onerror=alert(1)>"
MEAN = SOLUTIONS["letters"].replace("np.sum", "np.mean")


def marks(row):
    return [row[name] for name in PROBLEMS]


def answer_cell(notebook, name):
    return next(k for k, cell in enumerate(notebook.cells) if f'record("{name}")' in cell.source)


def test_nothing_is_executed_and_what_the_student_saw_is_graded(homework, tmp_path):
    homework.hand_out("A", "B")
    for name, notebook in {"A": homework.solved("A"), "B": homework.typed("B")}.items():
        notebook.cells.insert(2, new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w')"))
        notebook.cells[answer_cell(notebook, "loan")].source = "from google.colab import drive"
        homework.hand_in(f"work {ord(name)}", notebook)
    first, second = homework.grade()
    assert (first["score"], second["score"], second["status"]) == ("4", "", "no records")
    assert "not run before saving" in homework.feedback("B")
    assert not (tmp_path / "ran").exists()


def test_answers_typed_after_the_last_run_are_no_silent_zero(homework):
    homework.hand_out("A", "B", "C")
    for name, edited in {"A": PROBLEMS, "B": ["step"], "C": []}.items():
        notebook = homework.blank(name)
        for problem in edited:
            notebook.cells[answer_cell(notebook, problem)].source = SOLUTIONS[problem]
        homework.hand_in(name, notebook)
    rows = homework.grade()
    assert [(row["status"], row["score"]) for row in rows] == [
        ("no records", ""),
        ("graded", "0"),
        ("graded", "0"),
    ]
    assert [row["notes"][:23] for row in rows[1:]] == ["Problem 3 lacks a recor", ""]


def test_a_first_try_above_and_a_blank_below_cost_nothing(homework):
    homework.hand_out("A")
    notebook = homework.typed("A")
    place, line = answer_cell(notebook, "loan"), "homework.record('loan')"
    notebook.cells.insert(place, new_code_cell(f"loan_risk = loan_factor = 0\n{line}"))
    notebook.cells.append(new_code_cell(f"loan_risk = loan_factor = ...\nprint(1, end='')\n{line}"))
    homework.hand_in("A", run_all(notebook))
    assert homework.scores() == ["4"]


def test_each_part_earns_its_share_of_the_points(homework):
    homework.hand_out("A", options=["--problems", "fraud", "loan", "step", "--points", "fraud=3"])
    homework.hand_in("A", homework.solved("A", fraud=SOLUTIONS["fraud"] + "\nfraud_baseline = 2"))
    [row] = homework.grade()
    assert (row["fraud"], row["score"], row["out_of"]) == ("2", "4", "5")
    homework.set(None, "--points", "fraud=1", "step=0")
    [row] = homework.grade()
    assert (row["fraud"], row["step"], row["score"], row["out_of"]) == ("0.67", "", "1.67", "2")
    homework.set(None, "--points", "fraud=0")
    homework.grade()
    assert "<h2>2. Will the loan" in homework.feedback("A")


def test_every_mistake_is_named_and_counted(homework):
    homework.hand_out("A", "B", "C", options=["--problems", "orchard", "letters"])
    two_slips = SOLUTIONS["orchard"] + "\norchard_entropy *= -1\norchard_gini = 1 - orchard_gini"
    homework.hand_in("A", homework.solved("A", orchard=two_slips, letters=MEAN))
    homework.hand_in("B", homework.solved("B", letters=MEAN))
    homework.hand_in("C", homework.blank("C"))
    assert homework.scores() == ["0.83", "1.5", "0"]
    page = (homework.folder / "mistakes.html").read_text("utf-8")
    rows = [re.findall(r">([^<]+)</t", row) for row in re.findall(r"<tr>.*?</tr>", page)]
    assert rows[1:3] == [["1. Three kinds of apple", "1", "1", "1"], ["2. Six letters", *"021"]]
    assert rows[4] == ["2. Six letters", "2", "That is the mean loss. Training adds the losses up."]
    assert [row[:2] for row in rows[5:]] == [["1. Three kinds of apple", "1"]] * 2
    assert all(row[2][:25] in homework.feedback("A") for row in rows[4:])


@pytest.mark.parametrize(
    ("language", "words", "lesson"),
    [
        ("en", ["1. Will the loan be repaid?", "missed payments", "no answer"], "book"),
        ("ru", ["1. Вернут ли кредит?", "просроченных платежей", "нет ответа"], "ru"),
    ],
)
def test_feedback_has_the_statement_each_right_value_and_the_lesson(
    homework, language, words, lesson
):
    options = [
        "--problems",
        "loan",
        "step",
        "--lang",
        language,
        "--site",
        "https://example.org/ml/",
    ]
    homework.hand_out("A", options=options)
    homework.hand_in("A", homework.solved("A", loan="loan_risk = 0.123456"))
    homework.grade()
    [student] = json.loads((homework.folder / "homework.json").read_bytes())["students"].values()
    values = [str(round(value, 6)) for value in student["data"]["loan"]["answer"]]
    pages = ["3_1_reading_weights", "3_1_logistic_regression"]
    links = [f'"https://example.org/ml/{lesson}/{page}.html"' for page in pages]
    for text in [*words, *values, *links, "0.123456", "<math", "loan_weights = np.array"]:
        assert text in homework.feedback("A")
    assert "$" not in homework.feedback("A")


def test_a_blank_file_never_beats_a_solved_one_and_the_clash_is_named(homework):
    homework.hand_out("Ёлкина Ая", "B", "C")
    name = unicodedata.normalize("NFD", "Ёлкина_Ая")
    homework.hand_in(f"{name} (1)", homework.solved("Ёлкина Ая"))
    homework.hand_in(name, homework.blank("Ёлкина Ая"))
    homework.hand_in("B", homework.blank("Ёлкина Ая"))
    homework.hand_in("C", homework.blank("C"))
    homework.hand_in("C (1)", homework.typed("C"))
    rows = homework.grade()
    assert [(row["status"], row["score"]) for row in rows] == [
        ("graded", "4"),
        ("missing", ""),
        ("no records", ""),
        *[("duplicate", "0")] * 3,
    ]
    assert re.search(r"\(1\).ipynb': 4; 'B.ipynb': 0", rows[0]["notes"])
    assert "named after another student" in rows[3]["notes"]


@pytest.mark.parametrize(
    ("roster", "victim", "places"),
    [
        (
            MOODLE,
            "aya@example.org",
            ["A_501_assignsubmission_file/a.ipynb", "S_502_assignsubmission_file_/{}.ipynb"],
        ),
        (CANVAS, "ana", ["munozana_123_1_a.ipynb", "leesam_LATE_124_2_{}.ipynb"]),
        (
            "First name,Surname\nAna,Muñoz\nSam,Lee\n",
            "Ana Muñoz",
            ["Ana Muñoz_1_assignsubmission_file/a.ipynb", "Sam Lee_2_assignsubmission_file/{}"],
        ),
    ],
    ids=["Moodle's worksheet", "Canvas", "Moodle's participants"],
)
@pytest.mark.parametrize(("copied", "its_score"), [(Homework.blank, 0), (Homework.solved, 4)])
def test_the_uploader_owns_a_file_and_lowers_nobodys_mark(
    homework, roster, victim, places, copied, its_score
):
    homework.set(roster, "--chapters", "3.1")
    disguised = places[1].format(places[0].replace("/", "_"))
    files = {places[0]: homework.solved(victim), disguised: copied(homework, victim)}
    zipped(homework.inbox / "ML_2026_1_bulk.zip", files | {"__MACOSX/._a.ipynb": b"\0"})
    first, second, *others = homework.grade()
    assert (first["score"], second["status"]) == ("4", "graded")
    assert float(second["score"]) <= 0.5  # one part may agree by chance
    for row in (first, second):
        assert f"scores {second['score']}, and on those {its_score}" in row["notes"]
    assert {row["status"] for row in others} <= {"missing"}
    pages = [path.read_text("utf-8") for path in (homework.folder / "feedback").glob("*Lee*")]
    assert not [page for page in pages if first["name"] in page]


def test_a_date_in_a_files_name_is_no_upload(homework):
    homework.set(CANVAS, "--chapters", "3.1")
    homework.hand_in("hw_124_10_01", homework.solved("ana"))
    assert homework.scores() == ["4", "", ""]


def test_a_corrected_id_makes_the_notebook_ones_own_and_old_records_are_named(homework):
    homework.hand_out("Eve", "Fay")
    notebook, own = homework.solved("Fay"), homework.solved("Eve")
    notebook.cells[:6] = own.cells[:6]
    homework.hand_in("homework", notebook)
    eve, fay = homework.grade()
    assert (eve["loan"], fay["status"]) == ("1", "missing")
    assert "another student's numbers" in eve["notes"]


def test_a_second_download_is_no_clash(homework):
    homework.set(MOODLE, "--chapters", "3.1")
    files = {"A_501_assignsubmission_file/a.ipynb": homework.solved("aya@example.org")}
    for name in ("monday.zip", "friday.zip"):
        zipped(homework.inbox / name, files)
    rows = homework.grade()
    assert (len(rows), rows[0]["score"], rows[0]["notes"]) == (4, "4", "")


def test_an_uploader_who_is_not_in_the_class_gives_nobody_a_mark(homework):
    homework.set(MOODLE, "--chapters", "3.1")
    solved = homework.solved("aya@example.org")
    zipped(homework.inbox / "a.zip", {"Ая Ёлкина_9_assignsubmission_file/a.ipynb": solved})
    assert [row["status"] for row in homework.grade()] == [*["missing"] * 4, "unknown"]


def test_every_student_and_every_file_has_a_row(homework, tmp_path):
    (tmp_path / "other").mkdir()
    last_week = Homework(tmp_path / "other")
    for week in (homework, last_week):
        week.hand_out("A", "B", "C")
    (homework.inbox / "B.ipynb").write_text(json.dumps(homework.solved("B"))[:-200])
    homework.hand_in("C", last_week.solved("C"))
    homework.hand_in("stranger", new_notebook(cells=[new_code_cell("1")]))
    (homework.inbox / "photo.png").write_bytes(b"\x89PNG\xff")
    rows = homework.grade()
    assert [(row["name"], row["status"], row["score"], row["file"]) for row in rows] == [
        ("A", "missing", "", ""),
        ("B", "damaged", "", "B.ipynb"),
        ("C", "unknown", "", "C.ipynb"),
        ("", "unknown", "", "photo.png"),
        ("", "unknown", "", "stranger.ipynb"),
    ]
    assert all(row["notes"] for row in rows)


@pytest.mark.parametrize(
    "value",
    [
        "{}",
        "null",
        "true",
        "1e999",
        "9" * 400,
        "[" * 900 + "]" * 900,
        "[" * 10**5,
        '"\\ud800"',
        "[]",
        "[[1], 2]",
        "[null]",
        '[{"a": 1}]',
        '[[[1], 2], "x", 3]',
        "__import__('os')",
    ],
    ids=range(14),
)
def test_a_record_changed_by_hand_spoils_only_itself(homework, value):
    homework.hand_out("A", options=["--problems", "loan", "step", "sigmoid", "grow"])
    notebook = homework.solved("A")
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            pattern = r"(loan_risk|safe_sigmoid|grow\w*) = [^;\n]*"
            output.text = re.sub(pattern, lambda found: f"{found[1]} = {value}", output.text)
    homework.hand_in("A", notebook)
    assert homework.scores() == ["1.5"]


def test_students_text_stays_text(homework):
    homework.hand_out(f"={MARKUP}", "../../up", "A/B", "A B", "???")
    homework.hand_in("=1+1", homework.solved(f"={MARKUP}", loan=f"loan_risk = {MARKUP!r}"))
    row = homework.grade()[0]
    assert (row["name"], row["file"]) == (f"'={MARKUP}", "'=1+1.ipynb")
    assert rows_of(homework.folder / "import.csv")[1] == [f"'={MARKUP}", "3"]
    pages = [path.read_text("utf-8") for path in homework.folder.parent.rglob("*.html")]
    assert len(pages) == len(list((homework.folder / "feedback").iterdir())) + 1 == 6
    assert max(page.count("&lt;img") for page in pages) == 3
    assert not any("<img" in page for page in pages)


def test_past_the_limits_nothing_is_read(homework, monkeypatch, capsys):
    homework.hand_out("A")
    zipped(homework.inbox / "many.zip", {f"{k}": b"" for k in range(inbox.MOST_FILES + 1)})
    with zipfile.ZipFile(homework.folder / "large.zip", "w") as archive:
        for k in range(41):
            archive.writestr(f"{k}", b"")
            archive.filelist[-1].file_size = inbox.LARGEST_FILE
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("It was read."))
    assert homework.command("grade", homework.folder) == 1
    (homework.folder / "large.zip").replace(homework.inbox / "many.zip")
    assert homework.command("grade", homework.folder) == 1
    (homework.inbox / "many.zip").write_bytes(b"PK half a download")
    assert homework.command("grade", homework.folder) == 1
    assert re.search(r"(?s)5001 files.*2050 MB.*many.zip is damaged", capsys.readouterr().err)


def test_one_students_huge_file_stops_nobody_else(homework):
    homework.hand_out("A", "B")
    huge = copy.deepcopy(solved := homework.solved("B"))
    huge.cells[-1].outputs = [new_output("stream", text="x" * inbox.LARGEST_FILE)]
    zipped(homework.inbox / "all.ZIP", {"A.ipynb": json.dumps(huge), "b.ipynb": solved})
    assert [row["status"] for row in homework.grade()] == ["damaged", "graded"]


def test_a_moved_folder_grades_and_the_submissions_stay_as_they_were(homework, tmp_path):
    homework.hand_out("A")
    homework.hand_in("A", solved := homework.solved("A"))
    homework.folder = shutil.move(homework.folder, tmp_path / "elsewhere")
    homework.roster.unlink()
    assert homework.scores() == ["4"]
    assert nbformat.read(homework.inbox / "A.ipynb", 4) == solved
