"""Speed and memory against their targets: ``python -m benchmarks [group …]``.

A group is a module of this folder whose name has no leading underscore. Its ``rows()`` yields a
`Row` for each target: from `race`, `growth` or `peak_memory`, or ``Row(work, value, limit)`` for
any other measurement.
"""

from benchmarks._data import filled, flights, like_flights, make_data
from benchmarks._measure import Row, best_times, growth, memory_growth, peak_memory, race

__all__ = [
    "Row",
    "best_times",
    "filled",
    "flights",
    "growth",
    "like_flights",
    "make_data",
    "memory_growth",
    "peak_memory",
    "race",
]
