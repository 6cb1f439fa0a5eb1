"""Call a student's function so that nothing it does reaches the notebook or a later check."""

import copy
import io
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

# The budget of one call, in lines of the student's own code. A line that calls a library is slow,
# so it counts as many: an endless loop of those should end in seconds too.
MAX_LINES = 500_000
LIBRARY_LINE = 40
MAX_PRINTED = 1000
LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]), "<frozen")


class Endless(BaseException):
    """Not an Exception, so that the student's own ``except Exception`` lets it through."""


@dataclass
class Run:
    """What happened in one call."""

    arguments: tuple[Any, ...]
    arguments_after: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    warned: tuple[str, ...] = ()

    @property
    def overflowed(self) -> bool:
        return isinstance(self.error, OverflowError) or any("overflow" in w for w in self.warned)

    @property
    def hit_zero(self) -> bool:
        """It divided by zero or took the logarithm of zero, with NumPy or without."""
        from_math = isinstance(self.error, ValueError) and any(
            words in str(self.error) for words in ("math domain", "positive input")
        )
        from_numpy = any("divide" in w for w in self.warned)
        return from_math or from_numpy or isinstance(self.error, ZeroDivisionError)

    @property
    def line(self) -> str:
        """The student's line at which the call stopped, if its source can be found."""
        frames = traceback.extract_tb(self.error.__traceback__ if self.error else None)
        own = [frame.line for frame in frames if _is_students(frame.filename)]
        return (own[-1] or "") if own else ""


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Run:
    run, printed = Run(arguments, copy.deepcopy(arguments)), _Beginning()
    with (
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn", under="ignore"),
        redirect_stdout(printed),
        _harmless_exit(getattr(function, "__globals__", {})),
    ):
        warnings.simplefilter("default")
        tracer = sys.gettrace()
        try:
            sys.settrace(_line_counter())
            run.value = function(*run.arguments_after)
        except BaseException as error:  # exit() and the stop button too
            run.error = error
        finally:
            sys.settrace(tracer)
    run.printed, run.warned = printed.text, tuple(str(w.message) for w in caught)
    return run


def _is_students(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return not installed and not filename.startswith(LIBRARY_FOLDERS)


def _line_counter() -> Callable[..., Any]:
    """Stops an endless loop. Counting lines, not seconds, gives one verdict on every machine."""
    lines, next_cost = 0, 1

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines, next_cost
        if event == "call" and not _is_students(frame.f_code.co_filename):
            next_cost = LIBRARY_LINE
            return None
        lines, next_cost = lines + next_cost, 1
        if lines > MAX_LINES:
            raise Endless
        return trace

    return trace


@contextmanager
def _harmless_exit(namespace: dict[str, Any]) -> Iterator[None]:
    """In a notebook ``exit()`` raises nothing: it shuts the kernel down, with all its variables."""
    names = [n for n in ("exit", "quit") if n not in namespace or _ends_kernel(namespace[n])]
    hidden = {name: namespace[name] for name in names if name in namespace}
    namespace.update(dict.fromkeys(names, sys.exit))
    try:
        yield
    finally:
        for name in names:
            namespace.pop(name, None)
        namespace.update(hidden)


def _ends_kernel(value: Any) -> bool:
    return type(value).__module__.startswith("IPython")


class _Beginning(io.TextIOBase):
    """Keeps the start of what is printed, however much follows."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)
