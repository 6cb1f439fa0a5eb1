"""The project's answer as one probability for each test flight, or advice on its form.

A handout carries this file, so it knows nothing of the labels, and needs only NumPy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit.language import _

N_TRAINING, N_TEST = 21_215, 10_790
# A mean of probabilities can pass 0 or 1 by rounding alone.
SLACK = 1e-6


def read_probabilities(answer: Any) -> NDArray[np.float64]:
    """Raises ValueError with the advice."""
    values = _as_numbers(answer)
    if advice := _on_shape(values) or _on_index(answer) or _on_values(values.ravel()):
        raise ValueError(advice)
    return values.ravel().clip(0, 1)


def _as_numbers(answer: Any) -> NDArray[np.float64]:
    if hasattr(answer, "predict") or callable(answer):
        raise ValueError(
            _("Hand in the model's probabilities, not the model: model.predict_proba(test)[:, 1].")
        )
    if len(getattr(answer, "columns", [])) > 2:
        raise ValueError(_("This is a whole table. Hand in only its column of probabilities."))
    try:
        if hasattr(answer, "isna"):  # pandas has missing values that NumPy does not know
            answer = answer.to_numpy(dtype=float, na_value=np.nan)
        if np.asarray(answer).dtype.kind in "biufO":
            return np.array(answer, dtype=float)
    except Exception:  # a student's object can fail to be numbers in any way
        pass
    raise ValueError(_("The answer must be numbers alone: one probability for each test flight."))


def _on_shape(values: NDArray[np.float64]) -> str:
    if values.ndim == 2 and values.shape[1] == 2:
        if np.allclose(values.sum(axis=1), 1):
            return _("These are both columns of predict_proba. Take that of class 1, with [:, 1].")
        return _("This is a whole table. Hand in only its column of probabilities.")
    if values.ndim == 0:
        return _("This is one number. Hand in a probability for each test flight, not a score.")
    if values.shape == (2,) and np.isclose(values.sum(), 1):
        return _("This is one row of predict_proba. For its column, write [:, 1] and not [1].")
    if values.size != max(values.shape):
        message = _(
            "The answer has the shape {shape}, and must be a flat list of {wanted} numbers."
        )
        return message.format(shape=values.shape, wanted=N_TEST)
    if values.size == N_TRAINING:
        return _("There is a number for each training flight. Predict for the table test.")
    if values.size != N_TEST:
        message = _(
            "Test flights: {wanted}. Your numbers: {got}. Predict for every row of test: not for "
            "your own validation rows, and with no row dropped for its missing values."
        )
        return message.format(wanted=N_TEST, got=values.size)
    return ""


def _on_index(answer: Any) -> str:
    if getattr(getattr(answer, "index", None), "is_monotonic_increasing", True):
        return ""
    if not np.array_equal(
        np.sort(answer.index.astype(str)), np.sort(np.arange(N_TEST).astype(str))
    ):
        return ""  # an index of the student's own, such as the carriers, says nothing of the order
    return _("The index shows that the rows have changed places. Put them back: .sort_index().")


def _on_values(values: NDArray[np.float64]) -> str:
    if missing := np.sum(~np.isfinite(values)):
        message = _(
            "Flights with nan or inf for a probability: {n}. Look for a missing value or a 0/0 in "
            "a feature, or for two pandas columns with different indexes."
        )
        return message.format(n=missing)
    low, high = values.min(), values.max()
    if low == high:
        return _("Every flight has the same number, so none is ranked above another.")
    if np.isin(values, [0, 1]).all():
        return _(
            "These are labels, 0 and 1, and AUC needs probabilities. Use predict_proba(…)[:, 1] in "
            "place of predict. If you did, and the model is one deep tree, limit its depth."
        )
    if low >= 0 and 2 < high <= 100:
        return _("These look like percentages. Divide them by 100.")
    if low < -SLACK or high > 1 + SLACK:
        message = _(
            "The numbers run from {low:.3g} to {high:.3g}, and a probability lies between 0 and 1. "
            "Use a classifier's predict_proba, not decision_function or a regressor."
        )
        return message.format(low=low, high=high)
    steps = np.diff(values)
    # A rule with a few values, such as one for each month, may rise with time in earnest.
    if np.count_nonzero(steps) > 200 and (np.all(steps >= 0) or np.all(steps <= 0)):
        return _(
            "The probabilities are sorted by size. Keep them in the order of the rows of test."
        )
    return ""
