import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecturekit.publish._slides import slide


@pytest.mark.parametrize(("which", "counts"), [("", (1, 1)), (" 2", (1, 0)), (" 3", (0, 1))])
def test_a_slide_has_both_a_scene_and_the_png_beside_it(which, counts):
    scene = new_output("display_data", metadata={"panels": [{"description": "ours"}]})
    touched = new_output("display_data", {"image/png": "AAAA"})
    page = new_notebook(cells=[new_code_cell(id="mixed", outputs=[scene, touched])])
    html = slide(new_markdown_cell(f"## Title\n\n![figure{which}](page#mixed)"), {"page": page})
    assert (html.count("data-figure"), html.count("<img")) == counts
