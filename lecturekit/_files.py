"""Where the course's sources are, in a clone and in a wheel, and how a command writes files."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent

# The folder with each edition's _toc.yml, and the folder with its pages.
SOURCES = {"en": ROOT, "ru": ROOT / "book" / "ru"}
PAGES = {"en": ROOT / "book", "ru": ROOT / "book" / "ru"}


class CommandError(Exception):
    """A failure whose message is all that the user needs to see."""


def notebooks(language: str) -> list[Path]:
    return sorted(PAGES[language].glob("*.ipynb"))


def check_outside_package(folder: Path) -> None:
    if folder.resolve().is_relative_to(PACKAGE.resolve()):
        raise CommandError(
            f"{folder.resolve()} is inside the package; choose a folder of your own."
        )


def write_whole(target: Path, content: bytes) -> None:
    """Whole or not at all, or a later run would keep half a notebook as a student's own."""
    # A name for each process, since two kernels may write one file at once.
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.unfinished")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
