"""One look for every figure. matplotlib's global settings are left as they are."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from lecturekit._checks import check_integer

# Okabe and Ito's palette, which stays distinct under every common colour blindness.
BLUE, VERMILION, GREEN = "#0072B2", "#D55E00", "#009E73"
PURPLE, ORANGE, SKY = "#CC79A7", "#E69F00", "#56B4E9"
INK, GREY, PALE, PAPER = "#222222", "#707070", "#E4E4E4", "#FFFFFF"

NEGATIVE, POSITIVE = BLUE, VERMILION
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
# A class or a curve is never told apart by colour alone.
MARKERS = ("o", "^", "s", "D", "v", "P")
DASHES = ("-", "--", "-.", ":")
PROBABILITY = LinearSegmentedColormap.from_list("probability", ["#8FC1E0", PAPER, "#F2B183"])

STYLE: dict[Any, Any] = {
    # Opaque paper keeps a figure legible on a dark page.
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "figure.dpi": 120,
    "font.family": "DejaVu Sans",
    "font.size": 10.5,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=COLOURS),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": PALE,
    "lines.linewidth": 2,
    "legend.fontsize": 9.5,
    "legend.edgecolor": PALE,
    "legend.framealpha": 0.9,
}
FIGURE_SIZES = {1: (5.2, 3.7), 2: (7.6, 3.5), 3: (8.4, 3.1)}

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def styled(plot: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run a plot under the style. If it fails, leave no half-drawn figure behind."""

    @wraps(plot)
    def styled_plot(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        open_before = set(plt.get_fignums())
        # rc_context would also undo what a notebook's backend sets when the first figure loads it.
        settings_before = {key: mpl.rcParams[key] for key in STYLE}
        mpl.rcParams.update(STYLE)
        try:
            return plot(*args, **kwargs)
        except Exception:
            for number in set(plt.get_fignums()) - open_before:
                plt.close(number)
            raise
        finally:
            mpl.rcParams.update(settings_before)

    return styled_plot


@styled
def panels(count: int = 2) -> list[Axes]:
    """One to three axes side by side in a new figure, to pass to the plots as ``ax``.

    Examples
    --------
    >>> left, right = panels(2)
    >>> left.figure is right.figure
    True
    """
    size = FIGURE_SIZES[check_integer(count, "count", 1, len(FIGURE_SIZES))]
    figure = plt.figure(figsize=size, layout="constrained")
    return [figure.add_subplot(1, count, place + 1) for place in range(count)]


def axes_or_new(ax: Axes | None, size: tuple[float, float] = FIGURE_SIZES[1]) -> Axes:
    if ax is None:
        return plt.figure(figsize=size, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, got {ax!r:.60}.")
    return ax


def literal(text: object) -> str:
    """Users' text for a figure: a dollar starts no formula, an underscore hides no legend entry."""
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped
