import csv
import io

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lecturekit.cli import main
from tools.pages import source
from tools.pages.translation import in_language

SOLUTIONS = {
    block.id.removeprefix("exercise-"): in_language(block, "en").fences[-1][1]
    for block in source.blocks("homework_3_1")
    if block.kind == "exercise"
}


class Homework:
    """A lecturer's folder for chapter 3.1, worked through the commands."""

    def __init__(self, folder):
        self.roster, self.folder = folder / "список.csv", folder / "домашнее задание"

    def hand_out(self, *names, options=("--chapters", "3.1")):
        csv.writer(text := io.StringIO()).writerows([[name] for name in ["name", *names]])
        self.roster.write_text(text.getvalue(), "utf-8")
        return main(["homework", str(self.roster), "--out", str(self.folder), *options])

    def handout(self, file):
        return nbformat.read(self.folder / "handouts" / f"{file}.ipynb", 4)

    def solved(self, file, **answers):
        """The handout with the worked solutions typed in, or with these answers."""
        notebook = self.handout(file)
        blanks = [cell for cell in notebook.cells if "= ..." in cell.source]
        for cell, (name, code) in zip(blanks, SOLUTIONS.items(), strict=True):
            cell.source = answers.get(name, code)
        return notebook

    def hand_in(self, file, notebook, *first_cells):
        notebook.cells[2:2] = map(new_code_cell, first_cells)
        nbformat.write(notebook, self.folder / "submissions" / f"{file}.ipynb")

    def grade(self, *options):
        assert main(["grade", str(self.folder), "--jobs", "2", *options]) == 0
        with (self.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def feedback(self, file):
        return (self.folder / "feedback" / f"{file}.html").read_text("utf-8")


@pytest.fixture
def homework(tmp_path):
    return Homework(tmp_path)
