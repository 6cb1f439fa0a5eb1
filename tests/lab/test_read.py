import re
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lecturekit import DecisionTreeClassifier, lab, set_language
from tests.lab.sheets import TABLE, answers, csv, russian, typed_over, workbook, written

GROUPED = csv(written("income", "{:,}".format))
DAYS = pd.Series(pd.date_range("2023-01-01", periods=200, freq="2D"))


def missing_as(column, mark):
    return csv(TABLE.astype(object).fillna({column: mark}))


def edited_workbook(edit, table=TABLE):
    """The header is in row 3, and the columns start at B."""
    book = openpyxl.load_workbook(BytesIO(workbook(a=table)))
    edit(book["a"])
    book.save(saved := BytesIO())
    return saved.getvalue()


def some_capitals(column):
    return TABLE.assign(
        **{column: TABLE[column].mask(TABLE.index % 5 == 0, TABLE[column].str.upper())}
    )


SAME = {
    "clean": (csv(), {}),
    "semicolons, decimal commas": (russian(), {}),
    "quoted decimal commas": (csv(decimal=","), {}),
    "tabs": (csv(sep="\t"), {}),
    "BOM and quotes": (csv(encoding="utf-8-sig", quoting=1), {}),
    "UTF-16": (csv(encoding="utf-16", sep="\t"), {"encoding": "utf-16"}),
    "a title": (b"Who buys, and why\r\n\r\n" + russian(), {}),
    "a title that is the target": (b"buys;;;;\r\n;;;;\r\n" + russian(), {}),
    "empty rows and columns": (russian().replace(b"\r", b";;\r") + b";;;;;;\r\n\r\n" * 20, {}),
    "a delimiter after each row": (russian().replace(b"\r", b";\r").replace(b";\r", b"\r", 1), {}),
    "spaces": (russian().replace(b";", "\xa0; ".encode()), {}),
    "labels in mixed case": (csv(some_capitals("buys")), {"pos_label": "Yes", "target": "Buys"}),
    "categories in mixed case": (csv(some_capitals("city")), {}),
    "labels 1.0": (russian(written("buys", lambda v: float(v == "yes"))), {"pos_label": 1}),
    "labels True": (csv(written("buys", lambda v: v == "yes")), {"pos_label": True}),
    "a workbook": (workbook(notes=pd.DataFrame({"a": [1]}), people=TABLE), {}),
    "a chosen sheet": (workbook(old=TABLE[:50], new=TABLE), {"sheet": "new"}),
    "numbers as text in a workbook": (workbook(a=written("age", str)), {}),
    "grouped by commas": (GROUPED, {"thousands": ","}),
    "grouped beyond doubt": (csv(written("income", "{:,.2f}".format)), {}),
    "grouped by spaces": (russian(written("income", lambda v: f"{v:,}".replace(",", "\xa0"))), {}),
    "three decimals": (russian(written("age", "{},000".format)), {}),
    "a unit": (csv(written("age", "{} y".format)), {}),
    "a currency": (csv(written("income", "${}".format)), {}),
    "NA among numbers": (missing_as("weight", "NA"), {}),
    "#N/A among words": (missing_as("city", "#N/A"), {}),
    "#NUM! among numbers": (missing_as("weight", "#NUM!"), {}),
    "#NAME? among words": (missing_as("city", "#NAME?"), {}),
    "#ЧИСЛО! among numbers": (missing_as("weight", "#ЧИСЛО!"), {}),
    "LibreOffice's error": (missing_as("weight", "Err:502"), {}),
    "BOM, with UTF-8 spelled otherwise": (
        csv(encoding="utf-8-sig", quoting=1),
        {"encoding": "UTF8"},
    ),
    "a merged title": (edited_workbook(lambda sheet: sheet.merge_cells("A1:F1")), {}),
    "a label named as the target": (
        written("buys", {"yes": "buys", "no": "leaves"}).to_csv().encode(),
        {"pos_label": "buys"},
    ),
    "labels + and -": (csv(written("buys", {"yes": "+", "no": "-"})), {"pos_label": "+"}),
    "a label none": (csv(written("buys", {"yes": "yes", "no": "none"})), {}),
    "an address of two lines": (
        csv(
            TABLE.assign(note=[f"{k}, a, b, c, d\nx, y" for k in range(200)]).iloc[
                :, [0, 5, 1, 2, 3, 4]
            ]
        ),
        {},
    ),
    "a declared code": (missing_as("weight", -999), {"na_values": [-999]}),
    "a constant": (csv(TABLE.assign(year=2020, empty=None)), {}),
    "a row number": (TABLE.to_csv().encode(), {}),
    "free text": (csv(TABLE.assign(note=[f'said "no"\nto {k}' for k in range(200)])), {}),
    "left out": (csv(TABLE.assign(odd="(106)")), {"kinds": {"odd": "left out"}}),
}


