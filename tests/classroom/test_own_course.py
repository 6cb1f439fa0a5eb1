"""docs/teaching.md, followed from the wheel and far from the checkout."""

import csv
import os
import re
import subprocess
import sys
import sysconfig
import threading

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lecturekit._files import ROOT
from lecturekit.publish._serve import server
from tools.pages.notebook import KERNEL

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "teaching.md").read_text("utf-8")
DECLARATIONS, OWN_CELL, _ = re.findall(r"(?s)```python\n(.*?)```", MANUAL)
KEPT = {"index", "3_1_reading_weights"}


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

    run("pip", "install", "--no-deps", "--ignore-installed", ROOT)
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
    (folder / "my_exercises.py").write_text(DECLARATIONS)
    (folder / "rain.csv").write_text("3\n4\n")
    (folder / "marks.csv").write_text("private")
    write(
        folder / "3_1_rain.ipynb",
        new_markdown_cell("# Rain"),
        new_code_cell("import numpy as np\n\nprint('sum:', np.loadtxt('rain.csv').sum())"),
        new_markdown_cell("## The odds of rain\n\nRain has the probability 0.9. Find its odds."),
        new_code_cell(OWN_CELL),
    )
    write(
        folder / "homework" / "mine.ipynb",
        new_markdown_cell("## Snow\n\nSnow has the probability `chance`. Find its `snow_odds`."),
        new_code_cell('snow_odds = ...\n\ncheck("snow", snow_odds)'),
    )
    return folder


def test_an_edited_course_is_published_and_its_own_exercise_runs(run, course, visit):
    before = {path: path.read_bytes() for path in course.rglob("*.ipynb")}
    run("lecturekit", "build", course.name, cwd=course.parent)
    site = course.parent / "_build" / "html"
    assert {path: path.read_bytes() for path in course.rglob("*.ipynb")} == before
    assert "A remark of my own." in (site / "3_1_reading_weights.html").read_text("utf-8")
    assert not (site / "3_1_step_size.html").exists()
    assert not list(site.rglob("marks.csv"))

    with server(site, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{running.server_port}/index.html")
        page.locator(".bd-sidebar-primary").get_by_role("link", name="Rain").click()
        page.locator("[data-place=browser] [data-action=run]").first.click()
        expect(page.locator(".lk-output").first).to_contain_text("sum: 7.0", timeout=90_000)
        box = page.locator("[data-exercise=rain]")
        for answer, words in [("1 / 9", "odds against"), ("9", "Right.")]:
            box.get_by_role("textbox").press("ControlOrMeta+a")
            page.keyboard.insert_text(OWN_CELL.split("check(")[0].replace("...", answer))
            box.locator("[data-action=check]").click()
            expect(box.locator("[data-verdict]")).to_contain_text(words, timeout=60_000)
        expect(page.locator(".lk-standing").first).to_contain_text("1 of 1")
        running.shutdown()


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
    text = text.replace("rain_odds = ...", "rain_odds = 1 / 9")
    text = text.replace("snow_odds = ...", "snow_odds = chance / (1 - chance)")
    (tmp_path / "week" / "submissions" / "A.ipynb").write_text(text, "utf-8")
    assert "odds against" in run("lecturekit", "grade", "week", cwd=tmp_path)
    [row] = csv.DictReader((tmp_path / "week" / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["rain"], row["snow"], row["score"]) == ("0", "1", "1")
