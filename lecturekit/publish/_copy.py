"""Hands the notebooks to a student, or the whole course to a lecturer."""

import json
import os
from pathlib import Path

from lecturekit import course
from lecturekit._files import PAGES, CommandError, check_outside_package, notebooks, write_whole


def copy_notebooks(folder: Path, language: str, to_teach: bool = False) -> list[str]:
    """Copy those that the folder lacks, and say what became of each."""
    check_outside_package(folder)
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file; name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    files = {path.name: path.read_bytes() for path in notebooks(language)}
    if to_teach:
        files |= _for_teaching(language)
    return [f"{_copy(content, folder / name):<22}{name}" for name, content in files.items()]


def _for_teaching(language: str) -> dict[str, bytes]:
    code = [f"{part}/{name}" for part in course.PARTS for name in ("*.py", "*.csv.gz", "ru.json")]
    wanted = [
        (PAGES[language], ["slides/*.ipynb", "homework/*.ipynb", "_edition.yml"]),
        (PAGES["en"], ["api.md", *code]),
    ]
    files = {
        path.relative_to(top).as_posix(): path.read_bytes()
        for top, patterns in wanted
        for pattern in patterns
        for path in sorted(top.glob(pattern))
    }
    # Last, so that the code of a half-made copy is not used.
    return files | {course.MARKER: f"{json.dumps(course.FORMAT)}\n".encode()}


def _copy(content: bytes, target: Path) -> str:
    if os.path.lexists(target):
        same = target.is_file() and target.read_bytes() == content
        return "already there" if same else "kept yours (differs)"
    target.parent.mkdir(exist_ok=True)
    write_whole(target, content)
    return "copied"
