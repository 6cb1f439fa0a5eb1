"""Version 1, which the book and the explorers are measured against."""

import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

from lecturekit._files import ROOT

VERSION_1 = "3a97d55"


def unpack_version_1(folder: Path, *paths: str) -> Path:
    """Its ``paths``, or all of it."""
    command = ["git", "archive", "--format=zip", VERSION_1, *paths]
    zipfile.ZipFile(BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return folder
