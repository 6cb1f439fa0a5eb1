"""5: validation that imitates use, and the steps of a real workflow."""

from functools import cache
from typing import Any

import numpy as np

from lecturekit import DecisionTreeClassifier, metrics
from lecturekit.exercises import Calculation, Function, Mistake, Slip, declare, like
from lecturekit.language import N_
from lecturekit.linear import sigmoid
from lecturekit.model_selection import train_test_split

from . import draws
from .draws import Floats, Ints, Parts, Rows


def solve_known_patient() -> Parts:
    known = 1 - 0.3**2
    coin_accuracy = known * 1 + (1 - known) * 0.5
    return {"known": known, "coin_accuracy": coin_accuracy}


KNOWN_PATIENT = Calculation(
    "known-patient",
    solve_known_patient,
    [
        Slip(
            N_("That is the chance that both other visits are in training. One is enough."),
            lambda: {"known": 0.7**2},
        ),
        Slip(
            N_("This visit is already known to be in the test part. Count only the other two."),
            lambda: {"known": 1 - 0.3**3},
        ),
        Slip(
            N_("On a patient that it has never met, the model still guesses right half the time."),
            lambda: {"coin_accuracy": 1 - 0.3**2},
        ),
        Slip(
            N_("That is its accuracy on new patients. The test part also has familiar ones."),
            lambda: {"coin_accuracy": 0.5},
        ),
    ],
)


def group_folds(group: Ints, n_folds: int) -> Ints:
    distinct = np.unique(group)
    place = np.searchsorted(distinct, group)
    return place % n_folds


def _in_order_of_appearance(group: Ints, n_folds: int) -> list[int]:
    seen = list(dict.fromkeys(group))
    return [seen.index(own) % n_folds for own in group]


