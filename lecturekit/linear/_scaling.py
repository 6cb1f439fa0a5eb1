"""The same problem in units in which every feature is centred and about as large as 1.

The penalty is converted along with the features, so the optimum is the same model. Only the
arithmetic changes: timestamps and nanometres become as easy as standardised data.
"""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.linear._hessian import BLOCK
from lecturekit.linear._objective import Objective
from lecturekit.linear._softmax import Softmax

LARGEST = float(np.finfo(float).max)


class Problem(NamedTuple):
    """What ``fit`` was asked for, in the user's units."""

    X: Floats
    codes: Ints  # the classes, counted from 0; each one occurs
    s: Floats  # the objects' weights, all positive
    C: float
    l1_ratio: float
    fit_intercept: bool
    n_classes: int

    @property
    def signs(self) -> Floats:
        """The labels −1 and +1 of two classes. More classes get their signs in `Softmax`."""
        return 2.0 * self.codes - 1 if self.n_classes == 2 else np.ones(len(self.codes))

    def objective(self, Z: Floats, s: Floats, l1: Floats, l2: Floats) -> Objective:
        objective = Objective(Z, s, l1, l2)
        return objective if self.n_classes == 2 else Softmax.of(objective, self.codes)


class Units(NamedTuple):
    """Feature j is measured as (xⱼ − centreⱼ) / scaleⱼ, and the objective in units of ``total``."""

    centre: Floats
    scale: Floats
    total: float

    def to_user(self, w: Floats) -> Floats:
        """Weights for the features as given. The last axis is the intercept, then the rest."""
        intercept = w[..., :1] - w[..., 1:] @ (self.centre / self.scale)[:, None]
        with np.errstate(over="ignore"):
            return np.concatenate([intercept, w[..., 1:] / self.scale], axis=-1)

    def from_user(self, w: Floats) -> Floats:
        intercept = w[..., :1] + w[..., 1:] @ self.centre[:, None]
        return np.concatenate([intercept, w[..., 1:] * self.scale], axis=-1)


def as_given(problem: Problem) -> tuple[Objective, Units]:
    """The objective as the chapter writes it, divided by C."""
    X, _, s, C, l1_ratio, fit_intercept, _ = problem
    y = problem.signs
    d = X.shape[1]
    Z = np.column_stack([y * fit_intercept, y[:, None] * X])
    penalty = np.append(0, np.full(d, min(1 / C, LARGEST)))
    objective = problem.objective(Z, s, l1_ratio * penalty, (1 - l1_ratio) * penalty)
    return objective, Units(np.zeros(d), np.ones(d), 1.0)


def standardised(problem: Problem) -> tuple[Objective, Units]:
    """The mean objective, on features within [−1, 1]."""
    X, _, s, C, l1_ratio, fit_intercept, _ = problem
    y = problem.signs
    total = float(s.sum())
    Z = np.empty((len(X), X.shape[1] + 1), order="F")
    Z[:, 0] = y * fit_intercept
    features = Z[:, 1:]
    centre = _typical_row(X) if fit_intercept else np.zeros(X.shape[1])
    spread = np.zeros(X.shape[1])
    with np.errstate(over="ignore"):
        rows = max(BLOCK // X.shape[1], 512)
        for start in range(0, len(X), rows):  # a block at a time, which stays in the cache
            block = features[start : start + rows]
            np.subtract(X[start : start + rows].T, centre[:, None], out=block.T)
            block *= y[start : start + rows, None]
            spread = np.maximum(spread, np.abs(block).max(axis=0))
        wide = np.isinf(spread)  # centring overflowed
        features[:, wide], centre[wide], spread[wide] = y[:, None] * X[:, wide], 0, LARGEST
        # A feature too small to matter beside its penalty is measured by that penalty.
        root_l2 = min(np.sqrt(1 - l1_ratio) / np.sqrt(C) / np.sqrt(total), LARGEST)
        scale = np.maximum(spread, root_l2)
        scale[spread == 0] = np.maximum(np.abs(centre[spread == 0]), max(root_l2, 1))
        l2 = (root_l2 / scale) ** 2
        # The loss pulls with a force of at most 1, so every l1 above that acts alike.
        l1 = np.minimum((np.sqrt(l1_ratio) / np.sqrt(C) / np.sqrt(total) / np.sqrt(scale)) ** 2, 2)
    features /= scale
    objective = problem.objective(Z, s / total, np.append(0, l1), np.append(0, l2))
    return objective, Units(centre, scale, total)


def _typical_row(X: Floats) -> Floats:
    """The median of a few rows. Unlike a mean it ignores outliers, and zeroes a constant column."""
    count = min(len(X), 31)
    sample = X[np.arange(count) * (len(X) - 1) // (count - 1)]
    return np.sort(sample, axis=0)[count // 2]
