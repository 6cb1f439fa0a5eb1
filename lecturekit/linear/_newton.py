"""Newton's method: go to the minimum of the parabola that fits the objective here, and repeat."""

from collections.abc import Iterator

import numpy as np

from lecturekit.linear import _speed as speed
from lecturekit.linear._objective import EPSILON, Objective, Point
from lecturekit.linear._separation import separated_rows
from lecturekit.linear._step import line_search, newton_step


def newton(objective: Objective, tol: float) -> Iterator[Point]:
    """Yield the point after each step, and end when there is nothing more to gain.

    With very many rows the Hessian takes most of the time. Then the first steps estimate it from a
    sample, and the last ones, which hardly change it, use it twice.
    """
    point = objective.start()
    sample = speed.sample_of_many_rows(objective)
    if sample is not None:
        for _ in range(3):
            step = newton_step(objective, point, sample.hessian(point.margins[:: speed.EVERY]))
            if np.abs(step.margins).max() > 10:
                break  # the sample may have missed a rare feature
            point = line_search(objective, point, step)
            yield point

    reuse = False
    while True:
        if not reuse:
            hessian = objective.hessian(point.margins)
        step = newton_step(objective, point, hessian)
        size = step.size(point)
        previous, point = point, line_search(objective, point, step)
        yield point
        if step.complete and size <= tol**0.5:
            return  # near the optimum a step squares the error, so about tol is left
        if previous.value - point.value <= EPSILON:
            if step.complete and size <= 1e-4 and point.value >= previous.value:
                return  # what is left is rounding noise
            if not objective.penalised and separated_rows(objective.Z, point.w).any():
                return
        reuse = sample is not None and not reuse and np.abs(step.margins).max() < 0.03
