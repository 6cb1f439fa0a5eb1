"""C under L1 and L2 → the boundary and the weights."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import _checks, datasets, linear
from lecturekit._checks import Floats
from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._linear_data import as_standard_plane, is_given, legend_above, standardised
from lecturekit.language import _
from lecturekit.plots._plane import draw_points, draw_regions, grid
from lecturekit.plots._style import GREY, INK, PAPER

CS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000)
PENALTIES = {"L2": 0.0, "L1": 1.0}
DEGREE = 6
POWERS = [(total - k, k) for total in range(1, DEGREE + 1) for k in range(total + 1)]


def regularisation(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    X_val: ArrayLike | None = None,
    y_val: ArrayLike | None = None,
) -> Explorer:
    """Move C under an L1 or an L2 penalty, and watch the boundary and the weights.

    The model sees the 27 products of powers of the two features up to degree 6. The features are
    standardised, and so are the products.

    Parameters
    ----------
    X, y : shapes (N, 2) and (N,), optional
        Training objects of two classes. By default, two noisy half circles.
    X_val, y_val : optional
        Validation objects, for a second log loss.

    Examples
    --------
    >>> print(regularisation())
    penalty: L2
    C: 10000
    ...
    """
    validated = is_given(X_val=X_val, y_val=y_val)
    if X is None or y is None:
        is_given(X=X, y=y)
        if validated:
            raise ValueError("X_val needs training objects too; pass X and y.")
        X, y = datasets.make_moons(60, noise=0.3, random_state=0)
        X_val, y_val = datasets.make_moons(1000, noise=0.3, random_state=1)
        plane = as_standard_plane(X, y)._replace(class_names=["−1", "+1"])
    else:
        plane = as_standard_plane(X, y)
    # A product can be constant though its factors are not: the square of a ±1 feature.
    products = _products(plane.X)
    centre, spread = products.mean(axis=0), products.std(axis=0)
    spread[spread < 1e-9] = np.inf

    def features(places: Floats) -> Floats:
        return (_products(places) - centre) / spread

    samples = {_("training log loss"): (features(plane.X), plane.classes[plane.codes])}
    if X_val is not None and y_val is not None:
        places, labels = _validation(X_val, y_val, X, plane.classes)
        samples[_("validation log loss")] = (features(places), labels)
    training = next(iter(samples.values()))
    models = {
        (ratio, C): linear.LogisticRegression(C=C, l1_ratio=ratio).fit(*training)
        for ratio in PENALTIES.values()
        for C in CS
    }
    top = 2 * max(1, *(np.abs(model.coef_).max() for model in models.values()))
    backdrop: list[Floats] = []

    def stage(left: Axes, right: Axes) -> None:
        draw_points(left, plane)
        legend_above(left)
        backdrop.append(features(grid(left)))
        right.axhline(0, color=GREY, linewidth=0.8)
        right.set_yscale("symlog", linthresh=1)
        right.yaxis.set_major_formatter(lambda value, place: f"{value:g}".replace("-", "−"))
        degrees = np.sum(POWERS, axis=1)
        groups = [np.flatnonzero(degrees == degree) for degree in range(1, DEGREE + 1)]
        right.set_xticks([group.mean() for group in groups], map(str, range(1, DEGREE + 1)))
        for group in groups[1::2]:
            right.axvspan(group[0] - 0.5, group[-1] + 0.5, color=GREY, alpha=0.1, linewidth=0)
        right.set(xlim=(-1, len(POWERS)), ylim=(-top, top))
        right.set(xlabel=_("features, by degree"), ylabel=_("weight (log scale beyond ±1)"))

    def draw(left: Axes, right: Axes, l1_ratio: float, C: float) -> dict[str, str]:
        model = models[l1_ratio, C]
        w = model.coef_[0]
        # The smallest float tips a score of exactly zero to the positive class, as predict does.
        scores = model.decision_function(backdrop[0]) + np.finfo(float).tiny
        draw_regions(left, np.outer(scores, [-1, 1]))
        right.bar(np.arange(len(w)), w, color=INK, width=0.7)
        zeros = np.flatnonzero(w == 0)
        right.plot(zeros, w[zeros], "o", color=INK, mfc=PAPER, markersize=3.5, mew=0.8)
        count = _("{count} of {total}").format(count=len(zeros), total=len(w))
        return {_("weights at zero"): count} | {
            label: f"{linear.logistic_loss(model.margins(*sample)).mean():.2f}"
            for label, sample in samples.items()
        }

    controls = {
        "l1_ratio": Choice(_("penalty"), PENALTIES, start=0.0),
        "C": Slider("C", CS, start=CS[-1]),
    }
    descriptions = [
        _("The training objects, over the regions where the model predicts each class."),
        _("A bar for each weight. A hollow dot marks a weight of exactly zero."),
    ]
    return Explorer("regularisation", descriptions, controls, stage, draw)


def _products(X: Floats) -> Floats:
    return np.column_stack([X[:, 0] ** a * X[:, 1] ** b for a, b in POWERS])


def _validation(
    X_val: ArrayLike, y_val: ArrayLike, X: ArrayLike, classes: Floats
) -> tuple[Floats, Floats]:
    """The validation objects in the training objects' units, and their labels."""
    matrix = _checks.as_table(X_val, "X_val", expected=_checks.column_names(X))
    labels = _checks.as_labels(y_val, "y_val")
    _checks.check_same_length(X_val=matrix, y_val=labels)
    if matrix.shape[1] != 2:
        raise ValueError(f"X_val must have two features, as X has, but has {matrix.shape[1]}.")
    if not (found := _checks.distinct_labels(labels, "y_val")) <= set(classes.tolist()):
        raise ValueError(
            f"y_val has the labels {_checks.show_values(found)}, but y has "
            f"{_checks.show_values(classes)}. Code the classes in the same way."
        )
    return standardised(matrix, _checks.as_table(X), "X"), labels
