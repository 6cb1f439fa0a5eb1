"""Objects with two features, and what a model makes of the plane around them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike, NDArray

from lecturekit import _checks
from lecturekit._checks import Floats, Ints
from lecturekit.language import _
from lecturekit.plots._style import (
    COLOURS,
    INK,
    MARKERS,
    PAPER,
    PROBABILITY,
    axes_or_new,
    literal,
    styled,
)

GRID_SIDE = 200


class Plane(NamedTuple):
    """Checked objects with two features, and the names to show."""

    X: Floats
    codes: Ints
    classes: NDArray[Any]
    feature_names: list[str]
    class_names: list[str]


@styled
def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Objects with two features, with a colour and a shape for each class.

    A table's column names label the axes. An object with a missing feature is not drawn.

    Examples
    --------
    >>> points([[0, 0], [1, 1]], ["ill", "well"], feature_names=["age", "dose"]).get_xlabel()
    'age'
    """
    plane = as_plane(X, y, feature_names, class_names)
    ax = axes_or_new(ax)
    draw_points(ax, plane)
    return ax


@styled
def boundary(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The objects, over the regions where a fitted model predicts each class.

    ``model`` is anything with ``predict_proba``, or a function from an (M, 2) array to the
    probabilities: of each class, shape (M, K), or of the positive one, shape (M,).
    """
    plane = as_plane(X, y, feature_names, class_names, model)
    ax = axes_or_new(ax)
    draw_points(ax, plane)
    draw_regions(ax, _probabilities(model, grid(ax), plane))
    return ax


@styled
def probability_surface(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    colorbar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The objects, over the probability of the positive class. The line marks one half.

    ``model`` is as in :func:`boundary`.
    """
    plane = as_plane(X, y, feature_names, class_names, model)
    if len(plane.classes) != 2:
        raise ValueError(
            f"y must have two classes, but has {len(plane.classes)}; for any number, use boundary."
        )
    ax = axes_or_new(ax)
    draw_points(ax, plane)
    probability = _probabilities(model, grid(ax), plane)[:, 1]
    draw_image(ax, probability, cmap=PROBABILITY, vmin=0, vmax=1)
    draw_level(ax, probability, 0.5)
    if _checks.check_flag(colorbar, "colorbar"):
        label = _("probability of “{name}”").format(name=literal(plane.class_names[1]))
        ax.figure.colorbar(ax.images[-1], ax=ax, label=label, ticks=[0, 0.5, 1])
    return ax


def as_plane(
    X: ArrayLike,
    y: ArrayLike,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    model: Any = None,
) -> Plane:
    """With a ``model``, columns and classes are matched to those that it was fitted on."""
    fitted_names = getattr(model, "_column_names", getattr(model, "feature_names_in_", None))
    matrix = _checks.as_table(X, allow_nan=True, expected=fitted_names)
    if matrix.shape[1] != 2:
        raise ValueError(f"X must have two features to be drawn, but has {matrix.shape[1]}.")
    if np.isnan(matrix).any(axis=1).all():
        raise ValueError("X has a missing value in every row, so there is nothing to draw.")
    labels = _checks.as_labels(y)
    _checks.check_same_length(X=matrix, y=labels)
    found = _checks.encode_labels(labels)[0]
    classes = np.asarray(getattr(model, "classes_", found))
    if not set(found.tolist()) <= set(classes.tolist()):
        raise ValueError(
            f"y has the labels {_checks.show_values(found)}, but the model was fitted on "
            f"{_checks.show_values(classes)}. Code the classes in the same way."
        )
    if len(classes) > len(COLOURS):
        raise ValueError(f"y has {len(classes)} classes; at most {len(COLOURS)} can be drawn.")
    own_names = _checks.column_names(X) if fitted_names is None else fitted_names
    names = own_names if feature_names is None else feature_names
    return Plane(
        matrix,
        np.searchsorted(classes, labels),
        classes,
        _checks.as_names(["x₁", "x₂"] if names is None else names, "feature_names", 2),
        _checks.as_class_names(class_names, classes),
    )


def draw_points(ax: Axes, plane: Plane) -> None:
    size = np.clip(400 / np.sqrt(len(plane.X)), 10, 70)
    for k, name in enumerate(plane.class_names):
        x1, x2 = plane.X[plane.codes == k].T
        look: dict[str, Any] = {"color": COLOURS[k], "marker": MARKERS[k], "edgecolors": PAPER}
        ax.scatter(x1, x2, size, label=literal(name), linewidths=0.4, zorder=3, **look)
    ax.set(xlabel=literal(plane.feature_names[0]), ylabel=literal(plane.feature_names[1]))
    ax.legend(handletextpad=0.1, borderpad=0.3)


def grid(ax: Axes) -> Floats:
    """Points that cover the visible plane, shape (GRID_SIDE², 2)."""
    return np.column_stack([side.ravel() for side in np.meshgrid(*grid_lines(ax))])


def draw_regions(ax: Axes, probabilities: Floats) -> None:
    """Tint each point of ``grid(ax)`` by its likeliest class."""
    n_classes = probabilities.shape[1]
    winner = probabilities.argmax(axis=1)
    tints = ListedColormap(COLOURS[:n_classes])
    draw_image(ax, winner, cmap=tints, vmin=-0.5, vmax=n_classes - 0.5, alpha=0.16)
    # The lead over the runner-up crosses zero smoothly, where the winner itself would step.
    for k in range(1, n_classes):
        draw_level(ax, probabilities[:, k] - np.delete(probabilities, k, axis=1).max(axis=1), 0)


def draw_level(ax: Axes, values: Floats, level: float) -> None:
    """The line along which values on ``grid(ax)`` cross a level."""
    if values.min() < level < values.max():
        square = values.reshape(GRID_SIDE, GRID_SIDE)
        ax.contour(*grid_lines(ax), square, [level], colors=INK, linewidths=1.3, linestyles="-")


def grid_lines(ax: Axes, side: int = GRID_SIDE) -> tuple[Floats, Floats]:
    return np.linspace(*ax.get_xlim(), side), np.linspace(*ax.get_ylim(), side)


def draw_image(ax: Axes, values: NDArray[Any], **look: Any) -> None:
    """Colour each point of ``grid(ax)`` by its value."""
    square = values.reshape(GRID_SIDE, GRID_SIDE)
    extent = (*ax.get_xlim(), *ax.get_ylim())
    ax.imshow(
        square,
        extent=extent,
        origin="lower",
        aspect=ax.get_aspect(),
        interpolation="nearest",
        **look,
    )


def _probabilities(model: Any, places: Floats, plane: Plane) -> Floats:
    predict = getattr(model, "predict_proba", model)
    if not callable(predict):
        raise TypeError(f"model must have predict_proba or be a function, got {model!r:.60}.")
    found = _checks.as_probabilities(predict(places), "The output of model")
    table = np.column_stack([1 - found, found]) if found.ndim == 1 else found
    if table.shape != (len(places), len(plane.classes)):
        raise ValueError(
            f"model gave probabilities of shape {found.shape} for {len(places)} points and "
            f"{len(plane.classes)} classes."
        )
    return table
