"""Find an exercise by its name, judge the answer, and remember the verdict."""

from difflib import get_close_matches
from typing import Any

from lecturekit._checks import check_choice
from lecturekit._table import Table
from lecturekit.exercises._calculation import judge_calculation
from lecturekit.exercises._declare import Function
from lecturekit.exercises._function import judge_function
from lecturekit.exercises._result import Progress, Result, Status
from lecturekit.exercises._topics import CHAPTERS
from lecturekit.language import N_, _

EXERCISES = {exercise.name: exercise for chapter in CHAPTERS.values() for exercise in chapter}
STATUS_WORDS = {"passed": N_("✓ solved"), "failed": N_("not yet"), "blank": N_("not tried")}

# Only `progress` reads this, so no check depends on an earlier one.
_last_status: dict[str, Status] = {}


def names() -> list[str]:
    """The names of all the exercises, in the order of the book.

    Examples
    --------
    >>> names()[:3]
    ['odds', 'margins', 'sigmoid']
    """
    return list(EXERCISES)


def check(name: str, answer: Any) -> Result:
    """Check an answer, and say what is wrong with it.

    A function is tried on several inputs, from small to large, and the first one that fails is
    shown. Whatever the answer is or does, the outcome is a message and never an exception.

    Parameters
    ----------
    name : str
        One of :func:`names`.
    answer : function, number or list
        What the exercise asks for. ``...`` and ``None`` mean "not answered yet".

    Returns
    -------
    result
        It has ``passed``, a bool, and ``message``, plain text. As the last line of a cell it
        shows the message.

    Examples
    --------
    >>> import numpy as np
    >>> check("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2).passed
    True
    >>> check("sigmoid", ...)
    Not answered yet. Replace each ... and run the cell again.
    """
    if not isinstance(name, str):
        raise TypeError(
            f"name must be the name of an exercise, as in check('sigmoid', answer), "
            f"got {name!r:.60}."
        )
    if name not in EXERCISES:
        (nearest,) = get_close_matches(name.lower(), EXERCISES, n=1, cutoff=0)
        raise ValueError(
            f"name {name!r:.60} is not an exercise. Did you mean {nearest!r}? names() lists them."
        )
    exercise = EXERCISES[name]
    if isinstance(exercise, Function):
        result = judge_function(exercise, answer)
    else:
        result = judge_calculation(exercise, answer)
    _last_status[name] = result._status
    return result


def progress(chapter: str | None = None) -> Progress:
    """A table of the last verdict on each exercise since Python, or the kernel, started.

    Parameters
    ----------
    chapter : "3.1", "3.2", "3.3", "3.4" or None
        Whose exercises to list. None lists them all.

    Examples
    --------
    >>> check("majority", [0.784, 0.7])
    Right.
    >>> [row for row in str(progress("3.4")).splitlines() if "majority" in row]
    ['1. majority            ✓ solved']
    """
    chapters = list(CHAPTERS) if chapter is None else [check_choice(chapter, "chapter", CHAPTERS)]
    statuses = {
        f"{key} / " * (chapter is None) + f"{number}. {exercise.name}": _last_status.get(
            exercise.name, "blank"
        )
        for key in chapters
        for number, exercise in enumerate(CHAPTERS[key], 1)
    }
    solved = list(statuses.values()).count("passed")
    caption = _("Solved: {solved} of {total}").format(solved=solved, total=len(statuses))
    rows = [[label, _(STATUS_WORDS[status])] for label, status in statuses.items()]
    return Progress(Table([_("Exercise"), _("Last check")], rows, caption))
