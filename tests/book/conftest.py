import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import quote

import pytest

from lecturekit._files import ROOT
from lecturekit.publish._serve import server


@pytest.fixture(scope="session")
def site(tmp_path_factory, chromium_program, worker_id):
    """Both editions and their PDFs, built once for all workers by the command that users run.

    LECTUREKIT_SITE names a site to test in its place, which saves the build while you work.
    """
    if built := os.environ.get("LECTUREKIT_SITE"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, outcome = shared / "под папка" / "course", shared / "build-status"
    try:
        folder.parent.mkdir()
    except FileExistsError:
        while not outcome.exists() or not outcome.read_text():
            time.sleep(1)
    else:
        command = [sys.executable, "-m", "lecturekit", "build", "--pdf", "--out", folder]
        outcome.write_text(str(subprocess.run(command, cwd=ROOT).returncode))
    assert outcome.read_text() == "0", "The book did not build."
    return folder


@pytest.fixture(scope="session")
def address(site):
    """The site over HTTP, under a sub-path, as on GitHub Pages."""
    with server(site.parents[1], 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/{quote(site.parent.name)}/{quote(site.name)}/"
        running.shutdown()
