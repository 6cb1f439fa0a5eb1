"""Class lists as lecturers have them, and the same files with the marks."""

import openpyxl
import pytest

from lecturekit.classroom.roster import read_roster
from tests.classroom.lecturer import CANVAS, MOODLE, rows_of

GERMAN = """\
ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,"Zuletzt geändert"
Teilnehmer/in7,"Jo Groß",jo@example.org,,,"20,00",-
"""
HALF = {"loan": "loan_risk, loan_factor = ..., ...", "step": "step_gradient, step_end = ..., ..."}


def read(tmp_path, text, **flags):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    return read_roster(tmp_path / "roster.csv", flags, "week")[1]


@pytest.mark.parametrize(
    "text",
    [
        "name\nЁлкина Ая\nO'Neil\n",
        '\ufeffgroup;Name \r\n1,5;" Ёлкина  Ая"\r\n;\r\n2;O\'Neil\r\n',
        "Spring term\n\nname\tmail\nЕ\u0308лкина\u00a0Ая\ta@b\nO'Neil",
        "Фамилия;Имя;Группа\nЁлкина;Ая;1\nO'Neil;;1\n",
        '\ufeff"First name","Last name","ID number",Roles\nЁлкина,Ая,,Student\n,O\'Neil,7,\n',
        "Name,Surname\nЁлкина,Ая\nO'Neil,\n",
        "№;Ф.И.О.;Зачёт\n1;Ёлкина Ая;yes\n2;O'Neil;yes\nДекан\n",
    ],
)
def test_the_names_are_found(tmp_path, text):
    assert [student.name for student in read(tmp_path, text)] == ["Ёлкина Ая", "O'Neil"]


def test_canvas_has_rows_that_are_no_students(tmp_path):
    students = read(tmp_path, CANVAS)
    assert [s.uploader for s in students] == ["canvas 123", "canvas 124", "canvas 125"]
    assert students[0].keys == {"ID": "123", "SIS User ID": "00901", "SIS Login ID": "ana"}


def test_a_worksheet_is_known_with_its_columns_in_any_order(tmp_path):
    text = "Полное имя,Максимальная оценка,Идентификатор,Оценка\nАя,10,Участник 7,\n"
    assert [student.uploader for student in read(tmp_path, text)] == ["moodle 7"]


def test_flags_pick_the_columns(tmp_path):
    students = read(tmp_path, "Wer,Matrikel,Mail\nA,1,x@y\nA,2,x@y", name="wer", id="Matrikel")
    assert [s.keys for s in students] == [{"Matrikel": "1"}, {"Matrikel": "2"}]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            b"Wer;Gruppe\nA;1\n",
            "has the columns 'Wer', 'Gruppe'. Choose the one with the names: --",
        ),
        (b"name\nA\nB\na\n", "row 4: no ID or e-mail tells a from row 2"),
        (b"name,id\nA,7\nB,007\n", "tells B from row 2"),
        (b"name,id\nA,7\nA,\n", "tells A from row 2"),
        (b"name\nSmith, J\n", "in quotes"),
        (b"name,id\n,1\n", "the name is empty"),
        (b'name,group\n"A,1\nB,2\n', "line 2"),
        (b"name,name\nA,B\n", "two columns"),
        (b"name\n", "no students"),
        (b"", "--name-column"),
        (b"name\n" + b"".join(b"%d\n" % k for k in range(501)), "at most 500"),
        ("name\nАя\n".encode("cp1251"), "CSV UTF-8"),
    ],
    ids=range(12),
)
def test_a_bad_roster_is_refused_with_its_cause(homework, capsys, content, words):
    homework.roster.write_bytes(content)
    assert homework.set() == 1
    assert words in capsys.readouterr().err
    assert not homework.folder.exists()


def test_a_corrected_surname_a_namesake_and_one_who_left(homework):
    homework.set("name,id\nAna Smtih,1\nBo,2\nCy,3\n", "--chapters", "3.1")
    homework.hand_in("first", homework.solved("Ana Smtih"))
    homework.hand_in("second", homework.solved("2", **HALF))
    homework.grade()
    homework.set("name,id\nBo,4\nBo,2\nAna Smith,1\n")
    assert [(row["name"], row["id"], row["score"]) for row in homework.grade()] == [
        ("Ana Smith", "1", "4"),
        ("Bo", "2", "2"),
        ("Bo", "4", ""),
    ]
    pages = sorted(path.name[:9] for path in (homework.folder / "feedback").iterdir())
    assert [name[:3] for name in pages] == ["Ana", "Bo.", "Bo_"]
    assert pages[0] == "Ana_Smith"


