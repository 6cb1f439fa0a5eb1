"""The project's data and its checker, on answers made as students make them."""

import re
from functools import cache
from itertools import count

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import roc_auc_score

from lecturekit import course, datasets
from lecturekit.exercises import check, data_file, progress
from tests.exercises.test_check import NONSENSE
from tools import project_data

EXERCISES = course.load("exercises")
flights, lead = EXERCISES.project_flights, EXERCISES.project_luck.lead
LEAKS = project_data.LEAKS
DATES = ["departure", "plane_left"]
TRAIN = pd.read_csv(data_file("project_train.csv.gz"), parse_dates=DATES)
TEST = pd.read_csv(data_file("project_test.csv.gz"), parse_dates=DATES)
ANSWERS = pd.read_csv(flights.ANSWERS)
Y, BOOSTING = ANSWERS["delayed"].to_numpy(), ANSWERS["boosting"].to_numpy()
DAYS = pd.factorize(TEST["departure"].dt.date)[0]
HOUR = (TEST["departure"].dt.hour + TEST["departure"].dt.minute / 60).to_numpy()
LOGIT = np.log(BOOSTING / (1 - BOOSTING))
HONEST = [*project_data.WEATHER, *project_data.TRAFFIC, "distance", "plane_distance"]


def beaten(answer):
    found = re.match(r"Baselines beaten by more than luck: (\d)", check("project", answer).message)
    return int(found[1]) if found else None


def features(rows, *more):
    since = (rows["departure"] - rows["plane_left"]).dt.total_seconds()
    return rows[[*HONEST, *more]].assign(hour=rows["departure"].dt.hour, since=since)


@cache
def forest(*more):
    """One feature a split, so that a leak among them is diluted."""
    model = RandomForestClassifier(30, max_features=1, min_samples_leaf=20, random_state=0)
    model.fit(features(TRAIN, *more), TRAIN["delayed"])
    return model.predict_proba(features(TEST, *more))[:, 1]


def test_the_test_flights_are_later_and_no_flight_is_the_lessons():
    assert TRAIN["departure"].max() < TEST["departure"].min()
    both = pd.concat([TRAIN, TEST])
    assert both["departure"].is_monotonic_increasing
    assert both["departure"].is_unique
    lessons = pd.read_csv(datasets.load_flights().path, parse_dates=["departure"])
    assert both.merge(lessons, on=["departure", "carrier", "origin", "dest"]).empty
    assert (both["departure"] - both["plane_left"]).min() > pd.Timedelta(hours=2)


def test_all_the_flights_that_ship_take_under_a_megabyte():
    paths = [flights.TRAIN, flights.TEST, flights.ANSWERS, datasets.load_flights().path]
    assert sum(path.stat().st_size for path in paths) < 10**6


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_tempts_in_training_and_tells_nothing_of_the_test(leak):
    assert roc_auc_score(TRAIN["delayed"], TRAIN[leak]) > 0.7
    assert roc_auc_score(Y, TEST[leak]) == pytest.approx(0.5, abs=0.03)


def test_the_stored_baselines_are_what_the_training_rows_give():
    again = project_data.baselines(TRAIN, TEST)
    for name in again:
        assert np.corrcoef(again[name], ANSWERS[name])[0, 1] > 0.99


def test_the_traffic_counts_only_what_is_known_at_the_forecast():
    minutes = [0, 1, 100, 165, 166, 301]
    times = pd.Timestamp("2013-01-01") + pd.to_timedelta(minutes, unit="min")
    flights = pd.DataFrame({"departure": times, "dep_delay": [90, np.nan, 14, 15, 90, 90]})
    # The last one's forecast is at minute 181, and looks at those due from 1 to 165.
    assert project_data.recent_traffic(flights).iloc[-1].to_dict() == {"due": 3, "late": 2}


