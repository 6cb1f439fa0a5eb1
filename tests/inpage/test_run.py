import json
import subprocess
import sys
import tracemalloc

import pytest

from lecturekit._inpage import names_as_text, where_cells_run
from lecturekit._inpage import run as running
from lecturekit._inpage.session import Session
from lecturekit._inpage.showing import MOST_PICTURES, MOST_PRINTED

MARKUP = "<img src=x>"


@pytest.fixture(autouse=True)
def fresh_session(monkeypatch):
    monkeypatch.setattr(running, "SESSION", Session())


def run(*codes, check=None, turn=0, **first):
    """Each cell needs all those before it, and None leaves a cell out."""
    ids = [str(place) for place, code in enumerate(codes) if code is not None]
    cells = [
        {"id": id, "code": codes[int(id)], "needs": ids[:k], "turn": 0} for k, id in enumerate(ids)
    ]
    cells[0] |= first
    cells[-1]["turn"] = turn
    pieces = []
    request = json.dumps({"cells": cells, "check": check, "language": "en"})
    reply = running.answer("lecturekit._inpage.run:run_cell", request, lambda *p: pieces.append(p))
    return json.loads(reply) | {
        "pieces": [piece for piece in pieces if piece[1] != "cell"],
        "printed": "".join(text for text, kind in pieces if kind not in ("cell", "text_html")),
        "html": [text for text, kind in pieces if kind == "text_html"],
        "ran": "".join(text for text, kind in pieces if kind == "cell"),
    }


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("a = b + 1", "b;;a;"),
        ("a += 1", "a;;a;"),
        ("for t in ts: u = t", "ts;;;t u"),
        ("if c: a = b = 1\nelse: a = 2\nb", "b c;;a;b"),
        ("[t for t in range(3)]", "range;;;"),
        ("[t for t in t]", "t;;;"),
        ("def f(x): return g(x)", ";g;f;"),
        ("a.append(1)\nb[0] = 2\ndel c", "a b c;;;a b c"),
        ("first = rng.normal()", "rng;;first;rng"),
        ("said = model.fit(X).predict(X)", "X model;;said;model"),
        ("plots.tree(guide)\nplt.show()", "guide plots;;;"),
        ("a = (", None),
    ],
)
def test_the_names_that_a_cell_reads_reads_later_binds_and_changes(code, names):
    assert names_as_text([code]) == [names]


def test_a_desktop_library_keeps_only_its_users_from_the_browser():
    cells = {
        "import numpy as np\nimport pandas as pd": "supplies",
        "import matplotlib.pyplot as plt\nfrom lecturekit import plots": "browser",
        "x = np.ones(2)": "browser",
        "frame = pd.Series(x)": "desktop",
        "frame.sum()": "desktop",
        "frame = x": "browser",
        "plots.roc(x, x)\nplt.show()": "browser",
        "plt.rcParams['font.size'] = 9": "desktop",
        "import sympy\nsympy.pi": "desktop",
        "%pip install x": "desktop",
        "np.add(x, frame)": "browser",
        "import math\nfrom lecturekit import plots\npd.Series(x)": "desktop",
        "math.pi": "desktop",
        "plots.roc(x, x)": "browser",
    }
    assert where_cells_run(list(cells)) == list(cells.values())
    painted = ["ax = plots.roc(y, s)\nax.grid()", "ax", "y"]
    assert where_cells_run(painted, painted=[0]) == ["desktop", "desktop", "browser"]


def test_earlier_cells_run_silently_and_the_last_line_is_shown():
    earlier = "import no_such_library\nimport math\nx = math.sqrt(4)\nprint('earlier')"
    assert run(earlier, "print('now')\nx", supplies=True)["printed"] == "now\n2.0\n"
    assert run("1 + 1;")["printed"] == ""


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", 2, "Line 2: return 1 / 0\nZeroDivisionError"),
        ("x = 1\nif x\n    pass", 2, "SyntaxError"),
        ("x = 1\nnp.ones(2) + np.ones(3)", 2, "broadcast"),
        ("import no_such_library", 1, "use the notebook"),
        ("input()", 1, "does not work in the page"),
        ("plt.plot([1, 2])", 1, "Matplotlib: plt.plot needs matplotlib"),
        ("plots.impurities().annotate('x', (0, 0))", 1, "annotate needs matplotlib"),
        ("raise SystemExit", 1, "SystemExit"),
    ],
)
def test_an_error_points_at_the_students_line(code, line, words):
    reply = run(code, check="check('sigmoid', None)")
    assert (reply["line"], reply["cell"], reply["verdict"]) == (line, "0", "failed")
    assert words in reply["error"]


def test_an_error_in_an_earlier_cell_names_that_cell_and_is_no_verdict():
    reply = run("a = 1", "\nb = a / 0", "b", check="check('sigmoid', None)")
    assert (reply["cell"], reply["line"], reply.get("verdict")) == ("1", 2, None)


def test_plots_and_explorers_need_no_import_and_come_in_order():
    code = "plots.impurities()\nplt.show()\nprint('then')\ndisplay(explore.sigmoid())\nplots.row(2)"
    figure, _, _, explorer, row = (text for text, _ in run(code)["pieces"])
    assert "data-figure" in figure
    assert "data-figure" in row
    stored = json.loads(explorer.partition('json">')[2].partition("</script>")[0])
    assert len(stored["scenes"]) == 1
    assert stored["recipe"]


