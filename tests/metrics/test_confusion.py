from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from lecturekit.metrics import confusion_matrix

Y, PREDICTED = np.repeat([0, 0, 1, 1], [4, 3, 2, 1]), np.repeat([0, 1, 0, 1], [4, 3, 2, 1])


def cells(matrix):
    table = ElementTree.fromstring(matrix._repr_html_())
    return [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def test_it_reads_by_name_and_as_an_array():
    matrix = confusion_matrix(Y, PREDICTED)
    assert (matrix.tn, matrix.fp, matrix.fn, matrix.tp) == (4, 3, 2, 1)
    assert type(matrix.tp) is int
    assert matrix.ravel().tolist() == [4, 3, 2, 1]
    assert (matrix[0, 1], matrix[1][0], len(matrix)) == (3, 2, 2)
    for view in (matrix, np.asarray(matrix), pd.DataFrame(matrix).to_numpy()):
        assert view.tolist() == [[4, 3], [2, 1]]


def test_the_positive_class_is_always_second():
    matrix = confusion_matrix(Y, PREDICTED, pos_label=0)
    assert (matrix.tolist(), matrix.labels) == ([[1, 2], [3, 4]], (1, 0))


@pytest.mark.parametrize(
    ("label", "pos_label", "counts", "headings"),
    [
        (0, None, [3, 0, 0, 0], ["0", "1"]),
        (-1.0, None, [3, 0, 0, 0], ["-1", "1"]),
        (False, None, [3, 0, 0, 0], ["False", "True"]),
        (1, None, [0, 0, 0, 3], ["negative", "1"]),
        ("well", "ill", [3, 0, 0, 0], ["well", "ill"]),
    ],
)
def test_one_class_still_gives_two_by_two(label, pos_label, counts, headings):
    matrix = confusion_matrix([label] * 3, [label] * 3, pos_label=pos_label)
    assert matrix.ravel().tolist() == counts
    assert cells(matrix)[0][1:] == [f"Predicted: {heading}" for heading in headings]


def test_text():
    assert repr(confusion_matrix(Y, PREDICTED)).splitlines() == [
        "           Predicted: 0  Predicted: 1",
        "Actual: 0        TN = 4        FP = 3",
        "Actual: 1        FN = 2        TP = 1",
    ]


def test_whole_weights_are_shown_in_full_and_others_rounded():
    matrix = confusion_matrix([0, 0, 1], [0, 1, 1], sample_weight=[123_456_789, 1 / 3, 1e300])
    assert [row[1:] for row in cells(matrix)[1:]] == [
        ["TN = 123456789", "FP = 0.333333"],
        ["FN = 0", "TP = 1e+300"],
    ]


@pytest.mark.parametrize("label", ["<b>", "price $ per $m^2", "болен", "{label}", "a &amp; 'b'"])
def test_labels_stay_text(label):
    matrix = confusion_matrix(["other", label], [label, label], pos_label=label)
    assert cells(matrix) == [
        ["", "Predicted: other", f"Predicted: {label}"],
        ["Actual: other", "TN = 0", "FP = 1"],
        [f"Actual: {label}", "FN = 0", "TP = 1"],
    ]
    assert f"Actual: {label}" in repr(matrix)
