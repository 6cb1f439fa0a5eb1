"""A fit in the chapter's steps: the objective, the way down, and a verdict on where it ends."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.linear._objective import (
    BLOCK,
    EPSILON,
    Objective,
    Point,
    Rivals,
    Softmax,
    nonzero,
    principal_axes,
)
from lecturekit.linear._solvers import (
    guided_descent,
    newton,
    newton_step,
    plain_descent,
    separated_rows,
)

MAX_ITER = {"newton": 200, "gd": 10_000}
HISTORY_ROWS = 100_000
HISTORY_NUMBERS = 4_000_000
LARGEST = float(np.finfo(float).max)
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


class ConvergenceWarning(UserWarning):
    """A fit did not reach the optimum, or there is none. The message says why and what to do."""


class Settings(NamedTuple):
    C: float
    l1_ratio: float
    fit_intercept: bool
    solver: str
    tol: float
    max_iter: int
    rate: float | None


class Problem(NamedTuple):
    """What ``fit`` was asked for, in the user's units."""

    X: Floats
    codes: Ints  # the classes, counted from 0; each one occurs
    s: Floats  # the objects' weights, all positive
    C: float
    l1_ratio: float
    fit_intercept: bool
    n_classes: int

    @property
    def signs(self) -> Floats:
        """The labels −1 and +1 of two classes. More classes get their signs in `Softmax`."""
        return 2.0 * self.codes - 1 if self.n_classes == 2 else np.ones(len(self.codes))

    def objective(self, Z: Floats, s: Floats, l1: Floats, l2: Floats) -> Objective:
        K = self.n_classes
        if K == 2:
            return Objective(Z, s, l1, l2)
        own = self.codes == np.arange(K)[:, None]
        return Softmax(Rivals(Z, own.astype(float)), s, np.tile(l1, K), np.tile(l2, K))


class Units(NamedTuple):
    """Feature j is measured as (xⱼ − centreⱼ) / scaleⱼ, and the objective in units of ``total``."""

    centre: Floats
    scale: Floats
    total: float

    def to_user(self, w: Floats) -> Floats:
        """Weights for the features as given. The last axis is the intercept, then the rest."""
        intercept = w[..., :1] - w[..., 1:] @ (self.centre / self.scale)[:, None]
        with np.errstate(over="ignore"):
            return np.concatenate([intercept, w[..., 1:] / self.scale], axis=-1)

    def from_user(self, w: Floats) -> Floats:
        intercept = w[..., :1] + w[..., 1:] @ self.centre[:, None]
        return np.concatenate([intercept, w[..., 1:] * self.scale], axis=-1)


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
            uphill = _went_uphill(history.objective, given, settings.rate)
    else:
        solver = newton if settings.solver == "newton" else guided_descent
        path = solver(objective, settings.tol)
        history, n_iter, point = _record(path, objective, units, settings.max_iter)
        uphill = False
    if not np.isfinite(history.coef).all():
        raise ValueError(
            "X has a feature so small that its weight is beyond the range of float64; "
            "multiply it by a large number."
        )

    # 3. Is this the optimum, and is there one at all?
    converged, separable, errors = _examine(objective, units, point, n_iter, settings)
    trouble = None
    if uphill and not converged:
        trouble = RATE_TOO_LARGE.format(rate=settings.rate)
    elif separable:
        trouble = SEPARABLE
    elif not converged:
        trouble = _not_converged(settings.solver, n_iter, settings.max_iter)
    elif (np.abs(history.coef[-1]) @ np.abs(EPSILON * units.centre) > 1e-6).any():
        trouble = FAR_FROM_ZERO  # a score is then a small difference of huge terms
    return Fit(history, n_iter, errors, trouble)


def _examine(
    objective: Objective, units: Units, point: Point, n_iter: int, settings: Settings
) -> tuple[bool, bool, Floats | None]:
    """Whether the solver converged, whether the classes are separable, and the standard errors."""
    newton_ended = settings.solver == "newton" and n_iter < settings.max_iter
    converged = newton_ended or _is_near_optimum(objective, point, settings.tol)
    errors, separable = None, False
    if np.isinf(settings.C):
        end = point
        if not newton_ended:  # separation shows only where a solver that went on would get to
            *_, end = islice(newton(objective, 1e-10), MAX_ITER["newton"])
        separated = separated_rows(objective.Z, end.w)
        separable = bool(separated.any())
        if not isinstance(objective, Softmax):
            errors = _standard_errors(objective, end, units, separated)
    converged = converged and (separable or _is_balanced(objective, point, settings.tol))
    if errors is not None and not converged:
        errors[np.isfinite(errors)] = np.nan
    return converged, separable, errors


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


# The objective, in the user's units or in better ones


def as_given(problem: Problem) -> tuple[Objective, Units]:
    """The objective as the chapter writes it, divided by C."""
    X, _, s, C, l1_ratio, fit_intercept, _ = problem
    y, constant = problem.signs, 1.0 if fit_intercept else 0.0
    d = X.shape[1]
    Z = np.column_stack([y * constant, y[:, None] * X])
    penalty = np.append(0, np.full(d, min(1 / C, LARGEST)))
    objective = problem.objective(Z, s, l1_ratio * penalty, (1 - l1_ratio) * penalty)
    return objective, Units(np.zeros(d), np.ones(d), 1.0)


