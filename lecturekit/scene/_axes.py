"""A pair of axes. On a desktop they are matplotlib's; the page has none, and a `Plot` stands in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn
from weakref import WeakKeyDictionary

import numpy as np

from lecturekit._checks import Floats
from lecturekit.language import _
from lecturekit.scene._panel import Json

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:

    class Axes:
        """For annotations: matplotlib's axes, or what stands in for them in the page."""


Size = tuple[float, float]
SIZE = (500, 355)
PIXELS_IN_INCH = 96
MARGIN = 0.05
MOST_COLLECTED = 100  # or a loop that draws and never shows would fill the memory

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


class NeedsMatplotlib(AttributeError):
    """The page's axes were asked for more than they can do."""

    def __str__(self) -> str:
        message = _("{name} needs matplotlib, which the page lacks. It works in the notebook.")
        return message.format(name=self.args[0])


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

    def set(self, **settings: Any) -> None:
        """The ``title``, and each axis's ``label`` and ``lim``."""
        for name, value in settings.items():
            if name == "title":
                self.data[name] = str(value)
            elif name in ("xlabel", "ylabel"):
                self.data[name[0]] = self.data[name[0]]._replace(label=str(value))
            elif name in ("xlim", "ylim"):
                ends = zip(value, limits_of(self.data, name[0]), strict=True)
                limits = tuple(float(old if new is None else new) for new, old in ends)
                self.data[name[0]] = self.data[name[0]]._replace(limits=limits)
            else:
                raise NeedsMatplotlib(name)

    def set_title(self, label: object, **styling: Any) -> None:
        self.set(title=label, **styling)

    def set_xlabel(self, label: object, **styling: Any) -> None:
        self.set(xlabel=label, **styling)

    def set_ylabel(self, label: object, **styling: Any) -> None:
        self.set(ylabel=label, **styling)

    def set_xlim(self, left: Any = None, right: Any = None) -> None:
        self.set(xlim=left if np.ndim(left) else (left, right))

    def set_ylim(self, bottom: Any = None, top: Any = None) -> None:
        self.set(ylim=bottom if np.ndim(bottom) else (bottom, top))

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
        raise NeedsMatplotlib(name)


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
    return (10.0 ** max(low, -307), 10.0 ** min(high, 307)) if ruler.kind == "log" else (low, high)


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
        _collected[-1] += plots[: MOST_COLLECTED - len(_collected[-1])]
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
    plot = _on_real_axes.get(ax) or Plot(SIZE)
    _on_real_axes[ax] = plot if ax.has_data() else Plot(plot.size)  # they may have been cleared
    return _on_real_axes[ax]
