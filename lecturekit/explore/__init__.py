"""Pictures with sliders: live widgets in a kernel, precomputed frames in the built book."""

from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer

__all__ = [
    "Choice",
    "Explorer",
    "Slider",
]
