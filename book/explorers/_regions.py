"""A score over a panel's plane, as shaded bands."""

from collections.abc import Sequence

import numpy as np

from lecturekit.scene import COLOURS, Panel, outlines

from ._shared import Floats


def thinned(line: Floats, turn: float = 0.1) -> Floats:
    """A smooth line with a vertex only where it has turned by another ``turn`` radians."""
    dx, dy = np.diff(line, axis=0).T
    turned = np.abs(np.diff(np.unwrap(np.arctan2(dy, dx)))).cumsum()
    return line[np.r_[True, np.diff(turned // turn, prepend=0) > 0, True]]


def draw_scores(panel: Panel, places: Floats, scores: Floats, levels: Sequence[float]) -> None:
    """The boundary at a score of 0, with each side shaded again beyond each level."""
    for colour, sign in zip(COLOURS, (-1, 1), strict=False):
        for level in (0, *levels):
            panel.paths(outlines(places, sign * scores, level), colour, fill=0.1, width=0)
    panel.paths(outlines(places, scores, 0), width=1.6)
