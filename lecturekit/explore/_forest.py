"""A random forest's boundary settles as trees are added."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier, _checks
from lecturekit._checks import Floats, Ints
from lecturekit.datasets import make_moons
from lecturekit.explore._controls import Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.language import _
from lecturekit.plots._plane import (
    Plane,
    as_plane,
    draw_level,
    draw_markers,
    draw_points,
    draw_surface,
    grid,
)
from lecturekit.plots._style import GREY, INK, POSITIVE

# Odd, so that a vote of pure leaves cannot tie.
SIZES = (1, 3, 5, 7, 11, 15, 21, 31, 51, 71, 101)
N_PAIRS = 30
MAX_OBJECTS = 5_000


def forest(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    random_state: int | None = 0,
) -> Explorer:
    """Add trees to two random forests of the same data, and watch them come to agree.

    Each tree grows without limits on a bootstrap sample, and tries one random feature at each
    node. A forest's probability is the mean over its trees. The colours and the solid line
    belong to the first forest, and the dashed line to the second. One pair of forests can be
    lucky, so the curve is the mean of 30 pairs, dealt at random from the same trees.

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
    plane = _two_classes(X, y, feature_names, class_names)
    rng = _checks.as_generator(random_state)
    pairs: dict[int, Floats] = {}  # size → the probabilities of both forests, shape (2, places)
    typical: dict[int, float] = {}

    def stage(left: Axes, right: Axes) -> None:
        draw_points(left, plane)
        votes = _votes(plane, grid(left), rng)
        deals = [rng.permutation(len(votes)).reshape(2, -1) for _deal in range(N_PAIRS)]
        for size in SIZES:
            pairs[size] = _pair(votes, deals[0], size)
            typical[size] = float(np.mean([_disagreement(_pair(votes, d, size)) for d in deals]))
        _stage_plane(left)
        _stage_curve(right, list(typical.values()), max(map(_disagreement, pairs.values())))

    def draw(left: Axes, right: Axes, size: int) -> dict[str, str]:
        first, second = pairs[size]
        draw_surface(left, first)
        left.images[-1].set_alpha(0.5)
        draw_level(left, second, 0.5, width=0.9, dash="--")
        # The objects again, so that the colours do not wash them out.
        draw_markers(left, plane)
        share = _disagreement(pairs[size])
        right.plot(size, share, "o", color=POSITIVE, markersize=9, clip_on=False)
        return {
            _("area disputed by these two forests"): f"{share:.1%}",
            _("area disputed by a typical pair"): f"{typical[size]:.1%}",
        }

    descriptions = [
        _("The objects over one forest's probability, with the boundaries of both forests."),
        _("The share of the plane where the two forests disagree, against the number of trees."),
    ]
    controls = {"size": Slider(_("trees"), SIZES, start=31)}
    return Explorer("forest", descriptions, controls, stage, draw)


def _two_classes(
    X: ArrayLike | None,
    y: ArrayLike | None,
    feature_names: Sequence[str] | None,
    class_names: Sequence[str] | None,
) -> Plane:
    if X is None and y is None:
        X, y = make_moons()
    if X is None or y is None:
        raise ValueError("X and y go together: pass both, or neither for the built-in data.")
    plane = as_plane(X, y, feature_names, class_names)
    if len(plane.classes) != 2:
        raise ValueError(
            f"y must have two classes, but has {len(plane.classes)}. "
            "Compare one class with the rest, for example y == label."
        )
    if len(plane.X) > MAX_OBJECTS:
        raise ValueError(
            f"X has {len(plane.X):,} rows, but at most {MAX_OBJECTS:,} can be explored; "
            "pass a random sample of them."
        )
    return plane


def _votes(plane: Plane, places: Floats, rng: "np.random.Generator") -> Floats:
    """Each tree's probability at each place, with trees enough for the two largest forests."""
    n = len(plane.X)
    votes = np.empty((2 * SIZES[-1], len(places)))
    for vote in votes:
        # Weights, not rows, so that a sample that misses a rare class still knows of it.
        copies = np.bincount(rng.integers(n, size=n), minlength=n)
        tree = DecisionTreeClassifier(max_features=1, random_state=rng)
        vote[:] = tree.fit(plane.X, plane.codes, copies).predict_proba(places)[:, 1]
    return votes


def _pair(votes: Floats, deal: Ints, size: int) -> Floats:
    """Each row of ``deal`` lists the trees of one forest, in the order in which they join it."""
    return np.array([sum(votes[tree] for tree in trees[:size]) / size for trees in deal])


def _disagreement(pair: Floats) -> float:
    first, second = pair >= 0.5
    return float(np.mean(first != second))


def _stage_plane(ax: Axes) -> None:
    """The legend stands above the plane, where no boundary crosses it."""
    handles = [
        ax.collections[0],
        ax.collections[1],
        Line2D([], [], color=INK, linewidth=1.3, label=_("first forest")),
        Line2D([], [], color=INK, linewidth=0.9, linestyle="--", label=_("second forest")),
    ]
    ax.legend(handles=handles, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)


def _stage_curve(ax: Axes, shares: list[float], highest_dot: float) -> None:
    ax.plot(SIZES, shares, ".-", color=GREY, label=_("a typical pair"))
    ax.plot([], [], "o", color=POSITIVE, label=_("these two forests"))
    ax.legend(loc="upper right")
    ax.set(xscale="log", xlabel=_("trees in each forest"), ylabel=_("disputed share of the plane"))
    ax.set_ylim(0, max(1.2 * max(*shares, highest_dot), 0.01))
    ax.set_xticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(True)
