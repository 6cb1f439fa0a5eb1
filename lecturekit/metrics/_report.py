"""Precision, recall and F₁ of every class, in one table."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _checks
from lecturekit._table import Table
from lecturekit.metrics._classes import by_class, count_by_class, mean, pooled
from lecturekit.metrics._predictions import as_predictions
from lecturekit.metrics._rates import F1, PRECISION, RECALL
from lecturekit.metrics._tables import show
from lecturekit.metrics._undefined import ZeroDivision

# Programs look these words up in the dict, so they are not translated.
RATES = {"precision": PRECISION, "recall": RECALL, "f1-score": F1}
HEADINGS = [*RATES, "support"]


@_checks.with_advice()
def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> str | dict[str, Any]:
    """The precision, recall, F₁ and number of objects of each class, and their averages.

    Parameters
    ----------
    y_true, y_pred, labels, sample_weight, zero_division
        As in :func:`precision_score` with ``average=None``.
    target_names : list of str, optional
        A name for each of ``labels``, or for each class in sorted order.
    digits : int
        How many decimals the text has.
    output_dict : bool
        Return the numbers, as a dict of rows, in place of text.

    Examples
    --------
    >>> print(classification_report([0, 0, 1, 1], [0, 1, 1, 1], target_names=["well", "ill"]))
                  precision  recall  f1-score  support
    well               1.00    0.50      0.67        2
    ill                0.67    1.00      0.80        2
    accuracy                             0.75        4
    macro avg          0.83    0.75      0.73        4
    weighted avg       0.83    0.75      0.73        4
    """
    digits = _checks.check_integer(digits, "digits", 0, 17)
    data = as_predictions(y_true, y_pred, sample_weight, labels)
    counts = count_by_class(data, labels)
    given = counts.labels if target_names is None else target_names
    names = _checks.as_names(given, "target_names", len(counts.labels))
    values = [by_class(rate, counts, zero_division) for rate in RATES.values()]
    total = float(counts.support.sum())

    rows = list(zip(names, np.column_stack([*values, counts.support]).tolist(), strict=True))
    micro = [pooled(rate, counts, zero_division) for rate in RATES.values()]
    # Over all the classes, each of the three micro averages is the accuracy.
    is_whole = data.classes <= set(counts.labels)
    rows.append(("accuracy" if is_whole else "micro avg", [*micro, total]))
    for average in ("macro", "weighted"):
        rows.append((f"{average} avg", [*(mean(v, counts, average) for v in values), total]))

    if _checks.check_flag(output_dict, "output_dict"):
        report = {name: dict(zip(HEADINGS, row, strict=True)) for name, row in rows}
        if len(report) < len(rows):
            raise ValueError("Two rows of the report have one name; pass other target_names.")
        return report | {"accuracy": micro[0]} if is_whole else report
    cells = [[name, *(f"{v:.{digits}f}" for v in row[:-1]), show(row[-1])] for name, row in rows]
    if is_whole:
        cells[-3][1:3] = "", ""
    return Table(["", *HEADINGS], cells).text()
