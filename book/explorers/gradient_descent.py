"""Gradient descent step by step, from any start and at any rate."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import datasets, linear
from lecturekit.explore import Dial, Explorer, Model, Objects, Panel, Scene, Slider, axis, number
from lecturekit.language import _
from lecturekit.plain import logistic
from lecturekit.scene import grid, outlines

from ._regions import thinned
from ._shared import SIGNS, Floats

N_STEPS = 30
RATES = (0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50)


def gradient_descent(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Drop a start on the mean log loss of w₀ + w₁x, choose a learning rate, and descend.

    Parameters
    ----------
    x, y : shape (N,), optional
        One feature, which is standardised, and labels of two classes that overlap along it. By
        default, the mean compactness in the breast cancer data.

    Examples
    --------
    >>> print(gradient_descent([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]))
    learning rate η: 1
    step: 30
    ...
    minimum: 0.562
    """
    if data := Objects.on_line(x, y):
        data = data.two_classes().standardised()
        negative, positive = data.X[data.y == 0], data.X[data.y == 1]
        if negative.max() <= positive.min() or positive.max() <= negative.min():
            raise ValueError(
                "x separates the classes of y, so the loss has no minimum to descend to. "
                "Pass a feature on which the classes overlap."
            )
    return Explorer(_gradient_descent, data)


def _gradient_descent(data: Objects | None) -> Model:
    if data is None:
        cancer = datasets.load_breast_cancer().select("mean_compactness")
        data = Objects(cancer.X, cancer.y, ["x"], SIGNS).standardised()
    X, y = logistic.with_ones(data.X), 2.0 * data.y - 1
    fitted = linear.LogisticRegression(C=np.inf).fit(data.X, data.y)
    optimum = np.append(fitted.intercept_, fitted.coef_)

    def loss(w: Floats) -> Floats:
        """The mean loss at the weights, or at each row of them."""
        return logistic.logistic_loss(logistic.margin(y, w @ X.T)).mean(axis=-1)

    @lru_cache(maxsize=1)
    def descend(rate: float, *start: float) -> tuple[Floats, Floats]:
        path = [np.array(start)]
        for _step in range(N_STEPS):
            path.append(path[-1] - rate * logistic.gradient(path[-1], X, y) / len(y))
        return np.array(path), loss(np.array(path))

    least, reach = float(loss(optimum)), max(4, 1.3 * np.abs(optimum).max())
    low, high = (optimum + sign * reach * np.array([1.2, 1]) for sign in (-1, 1))
    surface = Panel(
        _("The path of the two weights over the contours of the loss. A star marks the minimum."),
        axis(low[0], high[0], "w₀"),
        axis(low[1], high[1], "w₁"),
        tap={"action": "drop", "label": _("place for the start")},
    )
    places = grid(surface, 41)
    heights = np.array([loss(row) for row in places])
    for level in least + (heights.max() - least) * np.linspace(0.07, 0.85, 10) ** 2:
        lines = map(thinned, outlines(places, -heights, -level))
        surface.paths(lines, "blue", fill=0.045, width=0.8, opacity=0.45)
    surface.points(optimum[0], optimum[1], shape="star", size=6.5)

    def draw(rate: float, step: int, start: list[float]) -> Scene:
        whole_path, all_losses = descend(rate, *start)
        path, losses = whole_path[: step + 1], all_losses[: step + 1]
        plane, top = surface.copy(), max(1.08 * all_losses.max(), least + 0.1)
        curve = Panel(
            _("The mean loss after each step."),
            axis(-0.8, N_STEPS + 0.8, _("step")),
            axis(0, top, _("mean loss")),
        )
        curve.guide(y=least)
        curve.text(0, least, _("minimum"), "grey", anchor="start", dy=10)
        for panel, trail in [(plane, path), (curve, np.column_stack([range(step + 1), losses]))]:
            panel.paths([trail], "red", width=1.6)
            panel.points(trail[:, 0], trail[:, 1], "red", size=[2.6] * step + [5.5])
        plane.handle(start[0], start[1], "drop", _("start"))
        readings = {
            "w₀, w₁": ", ".join(number(w, ".2f") for w in path[-1]),
            _("mean loss"): f"{losses[-1]:.3f}",
            _("minimum"): f"{least:.3f}",
        }
        note = ""
        if np.any(np.diff(losses)[-10:] > 1e-6):
            note = _("The loss goes up: the steps are so long that they leap over the valley.")
        return Scene([plane, curve], readings, losses[:11].min() < least + 0.001, note)

    controls = {
        "rate": Dial(_("learning rate η"), RATES, start=1),
        "step": Slider(_("step"), range(N_STEPS + 1), start=N_STEPS),
    }
    return Model(
        draw,
        controls,
        ["rate"],
        _("Come within 0.001 of the minimum in 10 steps."),
        _("Drag the start, or click to drop it somewhere else. Then press Play."),
        extra={"start": (optimum + reach * np.array([0.85, -0.7])).round(1).tolist()},
        actions={"drop": lambda state, event: {"start": [event.x, event.y]}},
        play="step",
    )
