"""Where the course's sources are, in a clone and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent

# The folder with each edition's _toc.yml, and the folder with its pages.
SOURCES = {"en": ROOT, "ru": ROOT / "book" / "ru"}
PAGES = {"en": ROOT / "book", "ru": ROOT / "book" / "ru"}


class PublishError(Exception):
    """A failure whose message is all that the user needs to see."""


def notebooks(language: str) -> list[Path]:
    return sorted(PAGES[language].glob("*.ipynb"))


def check_outside_package(folder: Path) -> None:
    if folder.resolve().is_relative_to(PACKAGE.resolve()):
        raise PublishError(
            f"{folder.resolve()} is inside the package; choose a folder of your own."
        )
