"""Loads what belongs to the pages: their checkers, homework solvers, figures and explorers.

They lie in ``book/``, and in a lecturer's copy of it. This module serves as the package round
both folders, so ``lecturekit.course.explorers`` is the copy's if the copy has one.
"""

import inspect
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from lecturekit._files import PAGES, CommandError

FOR_PAGES = ("exercises", "explorers", "figures")
PARTS = (*FOR_PAGES, "homework")
# A folder is a copy only if it has this file, so that nobody's own exercises/ is taken for ours.
MARKER = "lecturekit-course.json"
FORMAT = {"format": "lecturekit-course", "version": 2}

__path__: list[str] = []


def is_copy(folder: Path) -> bool:
    return (folder / MARKER).is_file()


def use(folder: Path | None) -> None:
    """Look in this folder first, if it is a copy. A part that is already loaded stays."""
    copies = [folder.resolve()] if folder and is_copy(folder) else []
    __path__[:] = [str(path) for path in [*copies, PAGES["en"]]]


def folders() -> list[Path]:
    return [Path(path) for path in __path__]


def load(part: str) -> ModuleType:
    """Import one of `PARTS`."""
    for copy in folders()[:-1]:
        try:
            is_known = json.loads((copy / MARKER).read_bytes()) == FORMAT
        except ValueError:
            is_known = False
        if not is_known:
            raise CommandError(f"{copy / MARKER} is damaged, or comes from a newer lecturekit.")
    return import_module(f"{__name__}.{part}")


def offer(
    part: str, module: str, own: list[str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The ``__getattr__`` and ``__dir__`` with which a module offers a part's functions as its own.

    The part is loaded at first use, since it imports that module.
    """

    def functions() -> dict[str, Any]:
        return dict(inspect.getmembers(load(part), inspect.isfunction))

    def names() -> list[str]:
        return sorted([*own, *functions()])

    def find(name: str) -> Any:
        if name == "__all__":
            return names()
        if name.startswith("_") or name not in functions():
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return functions()[name]

    return find, names


# A notebook's kernel starts in the notebook's folder.
use(Path())
