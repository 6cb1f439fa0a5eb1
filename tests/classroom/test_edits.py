"""What the lecturer changes by hand outlives every later run."""

import csv
import signal
from pathlib import Path

import pytest

from lecturekit.classroom import pages
from tests.classroom.lecturer import rows_of

HALF = {"loan": "loan_risk, loan_factor = ..., ...", "step": "step_gradient, step_end = ..., ..."}


@pytest.fixture
def graded(homework):
    homework.set("name,id\nA,001\nB,002\nC,003\n", "--chapters", "3.1")
    homework.hand_in("A", homework.solved("A", **HALF))
    homework.hand_in("B", homework.solved("B", **HALF))
    homework.grade()
    return homework


def save(homework, rows, delimiter=",", above=()):
    columns = list(dict.fromkeys(key for row in rows for key in row))
    with (homework.folder / "grades.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(above)
        writer = csv.DictWriter(file, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def edit(homework, **changes):
    save(homework, [row | changes.get(row["name"], {}) for row in homework.grade()])


def test_a_mark_and_a_comment_reach_the_student_and_the_import(graded):
    comment = "- Good, <b>but</b>, well, a, b, c, d, e, f, g, h, i, j, k, l,\n  see me."
    edit(graded, A={"score": "3.5", "comment": comment}, B={"loan": "0,5"}, C={"score": "EX"})
    for _run in range(2):
        rows = graded.grade()
        assert [row["score"] for row in rows] == ["3.5", "2.5", "EX"]
        assert [row[2] for row in rows_of(graded.folder / "import.csv")[1:]] == ["3.5", "2.5", "EX"]
    assert rows[0]["comment"] == comment
    assert "the grader gives 2" in rows[0]["notes"]
    assert "&lt;b&gt;but" in graded.feedback("A")
    assert "3.5 of 4" in graded.feedback("A")
    assert "0,5 of 1" in graded.feedback("B")


def test_what_was_not_edited_follows_a_new_submission(graded):
    edit(graded, A={"score": "4"}, B={"letters": "0", "comment": "Copied"}, C={"comment": "Ill"})
    for name in "ABC":
        graded.hand_in(name, graded.solved(name))
    assert graded.scores() == ["4", "3", "4"]
    graded.hand_in("A", graded.blank("A"))
    assert graded.scores() == ["4", "3", "4"]


def test_a_copy_that_stayed_open_over_a_run_brings_only_its_edits(graded):
    left_open = graded.grade()
    for name in "AC":
        graded.hand_in(name, graded.solved(name))
    graded.grade()
    left_open[1]["score"] = "3"
    save(graded, left_open)
    assert graded.scores() == ["4", "3", "4"]


def test_a_withheld_mark_stays_empty_and_a_deleted_row_starts_afresh(graded):
    edit(graded, A={"score": ""}, B={"score": "1"})
    assert graded.scores() == ["", "1", ""]
    save(graded, [row for row in graded.grade() if row["name"] != "B"])
    assert graded.scores() == ["", "", "2"]


def test_ones_own_order_rows_columns_title_and_delimiter_stay(graded):
    rows = [{"group": "=1+1"} | row | {"id": row["id"].lstrip("0")} for row in graded.grade()[::-1]]
    rows[1]["score"] = "2,00"  # as a spreadsheet may save it: no edit
    save(graded, [*rows, {"name": "Guest", "score": "1"}], ";", above=[["Week 1"]])
    graded.hand_in("B", graded.solved("B", loan="loan_factor = np.exp(2 * loan_weights[1])"))
    for _run in range(2):
        assert graded.command("grade", graded.folder) == 0
    title, *table = rows_of(graded.folder / "grades.csv")
    assert title[0] == "Week 1"
    assert [row[:3] for row in table] == [
        ["group", "name", "score"],
        ["=1+1", "C", ""],
        ["=1+1", "B", "3,5"],
        ["=1+1", "A", "2"],
        ["", "Guest", "1"],
    ]


def test_an_edit_outlives_a_new_name_a_departure_and_a_deleted_code_column(graded):
    edit(graded, A={"score": "1"}, B={"comment": "Left in May"})
    save(graded, [{key: row[key] for key in row if key != "code"} for row in graded.grade()])
    graded.set("name,id\nAna,001\n")
    rows = graded.grade()
    assert [(row["name"], row["comment"]) for row in rows[:2]] == [
        ("Ana", ""),
        ("B", "Left in May"),
    ]
    assert (rows[0]["score"], [row["status"] for row in rows[2:]]) == ("1", ["unknown"])


@pytest.mark.parametrize("name", ["feedback/A.html", "mistakes.html", "import.csv"])
def test_any_other_edited_file_is_kept_with_the_new_one_beside_it(graded, name):
    path = graded.folder / name
    path.write_text("mine")
    graded.grade()
    assert not list(graded.folder.rglob("*.new.*"))
    graded.hand_in("A", graded.solved("A"))
    for _run in range(2):
        graded.grade()
        assert path.read_text() == "mine"
        assert list(graded.folder.rglob("*.new.*")) == [path.with_suffix(f".new{path.suffix}")]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b",A.ipynb,,0,", b",A.ipynb,,half,", "A's loan is 'half', not a number"),
        (b"A,2,", "A,01.май,".encode(), "A's score is '01.май'"),
        (b",A.ipynb,,", b',A.ipynb,"open,', "line 2"),
        (b",A.ipynb,,", b",A.ipynb,\xe0\xff,", "CSV UTF-8"),
    ],
)
def test_a_table_that_cannot_be_understood_is_left_alone(graded, capsys, old, new, words):
    path = graded.folder / "grades.csv"
    path.write_bytes(content := path.read_bytes().replace(old, new))
    assert graded.command("grade", graded.folder) == 1
    assert words in capsys.readouterr().err
    assert path.read_bytes() == content


def test_a_table_that_excel_has_locked_gets_advice_and_then_the_right_marks(graded, capsys):
    def as_on_windows(path, target, replace=Path.replace):
        if target.name == "grades.csv":
            raise PermissionError(13, "Permission denied", str(path), None, str(target))
        return replace(path, target)

    graded.hand_in("A", graded.solved("A"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        assert graded.command("grade", graded.folder) == 1
    assert "open in Excel, close it" in capsys.readouterr().err
    assert graded.scores() == ["4", "2", ""]


def test_ctrl_c_while_writing_turns_no_mark_into_an_edit(graded):
    def interrupted(*arguments, feedback=pages.feedback):
        signal.raise_signal(signal.SIGINT)
        return feedback(*arguments)

    graded.hand_in("A", graded.solved("A"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "feedback", interrupted)
        graded.command("grade", graded.folder)
    graded.hand_in("A", graded.blank("A"))
    assert graded.scores() == ["0", "2", ""]
