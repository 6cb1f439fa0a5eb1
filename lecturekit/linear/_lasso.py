"""Newton's step under an L1 penalty: minimise a quadratic plus Σ l1ⱼ·|wⱼ|."""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import Hessian, scaled

RIDGE = 1e-13  # keeps the equations solvable when columns are collinear


def lasso_step(hessian: Hessian, gradient: Floats, w: Floats, l1: Floats) -> tuple[Floats, bool]:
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
