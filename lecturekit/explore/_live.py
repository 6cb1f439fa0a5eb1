"""The explorer in a kernel: ipywidgets that redraw on every move."""

import json
from collections.abc import Mapping
from html import escape

import ipywidgets
from PIL import Image

from lecturekit._table import NO_MATHS
from lecturekit.explore._controls import Choice, Control
from lecturekit.explore._markup import asset, readings_html
from lecturekit.explore._scene import Frame, Scene, encode


def live_widget(
    name: str, descriptions: list[str], controls: Mapping[str, Control], scene: Scene, first: Frame
) -> ipywidgets.VBox:
    inputs = {key: _input(control) for key, control in controls.items()}
    images = [ipywidgets.Image(format="png") for _ in descriptions]
    readings = ipywidgets.HTML()

    def show(frame: Frame) -> None:
        for image, picture in zip(images, frame.pictures, strict=True):
            image.value = _quick_png(picture)
        readings.value = f'<div class="lk-readings">{readings_html(frame.readings)}</div>'

    def redraw(change: object) -> None:
        try:
            show(scene.frame({key: controls[key].values[w.index] for key, w in inputs.items()}))
        except Exception as error:
            # JupyterLab only logs it, and the reader would take the old picture for the new one.
            readings.value = f'<div role="alert">{escape(repr(error))}</div>'
            raise

    show(first)
    for widget in inputs.values():
        widget.observe(redraw, "index")
    panels = ipywidgets.Box(images).add_class("lk-panels")
    setup = _setup(name, descriptions, [control.label for control in controls.values()])
    root = ipywidgets.VBox([*inputs.values(), panels, readings, setup])
    for css_class in ["lk-explorer", *NO_MATHS.split()]:
        root.add_class(css_class)
    return root


def _input(control: Control) -> ipywidgets.ValueWidget:
    kind = ipywidgets.RadioButtons if isinstance(control, Choice) else ipywidgets.SelectionSlider
    return kind(
        options=list(zip(control.texts, control.values, strict=True)),
        index=control.start,
        description=control.label,
    )


def _quick_png(picture: Image.Image) -> bytes:
    """A palette makes the file quick to compress as well as small."""
    return encode(picture.quantize(method=Image.Quantize.FASTOCTREE), "png", compress_level=1)


def _setup(name: str, descriptions: list[str], labels: list[str]) -> ipywidgets.HTML:
    """ipywidgets cannot set attributes, so the style sheet's load handler does."""
    arguments = json.dumps({"name": name, "descriptions": descriptions, "labels": labels})
    handler = escape(f"({asset('live.js').strip().removesuffix(';')})(this, {arguments})")
    sheet = f'<style onload="{handler}">{asset("explorer.css")}</style>'
    return ipywidgets.HTML(sheet, layout={"display": "none"})
