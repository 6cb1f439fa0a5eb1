"""What ``lecturekit homework`` and ``lecturekit grade`` do. It has no public Python names."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from lecturekit import course
from lecturekit._files import CommandError
from lecturekit.exercises.engine import declare_from

__all__: list[str] = []


@contextmanager
def course_code() -> Iterator[None]:
    """Round a call of a solver, whose fault a lecturer must be able to find."""
    try:
        yield
    except CommandError:
        raise
    except Exception as error:
        raise CommandError(f"The course's code fails:\n{traceback.format_exc(-1)}") from error


def declare_problems(own: Path | None) -> None:
    course.use(own)
    with course_code():
        solvers = course.load("homework")
        for module in iter_modules(solvers.__path__, f"{solvers.__name__}."):
            import_module(module.name)
    if own:
        declare_from(own)
