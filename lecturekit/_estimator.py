"""What both models share: scikit-learn's conventions, without importing scikit-learn."""

import inspect
from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints


class NotFittedError(ValueError, AttributeError):
    """A model was used before ``fit``."""


class TrainingData(NamedTuple):
    """The checked arguments of ``fit``."""

    X: Floats
    codes: Ints  # each object's index into classes
    weights: Floats  # sample weight times class weight
    classes: NDArray[Any]
    column_names: list[str] | None


class Classifier(ABC):
    _allows_nan: ClassVar[bool]
    _allows_many_classes: ClassVar[bool]

    class_weight: Any
    classes_: NDArray[Any]
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]  # set only by a fit on a table

    @abstractmethod
    def predict(self, X: ArrayLike) -> NDArray[Any]: ...

    @abstractmethod
    def predict_proba(self, X: ArrayLike) -> Floats: ...

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of ``predict(X)`` against ``y``."""
        predicted = self.predict(X)
        labels = self._labels_like_training(y)
        _checks.check_same_length(X=predicted, y=labels)
        weights = _checks.as_weights(sample_weight, len(labels))
        return float(np.average(predicted == labels, weights=weights))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments. They take effect at the next ``fit``."""
        known = self.get_params()
        if unknown := [name for name in params if name not in known]:
            raise ValueError(
                f"{type(self).__name__} has no parameter {unknown[0]!r}; it has {', '.join(known)}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so the import cannot fail.
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(multi_class=self._allows_many_classes),
            input_tags=InputTags(allow_nan=self._allows_nan),
        )

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> TrainingData:
        matrix = _checks.as_table(X, allow_nan=self._allows_nan)
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        classes, codes = _checks.encode_labels(_checks.as_labels(y))
        _checks.check_same_length(X=matrix, y=codes)
        weights = _checks.as_weights(sample_weight, len(codes))
        weights = _checks.with_class_weight(weights, self.class_weight, classes, codes)
        return TrainingData(matrix, codes, weights, classes, _checks.column_names(X))

    def _remember(self, data: TrainingData) -> None:
        """Call it once nothing can fail any more: a failed fit leaves the earlier one intact."""
        self.classes_ = data.classes
        self.n_features_in_ = data.X.shape[1]
        vars(self).pop("feature_names_in_", None)
        if data.column_names is not None:
            self.feature_names_in_ = np.array(data.column_names, dtype=object)

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit(X, y).")

    def _feature_names(self, feature_names: ArrayLike | None = None) -> list[str]:
        """Names to display: the given ones, else the table's, else x1 … xd."""
        self._check_fitted()
        if feature_names is None:
            feature_names = getattr(self, "feature_names_in_", None)
        if feature_names is None:
            return _checks.default_names(self.n_features_in_)
        return _checks.as_names(feature_names, "feature_names", self.n_features_in_)

    def _features_like_training(self, X: ArrayLike, name: str = "X") -> Floats:
        self._check_fitted()
        expected = getattr(self, "feature_names_in_", None)
        matrix = _checks.as_table(X, name, allow_nan=self._allows_nan, expected=expected)
        if matrix.shape[1] != self.n_features_in_:
            raise ValueError(
                f"{name} has {matrix.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Pass the same columns as in fit."
            )
        return matrix

    def _labels_like_training(self, y: ArrayLike, name: str = "y") -> NDArray[Any]:
        """Labels to compare predictions with. Another coding would quietly score as errors."""
        self._check_fitted()
        labels = _checks.as_labels(y, name)
        found, known = _checks.distinct_labels(labels, name), set(self.classes_.tolist())
        # A tree may meet a rare class that its training rows lacked, but not in place of another.
        if not (found <= known or (self._allows_many_classes and known <= found)):
            raise ValueError(
                f"{name} has the labels {_checks.show_values(found)}, but the model was fitted on "
                f"{_checks.show_values(known)}. Code the classes in the same way."
            )
        return labels
