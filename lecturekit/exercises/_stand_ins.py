"""What takes the place of some library functions while a student's function runs."""

import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import numpy as np

from lecturekit.exercises._budget import Budget
from lecturekit.language import _

OVERFLOW, ZERO = "overflow encountered in {}", "divide by zero encountered in {}"


class _Warns:
    """A NumPy function that warns, on any platform, when finite numbers give an infinite one."""

    def __init__(self, function: np.ufunc, message: str) -> None:
        self.function, self.message = function, message.format(function.__name__)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self.function(*arguments, **options)
        values = np.asarray(result)
        is_infinite = values.dtype.kind == "f" and np.isinf(values) & options.get("where", True)
        if np.any(is_infinite) and all(a is result or np.isfinite(a).all() for a in arguments):
            warnings.warn(self.message, RuntimeWarning, stacklevel=1)
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)


WARNING = {
    **{
        n: _Warns(getattr(np, n), OVERFLOW)
        for n in ("exp", "exp2", "expm1", "power", "pow", "cosh")
    },
    **{n: _Warns(getattr(np, n), ZERO) for n in ("log", "log2", "log10", "log1p")},
}


class Watched(np.ndarray[Any, Any]):
    """An array for which ``np.e ** z`` warns too."""

    def __rpow__(self, base: Any, modulus: None = None) -> Any:
        return WARNING["power"](base, self)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array.view(Watched)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


@contextmanager
def standing_in(namespace: dict[str, Any], budget: Budget) -> Iterator[None]:
    """In their modules, and in the student's ``namespace`` under whatever name they have there."""
    changes: list[tuple[dict[str, Any], str, Any]] = [(vars(time), "sleep", budget.sleep)]
    changes += [(vars(np), name, stand_in) for name, stand_in in WARNING.items()]
    by_original = {id(place[name]): stand_in for place, name, stand_in in changes}
    changes += [
        (namespace, n, by_original[id(v)]) for n, v in namespace.items() if id(v) in by_original
    ]
    # In a notebook exit() raises nothing: it shuts the kernel down, with all its variables.
    for name, stand_in in {"exit": sys.exit, "quit": sys.exit, "input": _no_input}.items():
        if name not in namespace or type(namespace[name]).__module__.startswith("IPython"):
            changes.append((namespace, name, stand_in))
    before = [(place, name, place.get(name)) for place, name, _stand_in in changes]
    for place, name, stand_in in changes:
        place[name] = stand_in
    try:
        yield
    finally:
        for place, name, value in before:
            if value is None:
                place.pop(name, None)
            else:
                place[name] = value


def _no_input(prompt: str = "") -> NoReturn:
    raise RuntimeError(_("Nobody answers input() here. Use the function's arguments."))
