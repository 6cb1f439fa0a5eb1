"""Pictures to take hold of, in a notebook and in the site.

The functions are the course's explorers, which lie in ``book/explorers/``. The classes and
:func:`axis` are what they are made of, and make one of your own: start at :class:`Explorer`.
"""

from typing import TYPE_CHECKING

from lecturekit import course
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._model import Choice, Dial, Event, Model, Scene, Slider
from lecturekit.scene import COLOURS, Objects, Panel, axis, number, round_numbers

if TYPE_CHECKING:
    # Where the wheel has them, for an editor that completes names without running anything.
    from lecturekit._course.book.explorers import *  # type: ignore  # noqa: F403

_CLASSES = ["Choice", "Dial", "Event", "Explorer", "Model", "Objects", "Panel", "Scene", "Slider"]
__getattr__, __dir__ = course.offer(
    "explorers", __name__, [*_CLASSES, "COLOURS", "axis", "number", "round_numbers"]
)
