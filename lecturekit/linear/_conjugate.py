"""Conjugate gradients: a rough solution of Hx = b from a few products Hx, for many features."""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import Hessian, nonzero

ACCURACY = 0.03  # the next Newton step mends what this one leaves


def solve_roughly(
    hessian: Hessian, b: Floats, moments: tuple[Floats, Floats]
) -> tuple[Floats, Floats, bool]:
    """x, the residual b − Hx, and whether it got small before forming H would have been cheaper."""
    means, variances = moments
    diagonal = nonzero(hessian.curvatures.sum() * variances + hessian.l2)

    def guess(b: Floats) -> Floats:
        """The preconditioner: H⁻¹b if features were uncorrelated and all curvatures equal."""
        x = (b - means * b[0]) / diagonal
        x[0] -= means @ x
        return x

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
