"""For the lab: a student's own spreadsheet as features and labels. It needs pandas."""

from lecturekit.lab._audit import audit
from lecturekit.lab._data import read
from lecturekit.lab._refusal import TableError
from lecturekit.lab._rules import rules

__all__ = ["TableError", "audit", "read", "rules"]
