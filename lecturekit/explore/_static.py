"""The explorer in the built book: every frame drawn in advance, and a script that swaps them."""

import json
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from itertools import product, starmap

from PIL import Image

from lecturekit._table import NO_MATHS, as_html
from lecturekit.explore._controls import Choice, Control
from lecturekit.explore._markup import asset, readings_html
from lecturekit.explore._scene import Scene, encode

PALETTE_SIZE = 64


def static_html(
    name: str, descriptions: list[str], controls: Mapping[str, Control], scene: Scene
) -> str:
    """Without JavaScript, and in print, this shows the first view."""
    numbers: dict[str, int] = {}  # a picture that several frames share is stored once
    frames: dict[str, tuple[list[int], str]] = {}
    for positions in product(*(range(len(control.values)) for control in controls.values())):
        values = {key: controls[key].values[k] for key, k in zip(controls, positions, strict=True)}
        overlays, readings = scene.overlays(values)
        shown = [numbers.setdefault(_data_url(overlay), len(numbers)) for overlay in overlays]
        frames[",".join(map(str, positions))] = (shown, readings_html(readings))

    pictures = list(numbers)
    first, first_readings = frames[",".join(str(control.start) for control in controls.values())]
    panels = "".join(map(_panel, [pictures[k] for k in first], scene.backdrops, descriptions))
    texts = [control.texts for control in controls.values()]
    data = json.dumps({"pictures": pictures, "frames": frames, "texts": texts}, ensure_ascii=False)
    data = data.replace("<", r"\u003c")  # so that no text can close the script
    return (
        f'<form class="lk-explorer {NO_MATHS}" data-explorer="{name}" autocomplete="off">'
        f"<style>{asset('explorer.css')}</style>"
        f'<div class="lk-controls">{"".join(starmap(_control, controls.items()))}</div>'
        f'<div class="lk-panels">{panels}</div>'
        f'<div class="lk-readings" aria-live="polite">{first_readings}</div>'
        f'<script type="application/json">{data}</script>'
        f"<script>{asset('static.js')}</script></form>"
    )


def _control(key: str, control: Control) -> str:
    label = f"<span>{as_html(control.label)}</span>"
    if isinstance(control, Choice):
        buttons = "".join(
            f'<label><input type="radio" name="{escape(key)}" value="{k}" disabled'
            f"{' checked' * (k == control.start)}> {as_html(text)}</label>"
            for k, text in enumerate(control.texts)
        )
        return (
            f'<div class="lk-control" role="radiogroup" aria-label="{escape(control.label)}">'
            f'{label}<span class="lk-options">{buttons}</span></div>'
        )
    return (
        f'<label class="lk-control">{label}<input type="range" min="0" '
        f'max="{len(control.values) - 1}" value="{control.start}" disabled>'
        f"<output>{as_html(control.texts[control.start])}</output></label>"
    )


def _panel(overlay: str, backdrop: Image.Image, description: str) -> str:
    # The class keeps the theme from painting a background behind the overlay in dark mode.
    common = f'class="dark-light" width="{backdrop.width}" height="{backdrop.height}"'
    return (
        f'<div><img {common} src="{overlay}" alt="{escape(description)}" decoding="sync">'
        f'<img {common} src="{_webp_url(backdrop)}" alt="" role="presentation"></div>'
    )


def _data_url(overlay: Image.Image) -> str:
    return _webp_url(overlay.quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE))


def _webp_url(picture: Image.Image) -> str:
    file = encode(picture, "webp", lossless=True, quality=30, method=2)
    return "data:image/webp;base64," + b64encode(file).decode()
