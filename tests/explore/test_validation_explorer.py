"""The explorer of 5.1 shows the lesson's own experiment."""

import numpy as np
import pytest

from tests.book.typical import page


@pytest.mark.slow
@pytest.mark.parametrize("split", ["rows", "days", "time"])
def test_its_scores_are_those_of_the_lesson(reader, split):
    lesson, at = page("5_1_validation"), reader("validation").set(split=split)
    folds = [at.number("this fold") for _ in at.sweep("fold")]
    assert folds == pytest.approx(lesson["promises"][split], abs=5e-4)
    assert at.number("delivered") == pytest.approx(lesson["delivered"], abs=5e-4)
    assert at.scene["met"] == (split == "time")
    at.set(features="steady")
    assert at.number("delivered") == pytest.approx(
        lesson["future_auc"]["boosting, fewer"], abs=5e-4
    )


@pytest.mark.slow
@pytest.mark.parametrize("split", ["rows", "days", "time"])
def test_no_split_warns_of_the_leaky_column(reader, split):
    honest, leaky = (reader("validation").set(split=split, features=f) for f in ("all", "leak"))
    assert leaky.number("promised") > honest.number("promised") + 0.15
    assert leaky.number("delivered") < honest.number("delivered")
    assert not leaky.scene["met"]


def test_the_calendar_shows_how_each_split_parts_the_days(reader):
    def days(split):
        at = reader("validation").set(split=split)
        return [np.array(mark["at"])[:, 0] for mark in at.marks(0, kind="points")]

    train, valid, future = days("rows")
    assert set(train) & set(valid)
    assert future.min() > 273 >= train.max()
    train, valid, _ = days("days")
    assert not set(train) & set(valid)
    assert valid.min() < train.max()
    train, valid, _ = days("time")
    assert valid.min() > train.max()
