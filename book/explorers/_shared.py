"""The small things that most of the explorers use: toy data, axes and numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import datasets
from lecturekit.explore import Objects, axis
from lecturekit.language import _

Floats = NDArray[np.float64]
Ints = NDArray[Any]
Json = dict[str, Any]
Names = Sequence[str] | None
SIGNS = ["−1", "+1"]


def moons(n: int, noise: float, seed: int) -> Objects:
    return Objects(*datasets.make_moons(n, noise=noise, random_state=seed), ["x₁", "x₂"], SIGNS)


def role_names() -> list[str]:
    return [_("negative"), _("positive")]


def shortest(value: float, margin: float) -> str:
    """The number of fewest digits that is within ``margin`` of the value."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return repr(next(x for x in rounded if abs(x - value) <= margin) + 0.0).removesuffix(".0")


def evenly(count: int, most: int) -> list[int]:
    """At most ``most`` of the positions 0 … count − 1, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()


def around(values: ArrayLike, label: str = "", pad: float = 0.08) -> Json:
    """An axis with room for all of the values."""
    low, high = np.nanmin(values), np.nanmax(values)
    room = pad * (high - low) or abs(high) / 2 or 1
    return axis(low - room, high + room, label)


def unit(label: str) -> Json:
    return axis(-0.04, 1.04, label, {0: "0", 0.5: "0.5", 1: "1"})


def percent(share: float) -> str:
    return f"{100 * share:g}%"
