"""docs/teaching.md and docs/explorers.md, followed from the wheel and far from the checkout."""

import csv
import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import jedi
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lecturekit._files import ROOT
from tools.jupyterlab import PATIENCE, jupyterlab, wait_for_kernel
from tools.pages.notebook import KERNEL
from tools.serving import served

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "teaching.md").read_text("utf-8")
DECLARATIONS, OWN_CELL, _ = re.findall(r"(?s)```python\n(.*?)```", MANUAL)
EXPLORER, EXPLORER_CELL, SLIDE = re.findall(
    r"(?s)```(?:python|markdown)\n(.*?)```", (ROOT / "docs" / "explorers.md").read_text("utf-8")
)
KEPT = {"index", "3_1_reading_weights"}
# In the copy's own checker, solver and explorer: the file, and what is replaced by what.
EDITS = [
    ("exercises/chapter_3_1.py", "These are the odds against.", "My own advice."),
    ("homework/__init__.py", "*chapter_3_1.PROBLEMS", "chapter_3_1.PROBLEMS[0]"),
    ("explorers/moving_threshold.py", '_("recall")', '"my recall"'),
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a module in an environment that has the wheel, and borrows only its dependencies."""
    top = tmp_path_factory.mktemp("lecturer")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", top / "env"], check=True)
    [packages] = top.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    def run(*arguments, cwd=top):
        command = [top / "env" / "bin" / "python", "-m", *arguments]
        path = {"PATH": f"{top / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(
            command, cwd=cwd, env=os.environ | path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run.python = top / "env" / "bin" / "python"
    run("pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", ROOT)
    assert (packages / "lecturekit" / "_course" / "book" / "index.ipynb").exists()
    return run


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": KERNEL}), path)


@pytest.fixture(scope="module")
def course(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teaching") / "мой курс"
    run("lecturekit", "notebooks", folder, "--teach")
    for path in folder.glob("*.ipynb"):
        if path.stem not in KEPT:
            path.unlink()
    lesson = nbformat.read(folder / "3_1_reading_weights.ipynb", 4)
    lesson.cells.insert(2, new_markdown_cell("A remark of my own."))
    nbformat.write(lesson, folder / "3_1_reading_weights.ipynb")
    for name, old, new in EDITS:
        text = (folder / name).read_text("utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new), "utf-8")
    (folder / "exercises" / "exam.py").write_text("private = True")
    (folder / "my_explorer.py").write_text(EXPLORER)
    write(folder / "3_1_line.ipynb", new_markdown_cell("# A line"), new_code_cell(EXPLORER_CELL))
    write(folder / "slides" / "mine.ipynb", new_markdown_cell(SLIDE))
    (folder / "my_exercises.py").write_text(DECLARATIONS)
    (folder / "rain.csv").write_text("3\n4\n")
    (folder / "marks.csv").write_text("private")
    write(
        folder / "3_1_rain.ipynb",
        new_markdown_cell("# Rain"),
        new_code_cell("import numpy as np\n\nprint('sum:', np.loadtxt('rain.csv').sum())"),
        new_markdown_cell("## The odds of rain\n\nRain has the probability 0.9. Find its odds."),
        new_code_cell(OWN_CELL),
        new_markdown_cell("## The book's exercise"),
        new_code_cell('answer = ...\n\ncheck("odds", answer)'),
    )
    write(
        folder / "homework" / "mine.ipynb",
        new_markdown_cell("## Snow\n\nSnow has the probability `chance`. Find its `snow_odds`."),
        new_code_cell('snow_odds = ...\n\ncheck("snow", snow_odds)'),
    )
    return folder


@pytest.fixture(scope="module")
def site(run, course):
    before = {path: path.read_bytes() for path in course.rglob("*.*") if path.is_file()}
    run("lecturekit", "build", course.name, cwd=course.parent)
    assert {path: path.read_bytes() for path in before} == before
    return course.parent / "_build" / "html"


@pytest.fixture(scope="module")
def own_address(site):
    with served(site) as address:
        yield address


def drag_the_line_to_its_goal(page):
    """To the slope 1.8, which is no stop of the slider, so Python must answer."""
    root = page.locator("[data-explorer=fit_by_hand]")
    expect(root.locator(".lk-readings")).to_contain_text("12.59", timeout=PATIENCE)
    root.scroll_into_view_if_needed()
    knob = root.locator("[data-drag]").bounding_box()
    x, y = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
    ticks = [root.locator("text").get_by_text(at, exact=True).last for at in ("6", "8")]
    two_units = ticks[0].bounding_box()["y"] - ticks[1].bounding_box()["y"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - two_units * (7.2 - 2) / 2, steps=3)
    page.mouse.up()
    expect(root.locator(".lk-goal")).to_contain_text("Done", timeout=PATIENCE)


def test_the_site_has_the_edits_and_nothing_private(site):
    assert "A remark of my own." in (site / "3_1_reading_weights.html").read_text("utf-8")
    assert "my recall" in (site / "index.html").read_text("utf-8")
    assert not (site / "3_1_step_size.html").exists()
    archives = [*site.glob("_downloads/*.zip"), *site.glob("_runtime/lecturekit-*.zip")]
    assert len(archives) == 2
    for archive in archives:
        with zipfile.ZipFile(archive) as opened:
            names = "\n".join(opened.namelist())
        assert "my_explorer.py" in names
        assert "lecturekit-course.json" in names
        assert not re.search(r"marks.csv|exam.py|homework/", names)
    assert not list(site.rglob("marks.csv"))


def test_its_pages_run_with_its_own_data_exercise_and_checkers(own_address, visit):
    page = visit(f"{own_address}index.html")
    page.locator(".bd-sidebar-primary").get_by_role("link", name="Rain").click()
    page.locator("[data-place=browser] [data-action=run]").first.click()
    expect(page.locator(".lk-output").first).to_contain_text("sum: 7.0", timeout=PATIENCE)
    for name, code, words in [
        ("rain", OWN_CELL.split("check(")[0].replace("...", "1 / 9"), "odds against"),
        ("rain", OWN_CELL.split("check(")[0].replace("...", "9"), "Right."),
        ("odds", "answer = [0.25, 0, 0]", "My own advice."),
    ]:
        box = page.locator(f"[data-exercise={name}]")
        box.get_by_role("textbox").press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
        box.locator("[data-action=check]").click()
        expect(box.locator("[data-verdict]")).to_contain_text(words, timeout=PATIENCE)
    expect(page.locator(".lk-standing").first).to_contain_text("1 of 2")


@pytest.mark.parametrize("place", ["3_1_line.html", "slides/mine.html"])
def test_ones_own_explorer_is_dragged_in_the_site_and_on_a_slide(own_address, visit, place):
    drag_the_line_to_its_goal(visit(own_address + place))


def test_ones_own_explorer_and_the_copys_are_used_in_jupyterlab(run, course, visit):
    theirs = "from lecturekit import explore\nexplore.threshold()"
    extensions = os.path.join(sys.prefix, "share", "jupyter")  # they came with the dependencies
    with jupyterlab(course, run.python, JUPYTER_PATH=extensions) as url_of:
        page = visit(url_of("try.ipynb", [new_code_cell(EXPLORER_CELL), new_code_cell(theirs)]))
        wait_for_kernel(page)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        readings = page.locator("[data-explorer=threshold] .lk-readings")
        expect(readings).to_contain_text("my recall", timeout=PATIENCE)
        drag_the_line_to_its_goal(page)
        page.close()


def test_an_editor_finds_the_explorers_in_the_wheel_without_running_it(run, tmp_path):
    script = jedi.Script(
        "from lecturekit import explore\nexplore.sigm",
        project=jedi.Project(tmp_path, environment_path=run.python),
    )
    [found] = script.complete()
    assert "Slide and steepen" in found.docstring()


def test_ones_own_exercise_counts_in_progress(run, course):
    code = OWN_CELL.replace("...", "9") + "from lecturekit.exercises import progress\n"
    (course / "session.py").write_text(f"{code}print(progress('3.1'))")
    assert re.search(r"(?s)Solved: 1 of.*rain +✓", run("session", cwd=course))


def test_ones_own_exercises_are_handed_out_and_graded(run, course, tmp_path):
    (tmp_path / "roster.csv").write_text("name\nA\n")
    options = ["--out", "week", "--chapters", "3.1", "--course", course]
    run("lecturekit", "homework", "roster.csv", *options, cwd=tmp_path)
    text = (tmp_path / "week" / "handouts" / "A.ipynb").read_text("utf-8")
    assert "my_exercises" not in text
    assert text.count("## Problem") == 3  # the one that the copy has kept, and two of its own
    text = text.replace("rain_odds = ...", "rain_odds = 1 / 9")
    text = text.replace("snow_odds = ...", "snow_odds = chance / (1 - chance)")
    (tmp_path / "week" / "submissions" / "A.ipynb").write_text(text, "utf-8")
    assert "odds against" in run("lecturekit", "grade", "week", cwd=tmp_path)
    [row] = csv.DictReader((tmp_path / "week" / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["rain"], row["snow"], row["score"]) == ("0", "1", "1")
