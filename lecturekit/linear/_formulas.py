"""The formulas of ``plain.logistic``, for any input: each checks it and calls its plain twin."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._checks import Floats
from lecturekit.plain import logistic as plain


def sigmoid(z: ArrayLike) -> Floats:
    """The probability that a score stands for: σ(z) = 1 / (1 + e^−z), in the shape of ``z``.

    Examples
    --------
    >>> sigmoid([-800, 0, np.log(3), 800])
    array([0.  , 0.5 , 0.75, 1.  ])
    """
    return plain.sigmoid(_checks.as_numbers(z, "z", allow_inf=True))


def odds(p: ArrayLike) -> Floats:
    """The odds p / (1 − p) of a probability, in the shape of ``p``.

    Examples
    --------
    >>> odds([0, 0.5, 0.75, 1])
    array([ 0.,  1.,  3., inf])
    """
    p = _checks.as_probabilities(p, "p")
    with np.errstate(divide="ignore"):
        return plain.odds(p)


def logit(p: ArrayLike) -> Floats:
    """The log-odds ln(p / (1 − p)), in the shape of ``p``. It undoes `sigmoid`.

    Examples
    --------
    >>> logit([0, 0.5, 0.75, 1]).round(4)
    array([  -inf, 0.    , 1.0986,    inf])
    """
    with np.errstate(divide="ignore"):
        return plain.logit(_checks.as_probabilities(p, "p"))


def margin(y: ArrayLike, scores: ArrayLike) -> Floats:
    """The margins Mᵢ = yᵢ·f(xᵢ): positive where the score has the right sign.

    Parameters
    ----------
    y : shape (N,)
        Labels −1 and +1. Labels 0 and 1, or False and True, are read as −1 and +1.
    scores : shape (N,)
        The scores f(xᵢ).

    Examples
    --------
    >>> margin([+1, -1, -1], [2.0, -0.5, 3.0])
    array([ 2. ,  0.5, -3. ])
    """
    signs, scores = _signs(y), _checks.as_vector(scores, "scores", allow_inf=True)
    _checks.check_same_length(y=signs, scores=scores)
    return plain.margin(signs, scores) + 0.0  # adding zero turns −0.0 into 0.0


def logistic_loss(margins: ArrayLike) -> Floats:
    """Each object's loss ln(1 + e^−M), in the shape of ``margins``.

    Examples
    --------
    >>> logistic_loss([-800, 0, 800]).round(4).tolist()
    [800.0, 0.6931, 0.0]
    """
    return plain.logistic_loss(_checks.as_numbers(margins, "margins", allow_inf=True))


def logistic_gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Floats:
    """The gradient of the summed loss: −Σ yᵢ·xᵢ·σ(−Mᵢ), shape (d,).

    Parameters
    ----------
    w : shape (d,)
        The weights.
    X : shape (N, d)
        The features. For an intercept, include a column of ones.
    y : shape (N,)
        Labels, as in `margin`.

    Examples
    --------
    >>> logistic_gradient([0, 0], [[1, -2], [1, 4]], [-1, -1])
    array([1., 1.])
    """
    w, X, signs = _checks.as_vector(w, "w"), _checks.as_table(X), _signs(y)
    _checks.check_same_length(X=X, y=signs)
    if len(w) != X.shape[1]:
        raise ValueError(
            f"w has {len(w)} weights, but X has {X.shape[1]} columns. Pass one weight for each "
            "column; the intercept needs a column of ones."
        )
    with np.errstate(over="ignore", invalid="ignore"):
        huge = ~np.isfinite(X @ w)
    # An object whose score overflows pulls with all its force if it is misplaced, or not at all.
    pulls = plain.sigmoid(-signs[huge] * linear_scores(X[huge], w))
    return plain.gradient(w, X[~huge], signs[~huge]) - X[huge].T @ (signs[huge] * pulls)


def linear_scores(X: Floats, w: Floats, intercept: float = 0.0) -> Floats:
    """Xw + intercept. A score beyond the float range is an infinity of the right sign."""
    with np.errstate(over="ignore", invalid="ignore"):
        scores = X @ w + intercept
        # Huge terms of both signs give inf − inf, so add them up in larger units.
        if (huge := ~np.isfinite(scores)).any():
            unit = 2.0**550
            scores[huge] = (X[huge] / unit) @ (w / unit) * unit * unit + intercept
    return scores


def _signs(y: ArrayLike) -> Floats:
    labels = _checks.as_labels(y)
    found = _checks.distinct_labels(labels)
    if not (found <= {-1, 1} or found <= {0, 1}):
        raise ValueError(
            f"y must hold the labels -1 and +1, or 0 and 1, but has {_checks.show_values(found)}. "
            "Pass y == label, with the label of the positive class."
        )
    return np.where(labels == 1, 1.0, -1.0)