def standardised(problem: Problem) -> tuple[Objective, Units]:
    """The mean objective, on features that are centred and within [−1, 1].

    The penalty is converted along with the features, so the optimum is the same model. Only the
    arithmetic changes: timestamps and nanometres become as easy as standardised data.
    """
    X, _, s, C, l1_ratio, fit_intercept, _ = problem
    y, constant = problem.signs, 1.0 if fit_intercept else 0.0
    total = float(s.sum())
    Z = np.empty((len(X), X.shape[1] + 1), order="F")
    Z[:, 0] = y * constant
    features = Z[:, 1:]
    centre = _typical_row(X) if fit_intercept else np.zeros(X.shape[1])
    spread = np.zeros(X.shape[1])
    with np.errstate(over="ignore"):
        rows = max(BLOCK // X.shape[1], 512)
        for start in range(0, len(X), rows):  # a block at a time, which stays in the cache
            block = features[start : start + rows]
            np.subtract(X[start : start + rows].T, centre[:, None], out=block.T)
            block *= y[start : start + rows, None]
            spread = np.maximum(spread, np.abs(block).max(axis=0))
        wide = np.isinf(spread)  # centring overflowed
        features[:, wide], centre[wide], spread[wide] = y[:, None] * X[:, wide], 0, LARGEST
        # A feature too small to matter beside its penalty is measured by that penalty.
        root_l2 = min(np.sqrt(1 - l1_ratio) / np.sqrt(C) / np.sqrt(total), LARGEST)
        scale = np.maximum(spread, root_l2)
        scale[spread == 0] = np.maximum(np.abs(centre[spread == 0]), max(root_l2, 1))
        l2 = (root_l2 / scale) ** 2
        # The loss pulls with a force of at most 1, so every l1 above that acts alike.
        l1 = np.minimum((np.sqrt(l1_ratio) / np.sqrt(C) / np.sqrt(total) / np.sqrt(scale)) ** 2, 2)
    features /= scale
    objective = problem.objective(Z, s / total, np.append(0, l1), np.append(0, l2))
    return objective, Units(centre, scale, total)


def _typical_row(X: Floats) -> Floats:
    """The median of a few rows. Unlike a mean it ignores outliers, and zeroes a constant column."""
    count = min(len(X), 31)
    sample = X[np.arange(count) * (len(X) - 1) // (count - 1)]
    return np.sort(sample, axis=0)[count // 2]


# The verdict: what can go wrong, and how to tell


def _not_converged(solver: str, n_iter: int, max_iter: int) -> str:
    what, cures = "rounding stalled it", ["standardise the features", "look for extreme values"]
    if n_iter == max_iter:
        what, cures = "it stopped", ["raise max_iter", *cures]
    cures.append("use a smaller C")
    if solver == "gd":
        cures.append("try solver='newton'")
    advice = f"{cures[0].capitalize()}, {', '.join(cures[1:-1])}, or {cures[-1]}"
    return f"The {solver!r} solver did not converge: {what} at step {n_iter}. {advice}."


def _is_near_optimum(objective: Objective, point: Point, tol: float) -> bool:
    """Small slopes are not enough in a long, flat valley: Newton's step must be small too."""
    with np.errstate(all="ignore"):
        slopes = objective.slopes(point.w, objective.gradient(point))
    enough = max(tol, 1e-12) ** 0.5
    if not np.abs(slopes).max() <= enough:
        return False
    return newton_step(objective, point, objective.hessian(point.margins)).size(point) <= enough


def _is_balanced(objective: Objective, point: Point, tol: float) -> bool:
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


def _went_uphill(values: Floats, objective: Objective, rate: float) -> bool:
    """Did the objective rise on a path of plain gradient descent?"""
    if len(values) == 1:  # either it is flat at the start, or the very first step overflowed
        start = objective.start()
        return not objective.at(-rate * objective.gradient(start)).no_worse_than(start)
    return bool((np.diff(values) > 1e-12 * values[:-1]).any())


def _standard_errors(
    objective: Objective, optimum: Point, units: Units, separated: NDArray[np.bool_]
) -> Floats:
    """The roots of the diagonal of H⁻¹; infinite for a weight that the data leave open."""
    # A separated object is on its way to an infinite margin, where it has no curvature.
    root = objective.hessian(np.where(separated, np.inf, optimum.margins)).root()
    size = nonzero(np.linalg.norm(root, axis=0))
    lengths, axes = principal_axes(root / size)
    # Up to a factor, each of the user's weights is a row of this matrix times the solver's weights.
    readings = np.eye(len(size))
    readings[0, 1:] = -units.centre / units.scale
    readings /= size
    along = readings @ axes.T
    errors = np.linalg.norm(along / lengths, axis=1) / np.sqrt(units.total)
    unexplained = np.linalg.norm(readings - along @ axes, axis=1)
    errors[unexplained > 1e-8 * np.linalg.norm(readings, axis=1)] = np.inf
    if not objective.Z[:, 0].any():
        errors[0] = 0  # there is no intercept: it is fixed at zero
    with np.errstate(over="ignore"):
        return errors / np.append(1, units.scale)
