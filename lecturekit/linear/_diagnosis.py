"""What can go wrong in a fit: how to tell, and what to say."""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._objective import EPSILON, Objective, Point
from lecturekit.linear._step import newton_step

SEPARABLE = (
    "The classes are separable (complete or partial separation), so without a penalty no "
    "finite weights are best, and these are arbitrarily large. Use a finite C, such as C=1."
)
RATE_TOO_LARGE = (
    "Gradient descent did not converge: learning_rate={rate} is too large, and the objective "
    "went up. Lower it, standardise the features, or pass learning_rate=None."
)
FAR_FROM_ZERO = (
    "X has a feature so far from zero, for its spread, that rounding spoils the scores. "
    "Subtract its mean first."
)


def not_converged(solver: str, n_iter: int, max_iter: int) -> str:
    what = "it stopped" if n_iter == max_iter else "rounding stalled it"
    cures = ["Raise max_iter"] if n_iter == max_iter else []
    cures += ["standardise the features", "look for extreme values", "use a smaller C"]
    cures += ["try solver='newton'"] if solver == "gd" else []
    advice = f"{', '.join(cures[:-1])}, or {cures[-1]}"
    return (
        f"The {solver!r} solver did not converge: {what} at step {n_iter}. "
        f"{advice[0].upper()}{advice[1:]}."
    )


def is_near_optimum(objective: Objective, point: Point, tol: float) -> bool:
    """Small slopes are not enough in a long, flat valley: Newton's step must be small too."""
    with np.errstate(all="ignore"):
        slopes = objective.slopes(point.w, objective.gradient(point))
    enough = max(tol, 1e-12) ** 0.5
    if not np.abs(slopes).max() <= enough:
        return False
    return newton_step(objective, point, objective.hessian(point.margins)).size(point) <= enough


def is_balanced(objective: Objective, point: Point, tol: float) -> bool:
    """Do the pulls on each weight cancel, however faint they are?

    An outlier or a huge margin can leave them so faint that a solver cannot see them for rounding.
    """
    if point.pulls.min() > 1e-13 * objective.s.max():
        return True
    slopes = objective.slopes(point.w, objective.gradient(point))
    forces = point.pulls @ abs(objective.Z) + objective.l1 + objective.l2 * np.abs(point.w)
    # Under an L2 penalty, a weight is within slope / l2 of where it should be.
    allowed = max(1e-3, 100 * tol**0.5) * forces + 1e-6 * objective.l2
    return bool((np.abs(slopes) <= allowed).all())


def went_uphill(values: Floats, objective: Objective, rate: float) -> bool:
    """Did the objective rise on a path of plain gradient descent?"""
    if len(values) == 1:  # either it is flat at the start, or the very first step overflowed
        start = objective.start()
        return not objective.at(-rate * objective.gradient(start)).no_worse_than(start)
    return bool((np.diff(values) > 1e-12 * values[:-1]).any())


def rounding_spoils_scores(coef: Floats, centre: Floats) -> bool:
    """Far from zero, a score is a small difference of huge terms."""
    return bool((np.abs(coef) @ np.abs(EPSILON * centre) > 1e-6).any())
