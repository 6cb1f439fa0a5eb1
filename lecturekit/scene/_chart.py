"""A chart is a panel that keeps its numbers whole, and ends on a pair of axes.

On a desktop the axes are matplotlib's. The page has no matplotlib, and a `Plot` stands in.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.scene._panel import Json, Panel, pairs

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:

    class Axes:
        """For annotations: matplotlib's axes, or what stands in for them in the page."""


Size = tuple[float, float]
SIZE = (500, 355)
PIXELS_IN_INCH = 96
MARGIN = 0.05

_collected: list[list["Plot"]] = []
_on_real_axes: "WeakKeyDictionary[Axes, Plot]" = WeakKeyDictionary()


class Ruler(NamedTuple):
    """An axis of a :class:`Chart`."""

    label: str = ""
    limits: tuple[float, float] | None = None
    """By default, they hold all the marks."""
    ticks: Mapping[Any, str] | None = None
    """From place to text. By default, round numbers."""
    kind: str = "linear"
    """Or ``"log"``, ``"whole"`` numbers, ``"percent"``, or with no lines ``"names"``, and
    ``"headings"``, which are written along the axis."""


class Chart(Panel):
    """A :class:`Panel` for a plot. A NaN leaves a gap, and a line takes the look of points too.

    Parameters
    ----------
    x, y : Ruler
    ax : axes, optional
        Where :meth:`show` draws it. By default, in a new figure of ``size`` pixels.
    **options
        ``title``; ``square`` and ``table``, as for a panel; ``legend=False``; ``crowded``, if a
        legend inside would cover something; ``shades``, the name of the probability that the
        colours show; ``drawing``, the width and height if the units are pixels, and text grows
        with them.
    """

    def __init__(
        self, x: Ruler, y: Ruler, ax: Axes | None, size: Size = SIZE, **options: Any
    ) -> None:
        self.data = {"x": x, "y": y, "marks": [], "legend": True, **options}
        self.ax, self.size = ax, size
        self.place = 0 if ax is None else plot_on(ax).n_charts
        """The number of charts that are already on the axes."""
        self.x, self.y = x.limits, y.limits

    def frame(self, places: Floats) -> None:
        """Fix the limits round these places, in order to fill the plane behind them."""
        for name in "xy":
            limits = limits_of(self.data | {"marks": [{"kind": "points", "at": places}]}, name)
            if self.ax is not None:
                theirs = getattr(self.ax, f"get_{name}lim")()
                if not getattr(self.ax, f"get_autoscale{name}_on")():
                    limits = theirs
                elif self.ax.has_data():
                    limits = min(*limits, *theirs), max(*limits, *theirs)
            self.data[name] = self.data[name]._replace(limits=limits)
            setattr(self, name, limits)

    def line(self, x: ArrayLike, y: ArrayLike, colour: str = "ink", **look: Any) -> None:
        self.paths([pairs(x, y)], colour, **look)

    def steps(self, x: ArrayLike, y: ArrayLike, colour: str = "ink", **look: Any) -> None:
        """Each height holds from its ``x`` to the next. ``x`` may have one more."""
        across = np.repeat(x, 2)[1:]
        self.line(across[: 2 * np.size(y)], np.repeat(y, 2)[: len(across)], colour, **look)

    def boxes(self, boxes: ArrayLike, colour: str, **look: Any) -> None:
        super().boxes(boxes, colour, **look)
        self.data["marks"][-1]["boxes"] = True

    def guide(self, *, x: float | None = None, y: float | None = None, **look: Any) -> None:
        at = np.array([[x, y]], dtype=float)
        look = {"colour": "grey", "width": 1.6, "dash": "dotted"} | look
        self.data["marks"].append({"kind": "guide", "at": at, **look})

    def key(self, text: str, colour: str = "ink", **look: Any) -> None:
        self.points([], [], colour, key=text, **look)

    def show(self) -> Axes:
        """Draw it, and give the axes."""
        ax = new_axes(self.size)[0] if self.ax is None else self.ax
        plot = plot_on(ax)
        plot.add(self.data)
        if not isinstance(ax, Plot):
            from lecturekit.scene.desktop import draw

            draw(ax, self.data)
        return ax

    def rounded(self, places: ArrayLike) -> Floats:
        return np.array(places, dtype=float)

    def _keep(self, mark: Json) -> None:
        self.data["marks"].append(mark)


class NeedsMatplotlib(AttributeError):
    """The page's axes were asked for more than they can do."""


