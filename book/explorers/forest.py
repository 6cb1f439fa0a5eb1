"""A random forest's vote settles as trees are added."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit.ensemble import RandomForestClassifier
from lecturekit.explore import Explorer, Model, Objects, Panel, Scene, Slider, axis
from lecturekit.language import _
from lecturekit.scene import draw_boxes, grid, nodes_of

from ._points import draw_objects, plane
from ._regions import draw_scores
from ._shared import Floats, Ints, Names, moons, percent
from ._trees import named

# Odd, so that a vote of pure leaves cannot tie.
SIZES = (1, 3, 5, 7, 11, 15, 21, 31, 51, 71, 101)
N_PAIRS = 100
MAX_OBJECTS = 5_000


def forest(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Names = None,
    class_names: Names = None,
    random_state: int | None = 0,
) -> Explorer:
    """Add trees to a random forest: see each one's bootstrap sample, and the vote settle.

    Each tree grows without limits on a bootstrap sample, and tries one random feature at each
    node. The curve is the share of the plane on which two such forests disagree. One pair can be
    lucky, so it is the mean of 100 pairs, dealt at random from the same trees.

    Parameters
    ----------
    X, y : array-like of shape (N, 2) and (N,), optional
        At most 5,000 objects of two classes. By default, :func:`lecturekit.datasets.make_moons`.
    feature_names, class_names : list of str, optional
        Names to show. A table's column names are used by default.
    random_state : int or None
        The seed of the samples and of the features tried.

    Examples
    --------
    >>> forest([[0, 0], [1, 1]] * 20, ["well", "ill"] * 20).name
    'forest'
    """
    data = Objects.on_plane(X, y, feature_names, class_names, gaps=True)
    data = data or named(moons(200, 0.25, 0), feature_names, class_names)
    try:
        seed = int(np.random.default_rng(random_state).integers(2**31))
    except (TypeError, ValueError):
        raise ValueError(
            f"random_state must be an integer of at least 0, got {random_state!r}."
        ) from None
    return Explorer(_forest, data.two_classes().at_most(MAX_OBJECTS), seed)


def _forest(data: Objects, seed: int) -> Model:
    rng, n = np.random.default_rng(seed), len(data.y)
    empty = plane(_("The objects over the forest's vote, which is darker where it is surer."), data)
    places = grid(empty, 56)
    grown = RandomForestClassifier(2 * SIZES[-1], max_features=1, random_state=seed)
    trees, samples = list(grown.fit(data.X, data.y).estimators_), {}
    # A forest forgets its samples, so the trees that are shown are grown here, in the same way.
    for size in SIZES:
        samples[size] = np.bincount(rng.integers(n, size=n), minlength=n)
        tree = DecisionTreeClassifier(max_features=1, random_state=rng)
        trees[size - 1] = tree.fit(data.X, data.y, samples[size])
    votes = np.array([tree.predict_proba(places.reshape(-1, 2))[:, 1] for tree in trees])

    weights = np.array([(np.arange(SIZES[-1]) < size) / size for size in SIZES])

    def growing(order: Ints) -> Floats:
        """The mean vote of the first trees in this order, for each size."""
        return weights @ votes[order]

    deals = [rng.permutation(len(votes)).reshape(2, -1) for _deal in range(N_PAIRS)]
    disputed = np.mean([(growing(a) >= 0.5) != (growing(b) >= 0.5) for a, b in deals], axis=(0, 2))
    shares, logs = growing(np.arange(SIZES[-1])), np.log10(SIZES)

    @cache
    def draw(size: int) -> Scene:
        k, copies, vote = SIZES.index(size), samples[size], empty.copy()
        draw_scores(vote, places, shares[k] - 0.5, [0.3])
        draw_objects(vote, data)
        newest = plane(_("The newest tree. An object is larger the more often it was drawn."), data)
        for side, label in [("x", ""), ("y", _("tree {n} and its sample").format(n=size))]:
            newest.data[side] |= {"label": label, "ticks": []}
        draw_boxes(newest, nodes_of(trees[size - 1], newest))
        sizes = (2.3 * np.sqrt(copies)).round(1)
        draw_objects(newest, data, key=False, size=sizes)
        curve = Panel(
            _("The share of the plane where two forests disagree, against the number of trees."),
            axis(-0.08, 2.08, _("trees"), {0: "1", 1: "10", 2: "100"}),
            axis(
                0, max(1.25 * disputed.max(), 0.01), _("disputed share of the plane"), show=percent
            ),
        )
        curve.line(logs, disputed, "purple", width=2.5)
        curve.cursor("size", logs, logs[k])
        curve.points(logs[k], disputed[k], "purple", size=5.5)
        readings = {
            _("left out of this sample"): f"{np.mean(copies == 0):.1%}",
            _("area disputed by a typical pair"): f"{disputed[k]:.1%}",
        }
        return Scene([vote, newest, curve], readings, disputed[k] <= disputed[0] / 4)

    return Model(
        draw,
        {"size": Slider(_("trees"), SIZES, start=5)},
        ["size"],
        _("Add trees until the disputed area is a quarter of what one tree leaves."),
        _("Every tree sees its own sample, and the forest averages their answers."),
        play="size",
    )
