"""A student's work in the site: running, checking, stopping, and what is kept."""

import re
import subprocess
import sys
import venv
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from lecturekit.publish._execute import execute
from tests.browsing import FLAGS, PATIENCE
from tests.exercises.shown import shown_exercises

pytestmark = pytest.mark.slow

PAGE = "book/3_3_exercises.html"
EXERCISE = next(found for found in shown_exercises("en") if found.name == "impurities")
RIGHT = EXERCISE.solution
MARKUP = "<img src=x onerror=\"document.title='taken'\">"


class Exercise:
    def __init__(self, page, name=EXERCISE.name):
        self.page, self.box = page, page.locator(f'[data-exercise="{name}"]')
        self.editor, self.output = self.box.get_by_role("textbox"), self.box.locator(".lk-output")

    def press(self, action, code=None):
        if code is not None:
            self.editor.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(code)
        self.box.locator(f"[data-action={action}]").click()
        return self

    def is_judged(self, verdict):
        expect(self.box.locator(f"[data-verdict={verdict}]:not(.lk-earlier)")).to_be_visible()


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return download.value


def test_a_page_that_is_only_read_loads_no_python(address, visit):
    page, urls = visit("about:blank"), []
    page.context.on("request", lambda request: urls.append(request.url))
    page.goto(f"{address}book/3_1_logistic_regression.html", wait_until="networkidle")
    page.keyboard.press("End")
    page.wait_for_timeout(500)
    assert any("editor.js" in url for url in urls)
    assert [url for url in urls if "pyodide" in url or url.endswith((".zip", "worker.js"))] == []


def test_faults_lose_nothing_and_the_next_run_works(address, visit):
    exercise = Exercise(visit(address + PAGE))
    exercise.press("check", "def impurities(p):\n    return p +")
    expect(exercise.page.locator(".lk-notice progress")).to_be_visible()
    exercise.is_judged("failed")
    expect(exercise.output).to_contain_text("Line 2: return p +")
    exercise.press("showLine")
    expect(exercise.editor).to_be_focused()

    exercise.press("run", f"while True: print({MARKUP!r})")
    expect(exercise.output).to_contain_text("The rest of the output is cut")
    expect(exercise.output).to_contain_text(MARKUP)
    assert exercise.output.locator("img").count() == 0
    other = Exercise(exercise.page, "best-split")
    other.press("check", "heap = []\nwhile True: heap.append(np.empty(10**8))")
    expect(other.output).to_contain_text("Waiting for the cell “while True: print(")
    other.press("stop")
    expect(exercise.output).to_contain_text("Stopped")
    expect(exercise.editor).to_contain_text("while True")
    expect(other.output).to_contain_text("Memory")

    exercise.press("run", 'while True: print(".", end="")')
    expect(exercise.output).to_contain_text(".\n… The rest of the output is cut")
    # The page froze when each of the 20,000 dots was a node.
    assert exercise.box.locator(".lk-printed").evaluate("pre => pre.childNodes.length") < 500
    expect(exercise.press("stop").output).to_contain_text("Stopped")
    exercise.press("check", RIGHT).is_judged("passed")


def test_text_is_whole_until_the_memory_ends(address, visit):
    exercise = Exercise(visit(address + PAGE))
    exercise.press(
        "run",
        "heap = []\n"
        "while True:\n"
        "    heap += [np.empty(2 * 10**7), *('word ' * 200 + str(k) for k in range(5000))]\n"
        "    print(heap[-1])",
    )
    expect(exercise.output).to_contain_text("MemoryError")
    lines = exercise.box.locator(".lk-printed").text_content().splitlines()
    assert len(lines) >= 10
    assert set(lines) == {"word " * 200 + "4999"}

    exercise.press("run", "heap = []\nwhile True: heap.append('word' * 100 + str(len(heap)))")
    expect(exercise.output).to_contain_text(re.compile("lack of memory|Line 2.*MemoryError", re.S))
    expect(exercise.press("run", "print(6 * 7)").output).to_contain_text("42")


def test_the_editor_works_from_the_keyboard_on_a_phone(address, visit, lend_python):
    exercise = Exercise(lend_python(visit(address + PAGE, width=390, has_touch=True)))
    keyboard = exercise.page.keyboard
    exercise.editor.press("ControlOrMeta+a")
    keyboard.type("def impurities(p):\nreturn 0, 0, 0 / 1")
    assert exercise.editor.inner_text() == "def impurities(p):\n    return 0, 0, 0 / 1"
    keyboard.press("Shift+Enter")
    exercise.is_judged("failed")
    assert exercise.page.evaluate("document.documentElement.scrollWidth") <= 390
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(exercise.box.locator("[data-action=check]")).to_be_focused()
    expect(exercise.press("reset").editor).to_contain_text("return ...")
    exercise.editor.press("ControlOrMeta+z")
    expect(exercise.editor).to_contain_text("return 0, 0, 0")


