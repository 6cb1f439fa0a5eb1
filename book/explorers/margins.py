"""A boundary and its margins: placed by hand, or fitted to points that the reader moves."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import datasets, linear
from lecturekit.explore import (
    Choice,
    Dial,
    Event,
    Explorer,
    Model,
    Objects,
    Panel,
    Scene,
    axis,
    number,
)
from lecturekit.language import _

from . import _points
from ._shared import SIGNS, Floats, Json, evenly

LENGTHS = (0.25, 0.5, 1, 2, 4, 8)
LIMIT = 6  # of the margins on the chart


def margins(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Place the boundary and stretch w by hand, and try to match the optimiser's log loss.

    The arrow grows with w, but is not to scale.

    Parameters
    ----------
    X, y : shapes (N, 2) and (N,), optional
        Two features, which are standardised, and labels of two classes. The second in sorted
        order is positive. By default, a toy.

    Examples
    --------
    >>> print(margins([[0, 0], [2, 2]], ["no", "yes"]))
    direction of w: 120°
    length of w: 1
    optimiser's line: hide
    errors: 0 of 2
    smallest margin: 0.37
    ...
    """
    data = Objects.on_plane(X, y)
    return Explorer(_margins, data and data.two_classes().standardised())


def logistic_fit(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Move, add, erase and relabel objects, and watch the fit, the margins and the loss follow.

    The data is as in :func:`margins`, with at most 300 objects.

    Examples
    --------
    >>> logistic_fit().name
    'logistic_fit'
    """
    data = Objects.on_plane(X, y)
    checked = data and data.two_classes().at_most(_points.MOST_EDITED).standardised()
    return Explorer(_logistic_fit, checked)


def _margins(own: Objects | None) -> Model:
    data = own or _blobs()
    best = _fit(data, 1e6)
    least = linear.logistic_loss(linear.margin(data.y, data.X @ best[0] + best[1])).mean()
    about = _("Two classes, the boundary and the arrow w. Objects on the wrong side are ringed.")
    panels = _plane(data, about), _loss_panel()
    reach = 0.95 * panels[0].y[1]

    def draw(angle: float, length: float, reveal: bool, pivot: list[float]) -> Scene:
        direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        w, b = length * direction, -length * direction @ pivot
        plane, curve = map(Panel.copy, panels)
        readings, loss = _judge(plane, curve, data, w, b)
        _points.draw_objects(plane, data)
        if reveal:
            plane.paths([_side(*best, 0)[:2]], "green", dash="dashed")
        tip = pivot + direction * reach * (length / LENGTHS[-1]) ** (1 / 3)
        plane.paths([[pivot, tip]], arrow=True)
        plane.text(
            tip[0], tip[1], "w", dx=17 * direction[0].round(2), dy=-17 * direction[1].round(2)
        )
        plane.handle(pivot[0], pivot[1], "shift", _("boundary"))
        plane.handle(np.clip(tip[0], *plane.x), np.clip(tip[1], *plane.y), "turn", "w")
        readings[_("optimiser's loss")] = f"{least:.3f}"
        met = loss <= least + 0.02
        note = _("Close. No line can do better than the optimiser: the loss has one minimum.")
        return Scene([plane, curve], readings, met, note if met else "")

    def turn(state: Json, event: Event) -> Json:
        dx, dy = np.subtract([event.x, event.y], state["pivot"])
        length = np.clip(LENGTHS[-1] * (np.hypot(dx, dy) / reach) ** 3, LENGTHS[0], LENGTHS[-1])
        angle = round(np.degrees(np.arctan2(dy, dx))) % 360
        return {"angle": angle, "length": round(float(length), 2)}

    controls = {
        "angle": Dial(_("direction of w"), range(0, 361, 20), start=120, show="{:g}°".format),
        "length": Dial(_("length of w"), LENGTHS, start=1),
        "reveal": Choice(_("optimiser's line"), {_("hide"): False, _("show"): True}, start=False),
    }
    centres = [data.X[data.y == k].mean(axis=0) for k in (0, 1)]
    return Model(
        draw,
        controls,
        ["angle", "reveal"],
        _("Get within 0.02 of the optimiser's loss. Can you beat it?"),
        _("Drag one knob to move the boundary, and the tip of w to turn and stretch it."),
        extra={"pivot": np.mean(centres, axis=0).tolist()},
        actions={"turn": turn, "shift": lambda state, event: {"pivot": [event.x, event.y]}},
    )


def _logistic_fit(own: Objects | None) -> Model:
    start = own or _blobs()
    about = _("Two classes and the fitted boundary. Objects on the wrong side are ringed.")
    panels = _plane(start, about), _loss_panel()

    def draw(C: float, brush: int, points: list[list[float]] | None) -> Scene:
        data = _points.edited(start, points)
        plane, curve = map(Panel.copy, panels)
        if note := _points.too_few(data):
            _points.draw_editable(plane, data)
            return Scene([plane, curve], {_("mean loss"): _("undefined")}, False, note)
        w, b = _fit(data, C)
        readings, loss = _judge(plane, curve, data, w, b)
        _points.draw_editable(plane, data)
        readings[_("length of w")] = f"{np.hypot(*w):.2f}"
        if np.all(linear.margin(data.y, data.X @ w + b) > 0):
            note = _("A line separates the classes, so only the penalty holds w back. Raise C.")
        return Scene([plane, curve], readings, loss < 0.1, note)

    strengths = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]
    return Model(
        draw,
        {"C": Dial("C", strengths, start=10), "brush": _points.brush(start)},
        ["C", "brush"],
        _("Get the loss under 0.1 by moving as few points as you can."),
        _points.editing_hint(),
        extra={"points": None},
        actions={"edit": partial(_points.edit, start)},
    )


def _blobs() -> Objects:
    data = Objects(*datasets.make_blobs(24, separation=2.2, random_state=5), ["x₁", "x₂"], SIGNS)
    return data.standardised()._replace(features=data.features)


def _fit(data: Objects, C: float) -> tuple[Floats, float]:
    model = linear.LogisticRegression(C=C).fit(data.X, data.y)
    return model.coef_[0], float(model.intercept_[0])


def _plane(data: Objects, description: str) -> Panel:
    """With one scale for both features, so that w stands at a right angle to the boundary."""
    high = 1.15 * np.abs(data.X).max()
    x, y = axis(-1.25 * high, 1.25 * high, data.features[0]), axis(-high, high, data.features[1])
    return Panel(description, x, y, square=True)


def _side(w: Floats, b: float, level: float, far: float = 100) -> Floats:
    """A large rectangle where the score is above the level. Its first side is the level line."""
    length = max(np.hypot(*w), 1e-9)
    normal = w / length if length > 1e-9 else np.array([1.0, 0])
    foot, along = normal * np.clip((level - b) / length, -far, far), normal[::-1] * [-far, far]
    return foot + np.array([-along, along, along + 2 * far * normal, 2 * far * normal - along])


def _loss_panel() -> Panel:
    curve = Panel(
        _("Each object on the curve of log loss against margin, with a stem as tall as its loss."),
        axis(-LIMIT - 0.3, LIMIT + 0.3, _("margin M")),
        axis(-0.3, LIMIT + 0.3, _("log loss")),
    )
    M = np.linspace(-LIMIT, LIMIT, 49)
    curve.boxes([curve.x[0], 0, *curve.y], "grey", fill=0.08)
    curve.text(0, LIMIT - 0.2, _("wrong"), "grey", anchor="end", dx=-7)
    curve.text(0, LIMIT - 0.2, _("right"), "grey", anchor="start", dx=7)
    curve.line(M, linear.logistic_loss(M), "grey", width=1.5)
    return curve


def _judge(
    plane: Panel, curve: Panel, data: Objects, w: Floats, b: float
) -> tuple[dict[str, str], float]:
    """Draws the boundary and the margins. Gives the key numbers and the loss."""
    for colour, sign in [("blue", -1), ("red", 1)]:
        for level in (0, 1, 2, 3):
            plane.paths([_side(sign * w, sign * b, level)], colour, fill=0.065, width=0)
    plane.paths([_side(w, b, 0)[:2]])
    # Rounded, so that an object on the boundary has a margin of exactly zero.
    M = linear.margin(data.y, (data.X @ w + b).round(12))
    loss = float(linear.logistic_loss(M).mean())
    rows = evenly(len(M), _points.MOST_DRAWN)
    wrong = data.X[rows][M[rows] <= 0]
    plane.points(wrong[:, 0], wrong[:, 1], hollow=True, size=10.5 if len(M) <= 100 else 6.5)
    shown = M[rows].clip(-LIMIT, LIMIT)
    tops = np.column_stack([shown, linear.logistic_loss(shown)])
    curve.paths(np.stack([tops * [1, 0], tops], axis=1), "grey", width=1)
    _points.draw_objects(curve, data._replace(X=tops, y=data.y[rows]), key=False, size=4.2)
    if beyond := np.sum(np.abs(M) > LIMIT):
        curve.text(LIMIT, LIMIT / 2, _("off the chart: {n}").format(n=beyond), anchor="end")
    readings = {
        _("errors"): _points.count_of(np.sum(M <= 0), len(M)),
        _("smallest margin"): number(M.min(), ".2f"),
        _("mean loss"): f"{loss:.3f}",
    }
    return readings, loss
