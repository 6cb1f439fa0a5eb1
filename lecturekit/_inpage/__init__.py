"""What runs a page's cells in the reader's browser. It needs NumPy alone."""

from lecturekit._inpage.dependencies import Names, names_in, needed_before, where_cells_run

__all__ = ["Names", "names_in", "needed_before", "where_cells_run"]
