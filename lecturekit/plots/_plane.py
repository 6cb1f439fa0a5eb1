"""Objects with two features, and what a model makes of the plane around them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier, _checks
from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.scene import COLOURS, Axes, Objects, contours, draw_boxes, grid, nodes_of, outlines
from lecturekit.tree.engine import check_tree

GRID_SIDE = 200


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
    objects = _as_objects(None, X, y, feature_names, class_names)
    chart = objects.chart(ax)
    objects.draw(chart)
    return chart.show()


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
    objects = _as_objects(model, X, y, feature_names, class_names)
    chart = objects.chart(ax, framed=True)
    places = grid(chart, GRID_SIDE)
    p, borders = _probabilities(model, places, objects), []
    for k in range(p.shape[1]):
        # The lead over the runner-up crosses zero smoothly, where the winner itself would step.
        lead = p[:, k] - np.delete(p, k, axis=1).max(axis=1, initial=0)
        tie = 1e-12 if k else 0  # it goes to the first class
        chart.paths(outlines(places, lead, tie), COLOURS[k], fill=0.16, width=0)
        borders += contours(places, lead, tie) if k else []
    chart.paths(borders, width=1.6)
    objects.draw(chart)
    return chart.show()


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
    """The objects, over the probability of the positive class, in tenths. The line marks one half.

    ``model`` is as in :func:`boundary`.
    """
    objects = _as_objects(model, X, y, feature_names, class_names)
    if (count := len(objects.classes)) != 2:
        raise ValueError(f"y must have two classes, but has {count}; for any number, use boundary.")
    chart = objects.chart(ax, framed=True)
    if _checks.check_flag(colorbar, "colorbar"):
        chart.data["shades"] = _("probability of “{name}”").format(name=objects.classes[1])
    places = grid(chart, GRID_SIDE)
    p = _probabilities(model, places, objects)
    for k in (0, 1):
        for level in (0.5, 0.6, 0.7, 0.8, 0.9):
            chart.paths(outlines(places, p[:, k], level), COLOURS[k], fill=0.1, width=0)
    chart.paths(contours(places, p[:, 1], 0.5), width=1.6)
    objects.draw(chart)
    return chart.show()


def leaf_boxes(
    model: DecisionTreeClassifier,
    X: ArrayLike,
    y: ArrayLike,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Objects with two features, over a box for each leaf of a fitted tree.

    A box has the colour of its leaf's answer, and is paler where the leaf is less sure.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 0], [2, 1]], [0, 1, 0]
    >>> ax = leaf_boxes(DecisionTreeClassifier().fit(X, y), X, y)
    >>> len(ax.collections[-1].get_paths())
    3
    """
    check_tree(model)
    if not isinstance(model, DecisionTreeClassifier):
        raise TypeError(
            "model must be a DecisionTreeClassifier, since boxes are coloured by class."
        )
    if model.n_features_in_ != 2:
        raise ValueError(
            f"model must be fitted on two features to be drawn, but has {model.n_features_in_}."
        )
    objects = _as_objects(model, X, y, feature_names, class_names)
    chart, code = objects.chart(ax, framed=True, crowded=True), model.classes_.tolist().index
    draw_boxes(chart, [n._replace(answer=code(n.answer)) for n in nodes_of(model, chart)])
    objects.draw(chart)
    return chart.show()


def _as_objects(model: Any, X: Any, y: Any, features: Any, class_names: Any) -> Objects:
    """Columns and classes are matched to those that the model was fitted on."""
    columns = getattr(model, "_column_names", getattr(model, "feature_names_in_", None))
    if columns is not None:
        X = _checks.as_table(X, allow_nan=True, expected=columns)
    labels = _checks.as_labels(y)
    objects = Objects.on_plane(X, labels, columns if features is None else features, gaps=True)
    assert objects is not None
    found = _checks.encode_labels(labels)[0]
    classes = np.asarray(getattr(model, "classes_", found))
    if not set(found.tolist()) <= set(classes.tolist()):
        raise ValueError(
            f"y has the labels {_checks.show_values(found)}, but the model was fitted on "
            f"{_checks.show_values(classes)}. Code the classes in the same way."
        )
    if len(classes) > len(COLOURS):
        raise ValueError(f"y has {len(classes)} classes; at most {len(COLOURS)} can be drawn.")
    names = _checks.as_class_names(class_names, classes)
    return objects._replace(y=np.searchsorted(classes, labels), classes=names)


def _probabilities(model: Any, places: Floats, objects: Objects) -> Floats:
    predict, rows = getattr(model, "predict_proba", model), places.reshape(-1, 2)
    if not callable(predict):
        raise TypeError(f"model must have predict_proba or be a function, got {model!r:.60}.")
    found = _checks.as_probabilities(predict(rows), "The output of model")
    table = np.column_stack([1 - found, found]) if found.ndim == 1 else found
    if table.shape != (len(rows), len(objects.classes)):
        raise ValueError(
            f"model gave probabilities of shape {found.shape} for {len(rows)} points and "
            f"{len(objects.classes)} classes."
        )
    return table
