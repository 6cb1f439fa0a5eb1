import re

import nbformat
import pytest
from pypdf import PdfReader

from lecturekit.publish._course import PAGES, notebooks

pytestmark = pytest.mark.slow


def squeezed(text):
    return re.sub(r"\W", "", text)


@pytest.fixture(scope="module", params=["en", "ru"])
def printed(request, site):
    reader = PdfReader(site / f"lecturekit-{request.param}.pdf")
    return request.param, [page.extract_text() for page in reader.pages]


def test_the_contents_give_the_page_on_which_each_notebook_starts(printed):
    language, pages = printed
    contents = squeezed("".join(pages[:6]))
    for path in notebooks(language):
        title = squeezed(nbformat.read(path, 4).cells[0].source.splitlines()[0])
        starts = [k for k, page in enumerate(pages[1:], 2) if squeezed(page).startswith(title)]
        assert any(f"{title}{number}" in contents for number in starts), path.name


def test_maths_is_typeset_and_solutions_are_open(printed):
    language, pages = printed
    assert not re.search(r"\\frac|\\sigma|\\\(", "".join(pages))
    book = squeezed("".join(page.rpartition("\n")[0] for page in pages))  # less the page numbers
    cells = nbformat.read(PAGES[language] / "3_1_exercises.ipynb", 4).cells
    solutions = [cell.source for cell in cells if "solution" in cell.metadata.get("tags", [])]
    assert solutions
    for solution in solutions:
        assert squeezed(solution.split("```python\n")[1].splitlines()[0]) in book
