"""Gradient descent: a step against the gradient, then the L1 penalty's pull towards zero."""

from collections.abc import Iterator

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._objective import Objective, Point
from lecturekit.plain.logistic import shrink


def plain_descent(objective: Objective, tol: float, learning_rate: float) -> Iterator[Point]:
    """Yield the point after each of the chapter's steps. End at the optimum, or before overflow."""
    point = objective.start()
    while True:
        with np.errstate(over="ignore", invalid="ignore"):
            gradient = objective.gradient(point)
            if _is_flat(objective, point, gradient, tol * point.value):
                return
            w = shrink(point.w - learning_rate * gradient, learning_rate * objective.l1)
            point = objective.at(w)
        if not (np.isfinite(point.value) and np.isfinite(point.margins).all()):
            return
        yield point


def guided_descent(objective: Objective, tol: float) -> Iterator[Point]:
    """Descent that picks its own steps, and never goes uphill.

    Each weight's rate is inverse to its curvature, measured now and then. Nesterov's momentum
    carries the descent along narrow valleys, and is dropped whenever it stops helping.
    """
    point = ahead = objective.start()
    rate, run = 1.0, 0  # run counts the steps since the momentum was dropped
    while True:
        gradient = objective.gradient(ahead)
        if run % 20 == 0:
            curvatures = np.maximum(objective.hessian(point.margins).diagonal(), 1e-150)
        new, rate = _safe_step(objective, ahead, gradient, 1 / curvatures, 1.1 * rate)
        if run > 0 and not new.no_worse_than(point):
            ahead, run = point, 0
            continue
        yield new
        if _is_flat(objective, ahead, gradient, tol * np.sqrt(curvatures * ahead.value)):
            return
        turned_back = (curvatures * (new.w - ahead.w)) @ (new.w - point.w) < 0
        run = 0 if turned_back else run + 1
        point, ahead = new, objective.at(new.w + run / (run + 3) * (new.w - point.w))


def _safe_step(
    objective: Objective, point: Point, gradient: Floats, scales: Floats, rate: float
) -> tuple[Point, float]:
    """Halve the rate until the objective bends no more along the step than the rate assumes."""
    rate = min(rate, 4.0)
    while True:
        rates = rate * scales
        new = objective.at(shrink(point.w - rates * gradient, rates * objective.l1))
        step = new.w - point.w
        bend = (point.pulls - new.pulls) @ (objective.Z @ step)
        bend += (objective.l2 * step) @ step
        if bend <= (step / rates) @ step and new.no_worse_than(point):
            return new, rate
        if rate < 1e-30:
            return point, rate
        rate /= 2


def _is_flat(objective: Objective, point: Point, gradient: Floats, limit: Floats | float) -> bool:
    return bool((np.abs(objective.slopes(point.w, gradient)) <= limit).all())
