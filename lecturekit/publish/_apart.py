"""The text of a cell that a downloaded notebook gets, so that its code runs as in the site."""

from typing import Any

import matplotlib.pyplot as plt  # noqa: F401
import numpy as np  # noqa: F401

from lecturekit import explore, plots  # noqa: F401


class _Apart:
    """IPython calls these round each cell. An answer is a cell with a line of ``check``."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.of_page: dict[str, Any] | None = None
        self.of_answers: dict[str, Any] = {}

    def before(self, cell: Any) -> None:
        import contextlib
        import copy
        import re

        if not re.search(r"^check\(", cell.raw_cell, re.MULTILINE):
            return
        self.of_page = {
            name: value
            for name, value in self.names.items()
            if self.of_answers.get(name, self) is not value and not name.startswith("_")
        }
        # Copies, since w -= step changes an array in place.
        for name in self.of_page.keys() & re.findall(r"\w+", cell.raw_cell):
            with contextlib.suppress(Exception):
                self.names[name] = copy.deepcopy(self.names[name])

    def after(self, result: Any) -> None:
        import builtins

        if self.of_page is None:
            return
        new = {name for name in self.names.keys() - self.of_page if not name.startswith("_")}
        self.of_answers = {name: self.names[name] for name in new}
        for name in new & vars(builtins).keys():  # such as sum = 0
            del self.names[name]
        self.names.update(self.of_page)
        self.of_page = None


if "get_ipython" in globals() and "_apart" not in globals():
    _apart = _Apart(globals())
    globals()["get_ipython"]().events.register("pre_run_cell", _apart.before)
    globals()["get_ipython"]().events.register("post_run_cell", _apart.after)
