"""The data that the benchmarks share."""

import numpy as np

from lecturekit import datasets
from lecturekit._checks import Floats, Ints


def make_data(n_rows: int, n_features: int) -> tuple[Floats, Ints]:
    """Independent normal features, of which every second one sways a noisy 0/1 label."""
    rng = np.random.default_rng(0)
    w = rng.normal(scale=2 / np.sqrt(n_features), size=n_features)
    w[::2] = 0
    X = rng.normal(size=(n_rows, n_features))
    return X, (X @ w + 0.5 + rng.logistic(size=n_rows) > 0).astype(np.intp)


def flights() -> tuple[Floats, Ints]:
    """20,000 of the flights: 128 columns, of which 118 are one-hot and 6 have gaps."""
    data = datasets.load_flights()
    rows = np.random.default_rng(0).permutation(len(data.y))[:20_000]
    return data.X[rows], data.y[rows]


def like_flights(n_rows: int) -> tuple[Floats, Ints]:
    """Any number of distinct rows: a flight's label, with some of another flight's numbers."""
    X, y = flights()
    own, other = np.random.default_rng(0).integers(len(X), size=(2, n_rows))
    mixed = X[own]
    mixed[:, :10:2] = X[other, :10:2]
    return mixed, y[own]


def filled(X: Floats) -> Floats:
    """Each gap gets its column's median."""
    return np.where(np.isnan(X), np.nanmedian(X, axis=0), X)
