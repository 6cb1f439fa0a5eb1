"""What ``lecturekit homework`` and ``lecturekit grade`` do. It has no public Python names."""

import traceback
from pathlib import Path

from lecturekit import course
from lecturekit._files import CommandError
from lecturekit.exercises.engine import declare_from

__all__: list[str] = []


def declare_problems(own: Path | None) -> list[str]:
    """Load the homework's solvers, and give the names that a lecturer's own files declare."""
    course.use(own)
    try:
        course.load("homework")
    except CommandError:
        raise
    except Exception as error:
        raise CommandError(f"The course's code fails:\n{traceback.format_exc(-1)}") from error
    return declare_from(own) if own else []
