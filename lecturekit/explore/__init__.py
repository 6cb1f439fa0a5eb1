"""Pictures to take hold of, in a notebook and in the site.

The functions are the course's explorers, which lie in ``book/explorers/``. The classes and
:func:`axis` are what they are made of, and make one of your own: start at :class:`Explorer`.
"""

import inspect
from typing import TYPE_CHECKING, Any

from lecturekit import course
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._model import Choice, Dial, Event, Model, Slider
from lecturekit.explore._objects import Objects
from lecturekit.explore._scene import COLOURS, Panel, Scene, axis, number, round_numbers

if TYPE_CHECKING:
    # Where the wheel has them, for an editor that completes names without running anything.
    from lecturekit._course.book.explorers import *  # type: ignore  # noqa: F403

_CLASSES = ["Choice", "Dial", "Event", "Explorer", "Model", "Objects", "Panel", "Scene", "Slider"]
_ENGINE = [*_CLASSES, "COLOURS", "axis", "number", "round_numbers"]


def _explorers() -> dict[str, Any]:
    """Loaded at first use, since they import this module."""
    return dict(inspect.getmembers(course.load("explorers"), inspect.isfunction))


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name.startswith("_") or name not in _explorers():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _explorers()[name]


def __dir__() -> list[str]:
    return sorted([*_ENGINE, *_explorers()])
