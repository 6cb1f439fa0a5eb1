"""An explorer in a notebook: a widget that the kernel answers, and a picture for any viewer."""

import math
import os
from base64 import b64encode
from html import escape
from importlib.resources import files
from io import BytesIO
from typing import Any

import anywidget
import matplotlib.style
import numpy as np
import traitlets
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lecturekit.explore._model import Model
from lecturekit.explore._page import outline
from lecturekit.language import _
from lecturekit.scene import Ruler, desktop
from lecturekit.scene.engine import Json

FOLDERS = [files(f"lecturekit.{part}") / "static" for part in ("scene", "explore")]
STATIC = [file for folder in FOLDERS for file in sorted(folder.iterdir(), key=str)]
STATIC = [file for file in STATIC if file.name != "figures.js"]
# Reopened without its kernel, JupyterLab shows an error for a widget, and ignores the picture
# stored with it. So a second copy goes before it, and stands in until the widget is on the page.
STAND_IN = """<style>
.jp-OutputArea-child .lk-still { display: block !important; max-width: min(100%, 46rem) }
.jp-OutputArea-child:has(.lk-still):has(+ * [data-explorer]),
.jp-OutputArea-child:has(.lk-still) + :not(:has([data-explorer])) { display: none !important }
</style>"""


class ExplorerWidget(anywidget.AnyWidget):
    _esm = "".join(file.read_text("utf-8") for file in STATIC if file.name.endswith(".js"))
    _esm += "export default { render: lkRenderWidget };"
    _css = "".join(file.read_text("utf-8") for file in STATIC if file.name.endswith(".css"))
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, model: Model, first: Json) -> None:
        self._explored = model
        gone = _("The notebook's Python has been restarted or stopped. Run the cell again.")
        super().__init__(opening={"outline": outline(name, model), "first": first, "gone": gone})
        self.on_msg(self._answer)

    def _answer(self, widget: Any, request: Json, buffers: Any) -> None:
        view = request["view"]
        try:
            scene = self._explored.respond(request["state"], request["event"])
        except Exception as error:
            # JupyterLab only logs it, and the reader would take the old picture for the new one.
            self.send({"view": view, "error": repr(error)})
            raise
        self.send({"view": view, "scene": scene})


def notebook_bundle(widget: ExplorerWidget, first: Json, text: str) -> tuple[Json, Json]:
    """The widget, and a picture for whatever shows the notebook with no kernel behind it."""
    picture = b64encode(still_picture(first, text.splitlines())).decode()
    if os.environ.get("JPY_SESSION_NAME"):  # set by Jupyter's server, and not by a batch run
        source = f'src="data:image/png;base64,{picture}" alt="{escape(text)}"'
        display({"text/html": f'{STAND_IN}<img class="lk-still" hidden {source}>'}, raw=True)
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return data | {"image/png": picture, "text/plain": text}, metadata


def still_picture(scene: Json, lines: list[str]) -> bytes:
    """The panels in a row, with the settings and the key numbers written underneath."""
    count, half = len(scene["panels"]), math.ceil(len(lines) / 2)
    columns = 2 if count == 4 else count
    height, foot = (5.4 if count == 4 else 3.2), 0.19 * half + 0.1
    with matplotlib.style.context(["default", desktop.STYLE, {"font.size": 9.5}]):
        figure = Figure((max(7.4, 2.9 * columns), height + foot), 100)
        share = foot / (height + foot)
        figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        axes = figure.subplots(count // columns, columns, squeeze=False)
        for ax, panel in zip(axes.flat, scene["panels"], strict=True):
            desktop.draw(ax, _as_chart(panel))
        for left, column in [(0.02, lines[:half]), (0.52, lines[half:])]:
            figure.text(left, share, desktop.literal("\n".join(column)), va="top", linespacing=1.4)
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
    picture, file = Image.fromarray(np.array(canvas.buffer_rgba())).convert("RGB"), BytesIO()
    picture.quantize(220, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


def _as_chart(panel: Json) -> Json:
    rulers = {
        name: Ruler(
            axis["label"],
            axis["limits"],
            dict(axis["ticks"]),
            "linear" if axis["ticks"] else "names",
        )
        for name, axis in [("x", panel["x"]), ("y", panel["y"])]
    }
    keys = [
        key
        | {"kind": "paths", "lines": [np.empty((0, 2))], "key": key["text"]}
        | ({"width": 0} if "shape" in key else {})
        for key in panel["key"]
    ]
    return panel | rulers | {"marks": panel["marks"] + keys, "legend": True, "crowded": True}
