"""A chart, drawn by matplotlib, whose global settings are left as they are. It is not public."""

import re
from importlib.resources import files
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import ListedColormap, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from lecturekit.scene._axes import PIXELS_IN_INCH, Ruler, Size
from lecturekit.scene._panel import COLOURS, Json

# The style sheet has the one palette. Its light colours come first.
SHEET = (files("lecturekit.scene") / "static" / "scene.css").read_text("utf-8")
PALETTE = dict(reversed(re.findall(r"--(\w+): (#\w+)", SHEET)))
MARKERS: dict[Any, Any] = {**dict(enumerate("o^sDvP")), "cross": "X", "star": "*", "knob": "o"}
PIXEL = 0.75  # points
FONT = 12.5 * PIXEL
STYLE: dict[Any, Any] = {
    "axes.facecolor": PALETTE["paper"],
    "axes.edgecolor": PALETTE["grey"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[PALETTE[name] for name in COLOURS]),
    **dict.fromkeys(
        ["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], PALETTE["ink"]
    ),
}


def new_figure(size: Size, count: int) -> list[Axes]:
    import matplotlib.pyplot as plt

    # Opaque paper keeps a figure legible on a dark page.
    inches = (size[0] / PIXELS_IN_INCH, size[1] / PIXELS_IN_INCH)
    figure = plt.figure(figsize=inches, dpi=120, layout="constrained", facecolor=PALETTE["paper"])
    return add_axes(figure, count)


def add_axes(figure: Figure, count: int) -> list[Axes]:
    with mpl.rc_context(STYLE):
        return [figure.add_subplot(1, count, place + 1) for place in range(count)]


def draw(ax: Axes, chart: Json) -> None:
    # Later marks lie on top, and all lie under what the reader adds.
    below = len(ax.get_children())
    marks = [m | {"z": 0.9 + (below + k) * 1e-7} for k, m in enumerate(chart["marks"])]
    for mark in sorted(marks, key=lambda mark: mark["kind"] != "points"):
        shared = {"zorder": mark["z"]} | ({"label": literal(mark["key"])} if "key" in mark else {})
        if mark["kind"] == "text":
            _write(ax, mark, bool(chart.get("drawing")))
        else:
            (_draw_points if mark["kind"] == "points" else _draw_paths)(ax, mark, shared)
    ax.autoscale_view()
    for name in "xy":
        if chart[name] != Ruler():
            _draw_ruler(ax, name, chart[name], not chart.get("table"))
    if chart.get("square"):
        ax.set_aspect(1, anchor="N" if chart.get("drawing") else "C")
    if chart.get("drawing"):
        ax.set_axis_off()
    if chart.get("title"):
        ax.set_title(literal(chart["title"]))
    if chart.get("shades"):
        _draw_shades(ax, chart["shades"])
    if chart.get("legend") and any("key" in mark for mark in marks):
        _draw_legend(ax, bool(chart.get("crowded")))


def literal(text: object) -> str:
    """Users' text: a dollar starts no formula, and an underscore hides no legend entry."""
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped


def _draw_ruler(ax: Axes, name: str, ruler: Ruler, has_grid: bool) -> None:
    axis, side = (ax.xaxis, "bottom") if name == "x" else (ax.yaxis, "left")
    if ruler.kind == "log":
        ax.set(**{f"{name}scale": "log"})
        low, high = sorted(axis.get_view_interval())
        if high / low < 300:
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        if high / low < 300 or (low > 1e-3 and high < 1e4):
            axis.set(major_formatter="{x:g}", minor_locator=ticker.NullLocator())
    elif ruler.ticks is not None:
        look: Json = {"va": "center", "ma": "center"} if ruler.kind == "headings" else {}
        if look or (name == "x" and ruler.kind == "names" and len(ruler.ticks) > 8):
            look["rotation"] = 90
        axis.set_ticks(list(ruler.ticks), list(map(literal, ruler.ticks.values())), **look)
    else:
        whole = ruler.kind == "whole"
        axis.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5, 10], integer=whole))
    if ruler.kind == "percent":
        axis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
    if ruler.kind in ("names", "headings"):
        ax.spines[side].set_visible(False)
        axis.set_tick_params(length=0)
    elif has_grid:
        axis.grid(True, color=PALETTE["rule"])
        ax.set_axisbelow(True)
    if ruler.label:
        axis.set_label_text(literal(ruler.label))
    if ruler.limits:
        ax.set(**{f"{name}lim": ruler.limits})


def _marker(mark: Json, colour: str) -> tuple[Any, Json]:
    """Its width in points, and the colours and the width of its edge."""
    size = (
        2 * PIXEL * np.array(mark.get("size", 4.5)) * (1.4 if mark.get("shape") == "star" else 1.15)
    )
    if mark.get("ring") or mark.get("hollow") or mark.get("shape") == "knob":
        face = "none" if mark.get("hollow") else PALETTE["paper"]
        return size, {"fc": face, "ec": PALETTE[colour], "lw": 1.2}
    return size, {
        "fc": PALETTE[colour],
        "ec": PALETTE["paper"],
        "lw": 0.3 * (size.min(initial=9) > 4.5),
    }


