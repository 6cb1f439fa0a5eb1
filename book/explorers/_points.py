"""Objects on a plane, and the reader's edits to them."""

from typing import Any

import numpy as np

from lecturekit.explore import COLOURS, Choice, Event, Objects, Panel
from lecturekit.language import _

from ._shared import Json, around, evenly

MOST_DRAWN = 1500
MOST_EDITED = 300
SHAPES = "●▲■◆▼✚"
ERASE = -1


def plane(description: str, data: Objects, **options: Any) -> Panel:
    x, y = (around(values, name) for values, name in zip(data.X.T, data.features, strict=True))
    return Panel(description, x, y, **options)


def draw_objects(panel: Panel, data: Objects, *, key: bool = True, **look: Any) -> None:
    """An object with a missing feature has no place, and of very many only some are drawn."""
    rows = np.flatnonzero(~np.isnan(data.X).any(axis=1))
    rows = rows[evenly(len(rows), MOST_DRAWN)]
    size = look.pop("size", 5.5 if len(rows) <= 40 else 4.5 if len(rows) <= 100 else 3.4)
    size = size[rows] if np.ndim(size) else size
    panel.points(data.X[rows, 0], data.X[rows, 1], classes=data.y[rows], size=size, **look)
    if key:
        draw_key(panel, data)


def draw_key(panel: Panel, data: Objects) -> None:
    for k, name in enumerate(data.classes):
        panel.key(name, COLOURS[k], shape=k)


def draw_editable(panel: Panel, data: Objects) -> None:
    """Its model needs the `brush` control, the state ``points`` and the action `edit`."""
    draw_objects(panel, data, action="edit", drag=True, label=_("object"))
    panel.data["tap"] = {"action": "edit", "label": _("place for a new object")}


def brush(data: Objects) -> Choice:
    options = {f"{SHAPES[k]} {name}": k for k, name in enumerate(data.classes)}
    return Choice(_("a click adds"), options | {_("erase"): ERASE}, start=0)


def editing_hint() -> str:
    return _("Drag a point. Click it to change its class, or click an empty place to add one.")


def edited(data: Objects, points: list[list[float]] | None) -> Objects:
    if points is None:
        return data
    rows = np.reshape(points, (-1, 3)).astype(float)
    return data._replace(X=rows[:, :2], y=rows[:, 2].astype(int))


def edit(data: Objects, state: Json, event: Event) -> Json:
    now = edited(data, state["points"])
    rows, k = np.column_stack([now.X, now.y]).tolist(), event.point
    if k is None:
        if state["brush"] != ERASE and len(rows) < MOST_EDITED:
            rows.append([event.x, event.y, state["brush"]])
    elif k >= len(rows):  # erased while this event was on its way
        pass
    elif event.kind == "drag":
        rows[k][:2] = event.x, event.y
    elif event.kind == "erase" or state["brush"] == ERASE:
        del rows[k]
    else:
        rows[k][2] = (rows[k][2] + 1) % len(data.classes)
    return {"points": rows}


def too_few(data: Objects) -> str:
    """Why no classifier can be fitted, if none can."""
    if not len(data.y):
        return _("No objects are left. Click to add some, or press Reset.")
    if np.ptp(data.y) == 0:
        return _("Only one class is left, so there is nothing to tell apart. Add the other one.")
    return ""


def count_of(count: Any, total: int) -> str:
    return _("{count} of {total}").format(count=count, total=total)
