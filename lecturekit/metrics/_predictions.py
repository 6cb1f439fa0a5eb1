"""True and predicted labels, checked against each other."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints


class Predictions(NamedTuple):
    truth: NDArray[Any]
    predicted: NDArray[Any]
    weights: Floats | None
    true_classes: set[Any]
    predicted_classes: set[Any]

    @property
    def classes(self) -> set[Any]:
        return self.true_classes | self.predicted_classes

    @property
    def classes_disagree(self) -> bool:
        """Each side has a label that the other lacks, and a two-class task cannot explain it."""
        return len(self.classes) > max(2, len(self.true_classes), len(self.predicted_classes))

    def describe_classes(self) -> str:
        return (
            f"y_true has the labels {_checks.show_values(self.true_classes)}, "
            f"but y_pred has {_checks.show_values(self.predicted_classes)}."
        )

    def warn_if_classes_disagree(self) -> None:
        """Rare classes can explain it, so it is no error; but so can 1, 2, 3 against 0, 1, 2."""
        if self.classes_disagree:
            _checks.warn(
                f"{self.describe_classes()} Check that the classes are coded in the same way."
            )

    def encode(self, labels: ArrayLike | None) -> tuple[list[Any], Ints, Ints]:
        """The K chosen labels, and each side's indices into them; any other label has index K."""
        chosen = sorted(self.classes) if labels is None else as_label_list(labels, self.classes)
        if labels is None:
            self.warn_if_classes_disagree()
        place = {label: k for k, label in enumerate(chosen)}

        def indices(side: NDArray[Any], classes: set[Any]) -> Ints:
            known = np.array(sorted(classes), side.dtype)
            places = np.array([place.get(label, len(chosen)) for label in known.tolist()])
            return places[np.searchsorted(known, side)]

        truth = indices(self.truth, self.true_classes)
        return chosen, truth, indices(self.predicted, self.predicted_classes)


def as_label_list(labels: ArrayLike, classes: set[Any]) -> list[Any]:
    """The argument ``labels=``, which must have something in common with the data."""
    chosen = _checks.as_labels(labels, "labels").tolist()
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"labels names a class twice: {chosen!r:.80}. Name each once.")
    if isinstance(chosen[0], str) != isinstance(min(classes), str) or (
        len(chosen) > 1 and classes.isdisjoint(chosen)
    ):
        raise ValueError(
            f"labels has {_checks.show_values(chosen)}, but the data have "
            f"{_checks.show_values(classes)}. Code the classes in the same way."
        )
    _checks.check_spelling({*chosen, *classes}, "labels with y_true")
    return chosen


def as_predictions(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> Predictions:
    """``labels`` vouches for classes that would otherwise look like two codings."""
    truth, predicted = _checks.as_labels(y_true, "y_true"), _checks.as_labels(y_pred, "y_pred")
    _checks.check_same_length(y_true=truth, y_pred=predicted)
    weights = None if sample_weight is None else _checks.as_weights(sample_weight, len(truth))
    data = Predictions(
        truth,
        predicted,
        weights,
        _checks.distinct_labels(truth, "y_true"),
        _checks.distinct_labels(predicted, "y_pred"),
    )
    are_named = labels is not None and data.classes <= set(as_label_list(labels, data.true_classes))
    if not are_named and _coded_differently(data):
        raise ValueError(
            f"{data.describe_classes()} Code the classes in the same way. If these really are "
            "different classes, name them all with labels=; the accuracy is then "
            "np.mean(y_true == y_pred)."
        )
    _checks.check_spelling(data.classes, "y_true with y_pred")
    return data


def _coded_differently(data: Predictions) -> bool:
    """Such as 0/1 against −1/+1, where every negative object would quietly count as an error."""
    if (data.truth.dtype.kind == "U") != (data.predicted.dtype.kind == "U"):
        return True
    if (data.true_classes, data.predicted_classes) in (({0}, {-1}), ({-1}, {0})):
        return True
    if not data.classes_disagree:
        return False
    if data.true_classes.isdisjoint(data.predicted_classes):
        return True
    # A batch may hold 0 and 2 where a model says 0 and 1. These three are seldom so innocent.
    codings = [{0, 1}, {-1, 1}, {1, 2}]
    return data.true_classes in codings and data.predicted_classes in codings
