"""Exercises that check themselves, offline, and name the usual mistakes.

The statements, hints and worked solutions are in the book's four exercise notebooks.
"""

from lecturekit.exercises._course import check, names, progress

__all__ = ["check", "names", "progress"]
