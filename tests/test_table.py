from xml.etree import ElementTree

import pytest

from lecturekit._table import Table

TABLE = Table(["", "weight"], [["age", "0.5"], ["smoker", "-12.25"]], "Weights")


def test_text_aligns_headings_left_and_values_right():
    assert TABLE.text().splitlines() == [
        "Weights",
        "        weight",
        "age        0.5",
        "smoker  -12.25",
    ]


def test_html_marks_the_headings_for_a_screen_reader():
    table = ElementTree.fromstring(TABLE.html())
    assert table.findtext("caption") == "Weights"
    assert [cell.text for cell in table.iterfind(".//th[@scope='col']")] == [None, "weight"]
    assert [cell.text for cell in table.iterfind(".//th[@scope='row']")] == ["age", "smoker"]
    assert [cell.text for cell in table.iter("td")] == ["0.5", "-12.25"]


def test_the_caption_is_optional():
    table = TABLE._replace(caption="")
    assert "caption" not in table.html()
    assert table.text().splitlines() == TABLE.text().splitlines()[1:]


@pytest.mark.parametrize("text", ["<b>", "</table>", "price $ per $m^2", "доза", "&lt; \"a\" 'b'"])
def test_text_stays_text_in_every_place(text):
    table = ElementTree.fromstring(Table([text, text], [[text, text]], text).html())
    cells = [element for element in table.iter() if element.tag in ("caption", "th", "td")]
    assert ["".join(cell.itertext()) for cell in cells] == [text] * 5
    # MathJax looks for a pair of dollars within one run of text.
    assert all(run == "$" or "$" not in run for run in table.itertext())
    assert "mathjax_ignore" in table.get("class").split()
