"""The lab's reading of tables, which the class list and the grades share. It is not public."""

from lecturekit.lab._file import NoHeader, as_text, key, read_grid
from lecturekit.lab._refusal import TableError, listed
