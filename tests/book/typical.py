"""For the tests that a page's experiment is typical, and not a lucky seed or split."""

from functools import cache

import numpy as np

from lecturekit._inpage import where_cells_run
from lecturekit._inpage.namespace import Namespace
from lecturekit._inpage.showing import Output
from tools.pages import notebook

# No page uses any of these.
OTHER_SEEDS = range(1000, 1050)


@cache
def page(name):
    """The page's own names, after those of its cells that need only NumPy and the core."""
    cells = [
        cell.source
        for cell in notebook.stored(name, "en").cells
        if cell.cell_type == "code" and not {"exercise", "results"} & set(cell.metadata)
    ]
    places = where_cells_run(cells)
    namespace = Namespace()
    for place, code in enumerate(cells):
        if places[place] != "desktop" and not code.startswith("explore."):
            namespace.execute(code, f"<cell {place}>", Output(), supplies=True)
    return namespace.names


def assert_typical(shown, others):
    """The figure that the page shows lies in the middle 80% of the others."""
    assert len(others) >= 50
    low, high = np.quantile(others, [0.1, 0.9])
    assert low <= shown <= high, f"{shown} is outside [{low}, {high}]"


def assert_usual(outcomes):
    """The conclusion holds at least 90% of the time."""
    assert len(outcomes) >= 50
    assert np.mean(outcomes) >= 0.9, f"it holds in {np.mean(outcomes):.0%}"


def repeat(experiment, seed):
    """The figures of the other seeds, a row for each. Those of the page's seed must be typical."""
    others = np.transpose([experiment(other) for other in OTHER_SEEDS])
    for figure, row in zip(experiment(seed), others, strict=True):
        assert_typical(figure, row)
    return others
