"""How mixed the classes in a node are: the formulas of ``plain.trees``, with checked input."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.plain import trees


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
