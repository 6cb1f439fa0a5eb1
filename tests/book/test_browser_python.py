"""The browser's Python gives the verdicts that the desktop's gives, in Firefox too."""

import json
import re
import shutil
import subprocess
from contextlib import closing

import pytest
import websocket

from lecturekit._inpage.run import answer
from lecturekit.exercises import Function
from tests.browsing import start_python
from tests.exercises.shown import EXERCISES, shown_exercises
from tests.exercises.test_wrong_calculations import SLIPS
from tests.exercises.test_wrong_functions import SPOILT, STUDENTS

pytestmark = pytest.mark.slow

RUN_CELL = "lecturekit._inpage.run:run_cell"
IMPORTS = "import math\nfrom lecturekit import DecisionTreeClassifier as Tree\n"


def wrong_answers():
    for name, old, new, words in SPOILT:
        yield name, IMPORTS + STUDENTS[name]["code"].replace(old, new), words
    for name, value, words in SLIPS:
        yield name, f"f = {value!r}", words
    loop = "def f(z):\n    while True:\n        try: {}\n        except: pass"
    yield "sigmoid", loop.format("z = z + 1"), "loop for ever"
    yield "sigmoid", "import time\n" + loop.format("time.sleep(1)"), "loop for ever"
    yield "sigmoid", "def f(z): return f(z)", "without end"
    yield "sigmoid", "def f(z): exit()", "calls exit()"
    yield "sigmoid", "from lecturekit.linear import sigmoid as f", "Write your own"
    yield "auc-by-hand", "f = 0,05", "0.05, not 0,05"


def test_every_known_wrong_answer_gets_the_desktops_verdict(address, visit):
    page = start_python(visit(f"{address}book/install.html"))
    cases = [*wrong_answers()]
    cases += [(name, IMPORTS + student["code"], "Right") for name, student in STUDENTS.items()]
    for name, code, words in cases:
        cells = [{"id": "answer", "code": code, "needs": [], "turn": 0}]
        request = {"cells": cells, "check": f"check({name!r}, f)", "language": "en"}
        here = json.loads(answer(RUN_CELL, json.dumps(request), lambda text, kind: None))
        there = page.evaluate("call => lecturekit.python.call(...call)", [RUN_CELL, request])
        assert there["verdict"] == here["verdict"] == ("passed" if words == "Right" else "failed")
        assert words in there.get("message", there.get("advice")), (code, there)
        # Python's own error messages differ between its versions.
        if not re.search("raised an error|loop for ever", here.get("message", "")):
            assert there.get("message") == here.get("message"), code
    assert {name for name, e in EXERCISES.items() if isinstance(e, Function)} == set(STUDENTS)


def test_an_exercise_goes_from_start_to_verdict_in_firefox(address, tmp_path):
    """By WebDriver BiDi, since Playwright drives only its own build of Firefox."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed.")
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            url = next(line.split()[-1] for line in firefox.stderr if "BiDi listening" in line)
            connection = websocket.create_connection(f"{url}/session", 180, suppress_origin=True)
            with closing(connection):
                assert solve_in_firefox(connection, address) == "passed"
        finally:
            firefox.terminate()


def solve_in_firefox(connection, address):
    def send(method, **params):
        connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def once_there(selector, action):
        find = f"document.querySelector('[data-exercise=auc-by-hand] {selector}')"
        wait = f"while (!{find}) await new Promise(r => setTimeout(r, 100))"
        script = f"(async () => {{ {wait}; return {find}.{action} }})()"
        result = send("script.evaluate", expression=script, target=tab, awaitPromise=True)
        return result["result"].get("value")

    def strokes(text, held=""):
        keys = [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        keys = [("keyDown", held), *keys, ("keyUp", held)] if held else keys
        return [{"type": kind, "value": key} for kind, key in keys]

    [exercise] = [found for found in shown_exercises("en") if found.name == "auc-by-hand"]
    control, shift, enter = "\ue009", "\ue008", "\ue007"
    typed = f"{exercise.blank.split()[0]} = 19 / 24"
    actions = strokes("a", control) + strokes(typed) + strokes(enter, shift)
    send("session.new", capabilities={})
    tab = {"context": send("browsingContext.create", type="tab")["context"]}
    send(
        "browsingContext.navigate",
        url=f"{address}book/{exercise.page}.html",
        wait="complete",
        **tab,
    )
    once_there("[role=textbox]", "focus()")
    send("input.performActions", actions=[{"type": "key", "id": "k", "actions": actions}], **tab)
    verdict = once_there("[data-verdict]", "dataset.verdict")
    assert once_there("[role=textbox]", "textContent") == typed
    return verdict
