"""A picture as plain data. The site draws it as SVG, and a notebook with matplotlib.

An explorer is made of :class:`Panel` objects, and a plot of a :class:`Chart`. ``book/figures/``
has examples, which also show the checks of a reader's input that are offered here.
``Panel``, ``Objects``, ``COLOURS`` and the helpers for axes are listed under ``explore``.
"""

from lecturekit._checks import as_names, as_table, as_vector, check_integer, check_number
from lecturekit.scene._axes import Axes, Ruler
from lecturekit.scene._chart import Chart
from lecturekit.scene._objects import Objects
from lecturekit.scene._panel import COLOURS, DASHES, Panel, axis, number, round_numbers
from lecturekit.scene._regions import contours, grid, outlines
from lecturekit.scene._trees import Node, centres, draw_boxes, halves, nodes_of

__all__ = ["COLOURS", "DASHES", "Axes", "Chart", "Objects", "Panel", "Ruler", "axis", "number"]
__all__ += ["Node", "centres", "contours", "draw_boxes", "grid", "halves", "nodes_of", "outlines"]
__all__ += ["as_names", "as_table", "as_vector", "check_integer", "check_number", "round_numbers"]
