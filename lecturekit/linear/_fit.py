"""Run a solver, record its path, and say so if it did not reach the optimum."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._descent import guided_descent, plain_descent
from lecturekit.linear._newton import newton, newton_step
from lecturekit.linear._objective import EPSILON, Objective, Point
from lecturekit.linear._scaling import Problem, Units, as_given, standardised
from lecturekit.linear._separation import is_separable
from lecturekit.linear._summary import standard_errors

MAX_ITER = {"newton": 200, "gd": 10_000}
HISTORY_ROWS = 100_000
HISTORY_NUMBERS = 4_000_000


class ConvergenceWarning(UserWarning):
    """A fit did not reach the optimum, or there is none. The message says why and what to do."""


class History(NamedTuple):
    """The solver's path. Row 0 is the start at zero, and the last row is the fitted model."""

    objective: Floats
    coef: Floats
    intercept: Floats


class Fit(NamedTuple):
    history: History
    n_iter: int
    std_errors: Floats | None
    trouble: str | None  # the text of a ConvergenceWarning


def solve(
    problem: Problem, solver: str, tol: float, max_iter: int, learning_rate: float | None
) -> Fit:
    objective, units = standardised(problem)
    if solver == "gd" and learning_rate is not None:
        plain, plain_units = as_given(problem)
        path = plain_descent(plain, tol, learning_rate)
        history, n_iter, point = _record(path, plain, plain_units, max_iter)
        with np.errstate(all="ignore"):
            point = objective.at(units.from_user(point.w))
    else:
        path = newton(objective, tol) if solver == "newton" else guided_descent(objective, tol)
        history, n_iter, point = _record(path, objective, units, max_iter)
    if not np.isfinite(history.coef).all():
        raise ValueError(
            "X has a feature so small that its weight is beyond the range of float64; "
            "multiply it by a large number."
        )

    converged = solver == "newton" and n_iter < max_iter
    converged = converged or _is_optimal(objective, point, tol)
    separable = False
    if problem.C == np.inf:
        far = point
        if solver == "gd" or not converged:
            for far in islice(newton(objective, 1e-10), 200):  # noqa: B007
                pass
        separable = is_separable(objective.Z, far.w)

    trouble = None
    if solver == "gd" and learning_rate and not converged and _went_uphill(history, n_iter):
        trouble = (
            f"Gradient descent did not converge: learning_rate={learning_rate} is too large, and "
            "the objective went up. Lower it, standardise the features, or pass learning_rate=None."
        )
    elif separable:
        trouble = (
            "The classes are separable (complete or partial separation), so without a penalty no "
            "finite weights are best, and these are arbitrarily large. Use a finite C, such as C=1."
        )
    elif not converged:
        trouble = (
            f"The {solver!r} solver did not converge: it stopped at step {n_iter}. Raise max_iter, "
            "standardise the features, or use a smaller C"
            + (" or solver='newton'." if solver == "gd" else ".")
        )
    elif EPSILON * np.abs(history.coef[-1] * units.centre).sum() > 1e-4:
        trouble = (
            "X has a feature so far from zero, for its spread, that rounding spoils the scores. "
            "Subtract its mean first."
        )

    errors = None
    if problem.C == np.inf:
        errors = np.full(len(point.w), np.inf if separable else np.nan)
        if converged and not separable:
            errors = standard_errors(objective, point, units)
    return Fit(history, n_iter, errors, trouble)


def _record(
    path: Iterator[Point], objective: Objective, units: Units, max_iter: int
) -> tuple[History, int, Point]:
    point, n_iter = objective.start(), 0
    values, weights = [point.value], [point.w]
    room = max(2, min(HISTORY_ROWS, HISTORY_NUMBERS // len(point.w)))
    for point in islice(path, max_iter):
        n_iter += 1
        if len(values) == room:
            del values[-1], weights[-1]
        values.append(point.value)
        weights.append(point.w)
    w = units.to_user(np.array(weights))
    return History(np.array(values) * units.total, w[:, 1:], w[:, 0]), n_iter, point


def _is_optimal(objective: Objective, point: Point, tol: float) -> bool:
    with np.errstate(all="ignore"):
        slopes = objective.slopes(point.w, objective.gradient(point))
    if not np.abs(slopes).max() <= max(tol, 1e-12) ** 0.5:
        return False
    return newton_step(objective, point).size(point) <= max(tol**0.5, 1e-7)


def _went_uphill(history: History, n_iter: int) -> bool:
    values = history.objective
    return n_iter == 0 or bool((np.diff(values) > 1e-12 * values[:-1]).any())