def test_the_verdict_follows_the_baselines_and_quotes_scikit_learns_auc():
    better = (BOOSTING + 0.02 * Y) / 1.02
    answers = [HOUR / 24, ANSWERS["logistic"], BOOSTING, better]
    assert list(map(beaten, answers)) == [0, 1, 2, 3]
    assert [check("project", answer).passed for answer in answers] == [False] * 3 + [True]
    quoted = re.findall(r"AUC[a-z ]* (0\.\d+)", check("project", better).message)
    assert quoted == [f"{roc_auc_score(Y, scores):.3f}" for scores in [better, *answers[:3]]]
    assert "project" not in str(progress())


def test_a_small_lead_is_a_draw():
    nudged = BOOSTING + np.where(DAYS == 100, 0.5 * Y * (1 - BOOSTING), 0)
    assert roc_auc_score(Y, nudged) > roc_auc_score(Y, BOOSTING) + 0.0005
    assert "≈ Boosting" in check("project", nudged).message


def test_the_interval_is_that_of_a_plain_bootstrap_of_days(monkeypatch):
    monkeypatch.setattr(EXERCISES.project_luck, "RESAMPLES", 40)
    scores, n = BOOSTING.round(1), DAYS.max() + 1
    leads = []
    for counts in np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), 40):
        rows = np.repeat(np.arange(len(Y)), counts[DAYS])
        leads.append(roc_auc_score(Y[rows], scores[rows]) - roc_auc_score(Y[rows], HOUR[rows]))
    assert lead(Y, DAYS, scores, HOUR) == pytest.approx(np.quantile(leads, [0.025, 0.975]))


@pytest.mark.slow
def test_of_two_equally_good_models_one_seldom_beats_the_other():
    """Each misjudges whole days, as real models do."""
    rng, wins, tries = np.random.default_rng(1), 0, 200
    for _ in range(tries):
        ours, theirs = LOGIT + rng.normal(0, 0.5, (2, DAYS.max() + 1))[:, DAYS]
        wins += lead(Y, DAYS, ours, theirs)[0] > 0
    assert 0 < wins <= 0.05 * tries


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        pd.Series,
        pl.Series,
        lambda p: p[:, None],
        lambda p: p.astype("float32"),
        lambda p: pd.DataFrame({"p": p}),
        lambda p: pd.Series(p, dtype="Float64"),
        lambda p: pd.Series(p, index=TEST["departure"]),
        lambda p: pd.Series(p, index=TEST["carrier"]),
        lambda p: pd.Series(p, index=TEST.index + len(TRAIN)),
    ],
    ids=count(),
)
def test_an_answer_counts_in_any_container(form):
    assert beaten(form(BOOSTING)) == 2


def reordered(rows):
    return BOOSTING[rows.index]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (..., "Not answered"),
        (BOOSTING > 0.5, "These are labels"),
        ((BOOSTING > 0.2).astype(int), "These are labels"),
        (1 - BOOSTING, "leaving on time"),
        (1 - 1 / (1 + np.exp(-LOGIT - 1.6)), "leaving on time"),
        (np.c_[1 - BOOSTING, BOOSTING], "both columns"),
        (pd.DataFrame({0: 1 - BOOSTING, 1: BOOSTING}), "both columns"),
        (np.array([0.9, 0.1]), "[:, 1] and not [1]"),
        (np.c_[TEST.index, BOOSTING], "whole table"),
        (TEST.assign(p=BOOSTING), "whole table"),
        (np.array([BOOSTING, BOOSTING]), "shape (2, 10790)"),
        (0.77, "one number"),
        (HistGradientBoostingClassifier(), "not the model"),
        (np.resize(BOOSTING, len(TRAIN)), "each training flight"),
        (
            reordered(TEST.dropna()),
            f"Test flights: {len(TEST)}. Your numbers: {len(TEST.dropna())}",
        ),
        (100 * BOOSTING, "percentages"),
        (LOGIT, "decision_function"),
        (1.5 * BOOSTING - 0.1, "between 0 and 1"),
        (np.where(DAYS == 0, np.nan, BOOSTING), f"probability: {np.sum(DAYS == 0)}."),
        (pd.Series([None, *BOOSTING[1:]], dtype="Float64"), "probability: 1."),
        (BOOSTING.astype(str), "numbers alone"),
        (np.full(len(TEST), 0.17), "same number"),
        (np.sort(BOOSTING), "sorted by size"),
        (pd.Series(BOOSTING).sample(frac=1, random_state=0), "sort_index"),
        (reordered(TEST.sort_values(["carrier", "departure"])), "sorted by carrier"),
        (reordered(TEST.sort_values(["origin", "departure"])), "sorted by origin"),
        (reordered(TEST.sort_values("distance", kind="stable")), "sorted by distance"),
        (BOOSTING[::-1], "sorted by departure"),
        (reordered(TEST.sample(frac=1, random_state=0)), "order of the rows"),
        (reordered(TEST.sort_values("dest")), "order"),
        (0.1 + 0.8 * Y, "too good"),
        (0.7 * BOOSTING + 0.3 * Y, "too good"),
    ],
    ids=count(),
)
def test_a_slip_is_named_and_beats_nothing(answer, words):
    assert words in check("project", answer).message
    assert not beaten(answer)


