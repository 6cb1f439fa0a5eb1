"""What a split promises of a model, beside what the model delivers later."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lecturekit import GradientBoostingClassifier, datasets, metrics
from lecturekit.explore import Choice, Explorer, Model, Panel, Scene, Slider, axis
from lecturekit.language import _

from ._shared import Floats, Ints, evenly

Mask = NDArray[np.bool_]
Folds = list[tuple[Mask, Mask]]

N_FOLDS, LAST_DAY = 4, 273
STEADY = ["weekday", "hour", "distance", "humid", "wind_speed", "precip", "visib"]
ALL = ["day", *STEADY[:3], "temp", *STEADY[3:6], "pressure", "visib"]
FEATURES = {"all": ALL, "steady": STEADY, "leak": [*ALL, "dep_delay"]}
DAYS_APART, FLIGHTS_A_DAY = 12, 14


def validation() -> Explorer:
    """Choose a split and the features, and compare the promised AUC with the delivered one.

    Boosting is cross-validated on the flights of January to September, and then put to work on
    those of October to December. The picture of a fold shows a few flights of every twelfth day.

    Examples
    --------
    >>> validation().name
    'validation'
    """
    return Explorer(_validation)


def _validation() -> Model:
    flights = datasets.load_flights(dep_delay=True).select(*FEATURES["leak"])
    day, hour = flights.select("day", "hour").X.T
    past = day <= LAST_DAY
    folds = _folds(day[past].astype(int))
    shown = np.zeros(len(day), dtype=bool)
    for each in range(4, 366, DAYS_APART):
        rows = np.flatnonzero(day == each)
        shown[rows[evenly(len(rows), FLIGHTS_A_DAY)]] = True

    @cache
    def promised(split: str, features: str) -> list[float]:
        X, y = flights.select(*FEATURES[features]).X[past], flights.y[past]
        return [_auc(X[train], y[train], X[valid], y[valid]) for train, valid in folds[split]]

    @cache
    def delivered(features: str) -> float:
        X = flights.select(*FEATURES[features]).X
        if features == "leak":  # an hour before departure, nobody knows it
            X[~past, -1] = np.nan
        return _auc(X[past], flights.y[past], X[~past], flights.y[~past])

    def calendar(train: Mask, valid: Mask) -> Panel:
        months = {1: _("Jan"), 91: _("Apr"), 182: _("Jul"), 274: _("Oct")}
        panel = Panel(
            _("Flights by date and hour: those that train, those that validate, and the future."),
            axis(-6, 372, "", months),
            axis(4, 25, _("hour"), {6: "6", 12: "12", 18: "18", 24: "24"}),
        )
        panel.boxes([LAST_DAY + 0.5, 372, 4, 25], "green", fill=0.1)
        for rows, colour, shape, name in [
            (np.flatnonzero(past)[train], "blue", 0, _("training")),
            (np.flatnonzero(past)[valid], "red", 2, _("validation")),
            (np.flatnonzero(~past), "green", 1, _("future")),
        ]:
            drawn = rows[shown[rows]]
            panel.points(day[drawn], hour[drawn], colour, size=2.6, shape=shape, key=name)
        return panel

    def draw(split: str, features: str, fold: int) -> Scene:
        scores, result = promised(split, features), delivered(features)
        promise, numbers = float(np.mean(scores)), range(1, N_FOLDS + 1)
        panel = Panel(
            _("The AUC of each fold and their mean, beside the AUC on the future."),
            axis(0.5, N_FOLDS + 0.5, _("fold"), {k: str(k) for k in numbers}),
            axis(0.5, 1, "AUC"),
        )
        panel.boxes([*panel.x, result, promise], "grey", fill=0.14)
        panel.line(panel.x, promise, "red", width=2.5, dash="dashed", key=_("promised"))
        panel.line(panel.x, result, "green", width=2.5, key=_("delivered"))
        panel.cursor("fold", numbers, fold)
        panel.points(numbers, scores, "red", size=4.5, shape=2)
        readings = {
            _("this fold"): f"{scores[fold - 1]:.3f}",
            _("promised"): f"{promise:.3f}",
            _("delivered"): f"{result:.3f}",
        }
        note = _("When the model is put to work, dep_delay is not known yet, so it is missing.")
        return Scene(
            [calendar(*folds[split][fold - 1]), panel],
            readings,
            min(scores) <= result,
            note if features == "leak" else "",
        )

    splits = {_("random rows"): "rows", _("whole days"): "days", _("later months"): "time"}
    sets = {_("all ten"): "all", _("seven"): "steady", _("ten and dep_delay"): "leak"}
    controls = {
        "split": Choice(_("validate on"), splits, start="rows"),
        "features": Choice(_("features"), sets, start="all"),
        "fold": Slider(_("fold"), range(1, N_FOLDS + 1), start=1),
    }
    return Model(
        draw,
        controls,
        list(controls),
        _("Find a split that warns you: one with a fold as bad as the future."),
        _("Choose a split, and drag the upright line to see each of its folds."),
    )


def _folds(day: Ints) -> dict[str, Folds]:
    """The very folds of the lesson."""
    of_row = np.random.default_rng(0).permutation(len(day)) % N_FOLDS
    of_day = (np.random.default_rng(0).permutation(day.max() + 1) % N_FOLDS)[day]
    return {
        "rows": [(of_row != k, of_row == k) for k in range(N_FOLDS)],
        "days": [(of_day != k, of_day == k) for k in range(N_FOLDS)],
        "time": [(day <= end, (end < day) & (day <= end + 45)) for end in (93, 138, 183, 228)],
    }


def _auc(X: Floats, y: Ints, X_new: Floats, y_new: Ints) -> float:
    model = GradientBoostingClassifier(n_estimators=20, max_depth=4, learning_rate=0.3)
    return metrics.roc_auc_score(y_new, model.fit(X, y).predict_proba(X_new)[:, 1])