def test_a_corrected_address_is_the_same_student(homework):
    homework.set("name,email\nAnn,ann@exmaple.org\n", "--chapters", "3.1")
    homework.hand_in("a", homework.solved("Ann"))
    homework.set("name,email\nAnn,ann@example.org\n")
    assert homework.scores() == ["4"]


def test_renumbered_rows_move_no_mark(homework, capsys):
    homework.set("id,name\n1,Ann\n2,Bob\n", "--chapters", "3.1")
    homework.hand_in("a", homework.solved("Ann"))
    assert homework.set("id,name\n1,Abe\n2,Ann\n3,Bob\n") == 1
    assert "that was Bob's" in capsys.readouterr().err
    homework.set(None, "--id-column", "name")
    assert homework.scores() == ["", "4", ""]


def test_what_only_looks_like_a_key_is_none(tmp_path):
    text = "name,Email quiz (5),Дата зачетной сессии,Student ID\nA,7,1.06,N/A\nB,7,1.06,N/A\n"
    assert [student.keys for student in read(tmp_path, text)] == [{}, {}]


def test_a_score_is_scaled_before_it_is_rounded(homework):
    homework.set(MOODLE, "--problems", "loan", "--points", "loan=0.25")
    half = "loan_factor = np.exp(2 * loan_weights[1])"
    homework.hand_in("a", homework.solved("aya@example.org", loan=half))
    homework.grade()
    assert rows_of(homework.folder / "import.csv")[1][4] == "50"


def test_a_list_of_names_can_be_replaced_by_the_worksheet(homework):
    homework.hand_out("Ёлкина Ая")
    homework.hand_in("a", homework.solved("Ёлкина Ая"))
    homework.set(MOODLE)
    assert homework.scores() == ["4", "", "", ""]


@pytest.mark.parametrize(
    ("text", "language", "start"),
    [
        ("name\nA\n", "ru", "name;score"),
        ("name\nA\n", "en", "name,score"),
        ("name;group\nA;1\n", "en", "name;score"),
        ("name,group\nA,1\n", "ru", "name,score"),
        (MOODLE.replace("Ая Ёлкина", "A"), "ru", "name;score"),
    ],
    ids=range(5),
)
def test_the_grades_open_in_the_lecturers_excel(homework, text, language, start):
    homework.set(text, "--problems", "loan", "--lang", language)
    homework.hand_in("A", homework.solved("A", loan="loan_factor = np.exp(2 * loan_weights[1])"))
    assert homework.scores()[0] == ("0,5" if ";" in start else "0.5")
    assert (homework.folder / "grades.csv").read_text("utf-8").startswith(f"\ufeff{start}")


def test_a_worksheet_in_another_language_is_filled_on_its_own_scale(homework):
    homework.set(GERMAN, "--chapters", "3.1", "--name-column", "Vollständiger Name")
    homework.hand_in("a", homework.solved("jo@example.org", loan="loan_risk = 2", step="pass"))
    homework.grade()
    assert rows_of(homework.folder / "import.csv")[1][4:] == ["10", "20,00", "-"]


def test_an_assignment_that_canvas_has_is_filled_on_its_own_scale(homework):
    homework.set(CANVAS, "--chapters", "3.1", "--mark-column", "quiz")
    homework.hand_in("a", homework.solved("901", **HALF))
    homework.grade()
    rows = rows_of(homework.folder / "import.csv")
    assert [row[5] for row in rows[2:]] == ["10.00", "5", "", "9.50", ""]
    assert len(rows[0]) == 8


def test_a_deans_workbook_comes_back_with_its_look_and_a_column_of_marks(homework, capsys):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["B2"] = "Список студентов"
    sheet.merge_cells("B2:D2")
    rows = [["ФИО", "Группа", "Почта"], ["Ёлкина Ая", 201, "a@x.ru"], [], ["Ли Сэм", 201, "нет"]]
    for line, row in enumerate(rows, 4):
        for column, value in enumerate(row, 2):
            sheet.cell(line, column, value).font = openpyxl.styles.Font(bold=line == 4)
    book.copy_worksheet(sheet).title = "202"
    homework.roster = homework.roster.with_suffix(".xlsx")
    book.save(homework.roster)
    assert homework.set(None) == 1
    assert "--sheet" in capsys.readouterr().err
    homework.set(None, "--chapters", "3.1", "--lang", "ru", "--sheet", "202")
    homework.hand_in("a", homework.solved("Сэм Ли", **HALF))
    assert [(row["Почта"], row["score"]) for row in homework.grade()] == [("a@x.ru", ""), ("", "2")]
    sheet = openpyxl.load_workbook(homework.folder / "import.xlsx")["202"]
    assert [cell.value for cell in sheet["E"][3:]] == ["неделя 1", None, None, 2]
    assert (sheet["B7"].value, sheet["C7"].value, sheet["B4"].font.bold) == ("Ли Сэм", 201, True)
