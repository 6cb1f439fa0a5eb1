"""Single values such as hyperparameters, unknown keywords, and warnings that name the caller."""

import inspect
import math
import warnings
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def check_number(value: Any, name: str, interval: str = "(-inf, inf)") -> float:
    """A real number in an interval that is written as in mathematics, such as ``"(0, inf]"``."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number in {interval}, got {value!r}.")
    try:
        number = float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for float64; pass a smaller number.") from None
    low, high = map(float, interval[1:-1].split(","))
    above = number >= low if interval[0] == "[" else number > low
    below = number <= high if interval[-1] == "]" else number < high
    if not (above and below):
        raise ValueError(f"{name} must be a number in {interval}, got {value}.")
    return number


def check_integer(value: Any, name: str, low: int, high: float = math.inf) -> int:
    """An integer from ``low`` to ``high``."""
    wanted = f"of at least {low}" if high == math.inf else f"from {low} to {high}"
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer {wanted}, got {value!r}.")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be an integer {wanted}, got {value}.")
    return int(value)


def check_choice(value: Any, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}.")
    return value


def check_flag(value: Any, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, got {value!r}.")
    return bool(value)


def both_or_neither(**pair: Any) -> bool:
    """Whether two optional arguments that go together were given."""
    first, second = (value is not None for value in pair.values())
    if first != second:
        raise ValueError(f"{' and '.join(pair)} go together: pass both, or neither.")
    return first


def as_generator(random_state: Any) -> "np.random.Generator":
    """A generator of our own, so that NumPy's global state is never touched."""
    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31 - 1)
    if random_state is not None and not isinstance(random_state, np.random.Generator):
        random_state = check_integer(random_state, "random_state", 0)
    return np.random.default_rng(random_state)


def with_advice(
    **advice: str,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make a function or a class answer each of these keywords with what to use instead.

    Any other unknown keyword gets the list of known ones. The signature stays as it is.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        if isinstance(function, type):
            function.__init__ = decorate(function.__init__)  # type: ignore[misc]
            return function
        parameters = inspect.signature(function).parameters.values()
        known = [p.name for p in parameters if p.name != "self" and p.kind != p.VAR_POSITIONAL]
        by_position = sum(p.kind != p.KEYWORD_ONLY for p in parameters)
        takes_any_number = any(p.kind == p.VAR_POSITIONAL for p in parameters)
        owner = function.__qualname__.removesuffix(".__init__")

        @wraps(function)
        def advised(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            for name in kwargs:
                if name not in known:
                    raise TypeError(no_such_parameter(owner, name, known, advice))
            if len(args) > by_position and not takes_any_number:
                raise TypeError(
                    f"{owner} needs the name of the argument {args[by_position]!r:.40}; "
                    f"it has {', '.join(known)}."
                )
            return function(*args, **kwargs)

        vars(advised)["advice"] = advice  # for set_params
        return advised

    return decorate


def no_such_parameter(
    owner: str, name: str, known: Collection[str], advice: Mapping[str, str]
) -> str:
    if name in advice:
        return f"{owner} has no parameter {name!r}. {advice[name]}"
    return f"{owner} has no parameter {name!r}; it has {', '.join(known) or 'none'}."


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the first line outside the package, however deep in it the trouble was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("lecturekit."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
