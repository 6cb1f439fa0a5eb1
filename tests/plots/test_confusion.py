import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from lecturekit import plots

TRUTH = np.repeat([0, 0, 1, 1], [4, 2, 1, 3])
ANSWER = np.repeat([0, 1, 0, 1], [4, 2, 1, 3])


def drawn(ax):
    """The counts by (true, predicted) name, as a reader finds them from the axes."""
    rows, columns = (
        [t.get_text() for t in ticks] for ticks in (ax.get_yticklabels(), ax.get_xticklabels())
    )
    cells = {}
    for name, count in zip(ax.texts[::3], ax.texts[1::3], strict=True):
        column, row = np.rint(count.xy).astype(int)
        assert np.rint(name.xy).tolist() == [column, row]
        cells[rows[row], columns[column]] = (name.get_text(), int(count.get_text()))
    return cells


@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [False, True]])
def test_each_count_is_in_its_cell(labels):
    labels = np.array(labels)
    ax = plots.confusion_matrix(labels[TRUTH], labels[ANSWER], class_names=["well", "ill"])
    assert drawn(ax) == {
        ("well", "well"): ("TN", 4),
        ("well", "ill"): ("FP", 2),
        ("ill", "well"): ("FN", 1),
        ("ill", "ill"): ("TP", 3),
    }
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted class", "true class")


def test_names_stay_with_their_labels_when_the_other_class_is_positive():
    cells = drawn(plots.confusion_matrix(TRUTH, ANSWER, class_names=["well", "ill"], pos_label=0))
    assert cells["well", "well"] == ("TP", 4)
    assert cells["ill", "well"] == ("FP", 1)


def test_word_labels_name_themselves():
    words = np.array(["well", "ill"])
    ax = plots.confusion_matrix(pd.Series(words[TRUTH]), list(words[ANSWER]), pos_label="ill")
    assert drawn(ax)["ill", "well"] == ("FN", 1)


@pytest.mark.parametrize(("label", "name", "cell"), [(0, "well", "TN"), (1, "ill", "TP")])
def test_one_class_still_gives_four_cells(label, name, cell):
    cells = drawn(plots.confusion_matrix([label] * 3, [label] * 3, class_names=["well", "ill"]))
    assert len(cells) == 4
    assert cells[name, name] == (cell, 3)


@pytest.mark.parametrize(("metric", "other"), [("precision", "FP"), ("recall", "FN")])
def test_the_outline_holds_the_cells_of_its_metric(metric, other):
    ax = plots.confusion_matrix(TRUTH, ANSWER, outline=metric)
    frame = ax.patches[-1].get_bbox()
    inside = {text.get_text() for text in ax.texts[::3] if frame.contains(*text.xy)}
    assert inside == {"TP", other}


@pytest.mark.parametrize("name", ["<b>", "price $ per $m^2", "$^$", "больной"])
def test_names_stay_text(name):
    ax = plots.confusion_matrix(TRUTH, ANSWER, class_names=["well", name])
    ax.figure.canvas.draw()
    assert ax.get_xticklabels()[1].get_text().replace("\n", " ") == name.replace("$", r"\$")


@pytest.mark.parametrize(
    ("y_true", "y_pred", "options", "message"),
    [
        ([0, 1], [0], {}, "Lengths differ"),
        ([0, 1], [0.2, 0.7], {}, "y_pred must hold class labels"),
        (["a", "b"], ["a", "b"], {}, "pos_label"),
        ([0, 1, 2], [0, 1, 2], {}, "at most two classes"),
        ([0, 1], [0, 1], {"class_names": ["one"]}, "class_names must be a list of 2"),
        ([0, 1], [0, 1], {"outline": "f1"}, "outline must be one of"),
        (["a"], ["a"], {"pos_label": "a", "class_names": ["x", "y"]}, "which of class_names"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(y_true, y_pred, options, message):
    with pytest.raises(ValueError, match=message):
        plots.confusion_matrix(y_true, y_pred, **options)
    assert not plt.get_fignums()
