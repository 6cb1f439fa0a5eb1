"""The impurities as the split search needs them: |Q|·H(Q) from the weight of each class in Q.

They take one class at a time, for whole arrays of nodes, so many classes need no more memory than
two. They never subtract, so a light class is not rounded away beside a heavy one.
"""

from collections.abc import Callable, Iterable

import numpy as np

from lecturekit._checks import Floats

Criterion = Callable[[Iterable[Floats]], Floats]

TINY = float(np.finfo(float).tiny)  # turns 0/0 into 0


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
