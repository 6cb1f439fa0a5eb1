"""Four real data sets, and seeded toys small enough to draw."""

from lecturekit.datasets._flights import load_flights
from lecturekit.datasets._real import Dataset, load_breast_cancer, load_hypothyroid, load_penguins
from lecturekit.datasets._toys import (
    make_blobs,
    make_diagonal,
    make_moons,
    make_rare_disease,
    make_xor,
)

__all__ = [
    "Dataset",
    "load_breast_cancer",
    "load_flights",
    "load_hypothyroid",
    "load_penguins",
    "make_blobs",
    "make_diagonal",
    "make_moons",
    "make_rare_disease",
    "make_xor",
]
