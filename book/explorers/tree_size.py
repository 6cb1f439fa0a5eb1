"""Two ways to a tree of the right size: stop it early, or cut it back."""

from collections.abc import Collection
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit.explore import Event, Explorer, Model, Objects, Panel, Scene, Slider, axis
from lecturekit.language import _
from lecturekit.scene import Node, draw_boxes, nodes_of

from ._points import draw_objects, plane
from ._shared import Json, Names, evenly, percent, shortest
from ._trees import diagram, held_out, link_boxes, noisy_moons

FIRST_STOPS, LATER_STOPS = 15, 10


def tree_depth(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Names = None,
    class_names: Names = None,
) -> Explorer:
    """Deepen a tree, and watch its boxes and its training and validation errors.

    Without data it shows 150 noisy moons, and has 1,000 more for validation. Of your own objects,
    which need two features, a quarter is set aside.

    Examples
    --------
    >>> tree_depth().name
    'tree_depth'
    """
    return Explorer(_tree_depth, *held_out(X, y, feature_names, class_names, noisy_moons()))


def tree_pruning(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Names = None,
    class_names: Names = None,
) -> Explorer:
    """Prune a grown tree: click its nodes, or raise the price α of a leaf.

    The data is as in :func:`tree_depth`. Each stop of the slider is a different tree: to get
    it, pass that α as ``ccp_alpha``.

    Examples
    --------
    >>> tree_pruning().name
    'tree_pruning'
    """
    return Explorer(_tree_pruning, *held_out(X, y, feature_names, class_names, noisy_moons()))


def _tree_depth(train: Objects, held: Objects) -> Model:
    depths = _stops(DecisionTreeClassifier().fit(train.X, train.y).get_depth() + 1)
    models = [DecisionTreeClassifier(max_depth=depth).fit(train.X, train.y) for depth in depths]
    errors = np.array([[1 - m.score(part.X, part.y) for part in (train, held)] for m in models])
    lines = Panel(
        _("The training and validation errors against the depth limit."),
        axis(-0.4, depths[-1] + 0.4, _("depth limit"), {d: str(d) for d in depths[::2]}),
        axis(-0.02, 1.15 * errors.max(), _("error rate"), show=percent),
    )
    lines.line(depths, errors[:, 0], "green", dash="dashed", key=_("training"))
    lines.line(depths, errors[:, 1], "purple", width=2.5, key=_("validation"))

    @cache
    def draw(depth: int) -> Scene:
        k, boxes, curves = depths.index(depth), _plane(train), lines.copy()
        draw_boxes(boxes, nodes_of(models[k], boxes))
        draw_objects(boxes, train)
        curves.cursor("depth", depths, depth)
        curves.points(depth, errors[k, 0], "green", size=5.5)
        curves.points(depth, errors[k, 1], "purple", size=5.5)
        readings = _readings(models[k].get_n_leaves(), *errors[k])
        return Scene([boxes, curves], readings, errors[k, 1] == errors[:, 1].min())

    return Model(
        draw,
        {"depth": Slider(_("depth limit"), depths, start=1)},
        ["depth"],
        _("Find the depth with the least validation error."),
        _("Drag the depth limit. The training error can only fall."),
    )


def _tree_pruning(train: Objects, held: Objects) -> Model:
    grown, empty = DecisionTreeClassifier().fit(train.X, train.y), _plane(train)
    whole = nodes_of(grown, empty)
    arrivals = [(grown.apply(part.X), part.y) for part in (train, held)]
    steps = grown.cost_complexity_pruning_path(train.X, train.y).ccp_alphas
    # 0, and then a short number well inside each later stretch of the pruning path.
    stretches = zip(steps[1:], np.append(steps[2:], 2 * steps[-1] + 1e-3), strict=True)
    alphas = [0.0, *(float(shortest((a + b) / 2, 0.45 * (b - a))) for a, b in stretches)]
    # The small trees, at the far end of the path, differ most from each other.
    alphas = sorted(alphas[-1 - k] for k in _stops(len(alphas)))

    @cache
    def cut_by(alpha: float) -> set[int]:
        """The nodes of the grown tree that this price turns into leaves."""
        pruned = DecisionTreeClassifier(ccp_alpha=alpha).fit(train.X, train.y).tree_
        cut, pairs = set(), [(0, 0)]
        for here, there in pairs:
            if pruned.feature[here] >= 0:
                pairs.append((pruned.left[here], grown.tree_.left[there]))
                pairs.append((pruned.right[here], grown.tree_.right[there]))
            elif grown.tree_.feature[there] >= 0:
                cut.add(int(there))
        return cut

    def errors(cut: Collection[int]) -> list[float]:
        decider: dict[int, Node] = {}  # the node whose answer an object gets here
        for node in whole:
            above = decider.get(node.parent, node)
            decider[node.number] = above if above.number in cut else node
        answers = np.array([decider[k].answer for k in range(len(whole))])
        return [float(np.mean(answers[leaves] != y)) for leaves, y in arrivals]

    least = min(errors(cut_by(alpha))[1] for alpha in alphas)

    def draw(alpha: float, clicked: list[int]) -> Scene:
        cut, boxes = cut_by(alpha) ^ set(clicked), empty.copy()
        nodes, (training, validation) = nodes_of(grown, boxes, cut), errors(cut)
        draw_boxes(boxes, nodes)
        link_boxes(boxes, nodes)
        draw_objects(boxes, train)
        tree = diagram(nodes, train.features, whole, action="prune")
        readings = _readings((len(nodes) + 1) // 2, training, validation)
        note = _("Only the root is left: it gives every object the commonest class.")
        return Scene([tree, boxes], readings, validation <= least, "" if nodes[1:] else note)

    def prune(state: Json, event: Event) -> Json:
        nodes = nodes_of(grown, empty, cut_by(state["alpha"]) ^ set(state["clicked"]))
        chosen = {node.number for k, node in enumerate(nodes) if k == event.point}
        return {"clicked": sorted(set(state["clicked"]) ^ chosen)}

    slider = Slider(_("price of a leaf α"), alphas, start=0, show=lambda a: shortest(a, 0))
    return Model(
        draw,
        {"alpha": slider},
        ["alpha"],
        _("Prune the validation error down to {error:.1%}.").format(error=least),
        _("Click a node to cut its branch off, and again to grow it back."),
        extra={"clicked": []},
        actions={"prune": prune, "alpha": lambda state, event: {"clicked": []}},
    )


def _plane(train: Objects) -> Panel:
    return plane(_("The training objects, over a box for each leaf of the tree."), train)


def _stops(count: int) -> list[int]:
    """Each of the first positions, and a few of the rest."""
    later = evenly(max(count - FIRST_STOPS, 0), LATER_STOPS)
    return [*range(min(count, FIRST_STOPS)), *(FIRST_STOPS + k for k in later)]


def _readings(leaves: int, training: float, validation: float) -> dict[str, str]:
    return {
        _("leaves"): str(leaves),
        _("training error"): f"{training:.1%}",
        _("validation error"): f"{validation:.1%}",
    }
