"""What the plots, the build and the page's Python need of a scene's insides. It may change."""

from lecturekit.scene._axes import (
    NeedsMatplotlib,
    Plot,
    collecting,
    new_axes,
    open_axes,
    plot_on,
    room_in,
)
from lecturekit.scene._objects import role_names
from lecturekit.scene._page import compact, figure_html, json_script, panel_json, panels_html
from lecturekit.scene._panel import Json
