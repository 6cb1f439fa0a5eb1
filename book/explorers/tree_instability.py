"""How much a tree changes when its data changes a little."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit.explore import Choice, Explorer, Model, Objects, Scene, Slider
from lecturekit.language import _
from lecturekit.scene import Node, draw_boxes, nodes_of

from . import _points
from ._shared import Floats, Names
from ._trees import diagram, few_moons, held_out, link_boxes

N_SAMPLES = 8


def tree_instability(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Names = None,
    class_names: Names = None,
) -> Explorer:
    """Move one object, or resample them all, and see where an unlimited tree's answers change.

    A resample either drops a tenth of the training objects, or is a bootstrap sample: N draws
    with replacement. The data is as in :func:`tree_depth`, but the toy has 60 objects. They can
    be moved if there are at most 300, and no value is missing.

    Examples
    --------
    >>> tree_instability().name
    'tree_instability'
    """
    return Explorer(_tree_instability, *held_out(X, y, feature_names, class_names, few_moons()))


def _tree_instability(start: Objects, held: Objects) -> Model:
    empty = _points.plane(_("The tree's boxes, hatched where its answer has changed."), start)
    first = DecisionTreeClassifier().fit(start.X, start.y)
    first_nodes, first_answers = nodes_of(first, empty), first.predict(held.X)
    editable = len(start.X) <= _points.MOST_EDITED and not np.isnan(start.X).any()

    def draw(
        sample: int, bootstrap: bool, points: list[list[float]] | None, brush: int = 0
    ) -> Scene:
        data, plane = _points.edited(start, points), empty.copy()
        n, rng, note = len(data.y), np.random.default_rng(sample), _points.too_few(data)
        if not n:
            _points.draw_editable(plane, data)
            stump = diagram([Node(0, -1, 0, [], -1, None)], data.features)
            return Scene([plane, stump], {_("leaves"): "0"}, False, note)
        rows = rng.choice(n, n) if bootstrap else rng.permutation(n)[n // 10 :]
        copies = np.bincount(rows if sample else np.arange(n), minlength=n)
        model = DecisionTreeClassifier().fit(data.X, data.y, sample_weight=copies)
        nodes, answers = nodes_of(model, plane), model.predict(held.X)
        draw_boxes(plane, nodes)
        link_boxes(plane, nodes)
        plane.boxes(_disputed(first_nodes, nodes), "ink", hatch=True)
        (_points.draw_editable if editable else _points.draw_objects)(plane, data)
        out = data.X[(copies == 0) & ~np.isnan(data.X).any(axis=1)][: _points.MOST_DRAWN]
        plane.points(out[:, 0], out[:, 1], "grey", hollow=True, size=9)
        changed = np.mean(answers != first_answers)
        readings = {
            _("left out (ringed)"): str(np.sum(copies == 0)),
            _("leaves"): str(model.get_n_leaves()),
            _("validation answers changed"): f"{changed:.1%}",
            _("validation error"): f"{np.mean(answers != held.y):.1%}",
        }
        one_moved = (
            n == len(start.y) and np.sum((data.X != start.X).any(axis=1) | (data.y != start.y)) == 1
        )
        met = changed >= 0.1 and (one_moved and not sample if editable else True)
        return Scene([plane, diagram(nodes, data.features)], readings, met, note)

    controls = {
        "sample": Slider(
            _("resample"), range(N_SAMPLES + 1), start=0, show=lambda k: str(k or _("none"))
        ),
        "bootstrap": Choice(
            _("method"), {_("drop a tenth"): False, _("bootstrap"): True}, start=False
        ),
    }
    if not editable:
        goal = _("Find a resample that changes 10% of the answers.")
        return Model(draw, controls, list(controls), goal, extra={"points": None})
    return Model(
        draw,
        controls | {"brush": _points.brush(start)},
        list(controls),
        _("Change 10% of the answers by moving one point."),
        _points.editing_hint(),
        extra={"points": None},
        actions={"edit": partial(_points.edit, start)},
    )


def _disputed(first: list[Node], second: list[Node]) -> Floats:
    """The overlaps of two trees' leaves that answer differently."""
    a, b = (
        np.array([[*n.box, n.answer] for n in nodes if not n.question]) for nodes in (first, second)
    )
    i, j = np.nonzero(a[:, 4:] != b[:, 4])
    boxes = np.where(
        [True, False] * 2, np.maximum(a[i, :4], b[j, :4]), np.minimum(a[i, :4], b[j, :4])
    )
    return boxes[(boxes[:, 0] < boxes[:, 1]) & (boxes[:, 2] < boxes[:, 3])]
