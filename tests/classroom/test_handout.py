"""The class's notebook, as a student meets it."""

import base64
import json
import re
import subprocess
import sys
import zlib

import pytest

from lecturekit.exercises import Function
from lecturekit.exercises.engine import declared, flat, is_personal
from tests.classroom.lecturer import MOODLE, PROBLEMS, printed
from tests.exercises.shown import EXERCISES, shown_exercises
from tools.student import SOLUTIONS, filled_in

ONLY_NUMPY = """
import sys
class Refusal:
    def find_spec(self, name, *rest):
        assert name.split(".")[0] in {"numpy", "org", *sys.stdlib_module_names}, name
sys.meta_path.insert(0, Refusal())
exec(sys.stdin.read())
"""


def text_of(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


def numbers(homework, student):
    return printed(homework.blank(student))


@pytest.mark.parametrize(("language", "hint"), [("en", "Hint"), ("ru", "Подсказка")])
def test_every_problem_is_set_and_its_solution_earns_its_point(homework, language, hint):
    assert homework.hand_out("A", "B", options=["--lang", language]) == 0
    personal = [name for name, (_, found) in declared().items() if is_personal(found)]
    text = text_of(homework.handout())
    assert text.count(f"<summary>{hint}") == len(personal) == len(SOLUTIONS)
    assert not re.search(r"Solution|Решение<|check\(|\.ipynb", text)
    homework.hand_in("A", homework.solved("A"))
    assert homework.scores() == [str(len(personal)), ""]


def test_it_needs_only_numpy(homework):
    homework.hand_out("A", options=["--problems", "loan", "sigmoid"])
    notebook = homework.typed("A", sigmoid="safe_sigmoid = np.tanh")
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    said = subprocess.check_output([sys.executable, "-c", ONLY_NUMPY], input=code, text=True)
    assert said.count("Recorded") == 2
    assert "Every answer is recorded" in said


def test_even_unpacked_it_has_no_answer_no_name_and_no_secret(homework):
    homework.set(MOODLE, "--chapters", "3.1")
    text = text_of(homework.handout())
    text += zlib.decompress(base64.b64decode(re.search(r'b64decode\("(.*?)"', text)[1])).decode()
    kept = json.loads((homework.folder / "homework.json").read_bytes())
    assert (kept["format"], kept["version"]) == ("lecturekit-homework", 2)
    assert "loan_weights" in text
    answers = [d["answer"] for s in kept["students"].values() for d in s["data"].values()]
    private = [kept["secret"], *(str(x)[:8] for x in flat(answers) if len(str(x)) > 10)]
    private += ["example.org", "Neil", "Participant", json.dumps("Ёлкина")[1:-1], "intercept is mi"]
    private += [line for name in PROBLEMS for line in SOLUTIONS[name].splitlines() if line[20:]]
    assert [secret for secret in private if secret in text] == []


def test_a_student_is_found_by_address_id_or_name_however_typed(homework):
    homework.set(MOODLE, "--chapters", "3.1")
    ways = ["Ая Ёлкина", " елкина,  АЯ ", "Ая Е\u0308лкина", "AYA@example.org", "Participant 501"]
    assert len({numbers(homework, typed) for typed in ways}) == 1
    others = ["Ая Ёлкина", "lee1@example.org", "lee2@example.org", "Kim O’Neil"]
    assert len({numbers(homework, typed) for typed in others}) == 4


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", "between the quotes"), ("Kim ONiel", "not on the class list"), ("Sam Lee", "several")],
)
def test_a_typo_is_told_by_the_first_cell(homework, typed, words):
    homework.set(MOODLE, "--chapters", "3.1")
    first = next(c for c in filled_in(homework.handout(), typed, {}).cells if "outputs" in c)
    with pytest.raises(ValueError, match=words):
        exec(first.source, {})


@pytest.mark.parametrize(
    ("risk", "recorded", "remark"),
    [
        ("1 / 8", "0.125", None),
        ("np.array([0.5])", "0.5", None),
        ("0,75", "[0, 75]", "reads 0,5 as two numbers"),
        ("'0,75; x = 1'", '"0,75, x = 1"', "with a point"),
        ("75", "75", "percentage"),
        ("np.ones((2, 1))", "[[1], [1]]", "one number"),
        ("float('nan')", "NaN", "finite"),
    ],
)
def test_a_cell_says_what_it_recorded_and_what_is_amiss(homework, risk, recorded, remark):
    homework.hand_out("A", options=["--problems", "loan"])
    said = printed(homework.solved("A", loan=f"loan_risk = {risk}\nloan_factor = 50"))
    line, *remarks, _last = said[said.index("Recorded") :].splitlines()
    assert line.endswith(f"] loan_risk = {recorded}; loan_factor = 50")
    assert [remark in text for text in remarks] == ([True] if remark else [])


