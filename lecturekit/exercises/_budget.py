"""Stops a call that does not end by itself."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

# The budget of one call, in lines of the student's own code, which is the same on every machine.
# A line that calls a library is slow, so it counts as many. The clock catches what lines miss.
MAX_LINES = 500_000
LIBRARY_LINE = 40
MAX_SECONDS = 6
LIBRARY_FOLDERS = (os.path.dirname(os.__file__), f"{Path(__file__).parents[1]}{os.sep}", "<frozen")


class Endless(BaseException):
    """Not an Exception, so that the student's own ``except Exception`` lets it through."""


@cache
def is_students(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return not installed and not filename.startswith(LIBRARY_FOLDERS)


class Budget:
    def __init__(self) -> None:
        self.lines, self.next_cost = 0, 1
        self.deadline = time.monotonic() + MAX_SECONDS
        self.borrowed: set[str] = set()

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        tracer = sys.gettrace()
        with _alarm():
            try:
                sys.settrace(self.trace)
                return function(*arguments)
            finally:
                sys.settrace(tracer)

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
            frame.f_trace = _TraceAgain(frame, self.trace)
            raise Endless
        return self.trace


class _TraceAgain:
    """Python drops a tracer that raises, after which a bare ``except:`` would loop in peace.

    Dropping this one switches tracing on again, so the handler's first line raises too.
    """

    def __init__(self, frame: FrameType, trace: Callable[..., Any]) -> None:
        self.frame, self.trace = frame, trace

    def __call__(self, *event: Any) -> None:
        """Never called."""

    def __del__(self) -> None:
        sys.settrace(self.trace)
        self.frame.f_trace = self.trace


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
