"""C under L1 and L2 → the boundary and the weights."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import linear
from lecturekit.explore import Choice, Explorer, Model, Objects, Panel, Scene, Slider, axis, number
from lecturekit.language import _
from lecturekit.scene import grid

from ._points import count_of, draw_objects, plane
from ._regions import draw_scores
from ._shared import Floats, moons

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
    data, held = Objects.on_plane(X, y), Objects.for_validation(X, y, X_val, y_val)
    return Explorer(_regularisation, data and data.two_classes(), held)


def _regularisation(given: Objects | None, held: Objects | None) -> Model:
    if given is None:
        given, held = moons(60, 0.3, 0), moons(1000, 0.3, 1)
    data = given.standardised()
    # A product can be constant though its factors are not: the square of a ±1 feature.
    products = _products(data.X)
    centre, spread = products.mean(axis=0), products.std(axis=0)
    spread[spread < 1e-9] = np.inf

    def features(places: Floats) -> Floats:
        return (_products(places) - centre) / spread

    samples = {_("training log loss"): (features(data.X), data.y)}
    if held is not None:
        samples[_("validation log loss")] = (features(held.standardised(given).X), held.y)
    models = {
        (ratio, C): linear.LogisticRegression(C=C, l1_ratio=ratio).fit(features(data.X), data.y)
        for ratio in PENALTIES.values()
        for C in CS
    }
    losses = {
        key: [linear.logistic_loss(model.margins(*sample)).mean() for sample in samples.values()]
        for key, model in models.items()
    }
    empty = plane(
        _("The training objects, over the regions where the model predicts each class."), data
    )
    places = grid(empty, 56)
    backdrop = features(places.reshape(-1, 2))
    # Weights are drawn as arsinh w, which is w near zero and a logarithm far from it.
    top = np.arcsinh(1.5 * max(1, *(np.abs(model.coef_).max() for model in models.values())))
    ticks = {
        np.arcsinh(w): number(w) for w in (-100, -10, -1, 0, 1, 10, 100) if abs(w) < np.sinh(top)
    }
    groups = [np.flatnonzero(np.sum(POWERS, axis=1) == k) for k in range(1, DEGREE + 1)]
    degrees = {group.mean(): str(k) for k, group in enumerate(groups, 1)}

    @cache
    def draw(l1_ratio: float, C: float) -> Scene:
        model, regions = models[l1_ratio, C], empty.copy()
        draw_scores(regions, places, model.decision_function(backdrop), [2])
        draw_objects(regions, data)
        bars = Panel(
            _("A bar for each weight. A hollow dot marks a weight of exactly zero."),
            axis(-1, len(POWERS), _("features, by degree"), degrees),
            axis(-top, top, _("weight (log scale beyond ±1)"), ticks),
        )
        bars.boxes([[g[0] - 0.5, g[-1] + 0.5, -top, top] for g in groups[1::2]], "grey", fill=0.08)
        w = model.coef_[0]
        bars.boxes(
            [[k - 0.36, k + 0.36, 0, h] for k, h in enumerate(np.arcsinh(w))], "green", fill=1
        )
        bars.points(np.flatnonzero(w == 0), 0, hollow=True, size=2.8)
        readings = {_("weights at zero"): count_of(np.sum(w == 0), len(w))}
        readings |= {k: f"{v:.2f}" for k, v in zip(samples, losses[l1_ratio, C], strict=True)}
        least = min(losses[l1_ratio, other][-1] for other in CS)
        met = losses[l1_ratio, C][-1] == least if held else 0 < np.count_nonzero(w) <= 5
        note = "" if w.any() else _("The penalty has set every weight to zero: all get one answer.")
        return Scene([regions, bars], readings, met, note)

    controls = {
        "l1_ratio": Choice(_("penalty"), PENALTIES, start=0.0),
        "C": Slider("C", CS, start=CS[-1]),
    }
    goal = (
        _("Find the C with the least validation loss.") if held else _("Keep one to five weights.")
    )
    return Model(draw, controls, list(controls), goal, _("A smaller C is a stronger penalty."))


def _products(X: Floats) -> Floats:
    return np.column_stack([X[:, 0] ** a * X[:, 1] ** b for a, b in POWERS])
