"""The function that both solvers minimise, and its derivatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import Hessian
from lecturekit.plain.logistic import shrink

EPSILON = float(np.finfo(float).eps)


class Point(NamedTuple):
    """Weights, with everything about them that costs a pass over the data."""

    w: Floats
    margins: Floats
    pulls: Floats  # s·σ(−M): how fast each object's loss falls as its margin grows
    value: float

    def no_worse_than(self, other: "Point") -> bool:
        """Near the optimum two values differ by rounding alone."""
        return self.value <= other.value * (1 + 16 * EPSILON)


@dataclass(frozen=True)
class Objective:
    """Σ sᵢ·ln(1 + e^−Mᵢ) + Σ l1ⱼ·|wⱼ| + ½ Σ l2ⱼ·wⱼ², with the margins M = Zw."""

    Z: Floats  # row i is yᵢ·(1, xᵢ), so that w[0] is the intercept
    s: Floats  # the objects' weights
    l1: Floats
    l2: Floats

    @cached_property
    def has_l1(self) -> bool:
        return bool(self.l1.any())

    @property
    def penalised(self) -> bool:
        return self.has_l1 or bool(self.l2.any())

    @property
    def rows(self) -> Floats:
        """A row for each object: (1, xᵢ), perhaps with a sign."""
        return self.Z

    def by_class(self, w: Floats) -> Floats:
        """With several classes, the last axis is cut into a row of weights for each."""
        width = self.rows.shape[1]
        return w if w.shape[-1] == width else w.reshape(*w.shape[:-1], -1, width)

    def at(self, w: Floats, margins: Floats | None = None) -> Point:
        if margins is None:
            margins = self.Z @ w
        losses, pulls = self.losses(margins)
        value = self.s @ losses + (self.l2 * w) @ w / 2
        if self.has_l1:
            value += self.l1 @ np.abs(w)
        return Point(w, margins, pulls, float(value))

    def losses(self, margins: Floats) -> tuple[Floats, Floats]:
        """The losses and the pulls, sharing an exponential that cannot overflow."""
        tail = np.exp(-np.abs(margins))
        losses = np.log1p(tail) - np.minimum(margins, 0)
        # σ(−M) is 1 / (1 + tail) where M < 0, and tail / (1 + tail) elsewhere.
        return losses, np.maximum(tail, margins < 0) * self.s / (1 + tail)

    def start(self) -> Point:
        """At w = 0 every probability is ½, and every loss is ln 2."""
        n, d = self.Z.shape
        return Point(np.zeros(d), np.zeros(n), self.s / 2, float(self.s.sum() * np.log(2)))

    def gradient(self, point: Point) -> Floats:
        """The gradient of all but the L1 term, which has none at zero."""
        return self.l2 * point.w - point.pulls @ self.Z

    def hessian(self, margins: Floats) -> Hessian:
        tail = np.exp(-np.abs(margins))
        curvatures = self.s * tail / (1 + tail) ** 2  # s·σ(M)·σ(−M)
        return Hessian(self.Z, curvatures, self.l2)

    @cached_property
    def moments(self) -> tuple[Floats, Floats]:
        """Each feature's mean and variance, if s sums to 1. The constant one is not centred."""
        means = np.append(0, (self.s * self.rows[:, 0]) @ self.rows[:, 1:])
        squares = np.einsum("i,ij,ij->j", self.s, self.rows, self.rows)
        return means, np.maximum(squares - means**2, 1e-8 * squares)

    def slopes(self, w: Floats, gradient: Floats) -> Floats:
        """The gradient with the L1 term, which holds a zero weight against a pull of up to l1."""
        return np.where(w == 0, shrink(gradient, self.l1), gradient + self.l1 * np.sign(w))
