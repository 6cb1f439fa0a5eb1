"""The search for a node's best split."""

from typing import NamedTuple

import numpy as np

from lecturekit._checks import Floats, Ints
from lecturekit.tree._impurity import Criterion
from lecturekit.tree._nodes import TIE


class Split(NamedTuple):
    feature: int
    below: float
    above: float
    missing_left: bool


def between(below: Floats, above: Floats) -> Floats:
    """Midpoints with below < t ≤ above; +inf where the value above is missing."""
    middle = below / 2 + above / 2
    return np.where(np.isnan(above), np.inf, np.where(middle > below, middle, above))


def costs(values: Floats, codes: Ints, weights: Floats, criterion: Criterion, leaf: int) -> Floats:
    d, n = values.shape
    classes = np.unique(codes[0]) if d else []
    missing = np.isnan(values)
    allowed = ~missing[:, :-1] & (values[:, :-1] != values[:, 1:])
    out = np.full((d, n - 1, 2), np.inf)
    for side in range(1 + missing.any()):
        w = weights * ~missing if side else weights
        extra = [((weights - w) * (codes == k)).sum(axis=1, keepdims=True) for k in classes]
        cost = criterion(
            (w * (codes == k)).cumsum(axis=1)[:, :-1] + e
            for k, e in zip(classes, extra, strict=True)
        ) + criterion((w * (codes == k))[:, ::-1].cumsum(axis=1)[:, -2::-1] for k in classes)
        n_left = np.arange(1, n) + side * missing.sum(axis=1, keepdims=True)
        out[..., side] = np.where(allowed & (n_left >= leaf) & (n - n_left >= leaf), cost, np.inf)
    return out


def best_split(values: Floats, cost: Floats, features: Ints) -> Split | None:
    if cost.size == 0 or (least := cost.min()) == np.inf:
        return None
    j, i, side = np.unravel_index(np.argmax(cost <= least * (1 + TIE)), cost.shape)
    return Split(int(features[j]), values[j, i], values[j, i + 1], bool(side))
