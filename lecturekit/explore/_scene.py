"""What one state of an explorer looks like."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lecturekit.scene import Panel
from lecturekit.scene.engine import Json as Json


class Scene(NamedTuple):
    """What one state looks like."""

    panels: Sequence[Panel]
    """One to four."""
    readings: Mapping[str, str]
    """The key numbers, from label to text."""
    met: bool | np.bool_ = False
    """Whether the goal is met."""
    note: str = ""
    """A sentence for a state that needs explaining."""
