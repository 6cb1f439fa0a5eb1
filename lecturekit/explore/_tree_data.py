"""What the explorers of trees share: their data, and the stops of their sliders."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier, datasets
from lecturekit._checks import Floats, Ints
from lecturekit.model_selection import train_test_split
from lecturekit.plots._plane import Plane, as_plane, draw_points
from lecturekit.plots._split_search import draw_key


class Experiment(NamedTuple):
    """Training and validation objects with two features, and the unlimited tree."""

    train: Plane
    X_val: Floats
    codes_val: Ints
    grown: DecisionTreeClassifier

    def errors(self, model: DecisionTreeClassifier) -> tuple[float, float]:
        """On the training objects, and on the validation ones."""
        return (
            float(np.mean(model.predict(self.train.X) != self.train.codes)),
            float(np.mean(model.predict(self.X_val) != self.codes_val)),
        )

    def draw_points(self, ax: Axes) -> None:
        draw_points(ax, self.train)
        draw_key(ax)


def experiment(
    X: ArrayLike | None,
    y: ArrayLike | None,
    feature_names: Sequence[str] | None,
    class_names: Sequence[str] | None,
) -> Experiment:
    """The moons of section 3.3, or the caller's data with a quarter set aside."""
    if X is None and y is None:
        train = as_plane(*datasets.make_moons(), feature_names, class_names)
        X_val, codes_val = datasets.make_moons(1000, random_state=1)
    elif X is None or y is None:
        raise ValueError("Pass both X and y, or neither of them to see the moons.")
    else:
        plane = as_plane(X, y, feature_names, class_names)
        X_train, X_val, *labels = train_test_split(plane.X, plane.classes[plane.codes])
        codes, codes_val = (np.searchsorted(plane.classes, part) for part in labels)
        train = plane._replace(X=X_train, codes=codes)
    grown = DecisionTreeClassifier().fit(train.X, train.codes)
    if grown.get_n_leaves() == 1:
        raise ValueError(
            "A tree has nothing to split here: y needs two classes, and X a feature that varies."
        )
    return Experiment(train, X_val, codes_val, grown)


def evenly(count: int, most: int) -> list[int]:
    """At most ``most`` of the positions 0 … count − 1, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()


def short_number(value: float, margin: float) -> str:
    """The number of fewest digits that is within ``margin`` of the value."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return repr(next(x for x in rounded if abs(x - value) <= margin) + 0.0).removesuffix(".0")