def test_nonsense_fails_with_a_message():
    for value in NONSENSE:
        result = check("project", value)
        assert not result.passed
        assert 10 < len(result.message) < 300


def test_weighted_classes_keep_their_wins_and_get_a_remark():
    weighted = 1 / (1 + np.exp(-LOGIT - 1.6))
    assert beaten(weighted) == 2
    assert "Class weights" in check("project", weighted).message
    assert "Class weights" not in check("project", BOOSTING).message


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_named_however_diluted(leak):
    [other] = set(LEAKS) - {leak}
    leaking = forest(leak)
    for answer in (leaking, 1 - leaking, 0.1 * leaking + 0.9 * forest()):
        message = check("project", answer).message
        assert message.startswith("A leak")
        assert leak in message
        assert other not in message


@pytest.mark.parametrize("is_leak", [True, False])
def test_the_mean_of_the_whole_day_is_a_leak_and_that_of_the_day_so_far_is_not(is_leak):
    def with_mean(rows):
        day = rows.groupby(["origin", rows["departure"].dt.date])["airport_late"]
        so_far = day.cumsum() / (day.cumcount() + 1)
        return features(rows).assign(mean=day.transform("mean") if is_leak else so_far)

    model = HistGradientBoostingClassifier(max_depth=3, max_iter=60, early_stopping=False)
    answer = model.fit(with_mean(TRAIN), TRAIN["delayed"]).predict_proba(with_mean(TEST))[:, 1]
    assert ("rows of later flights" in check("project", answer).message) == is_leak


def test_no_honest_answer_is_accused_be_it_strong_or_weak():
    # It has seen half of the test's own days, which no student's model has.
    rows, seen = features(TEST).assign(baseline=BOOSTING), DAYS % 2 == 0
    model = HistGradientBoostingClassifier(max_depth=3, max_iter=60, early_stopping=False)
    strong = model.fit(rows[seen], Y[seen]).predict_proba(rows)[:, 1]
    assert roc_auc_score(Y, strong) > 0.785
    single = [(TEST[name].rank(pct=True).fillna(0) / 2) for name in HONEST]
    by_month = TEST["departure"].dt.month / 50
    stump = np.where(HOUR > 14, 0.25, 0.08)
    noise = np.random.default_rng(0).random((3, len(TEST)))
    assert None not in map(beaten, [strong, forest(), *single, by_month, stump, *noise])


def test_an_unknown_file_or_name_is_refused_with_the_right_one():
    with pytest.raises(ValueError, match=r"project_train\.csv\.gz"):
        data_file("project_answers.csv.gz")
    with pytest.raises(ValueError, match="Did you mean 'project'"):
        check("Project", BOOSTING)