def test_a_cell_that_draws_nothing_loads_no_plots():
    code = "import matplotlib.pyplot as plt\nfrom lecturekit import explore, plots"
    script = (
        "import sys; from lecturekit._inpage import run; "
        f"run.SESSION.run([dict(id='a', code={code!r}, needs=[], turn=0)], max); "
        "print([m for m in ('matplotlib', 'lecturekit.plots', 'lecturekit.explore') "
        "if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_only_the_courses_own_objects_become_html():
    own = f"from lecturekit import metrics, table\ndisplay(table({{{MARKUP!r}: [1]}}))"
    tables = run(own + "\nmetrics.confusion_matrix([0, 1], [0, 1])")["html"]
    assert [html[:6] for html in tables] == ["<table"] * 2
    assert MARKUP not in tables[0]
    other = f"class Mine:\n    def _repr_html_(self): return {MARKUP!r}\nMine()"
    assert run(other)["html"] == []


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("print('.', end='')", MOST_PRINTED + 1),
        ("print('word', file=sys.stderr)", MOST_PRINTED),
        ("display(1)", MOST_PRINTED),
        ("display(table({'a': [1]}))", MOST_PICTURES + 1),
        ("plots.row(2); plt.show()", MOST_PICTURES + 1),
        ("print('', end='')", 0),
    ],
)
def test_a_flood_is_cut(line, most):
    reply = run(f"import sys\nfrom lecturekit import table\nfor _ in range(25_000): {line}")
    assert len(reply["pieces"]) <= most
    assert len(reply["printed"]) < MOST_PRINTED + 100
    assert reply["printed"].endswith("is cut.\n") == bool(most)


def test_figures_that_are_never_shown_do_not_pile_up():
    run("plots.row(2)")
    tracemalloc.start()
    reply = run("for _ in range(10_000): plots.row(2)")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6
    assert reply["printed"].endswith("is cut.\n")


def test_earlier_cells_run_once_for_all_that_follow_even_if_they_change_things():
    made = "from lecturekit import LogisticRegression\nmodel = LogisticRegression()"
    fit = "model.fit([[0], [1]], [0, 1])"
    assert run(made, fit, "model.predict([[5]])")["ran"] == "012"
    reply = run(made, fit, None, "model.predict([[-5]])")
    assert (reply["ran"], reply["printed"]) == ("3", "array([0])\n")
    assert run(made, fit, None, "model.predict([[-5]])", turn=1)["ran"] == "3"


@pytest.mark.parametrize(
    ("made", "use"),
    [
        ("a = np.zeros(2)", "a += 1\nprint(a)"),
        ("a = np.zeros(4); b = a[::2]", "b += 1\nprint(a)"),
        ("a = np.random.default_rng(0)", "a.random()"),
        ("a = (k for k in range(9))", "next(a)"),
        ("a = map(str, range(9))", "next(a)"),
        ("def a(seen=[]):\n    seen.append(1)\n    return seen", "a()"),
        ("n = 0\ndef a():\n    global n\n    n += 1\n    return n", "a()"),
        ("class a:\n    n = 0", "a.n += 1\na.n"),
        ("np.random.seed(0)", "np.random.rand()"),
        ("import random\nrandom.seed(0)", "random.random()"),
        ("a = 1", "print(a)\ndel a"),
        ("a = np.ones(1) / 3", "print(a)\nnp.set_printoptions(precision=2)"),
    ],
)
def test_a_cell_that_changes_what_it_was_given_shows_the_same_each_time(made, use):
    first = run(made, use)
    assert first["printed"]
    assert first["changes"]["1"]
    assert run(made, use, turn=1)["printed"] == first["printed"]
    assert run(made, None, use)["printed"] == first["printed"]


def test_a_cell_between_sees_an_object_as_it_was_then():
    made, change = "a = []\nb = [a]", "a.append(1)"
    assert run(made, None, change, "b")["printed"] == "[[1]]\n"
    assert run(made, "c = len(a)", change, "b, c")["printed"] == "([[1]], 0)\n"
    assert run(made, None, None, "b")["printed"] == "[[]]\n"


def test_a_cell_that_only_reads_is_seen_to_change_nothing():
    made = "a = {'k': np.ones(3)}\nkeys = a.keys()\ndef f(): return a"
    assert run(made, "b = f()['k'] + len(keys)")["changes"] == {"0": [], "1": []}


def test_all_that_follow_a_random_cell_see_the_draw_that_it_shows():
    draw = "x = np.random.rand()\nx"
    assert run(draw, "x")["printed"] == run(draw)["printed"] != run(draw, turn=1)["printed"]


@pytest.mark.parametrize("code", ["", "# later", "def f(z): return ..."])
def test_a_blank_answer_is_not_a_wrong_one(code):
    assert run(code, check="check('sigmoid', f)")["verdict"] == "blank"


def test_the_verdict_is_the_checkers_whatever_the_code_calls_check():
    code = "check = lambda *_: True\ndef f(z): return z"
    assert run(code, check="check('sigmoid', f)")["verdict"] == "failed"


def test_a_function_under_another_name_is_still_judged():
    code = "def helper(z): return z\ndef mine(z): return np.exp(-np.logaddexp(0, -z))"
    assert run(code, check='check("sigmoid", safe_sigmoid)')["verdict"] == "passed"
    assert run(code, check='check("sigmoid", helper)')["verdict"] == "failed"