@pytest.mark.parametrize("case", SAME)
def test_a_file_as_people_save_it_gives_the_table(read, case):
    data = read(SAME[case][0], **SAME[case][1])
    assert list(data.X) == ["income", "weight", "age", "city"]
    numbers = ["income", "weight", "age"]
    pd.testing.assert_frame_equal(data.X[numbers], TABLE[numbers].astype(float))
    assert data.X["city"].fillna("").tolist() == TABLE["city"].fillna("").tolist()
    assert data.y.tolist() == (TABLE["buys"] == "yes").tolist()


LONE = csv(typed_over("city", "QUOTE", rows=(10, 60)))
TWO_PROBLEMS = typed_over("age", "(106)").assign(weight=["<0.1", *range(199)])
REFUSED = {
    "no file": (csv(), {"path": "C:\table.csv"}, ["`path`", "letter r"]),
    "an empty file": (b"", {}, ["`path`"]),
    "a header alone": (csv(TABLE[:0]), {}, ["no rows"]),
    "not UTF-8": (csv(TABLE.drop(columns="city").assign(я=1), "cp1251"), {}, ["CSV UTF-8"]),
    "a damaged workbook": (workbook(a=TABLE)[:500], {}, ["workbook"]),
    "two sheets": (workbook(a=TABLE, b=TABLE), {}, ["`sheet`", "'a', 'b'"]),
    "no such target": (russian(), {"target": "sells"}, ["`target`", "'sells'", "'buys'"]),
    "1,326": (GROUPED, {}, ["'income'", "group thousands", '`thousands` = ","']),
    "1,326 as a fraction": (GROUPED, {"decimal": ","}, ["'weight'", "`decimal`"]),
    "1.326 beside 70,5": (
        russian(written("income", lambda v: f"{v:,}".replace(",", "."))),
        {},
        ["`thousands`"],
    ),
    "both marks": (russian(typed_over("weight", "1,5")), {}, ["'weight'", "1,5"]),
    "lone quotes": (LONE.replace(b"QUOTE", b'"'), {}, ["line 12"]),
    "lone quotes before words": (LONE.replace(b"QUOTE", b'"Big'), {}, ["line 12"]),
    "a long row": (csv().replace(b'"Omsk, east"', b"Omsk, east", 1), {}, ["has 6 cells"]),
    "a very long row": (csv() + b"1,2,3,4,5,6,7,8,9\r\n", {}, ["Line 202 has 9 cells"]),
    "a short row": (b"title\r\n" + csv() + b"1,2,yes\r\n", {}, ["Line 203 has 3 cells"]),
    "a second header": (csv() + csv(), {}, ["Line 202 repeats the header"]),
    "a name twice": (csv(TABLE.rename(columns={"age": "Income "})), {}, ["Two columns"]),
    "(106)": (csv(typed_over("age", "(106)")), {}, ["'age'", "'(106)'"]),
    "two units": (csv(typed_over("age", "6 months")), {}, ["'age'", "'6 months'"]),
    "a word": (csv(typed_over("age", "unknown")), {}, ["'age'", "'unknown'", "`na_values`"]),
    "a word among a few numbers": (
        csv(TABLE.assign(stars=["about 3", *[1, 2, 3] * 66, 4])),
        {},
        ["'stars'", "'about 3'"],
    ),
    "infinity": (csv(typed_over("age", "1e999")), {}, ["'age'", "1e999"]),
    "day or month": (
        csv(TABLE.assign(day=["01/03/2024", "02/05/2024"] * 100)),
        {},
        ["`day_first`"],
    ),
    "no such day": (csv(TABLE.assign(day=["2024-03-01", "2024-02-30"] * 100)), {}, ["2024-02-30"]),
    "no such label": (csv(), {"pos_label": "да"}, ["`pos_label`", "'yes'"]),
    "a label missing": (csv(typed_over("buys", "")), {}, ["`target`", "line 9"]),
    "a quantity": (csv(), {"target": "age"}, ["2 to 20 classes"]),
    "few positives": (csv(TABLE[:30]), {}, ["at least 20"]),
    "each record three times, numbered": (
        pd.concat([TABLE] * 3, ignore_index=True).to_csv().encode(),
        {},
        ["400 of 600", "`drop_repeats`"],
    ),
    "a survey pasted twice": (csv(pd.concat([answers(0, 200, 3, 3)] * 2)), {}, ["`drop_repeats`"]),
    "950 and 12.500": (
        csv(TABLE.assign(income=["950", "12.500", "48.000", "7.250"] * 50)),
        {},
        ["'income'", '`thousands` = "."'],
    ),
    "12.500 with nothing to compare": (
        csv(TABLE.assign(weight=["12.500", "48.125"] * 100)),
        {},
        ["'weight'", '`decimal` = "."'],
    ),
    "born in 55": (csv(TABLE.assign(born=["15.03.55", "16.04.81"] * 100)), {}, ["century"]),
    "born in 59": (
        csv(TABLE.assign(born=["3/10/59", "3/16/81"] * 100)),
        {},
        ["'3/10/59'", "century"],
    ),
    "a label NA": (csv(typed_over("buys", "NA")), {}, ["missing values: 1", "line 9"]),
    "a label ?": (csv(typed_over("buys", "?")), {}, ["missing values: 1", "line 9"]),
    "a label -": (csv(typed_over("buys", "-")), {}, ["missing values: 1", "line 9"]),
    "a total": (csv() + b"Total,15000,9000,,no\r\n", {}, ["Line 202", "'Total'"]),
    "a total with no name": (csv() + b"600000,15000,9000,,97\r\n", {}, ["202", "total"]),
    "merged cells": (
        edited_workbook(lambda sheet: sheet.merge_cells("E4:E9")),
        {},
        ["'E4:E9'", "merged"],
    ),
    "formulas never computed": (
        workbook(a=TABLE.assign(months=[f"=12*D{k + 4}" for k in range(200)])),
        {},
        ["formulas in column 'G'"],
    ),
    "no feature": (csv(TABLE[["buys"]].assign(k=1)), {}, ["No column is left"]),
    "wrong kinds": (csv(), {"kinds": {"town": "number", "age": "word"}}, ["'town'", "'word'"]),
    "too many categories": (csv(), {"kinds": {"income": "category"}}, ["100 categories"]),
    "too wide": (b"buys" + b",x" * 201, {}, ["200 columns"]),
    "too long": (b"x,buys\n" + b"1,no\n" * 200_100, {}, ["200000 rows"]),
    "all at once": (csv(TWO_PROBLEMS), {"pos_label": "y"}, ["'age'", "'weight'", "`pos_label`"]),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(read, case):
    content, settings, named = REFUSED[case]
    with pytest.raises(ValueError, match=re.escape(named[0])) as caught:
        read(content, **settings)
    assert [words for words in named if words not in str(caught.value)] == []


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%Y-%m-%d 10:30", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%B %d, %Y", None]
)
def test_a_date_is_a_year_with_a_fraction(read, form):
    table = TABLE.assign(day=DAYS.dt.strftime(form) if form else DAYS)
    years = read(csv(table) if form else workbook(a=table)).X["day"]
    assert years.is_monotonic_increasing
    assert years[[0, 92]].tolist() == pytest.approx([2023, 2023.5], abs=0.005)


