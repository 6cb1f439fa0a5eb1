"""The hyperparameters, checked, and the impurities that ``criterion`` names.

The split search needs |Q|·H(Q) from the weight of each class in Q. The ``total_`` functions take
one class at a time, for whole arrays of nodes, so many classes need no more memory than two. They
never subtract, so a light class is not rounded away beside a heavy one.
"""

import math
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from lecturekit import _checks
from lecturekit._checks import Floats

Criterion = Callable[[Iterable[Floats]], Floats]

TINY = float(np.finfo(float).tiny)  # turns 0/0 into 0
# What to say about the arguments that scikit-learn's trees have, and ours do not.
ADVICE = {
    "splitter": "The best threshold is always taken; for a random tree, set max_features.",
    "min_weight_fraction_leaf": "Use min_samples_leaf, which also takes a share of the rows.",
    "monotonic_cst": "For monotonic constraints, use scikit-learn's model.",
}


def total_errors(classes: Iterable[Floats]) -> Floats:
    """Every class but the heaviest is an error."""
    classes = iter(classes)
    heaviest = next(classes)
    errors = 0 * heaviest
    for weight in classes:
        errors += np.minimum(heaviest, weight)
        heaviest = np.maximum(heaviest, weight)
    return errors


def total_entropy(classes: Iterable[Floats]) -> Floats:
    """Each class adds the entropy of the question "this class, or an earlier one?"."""
    classes = iter(classes)
    earlier = next(classes)
    nats = 0 * earlier
    for weight in classes:
        nats += _surprise(weight, earlier) + _surprise(earlier, weight)
        earlier = earlier + weight
    return nats / np.log(2)


def total_gini(classes: Iterable[Floats]) -> Floats:
    """1 − Σ pₖ² is twice the sum of pₖ·pₗ over the pairs of different classes."""
    classes = iter(classes)
    earlier = next(classes)
    pairs = 0 * earlier
    for weight in classes:
        pairs += earlier * weight
        earlier = earlier + weight
    pairs /= earlier + TINY
    return 2 * pairs


CRITERIA: dict[str, Criterion] = {
    "gini": total_gini,
    "entropy": total_entropy,
    "log_loss": total_entropy,
    "misclassification": total_errors,
}


def _surprise(own: Floats, other: Floats) -> Floats:
    """own·ln(1/p), where p = own/(own + other); 0 where own is 0."""
    return own * np.log1p(other / (own + (other + 1) * TINY))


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
