"""True and predicted labels, checked against each other."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats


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


def as_predictions(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None
) -> Predictions:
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
    if _coded_differently(data):
        raise ValueError(
            f"{data.describe_classes()} Code the classes in the same way. If these really are "
            "different classes, the accuracy is np.mean(y_true == y_pred)."
        )
    _checks.check_spelling(data.classes, "y_true with y_pred")
    return data


def _coded_differently(data: Predictions) -> bool:
    """Such as 0/1 against −1/+1, where every negative object would quietly count as an error."""
    if (data.truth.dtype.kind == "U") != (data.predicted.dtype.kind == "U"):
        return True
    if (data.true_classes, data.predicted_classes) in (({0}, {-1}), ({-1}, {0})):
        return True
    nothing_shared = data.true_classes.isdisjoint(data.predicted_classes)
    return data.classes_disagree and (nothing_shared or len(data.true_classes) == 2)
