"""What ``lecturekit homework`` and ``lecturekit grade`` do. It has no public Python names."""

import traceback
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from lecturekit import course
from lecturekit._files import CommandError
from lecturekit.exercises.engine import declare_from

__all__: list[str] = []


def declare_problems(own: Path | None) -> list[str]:
    """Load the solvers, and give the names that the files beside a lecturer's pages declare."""
    course.use(own)
    try:
        solvers = course.load("homework")
        for module in iter_modules(solvers.__path__, f"{solvers.__name__}."):
            import_module(module.name)
    except CommandError:
        raise
    except Exception as error:
        raise CommandError(f"The course's code fails:\n{traceback.format_exc(-1)}") from error
    return declare_from(own) if own else []
