"""The explorer in a notebook: the site's renderer as a widget, answered by the kernel."""

import os
from base64 import b64encode
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from lecturekit.explore._model import Model
from lecturekit.explore._page import outline
from lecturekit.explore._scene import Json
from lecturekit.explore._still import still_picture

STATIC = files("lecturekit.explore") / "static"
SCRIPTS = sorted(file.name for file in STATIC.iterdir() if file.name.endswith(".js"))
# Reopened without its kernel, JupyterLab shows an error for a widget, and ignores the picture
# stored with it. So a second copy goes before it, and stands in until the widget is on the page.
STAND_IN = """<style>
.jp-OutputArea-child .lk-still { display: block !important; max-width: min(100%, 46rem) }
.jp-OutputArea-child:has(.lk-still):has(+ * [data-explorer]),
.jp-OutputArea-child:has(.lk-still) + :not(:has([data-explorer])) { display: none !important }
</style>"""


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
