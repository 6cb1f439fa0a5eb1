from xml.etree import ElementTree

import numpy as np
import pytest

from lecturekit import table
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


@pytest.mark.parametrize(
    ("formats", "row"),
    [
        (1, ["2", "0.0", "1.0"]),
        ("g", ["2", "-0.001", "1"]),
        (["+d", 3, ".0%"], ["+2", "-0.001", "100%"]),
        ({"c": 0}, ["2", "-0.001", "1"]),
    ],
)
def test_columns_take_decimals_or_formats(formats, row):
    columns = {"a": np.array([2, 3]), "b": [np.float32(-0.001), None], "c": (1, 0.5)}
    assert table(columns, formats).rows[0] == row


def test_words_and_gaps_are_not_numbers_and_text_stays_text():
    shown = table({"<i>": ["<b>", "1.5"], 7: [True, None]}, ".1%", caption="<p>")
    assert str(shown).splitlines() == ["<p>", "<i>     7", "<b>  True", "1.5"]
    assert "".join(ElementTree.fromstring(shown._repr_html_()).itertext()) == "<p><i>7<b>True1.5"


@pytest.mark.parametrize(
    ("columns", "formats", "message"),
    [
        ([[1]], 3, "must be a dict"),
        ({"a": "word"}, 3, "'a' must be a list"),
        ({"a": [1], "b": [1, 2]}, 3, "differ in length"),
        ({"a": [1]}, {"b": 1}, "names 'b'"),
        ({"a": [1]}, [1, 2], "2 entries for 1"),
        ({"a": [1.5]}, "d", "format of column 'a'"),
        ({"a": [1.5]}, -1, "format of column 'a'"),
    ],
)
def test_a_bad_table_is_refused(columns, formats, message):
    with pytest.raises((TypeError, ValueError), match=message):
        table(columns, formats)
