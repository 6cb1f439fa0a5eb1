"""A lecturer's copied course still builds, and their homework is graded as it was."""

import csv
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

V2 = Path(__file__).parent / "v2"


def lecturekit(*arguments, cwd):
    command = [sys.executable, "-m", "lecturekit", *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def grades(week):
    return list(csv.DictReader((week / "grades.csv").read_text("utf-8-sig").splitlines()))


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(V2 / "course.zip") as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def week(course):
    folder = course.with_name("week")
    with zipfile.ZipFile(V2 / "homework.zip") as archive:
        archive.extractall(folder)
    # The file names the place where its course lay.
    text = (folder / "homework.json").read_text("utf-8")
    text = text.replace("/home/lecturer/course", course.as_posix())
    (folder / "homework.json").write_text(text, "utf-8")
    return folder


def test_a_copied_course_builds_with_its_edit_its_data_and_its_exercise(course):
    before = snapshot(course)
    lecturekit("build", "course", "--out", "site", cwd=course.parent)
    site = course.with_name("site")
    assert "A remark of my own." in (site / "3_2_many_classes.html").read_text("utf-8")
    assert "data-explorer=" in (site / "index.html").read_text("utf-8")
    own_page = (site / "3_1_rain.html").read_text("utf-8")
    assert "sum: 7.0" in own_page
    assert 'data-exercise="rain"' in own_page
    assert (site / "slides" / "3_4.html").exists()
    assert snapshot(course).items() >= before.items()


def test_a_graded_homework_gets_the_same_grades_with_or_without_its_cache(week):
    stored, handed_in = grades(week), snapshot(week / "submissions")
    assert [row["score"] for row in stored] == ["7", "2", ""]
    lecturekit("grade", "week", cwd=week.parent)
    assert grades(week) == stored
    shutil.rmtree(week / ".graded")
    assert "odds against" in lecturekit("grade", "week", cwd=week.parent)
    assert grades(week) == stored
    assert snapshot(week / "submissions") == handed_in


def test_a_late_student_joins_it_and_changes_nobodys_handout(week):
    before = snapshot(week / "handouts")
    with (week / "roster.csv").open("a", encoding="utf-8") as roster:
        roster.write("Student D\n")
    lecturekit("homework", "week/roster.csv", "--out", "week", cwd=week.parent)
    after = snapshot(week / "handouts")
    assert "snow_odds" in after.pop(week / "handouts" / "Student_D.ipynb").decode()
    assert after == before
