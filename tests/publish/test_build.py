"""The build command on a two-page course, with a copy of the package."""

import os
import shutil
import signal
import subprocess
import sys
import time

import matplotlib
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit._files import PACKAGE, ROOT
from tools.pages.notebook import KERNEL

pytestmark = pytest.mark.slow


class Course:
    """A copy of the package with a page in each language, and a folder to work in."""

    def __init__(self, top):
        self.root, self.work = top / "курс copy", top / "моя папка"
        self.site = self.work / "_build" / "html"

    def create(self):
        skip = shutil.ignore_patterns("__pycache__")
        shutil.copytree(PACKAGE, self.root / "lecturekit", ignore=skip)
        self.work.mkdir()
        (self.root / "book" / "ru").mkdir(parents=True)
        for name in ("pyproject.toml", "README.md", "_config.yml", "book/ru/_edition.yml"):
            shutil.copy(ROOT / name, self.root / name)
        (self.root / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
        (self.root / "book" / "ru" / "_toc.yml").write_text("format: jb-book\nroot: index\n")
        self.write("import lecturekit\nprint('version', lecturekit.__version__)")
        self.write("print('привет')", folder="book/ru")

    def set_version(self, version):
        with (self.root / "lecturekit" / "__init__.py").open("a") as file:
            file.write(f"__version__ = '{version}'\n")

    def write(self, code, prose="", folder="book"):
        cells = [new_markdown_cell(f"# Title\n\n{prose}"), new_code_cell(code)]
        notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.root / folder / "index.ipynb")

    def start(self, *command, cwd=None):
        return subprocess.Popen(
            command,
            cwd=cwd or self.work,
            env=os.environ | {"PYTHONPATH": str(self.root), "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def start_build(self, *options):
        return self.start(sys.executable, "-m", "lecturekit", "build", *options)

    def build(self, *options):
        with self.start_build(*options) as process:
            output = process.communicate()[0]
        return process.returncode, output


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    """The course, built in both languages; what the command printed; and its files before."""
    course = Course(tmp_path_factory.mktemp("built"))
    course.create()
    before = snapshot(course.root)
    status, output = course.build()
    assert status == 0, output
    return course, output, before


@pytest.fixture
def course(first_build, tmp_path):
    """A copy of the built course, with its site and its cache."""
    shutil.copytree(first_build[0].root.parent, tmp_path, dirs_exist_ok=True)
    return Course(tmp_path)


def test_a_build_runs_both_editions_and_leaves_the_course_alone(first_build):
    course, output, before = first_build
    assert "en/index.ipynb: running" in output
    assert str(course.site / "index.html") in output
    assert "привет" in (course.site / "ru" / "index.html").read_text("utf-8")
    assert snapshot(course.root) == before


def test_a_rebuild_reuses_outputs_and_removes_only_its_own_files(course):
    (course.site / "ru" / "notes.txt").write_text("mine")
    assert "en/index.ipynb: unchanged" in course.build("--lang", "en")[1]
    assert list(snapshot(course.site / "ru")) == [course.site / "ru" / "notes.txt"]
    assert "lk-twin" not in (course.site / "book" / "index.html").read_text("utf-8")


def test_a_plot_is_a_scene_until_raw_matplotlib_touches_it(course):
    course.write("""import matplotlib.pyplot as plt
from lecturekit import plots
for ax in plots.row(2):
    plots.points([[0, 1]], [0], ax=ax).set_title("ours")
plt.show()
plots.points([[0, 1]], [0]).axvspan(0, 1)
plt.show()""")
    status, output = course.build("--lang", "en")
    assert status == 0, output
    html = (course.site / "book" / "index.html").read_text("utf-8")
    assert (html.count("data-figure"), html.count('"title":"ours"')) == (1, 2)
    assert html.count('src="../_images/') == 1
    assert 'data-place="desktop"' in html


def test_without_the_runtime_the_book_builds_for_a_reader_but_not_in_a_job(course, monkeypatch):
    def refusal():
        command = [sys.executable, ROOT / "tools" / "whole_site.py", course.site]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 1  # this course never has slides
        return done.stderr

    assert "without Run" not in refusal()
    monkeypatch.setenv("MPLCONFIGDIR", matplotlib.get_cachedir())  # its fonts take long to list
    monkeypatch.setenv("XDG_CACHE_HOME", str(course.work / "empty cache"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))  # it has no npm
    monkeypatch.setenv("CI", "true")
    before = snapshot(course.site)
    status, output = course.build()
    assert status == 1
    assert "would lack Run and slides: npm was not found" in output
    monkeypatch.delenv("CI")
    assert course.build("--require-runtime")[0] == 1
    assert snapshot(course.site) == before

    status, output = course.build()
    assert status == 0, output
    assert "built without Run and without slides" in output
    assert "The pages in book/ were built without Run." in refusal()


def test_a_failure_or_an_interruption_names_the_cell_and_keeps_the_site(course):
    before = snapshot(course.site)

    course.write("1 / 0")
    status, output = course.build()
    assert status == 1
    assert "en/index.ipynb failed in cell 2 of 2, which starts with '1 / 0'" in output
    assert "ZeroDivisionError" in output

    course.write("1", prose="![A warning is an error](missing.png)")
    status, output = course.build("--lang", "en")
    assert status == 1
    assert "missing.png" in output

    for sign in (signal.SIGINT, signal.SIGTERM):
        started = course.work / sign.name
        course.write(f"import time\nopen({str(started)!r}, 'w').close()\ntime.sleep(300)")
        with course.start_build("--lang", "en") as process:
            while not started.exists():
                assert process.poll() is None
                time.sleep(0.1)
            process.send_signal(sign)
            output = process.communicate(timeout=200)[0]
        assert process.returncode == 130
        assert "en/index.ipynb was stopped in cell 2 of 2" in output
        assert "Traceback" not in output
    assert snapshot(course.site) == before


def test_a_changed_package_gives_fresh_outputs_in_plain_jupyter_book_too(course):
    program = shutil.which("jupyter-book", path=os.path.dirname(sys.executable))
    page = course.root / "_build" / "html" / "book" / "index.html"
    for version in ("8.8", "9.9"):
        course.set_version(version)
        with course.start(program, "build", "-W", ".", cwd=course.root) as process:
            output = process.communicate()[0]
        assert process.returncode == 0, output
        assert f"version {version}" in page.read_text("utf-8")

    # The command has the first build's outputs in its cache, and may replace the other's site.
    course.set_version("7.7")
    status, output = course.build("--lang", "en", "--out", page.parents[1])
    assert status == 0, output
    assert "version 7.7" in page.read_text("utf-8")
