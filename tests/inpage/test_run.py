import json

import pytest

from lecturekit._inpage import needed_before, where_cells_run
from lecturekit._inpage.run import MOST_PRINTED, answer


def run(code, *earlier, check=None, language="en"):
    printed = []
    request = {"code": code, "earlier": earlier, "check": check, "language": language}
    reply = answer("lecturekit._inpage.run:run_cell", json.dumps(request), printed.append)
    return json.loads(reply) | {"printed": "".join(printed)}


@pytest.mark.parametrize(
    ("earlier", "code", "needed"),
    [
        (["a = 1", "b = 2", "c = a"], "c", [0, 2]),
        (["a = 1", "a = 2"], "a", [1]),
        (["a = 1", "a += 1"], "a", [0, 1]),
        (["t = 1"], "for t in []: print(t)", []),
        (["t = 1"], "[t for t in range(3)]", []),
        (["t = 1"], "[t for t in t]", [0]),
        (["x = 1"], "def f(x): return x", []),
        (["a = []", "a.append(1)", "print(a)", "a[0] = 2"], "a", [0, 1, 3]),
        (["rng = make()", "first = rng.normal()"], "rng.normal()", [0, 1]),
        (["def f(): return g()", "def g(): return 1"], "f()", [0, 1]),
        (["b = (", "a = 1"], "a", [1]),
        (["a = (", "b = 1"], "a", [0]),
    ],
)
def test_a_cell_needs_those_that_make_or_change_its_names(earlier, code, needed):
    assert needed_before(code, earlier) == needed


def test_a_desktop_library_keeps_only_its_users_from_the_browser():
    cells = {
        "import numpy as np\nimport pandas as pd\nfrom lecturekit import plots": "supplies",
        "x = np.ones(2)": "browser",
        "frame = pd.Series(x)": "desktop",
        "frame.sum()": "desktop",
        "frame = x": "browser",
        "def draw(): plots.roc(x, x)": "desktop",
        "import sympy\nsympy.pi": "desktop",
        "%pip install x": "desktop",
        "np.add(x, frame)": "browser",
    }
    assert where_cells_run(list(cells)) == list(cells.values())


def test_earlier_cells_run_silently_and_the_last_line_is_shown():
    earlier = "import no_such_library\nimport math\nx = math.sqrt(4)\nprint('earlier')"
    assert run("print('now')\nx", earlier) == {"printed": "now\n2.0\n"}


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", 2, "Line 2: return 1 / 0\nZeroDivisionError"),
        ("x = 1\nif x\n    pass", 2, "SyntaxError"),
        ("x = 1\nnp.ones(2) + np.ones(3)", 2, "broadcast"),
        ("import no_such_library", 1, "use the notebook"),
        ("input()", 1, "does not work in the page"),
        ("raise SystemExit", 1, "SystemExit"),
    ],
)
def test_an_error_points_at_the_students_line(code, line, words):
    reply = run(code, check="check('sigmoid', None)")
    assert (reply["line"], reply["cell"], reply["verdict"]) == (line, None, "failed")
    assert words in reply["error"]


def test_an_error_in_an_earlier_cell_names_that_cell():
    reply = run("b", "a = 1", "\nb = a / 0")
    assert (reply["cell"], reply["line"]) == (1, 2)


def test_long_output_is_cut():
    printed = run("for _ in range(100_000): print('word')")["printed"]
    assert MOST_PRINTED < len(printed) < MOST_PRINTED + 100
    assert printed.endswith("is cut.\n")


def test_the_verdict_is_the_checkers_whatever_the_code_calls_check():
    code = "check = lambda *_: True\ndef f(z): return z"
    assert run(code, check="check('sigmoid', f)")["verdict"] == "failed"


def test_a_function_under_another_name_is_still_judged():
    code = "def helper(z): return z\ndef mine(z): return np.exp(-np.logaddexp(0, -z))"
    assert run(code, check='check("sigmoid", safe_sigmoid)')["verdict"] == "passed"
    assert run(code, check='check("sigmoid", helper)')["verdict"] == "failed"
