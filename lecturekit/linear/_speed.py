"""What exists only for speed: two ways round forming the whole Hessian at every Newton step.

With many rows, a sample of them gives the Hessian. With many weights, conjugate gradients find
the step from a few products Hx. The optimum is the same without either.
"""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import MAX_HESSIAN, Hessian, nonzero
from lecturekit.linear._objective import Objective, Point

EVERY = 19  # a prime, so that the sample does not fall in step with a pattern in the rows
FEW_WEIGHTS = 100  # up to here, forming the Hessian is the fastest way to a step
ACCURACY = 0.03  # the next Newton step mends what a rough one leaves


def sample_of_many_rows(objective: Objective) -> Objective | None:
    """An estimate of a two-class objective in which one row stands for ``EVERY``, if that pays."""
    n, d = objective.rows.shape
    if n < 1000 * max(d, 20) or d != len(objective.l2):
        return None
    Z, s = objective.Z[::EVERY].copy("F"), objective.s[::EVERY] * EVERY
    return Objective(Z, s, objective.l1, objective.l2)


def rough_step(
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
        if not (curvature := direction @ change) > 0:
            break
        x = x + error / curvature * direction
        residual = residual - error / curvature * change
        correction = guess(residual)
        error, previous = residual @ correction, error
        direction = correction + error / previous * direction
    return x, residual, bool(error <= goal)
