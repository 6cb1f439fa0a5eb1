"""How far a right answer may stray, found by rounding each step of the solver."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lecturekit.exercises._plain import arrays, as_plain, distance, flat

Solver = Callable[..., Mapping[str, Any]]

# A student may take other steps than the solver, such as the logarithm of a rounded probability.
# Hence a margin on the solver's own error, and so many last digits for each 1 of the value.
MARGIN, OTHER_STEPS = 3, 4
# A share of the value. Where rounding costs more, as with tiny numbers, it is no right method.
WIDEST = 0.05
# In tolerances.
SLIPS_APART = 3
FLOATING_ERROR = 1e-9


def simulated(
    solve: Solver, slips: Sequence[Solver], samples: list[dict[str, Any]], decimals: int
) -> dict[str, float]:
    found, kept = {}, max(decimals, 3)
    answers = [solve(**arrays(data)) for data in samples]
    errors = [rounding_errors(solve, data, kept) for data in samples]
    gaps = [[slip_gaps(solve, slip, data) for slip in slips] for data in samples]
    for part in answers[0]:
        # Not the very worst, since a rounding can flip a choice.
        error = np.quantile([each[part] for each in errors], 0.9, method="lower")
        size = np.quantile([max(map(abs, flat(as_plain(a[part])))) for a in answers], 0.9)
        nearest = [min((gap.get(part, np.inf) for gap in each), default=np.inf) for each in gaps]
        least = 10**-decimals / 2 + MARGIN * error
        generous = least + (OTHER_STEPS * size * 10**-kept if error > FLOATING_ERROR else 0)
        wanted = max(least, min(generous, np.median(nearest) / (SLIPS_APART + 1)))
        found[part] = float(min(wanted, max(WIDEST * size, 10**-decimals)))
    return found


def slip_gaps(solve: Solver, slip: Solver, data: dict[str, Any]) -> dict[str, float]:
    """How far the slip lies from the right value, in the parts that it changes."""
    right, wrong = solve(**arrays(data)), slip(**arrays(data))
    gaps = {part: distance(as_plain(wrong[part]), as_plain(right[part])) for part in wrong}
    return {part: gap for part, gap in gaps.items() if gap > FLOATING_ERROR}


def rounding_errors(solve: Solver, data: dict[str, Any], decimals: int) -> dict[str, float]:
    class Rounding(np.ndarray[Any, Any]):
        def __array_wrap__(self, array: Any, *how: Any, **options: Any) -> Any:
            plain = np.asarray(array)
            rounded = plain.round(decimals) if plain.dtype.kind == "f" else plain
            return np.asarray(rounded).view(Rounding)

        def __getitem__(self, place: Any) -> Any:
            return np.asarray(super().__getitem__(place)).view(Rounding)

    rough = exact = solve(**arrays(data))
    # A solver that cannot take arrays for its numbers keeps the plain tolerance.
    with suppress(TypeError, AttributeError, LookupError, ValueError), np.errstate(all="ignore"):
        rough = solve(**{key: np.asarray(value).view(Rounding) for key, value in data.items()})
    return {part: distance(as_plain(rough[part]), as_plain(exact[part])) for part in exact}
