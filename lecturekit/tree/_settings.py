"""The hyperparameters that steer growth and pruning, checked."""

import math
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from lecturekit import _checks
from lecturekit.tree._criteria import CRITERIA, Criterion

# What to say about the arguments that scikit-learn's trees have, and ours do not.
ADVICE = {
    "splitter": "The best threshold is always taken; for a random tree, set max_features.",
    "min_weight_fraction_leaf": "Use min_samples_leaf, which also takes a share of the rows.",
    "monotonic_cst": "For monotonic constraints, use scikit-learn's model.",
}


class Settings(NamedTuple):
    criterion: Criterion  # of classes; a regression tree uses the variance
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    max_leaf_nodes: float
    min_impurity_decrease: float
    ccp_alpha: float
    max_features: int
    random: "np.random.Generator"


def as_settings(params: dict[str, Any], shape: tuple[int, ...]) -> Settings:
    """From a model's parameters, and the shape of X."""
    n, d = shape
    max_depth, max_leaf_nodes = _limit(params, "max_depth", 0), _limit(params, "max_leaf_nodes", 2)
    return Settings(
        CRITERIA[_checks.check_choice(params.get("criterion", "gini"), "criterion", CRITERIA)],
        min(max_depth, max_leaf_nodes - 1),
        _rows(params, "min_samples_split", 2, "(0, 1]", n),
        _rows(params, "min_samples_leaf", 1, "(0, 1)", n),
        max_leaf_nodes,
        _checks.check_number(params["min_impurity_decrease"], "min_impurity_decrease", "[0, inf]"),
        _checks.check_number(params["ccp_alpha"], "ccp_alpha", "[0, inf]"),
        _features_to_try(params["max_features"], d),
        _checks.as_generator(params["random_state"]),
    )


def _limit(params: dict[str, Any], name: str, low: int) -> float:
    return math.inf if params[name] is None else _checks.check_integer(params[name], name, low)


def _rows(params: dict[str, Any], name: str, low: int, shares: str, n: int) -> int:
    """A number of rows, or a share of all n, rounded up."""
    if isinstance(params[name], float | np.floating):
        share = _checks.check_number(params[name], f"{name}, as a share of the rows,", shares)
        return max(low, math.ceil(share * n))
    return _checks.check_integer(params[name], name, low)


def _features_to_try(max_features: Any, d: int) -> int:
    if max_features is None:
        return d
    if isinstance(max_features, Integral):
        return _checks.check_integer(max_features, "max_features", 1, d)
    if isinstance(max_features, str):
        counts = {"sqrt": math.sqrt(d), "log2": math.log2(d)}
        return max(1, int(counts[_checks.check_choice(max_features, "max_features", counts)]))
    return max(1, int(_checks.check_number(max_features, "max_features", "(0, 1]") * d))
