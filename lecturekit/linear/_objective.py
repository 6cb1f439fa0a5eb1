"""The function that both solvers minimise, and its derivatives."""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats

EPSILON = float(np.finfo(float).eps)


class Point(NamedTuple):
    """Weights, with everything about them that costs a pass over the data."""

    w: Floats
    margins: Floats
    errors: Floats  # σ(−M): the probability given to the wrong class
    curvatures: Floats  # s·σ(M)·σ(−M): the second derivative of each object's loss
    value: float

    def no_worse_than(self, other: "Point") -> bool:
        """Near the optimum two values differ by rounding alone."""
        return self.value <= other.value * (1 + 16 * EPSILON)


class Objective(NamedTuple):
    """Σ sᵢ·ln(1 + e^−Mᵢ) + Σ l1ⱼ·|wⱼ| + ½ Σ l2ⱼ·wⱼ², with the margins M = Zw."""

    Z: Floats  # row i is yᵢ·(1, xᵢ), so that w[0] is the intercept
    s: Floats  # the objects' weights
    l1: Floats
    l2: Floats

    def at(self, w: Floats, margins: Floats | None = None) -> Point:
        if margins is None:
            margins = self.Z @ w
        # The sigmoid and the loss, sharing an exponential that cannot overflow.
        tail = np.exp(-np.abs(margins))
        likelier = 1 / (1 + tail)
        rarer = tail * likelier
        errors = np.maximum(rarer, likelier * (margins < 0))
        losses = np.log1p(tail) - np.minimum(margins, 0)
        value = self.s @ losses + self.l1 @ np.abs(w) + (self.l2 * w) @ w / 2
        return Point(w, margins, errors, self.s * likelier * rarer, float(value))

    def start(self) -> Point:
        return self.at(np.zeros(self.Z.shape[1]), np.zeros(len(self.Z)))

    def gradient(self, point: Point) -> Floats:
        """The gradient of all but the L1 term, which has none at zero."""
        return self.l2 * point.w - (self.s * point.errors) @ self.Z

    def slopes(self, w: Floats, gradient: Floats) -> Floats:
        """The gradient with the L1 term, which holds a zero weight against a pull of up to l1."""
        return np.where(w == 0, soft_threshold(gradient, self.l1), gradient + self.l1 * np.sign(w))


def soft_threshold(w: Floats, amount: Floats) -> Floats:
    """Move each number towards zero by ``amount``, and stop there."""
    return w - np.clip(w, -amount, amount)
