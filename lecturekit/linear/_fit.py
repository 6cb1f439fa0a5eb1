"""A fit in the chapter's steps: the objective, the way down, and a verdict on where it ends."""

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
from lecturekit.linear._settings import MAX_ITER, Settings
from lecturekit.linear._softmax import Softmax
from lecturekit.linear._summary import standard_errors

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


def solve(problem: Problem, settings: Settings) -> Fit:
    # 1. The log loss of the margins, plus the penalty, on standardised features.
    objective, units = standardised(problem)

    # 2. From w = 0, step downhill until it is flat.
    if settings.solver == "gd" and settings.rate is not None:
        given, given_units = as_given(problem)  # a learning rate is meant for the user's units
        path = plain_descent(given, settings.tol, settings.rate)
        history, n_iter, point = _record(path, given, given_units, settings.max_iter)
        with np.errstate(all="ignore"):
            point = objective.at(units.from_user(given.by_class(point.w)).ravel())
            went_uphill = diagnosis.went_uphill(history.objective, given, settings.rate)
    else:
        solver = newton if settings.solver == "newton" else guided_descent
        path = solver(objective, settings.tol)
        history, n_iter, point = _record(path, objective, units, settings.max_iter)
        went_uphill = False
    if not np.isfinite(history.coef).all():
        raise ValueError(
            "X has a feature so small that its weight is beyond the range of float64; "
            "multiply it by a large number."
        )

    # 3. Is this the optimum, and is there one at all?
    converged, separable, errors = _examine(objective, units, point, n_iter, settings)
    trouble = None
    if went_uphill and not converged:
        trouble = diagnosis.RATE_TOO_LARGE.format(rate=settings.rate)
    elif separable:
        trouble = diagnosis.SEPARABLE
    elif not converged:
        trouble = diagnosis.not_converged(settings.solver, n_iter, settings.max_iter)
    elif diagnosis.rounding_spoils_scores(history.coef[-1], units.centre):
        trouble = diagnosis.FAR_FROM_ZERO
    return Fit(history, n_iter, errors, trouble)


def _examine(
    objective: Objective, units: Units, point: Point, n_iter: int, settings: Settings
) -> tuple[bool, bool, Floats | None]:
    """Whether the solver converged, whether the classes are separable, and the standard errors."""
    newton_ended = settings.solver == "newton" and n_iter < settings.max_iter
    converged = newton_ended or diagnosis.is_near_optimum(objective, point, settings.tol)
    errors, separable = None, False
    if np.isinf(settings.C):
        end = point if newton_ended else _end_of_the_road(objective)
        separated = separated_rows(objective.Z, end.w)
        separable = bool(separated.any())
        if not isinstance(objective, Softmax):
            errors = standard_errors(objective, end, units, separated)
    converged = converged and (separable or diagnosis.is_balanced(objective, point, settings.tol))
    if errors is not None and not converged:
        errors[np.isfinite(errors)] = np.nan
    return converged, separable, errors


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
    w = units.to_user(objective.by_class(np.array(weights)))
    if isinstance(objective, Softmax):  # only the differences of intercepts matter
        w[..., 0] -= w[..., 0].mean(axis=1, keepdims=True)
    return History(np.array(values) * units.total, w[..., 1:], w[..., 0]), n_iter, point
