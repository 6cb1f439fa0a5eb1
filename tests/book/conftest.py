import fcntl
import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from lecturekit._files import ROOT
from lecturekit._inpage import run
from lecturekit._inpage.session import Session
from tests.browsing import Visitor, start_python
from tools.serving import served

BORROW = """() => void Object.assign(lecturekit.python, {
  obstacle: null,
  idle: () => true,
  async call(target, request, onPrint) {
    const { printed, reply } = JSON.parse(await borrowedPython([target, JSON.stringify(request)]));
    for (const piece of printed) onPrint?.(...piece);
    return reply;
  },
})"""
LEND = """async ([target, request]) => {
  const printed = [], print = (...piece) => printed.push(piece);
  const reply = await lecturekit.python.call(target, JSON.parse(request), print);
  return JSON.stringify({ printed, reply });
}"""


@pytest.fixture(scope="session")
def site(tmp_path_factory, chromium_program, worker_id):
    """Both editions and their PDFs, built once for all workers by the command that users run.

    LECTUREKIT_SITE names a site to test in its place, which saves the build while you work.
    """
    if built := os.environ.get("LECTUREKIT_SITE"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, log = shared / "под папка" / "course", shared / "build.log"
    done = shared / "build.done"
    # The system frees this lock when its holder ends, however that happens.
    with (shared / "build.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            command = [sys.executable, "-m", "lecturekit", "build", "--pdf", "--out", folder]
            with log.open("w") as output:
                build = subprocess.run(command, cwd=ROOT, stdout=output, stderr=output)
            if build.returncode == 0:
                done.touch()
    if not done.exists():
        pytest.fail(f"The book did not build.\n{log.read_text('utf-8')[-3000:]}", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def address(site):
    """The site over HTTP, under a sub-path, as on GitHub Pages."""
    with served(site.parents[1]) as top:
        yield f"{top}{quote(site.parent.name)}/{quote(site.name)}/"


@pytest.fixture(scope="module")
def visitor(browser):
    """For pages that the tests of a module share."""
    visitor = Visitor(browser)
    yield visitor
    visitor.close()


@pytest.fixture(scope="module")
def lend_python(visitor, address):
    """Makes an open page use the Python of one shared tab, since starting its own takes seconds."""
    lender = start_python(visitor.open(f"{address}book/install.html"))
    borrowers = set()

    def lend(page):
        if page not in borrowers:
            page.expose_function("borrowedPython", lambda call: lender.evaluate(LEND, call))
            borrowers.add(page)
        page.evaluate(BORROW)
        return page

    return lend


@pytest.fixture
def desktop_python(monkeypatch):
    """Makes an open page use this process's Python. Gives a list of each run and its pieces."""
    monkeypatch.setattr(run, "SESSION", Session())

    def lend(page):
        runs = []

        def call(given):
            printed = []
            reply = json.loads(run.answer(*given, lambda *piece: printed.append(piece)))
            if given[0].endswith("run_cell"):
                runs.append((json.loads(given[1])["cells"][-1]["id"], printed))
            return json.dumps({"printed": printed, "reply": reply})

        page.expose_function("borrowedPython", call)
        page.evaluate(BORROW)
        return runs

    return lend
