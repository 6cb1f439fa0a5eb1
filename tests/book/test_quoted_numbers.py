import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecturekit.publish._course import ROOT, notebooks
from tools.quoted_numbers import problems, unsupported


@pytest.mark.parametrize(
    "path", notebooks("en") + notebooks("ru"), ids=lambda path: str(path.relative_to(ROOT))
)
def test_every_quoted_number_is_printed_or_set_by_a_cell(path):
    assert problems(path) == []


@pytest.mark.parametrize(
    ("prose", "evidence"),
    [
        ("It scores 99.99%.", "accuracy 0.9999"),
        ("It scores $0.9999$.", "accuracy 99.99%"),
        ("Recall is 0.1.", "recall 0.100"),
        ("Of 100,000 people", "n = 100_000"),
        ("Из 100\u00a0000 человек", "100000"),
        ("The weight is −3.5.", "w = -3.5"),
        ("$1 - 0.25$ and $x^2$", "0.25"),
        ("See Figure 12, exercises 3 and 4, and section 3.2 on L1.", ""),
        ("Задача 7 продолжает задачи 3 и 4.", ""),
        ("[The lab](3_4_conclusion.ipynb#Step-7)", ""),
    ],
)
def test_the_same_number_in_another_form_is_supported(prose, evidence):
    assert unsupported(prose, evidence) == []


@pytest.mark.parametrize(
    ("prose", "evidence", "expected"),
    [
        ("It scores 99.9%.", "accuracy 0.9999", "99.9%"),
        ("TP = 1 and FN = 1", "TP = 1, FN = 9", "FN = 1"),
        ("It misses 8.", "missed 9, 18 and 0.8", "8"),
        (r"$p \approx0.73$", "0.72", "0.73"),
        ("The weight is −3.5.", "w = 3.5", "−3.5"),
        ("Precision is 2%.", "2", "2%"),
        ("Precision is 1.000.", "0.999", "1.000"),
        ("An error of 3.2% remains.", "", "3.2%"),
        ("With a step 0.5 it diverges.", "", "0.5"),
    ],
)
def test_a_different_number_is_caught(prose, evidence, expected):
    assert unsupported(prose, evidence) == [expected]


def test_evidence_comes_from_the_same_section_or_a_named_cell(tmp_path):
    result = new_code_cell("print(auc)  # 0.5", metadata={"name": "auc"})
    result.outputs = [new_output("stream", text="0.75")]
    cells = [
        result,
        new_markdown_cell("It is 0.75, not 0.5."),
        new_markdown_cell("## Recap\nIt was 0.75."),
        new_markdown_cell("It was 0.75 in 1986.", metadata={"quotes": ["auc"], "given": ["1986"]}),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "page.ipynb")
    assert [line.split()[0] for line in problems(tmp_path / "page.ipynb")] == ["0.5", "0.75"]