def _draw_points(ax: Axes, mark: Json, shared: Json) -> None:
    at = np.reshape(mark["at"], (-1, 2))
    classes = np.array(mark.get("classes", [-1] * len(at)))
    for k in np.unique(classes) if len(at) else [-1]:
        own, shape = classes == k, mark.get("shape", 0) if k < 0 else k
        size, look = _marker(mark, mark["colour"] if k < 0 else COLOURS[k])
        areas = (size[own] if size.ndim else size) ** 2
        ax.scatter(at[own, 0], at[own, 1], areas, marker=MARKERS[shape], **look, **shared)


def _draw_paths(ax: Axes, mark: Json, shared: Json) -> None:
    colour, lines = PALETTE[mark["colour"]], [np.asarray(line) for line in mark.get("lines", [])]
    ink = (colour, mark.get("opacity", 1))
    look: Json = {"lw": PIXEL * mark.get("width", 2), "ls": mark.get("dash", "solid"), **shared}
    if mark["kind"] == "guide":
        [[x, y]] = mark["at"]
        (ax.axhline if np.isnan(x) else ax.axvline)(np.nanmax([x, y]), color=ink, **look)
    elif "classes" in mark:
        tints = zip((PALETTE[COLOURS[k]] for k in mark["classes"]), mark["fill"], strict=True)
        ax.add_collection(PolyCollection(lines, fc=list(tints), ec=ink, **look))
    elif "fill" in mark:
        look |= {"fc": (colour, mark["fill"]), "ec": ink, "hatch": "///" * mark.get("hatch", 0)}
        if mark.get("boxes"):
            for corner, __, opposite, __ in lines:
                ax.add_patch(Rectangle(corner, *(opposite - corner), **look))
                look.pop("label", None)
        elif lines:
            closed = [Path(np.vstack([line, line[:1]]), closed=True) for line in lines]
            ax.add_patch(PathPatch(Path.make_compound_path(*closed), **look))
    elif len(lines) > 1:
        ax.add_collection(LineCollection(lines, color=ink, **look))
    elif lines:
        size, dot = _marker(mark, mark["colour"])
        look |= {"marker": MARKERS.get(mark.get("shape")), "ms": size, "mfc": dot["fc"]}
        ax.plot(*lines[0].T, color=ink, mec=colour, mew=dot["lw"], **look)
        if mark.get("arrow"):
            head = {"arrowstyle": "-|>", "color": colour, "lw": 0.5, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", tuple(lines[0][-1]), tuple(lines[0][0]), arrowprops=head, size=14)


class _ScaledText(Text):
    """Text that shrinks with its axes, so that it stays inside its box in any layout."""

    def draw(self, renderer: RendererBase) -> None:
        (left, __), (right, __) = self.get_transform().transform([(0, 0), (1, 0)])
        self.set_fontsize(FONT * (right - left) / renderer.points_to_pixels(PIXEL))
        super().draw(renderer)


def _write(ax: Axes, mark: Json, is_scaled: bool) -> None:
    side = {"start": "left", "end": "right"}.get(mark.get("anchor", ""), "center")
    look: Json = {"ha": side, "va": "center_baseline", "color": PALETTE[mark["colour"]]}
    look |= {"weight": "bold" if mark.get("bold") else "normal", "zorder": mark["z"]}
    text, (x, y) = literal(mark["text"]), mark["at"]
    if is_scaled:
        ax.add_artist(_ScaledText(x, y, text, size=FONT, in_layout=False, clip_on=False, **look))
    else:
        offset = PIXEL * mark.get("dx", 0), -PIXEL * mark.get("dy", 0)
        size = 15 if mark.get("big") else 10
        ax.annotate(text, (x, y), offset, textcoords="offset points", size=size, **look)


def _draw_shades(ax: Axes, label: str) -> None:
    """The bands of `plots.probability_surface`, each a tenth darker than the last."""
    depths = 1 - 0.9 ** np.arange(1, 6)
    tints = [(PALETTE["blue"], a) for a in depths[::-1]] + [(PALETTE["red"], a) for a in depths]
    rgba = to_rgba_array(tints)
    bands = ScalarMappable(cmap=ListedColormap(1 - rgba[:, 3:] * (1 - rgba[:, :3])))  # on white
    place = ax.inset_axes((1.03, 0, 0.04, 1))
    ax.figure.colorbar(bands, cax=place, label=literal(label), ticks=[0, 0.5, 1])


def _draw_legend(ax: Axes, is_crowded: bool) -> None:
    entries = sorted(zip(*ax.get_legend_handles_labels(), strict=True), key=lambda e: e[0].zorder)
    look: Json = {"fontsize": 9.5, "labelcolor": PALETTE["ink"], "facecolor": PALETTE["paper"]}
    look |= {"edgecolor": PALETTE["rule"], "handletextpad": 0.4, "loc": "best"}
    if is_crowded:
        columns = np.clip(44 // (max(len(text) for __, text in entries) + 4), 1, 3)
        under_label = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
        look |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under_label}
        look |= {"ncols": columns, "frameon": False, "borderaxespad": 0.1, "columnspacing": 1}
    ax.legend(*zip(*entries, strict=True), **look)
