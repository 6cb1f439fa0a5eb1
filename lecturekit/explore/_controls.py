"""What a reader can move."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from lecturekit import _checks
from lecturekit.explore._scene import number


class Control:
    """A labelled row of positions, each with a value to draw and a text to show."""

    def __init__(self, label: str, values: list[Any], texts: list[str], start: int) -> None:
        if len(values) < 2:
            raise ValueError(f"The control {label!r} needs at least two values to move between.")
        if len(set(texts)) < len(texts):
            raise ValueError(f"Two values of the control {label!r} are shown as the same text.")
        self.label, self.values, self.texts, self.start = str(label), values, texts, start

    def _value(self, position: float) -> Any:
        return self.values[round(position)]

    def _settle(self, value: Any) -> Any:
        """Where it comes to rest when an action sets it to this value."""
        return value

    def _place(self, value: Any) -> tuple[float, str]:
        """The position of a value, and its text."""
        if value not in self.values:
            raise ValueError(f"The control {self.label!r} has no value {value!r}.")
        position = self.values.index(value)
        return position, self.texts[position]


class Slider(Control):
    """A slider over numbers, which starts at the one nearest to ``start``.

    ``show`` turns a value into the text beside the slider. If an action sets it to a number
    between two values, it goes to the nearer one.

    Examples
    --------
    >>> Slider("depth", range(1, 4), start=2).texts
    ['1', '2', '3']
    """

    def __init__(
        self,
        label: str,
        values: Iterable[float],
        *,
        start: float,
        show: Callable[[Any], str] = "{:g}".format,
    ) -> None:
        if isinstance(values, Real) or not isinstance(values, Iterable):
            raise TypeError(f"values must be a list of numbers, got {values!r:.60}.")
        given = list(values)
        distance = np.abs(_checks.as_vector(given, "values") - _checks.check_number(start, "start"))
        plain = np.array(given).tolist()
        super().__init__(label, plain, list(map(show, plain)), int(distance.argmin()))

    def _settle(self, value: float) -> float:
        return min(self.values, key=lambda stop: abs(stop - value))


class Dial(Slider):
    """A slider over rising numbers that also rests between them, once Python is there.

    An action may set it to any number.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[float],
        *,
        start: float,
        show: Callable[[Any], str] = number,
    ) -> None:
        super().__init__(label, values, start=start, show=show)
        if np.any(np.diff(self.values) <= 0):
            raise ValueError(f"The values of the dial {label!r} must rise.")
        self._show = show

    def _settle(self, value: float) -> float:
        return value

    def _value(self, position: float) -> float:
        stop = min(int(position), len(self.values) - 2)
        low, high = self.values[stop : stop + 2]
        if position == round(position):
            return self.values[round(position)]
        # Rounded, so that the text beside the slider is the very value that is drawn.
        digits = math.ceil(math.log10(20 / (high - low)) - 1e-9)
        return round(low + (high - low) * (position - stop), digits)

    def _place(self, value: float) -> tuple[float, str]:
        return float(np.interp(value, self.values, range(len(self.values)))), self._show(value)


class Choice(Control):
    """Radio buttons. ``options`` maps each button's text to its value; ``start`` is a value.

    Examples
    --------
    >>> Choice("penalty", {"L2": 0.0, "L1": 1.0}, start=1.0).texts
    ['L2', 'L1']
    """

    def __init__(self, label: str, options: Mapping[str, Any], *, start: Any) -> None:
        if not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict from text to value, got {options!r:.60}.")
        values = list(options.values())
        if not all(value is None or isinstance(value, str | Real) for value in values):
            raise TypeError(
                f"The values of {label!r} must be numbers, text or None, got {values!r:.60}. "
                "Give each option a name, and look the rest up in draw."
            )
        if start not in values:
            raise ValueError(f"start must be one of the values {values}, got {start!r}.")
        plain = [value.item() if isinstance(value, np.generic) else value for value in values]
        super().__init__(label, plain, list(map(str, options)), values.index(start))
