"""Exercises that check themselves, offline, and name the usual mistakes.

A student needs :func:`check` and :func:`progress`. The rest is for declaring an exercise: the
course's own are declared with it, in ``book/exercises/``.
"""

from lecturekit._advice import advise_in_notebook as _advise_in_notebook
from lecturekit.exercises._course import check, declare, names, progress
from lecturekit.exercises._declare import Calculation, Function, Mistake, Slip, Symptom, like

__all__ = [
    "Calculation",
    "Function",
    "Mistake",
    "Slip",
    "Symptom",
    "check",
    "declare",
    "like",
    "names",
    "progress",
]

_advise_in_notebook()
