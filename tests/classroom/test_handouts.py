"""lecturekit homework."""

import json
import re

import pytest

from lecturekit.classroom.roster import read_roster
from lecturekit.cli import main
from lecturekit.exercises._course import declared, is_personal
from tests.classroom.conftest import SOLUTIONS


def text_of(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


@pytest.mark.parametrize("chapter", ["3.1", "3.2", "3.3", "3.4", "4"])
@pytest.mark.parametrize(("language", "hint"), [("en", "Hint"), ("ru", "Подсказка")])
def test_each_chapter_has_four_personal_problems_that_run(homework, chapter, language, hint):
    assert homework.hand_out("A", "B", options=["--chapters", chapter, "--lang", language]) == 0
    first, second = homework.handout("A"), homework.handout("B")
    assert text_of(first).count(f"<summary>{hint}") >= 4
    assert not re.search(r"Solution|Решение<|check\(|\.ipynb", text_of(first))
    codes = [[c.source for c in book.cells if c.cell_type == "code"] for book in (first, second)]
    assert sum(a != b for a, b in zip(*codes, strict=True)) >= 5  # the student's code, and the data
    exec("\n".join(codes[0]), {})


def test_a_handout_holds_no_solution_and_no_secret(homework):
    homework.hand_out("A", options=["--chapters", "3.1", "--also", "sigmoid"])
    kept = json.loads((homework.folder / "homework.json").read_text("utf-8"))
    text = (homework.folder / "handouts" / "A.ipynb").read_text("utf-8")
    assert (kept["format"], kept["version"]) == ("lecturekit-homework", 1)
    assert "sigmoid(z):" in text
    assert kept["secret"] not in text
    lines = [line for code in SOLUTIONS.values() for line in code.splitlines() if len(line) > 20]
    assert not [line for line in lines if line in text]


def test_without_a_choice_every_personal_problem_is_set(homework):
    homework.hand_out("A", options=[])
    personal = [name for name, (_, found) in declared().items() if is_personal(found)]
    assert text_of(homework.handout("A")).count("## Problem") == len(personal)


def test_a_late_student_changes_nothing_and_another_folder_has_other_numbers(homework, tmp_path):
    homework.hand_out("B", "C")
    paths = sorted((homework.folder / "handouts").iterdir())
    before = [path.read_bytes() for path in paths]
    paths[1].unlink()
    assert homework.hand_out("A", "C", "b", options=[]) == 0
    assert [path.read_bytes() for path in paths] == before
    assert len(list((homework.folder / "handouts").iterdir())) == 3
    old = homework.handout("B").cells[4].source + homework.handout("B").cells[9].source
    homework.folder = tmp_path / "next year"
    homework.hand_out("B")
    assert homework.handout("B").cells[4].source + homework.handout("B").cells[9].source != old


def test_other_choices_do_not_overwrite_a_homework(homework, capsys):
    homework.hand_out("A")
    before = (homework.folder / "homework.json").read_bytes()
    assert homework.hand_out("A", options=["--lang", "ru"]) == 1
    assert homework.hand_out("A", options=["--chapters", "5"]) == 1
    assert re.search(r"(?s)another language.*no chapter '5'", capsys.readouterr().err)
    assert (homework.folder / "homework.json").read_bytes() == before


def test_a_name_stays_a_name(homework):
    names = ["../../up", "A/B", "A B", "<b>$x$</b>", "???"]
    assert homework.hand_out(*names) == 0
    handouts = list((homework.folder / "handouts").iterdir())
    assert len(handouts) == len(list(homework.folder.parent.rglob("*.ipynb"))) == len(names)
    assert not [path for path in handouts if "<b>" in path.read_text("utf-8")]


@pytest.mark.parametrize(
    "text",
    [
        "name\nЁлкина Ая\nO'Neil\n",
        '\ufeffgroup;Name \r\n1,5;" Ёлкина  Ая"\r\n;\r\n2;O\'Neil\r\n',
        "Spring term\n\nname\tmail\nЕ\u0308лкина\u00a0Ая\ta@b\nO'Neil\t",
    ],
)
def test_a_roster_as_a_spreadsheet_saves_it(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, "utf-8", newline="")
    assert read_roster(tmp_path / "roster.csv")[0] == ["Ёлкина Ая", "O'Neil"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"student\nA\n", "no column headed 'name'"),
        (b"name\nA\nB\na\n", "line 4: a is on line 2 too"),
        (b"name\nSmith, J\n", "in quotes"),
        (b"name,group\n,1\n", "the name is empty"),
        (b'name,group\n"A,1\nB,2\n', "line 3"),
        (b"name\n", "0 students"),
        (b"name\n" + b"".join(b"%d\n" % k for k in range(501)), "1 to 500"),
        ("name\nАя\n".encode("cp1251"), "CSV UTF-8"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(homework, capsys, content, words):
    homework.roster.write_bytes(content)
    assert main(["homework", str(homework.roster), "--out", str(homework.folder)]) == 1
    assert words in capsys.readouterr().err
    assert not homework.folder.exists()
