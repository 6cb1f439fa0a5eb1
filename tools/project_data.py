"""The project's tables: training rows, test rows, and the answers with the baselines' scores."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

HOURS_AHEAD, DELAYED_MINUTES, LATE_MINUTES = 2, 30, 15
N_DRAWN, FIRST_TEST_DAY = 40_000, "2013-09-01"
TIMETABLE = ["departure", "carrier", "origin", "dest", "distance"]
WEATHER = ["humid", "wind_speed", "precip", "visib"]
TRAFFIC = ["airport_due", "airport_late", "carrier_due", "carrier_late"]
LEAKS = ["day_delay", "arr_delay"]
COLUMNS = [
    *TIMETABLE, *WEATHER, "day_delay", *TRAFFIC, "plane_left", "plane_distance", "arr_delay"
]  # fmt: skip


def tables(unseen: pd.DataFrame, flights: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Rows are drawn from ``unseen``. What went on round them is counted among all ``flights``."""
    rng = np.random.default_rng(5)
    drawn = unseen.iloc[rng.choice(len(unseen), N_DRAWN, replace=False)]
    # With no two in the same minute, sorting by time cannot change the order of the rows.
    drawn = drawn.drop_duplicates("departure").sort_values("departure")
    rows = with_last_trip(drawn.join(surroundings(flights)), flights)
    rows["delayed"] = (rows["dep_delay"] >= DELAYED_MINUTES).astype(int)

    is_test = rows["departure"] >= FIRST_TEST_DAY
    train, test = rows.loc[~is_test, [*COLUMNS, "delayed"]], rows.loc[is_test, COLUMNS]
    # Shuffled, they give no label away, and a score can follow them only by having read them.
    for name in LEAKS:
        test[name] = rng.permutation(test[name])
    answers = baselines(train, test).round(4)
    answers.insert(0, "delayed", rows.loc[is_test, "delayed"])
    return {"train": train, "test": test, "answers": answers}


def surroundings(flights: pd.DataFrame) -> pd.DataFrame:
    """How the other flights fared: in the hours before the forecast, and over the whole day."""
    day = flights["departure"].dt.normalize()
    found = {"day_delay": flights.groupby(["origin", day])["dep_delay"].transform("mean").round()}
    for name, key in {"airport": "origin", "carrier": "carrier"}.items():
        counts = pd.concat([recent_traffic(group) for _, group in flights.groupby(key)])
        found |= {f"{name}_{kind}": counts[kind] for kind in counts}
    return pd.DataFrame(found)


def recent_traffic(flights: pd.DataFrame) -> pd.DataFrame:
    times = flights["departure"]
    forecast = times - pd.Timedelta(hours=HOURS_AHEAD)
    first = times.searchsorted(forecast - pd.Timedelta(hours=3))
    # Of a flight that was due later than this, nobody knows yet whether it is late.
    end = times.searchsorted(forecast - pd.Timedelta(minutes=LATE_MINUTES))
    is_late = flights["dep_delay"].isna() | (flights["dep_delay"] >= LATE_MINUTES)
    late_before = np.r_[0, is_late.cumsum()]
    counts = {"due": end - first, "late": late_before[end] - late_before[first]}
    return pd.DataFrame(counts, index=flights.index)


def with_last_trip(rows: pd.DataFrame, flights: pd.DataFrame) -> pd.DataFrame:
    """With the aircraft's last departure from New York in the 12 hours before the forecast."""
    left = flights["departure"] + pd.to_timedelta(flights["dep_delay"], unit="min")
    trips = flights[["tailnum"]].assign(plane_left=left, plane_distance=flights["distance"])
    forecast = rows["departure"] - pd.Timedelta(hours=HOURS_AHEAD)
    return pd.merge_asof(
        rows.assign(forecast=forecast.astype(left.dtype)),
        trips.dropna().sort_values("plane_left", kind="stable"),
        left_on="forecast",
        right_on="plane_left",
        by="tailnum",
        tolerance=pd.Timedelta(hours=12),
        allow_exact_matches=False,
    )


def baselines(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The scores that the two fitted baselines give to the test rows."""
    train, test = (
        rows.assign(hour=rows["departure"].dt.hour + rows["departure"].dt.minute / 60)
        for rows in (train, test)
    )
    categories, numbers = ["carrier", "origin"], ["hour", "distance", *WEATHER]
    one_hot = (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories)
    scaled = (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers)
    as_they_are = ("passthrough", [*numbers, *TRAFFIC, "plane_distance"])
    boosting = HistGradientBoostingClassifier(
        learning_rate=0.05, max_iter=150, max_depth=4, min_samples_leaf=50, early_stopping=False
    )
    models = {
        "logistic": make_pipeline(make_column_transformer(one_hot, scaled), LogisticRegression()),
        "boosting": make_pipeline(make_column_transformer(one_hot, as_they_are), boosting),
    }
    scores = {
        name: model.fit(train, train["delayed"]).predict_proba(test)[:, 1]
        for name, model in models.items()
    }
    return pd.DataFrame(scores, index=test.index)
