"""The ways downhill: gradient descent and Newton's method. Each yields a point after a step."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats
from lecturekit.linear._objective import (
    EPSILON,
    MAX_HESSIAN,
    Hessian,
    Objective,
    Point,
    nonzero,
    principal_axes,
    scaled,
    triangle,
)
from lecturekit.plain.logistic import shrink

LONGEST_STRIDE = 16
RIDGE = 1e-13  # keeps the equations solvable when columns are collinear
EVERY = 19  # a prime, so that the sample does not fall in step with a pattern in the rows
FEW_WEIGHTS = 100  # up to here, forming the Hessian is the fastest way to a step
ACCURACY = 0.03  # the next Newton step mends what a rough one leaves
NOISE = 1e-10

# Gradient descent: a step against the gradient, then the L1 penalty's pull towards zero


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


# Newton's method: go to the minimum of the parabola that fits the objective here, and repeat


class Step(NamedTuple):
    w: Floats
    margins: Floats  # how the margins change along it
    complete: bool  # False if it only approximates Newton's step

    def size(self, point: Point) -> float:
        """The largest change of a margin, relative if that is large. It has no units."""
        return float((np.abs(self.margins) / (1 + np.abs(point.margins))).max())


def newton(objective: Objective, tol: float) -> Iterator[Point]:
    """Yield the point after each step, and end when there is nothing more to gain.

    With very many rows the Hessian takes most of the time. Then the first steps estimate it from a
    sample, and the last ones, which hardly change it, use it twice.
    """
    point = objective.start()
    sample = _sample_of_many_rows(objective)
    if sample is not None:
        for _ in range(3):
            step = newton_step(objective, point, sample.hessian(point.margins[::EVERY]))
            if np.abs(step.margins).max() > 10:
                break  # the sample may have missed a rare feature
            point = _line_search(objective, point, step)
            yield point

    reuse = False
    while True:
        if not reuse:
            hessian = objective.hessian(point.margins)
        step = newton_step(objective, point, hessian)
        size = step.size(point)
        previous, point = point, _line_search(objective, point, step)
        yield point
        if step.complete and size <= tol**0.5:
            return  # near the optimum a step squares the error, so about tol is left
        if previous.value - point.value <= EPSILON:
            if step.complete and size <= 1e-4 and point.value >= previous.value:
                return  # what is left is rounding noise
            if not objective.penalised and separated_rows(objective.Z, point.w).any():
                return
        reuse = sample is not None and not reuse and np.abs(step.margins).max() < 0.03


def newton_step(objective: Objective, point: Point, hessian: Hessian) -> Step:
    """−H⁻¹·gradient, or its counterpart under an L1 penalty."""
    gradient = objective.gradient(point)
    if objective.l1.any():
        step, complete = _lasso_step(hessian, gradient, point.w, objective.l1)
    elif rough := _rough_step(objective, point, hessian, gradient):
        step, complete = rough
    else:
        step, complete = hessian.solve(-gradient), True
    return Step(step, objective.Z @ step, complete)


def _line_search(objective: Objective, start: Point, step: Step) -> Point:
    """Halve a step that overshoots, and double one that falls well short."""

    def go(stride: float) -> Point:
        return objective.at(start.w + stride * step.w, start.margins + stride * step.margins)

    def slope(point: Point) -> float:
        penalty = objective.l2 * point.w + objective.l1 * np.sign(point.w)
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


# Newton's step under an L1 penalty: minimise a quadratic plus Σ l1ⱼ·|wⱼ|


def _lasso_step(hessian: Hessian, gradient: Floats, w: Floats, l1: Floats) -> tuple[Floats, bool]:
    """The step, and whether every weight that wants to move took part in it."""
    # Most zero weights stay zero. Form the Hessian of the rest and of the most eager newcomers.
    active = (w != 0) | (l1 == 0)
    eagerness = np.where(active, 0, np.abs(gradient) - l1)
    newcomers = np.argsort(-eagerness, kind="stable")[: max(32, active.sum() // 2)]
    active[newcomers[eagerness[newcomers] > 0]] = True

    H, size = scaled(hessian.part(active))
    np.fill_diagonal(H, 1 + RIDGE)
    start = w[active] * size
    step = np.zeros_like(w)
    move = _minimise(H, gradient[active] / size, start, l1[active] / size)
    step[active] = np.where(start + move == 0, -w[active], move / size)  # zeros must be exact
    return step, not (eagerness[~active] > 0).any()


def _minimise(H: Floats, gradient: Floats, w: Floats, l1: Floats) -> Floats:
    """The step x that minimises gradient·x + ½·xᵀHx + Σ l1ⱼ·|wⱼ + xⱼ|.

    Once the signs of w + x are known, |wⱼ + xⱼ| is linear, and x solves linear equations. So guess
    the signs, walk towards that solution, and mend the guess whenever a weight reaches zero.
    """
    x, signs = np.zeros_like(w), np.sign(w)
    settled = False  # is x the best step with these signs?
    for _ in range(10 * len(w) + 10):
        pull = gradient + H @ x
        if settled:
            eager = (signs == 0) & (l1 > 0) & (np.abs(pull) > l1 * (1 + 1e-10))
            if not eager.any():
                break
            signs[eager] = -np.sign(pull[eager])
        free = (signs != 0) | (l1 == 0)
        move = np.zeros_like(w)
        move[free] = np.linalg.solve(H[np.ix_(free, free)], -(pull + l1 * signs)[free])

        crossing = (l1 > 0) & (signs * (w + x + move) < 0)
        share_to_zero = np.ones_like(w)
        share_to_zero[crossing] = -(w + x)[crossing] / move[crossing]
        share = share_to_zero.min()
        x += share * move
        stopped = crossing & (share_to_zero == share)
        x[stopped], signs[stopped] = -w[stopped], 0
        settled = not crossing.any()
    return x


# For speed: two ways round forming the whole Hessian at every step. With many rows, a sample of
# them gives it. With many weights, conjugate gradients find the step from a few products Hx.


def _sample_of_many_rows(objective: Objective) -> Objective | None:
    """An estimate of a two-class objective in which one row stands for ``EVERY``, if that pays."""
    n, d = objective.rows.shape
    if n < 1000 * max(d, 20) or d != len(objective.l2):
        return None
    Z, s = objective.Z[::EVERY].copy("F"), objective.s[::EVERY] * EVERY
    return Objective(Z, s, objective.l1, objective.l2)


def _rough_step(
    objective: Objective, point: Point, hessian: Hessian, gradient: Floats
) -> tuple[Floats, bool] | None:
    """Newton's step nearly, and whether it is as good as exact. None if the exact one is faster."""
    if len(gradient) <= FEW_WEIGHTS or not objective.penalised:
        return None
    step, residual, reached = _conjugate_gradients(hessian, -gradient, objective.moments)
    if not reached and len(step) <= MAX_HESSIAN:
        return None
    # The objective bends at least as much as its penalty, which bounds what the step leaves to win.
    shares = residual**2 / np.maximum(objective.l2, 1e-14 * point.value)
    left = objective.by_class(shares)[..., 1:].sum()
    return step, bool(left <= 1e-11 * point.value)


