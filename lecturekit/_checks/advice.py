"""Advice for an argument that scikit-learn has and we lack, and warnings that name the caller."""

import inspect
import warnings
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def with_advice(
    **advice: str,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make a function or an ``__init__`` answer each of these keywords with what to use instead.

    Any other unknown keyword gets the list of known ones. The signature stays as it is.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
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
