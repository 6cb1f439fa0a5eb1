"""What runs a page's cells in the reader's browser. It needs NumPy alone."""

from lecturekit._inpage.dependencies import Names, names_as_text, names_in, where_cells_run

__all__ = ["Names", "names_as_text", "names_in", "where_cells_run"]