def _groups(rng: np.random.Generator, size: int) -> tuple[Ints, int]:
    names = rng.choice(40, 2 + size // 2, replace=False)
    return rng.permutation(np.r_[names, rng.choice(names, size)]), int(
        rng.integers(2, 3 + size // 4)
    )


GROUP_FOLDS = Function(
    "group-folds",
    ["group", "n_folds"],
    group_folds,
    [(np.array([7, 3, 7, 9, 3]), 2)],
    [
        Mistake(
            N_("These are rows dealt out in turn, so a group is torn apart. Deal the groups."),
            like(lambda group, n_folds: np.arange(len(group)) % n_folds),
        ),
        Mistake(
            N_("A group's number is only a name. Use its place among the sorted groups."),
            like(lambda group, n_folds: group % n_folds),
        ),
        Mistake(
            N_("The groups stay whole, but are dealt as they appear. Sort them first."),
            like(_in_order_of_appearance),
        ),
        Mistake(
            N_("This is a fold for each group. Return one for each row."),
            like(lambda group, n_folds: np.arange(len(set(group))) % n_folds),
        ),
    ],
    draw=_groups,
)


def forward_split(day: Ints, today: int, wait: int) -> tuple[Any, Any]:
    train = day + wait <= today
    valid = day > today
    return train, valid


def _days(rng: np.random.Generator, size: int) -> tuple[Ints, int, int]:
    wait = int(rng.integers(1, 4))
    today = wait + int(rng.integers(2, 8))
    edges = [today - wait, today - wait + 1, today, today + 1]
    return rng.permutation(np.r_[edges, rng.integers(1, 14, size - 2)]), today, wait


FORWARD_SPLIT = Function(
    "forward-split",
    ["day", "today", "wait"],
    forward_split,
    [(np.array([1, 2, 3, 4, 5]), 4, 2), (np.array([3, 1, 2]), 2, 1)],
    [
        Mistake(
            N_("The latest training rows have labels that nobody knows yet. Allow for the wait."),
            like(lambda day, today, wait: (day <= today, day > today)),
        ),
        Mistake(
            N_("A label that arrives today is known, so that row may train."),
            like(lambda day, today, wait: (day + wait < today, day > today)),
        ),
        Mistake(
            N_("Rows that are still waiting for a label belong to neither part."),
            like(lambda day, today, wait: (day + wait <= today, day + wait > today)),
        ),
        Mistake(
            N_("These are row numbers. Return two masks, each with True or False for every row."),
            like(lambda *case: [np.flatnonzero(mask).tolist() for mask in forward_split(*case)]),
        ),
    ],
    draw=_days,
)


def share_so_far(day: Ints, late: Ints) -> list[float]:
    shares = []
    for own in day:
        earlier = late[day < own]
        shares.append(earlier.mean() if len(earlier) else 0.5)
    return shares


def _shares(late: Ints, counted: Any) -> list[float]:
    """Row i of ``counted`` marks the rows that go into its share."""
    return [late[row].mean() if row.any() else 0.5 for row in counted]


SHARE_SO_FAR = Function(
    "share-so-far",
    ["day", "late"],
    share_so_far,
    [(np.array([1, 1, 2, 2, 3]), np.array([1, 1, 0, 1, 0]))],
    [
        Mistake(
            N_("The flight's own day is counted, and with it the flight's own label."),
            like(lambda day, late: _shares(late, day <= day[:, None])),
        ),
        Mistake(
            N_("Later days are counted too. Leaving out the flight's own day is not enough."),
            like(lambda day, late: _shares(late, day != day[:, None])),
        ),
        Mistake(
            N_("These are the rows above, which may be of any day. Compare the days."),
            like(lambda day, late: _shares(late, np.tri(len(day), k=-1, dtype=bool))),
        ),
    ],
    draw=lambda rng, size: (rng.integers(1, 3 + size // 2, size + 1), draws.labels(rng, size + 1)),
)


def _rare_noise() -> Rows:
    return np.random.default_rng(0).normal(size=(1000, 5)), (np.arange(1000) < 100).astype(int)


def balanced(X: Floats, y: Ints) -> Rows:
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, 9, 1))
    return X[rows], y[rows]


@cache
def _copied_first() -> Parts:
    X, X_test, y, y_test = train_test_split(*balanced(*_rare_noise()), test_size=0.5)
    found = DecisionTreeClassifier().fit(X, y).predict(X_test)
    return {"honest_recall": metrics.recall_score(y_test, found)}


@cache
def solve_copies() -> Parts:
    payments, fraud = _rare_noise()
    # The page shows:
    parts = train_test_split(payments, fraud, test_size=0.5)
    X_fit, X_held, y_fit, y_held = parts
    honest_tree = DecisionTreeClassifier().fit(*balanced(X_fit, y_fit))
    honest_recall = metrics.recall_score(y_held, honest_tree.predict(X_held))
    return {"honest_recall": honest_recall}


COPIES = Calculation(
    "copies",
    solve_copies,
    [
        Slip(
            N_("Copies of one payment are still on both sides. Split first, and copy after."),
            _copied_first,
        )
    ],
)


def solve_count_the_work() -> Parts:
    n_columns = 4 + 3 + 12
    n_fits = 3 * 4 * 5 + 1
    return {"n_columns": n_columns, "n_fits": n_fits}


COUNT_THE_WORK = Calculation(
    "count-the-work",
    solve_count_the_work,
    [
        Slip(
            N_("The encoder makes a column for each value that it saw, and drops none."),
            lambda: {"n_columns": 4 + 2 + 11},
        ),
        Slip(
            N_("The two columns of words are replaced, not kept."),
            lambda: {"n_columns": 6 + 3 + 12},
        ),
        Slip(
            N_("One more: the best setting is fitted again, on all the training rows."),
            lambda: {"n_fits": 3 * 4 * 5},
        ),
        Slip(
            N_("A grid tries every combination, so multiply the numbers of values."),
            lambda: {"n_fits": (3 + 4) * 5 + 1},
        ),
    ],
)


def fill_and_scale(seen: Floats, new: Floats) -> Floats:
    middle = np.nanmedian(seen)
    seen = np.where(np.isnan(seen), middle, seen)
    new = np.where(np.isnan(new), middle, new)
    return (new - seen.mean()) / seen.std()


def _filled(column: Floats, value: Any) -> Floats:
    return np.where(np.isnan(column), value, column)


def _with_the_mean(seen: Floats, new: Floats) -> Floats:
    return fill_and_scale(_filled(seen, np.nanmean(seen)), _filled(new, np.nanmean(seen)))


def _columns(rng: np.random.Generator, size: int) -> tuple[Floats, Floats]:
    seen, new = (rng.choice(30, n, replace=False).astype(float) for n in (size + 1, size))
    return rng.permuted(np.r_[seen, np.nan]), rng.permuted(np.r_[new, np.nan])


PREPARE = Function(
    "prepare",
    ["seen", "new"],
    fill_and_scale,
    [(np.array([1, 2, np.nan, 9]), np.array([np.nan, 4, 7]))],
    [
        Mistake(
            N_("The median and the scale come from the new rows. Learn them from seen."),
            like(lambda seen, new: fill_and_scale(new, new)),
        ),
        Mistake(
            N_("The new rows take part in the median and the scale. That is the leak."),
            like(lambda seen, new: fill_and_scale(np.r_[seen, new], new)),
        ),
        Mistake(
            N_("The scale was learned before the missing values were filled. Fill them first."),
            like(
                lambda seen, new: (
                    (_filled(new, np.nanmedian(seen)) - np.nanmean(seen)) / np.nanstd(seen)
                )
            ),
        ),
        Mistake(
            N_("Missing values get the mean here. Give them the median."), like(_with_the_mean)
        ),
    ],
    draw=_columns,
    ready_made={"SimpleImputer", "StandardScaler"},
)


def solve_repair() -> Parts:
    old_score = np.log(0.9 / 0.1)
    repaired_p = 1 / (1 + np.exp(-(0.5 * old_score - 0.4)))
    score_at_threshold = (np.log(0.25 / 0.75) + 0.4) / 0.5
    old_threshold = 1 / (1 + np.exp(-score_at_threshold))
    return {"repaired_p": repaired_p, "old_threshold": old_threshold}


REPAIR = Calculation(
    "repair",
    solve_repair,
    [
        Slip(
            N_("The repair takes the score. Turn the probability into log-odds first."),
            lambda: {"repaired_p": sigmoid(0.5 * 0.9 - 0.4)},
        ),
        Slip(
            N_("That is the repaired score. Pass it through the sigmoid."),
            lambda: {"repaired_p": 0.5 * np.log(9) - 0.4},
        ),
        Slip(
            N_("That is what the repair makes of 0.25. Find what it turns into 0.25."),
            lambda: {"old_threshold": sigmoid(0.5 * np.log(1 / 3) - 0.4)},
        ),
    ],
    tolerance=0.001,
)


def mean_response(X: Floats, w: Floats, j: int, grid: Floats) -> list[float]:
    means = []
    for value in grid:
        what_if = X.copy()
        what_if[:, j] = value
        means.append(np.mean(1 / (1 + np.exp(-what_if @ w))))
    return means


def _what_ifs(rng: np.random.Generator, size: int) -> tuple[Floats, Floats, int, Floats]:
    X = rng.normal(0, 2, (size, 1 + draws.columns(rng, size))).round(1)
    w = rng.choice([-1.5, -1, -0.5, 0.5, 1, 2], X.shape[1])
    return X, w, int(rng.integers(X.shape[1])), rng.normal(0, 2, 1 + size // 3).round(1)


DEPENDENCE = Function(
    "dependence",
    ["X", "w", "j", "grid"],
    mean_response,
    [(np.array([[0.0, 1.0], [2.0, 4.0]]), np.array([1.0, -1.0]), 0, np.array([0.0, 3.0]))],
    [
        Mistake(
            N_("This is the prediction for the mean row. Predict for each row, then average."),
            like(lambda X, w, j, grid: mean_response(X.mean(axis=0)[None], w, j, grid)),
        ),
        Mistake(
            N_("The other features have been dropped. Each row keeps its own values of them."),
            like(lambda X, w, j, grid: sigmoid(w[j] * grid)),
        ),
    ],
    draw=_what_ifs,
    ready_made={"partial_dependence"},
)


# In the order of 5_exercises.
declare(
    "5",
    KNOWN_PATIENT,
    GROUP_FOLDS,
    FORWARD_SPLIT,
    SHARE_SO_FAR,
    COPIES,
    COUNT_THE_WORK,
    PREPARE,
    REPAIR,
    DEPENDENCE,
)
