"""Whatever a student gives, as plain numbers: a float, or lists of them to any depth."""

import math
import reprlib
from collections.abc import Iterator, ValuesView
from itertools import count, islice
from typing import Any

import numpy as np

from lecturekit.language import _

TOLERANCE = 1e-6
LONGEST_TEXT = 400
MOST_NUMBERS = 20_000


class Blank(Exception):
    """The value is still ``...`` or ``None``, or holds one."""


class Unreadable(Exception):
    """The value is not made of numbers. The exception's text is the feedback."""


class TooLarge(Unreadable):
    """No right answer is this large, and reading it would take long."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__(_("This has far too many numbers. Its shape is {got}.").format(got=shape))
        self.shape = shape


def as_plain(value: Any) -> Any:
    """A copy of the value. Tuples, arrays and table columns become lists; fractions, floats."""
    try:
        return _convert(unfolded(value), count())
    except (Blank, Unreadable):
        raise
    except Exception:  # a student's object can fail to be a number in any way
        message = _("This should be a number or a list of numbers, but it is of type {kind}.")
        raise Unreadable(message.format(kind=type(value).__name__)) from None


def unfolded(value: Any, depth: int = 2) -> Any:
    """With lists for what ``zip``, ``map`` and generators give. An endless one is cut."""
    if isinstance(value, Iterator | range | ValuesView):
        value = list(islice(value, MOST_NUMBERS + 1))
    if depth > 1 and type(value) in (list, tuple) and len(value) <= MOST_NUMBERS:
        return type(value)(unfolded(item, depth - 1) for item in value)
    return value


def in_parts(answer: Any, n_parts: int) -> list[Any] | None:
    """None if the answer has another number of parts."""
    if n_parts == 1 or answer is None or answer is ...:
        return [answer] * n_parts
    if hasattr(answer, "__array__") and np.shape(answer)[:1] == (n_parts,):
        answer = list(np.asarray(answer))
    return list(answer) if isinstance(answer, list | tuple) and len(answer) == n_parts else None


def _convert(value: Any, seen: Iterator[int]) -> Any:
    """``seen`` counts the numbers and lists so far, so that a huge or circular value is refused."""
    if value is None or value is ...:
        raise Blank
    if isinstance(value, str | bytes):
        message = _("{text} is text. Write a number without quotes and with a point, such as 0.5.")
        raise Unreadable(message.format(text=reprlib.repr(value)))
    if isinstance(value, list | tuple):
        if next(seen) + len(value) > MOST_NUMBERS:
            raise TooLarge((len(value),))
        return [_convert(item, seen) for item in value]
    if hasattr(value, "__array__"):
        if np.size(value) > MOST_NUMBERS:
            raise TooLarge(np.shape(value))
        value = np.asarray(value).tolist()
        if isinstance(value, list | str):
            return _convert(value, seen)
    next(seen)
    return float(value)


def arrays(data: dict[str, Any]) -> dict[str, Any]:
    return {key: np.array(v) if isinstance(v, list) else v for key, v in data.items()}


def flat(plain: Any) -> list[float]:
    return [x for item in plain for x in flat(item)] if isinstance(plain, list) else [plain]


def is_finite(plain: Any) -> bool:
    return all(map(math.isfinite, flat(plain)))


def shape(plain: Any) -> tuple[int, ...] | None:
    """None for lists of unequal lengths."""
    try:
        return np.shape(plain)
    except ValueError:
        return None


def unwrapped(got: Any, expected: Any) -> Any:
    """An array of one number serves where a number is wanted."""
    return got[0] if shape(got) == (1,) and shape(expected) == () else got


def same(got: Any, expected: Any, within: float = TOLERANCE) -> bool:
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(
            same(a, b, within) for a, b in zip(got, expected, strict=True)
        )
    if isinstance(got, list) or isinstance(expected, list):
        return False
    # The extra hair keeps a difference of exactly one last digit inside.
    return math.isclose(got, expected, rel_tol=1e-7, abs_tol=within * 1.0001)


def distance(got: Any, expected: Any) -> float:
    """The largest difference between their entries; infinite if they cannot be compared."""
    if isinstance(got, list) and isinstance(expected, list) and len(got) == len(expected):
        return max(map(distance, got, expected), default=0)
    if isinstance(got, list) or isinstance(expected, list) or math.isnan(got - expected):
        return 0 if got == expected else math.inf
    return abs(got - expected)


def advice_on_form(got: Any, like: Any) -> str:
    """What can be said from the shape of ``like`` alone."""
    if shape(got) != shape(like):
        wanted = (
            _("It should be a flat list of length {n}.").format(n=len(like))
            if isinstance(like, list)
            else _("It should be one number.")
        )
        comma = _("Python reads 0,5 as two numbers: write 0.5.")
        return f"{wanted} {comma}" if len(flat(got)) > len(flat(like)) else wanted
    if not is_finite(got):
        return _("nan and inf come from steps such as 0/0 or log 0. The answer is finite.")
    return ""


def show(plain: Any) -> str:
    """With enough digits that two values which differ also look different."""
    if isinstance(plain, list):
        return shortened("[" + ", ".join(map(show, plain[:LONGEST_TEXT])) + "]")
    return f"{round(plain, 6) + 0.0:.12g}"


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + " …"
