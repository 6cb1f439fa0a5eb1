"""Call a student's function so that nothing it does reaches the notebook or a later check."""

import copy
import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lecturekit.exercises._budget import Budget, is_students
from lecturekit.exercises._stand_ins import Watched, standing_in

MAX_PRINTED = 1000


@dataclass
class Run:
    """What happened in one call."""

    arguments: tuple[Any, ...]
    arguments_after: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    warned: tuple[str, ...] = ()
    # The functions of lecturekit and scikit-learn that ran, by name.
    borrowed: set[str] = field(default_factory=set)

    @property
    def overflowed(self) -> bool:
        return isinstance(self.error, OverflowError) or any("overflow" in w for w in self.warned)

    @property
    def hit_zero(self) -> bool:
        """It took the logarithm of zero, or divided by it."""
        from_math = isinstance(self.error, ValueError) and any(
            words in str(self.error) for words in ("math domain", "positive input")
        )
        from_numpy = any("divide" in w for w in self.warned)
        return from_math or from_numpy or isinstance(self.error, ZeroDivisionError)

    @property
    def line(self) -> str:
        """The student's line at which the call stopped, if its source can be found."""
        frames = traceback.extract_tb(self.error.__traceback__ if self.error else None)
        own = [frame.line for frame in frames if is_students(frame.filename)]
        return (own[-1] or "") if own else ""


def call(function: Callable[..., Any], arguments: tuple[Any, ...], watch: bool = False) -> Run:
    given = copy.deepcopy(arguments)
    if watch:
        given = tuple(a.view(Watched) if isinstance(a, np.ndarray) else a for a in given)
    budget, printed = Budget(), _Beginning()
    run = Run(arguments, given, borrowed=budget.borrowed)
    with (
        warnings.catch_warnings(record=True) as caught,
        # A browser's NumPy gives no such warnings, and the verdict must be the same there.
        np.errstate(all="ignore"),
        redirect_stdout(printed),
        standing_in(getattr(function, "__globals__", {}), budget),
    ):
        warnings.simplefilter("default")
        try:
            run.value = budget.call(function, given)
        except BaseException as error:  # exit() and the stop button too
            run.error = error
    run.printed, run.warned = printed.text, tuple(str(w.message) for w in caught)
    return run


class _Beginning(io.TextIOBase):
    """Keeps the start of what is printed, however much follows."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)