def test_a_right_and_a_wrong_value_are_told_the_same(homework):
    homework.hand_out("A", options=["--problems", "loan"])
    right, wrong = (homework.solved("A", **a) for a in ({}, {"loan": "loan_risk=loan_factor=0.1"}))
    assert re.sub(r"[\d.]+", "", printed(right)) == re.sub(r"[\d.]+", "", printed(wrong))


def test_the_last_cell_lists_what_is_blank(homework):
    homework.hand_out("A")
    notebook = homework.solved("A", letters="letter_loss = 1", step="pass")
    assert re.findall(r"Problem (\d).*: (.*)\.", notebook.cells[-1].outputs[0].text) == [
        ("2", "letter_margins"),
        ("3", "step_gradient, step_end"),
    ]


def test_every_function_of_the_book_can_be_set_and_solved(homework):
    shown = {e.name: e for e in shown_exercises("en") if isinstance(EXERCISES[e.name], Function)}
    homework.hand_out("A", "B", options=["--problems", *shown])
    solutions = {name: exercise.solution for name, exercise in shown.items()}
    homework.hand_in("A", solved := homework.solved("A", **solutions))
    # The outputs of A's functions are no answers to B's inputs.
    code_of_a, code_of_b = (re.search(r" (\w{12})\]", numbers(homework, s))[1] for s in "AB")
    text = json.dumps(solved).replace(code_of_a, code_of_b)
    (homework.inbox / "B.ipynb").write_text(text)
    assert homework.scores() == [str(len(shown)), "0"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (1 - np.tanh(z / 2)) / 2", "The exponent has the wrong sign"),
        ("return 1 / (1 + np.exp(-z))", "overflows"),
        ("return zz", "NameError"),
        ("print(z)", "blank in it"),
        ("while True:\n        z = 1", "loop for ever"),
        ("from scipy.special import expit; return expit(z)", "Write your own"),
    ],
)
def test_a_wrong_function_gets_its_reason(homework, body, words):
    homework.hand_out("A", options=["--problems", "sigmoid"])
    homework.hand_in("A", homework.solved("A", sigmoid=f"def safe_sigmoid(z):\n    {body}"))
    assert homework.scores() == ["0"]
    assert words in homework.feedback("A")


def test_a_late_student_changes_nobodys_numbers_and_another_folder_has_others(homework, tmp_path):
    homework.hand_out("B", "C")
    before = [numbers(homework, name) for name in "BC"]
    assert homework.hand_out("A", "C", "b", options=[]) == 0
    assert [numbers(homework, name) for name in "BC"] == before
    assert numbers(homework, "A") not in before
    homework.folder = tmp_path / "next year"
    homework.hand_out("B")
    assert re.sub(r"\w{12}\]", "", numbers(homework, "B")) != re.sub(r"\w{12}\]", "", before[0])


def test_an_edited_handout_is_kept(homework, capsys):
    homework.hand_out("A")
    [path] = (homework.folder / "handouts").iterdir()
    path.write_text(
        edited := path.read_text("utf-8").replace("# Homework", "# Due Friday"), "utf-8"
    )
    homework.hand_out("A", "B")
    assert path.read_text("utf-8") == edited
    assert path.with_suffix(".new.ipynb").exists()
    assert ".new.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--lang", "ru"], "another language"),
        (["--problems", "loan"], "other problems"),
        (["--chapters", "5"], "no chapter '5'"),
        (["--problems", "lone"], "loan letters step"),
        (["--points", "loan=many"], "NAME=NUMBER"),
        (["--points", "pumps=2"], "any of: loan"),
        (["--points", *(f"{name}=0" for name in PROBLEMS)], "No problem is left"),
    ],
)
def test_a_bad_choice_changes_nothing(homework, capsys, options, words):
    homework.hand_out("A")
    before = (homework.folder / "homework.json").read_bytes()
    assert homework.hand_out("A", "B", options=options) == 1
    assert words in capsys.readouterr().err
    assert (homework.folder / "homework.json").read_bytes() == before
