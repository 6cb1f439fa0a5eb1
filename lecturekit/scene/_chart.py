"""A chart is a panel that keeps its numbers whole, and ends on a pair of axes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit._checks import Floats
from lecturekit.scene._axes import SIZE, Axes, Plot, Ruler, Size, limits_of, new_axes, plot_on
from lecturekit.scene._panel import LOOKS, MARKER, Json, Panel, pairs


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

    _looks = LOOKS | {"paths": (*LOOKS["paths"], *MARKER)}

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
