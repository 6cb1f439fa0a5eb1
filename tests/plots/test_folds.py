import numpy as np
import pytest
from sklearn.model_selection import GroupKFold

from lecturekit import plots


def squares(ax):
    """The column and the strip of each solid square, and of each pale one."""
    found = {True: [], False: []}
    for patch in ax.patches:
        x, y = patch.get_xy()
        found[patch.get_facecolor()[3] == 1].append((round(x + 0.42), round(y)))
    return found[True], found[False]


def test_masks_and_row_numbers_draw_the_same_rows_as_held_out():
    day = np.repeat([10, 20, 30], 2)
    numbers = list(GroupKFold(3).split(day, groups=day))
    masks = [[np.isin(range(6), part) for part in pair] for pair in numbers]
    solid, pale = squares(plots.folds(numbers, day))
    assert solid == [(day[row] // 10 - 1, k) for k, pair in enumerate(numbers) for row in pair[1]]
    assert len(pale) == 12
    assert squares(plots.folds(masks, day)) == (solid, pale)


def test_a_large_table_is_thinned_and_unused_rows_are_left_out():
    day = np.repeat(np.arange(280), 50)
    solid, pale = squares(plots.folds([(day < 140, day > 278)], day))
    assert (len(solid), len(pale)) == (4, 14 * 4)


def test_too_many_folds_are_refused():
    with pytest.raises(ValueError, match="1 to 10 pairs"):
        plots.folds([([0], [1])] * 11, [1, 2])