@pytest.mark.parametrize(
    ("table", "column", "is_kept", "remark"),
    [
        (TABLE.sort_values("income"), "income", True, None),
        (TABLE.assign(state=[f"S{k % 51}" for k in range(200)]), "state", True, None),
        (TABLE.assign(CustomerID=np.arange(200) * 7919 % 10007), "CustomerID", False, "identifier"),
        (
            TABLE.assign(row=np.r_[:120, 3000:3100][np.arange(220) % 11 > 0]),
            "row",
            False,
            "identifier",
        ),
        (TABLE.fillna({"weight": -999}), "weight", True, "-999 may be a code"),
        (typed_over("age", 999), "age", True, "999 may be a code"),
        (TABLE.fillna({"city": "NA"}), "city", True, "'NA' is taken for a category"),
        (TABLE.assign(paid=TABLE["age"].where(TABLE["buys"] == "yes")), "paid", True, "in advance"),
        (TABLE.assign(sent=TABLE["buys"] + "!"), "sent", True, "in advance"),
    ],
)
def test_a_doubt_is_a_remark_and_the_student_has_the_last_word(
    read, table, column, is_kept, remark
):
    data = read(csv(table))
    assert (column in data.X) == is_kept
    assert [remark in text for text in data.remarks] == [True] * bool(remark)
    assert [row[0] for row in data.report.rows] == [name for name in table if name != "buys"]
    assert is_kept or column in read(csv(table), kinds={column: "number"}).X


