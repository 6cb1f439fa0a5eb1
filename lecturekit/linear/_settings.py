"""The estimator's parameters, checked, with scikit-learn's spellings turned into ours."""

from typing import Any, NamedTuple

import numpy as np

from lecturekit import _checks
from lecturekit.linear._hessian import MAX_HESSIAN

MAX_ITER = {"newton": 200, "gd": 10_000}
SKLEARN_SOLVERS = ["lbfgs", "liblinear", "newton-cg", "newton-cholesky", "sag", "saga"]
L1_RATIOS = {"l2": 0.0, "l1": 1.0}
ADVICE = {
    "alpha": "Use C = 1 / alpha.",
    "dual": "Leave it out: the optimum is the same.",
    "intercept_scaling": "Leave it out: the intercept is never penalised.",
    "multi_class": "Leave it out for softmax, or wrap the model in OneVsRestClassifier.",
    "verbose": "Leave it out, and read history_ after the fit.",
    "warm_start": "Leave it out: every fit starts at zero, and history_ has its steps.",
}


class Settings(NamedTuple):
    C: float
    l1_ratio: float
    fit_intercept: bool
    solver: str
    tol: float
    max_iter: int
    rate: float | None


def as_settings(params: dict[str, Any]) -> Settings:
    solver = _checks.check_choice(params["solver"], "solver", [*MAX_ITER, *SKLEARN_SOLVERS])
    solver = "newton" if solver in SKLEARN_SOLVERS else solver
    max_iter, rate = params["max_iter"], params["learning_rate"]
    return Settings(
        *_penalty(params["penalty"], params["C"], params["l1_ratio"]),
        _checks.check_flag(params["fit_intercept"], "fit_intercept"),
        solver,
        _checks.check_number(params["tol"], "tol", "[0, 1)"),
        MAX_ITER[solver] if max_iter is None else _checks.check_integer(max_iter, "max_iter", 1),
        None if rate is None else _checks.check_number(rate, "learning_rate", "(0, inf)"),
    )


def _penalty(penalty: Any, C: Any, l1_ratio: Any) -> tuple[float, float]:
    C = _checks.check_number(C, "C", "(0, inf]")
    if l1_ratio is None and penalty != "elasticnet":
        l1_ratio = 0.0
    l1_ratio = _checks.check_number(l1_ratio, "l1_ratio", "[0, 1]")
    if penalty is None or penalty == "none":
        if C not in (1, np.inf):
            _checks.warn(f"With penalty={penalty!r} there is no penalty, so C={C:g} is ignored.")
        return np.inf, 0.0
    _checks.check_choice(penalty, "penalty", ["auto", *L1_RATIOS, "elasticnet", "none"])
    chosen = L1_RATIOS.get(penalty, l1_ratio)
    if l1_ratio not in (0, chosen):
        _checks.warn(f"With penalty={penalty!r}, l1_ratio is ignored; to mix, use 'elasticnet'.")
    return C, chosen


def check_size(n: int, d: int, n_classes: int, settings: Settings) -> None:
    """Refuse at once a fit that would need too large a Hessian."""
    C, l1_ratio = settings.C, settings.l1_ratio
    found = f"X has {d:,} features"
    # A pure L1 penalty keeps no more weights than there are rows.
    kept = min(n, d) if l1_ratio == 1 else d
    if n_classes > 2:
        kept = d = d * n_classes
        found += f", which makes {d:,} weights for {n_classes} classes"
    too_wide = f"{found}, and the limit is {MAX_HESSIAN:,}"
    if d > MAX_HESSIAN and np.isinf(C):
        raise ValueError(f"{too_wide} without a penalty. Use a finite C, or fewer features.")
    if kept > MAX_HESSIAN and l1_ratio > 0 and (settings.solver == "newton" or n_classes > 2):
        other = "l1_ratio=0" if n_classes > 2 else "solver='gd', l1_ratio=0,"
        method = "" if n_classes > 2 else "for Newton's method "
        raise ValueError(
            f"{too_wide} {method}with l1_ratio={l1_ratio:g}. Use {other} or fewer features."
        )
