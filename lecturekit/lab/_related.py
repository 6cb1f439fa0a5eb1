"""Signs that several rows belong to one object, so that a model could learn objects by heart.

Each sign pairs a row with a near partner and with a further one. A real pattern fades slowly
between the two. An object's own label stops at the edge of its rows.

``units`` has a column for each thing that the split already keeps whole. Two rows that share
one of them cannot leak into each other, and are never partners.
"""

import numpy as np
import pandas as pd

from lecturekit._checks import Floats, Ints

FEWEST_VALUES, FEWEST_PAIRS, STANDARD_ERRORS = 20, 20, 5
MOST_PROBES, MOST_COMPARISONS = 2000, 200_000_000
# As a share of a column's rows. Closer than this, a match is more luck than likeness.
AS_GOOD_AS_EQUAL = 0.05


def values_share_labels(column: pd.Series, y: Ints, units: pd.DataFrame) -> bool:
    """Rows with the same rare value agree much more than rows with neighbouring values."""
    codes = pd.factorize(column, sort=True)[0]
    if codes.max() + 1 < FEWEST_VALUES:
        return False
    sizes = np.bincount(codes[codes >= 0])
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(codes >= 0))
    rows = shuffled[np.argsort(codes[shuffled], kind="stable")]
    # In that order, a few places on is the same value, and a whole run further is the next one.
    places = np.arange(len(rows))[:, None] + np.arange(1, 5)
    near = rows[places % len(rows)]
    far = rows[(places + sizes[codes[rows], None]) % len(rows)]
    rows = np.broadcast_to(rows[:, None], near.shape)
    is_rare = FEWEST_VALUES * sizes[codes[rows]] <= len(y)
    pairs = is_rare & (codes[rows] == codes[near]) & _apart(units, rows, near)
    # Words have no order, so a real effect of a category also stops at its edge.
    least = 0.1 if column.dtype == float else 0.25
    rows, near, far = rows[pairs], near[pairs][:, None], far[pairs][:, None]
    return _agree_more(y, rows, near, far, least) and _differ(y, rows, far) > 0.6


def lines_share_labels(y: Ints, units: pd.DataFrame) -> bool:
    """The labels come in many runs. A file that is sorted by class has only a few."""
    steps = np.linspace(len(y) / 20, len(y) / 10, 5).astype(int)  # one alone could match a cycle
    rows = np.arange(len(y) - steps[-1])
    rows = rows[_apart(units, rows, rows + 1)]
    has_many_runs = len(np.flatnonzero(np.diff(y))) >= 10
    return has_many_runs and _agree_more(y, rows, rows[:, None] + 1, rows[:, None] + steps, 0.3)


def near_copies(X: pd.DataFrame, y: Ints, units: pd.DataFrame) -> list[int]:
    """Two such rows, if a row's closest matches tell its label and further ones do not."""
    count = int(np.clip(MOST_COMPARISONS // X.size, 300, MOST_PROBES))
    rows = np.random.default_rng(0).permutation(len(y))[:count]
    neighbours, likeness = _neighbours(X, rows, units)
    usable = np.isfinite(likeness[:, -1])
    rows, neighbours, likeness = rows[usable], neighbours[usable], likeness[usable]
    # An object may have up to `size` rows. A few big clusters are kinds, not objects.
    for size, least in [(10, 0.08), (30, 0.5), (90, 0.5)]:
        far = neighbours[:, size : 2 * size]
        if size > max(10, len(y) / 25) or not _agree_more(y, rows, neighbours[:, :3], far, least):
            continue
        if _differ(y, rows, far) > 0.88 or _stand_apart(likeness[:, : 10 * size].mean(0), size):
            closest = likeness[:, 0].argmax()
            return sorted([rows[closest], neighbours[closest, 0]])
    return []


def _stand_apart(likeness: Floats, size: int) -> bool:
    """Among independent rows, likeness falls evenly with the logarithm of the neighbour's rank."""
    early_fall = (likeness[0] - likeness[size]) / np.log(size + 1)
    late_fall = (likeness[size] - likeness[-1]) / np.log(len(likeness) / (size + 1))
    return bool(early_fall > 1.2 * late_fall)


def _neighbours(X: pd.DataFrame, rows: Ints, units: pd.DataFrame) -> tuple[Ints, Floats]:
    """The likest rows to each of ``rows``. A match counts for more, the less likely it is."""
    # Shuffled, so that ties do not follow the file's order, which may follow the label.
    rng = np.random.default_rng(1)
    order = rng.permutation(len(X))
    columns = []
    for _name, column in X.items():
        codes = pd.factorize(column, sort=True, use_na_sentinel=False)[0]
        shares = np.bincount(codes) / len(X)
        places = (np.cumsum(shares) - shares / 2)[codes].astype(np.float32)
        columns.append((places, shares[codes].astype(np.float32), column.dtype == float))
    found, most = [], min(300, max(25, len(X) // 4))
    for block in np.array_split(rows, min(len(rows), 1 + len(rows) * len(X) // 100_000)):
        likeness = np.zeros((len(block), len(X)), np.float32)
        for places, shares, has_order in columns:
            distance = np.abs(places[block, None] - places)
            tie = (shares[block, None] + shares) / 2
            if has_order:
                likeness -= np.log(distance + tie + AS_GOOD_AS_EQUAL)
            else:
                likeness -= np.log(tie) * (distance == 0)
        likeness[~_apart(units, block[:, None], np.arange(len(X)))] = -np.inf
        best = order[np.argpartition(-likeness[:, order], most)[:, :most]]
        best = rng.permuted(best, axis=1)
        ranks = np.argsort(-np.take_along_axis(likeness, best, axis=1), kind="stable")
        best = np.take_along_axis(best, ranks, axis=1)
        found.append((best, np.take_along_axis(likeness, best, axis=1)))
    return np.vstack([best for best, _ in found]), np.vstack([values for _, values in found])


def _apart(units: pd.DataFrame, rows: Ints, others: Ints) -> Ints:
    apart = rows != others
    for unit in units.to_numpy().T:
        apart &= unit[rows] != unit[others]
    return apart


def _chance(y: Ints) -> float:
    """How often two rows that are drawn at random differ in label."""
    return 2 * y.mean() * (1 - y.mean())


def _differ(y: Ints, rows: Ints, partners: Ints) -> float:
    """How often partners differ in label, where 1 means that they tell nothing."""
    return (y[rows, None] != y[partners]).mean() / _chance(y)


def _agree_more(y: Ints, rows: Ints, near: Ints, far: Ints, least: float) -> bool:
    """Whether near partners differ less: beyond luck, and by ``least`` of the rate by chance."""
    if len(rows) < FEWEST_PAIRS:
        return False
    gain = (y[rows, None] != y[far]).mean(axis=1) - (y[rows, None] != y[near]).mean(axis=1)
    luck = STANDARD_ERRORS * gain.std() / len(gain) ** 0.5
    return bool(gain.mean() > max(luck, least * _chance(y)))
