"""A reader's own data, checked and made ready to draw."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks, datasets
from lecturekit._checks import Floats, Ints
from lecturekit.explore._scene import COLOURS, Json
from lecturekit.language import _

Names = Sequence[str] | None
SIGNS = ["−1", "+1"]


class Objects(NamedTuple):
    """Checked objects, with classes coded 0, 1, …, and the names to show."""

    X: Floats
    y: Ints
    features: list[str]
    classes: list[str]

    def to_json(self) -> Json:
        X = [[None if x != x else x for x in row] for row in self.X.tolist()]
        return self._asdict() | {"X": X, "y": self.y.tolist()}

    @classmethod
    def from_json(cls, data: Json) -> "Objects":
        return cls(**data)._replace(X=np.array(data["X"], dtype=float), y=np.array(data["y"]))

    def two_classes(self) -> "Objects":
        if len(self.classes) != 2:
            raise ValueError(
                f"y must have two classes, but has {len(self.classes)}. "
                "Compare one class with the rest, for example y == label."
            )
        return self

    def at_most(self, rows: int) -> "Objects":
        if len(self.X) > rows:
            raise ValueError(
                f"The data has {len(self.X):,} rows, but at most {rows:,} can be explored here; "
                "pass a random sample of them."
            )
        return self

    def standardised(self, like: "Objects | None" = None) -> "Objects":
        """In units that give ``like`` mean 0 and spread 1, so that one slider suits all data."""
        X = self.X if like is None else like.X
        spans, centre = np.ptp(X, axis=0), X.mean(axis=0)
        if not spans.all():
            name = "x" if len(spans) == 1 else "X"
            raise ValueError(
                f"{name} has a feature that never changes, so it cannot be standardised."
            )
        return self._replace(
            X=(self.X - centre) / spans / ((X - centre) / spans).std(axis=0),
            features=[_("{name}, standardised").format(name=name) for name in self.features],
        )


def as_plane(
    X: Any, y: Any, features: Names = None, classes: Names = None, *, gaps: bool = False
) -> Objects | None:
    """Objects with two features, or None if neither X nor y is given."""
    if not _checks.both_or_neither(X=X, y=y):
        return None
    matrix = _checks.as_table(X, allow_nan=gaps)
    if matrix.shape[1] != 2:
        raise ValueError(f"X must have two features to be drawn, but has {matrix.shape[1]}.")
    if np.isnan(matrix).any(axis=1).all():
        raise ValueError("X has a missing value in every row, so there is nothing to draw.")
    names = _checks.column_names(X) if features is None else features
    names = _checks.as_names(["x₁", "x₂"] if names is None else names, "feature_names", 2)
    return _labelled("X", matrix, y, names, classes)


def as_line(
    x: Any, y: Any, feature: str | None = None, classes: Names = None, *, gaps: bool = False
) -> Objects | None:
    """Objects with one feature, or None if neither x nor y is given."""
    if not _checks.both_or_neither(x=x, y=y):
        return None
    name = _checks.column_name(x) if feature is None else str(feature)
    return _labelled("x", _checks.as_vector(x, "x", allow_nan=gaps)[:, None], y, [name], classes)


def as_ranking(y_true: Any, y_score: Any, classes: Names, pos_label: Any) -> Objects | None:
    """Scores as the one feature, with the positive class coded 1."""
    if not _checks.both_or_neither(y_true=y_true, y_score=y_score):
        return None
    ranking = _checks.as_ranking(y_true, y_score, pos_label, None)
    labels = _checks.distinct_labels(_checks.as_labels(y_true, "y_true"), "y_true")
    positive = _checks.positive_label(labels, pos_label)
    names = list(map(str, sorted(labels))) if classes is None else classes
    names = _checks.as_names(names, "class_names", 2)[:: 1 if positive == max(labels) else -1]
    if classes is None and pos_label is None:
        names = role_names(None)
    return Objects(ranking.scores[:, None], ranking.is_positive.astype(int), [_("score")], names)


def role_names(classes: Names) -> list[str]:
    names = [_("negative"), _("positive")] if classes is None else classes
    return _checks.as_names(names, "class_names", 2)


def moons(n: int, noise: float, seed: int) -> Objects:
    return Objects(*datasets.make_moons(n, noise=noise, random_state=seed), ["x₁", "x₂"], SIGNS)


def _labelled(name: str, X: Floats, y: ArrayLike, features: list[str], classes: Names) -> Objects:
    labels = _checks.as_labels(y)
    _checks.check_same_length(**{name: X}, y=labels)
    found, codes = _checks.encode_labels(labels)
    if len(found) > len(COLOURS):
        raise ValueError(f"y has {len(found)} classes; at most {len(COLOURS)} can be drawn.")
    return Objects(X, codes, features, _checks.as_class_names(classes, found))
