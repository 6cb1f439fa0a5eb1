"""Gradient descent step by step, at a small, a good and a too-large rate."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import datasets, linear
from lecturekit._checks import Floats
from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._linear_data import Feature, as_feature, is_given, signed
from lecturekit.language import _
from lecturekit.plots._descent import draw_contours, draw_optimum, frame_weights, loss_map
from lecturekit.plots._style import BLUE, GREY, VERMILION

N_STEPS = 20


def gradient_descent(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Step through gradient descent on the log loss of w₀ + w₁x, at three learning rates.

    The rates are chosen from the curvature of the loss. The largest can never settle at the
    minimum, though on classes that barely overlap the steps may run out before that shows.

    Parameters
    ----------
    x, y : shape (N,), optional
        One feature, which is standardised, and labels of two classes that overlap along it. By
        default, the mean compactness in the breast cancer data.

    Examples
    --------
    >>> print(gradient_descent([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]))
    learning rate: good
    step: 20
    ...
    """
    if x is None or y is None:
        is_given(x=x, y=y)
        cancer = datasets.load_breast_cancer().select("mean_compactness")
        x, y = cancer.X, cancer.y
    data = as_feature(x, y)
    X = np.column_stack([np.ones(len(data.x)), data.x])
    optimum = _optimum(data)

    def loss(w: Floats) -> float:
        return float(linear.logistic_loss(linear.margin(data.codes, X @ w)).sum())

    def curvature(w: Floats) -> float:
        """The largest eigenvalue of the Hessian."""
        p = linear.sigmoid(X @ w)
        return float(np.linalg.eigvalsh((X.T * p * (1 - p)) @ X)[-1])

    def descend(rate: float) -> Floats:
        path = [np.zeros(2)]
        for _step in range(N_STEPS):
            path.append(path[-1] - rate * linear.logistic_gradient(path[-1], X, data.codes))
        return np.array(path)

    # The loss bends most at zero, so 1 / curvature there is safe everywhere. A rate above
    # 2 / curvature at the optimum throws the weights further from it than they were.
    safe = 1 / curvature(np.zeros(2))
    rates = [float(f"{rate:.2g}") for rate in (safe / 10, safe, 2.4 / curvature(optimum))]
    paths = {rate: descend(rate) for rate in rates}
    losses = {rate: np.array([loss(w) for w in path]) for rate, path in paths.items()}
    least, most = loss(optimum), max(values.max() for values in losses.values())

    def stage(left: Axes, right: Axes) -> None:
        frame_weights(left, np.vstack([*paths.values(), optimum]), ["w₀", "w₁"])
        draw_contours(left, loss_map(left, loss))
        draw_optimum(left, optimum)
        right.axhline(least, color=GREY, linestyle=":", linewidth=1.3)
        pad = 0.12 * (most - least) or 1
        right.text(N_STEPS, least - pad / 5, _("minimum"), ha="right", va="top", fontsize=9.5)
        right.set(xlim=(-0.7, N_STEPS + 0.7), ylim=(least - pad, most + pad))
        right.set(xlabel=_("step"), ylabel=_("total loss"), xticks=range(0, N_STEPS + 1, 5))

    def draw(left: Axes, right: Axes, rate: float, step: int) -> dict[str, str]:
        path, values = paths[rate][: step + 1], losses[rate][: step + 1]
        for ax, trail in [(left, path), (right, np.column_stack([np.arange(step + 1), values]))]:
            ax.plot(*trail.T, "o-", color=BLUE, markersize=3.5, linewidth=1.1)
            ax.plot(*trail[-1], "o", color=VERMILION, markersize=7)
        return {
            "η": f"{rate:g}",
            "w₀, w₁": ", ".join(map(signed, path[-1])),
            _("total loss"): f"{values[-1]:.2f}",
            _("minimum"): f"{least:.2f}",
        }

    options = dict(zip([_("small"), _("good"), _("too large")], rates, strict=True))
    controls = {
        "rate": Choice(_("learning rate"), options, start=rates[1]),
        "step": Slider(_("step"), range(N_STEPS + 1), start=N_STEPS),
    }
    descriptions = [
        _("The path of the two weights over the contours of the loss. A star marks the minimum."),
        _("The total loss after each step."),
    ]
    return Explorer("gradient_descent", descriptions, controls, stage, draw)


def _optimum(data: Feature) -> Floats:
    negative, positive = data.x[data.codes == 0], data.x[data.codes == 1]
    if negative.max() <= positive.min() or positive.max() <= negative.min():
        raise ValueError(
            "x separates the classes of y, so the loss has no minimum to descend to. "
            "Pass a feature on which the classes overlap."
        )
    model = linear.LogisticRegression(C=np.inf).fit(data.x[:, None], data.codes)
    return np.append(model.intercept_, model.coef_)