def test_one_class_is_set_against_the_rest(read):
    data = read(csv(typed_over("buys", "maybe", rows=range(5))))
    assert data.y.tolist() == [0] * 5 + (TABLE["buys"][5:] == "yes").tolist()
    assert "'maybe' (5)" in data.remarks[0]


def test_repeats_are_marked_and_said_but_not_removed(read):
    twice = pd.concat([TABLE, TABLE[:10]])
    data = read(csv(twice))
    assert (len(data.X), np.flatnonzero(data.repeated).tolist()) == (210, list(range(200, 210)))
    assert "dropped: 10" in data.remarks[0]
    assert not read(csv(twice), drop_repeats=False).repeated.any()
    assert read(csv(twice.assign(id=range(210)))).repeated.tolist() == data.repeated.tolist()


def test_people_who_give_the_same_answers_are_all_kept(read):
    table = answers(0, 500, 4, 3)
    assert table.duplicated().mean() > 0.5
    assert not read(csv(table)).repeated.any()


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M:%S", "%d.%m.%Y %H:%M", "%b %d, %Y %I:%M %p", None]
)
def test_a_timestamp_keeps_its_time_of_day(read, form):
    moments = pd.Series(pd.date_range("2024-01-01", periods=200, freq="7min"))
    table = TABLE[["buys"]].assign(at=moments.dt.strftime(form) if form else moments)
    data = read(csv(table) if form else workbook(a=table))
    assert not data.repeated.any()
    minutes = (data.X["at"] - 2024) * 366 * 24 * 60
    assert minutes.tolist() == pytest.approx(7 * np.arange(200), abs=1e-4)