class Plot:
    """All the charts on one pair of axes. It has the few methods of axes that need no drawing."""

    def __init__(self, size: Size) -> None:
        self.data: Json = {"x": Ruler(), "y": Ruler(), "marks": []}
        self.size, self.n_charts = size, 0

    def add(self, chart: Json) -> None:
        """What the chart leaves unsaid stays as it was."""
        said = {name: option for name, option in chart.items() if option and option != Ruler()}
        for name in said.keys() & {"x", "y"}:
            said[name] = said[name]._replace(limits=said[name].limits or self.data[name].limits)
        self.data |= said | {"marks": self.data["marks"] + chart["marks"]}
        self.n_charts += 1

    def set_title(self, label: object) -> None:
        self.data["title"] = str(label)

    def set_xlabel(self, label: object) -> None:
        self.data["x"] = self.data["x"]._replace(label=str(label))

    def set_ylabel(self, label: object) -> None:
        self.data["y"] = self.data["y"]._replace(label=str(label))

    def set_xlim(self, left: Any = None, right: Any = None) -> None:
        self._limit("x", left, right)

    def set_ylim(self, bottom: Any = None, top: Any = None) -> None:
        self._limit("y", bottom, top)

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def get_xlim(self) -> Size:
        return limits_of(self.data, "x")

    def get_ylim(self) -> Size:
        return limits_of(self.data, "y")

    def get_autoscalex_on(self) -> bool:
        return self.data["x"].limits is None

    def get_autoscaley_on(self) -> bool:
        return self.data["y"].limits is None

    def has_data(self) -> bool:
        return bool(self.data["marks"])

    @property
    def texts(self) -> list[str]:
        return [mark["text"] for mark in self.data["marks"] if mark["kind"] == "text"]

    def __getattr__(self, name: str) -> NoReturn:
        message = _("{name} needs matplotlib, which the page lacks. It works in the notebook.")
        raise NeedsMatplotlib(message.format(name=name))

    def _limit(self, name: str, *given: Any) -> None:
        ends = zip(
            given[0] if np.ndim(given[0]) else given, limits_of(self.data, name), strict=True
        )
        limits = tuple(float(old if new is None else new) for new, old in ends)
        self.data[name] = self.data[name]._replace(limits=limits)


def limits_of(chart: Json, name: str) -> Size:
    """Those that were set, or else room for the marks, as matplotlib leaves it."""
    ruler = chart[name]
    if ruler.limits:
        return ruler.limits
    shown = [mark for mark in chart["marks"] if mark["kind"] != "text"]
    lines = [line for mark in shown for line in mark.get("lines", [mark.get("at")])]
    values = np.vstack([np.empty((0, 2)), *lines])[:, "xy".index(name)]
    values = np.log10(values[values > 0]) if ruler.kind == "log" else values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    room = MARGIN * (high - low or abs(high) or 1)
    low, high = float(low - room), float(high + room)
    return (10**low, 10**high) if ruler.kind == "log" else (low, high)


@contextmanager
def collecting() -> Iterator[list[Plot]]:
    """Inside, new axes are `Plot` objects, and this list receives them."""
    _collected.append([])
    try:
        yield _collected[-1]
    finally:
        _collected.pop()


def new_axes(size: Size, count: int = 1) -> list[Any]:
    """Side by side in a new figure of this size."""
    plots = [Plot((size[0] / count, size[1])) for _place in range(count)]
    if _collected:
        _collected[-1] += plots
        return plots
    from lecturekit.scene.desktop import new_figure

    axes = new_figure(size, count)
    _on_real_axes.update(zip(axes, plots, strict=True))
    return axes


def open_axes() -> Axes | None:
    """Those of the figure that pyplot has open, if it has one."""
    if _collected:
        return None
    import matplotlib.pyplot as plt

    return plt.gca() if plt.get_fignums() else None


def room_in(ax: Any) -> Floats:
    """The width and height in pixels for a drawing, once the figure's layout has settled."""
    if (plot := plot_on(ax)) is ax:
        return np.array(plot.size)
    ax.set_axis_off()
    ax.figure.canvas.figure.draw_without_rendering()
    return np.array(ax.bbox.size) / ax.figure.dpi * PIXELS_IN_INCH


def plot_on(ax: Any) -> Plot:
    if isinstance(ax, Plot):
        return ax
    if not hasattr(ax, "get_xlim"):
        raise TypeError(f"ax must be one matplotlib Axes, got {ax!r:.60}.")
    return _on_real_axes.setdefault(ax, Plot(SIZE))
