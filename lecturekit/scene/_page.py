"""A plot as the page's renderer takes it: in whole units, with no more detail than can be seen."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from html import escape

import numpy as np

from lecturekit._checks import Floats
from lecturekit._table import NO_MATHS
from lecturekit.language import _
from lecturekit.scene._axes import Plot, Ruler, limits_of
from lecturekit.scene._panel import Json, axis, number

UNITS = 2000  # across a panel, so that a unit is about a quarter of a pixel
FAR_OUTSIDE = 100 * UNITS
IN_THE_KEY = ("colour", "shape", "dash", "ring", "fill", "hatch", "width", "opacity")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure_html(plots: Iterable[Plot]) -> str:
    return panels_html(list(map(panel_json, plots)))


def panels_html(panels: list[Json], alt: str = "") -> str:
    alt = escape(alt or " ".join(panel["description"] for panel in panels))
    return (
        f'<div class="lk-scene lk-figure {NO_MATHS}" data-figure role="figure" aria-label="{alt}">'
        f"{json_script(panels)}</div>"
    )


def compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def json_script(data: object) -> str:
    written = compact(data).replace("<", r"\u003c")  # so that no text can close the script
    return f'<script type="application/json">{written}</script>'


def panel_json(plot: Plot) -> Json:
    chart = plot.data
    rulers: list[Ruler] = [chart[name]._replace(limits=limits_of(chart, name)) for name in "xy"]
    is_log = np.array([ruler.kind == "log" for ruler in rulers])

    def straightened(places: Floats) -> Floats:
        return np.where(is_log, np.log10(np.where(places > 0, places, np.nan)), places)

    start, end = straightened(np.transpose([ruler.limits for ruler in rulers]))
    spans = np.abs(end - start)
    if not (spans > 0).all():
        raise ValueError("An axis needs two different limits, and a log axis positive ones.")
    lengths = UNITS * (spans / spans.max() if chart.get("square") else np.ones(2))

    def placed(places: Floats) -> Floats:
        shares = (straightened(places) - start) / (end - start)
        return (shares * lengths).clip(-FAR_OUTSIDE, FAR_OUTSIDE)

    panel = {name: option for name, option in chart.items() if name != "marks"}
    for k, (name, ruler) in enumerate(zip("xy", rulers, strict=True)):
        ticks = _ticks(ruler) if ruler.ticks is None else ruler.ticks
        places = placed(np.repeat(list(ticks), 2).reshape(-1, 2))[:, k].round().tolist()
        inside = [t for t in zip(places, ticks.values(), strict=True) if 0 <= t[0] <= lengths[k]]
        panel[name] = {"limits": [0, lengths[k]], "label": ruler.label, "ticks": inside}
        panel[name]["kind"] = ruler.kind
    marks = [drawn for mark in chart["marks"] for drawn in _marks(mark, placed)]
    size = chart.get("drawing") or plot.size
    return panel | {
        "size": np.round(size).tolist(),
        "marks": marks,
        "key": _key(chart),
        "description": _description(chart),
    }


def _description(chart: Json) -> str:
    names = [chart.get("title"), chart["y"].label, chart["x"].label]
    return "; ".join(filter(None, names)) or _("A diagram")


def _key(chart: Json) -> list[Json]:
    """An entry that two charts have in common is shown once."""
    named = {
        (m["key"], m["colour"]): m for m in chart["marks"] if "key" in m and chart.get("legend")
    }
    return [
        {"text": mark["key"], "kind": mark["kind"]} | {k: mark[k] for k in IN_THE_KEY if k in mark}
        for mark in named.values()
    ]


def _ticks(ruler: Ruler) -> dict[float, str]:
    low, high = sorted(ruler.limits or ())
    if ruler.kind != "log":
        ticks = dict(axis(low, high)["ticks"])
        if ruler.kind == "percent":
            return {at: f"{number(100 * at)}%" for at in ticks}
        return {at: text for at, text in ticks.items() if ruler.kind != "whole" or at % 1 == 0}
    first, last = math.floor(math.log10(low)), math.floor(math.log10(high))
    if high / low < 10:
        return dict(axis(low, high)["ticks"])
    powers = range(first, last + 1, 1 + (last - first) // 12)
    if high / low < 300:
        return {d * 10.0**k: number(d * 10.0**k) for k in powers for d in (1, 2, 5)}
    is_short = low > 1e-3 and high < 1e4
    return {
        10.0**k: number(10.0**k) if is_short else f"10{str(k).translate(RAISED)}" for k in powers
    }


def _marks(mark: Json, placed: Callable[[Floats], Floats]) -> Iterator[Json]:
    look = {name: value for name, value in mark.items() if name not in ("at", "lines", "key")}
    if mark["kind"] == "guide":
        [at] = placed(mark["at"])
        line = np.where(np.isnan(at), [[0], [UNITS]], at)
        yield look | {"kind": "paths", "lines": [_whole(line)]}
    elif mark["kind"] == "text":
        if not np.isnan(at := placed(mark["at"])).any():
            yield look | {"at": _whole(at)}
    elif mark["kind"] == "points":
        yield look | {"at": _whole(_distinct(placed(mark["at"])))}
    else:
        lines = list(map(placed, mark["lines"]))
        pieces = [piece for line in lines for piece in _between_gaps(line)]
        yield look | {"lines": [_whole(_simplified(piece)) for piece in pieces]}
        if "shape" in mark:
            points = {
                name: look[name] for name in ("colour", "shape", "size", "ring") if name in look
            }
            yield points | {"kind": "points", "at": _whole(_distinct(lines[0]))}


def _whole(places: Floats) -> list[int]:
    return places.round().astype(int).tolist()


def _distinct(points: Floats) -> Floats:
    """Of the points within a pixel or so, one."""
    points = points[~np.isnan(points).any(axis=1)]
    return points[np.sort(np.unique(points // 5 @ [1, 1j], return_index=True)[1])]


def _between_gaps(line: Floats) -> list[Floats]:
    is_known = np.r_[False, ~np.isnan(line).any(axis=1), False]
    return [line[a:b] for a, b in np.flatnonzero(is_known[1:] != is_known[:-1]).reshape(-1, 2)]


def _simplified(line: Floats, tolerance: float = 1.2) -> Floats:
    """Douglas and Peucker's method, on all the pieces of the line at once."""
    if len(line) < 8:
        return line
    places, kept = line @ [1, 1j], np.zeros(len(line), dtype=bool)
    kept[[0, -1]] = True
    for _round in range(40):
        corners, piece = np.flatnonzero(kept), kept.cumsum()[:-1] - 1
        chord, offset = np.diff(places[corners])[piece], places[:-1] - places[corners][piece]
        along = (offset * chord.conj()).real / np.maximum(np.abs(chord) ** 2, 1e-9)
        distance = np.abs(offset - along.clip(0, 1) * chord)
        if distance.max() <= tolerance:
            return line[kept]
        is_worst = distance == np.maximum.reduceat(distance, corners[:-1])[piece]
        kept[:-1] |= is_worst & (distance > tolerance)
    return line  # a zigzag, which loses a corner a round
