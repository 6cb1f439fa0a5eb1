"""A function over a panel's plane, as level lines and the regions inside them."""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.scene._panel import Panel


def grid(panel: Panel, side: int) -> Floats:
    """Places of shape (side, side, 2). They overhang the panel, so that lines close unseen."""
    steps = np.linspace(-0.02, 1.02, side)
    x, y = (low + (high - low) * steps for low, high in (panel.x, panel.y))
    return np.stack(np.meshgrid(x, y), axis=-1)


def outlines(places: Floats, values: Floats, level: float) -> list[Floats]:
    """Closed lines round the region where values ≥ level, by marching squares."""
    width = places.shape[1] + 2
    at = np.pad(places, [(1, 1), (1, 1), (0, 0)], mode="edge").reshape(-1, 2)
    height = np.pad(values.reshape(places.shape[:2]) - level, 1, constant_values=-1).ravel()
    corners = np.arange(len(height) - width - 1)[:, None] + [0, 1, width + 1, width]
    inside = height[corners] >= 0
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    # A line meets a cell's side between an inner and an outer corner, and that pair names the side.
    onward: dict[tuple[int, int], tuple[int, int]] = {}
    for cell, flags in zip(corners[crossed].tolist(), inside[crossed].tolist(), strict=True):
        exits = [(cell[k - 1], cell[k]) for k in range(4) if flags[k - 1] > flags[k]]
        entries = [(cell[k], cell[k - 1]) for k in range(4) if flags[k - 1] < flags[k]]
        onward.update(zip(exits, entries, strict=True))
    lines = []
    while onward:
        sides = [next(iter(onward))]
        while sides[-1] in onward:
            sides.append(onward.pop(sides[-1]))
        a, b = np.transpose(sides)
        line = at[a] + (at[b] - at[a]) * (height[a] / (height[a] - height[b]))[:, None]
        line = line[np.r_[True, np.diff(line, axis=0).any(axis=1)]]
        straight = (line[:-2] == line[1:-1]) & (line[1:-1] == line[2:])
        lines.append(np.delete(line, 1 + np.flatnonzero(straight.any(axis=1)), axis=0))
    return lines


def contours(places: Floats, values: Floats, level: float) -> list[Floats]:
    """For a chart: the outlines, with a gap wherever they only follow the edge of the grid."""
    lines = []
    for line in outlines(places, values, level):
        on_edge = (line == places[0, 0]) | (line == places[-1, -1])
        along = np.flatnonzero((on_edge[1:] & (line[1:] == line[:-1])).any(axis=1))
        lines.append(np.insert(line, along + 1, np.nan, axis=0))
    return lines
