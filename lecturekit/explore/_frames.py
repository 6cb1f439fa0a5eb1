"""An explorer of the user's own, drawn by matplotlib: its scenes hold pictures."""

import math
import re
from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lecturekit import _checks
from lecturekit.explore._controls import Control
from lecturekit.explore._model import Model
from lecturekit.explore._scene import Panel, Scene, axis

MAX_FRAMES = 400


def frames_model(name: Any, descriptions: Any, controls: Any, stage: Any, draw: Any) -> Model:
    _check(name, descriptions, controls, stage, draw)
    canvases: list[Any] = [
        FigureCanvasAgg(Figure((3.7, 3.2), 140, layout="constrained")) for _ in descriptions
    ]
    axes = [canvas.figure.add_subplot() for canvas in canvases]
    stage(*axes)
    for canvas in canvases:
        canvas.draw()
    backdrops = list(map(_picture, canvases))
    staged = [(set(ax.get_children()), ax.axis()) for ax in axes]

    def scene(**values: Any) -> Scene:
        try:
            readings = draw(*axes, **values)
            for canvas, ax, (still, limits) in zip(canvases, axes, staged, strict=True):
                ax.axis(limits)
                canvas.get_renderer().clear()
                for artist in sorted(ax.get_children(), key=lambda artist: artist.get_zorder()):
                    if artist not in still:
                        ax.draw_artist(artist)
        finally:
            for ax, (still, _) in zip(axes, staged, strict=True):
                for artist in set(ax.get_children()) - still:
                    artist.remove()
                ax.containers.clear()
                ax.set_prop_cycle(None)
        if not isinstance(readings, Mapping):
            raise TypeError(f"draw must return a dict from label to text, got {readings!r:.60}.")
        bare = axis(0, 1, ticks={})
        panels = [
            Panel(str(text), bare, bare, pictures=[{"url": backdrop}, {"url": _picture(canvas)}])
            for text, backdrop, canvas in zip(descriptions, backdrops, canvases, strict=True)
        ]
        return Scene(panels, {str(label): str(text) for label, text in readings.items()})

    return Model(scene, dict(controls), list(controls), layout="even")


def _picture(canvas: Any) -> str:
    file = BytesIO()
    Image.fromarray(np.array(canvas.buffer_rgba())).quantize(128).save(file, "png")
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()


def _check(name: Any, descriptions: Any, controls: Any, stage: Any, draw: Any) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
        raise ValueError(f"name must be lower-case words joined by hyphens, got {name!r}.")
    if not isinstance(descriptions, list | tuple):
        raise TypeError(f"descriptions must be a list, one for each panel, got {descriptions!r}.")
    _checks.check_integer(len(descriptions), "The number of descriptions", 1, 4)
    if not (isinstance(controls, Mapping) and controls) or not all(
        isinstance(control, Control) for control in controls.values()
    ):
        raise TypeError(f"controls must be a dict of Slider or Choice, got {controls!r:.60}.")
    for argument, function in {"stage": stage, "draw": draw}.items():
        if not callable(function):
            raise TypeError(f"{argument} must be a function, got {function!r:.60}.")
    sizes = [len(control.values) for control in controls.values()]
    if math.prod(sizes) > MAX_FRAMES:
        raise ValueError(
            f"The controls of {name!r} make {math.prod(sizes)} frames "
            f"({' × '.join(map(str, sizes))}), but at most {MAX_FRAMES} fit in a page. "
            "Give them fewer values."
        )
