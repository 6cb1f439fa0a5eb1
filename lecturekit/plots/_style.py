"""One look for every figure. matplotlib's global settings are left as they are."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.transforms import ScaledTranslation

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
NARROW = (3.8, 3.5)  # legible at the width of a phone
MOST_IN_A_ROW = 6
LETTERS_ACROSS = 44  # of a legend in a narrow figure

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

    On a phone such a figure shrinks as a whole; the panels of :func:`row` stack instead.

    Examples
    --------
    >>> left, right = panels(2)
    >>> left.figure is right.figure
    True
    """
    size = FIGURE_SIZES[check_integer(count, "count", 1, len(FIGURE_SIZES))]
    figure = plt.figure(figsize=size, layout="constrained")
    return [figure.add_subplot(1, count, place + 1) for place in range(count)]


@styled
def row(count: int = 2) -> list[Axes]:
    """One to six axes, each in a narrow figure of its own, to pass to the plots as ``ax``.

    The book shows them side by side where there is room, and one under another on a phone.

    Examples
    --------
    >>> left, right = row(2)
    >>> left.figure is right.figure
    False
    """
    count = check_integer(count, "count", 1, MOST_IN_A_ROW)
    return [axes_or_new(None, NARROW) for _ in range(count)]


def axes_or_new(ax: Axes | None, size: tuple[float, float] = FIGURE_SIZES[1]) -> Axes:
    if ax is None:
        return plt.figure(figsize=size, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, got {ax!r:.60}.")
    return ax


def legend_outside(ax: Axes, *, below: bool = False, **options: Any) -> None:
    """A legend that nothing drawn can cross, in as many columns as its labels allow."""
    handles = options.get("handles") or ax.get_legend_handles_labels()[0]
    longest = max(len(str(handle.get_label())) for handle in handles)
    place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1)}
    if below:
        under_label = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under_label}
    spacing: dict[str, Any] = {"borderaxespad": 0.1, "columnspacing": 1, "handletextpad": 0.3}
    columns = min(max(LETTERS_ACROSS // (longest + 4), 1), 3)
    ax.legend(ncols=columns, frameon=False, **place, **(spacing | options))


def literal(text: object) -> str:
    """Users' text for a figure: a dollar starts no formula, an underscore hides no legend entry."""
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped
