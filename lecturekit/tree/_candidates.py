"""The formulas of ``plain.trees`` for any input: impurities, and every split of one feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.plain import trees
from lecturekit.tree._nodes import TIE, between
from lecturekit.tree._settings import CRITERIA, Criterion


def misclassification(p: ArrayLike) -> Floats:
    """The error rate ``1 − max pₖ`` of predicting the commonest class.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> print(misclassification([0.75, 0.25]))
    0.25
    """
    return trees.misclassification(_as_shares(p))


def entropy(p: ArrayLike) -> Floats:
    """The entropy ``−Σ pₖ·log₂ pₖ`` in bits, with 0·log 0 = 0.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> entropy([[0.5, 0.5], [1, 0]])
    array([1., 0.])
    """
    return trees.entropy(_as_shares(p))


def gini(p: ArrayLike) -> Floats:
    """The Gini impurity ``1 − Σ pₖ²``: the chance that two random objects differ in class.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> print(gini([0.75, 0.25]))
    0.375
    """
    return trees.gini(_as_shares(p))


def _as_shares(p: ArrayLike) -> Floats:
    shares = _checks.as_probabilities(p, "p")
    if shares.ndim == 0:
        raise ValueError("p must hold a share for each class; for two classes, pass [p, 1 - p].")
    totals = shares.sum(axis=-1, keepdims=True)
    if (wrong := totals[np.abs(totals - 1) > 1e-6]).size:
        raise ValueError(
            f"p must hold class shares that sum to 1 along its last axis, but they sum to "
            f"{float(wrong[0])}; divide them by their sum."
        )
    return shares / totals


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
    counted = weights > 0
    values, codes, weights = values[counted], codes[counted], weights[counted] / weights.sum()

    distinct, place = np.unique(values, return_inverse=True)  # NaN comes last, and once
    table = np.zeros((codes.max() + 1, len(distinct)))  # the weight of each class at each value
    np.add.at(table, (codes, place), weights)
    G = _weighted_impurity(table, total_impurity)
    if np.isnan(distinct[-1]):
        missing_left = _weighted_impurity(np.roll(table, 1, axis=1), total_impurity)
        G[:-1] = np.minimum(G[:-1], missing_left[1:])
    H = total_impurity(table.sum(axis=1))
    gain = np.where(H - G > TIE * H, H - G, 0)
    return CandidateSplits(between(distinct[:-1], distinct[1:]), G, gain)


def _weighted_impurity(table: Floats, total_impurity: Criterion) -> Floats:
    """G for a cut after each column of the table but the last."""
    left = table.cumsum(axis=1)[:, :-1]
    right = table[:, ::-1].cumsum(axis=1)[:, ::-1][:, 1:]
    return total_impurity(left) + total_impurity(right)
