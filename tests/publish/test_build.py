"""The build command on a two-page course, with a copy of the package."""

import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit._files import ROOT
from tools.pages.notebook import KERNEL

pytestmark = pytest.mark.slow


class Course:
    def __init__(self, root):
        self.root, self.work = root, root.with_name("моя папка")
        self.site = self.work / "_build" / "html"
        self.work.mkdir()
        (root / "book" / "ru").mkdir(parents=True)
        for name in ("_config.yml", "book/ru/_edition.yml"):
            shutil.copy(ROOT / name, root / name)
        (root / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
        (root / "book" / "ru" / "_toc.yml").write_text("format: jb-book\nroot: index\n")
        self.write("import lecturekit\nprint('version', lecturekit.__version__)")
        self.write("print('привет')", folder="book/ru")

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


@pytest.fixture
def course(package_copy):
    return Course(package_copy)


def test_outputs_are_reused_until_the_package_changes(course):
    before = snapshot(course.root)
    status, output = course.build()
    assert status == 0, output
    assert "en/index.ipynb: running" in output
    assert str(course.site / "index.html") in output
    assert "привет" in (course.site / "ru" / "index.html").read_text("utf-8")
    assert snapshot(course.root) == before

    (course.site / "ru" / "notes.txt").write_text("mine")
    assert "en/index.ipynb: unchanged" in course.build("--lang", "en")[1]
    assert list(snapshot(course.site / "ru")) == [course.site / "ru" / "notes.txt"]
    assert "lk-twin" not in (course.site / "book" / "index.html").read_text("utf-8")

    with (course.root / "lecturekit" / "__init__.py").open("a") as file:
        file.write("__version__ = '9.9'\n")
    assert course.build("--lang", "en")[0] == 0
    assert "version 9.9" in (course.site / "book" / "index.html").read_text("utf-8")


def test_a_failure_or_an_interruption_names_the_cell_and_keeps_the_site(course):
    assert course.build("--lang", "ru")[0] == 0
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
            output = process.communicate(timeout=60)[0]
        assert process.returncode == 130
        assert "en/index.ipynb was stopped in cell 2 of 2" in output
        assert "Traceback" not in output
    assert snapshot(course.site) == before


def test_plain_jupyter_book_builds_a_fresh_site_that_the_command_can_replace(course):
    program = shutil.which("jupyter-book", path=os.path.dirname(sys.executable))
    page = course.root / "_build" / "html" / "book" / "index.html"
    for version in ("8.8", "9.9"):
        with (course.root / "lecturekit" / "__init__.py").open("a") as file:
            file.write(f"__version__ = '{version}'\n")
        with course.start(program, "build", "-W", ".", cwd=course.root) as process:
            output = process.communicate()[0]
        assert process.returncode == 0, output
        assert f"version {version}" in page.read_text("utf-8")
    status, output = course.build("--lang", "en", "--out", page.parents[1])
    assert status == 0, output
