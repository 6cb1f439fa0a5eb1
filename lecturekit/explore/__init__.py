"""Pictures with sliders: live widgets in a kernel, precomputed frames in the built book."""

from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._forest import forest
from lecturekit.explore._gradient_descent import gradient_descent
from lecturekit.explore._margins import margins
from lecturekit.explore._regularisation import regularisation
from lecturekit.explore._sigmoid import sigmoid

__all__ = [
    "Choice",
    "Explorer",
    "Slider",
    "forest",
    "gradient_descent",
    "margins",
    "regularisation",
    "sigmoid",
]
