"""Draws what stands still once, and for each frame only what moves."""

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lecturekit.plots._style import STYLE

PANEL_INCHES = (3.7, 3.2)
PANEL_DPI = 140

Stage = Callable[..., object]
Draw = Callable[..., Mapping[str, str]]


class Frame(NamedTuple):
    pictures: list[Image.Image]  # one for each panel
    readings: dict[str, str]


class Scene:
    """Each panel is a figure of its own, so that panels can wrap on a narrow screen."""

    def __init__(self, stage: Stage, draw: Draw, n_panels: int) -> None:
        self.stage, self.draw = stage, draw
        with mpl.rc_context(STYLE):
            self.canvases: list[Any] = [
                FigureCanvasAgg(Figure(PANEL_INCHES, PANEL_DPI, layout="constrained"))
                for _ in range(n_panels)
            ]
            self.axes = [canvas.figure.add_subplot() for canvas in self.canvases]
            stage(*self.axes)
            for canvas, ax in zip(self.canvases, self.axes, strict=True):
                canvas.draw()
                ax.autoscale(False)
        self.backdrops = [_snapshot(canvas) for canvas in self.canvases]

    def overlays(self, values: Mapping[str, Any]) -> Frame:
        """What ``draw`` adds, on transparent pictures. The axes are left as they were."""
        staged = [(set(ax.get_children()), ax.get_xlim(), ax.get_ylim()) for ax in self.axes]
        try:
            with mpl.rc_context(STYLE):
                readings = self.draw(*self.axes, **values)
                for canvas, ax, (still, xlim, ylim) in zip(
                    self.canvases, self.axes, staged, strict=True
                ):
                    ax.set(xlim=xlim, ylim=ylim)
                    canvas.get_renderer().clear()
                    moving = [artist for artist in ax.get_children() if artist not in still]
                    for artist in sorted(moving, key=lambda artist: artist.get_zorder()):
                        ax.draw_artist(artist)
        finally:
            for ax, (still, _, _) in zip(self.axes, staged, strict=True):
                for artist in set(ax.get_children()) - still:
                    artist.remove()
                ax.containers.clear()
                ax.set_prop_cycle(STYLE["axes.prop_cycle"])
        if not isinstance(readings, Mapping):
            raise TypeError(f"draw must return a dict from label to text, got {readings!r:.60}.")
        pictures = [_snapshot(canvas) for canvas in self.canvases]
        return Frame(pictures, {str(label): str(text) for label, text in readings.items()})

    def frame(self, values: Mapping[str, Any]) -> Frame:
        """Whole pictures: the overlays laid on the backdrops."""
        overlays, readings = self.overlays(values)
        pairs = zip(self.backdrops, overlays, strict=True)
        return Frame([Image.alpha_composite(*pair).convert("RGB") for pair in pairs], readings)


def encode(picture: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def _snapshot(canvas: Any) -> Image.Image:
    return Image.fromarray(np.array(canvas.buffer_rgba()))