def test_a_verdict_belongs_to_its_code_and_a_reset_can_be_undone(address, visit, desktop_python):
    exercise = Exercise(visit(address + PAGE))
    page, verdicts = exercise.page, exercise.box.locator("[data-verdict]")
    desktop_python(page)

    def stored():
        return page.evaluate("lecturekit.store.get('exercise:impurities') ?? {}")

    exercise.press("check").is_judged("blank")
    assert not stored()
    exercise.press("check", "# later").is_judged("blank")
    assert not stored().get("verdict")

    exercise.press("check", RIGHT).is_judged("passed")
    exercise.editor.press("ControlOrMeta+End")
    page.keyboard.type("(")
    expect(verdicts).to_have_count(0)
    assert not stored().get("verdict")
    page.keyboard.press("Backspace")
    expect(verdicts).to_have_text("You have solved this one.")

    expect(exercise.press("reset").editor).to_contain_text("return ...")
    expect(verdicts).to_have_count(0)
    page.reload()
    exercise.box.locator(".lk-kept summary").click()
    expect(exercise.press("bringBack").editor).to_contain_text("log2")
    expect(verdicts).to_have_attribute("data-verdict", "passed")


def test_work_survives_two_tabs_a_closed_browser_and_the_other_language(
    address, browser, chromium_program, lend_python, tmp_path
):
    def launch():
        start = browser.browser_type.launch_persistent_context
        profile = start(tmp_path, executable_path=chromium_program, args=FLAGS)
        profile.set_default_timeout(PATIENCE)
        return profile

    with launch() as profile:
        first, second = profile.new_page(), profile.new_page()
        for tab in (first, second):
            tab.goto(address + PAGE)
        Exercise(lend_python(first)).press("check", RIGHT).is_judged("passed")
        quiz = second.locator("[data-quiz]").first
        quiz.locator(".lk-cell:not([data-right]) summary").first.press("Enter")
        quiz.locator("[data-right] summary").click()
        expect(Exercise(second).editor).to_contain_text("log2")
        for tab in (first, second):
            expect(tab.locator(".lk-standing").first).to_contain_text("Done on this page: 2 of")
    with launch() as profile:
        page = profile.new_page()
        page.goto(address + PAGE.replace("book/", "ru/"))
        expect(Exercise(page).editor).to_contain_text("log2")
        expect(Exercise(page).output).to_have_text("Эту задачу вы уже решили.")
        expect(page.locator("[data-quiz]").first).to_have_attribute("data-first", "failed")
        expect(page.locator(".lk-standing a").first).to_contain_text("Задача 1")


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "for (let n = 2 ** 22, k = 0; n >= 1; k++) "
        "try { localStorage.setItem(k, 'x'.repeat(n)) } catch { n /= 2 }",
    ],
)
def test_full_or_blocked_storage_gets_a_message_and_an_export(address, visit, fault):
    page = visit(address + PAGE)
    page.evaluate(f"() => {{ {fault} }}")
    Exercise(page).editor.fill("my_work = 1")
    notice = page.locator(".lk-notice")
    expect(notice).to_contain_text("storage is full or blocked")
    file = downloaded(page, notice.locator("[data-action=export]").click).path()
    assert "my_work" in file.read_text("utf-8")


def test_from_disk_run_says_what_to_do_and_the_download_has_the_students_code(site, visit):
    page = visit(site / PAGE)
    expect(Exercise(page).press("check", RIGHT).output).to_contain_text("lecturekit serve")
    download = downloaded(page, page.locator("[data-action=download]").click)
    assert download.suggested_filename == "3_3_exercises.ipynb"
    notebook = nbformat.read(download.path(), as_version=4)
    execute(notebook, download.suggested_filename)
    [answer] = [cell for cell in notebook.cells if 'check("impurities",' in cell.source]
    assert answer.outputs[-1].data["text/plain"].startswith("Right.")


def test_the_sites_own_downloads_lead_to_a_running_notebook(address, visit, tmp_path):
    page = visit(f"{address}ru/install.html")
    for link in page.locator("#downloads a[download]").all():
        download = downloaded(page, link.click)
        download.save_as(tmp_path / download.suggested_filename)
    [wheel], [notebooks] = tmp_path.glob("*.whl"), tmp_path.glob("*.zip")
    assert wheel.name in page.inner_text("article")
    assert notebooks.name in page.inner_text("article")
    text = zipfile.Path(notebooks, "notebooks/3_3_exercises.ipynb").read_text("utf-8")
    code = "\n".join(c.source for c in nbformat.reads(text, 4).cells if c.cell_type == "code")

    venv.create(tmp_path / "env")
    python = [tmp_path / "env" / "bin" / "python", "-I"]
    before = subprocess.run([*python, "-c", code], capture_output=True, encoding="utf-8")
    assert f"%pip install {wheel.name}[book]" in before.stderr
    # Its other dependencies are installed by .ci/wheel; these exercises need only NumPy.
    pip = [sys.executable, "-m", "pip", "--python", python[0]]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-compile", wheel, "numpy"], check=True)
    subprocess.run([*python, "-c", code], cwd=tmp_path, check=True)
    copy = [*python, "-m", "lecturekit", "notebooks", tmp_path / "copied", "--lang", "ru"]
    subprocess.run(copy, check=True)
    assert (tmp_path / "copied" / "3_3_exercises.ipynb").read_text("utf-8") == text


def test_a_repository_gives_links_to_colab_and_binder(address, visit):
    page = visit(address + PAGE)
    assert page.locator(".lk-launch a").count() == 0
    configured = 'lecturekit.course.repository = "https://github.com/some/course";'
    page.route("**/course.js*", lambda route: route.fulfill(body=route.fetch().text() + configured))
    page.reload()
    assert [link.get_attribute("href") for link in page.locator(".lk-launch a").all()] == [
        "https://colab.research.google.com/github/some/course/blob/main/book/3_3_exercises.ipynb",
        "https://mybinder.org/v2/gh/some/course/main?labpath=book%2F3_3_exercises.ipynb",
    ]
