"""Run a solver, record its path, and say so if it did not reach the optimum."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear import _diagnosis as diagnosis
from lecturekit.linear._descent import guided_descent, plain_descent
from lecturekit.linear._newton import newton
from lecturekit.linear._objective import Objective, Point
from lecturekit.linear._scaling import Problem, Units, as_given, standardised
from lecturekit.linear._separation import separated_rows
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


def solve(problem: Problem, solver: str, tol: float, max_iter: int, rate: float | None) -> Fit:
    """Plain descent works on the features as given, but every result is judged in easy units."""
    objective, units = standardised(problem)
    if solver == "gd" and rate is not None:
        plain, plain_units = as_given(problem)
        path = plain_descent(plain, tol, rate)
        history, n_iter, point = _record(path, plain, plain_units, max_iter)
        with np.errstate(all="ignore"):
            point = objective.at(units.from_user(point.w))
            went_uphill = diagnosis.went_uphill(history.objective, plain, rate)
    else:
        path = newton(objective, tol) if solver == "newton" else guided_descent(objective, tol)
        history, n_iter, point = _record(path, objective, units, max_iter)
        went_uphill = False
    if not np.isfinite(history.coef).all():
        raise ValueError(
            "X has a feature so small that its weight is beyond the range of float64; "
            "multiply it by a large number."
        )

    newton_ended = solver == "newton" and n_iter < max_iter
    converged = newton_ended or diagnosis.is_near_optimum(objective, point, tol)
    errors, separable = None, False
    if np.isinf(problem.C):
        end = point if newton_ended else _end_of_the_road(objective)
        separated = separated_rows(objective.Z, end.w)
        errors, separable = standard_errors(objective, end, units, separated), bool(separated.any())
    converged = converged and (separable or diagnosis.is_balanced(objective, point, tol))
    if errors is not None and not converged:
        errors[np.isfinite(errors)] = np.nan

    trouble = None
    if went_uphill and not converged:
        trouble = diagnosis.RATE_TOO_LARGE.format(rate=rate)
    elif separable:
        trouble = diagnosis.SEPARABLE
    elif not converged:
        trouble = diagnosis.not_converged(solver, n_iter, max_iter)
    elif diagnosis.rounding_spoils_scores(history.coef[-1], units.centre):
        trouble = diagnosis.FAR_FROM_ZERO
    return Fit(history, n_iter, errors, trouble)


def _end_of_the_road(objective: Objective) -> Point:
    """Where a solver that went on would get to. Only there does separation show."""
    return deque(islice(newton(objective, 1e-10), MAX_ITER["newton"]), maxlen=1).pop()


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
