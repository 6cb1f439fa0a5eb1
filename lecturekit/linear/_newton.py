"""Newton's method: go to the minimum of the parabola that fits the objective here, and repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import Hessian
from lecturekit.linear._lasso import lasso_step
from lecturekit.linear._objective import EPSILON, Objective, Point
from lecturekit.linear._separation import is_separable

FEW_FEATURES = 100  # up to here, forming the Hessian is the fastest way to a step
SOME_FEATURES = 2000  # up to here, it is affordable when conjugate gradients are slow
LONGEST_STRIDE = 16


class Step(NamedTuple):
    w: Floats
    margins: Floats  # how the margins change along it
    complete: bool  # False if it only approximates Newton's step

    def size(self, point: Point) -> float:
        """The largest change of a margin, relative if that is large. It has no units."""
        return float(np.max(np.abs(self.margins) / (1 + np.abs(point.margins))))


def newton(objective: Objective, tol: float) -> Iterator[Point]:
    """Yield the point after each step, and end when there is nothing more to gain."""
    point = objective.start()
    unpenalised = not (objective.l1.any() or objective.l2.any())
    while True:
        step = newton_step(objective, point)
        size = step.size(point)
        previous, point = point, _line_search(objective, point, step)
        yield point
        # Near the optimum, each step squares the error.
        if step.complete and size <= tol**0.5:
            return
        if previous.value - point.value <= EPSILON * np.log(2):
            if step.complete and size <= 1e-4 and point.value >= previous.value:
                return  # what is left is rounding noise
            if unpenalised and is_separable(objective.Z, point.w):
                return


def newton_step(objective: Objective, point: Point) -> Step:
    """−H⁻¹·gradient, or its counterpart under an L1 penalty."""
    n, d = objective.Z.shape
    gradient = objective.gradient(point)
    hessian = Hessian(objective.Z, point.curvatures, objective.l2)
    if objective.l1.any():
        step, complete = lasso_step(hessian, gradient, point.w, objective.l1)
    elif d <= FEW_FEATURES:
        step, complete = hessian.solve(-gradient), True
    else:
        # Far from the optimum a rough step is as good as an exact one.
        accuracy = np.clip(np.sqrt(np.abs(gradient).max() / max(point.value, 1e-300)), 1e-4, 0.1)
        patience = 50 + d // 10 if d <= SOME_FEATURES else 10 * min(n, d)
        step, complete = hessian.solve_roughly(-gradient, accuracy, patience)
        if not complete and d <= SOME_FEATURES:
            step, complete = hessian.solve(-gradient), True
    return Step(step, objective.Z @ step, complete)


def _line_search(objective: Objective, start: Point, step: Step) -> Point:
    """Halve a step that overshoots, and double one that falls well short."""

    def go(stride: float) -> Point:
        return objective.at(start.w + stride * step.w, start.margins + stride * step.margins)

    def slope(point: Point) -> float:
        penalty = objective.l1 * np.sign(point.w) + objective.l2 * point.w
        return float(penalty @ step.w - (objective.s * point.errors) @ step.margins)

    stride, point = 1.0, go(1.0)
    while not point.no_worse_than(start):
        stride /= 2
        if stride < EPSILON:
            return start
        point = go(stride)
    if stride == 1 and slope(point) < slope(start) / 4 < 0:
        while stride < LONGEST_STRIDE:
            stride *= 2
            further = go(stride)
            leaves_zero = (point.w == 0) & (further.w != 0)
            if slope(further) >= 0 or leaves_zero.any():
                break
            point = further
    return point
