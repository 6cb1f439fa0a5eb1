"""The course's figures. Each plot draws on ``ax``, or on a new figure, and returns the axes."""

from lecturekit.plots._plane import boundary, points, probability_surface
from lecturekit.plots._style import panels

__all__ = [
    "boundary",
    "panels",
    "points",
    "probability_surface",
]
