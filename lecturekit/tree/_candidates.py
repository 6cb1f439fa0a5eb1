"""The split search for one feature, with every candidate on show."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.tree._impurity import CRITERIA
from lecturekit.tree._nodes import TIE
from lecturekit.tree._split import between, costs


class CandidateSplits(NamedTuple):
    """One entry for each threshold, in increasing order."""

    thresholds: Floats
    G: Floats
    gain: Floats


def candidate_splits(
    x: ArrayLike, y: ArrayLike, *, criterion: str = "gini", sample_weight: ArrayLike | None = None
) -> CandidateSplits:
    """Every way to split the objects by one feature, and how good it is.

    Parameters
    ----------
    x : shape (N,)
        The feature. Missing values (NaN) join the side where they give the lower G, and add a last
        threshold, +inf, which parts them from all the others.
    y : shape (N,)
        The labels.
    criterion : "gini", "entropy" or "misclassification"
        The impurity H.
    sample_weight : shape (N,), optional
        A weight of 2 counts an object twice, and 0 leaves it out.

    Returns
    -------
    named tuple
        ``thresholds``, midway between neighbouring values of x; for each of them
        ``G = |L|/|Q|·H(L) + |R|/|Q|·H(R)``, where L holds the objects with x < t; and
        ``gain = H(Q) − G``. All are empty if x is constant.

    Examples
    --------
    >>> splits = candidate_splits([1, 2, 3, 4], [0, 0, 1, 1])
    >>> splits.thresholds
    array([1.5, 2.5, 3.5])
    >>> splits.G.round(3)
    array([0.333, 0.   , 0.333])
    """
    total_impurity = CRITERIA[_checks.check_choice(criterion, "criterion", CRITERIA)]
    values = _checks.as_vector(x, "x", allow_nan=True)
    _, codes = _checks.encode_labels(_checks.as_labels(y))
    _checks.check_same_length(x=values, y=codes)
    weights = _checks.as_weights(sample_weight, len(codes))
    order = np.argsort(values)
    order = order[weights[order] > 0]
    values, codes, weights = values[order], codes[order], weights[order] / weights.max()
    cost = costs(values[None], codes[None], weights[None], total_impurity, 1)[0].min(axis=1)
    at = np.flatnonzero(np.isfinite(cost))
    G = cost[at] / weights.sum()
    H = total_impurity(np.bincount(codes, weights)) / weights.sum()
    gain = np.where(H - G > TIE * H, H - G, 0)
    return CandidateSplits(between(values[at], values[at + 1]), G, gain)
