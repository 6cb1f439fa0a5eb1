import subprocess
import sys

import pytest

from lecturekit.publish._course import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory, chromium_program):
    """Both editions and their PDFs, built by the command that users run."""
    folder = tmp_path_factory.mktemp("sites") / "под папка" / "course"
    command = [sys.executable, "-m", "lecturekit", "build", "--pdf", "--out", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder
