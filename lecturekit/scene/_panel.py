"""A panel of marks, as plain data. ``static/`` draws it."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit._checks import Floats, check_choice

Json = dict[str, Any]
# The classes' colours are the first two, and so on. scene.css gives each its light and dark.
COLOURS = ("blue", "red", "green", "purple", "orange", "sky")
DASHES = ("solid", "dashed", "dashdot", "dotted")
MOST_VERTICES = 300
NUMPY = (np.ndarray, np.generic)
PANEL_OPTIONS = ("square", "table", "tap", "zones")
MARKER = ("size", "shape", "ring")
LOOKS = {
    "paths": ("width", "opacity", "dash", "fill", "hatch", "arrow", "classes"),
    "points": ("hollow", "action", "label", "drag", "nodes", "classes", *MARKER),
    "text": ("anchor", "dx", "dy", "big", "bold", "room"),
}


def number(value: float, form: str = "g") -> str:
    """The value as text, with a true minus sign, and none before a zero."""
    return format(float(value), "z" + form).replace("-", "−")


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """Round numbers, evenly spaced, in about ``most`` steps or fewer, from low to past high."""
    power = math.floor(math.log10((high - low) / most))
    digit = next(d for d in (1, 2, 5, 10) if d * 10.0**power * most >= 0.999 * (high - low))
    first, last = (math.floor(end / digit / 10.0**power + 1e-9) for end in (low, high))
    # Read from decimals, so that the step 0.3 equals the score 0.3.
    return [float(f"{k * digit}e{power}") for k in range(first, last + 2)]


def axis(
    low: float,
    high: float,
    label: str = "",
    ticks: Mapping[Any, str] | None = None,
    show: Callable[[float], str] = lambda tick: number(tick, ".15g"),
) -> Json:
    """An axis of a :class:`Panel`. It runs backwards if low > high.

    ``ticks`` maps places to their texts. By default they are round numbers, written by ``show``.
    """
    if low == high or not math.isfinite(high - low):
        raise ValueError(f"An axis needs two different finite limits, got {low} and {high}.")
    if ticks is None:
        least, most = sorted([low, high])
        ticks = {t: show(t) for t in round_numbers(least, most, 7) if least <= t <= most}
    places = [[float(at), text] for at, text in ticks.items()]
    return {"limits": [float(low), float(high)], "label": label, "ticks": places}


class Panel:
    """A pair of axes and its marks, in the data's own units. Later marks lie on top.

    A colour is ``"ink"``, ``"grey"``, ``"blue"``, ``"red"``, ``"green"``, ``"purple"``,
    ``"orange"`` or ``"sky"``. The last six are ``COLOURS``, those of the classes. Any mark takes
    ``key``, its name in the legend.

    Parameters
    ----------
    description : str
        What it shows, for a reader who cannot see it.
    x, y
        Each made by :func:`axis`.
    square, table : bool, optional
        One scale on both axes; no grid.
    tap : dict, optional
        The ``action`` for a click on empty space, and its ``label``.
    zones : list, optional
        Boxes that light up with a point, each as node, left, right, bottom, top.
    """

    _looks = LOOKS

    def __init__(self, description: str, x: Json, y: Json, **options: Any) -> None:
        if not (isinstance(x, dict) and isinstance(y, dict)):
            raise TypeError(f"x and y must be made by axis(low, high), got {x!r:.40}, {y!r:.40}.")
        for option in options:
            check_choice(option, "An option of a panel", PANEL_OPTIONS)
        self.x, self.y = x["limits"], y["limits"]
        self.data: Json = {"description": description, "x": x, "y": y, "marks": [], "key": []}
        self.data |= options
        self._scale = 10.0 ** np.ceil(np.log10(2000 / np.abs(np.diff([self.x, self.y]).ravel())))

    def copy(self) -> "Panel":
        """To draw what moves on top of what was drawn once."""
        twin = copy.copy(self)
        twin.data = self.data | {name: list(self.data[name]) for name in ("marks", "key")}
        return twin

    def paths(self, lines: Iterable[ArrayLike], colour: str = "ink", **look: Any) -> None:
        """Lines, each of shape (k, 2).

        The look has ``width``, ``opacity``, ``dash`` (``"dashed"``, ``"dashdot"`` or ``"dotted"``)
        and ``arrow``. With ``fill``, an opacity, or ``hatch``, the lines enclose a region; with
        ``classes`` and a list for ``fill``, each encloses its own.
        """
        rounded = self.rounded(lines) if isinstance(lines, np.ndarray) else map(self.rounded, lines)
        self._add("paths", colour, look, lines=list(rounded))

    def line(self, x: ArrayLike, y: ArrayLike, colour: str = "ink", **look: Any) -> None:
        """A line through the points, with the look of :meth:`paths`."""
        line = pairs(x, y)
        if len(line) > MOST_VERTICES:
            # Keep a vertex wherever the line has moved on by a few pixels.
            way = np.abs(np.diff(line, axis=0) / np.diff([self.x, self.y]).T).sum(axis=1).cumsum()
            kept = np.flatnonzero(np.diff(np.floor(way / way[-1] * MOST_VERTICES / 2)))
            line = line[np.unique(np.r_[0, kept + 1, kept + 2, len(line) - 1])]
        self.paths([line], colour, **look)

    def area(self, x: Floats, y: Floats, colour: str, fill: float = 0.14, **look: Any) -> None:
        """A curve, shaded down to zero."""
        self.line(np.r_[x[0], x, x[-1]], np.r_[0, y, 0], colour, fill=fill, width=0)
        self.line(x, y, colour, **look)

    def boxes(self, boxes: ArrayLike, colour: str, **look: Any) -> None:
        """Rectangles, each given as left, right, bottom, top."""
        corners = np.reshape(boxes, (-1, 4))[:, [[0, 2], [1, 2], [1, 3], [0, 3]]]
        self.paths(corners, colour, **{"fill": 0.16, "width": 0} | look)

    def guide(self, *, x: float | None = None, y: float | None = None, **look: Any) -> None:
        """A faint line right across the panel."""
        look = dict[str, Any](colour="grey", width=1, dash="dashed") | look
        self.line(self.x if x is None else x, self.y if y is None else y, **look)

    def points(self, x: ArrayLike, y: ArrayLike, colour: str = "ink", **look: Any) -> None:
        """Markers.

        The look has ``size``, ``hollow`` or an opaque ``ring``, and ``shape`` (0 to 5, ``"cross"``
        or ``"star"``) or ``classes``, which give each its colour and shape. With an ``action`` and
        a ``label`` they can be clicked, and with ``drag`` moved. ``nodes`` links each to a zone;
        the action ``"light"`` does no more than that.
        """
        self._add("points", colour, look, at=self.rounded(pairs(x, y)))

    def handle(self, x: float, y: float, action: str, label: str) -> None:
        """A knob to drag. ``action`` is told where it is."""
        self.points(x, y, shape="knob", size=8, action=action, drag=True, label=label)

    def slide(self, control: str, x: ArrayLike, y: ArrayLike, at: Sequence[float]) -> None:
        """A knob that moves a slider, along a track with a vertex for each of its stops."""
        self.points(at[0], at[1], shape="knob", size=8, action=control, drag=True)
        self.data["marks"][-1]["track"] = self.rounded(pairs(x, y))

    def cursor(self, control: str, stops: ArrayLike, at: float) -> None:
        """An upright line that moves a slider."""
        height = 0.06 * self.y[0] + 0.94 * self.y[1]
        self.line(at, self.y, width=1.5)
        self.slide(control, stops, height, (at, height))

    def text(self, x: float, y: float, text: str, colour: str = "ink", **look: Any) -> None:
        """A label.

        The look has ``anchor`` (``"start"`` or ``"end"``), ``dx`` and ``dy`` in pixels, ``big``,
        ``bold``, and ``room``, the width in the data's units without which it is left out.
        """
        self._add("text", colour, look, at=self.rounded([x, y]), text=str(text))

    def key(self, text: str, colour: str = "ink", **look: Any) -> None:
        """An entry of the legend: a ``shape``, or else a line."""
        self.data["key"].append({"text": text, "colour": colour, **look})

    def rounded(self, places: ArrayLike) -> Any:
        """Places as lists, to well under a pixel, which keeps a stored scene small."""
        if not np.isfinite(places).all():
            raise ValueError("A mark has nan or inf among its places. Clip it to the panel.")
        return (np.rint(np.multiply(places, self._scale)) / self._scale + 0.0).tolist()

    def _add(self, kind: str, colour: str, look: Json, **geometry: Any) -> None:
        check_choice(colour, "colour", ("ink", "grey", *COLOURS))
        for option in look:
            check_choice(option, f"An option of {kind}", ("key", *self._looks[kind]))
        plain = {k: v.tolist() if isinstance(v, NUMPY) else v for k, v in look.items()}
        given = {option: value for option, value in plain.items() if value is not None}
        self._keep({"kind": kind, "colour": colour, **geometry, **given})

    def _keep(self, mark: Json) -> None:
        if name := mark.pop("key", None):
            self.key(name, mark["colour"], **{k: mark[k] for k in ("shape", "dash") if k in mark})
        self.data["marks"].append(mark)


def pairs(x: ArrayLike, y: ArrayLike) -> Floats:
    pairs = np.empty((np.broadcast(x, y).size, 2))
    pairs[:, 0], pairs[:, 1] = x, y
    return pairs
