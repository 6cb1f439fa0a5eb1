"""Weight and bias → the sigmoid."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturekit import datasets, linear
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._linear_data import as_feature, is_given, legend_above, signed
from lecturekit.language import _
from lecturekit.plots._style import COLOURS, GREY, INK, MARKERS, PAPER, literal


def sigmoid(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Move the weight and the bias of the score w₁x + w₀, and watch the probability.

    Parameters
    ----------
    x, y : shape (N,), optional
        One feature, which is standardised, and labels of two classes. The second in sorted order
        is positive. By default, a toy.

    Examples
    --------
    >>> sigmoid([1, 2, 3, 4], ["no", "yes", "no", "yes"])
    weight w₁: 2
    bias w₀: 0
    boundary: x = 0.00
    probability at x = 0: 0.50
    errors: 2 of 4
    """
    if x is None or y is None:
        is_given(x=x, y=y)
        X, labels = datasets.make_blobs(40, separation=3)
        data = as_feature(X[:, 0], labels)._replace(name="x", class_names=["−1", "+1"])
    else:
        data = as_feature(x, y)
    reach = max(3.2, 1.05 * np.abs(data.x).max())
    line = np.linspace(-reach, reach, 241)

    def stage(left: Axes, right: Axes) -> None:
        for ax, level in [(left, 0), (right, 0.5)]:
            ax.axhline(level, color=GREY, linewidth=0.8)
            ax.set(xlim=(-reach, reach), xlabel=literal(data.name))
        left.set(ylim=(-8, 8), ylabel=_("score f(x)"))
        right.set(ylim=(-0.06, 1.06), yticks=[0, 0.5, 1], ylabel=_("probability σ(f(x))"))
        for k, name in enumerate(data.class_names):
            own = data.x[data.codes == k]
            heights = np.full(len(own), k)
            right.plot(own, heights, MARKERS[k], color=COLOURS[k], alpha=0.6, label=literal(name))
        legend_above(right)
        left.set_title("f(x) = w₁x + w₀")

    def draw(left: Axes, right: Axes, weight: float, bias: float) -> dict[str, str]:
        left.plot(line, weight * line + bias, color=INK)
        right.plot(line, linear.sigmoid(weight * line + bias), color=INK)
        if weight:
            for ax, level in [(left, 0), (right, 0.5)]:
                ax.axvline(-bias / weight, color=GREY, linestyle=":", linewidth=1.3)
                ax.plot(-bias / weight, level, "o", color=INK, mfc=PAPER)
        errors = np.sum((weight * data.x + bias >= 0) != data.codes)
        return {
            _("boundary"): f"x = {signed(-bias / weight)}" if weight else _("none"),
            _("probability at x = 0"): f"{linear.sigmoid(bias):.2f}",
            _("errors"): _("{count} of {total}").format(count=errors, total=len(data.x)),
        }

    def show(value: float) -> str:
        return f"{value:g}".replace("-", "−")

    weights = [-8, -4, -2, -1, -0.5, 0, 0.5, 1, 2, 4, 8]
    controls = {
        "weight": Slider(_("weight w₁"), weights, start=2, show=show),
        "bias": Slider(_("bias w₀"), range(-3, 4), start=0, show=show),
    }
    descriptions = [
        _("The score against the feature: a straight line."),
        _("The probability against the feature: an S-shaped curve between the two classes."),
    ]
    return Explorer("sigmoid", descriptions, controls, stage, draw)
