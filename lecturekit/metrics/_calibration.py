"""Do events that are given 30% happen three times in ten?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats, as_scores

MOST_BINS = 100_000


@_checks.with_advice()
def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[Floats, Floats]:
    """Group the objects by predicted probability, and compare each group with what happened.

    Parameters
    ----------
    y_true : array-like of shape (N,)
        True labels, of at most two classes.
    y_prob : array-like of shape (N,)
        The probability of the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are {0, 1}, {−1, +1} or booleans.
    n_bins : int
        The number of bins, at most 100,000. A probability on an edge goes to the lower bin.
    strategy : {"uniform", "quantile"}
        Bins of equal width, or with equally many objects.

    Returns
    -------
    prob_true, prob_pred : arrays of shape (bins that are not empty,)
        The share of positive objects in each bin, and its mean predicted probability. For a
        calibrated model the two are close.

    Examples
    --------
    >>> prob_true, prob_pred = calibration_curve([0, 0, 0, 1], [0.1, 0.3, 0.7, 0.9], n_bins=2)
    >>> prob_true.tolist(), prob_pred.tolist()
    ([0.0, 0.5], [0.2, 0.8])
    """
    n_bins = _checks.check_integer(n_bins, "n_bins", 1, MOST_BINS)
    strategy = _checks.check_choice(strategy, "strategy", ("uniform", "quantile"))
    truth = _checks.as_labels(y_true, "y_true")
    classes = _checks.distinct_labels(truth, "y_true")
    positive = _checks.positive_label(classes, pos_label)
    p = as_scores(y_prob, "y_prob", truth, classes, positive)
    p = _checks.as_probabilities(p, "y_prob")

    steps = np.arange(1, n_bins)
    edges = steps / n_bins if strategy == "uniform" else np.sort(p)[steps * (len(p) - 1) // n_bins]
    bins = np.searchsorted(edges, p)
    sizes = np.bincount(bins)
    used = sizes > 0
    positives, expected = np.bincount(bins, truth == positive), np.bincount(bins, p)
    return positives[used] / sizes[used], expected[used] / sizes[used]
