"""Made-up data. Each toy has two features, labels 0 and 1, and is the same at every call."""

import numpy as np

from lecturekit._checks import Floats, Ints, as_generator, check_integer, check_number, with_advice

OTHER_BLOBS = "These are two clouds in a plane: set separation=, or use scikit-learn's make_blobs."
IN_TURNS = "Leave it out: the two classes take turns, and the points are in random order."


def make_rare_disease(n_healthy: int = 100_000, n_sick: int = 10) -> Ints:
    """Labels of a screening: 0 for each healthy person, then 1 for each sick one.

    Examples
    --------
    >>> make_rare_disease(4, 1)
    array([0, 0, 0, 0, 1])
    """
    counts = [check_integer(n_healthy, "n_healthy", 0), check_integer(n_sick, "n_sick", 0)]
    return np.repeat([0, 1], counts)


@with_advice(
    shuffle=IN_TURNS,
    **dict.fromkeys(
        ["centers", "n_features", "cluster_std", "center_box", "return_centers"], OTHER_BLOBS
    ),
)
def make_blobs(
    n_samples: int = 200, *, separation: float = 2.5, random_state: int | None = 0
) -> tuple[Floats, Ints]:
    """Two round clouds of unit spread, with centres ``separation`` apart along the diagonal.

    Examples
    --------
    >>> X, y = make_blobs(4)
    >>> X.shape, y.tolist()
    ((4, 2), [0, 1, 0, 1])
    """
    y = _alternating_labels(n_samples)
    offset = check_number(separation, "separation", "[0, inf)") * (y - 0.5) / np.sqrt(2)
    return as_generator(random_state).normal(size=(len(y), 2)) + offset[:, None], y


@with_advice(shuffle=IN_TURNS)
def make_moons(
    n_samples: int = 200, *, noise: float = 0.25, random_state: int | None = 0
) -> tuple[Floats, Ints]:
    """Two interlocking half circles, which no line separates.

    In this toy and the next two, ``noise`` is the standard deviation of a jitter that moves
    each point after its label is set.
    """
    y, rng = _alternating_labels(n_samples), as_generator(random_state)
    angle = rng.uniform(0, np.pi, len(y))
    upper = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return _jitter(np.where(y[:, None] == 1, -upper, upper), noise, rng), y


def make_xor(
    n_samples: int = 200, *, noise: float = 0.0, random_state: int | None = 0
) -> tuple[Floats, Ints]:
    """Points in the square [−1, 1]², labelled 1 where the two features differ in sign."""
    y, rng = _alternating_labels(n_samples), as_generator(random_state)
    X = rng.uniform(-1, 1, (len(y), 2))
    X[:, 1] = np.copysign(X[:, 1], X[:, 0] * (0.5 - y))
    return _jitter(X, noise, rng), y


def make_diagonal(
    n_samples: int = 200, *, noise: float = 0.0, random_state: int | None = 0
) -> tuple[Floats, Ints]:
    """Points in the square [−1, 1]², labelled 1 above its diagonal: easy for a line."""
    y, rng = _alternating_labels(n_samples), as_generator(random_state)
    above = np.sort(rng.uniform(-1, 1, (len(y), 2)), axis=1)
    return _jitter(np.where(y[:, None] == 1, above, above[:, ::-1]), noise, rng), y


def _alternating_labels(n_samples: int) -> Ints:
    """Any leading slice of the toy then holds both classes equally."""
    return np.arange(check_integer(n_samples, "n_samples", 2)) % 2


def _jitter(X: Floats, noise: float, rng: "np.random.Generator") -> Floats:
    return X + rng.normal(scale=check_number(noise, "noise", "[0, inf)"), size=X.shape)
