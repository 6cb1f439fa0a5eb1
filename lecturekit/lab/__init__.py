"""For the lab: a student's own spreadsheet as features and labels. It needs pandas."""

from lecturekit.lab._data import read
from lecturekit.lab._rules import rules

__all__ = ["read", "rules"]