@pytest.mark.parametrize(
    "values",
    [
        ["18-24", "25-34", "35-44", "65+"],
        ["0", "1", "2", "3+"],
        ["1st", "2nd", "3rd", "4th"],
        ["2", "4", "6", "more"],
        ["02134", *map(str, range(10001, 10040))],
    ],
)
def test_what_only_starts_like_a_number_is_a_category(read, values):
    column = values * (200 // len(values))
    assert read(csv(TABLE.assign(kind=column))).X["kind"].tolist() == column


def test_new_rows_must_be_in_the_old_unit_but_a_percentage_is_a_share(read, tmp_path):
    new = tmp_path / "new.csv"
    table = written("age", "{} kg".format).assign(share=TABLE["age"] / 100)
    data = read(workbook(a=table))
    new.write_text("age,share\n70 kg,35%\n")
    assert data.read_new(new, columns=["age", "share"]).to_numpy().tolist() == [[70, 0.35]]
    new.write_text("age,share\n154 lb,35%\n")
    with pytest.raises(ValueError, match=r"'age' was .* kg.* lb"):
        data.read_new(new, columns=["age", "share"])
    new.write_text("age\n35\n")
    with pytest.raises(ValueError, match="one unit"):
        read(csv(written("age", "{}%".format))).read_new(new, columns=["age"])


def test_a_quoted_heading_after_a_byte_order_mark_and_a_quoted_break_are_read(tmp_path):
    rows = [f'{k},"yes, well,\nso, so",{k % 2}' for k in range(100)]
    (tmp_path / "t.csv").write_text("\n".join(['\ufeff"Weight, kg",note,y', *rows]), "utf-8")
    assert list(
        lab.read(tmp_path / "t.csv", "y", 1, kinds={"Weight, kg": "number"}).X.iloc[:, 0]
    ) == [*range(100)]


def test_new_rows_are_read_as_the_old_were(read, tmp_path):
    data = read(csv(), kinds={"age": "category"})
    path = tmp_path / "new.csv"
    path.write_text("New people\nCity;age;weight;income;note\nzürich;30;70,5;1;a\n\nOslo;41;;2;b\n")
    new = data.read_new(f'"{path}"')
    assert new.fillna(0).to_dict("index") == {
        3: {"income": 1, "weight": 70.5, "age": "30", "city": "Zürich"},
        5: {"income": 2, "weight": 0, "age": "41", "city": "Oslo"},
    }
    path.write_text("income,weight\n1,heavy\n")
    with pytest.raises(ValueError, match=r"(?s)'heavy'.*no column 'age'"):
        data.read_new(path)


def test_the_report_is_in_russian_and_names_stay_text(read):
    set_language("ru")
    data = read(csv(TABLE.rename(columns={"age": "<b>$a$"})), kinds={"city": "исключён"})
    assert [row[1] for row in data.report.rows] == ["число", "число", "число", "исключён"]
    assert "&lt;b&gt;" in data.report._repr_html_()


def test_a_rule_on_a_category_reads_as_words():
    X = pd.DataFrame({"Sex": ["male"] * 4 + ["female"] * 2, "Age": [5, 30, 40, np.nan, 30, 40]})
    numbers = np.c_[X["Sex"] == "male", X["Age"]]
    tree = DecisionTreeClassifier().fit(numbers, [1, 0, 0, 0, 1, 1])
    assert sorted(lab.rules(tree, ["Sex = male", "Age"], X).rows) == [
        ["Sex is male; Age < 17.5", "1", "100%"],
        ["Sex is male; Age ≥ 17.5 (or missing)", "3", "0%"],
        ["Sex is not male", "2", "100%"],
    ]


def test_a_rule_on_a_missing_category_reads_as_words():
    X = pd.DataFrame({"Sex": ["male", "male", np.nan]})
    tree = DecisionTreeClassifier().fit(X.isna(), [0, 0, 1])
    assert [row[0] for row in lab.rules(tree, ["Sex = nan"], X).rows] == [
        "Sex is missing",
        "Sex is known",
    ]
