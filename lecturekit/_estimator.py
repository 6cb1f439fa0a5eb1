"""What the models share: scikit-learn's conventions, without importing scikit-learn."""

import copy
import inspect
import sys
from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints


class NotFittedError(ValueError, AttributeError):
    """A model was used before ``fit``. Where scikit-learn is loaded, its error is raised."""


class TrainingData(NamedTuple):
    """The checked arguments of ``fit``."""

    X: Floats
    codes: Ints  # each object's index into classes
    weights: Floats  # sample weight times class weight
    classes: NDArray[Any]
    columns: list[Any] | None  # a table's headings


class RegressionData(NamedTuple):
    """The checked arguments of a regressor's ``fit``."""

    X: Floats
    y: Floats
    weights: Floats
    columns: list[Any] | None


class Estimator(ABC):
    """Parameters and features. A model is a dataclass of its parameters, ``with_advice``."""

    _allows_nan: ClassVar[bool]

    n_features_in_: int
    feature_names_in_: NDArray[np.object_]  # set only by a fit on a table with words as headings
    _column_names: list[str] | None = None  # set by a fit on any table

    @abstractmethod
    def predict(self, X: ArrayLike) -> NDArray[Any]: ...

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments. They take effect at the next ``fit``."""
        known = self.get_params()
        if unknown := [name for name in params if name not in known]:
            owner, advice = type(self).__name__, getattr(type(self).__init__, "advice", {})
            raise ValueError(_checks.no_such_parameter(owner, unknown[0], known, advice))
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

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from before a parameter existed finds that parameter's default on the class."""
        vars(self).update(state)
        if "_column_names" not in state and "feature_names_in_" in state:
            self._column_names = list(self.feature_names_in_)

    # The next four methods serve only scikit-learn, so their imports cannot fail.

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        inputs = InputTags(allow_nan=self._allows_nan)
        return Tags(estimator_type=None, target_tags=TargetTags(required=True), input_tags=inputs)

    def get_metadata_routing(self) -> Any:
        """For scikit-learn's metadata routing: `fit` and `score` can take ``sample_weight``."""
        from sklearn.utils.metadata_routing import MetadataRequest

        if hasattr(self, "_metadata_request"):
            return copy.deepcopy(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether scikit-learn's metadata routing passes ``sample_weight`` to `fit`."""
        self._metadata_request: Any = self.get_metadata_routing()  # clone copies this name
        self._metadata_request.fit.add_request(param="sample_weight", alias=sample_weight)
        return self

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether scikit-learn's metadata routing passes ``sample_weight`` to `score`."""
        self._metadata_request = self.get_metadata_routing()
        self._metadata_request.score.add_request(param="sample_weight", alias=sample_weight)
        return self

    def _training_features(self, X: ArrayLike, y: Any) -> tuple[Floats, list[Any] | None]:
        matrix = _checks.as_table(X, allow_nan=self._allows_nan)
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        return matrix, _checks.headings(X)

    def _remember(self, data: TrainingData | RegressionData) -> None:
        """Call it once nothing can fail any more: a failed fit leaves the earlier one intact."""
        self.n_features_in_ = data.X.shape[1]
        self._column_names = _checks.heading_names(data.columns)
        vars(self).pop("feature_names_in_", None)
        if data.columns and all(isinstance(heading, str) for heading in data.columns):
            self.feature_names_in_ = np.array(self._column_names, dtype=object)

    def _check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", NotFittedError)
            raise error(f"This {type(self).__name__} is not fitted yet; call fit(X, y).")

    def _feature_names(self, feature_names: ArrayLike | None = None) -> list[str]:
        """Names to display: the given ones, else the table's, else x1 … xd."""
        self._check_fitted()
        if feature_names is None:
            feature_names = self._column_names
        if feature_names is None:
            return _checks.default_names(self.n_features_in_)
        return _checks.as_names(feature_names, "feature_names", self.n_features_in_)

    def _features_like_training(self, X: ArrayLike, name: str = "X") -> Floats:
        self._check_fitted()
        expected = self._column_names
        matrix = _checks.as_table(X, name, allow_nan=self._allows_nan, expected=expected)
        if matrix.shape[1] != self.n_features_in_:
            raise ValueError(
                f"{name} has {matrix.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Pass the same columns as in fit."
            )
        return matrix


class Classifier(Estimator):
    class_weight: Any
    classes_: NDArray[Any]

    @abstractmethod
    def predict_proba(self, X: ArrayLike) -> Floats: ...

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithm of `predict_proba`: −inf where a class has the probability 0."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of ``predict(X)`` against ``y``. A class unseen in `fit` is a mistake."""
        predicted = self.predict(X)
        labels = self._labels_like_training(y)
        _checks.check_same_length(X=predicted, y=labels)
        weights = _checks.as_weights(sample_weight, len(labels))
        return float(np.average(predicted == labels, weights=weights))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type = "classifier"
        tags.classifier_tags = ClassifierTags()
        return tags

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> TrainingData:
        matrix, columns = self._training_features(X, y)
        classes, codes = _checks.encode_labels(_checks.as_labels(y))
        _checks.check_same_length(X=matrix, y=codes)
        weights = _checks.as_weights(sample_weight, len(codes))
        weights = _checks.with_class_weight(weights, self.class_weight, classes, codes)
        return TrainingData(matrix, codes, weights, classes, columns)

    def _remember(self, data: Any) -> None:
        self.classes_ = data.classes
        super()._remember(data)

    def _labels_like_training(self, y: ArrayLike, name: str = "y") -> NDArray[Any]:
        """Labels to compare predictions with. A new class may occur, but not another coding."""
        self._check_fitted()
        labels = _checks.as_labels(y, name)
        found, known = _checks.distinct_labels(labels, name), set(self.classes_.tolist())
        message = (
            f"{name} has the labels {_checks.show_values(found)}, but the model was fitted on "
            f"{_checks.show_values(known)}. Code the classes in the same way."
        )
        if _coded_differently(found, known):
            raise ValueError(message)
        _checks.check_spelling(found | known, name)
        # A fold of sorted rows can look the same, so counting from 1 instead of 0 is no error.
        if _shifted_by_one(found, known):
            _checks.warn(f"{message} If they are, the new class counts as a mistake.")
        return labels


def _are_words(labels: set[Any]) -> bool:
    return any(isinstance(label, str) for label in labels)


def _coded_differently(found: set[Any], known: set[Any]) -> bool:
    if _are_words(found) != _are_words(known):
        return True
    if known == {0, 1} and -1 in found and 0 not in found:
        return True
    if known == {-1, 1} and 0 in found and -1 not in found:
        return True
    return len(known) > 1 and len(found) == len(known) and found.isdisjoint(known)


def _shifted_by_one(found: set[Any], known: set[Any]) -> bool:
    """Such as 1, 2, 3 against 0, 1, 2."""
    if _are_words(known):
        return False
    return found == {label + 1 for label in known} or found == {label - 1 for label in known}


class Regressor(Estimator):
    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R²: 1 − (the squared error of ``predict(X)``) / (that of the mean of ``y``).

        For a constant ``y`` it is 1 if the predictions are exact, and 0 if not.
        """
        predicted, target = self.predict(X), _checks.as_vector(y, "y")
        _checks.check_same_length(X=predicted, y=target)
        weights = _checks.as_weights(sample_weight, len(target))
        counted = weights > 0
        errors, target, weights = (target - predicted)[counted], target[counted], weights[counted]
        if target.min() == target.max():
            return 0.0 if errors.any() else 1.0
        deviations = target - np.average(target, weights=weights)
        unit = np.abs(deviations).max()  # in it, no square overflows or vanishes
        return float(1 - weights @ (errors / unit) ** 2 / (weights @ (deviations / unit) ** 2))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> RegressionData:
        matrix, columns = self._training_features(X, y)
        target = _checks.as_vector(y, "y")
        _checks.check_same_length(X=matrix, y=target)
        weights = _checks.as_weights(sample_weight, len(target))
        return RegressionData(matrix, target, weights, columns)