def _conjugate_gradients(
    hessian: Hessian, b: Floats, moments: tuple[Floats, Floats]
) -> tuple[Floats, Floats, bool]:
    """x, the residual b − Hx, and whether it got small before forming H would have been cheaper."""
    means, variances = moments
    diagonal = nonzero(hessian.total_curvature() * variances + hessian.l2[: len(means)])

    def guess(b: Floats) -> Floats:
        """The preconditioner: H⁻¹b if features were uncorrelated and all curvatures equal."""
        b = b.reshape(-1, len(means))
        x = (b - means * b[:, :1]) / diagonal
        x[:, 0] -= x @ means
        return x.ravel()

    x, residual, direction = np.zeros_like(b), b, guess(b)
    error = residual @ direction
    goal = ACCURACY**2 * error
    for _ in range(50 + len(b) // 10):
        if error <= goal:
            break
        change = hessian.times(direction)
        curvature = direction @ change
        if not curvature > 0:
            break
        x = x + error / curvature * direction
        residual = residual - error / curvature * change
        correction = guess(residual)
        error, previous = residual @ correction, error
        direction = correction + error / previous * direction
    return x, residual, bool(error <= goal)


# Separation: if some direction raises margins and lowers none, the unpenalised loss falls for
# ever along it, and no finite weights are best.


def separated_rows(Z: Floats, w: Floats) -> NDArray[np.bool_]:
    """The objects whose margins grow for ever, found from weights that have long run that way.

    Objects on the wrong side of a candidate direction must lie exactly on the separating plane.
    Pin them there, keep the part of ``w`` that leaves their margins at zero, and look again.
    """
    pinned = Z @ w <= 0
    while pinned.any() and not pinned.all():
        rows = Z[pinned]
        size = nonzero(np.abs(rows).max(axis=0))
        _, axes = principal_axes(triangle(rows / size))
        if len(axes) == len(w):
            return np.zeros_like(pinned)
        direction = w * size - (axes @ (w * size)) @ axes
        margins = Z @ (direction / size)
        noise = NOISE * np.abs(w * size).max() * (abs(Z) @ (1 / size))
        wrong = ~pinned & (margins < -noise)
        if not wrong.any():
            return margins > noise
        pinned |= wrong
    return ~pinned
