"""Random inputs for the exercises: unsorted, often tied, and short enough to read in a message."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[Any]
Rows = tuple[Floats, Ints]
# The answer to a calculation, by the names of its variables.
Parts = dict[str, Any]


def values(rng: Generator, *shape: int) -> Floats:
    """Small whole numbers, which tie, or decimals of either sign on one of several scales."""
    if rng.random() < 0.4:
        return rng.integers(-2, 5, shape).astype(float)
    return np.round(rng.normal(0, rng.choice([0.3, 3, 30]), shape), 2)


def labels(rng: Generator, size: int, n_classes: int = 2) -> Ints:
    """Of uneven shares, with at least the classes 0 and 1."""
    drawn = rng.choice(n_classes, size - 2, p=rng.dirichlet(np.full(n_classes, 2)))
    return rng.permutation(np.r_[0, 1, drawn]).astype(int)


def columns(rng: Generator, size: int) -> int:
    return int(rng.integers(1, 2 + size // 3))


def linear_problem(rng: Generator, size: int) -> tuple[Floats, Floats, Ints]:
    """Weights, a table with its column of ones, and labels −1 and +1."""
    X = np.c_[np.ones(size), rng.normal(0, 2, (size, columns(rng, size))).round(1)]
    return rng.normal(size=X.shape[1]).round(1), X, rng.choice([-1, 1], size)


def ranking(rng: Generator, size: int) -> tuple[Ints, Floats]:
    return labels(rng, size), values(rng, size)


def table(rng: Generator, size: int) -> tuple[Floats, Ints]:
    return values(rng, size, columns(rng, size)), labels(rng, size, int(rng.integers(2, 5)))
