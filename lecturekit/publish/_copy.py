"""Hands the notebooks to a student."""

import os
from pathlib import Path

from lecturekit._files import PAGES, CommandError, check_outside_package, notebooks, write_whole


def copy_notebooks(folder: Path, language: str, to_teach: bool = False) -> list[str]:
    """Copy those that the folder lacks, and say what became of each."""
    check_outside_package(folder)
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file; name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    files = {path.name: path for path in notebooks(language)}
    if to_teach:
        deeper = [
            p
            for part in ("slides", "homework")
            for p in sorted(PAGES[language].glob(f"{part}/*.ipynb"))
        ]
        files |= {f"{path.parent.name}/{path.name}": path for path in deeper}
        files |= {
            "api.md": PAGES["en"] / "api.md",
            "_edition.yml": PAGES[language] / "_edition.yml",
        }
    return [f"{_copy(path, folder / name):<22}{name}" for name, path in files.items()]


def _copy(source: Path, target: Path) -> str:
    content = source.read_bytes()
    if os.path.lexists(target):
        same = target.is_file() and target.read_bytes() == content
        return "already there" if same else "kept yours (differs)"
    target.parent.mkdir(exist_ok=True)
    write_whole(target, content)
    return "copied"
