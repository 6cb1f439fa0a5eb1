"""One step of Newton's method: which way to go, and how far."""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear import _speed as speed
from lecturekit.linear._hessian import Hessian
from lecturekit.linear._lasso import lasso_step
from lecturekit.linear._objective import EPSILON, Objective, Point

LONGEST_STRIDE = 16


class Step(NamedTuple):
    w: Floats
    margins: Floats  # how the margins change along it
    complete: bool  # False if it only approximates Newton's step

    def size(self, point: Point) -> float:
        """The largest change of a margin, relative if that is large. It has no units."""
        return float((np.abs(self.margins) / (1 + np.abs(point.margins))).max())


def newton_step(objective: Objective, point: Point, hessian: Hessian) -> Step:
    """−H⁻¹·gradient, or its counterpart under an L1 penalty."""
    gradient = objective.gradient(point)
    if objective.has_l1:
        step, complete = lasso_step(hessian, gradient, point.w, objective.l1)
    elif rough := speed.rough_step(objective, point, hessian, gradient):
        step, complete = rough
    else:
        step, complete = hessian.solve(-gradient), True
    return Step(step, objective.Z @ step, complete)


def line_search(objective: Objective, start: Point, step: Step) -> Point:
    """Halve a step that overshoots, and double one that falls well short."""

    def go(stride: float) -> Point:
        return objective.at(start.w + stride * step.w, start.margins + stride * step.margins)

    def slope(point: Point) -> float:
        penalty = objective.l2 * point.w
        if objective.has_l1:
            penalty += objective.l1 * np.sign(point.w)
        return float(penalty @ step.w - point.pulls @ step.margins)

    stride, point = 1.0, go(1.0)
    while not point.no_worse_than(start):
        stride /= 2
        if stride < EPSILON:
            return start
        point = go(stride)
    # Newton's parabola is flat at the end of the step. If the objective is still steep, go on.
    if stride == 1 and slope(point) < slope(start) / 4 < 0:
        while stride < LONGEST_STRIDE:
            stride *= 2
            further = go(stride)
            leaves_zero = (point.w == 0) & (further.w != 0)  # L1 has just put it there
            if slope(further) >= 0 or leaves_zero.any():
                break
            point = further
    return point
