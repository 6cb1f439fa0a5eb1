"""How much averaging helps, when the trees' errors go together."""

import numpy as np

from lecturekit.explore import Dial, Explorer, Model, Panel, Scene, Slider, axis
from lecturekit.language import _

from ._shared import Floats

SIZES = (1, 2, 3, 5, 10, 20, 50, 100)
N_FORESTS, MOST_SHOWN = 12, 10


def correlation() -> Explorer:
    """Average B trees whose errors have variance 1 and correlation ρ, and see what variance stays.

    The curve is ρ + (1 − ρ)/B. The dots are simulated: a tree's error is √ρ times an error that
    its whole forest shares, plus √(1 − ρ) times its own. At most ten trees of a forest are drawn.

    Examples
    --------
    >>> correlation()
    correlation ρ: 0.5
    trees B: 10
    variance of the mean: 0.550
    floor, with endless trees: 0.500
    worth this many independent trees: 1.8
    """
    return Explorer(_correlation)


def _correlation() -> Model:
    # Scaled to mean 0 and variance 1 over the forests, so that so few are still typical.
    noise = np.random.default_rng(0).normal(size=(N_FORESTS, 1 + SIZES[-1]))
    noise = (noise - noise.mean(axis=0)) / noise.std(axis=0)
    sizes, rows = np.geomspace(1, SIZES[-1], 30), np.arange(N_FORESTS)

    def draw(rho: float, size: int) -> Scene:
        def variance(B: Floats | int) -> Floats:
            return rho + (1 - rho) / np.asarray(B)

        errors = np.sqrt(rho) * noise[:, :1] + np.sqrt(1 - rho) * noise[:, 1 : size + 1]
        here = float(variance(size))
        forests = Panel(
            _("A row for each forest: its trees' errors, and their mean."),
            axis(-3.5, 3.5, _("error")),
            axis(-0.8, N_FORESTS - 0.2, _("12 forests"), {}),
        )
        forests.boxes([-np.sqrt(here), np.sqrt(here), *forests.y], "red", fill=0.12)
        shown = errors[:, :MOST_SHOWN]
        heights = np.repeat(rows, shown.shape[1])
        forests.points(shown.ravel(), heights, "grey", size=2.6, shape=0, key=_("tree"))
        forests.points(errors.mean(axis=1), rows, "red", size=5, shape=3, key=_("mean"))
        curve = Panel(
            _("The variance of the mean against the number of trees. It never falls below ρ."),
            axis(-0.1, 2.1, _("trees B"), {0: "1", 1: "10", 2: "100"}),
            axis(-0.04, 1.08, _("variance of the mean")),
        )
        curve.boxes([*curve.x, 0, rho], "grey", fill=0.12)
        curve.guide(y=rho, key="ρ")
        curve.line(np.log10(sizes), variance(sizes), "red", width=2.5, key="ρ + (1 − ρ)/B")
        curve.slide("size", np.log10(SIZES), variance(np.array(SIZES)), (np.log10(size), here))
        curve.slide("rho", 0.12, np.arange(11) / 10, (0.12, rho))
        readings = {
            _("variance of the mean"): f"{here:.3f}",
            _("floor, with endless trees"): f"{rho:.3f}",
            _("worth this many independent trees"): f"{1 / here:.1f}",
        }
        note = _("The trees are copies of one another, so averaging changes nothing.")
        return Scene([forests, curve], readings, here < 0.2, note if rho == 1 else "")

    controls = {
        "rho": Dial(_("correlation ρ"), np.arange(11) / 10, start=0.5),
        "size": Slider(_("trees B"), SIZES, start=10),
    }
    return Model(
        draw,
        controls,
        list(controls),
        _("Get the variance under 0.2. Can more trees alone do it?"),
        _("Drag one knob along the curve to add trees, and the other to move the floor ρ."),
    )
