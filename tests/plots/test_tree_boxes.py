import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb

from lecturekit import DecisionTreeClassifier, datasets, plots
from lecturekit.scene import COLOURS
from lecturekit.scene.desktop import PALETTE


def extents(ax):
    return [path.get_extents() for path in ax.collections[-1].get_paths()]


def test_the_boxes_tile_the_plane_with_one_leaf_each_in_its_colour():
    X, y = datasets.make_moons()
    model = DecisionTreeClassifier().fit(X, y)
    ax = plots.leaf_boxes(model, X, y)
    boxes = extents(ax)
    area = np.ptp(ax.get_xlim()) * np.ptp(ax.get_ylim())
    assert sum(box.width * box.height for box in boxes) == pytest.approx(area)
    assert len(boxes) == model.get_n_leaves()
    for box, colour in zip(boxes, ax.collections[-1].get_facecolor(), strict=True):
        corners = box.padded(-1e-9).corners()
        assert len(set(model.apply(corners))) == 1
        assert tuple(colour[:3]) == to_rgb(PALETTE[COLOURS[model.predict(corners)[0]]])


def test_the_key_covers_neither_the_objects_nor_the_axis_label():
    X, y = datasets.make_xor()
    ax = plots.leaf_boxes(DecisionTreeClassifier().fit(X, y), X, y, ax=plots.panels(2)[0])
    ax.figure.canvas.draw()
    key = ax.get_legend().get_window_extent()
    assert 0 <= key.y0 < key.y1 <= ax.xaxis.label.get_window_extent().y0


def test_a_mixed_leaf_is_paler_than_a_pure_one():
    X, y = [[0, 0], [1, 1], [1, 1], [1, 1]], [0, 1, 1, 0]
    ax = plots.leaf_boxes(DecisionTreeClassifier().fit(X, y), X, y)
    pure, mixed = ax.collections[-1].get_facecolor()[:, 3]
    assert pure > mixed > 0


def test_a_leaf_for_missing_values_has_no_box():
    X, y = [[0, 0], [1, 0], [np.nan, 0]], [0, 0, 1]
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_n_leaves(), len(extents(plots.leaf_boxes(model, X, y)))) == (2, 1)


def test_a_very_deep_tree():
    X, y = np.column_stack([np.arange(1500)] * 2), np.arange(1500) % 2
    assert len(extents(plots.leaf_boxes(DecisionTreeClassifier().fit(X, y), X, y))) == 1500


def test_columns_are_matched_by_name_and_stay_text():
    table, y = pd.DataFrame({"price $ per $m^": [0, 4], "<b>доза": [7, 7]}), ["да", "нет"]
    ax = plots.leaf_boxes(DecisionTreeClassifier().fit(table, y), table.iloc[:, ::-1], y)
    ax.figure.canvas.draw()
    assert (ax.get_xlabel(), ax.get_ylabel()) == (r"price \$ per \$m^", "<b>доза")
    assert extents(ax)[0].x1 == 2


def test_the_model_must_be_a_tree_of_two_features():
    X, y = np.eye(3), [0, 1, 1]
    with pytest.raises(ValueError, match="model must be fitted on two features"):
        plots.leaf_boxes(DecisionTreeClassifier().fit(X, y), X[:, :2], y)
    with pytest.raises(TypeError, match="model must be a lecturekit"):
        plots.leaf_boxes(None, X[:, :2], y)
