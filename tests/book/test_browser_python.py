"""The browser's Python gives what the desktop's gives: every verdict, and every cell's output."""

import json
import re
import shutil
import subprocess
from contextlib import closing

import pytest
import websocket
from playwright.sync_api import expect

from lecturekit._inpage.run import answer
from lecturekit.exercises import Function
from lecturekit.language import LANGUAGES
from tests.exercises.shown import EXERCISES, shown_exercises
from tests.exercises.test_wrong_calculations import SLIPS
from tests.exercises.test_wrong_functions import SPOILT, STUDENTS
from tools.pages import notebook, source

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

FOLDERS = {"en": "book", "ru": "ru"}
RUN_CELL = "lecturekit._inpage.run:run_cell"
IMPORTS = "import math\nfrom lecturekit import DecisionTreeClassifier as Tree\n"
# A page's own script, but with the Python of the page round it: starting one takes seconds.
IN_A_FRAME = """async (url) => {
    const frame = Object.assign(document.createElement("iframe"), {width: 1000, height: 800});
    document.querySelector("iframe")?.remove();
    document.body.prepend(frame);
    await new Promise((onload) => Object.assign(frame, {onload, src: url}));
    frame.contentWindow.lecturekit.python.call = lecturekit.python.call;
    const outputs = {};
    for (const button of frame.contentDocument.querySelectorAll("[data-action=run]")) {
        const cell = button.closest(".lk-cell");
        if (cell.dataset.exercise) continue;
        await button.onclick();
        const error = cell.querySelector(".lk-error")?.textContent ?? "";
        outputs[cell.id] = cell.querySelector(".lk-printed").textContent + error;
    }
    return outputs;
}"""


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
    page = visit(f"{address}book/glossary.html")
    cases = [*wrong_answers()]
    cases += [(name, IMPORTS + student["code"], "Right") for name, student in STUDENTS.items()]
    for name, code, words in cases:
        request = {"code": code, "earlier": [], "check": f"check({name!r}, f)", "language": "en"}
        here = json.loads(answer(RUN_CELL, json.dumps(request), len))
        there = page.evaluate("call => lecturekit.python.call(...call)", [RUN_CELL, request])
        assert there["verdict"] == here["verdict"] == ("passed" if words == "Right" else "failed")
        assert words in there.get("message", there.get("advice")), (code, there)
        # Python's own error messages differ between its versions.
        if not re.search("raised an error|loop for ever", here.get("message", "")):
            assert there.get("message") == here.get("message"), code
    assert {name for name, e in EXERCISES.items() if isinstance(e, Function)} == set(STUDENTS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_worked_solution_passes_in_its_editor(address, visit, language):
    page = visit("about:blank")
    for exercise in shown_exercises(language):
        if not page.url.endswith(f"{exercise.page}.html"):
            page.goto(f"{address}{FOLDERS[language]}/{exercise.page}.html")
        box = page.locator(f'[data-exercise="{exercise.name}"]')
        box.get_by_role("textbox").press("ControlOrMeta+a")
        page.keyboard.insert_text(exercise.solution)
        box.locator("[data-action=check]").click()
        verdict = box.locator("[data-verdict]")
        expect(verdict).to_be_visible()
        assert verdict.get_attribute("data-verdict") == "passed", verdict.inner_text()
        assert verdict.inner_text().startswith({"en": "Right.", "ru": "Верно."}[language])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cell_that_can_run_prints_its_stored_output(address, visit, language):
    page, ran, differences = visit(f"{address}{FOLDERS[language]}/glossary.html"), 0, []
    for name in filter(source.is_in_the_book, source.page_names()):
        cells = {cell.id: cell for cell in notebook.stored(name, language).cells}
        for id, printed in page.evaluate(IN_A_FRAME, f"{name}.html").items():
            texts = [out.get("text") or out.data["text/plain"] for out in cells[id].outputs]
            ran += 1
            # IPython breaks a long value into lines, and repr does not.
            if "".join(printed.split()) != "".join("".join(texts).split()):
                differences.append(f"{name}#{id}:\n{printed}\nis stored as\n{''.join(texts)}")
    assert not differences, "\n\n".join(differences)
    assert ran > 100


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
