"""How mixed the classes in a node are."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats

TINY = float(np.finfo(float).tiny)

# The weight of each class in a node Q → |Q|·H(Q), for whole arrays of nodes at once.
Criterion = Callable[[Iterable[Floats]], Floats]


def misclassification(p: ArrayLike) -> Floats:
    """The error rate ``1 − max pₖ`` of predicting the commonest class.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> print(misclassification([0.75, 0.25]))
    0.25
    """
    return total_errors(_by_class(p))


def entropy(p: ArrayLike) -> Floats:
    """The entropy ``−Σ pₖ·log₂ pₖ`` in bits, with 0·log 0 = 0.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> entropy([[0.5, 0.5], [1, 0]])
    array([1., 0.])
    """
    return total_entropy(_by_class(p))


def gini(p: ArrayLike) -> Floats:
    """The Gini impurity ``1 − Σ pₖ²``: the chance that two random objects differ in class.

    ``p`` holds class shares that sum to 1 along its last axis.

    Examples
    --------
    >>> print(gini([0.75, 0.25]))
    0.375
    """
    return total_gini(_by_class(p))


# The three criteria take one class at a time, so many classes need no more memory than two.
# They never subtract, so a light class is not rounded away beside a heavy one.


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
    return 2 * pairs / (earlier + TINY)


CRITERIA: dict[str, Criterion] = {
    "gini": total_gini,
    "entropy": total_entropy,
    "misclassification": total_errors,
}


def _surprise(own: Floats, other: Floats) -> Floats:
    """own·ln(1/p), where p = own/(own + other); 0 where own is 0."""
    return own * np.log1p(other / (own + (other + 1) * TINY))


def _by_class(p: ArrayLike) -> Floats:
    shares = _checks.as_probabilities(p, "p")
    if shares.ndim == 0:
        raise ValueError("p must hold a share for each class; for two classes, pass [p, 1 - p].")
    totals = shares.sum(axis=-1, keepdims=True)
    if (wrong := totals[np.abs(totals - 1) > 1e-6]).size:
        raise ValueError(
            f"p must hold class shares that sum to 1 along its last axis, but they sum to "
            f"{float(wrong[0])}; divide them by their sum."
        )
    return np.moveaxis(shares / totals, -1, 0)
