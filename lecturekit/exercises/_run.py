"""Call a student's function so that it ends, and nothing it does reaches the notebook."""

import copy
import io
import os
import signal
import sys
import threading
import time
import traceback
import warnings
import weakref
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from lecturekit._files import PACKAGE
from lecturekit.exercises._plain import unfolded
from lecturekit.language import _

# The budget of one call, in lines of the student's own code, which is the same on every machine.
# A line that calls a library is slow, so it counts as many. The clock catches what lines miss.
MAX_LINES = 500_000
LIBRARY_LINE = 40
MAX_SECONDS = 6
MAX_PRINTED = 1000
# A tracer cannot see a call of these, which are not written in Python.
COMPILED = {"expit", "log_expit"}
LIBRARY_FOLDERS = (os.path.dirname(os.__file__), f"{PACKAGE}{os.sep}", "<frozen")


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
        given = tuple(a.view(_Watched) if isinstance(a, np.ndarray) else a for a in given)
    budget, printed, tracer = _Budget(), _Beginning(), sys.gettrace()
    run = Run(arguments, given, borrowed=budget.borrowed)
    with (
        warnings.catch_warnings(record=True) as caught,
        # A browser's NumPy gives no such warnings, and the verdict must be the same there.
        np.errstate(all="ignore"),
        redirect_stdout(printed),
        _standing_in(getattr(function, "__globals__", {}), budget),
    ):
        warnings.simplefilter("default")
        try:
            with _alarm():
                sys.settrace(budget.trace)
                run.value = unfolded(function(*given))
        except BaseException as error:  # exit() and the stop button too
            run.error = error
        finally:
            sys.settrace(tracer)
    run.printed, run.warned = printed.text, tuple(str(w.message) for w in caught)
    return run


def borrowing(function: Callable[..., Any], runs: list[Run], ready_made: Collection[str]) -> str:
    """A sentence, if a library's function did the work."""
    code = getattr(function, "__code__", None)
    used = {name for run in runs for name in run.borrowed}
    if isinstance(function, np.ufunc) or (code and not is_students(code.co_filename)):
        used.add(function.__name__)
    elif code:
        used |= COMPILED & set(code.co_names)
    message = _("Here the library's {name} does the work. Write your own.")
    return message.format(name=min(found)) if (found := used & set(ready_made)) else ""


@cache
def is_students(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return not installed and not filename.startswith(LIBRARY_FOLDERS)


class _Budget:
    def __init__(self) -> None:
        self.lines, self.next_cost = 0, 1
        self.deadline = time.monotonic() + MAX_SECONDS
        self.borrowed: set[str] = set()

    def sleep(self, seconds: float) -> None:
        """Costs the time without taking it."""
        self.deadline -= seconds

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if event == "call" and not is_students(code.co_filename):
            self.next_cost = LIBRARY_LINE
            if "lecturekit" in code.co_filename or "sklearn" in code.co_filename:
                self.borrowed.add(code.co_name)
            return None
        self.lines, self.next_cost = self.lines + self.next_cost, 1
        if event == "line" and (self.lines > MAX_LINES or time.monotonic() > self.deadline):
            # Python drops a tracer that raises, and a bare except: would then loop in peace.
            # So give it a copy to drop, and resume when that is gone: the except: raises too.
            frame.f_trace = partial(self.trace)
            weakref.finalize(frame.f_trace, self.resume, frame)
            raise Endless
        return self.trace

    def resume(self, frame: FrameType) -> None:
        sys.settrace(self.trace)
        frame.f_trace = self.trace


@contextmanager
def _alarm() -> Iterator[None]:
    """For one long step inside a library. Windows has no such signal; the page has a timer."""
    usable = sys.platform not in ("win32", "emscripten")
    is_free = usable and threading.current_thread() is threading.main_thread()
    if not is_free or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return

    def ring(*signal_and_frame: Any) -> None:
        raise Endless

    handler = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, MAX_SECONDS + 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)


class _Beginning(io.TextIOBase):
    """Keeps the start of what is printed, however much follows."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


class _Warns:
    """A NumPy function that warns, on any platform, when finite numbers give an infinite one."""

    def __init__(self, function: np.ufunc, fault: str) -> None:
        self.function, self.message = function, f"{fault} encountered in {function.__name__}"

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self.function(*arguments, **options)
        values = np.asarray(result)
        is_infinite = values.dtype.kind == "f" and np.isinf(values) & options.get("where", True)
        if np.any(is_infinite) and all(a is result or np.isfinite(a).all() for a in arguments):
            warnings.warn(self.message, RuntimeWarning, stacklevel=1)
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)


OVERFLOWING = (np.exp, np.exp2, np.expm1, np.power, np.cosh)
LOGARITHMS = (np.log, np.log2, np.log10, np.log1p)
WARNING: dict[np.ufunc, _Warns] = {f: _Warns(f, "overflow") for f in OVERFLOWING}
WARNING |= {f: _Warns(f, "divide by zero") for f in LOGARITHMS}


class _Watched(np.ndarray[Any, Any]):
    """An array for which ``np.e ** z`` calls ``np.power``, and so warns too."""

    def __rpow__(self, base: Any, modulus: None = None) -> Any:
        return np.power(base, self)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array.view(_Watched)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


@contextmanager
def _standing_in(namespace: dict[str, Any], budget: _Budget) -> Iterator[None]:
    """Replace some functions, in their modules and under any name in the student's namespace."""
    stand_ins: dict[int, Any] = {id(original): warns for original, warns in WARNING.items()}
    stand_ins[id(time.sleep)] = budget.sleep
    changes = [
        (place, name, stand_ins[id(value)])
        for place in (vars(np), vars(time), namespace)
        for name, value in list(place.items())
        if id(value) in stand_ins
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
