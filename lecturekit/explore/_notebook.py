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
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from PIL import Image

from lecturekit.explore._model import Model
from lecturekit.explore._page import outline
from lecturekit.explore._scene import COLOURS, Json

STATIC = files("lecturekit.explore") / "static"
SCRIPTS = sorted(file.name for file in STATIC.iterdir() if file.name.endswith(".js"))
# Reopened without its kernel, JupyterLab shows an error for a widget, and ignores the picture
# stored with it. So a second copy goes before it, and stands in until the widget is on the page.
STAND_IN = """<style>
.jp-OutputArea-child .lk-still { display: block !important; max-width: min(100%, 46rem) }
.jp-OutputArea-child:has(.lk-still):has(+ * [data-explorer]),
.jp-OutputArea-child:has(.lk-still) + :not(:has([data-explorer])) { display: none !important }
</style>"""
HUES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
PALETTE = dict(zip(COLOURS, HUES, strict=True)) | {"ink": "#222222", "grey": "#767676"}
MARKERS: dict[Any, Any] = {**dict(enumerate("o^sDvP")), "cross": "X", "star": "*"}
STYLE = {"font.size": 9.5, "text.parse_math": False, "axes.edgecolor": "#999999"}
STYLE |= {"axes.spines.top": False, "axes.spines.right": False}


class ExplorerWidget(anywidget.AnyWidget):
    _esm = "".join((STATIC / name).read_text("utf-8") for name in SCRIPTS)
    _esm += "export default { render: lkRenderWidget };"
    _css = (STATIC / "explorer.css").read_text("utf-8")
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, model: Model, first: Json) -> None:
        self._explored = model
        super().__init__(opening={"outline": outline(name, model), "first": first})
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
    height, foot = (4.8 if count == 4 else 2.9), 0.19 * half + 0.1
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure((max(7.4, 2.9 * columns), height + foot), 100)
        share = foot / (height + foot)
        figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        axes = figure.subplots(count // columns, columns, squeeze=False)
        for ax, panel in zip(axes.flat, scene["panels"], strict=True):
            _draw_panel(ax, panel)
        for left, column in [(0.02, lines[:half]), (0.52, lines[half:])]:
            figure.text(left, share, "\n".join(column), va="top", linespacing=1.4)
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
    picture, file = Image.fromarray(np.array(canvas.buffer_rgba())).convert("RGB"), BytesIO()
    picture.quantize(220, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


def _draw_panel(ax: Axes, panel: Json) -> None:
    for order, mark in enumerate(panel["marks"]):
        _draw_mark(ax, mark, order)
    for name, side, ruler in [("x", "bottom", ax.xaxis), ("y", "left", ax.yaxis)]:
        ticks = panel[name]["ticks"]
        ruler.set_ticks([at for at, _ in ticks], [text for _, text in ticks])
        ax.set(**{f"{name}lim": panel[name]["limits"], f"{name}label": panel[name]["label"]})
        ax.spines[side].set_visible(bool(ticks))
    ax.set_aspect(1 if panel.get("square") else "auto")
    keys = [_legend_entry(key) for key in panel["key"]]
    look: Json = {"frameon": False, "ncols": 3, "columnspacing": 0.8, "handletextpad": 0.3}
    texts = [key["text"] for key in panel["key"]]
    ax.legend(keys, texts, loc="lower center", bbox_to_anchor=(0.5, 0.97), fontsize=8.5, **look)


def _legend_entry(key: Json) -> Line2D:
    dash = "" if "shape" in key else key.get("dash", "-")
    return Line2D(
        [], [], color=PALETTE[key["colour"]], marker=MARKERS.get(key.get("shape")), ls=dash
    )


def _draw_mark(ax: Axes, mark: Json, order: int) -> None:
    colour = PALETTE[mark["colour"]]
    look: Json
    if mark["kind"] == "text":
        side = {"start": "left", "end": "right"}.get(mark.get("anchor", ""), "center")
        look = {"ha": side, "va": "center", "color": colour, "zorder": order}
        offset = 0.75 * mark.get("dx", 0), -0.75 * mark.get("dy", 0)
        ax.annotate(mark["text"], mark["at"], offset, textcoords="offset points", **look)
    elif mark["kind"] == "points":
        at = np.reshape(mark["at"], (-1, 2))
        classes = np.array(mark.get("classes", [-1] * len(at)))
        sizes = np.broadcast_to(1.5 * np.array(mark.get("size", 4.5)), len(at)) ** 2
        for k in np.unique(classes):
            own, shape = classes == k, mark.get("shape", 0) if k < 0 else k
            edge = colour if k < 0 else HUES[k]
            face = "white" if shape == "knob" else "none" if mark.get("hollow") else edge
            look = {"marker": MARKERS.get(shape, "o"), "fc": face, "ec": edge, "zorder": order}
            ax.scatter(at[own, 0], at[own, 1], sizes[own], lw=0.9, **look)
    elif lines := [np.array(line) for line in mark["lines"]]:
        if "fill" in mark:
            lines = [np.vstack([line, line[:1]]) for line in lines]
        path = Path.make_compound_path(*map(Path, lines))
        look = {"fc": (colour, mark.get("fill", 0)), "ec": (colour, mark.get("opacity", 1))}
        look |= {"lw": 0.75 * mark.get("width", 2), "ls": mark.get("dash", "-"), "zorder": order}
        ax.add_artist(PathPatch(path, **look))
