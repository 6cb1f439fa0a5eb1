"""How much a tree changes when its data changes a little."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike

from lecturekit import DecisionTreeClassifier
from lecturekit._checks import Floats
from lecturekit.explore._controls import Choice, Slider
from lecturekit.explore._explorer import Explorer
from lecturekit.explore._tree_data import experiment
from lecturekit.language import _
from lecturekit.plots._plane import draw_image, grid
from lecturekit.plots._style import INK
from lecturekit.plots._tree import draw_boxes

N_SAMPLES = 12


def tree_instability(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
) -> Explorer:
    """Refit an unlimited tree on one resample after another, and see where its answers change.

    A resample either drops a tenth of the training objects, or is a bootstrap sample: N draws
    with replacement. The data is as in :func:`tree_depth`.

    Examples
    --------
    >>> tree_instability().name
    'tree_instability'
    """
    data = experiment(X, y, feature_names, class_names)
    train, n = data.train, len(data.train.X)
    first_answers = data.grown.predict(data.X_val)
    backdrop: dict[str, Floats] = {}  # known once the stage has set the limits

    def stage(resampled: Axes, original: Axes) -> None:
        for ax, title in [
            (resampled, _("tree of the resample")),
            (original, _("tree of all objects")),
        ]:
            data.draw_points(ax)
            ax.figure.suptitle(title, size="medium")
        draw_boxes(original, data.grown.tree_)
        backdrop["places"] = grid(original)
        backdrop["answers"] = data.grown.predict(backdrop["places"])

    def draw(resampled: Axes, original: Axes, sample: int, bootstrap: bool) -> dict[str, str]:
        rng = np.random.default_rng(sample)
        rows = rng.integers(n, size=n) if bootstrap else rng.permutation(n)[-(-n // 10) :]
        # As weights, so that the tree still knows a class that the resample lacks.
        copies = np.bincount(rows, minlength=n)
        model = DecisionTreeClassifier().fit(train.X, train.codes, sample_weight=copies)
        draw_boxes(resampled, model.tree_)
        x1, x2 = train.X[copies == 0].T
        resampled.scatter(x1, x2, 28, INK, marker="x", lw=0.9, zorder=3)
        changed = model.predict(backdrop["places"]) != backdrop["answers"]
        draw_image(original, changed, cmap=ListedColormap([(INK, 0), (INK, 0.55)]), vmin=0, vmax=1)
        share_changed = np.mean(model.predict(data.X_val) != first_answers)
        return {
            _("objects left out"): str(np.sum(copies == 0)),
            _("leaves"): str(model.get_n_leaves()),
            _("validation answers changed"): f"{share_changed:.1%}",
            _("validation error"): f"{data.errors(model)[1]:.1%}",
        }

    descriptions = [
        _("The boxes of the tree fitted on the resample. Crosses mark the objects left out."),
        _("The boxes of the tree fitted on all objects, dark where the two trees disagree."),
    ]
    kinds = {_("drop a tenth"): False, _("bootstrap"): True}
    controls = {
        "sample": Slider(_("resample"), range(1, N_SAMPLES + 1), start=10),
        "bootstrap": Choice(_("method"), kinds, start=False),
    }
    return Explorer("tree_instability", descriptions, controls, stage, draw)
