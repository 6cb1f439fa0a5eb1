"""The data that the benchmarks share."""

import numpy as np

from lecturekit._checks import Floats, Ints


def make_data(n_rows: int, n_features: int) -> tuple[Floats, Ints]:
    """Independent normal features, of which every second one sways a noisy 0/1 label."""
    rng = np.random.default_rng(0)
    w = rng.normal(scale=2 / np.sqrt(n_features), size=n_features)
    w[::2] = 0
    X = rng.normal(size=(n_rows, n_features))
    return X, (X @ w + 0.5 + rng.logistic(size=n_rows) > 0).astype(np.intp)
