"""The hyperparameters that steer growth, checked."""

import math
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from lecturekit import _checks
from lecturekit.tree._criteria import CRITERIA, Criterion


class Settings(NamedTuple):
    criterion: Criterion
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    max_features: int
    random: "np.random.Generator"


def as_settings(params: dict[str, Any], n_features: int) -> Settings:
    max_depth = params["max_depth"]
    return Settings(
        CRITERIA[_checks.check_choice(params["criterion"], "criterion", CRITERIA)],
        math.inf if max_depth is None else _checks.check_integer(max_depth, "max_depth", 0),
        _checks.check_integer(params["min_samples_split"], "min_samples_split", 2),
        _checks.check_integer(params["min_samples_leaf"], "min_samples_leaf", 1),
        _features_to_try(params["max_features"], n_features),
        _checks.as_generator(params["random_state"]),
    )


def _features_to_try(max_features: Any, d: int) -> int:
    if max_features is None:
        return d
    if isinstance(max_features, Integral):
        return _checks.check_integer(max_features, "max_features", 1, d)
    if isinstance(max_features, str):
        counts = {"sqrt": math.sqrt(d), "log2": math.log2(d)}
        return max(1, int(counts[_checks.check_choice(max_features, "max_features", counts)]))
    return max(1, int(_checks.check_number(max_features, "max_features", "(0, 1]") * d))
