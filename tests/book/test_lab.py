"""The lab on a student's own table: only its first code cell changes.

Each edition is matched on the names of settings and columns, which are not translated.
"""

import contextlib
import io
import re
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturekit.datasets import load_hypothyroid
from lecturekit.publish._course import ROOT
from tools.peer import sklearn_logistic

pytestmark = pytest.mark.slow

EDITIONS = [ROOT / "book/lab.ipynb", *ROOT.glob("book/??/lab.ipynb")]
AGE, SUGAR, DOSE, CITY, SMOKES, OUTCOME = (
    "возраст",
    "сахар, ммоль",
    "доза",
    "город",
    "курит",
    "исход",
)
PLAIN = {"sep": ",", "decimal": ".", "encoding": "utf-8"}
EXCEL = {"sep": ";", "decimal": ",", "encoding": "cp1251"}


def patients(n=240):
    rng = np.random.default_rng(0)
    sugar, smokes = rng.normal(6, 1.5, n).round(2), rng.integers(2, size=n)
    ill = sugar + smokes + rng.normal(size=n) > 7.5
    return pd.DataFrame(
        {
            AGE: rng.integers(18, 90, n),
            SUGAR: np.where(rng.random(n) < 0.1, np.nan, sugar),
            DOSE: rng.choice([0.5, 1.5, 2.5], n),
            CITY: rng.choice(np.array(["Тверь", "Омск", "Нижний Новгород", None]), n),
            SMOKES: smokes,
            OUTCOME: np.where(ill, "болен", "здоров"),
        }
    )


TABLE = patients()


def csv(table=TABLE, form=EXCEL):
    text = table.to_csv(
        index=False, sep=form["sep"], decimal=form["decimal"], lineterminator="\r\n"
    )
    return text.encode(form["encoding"])


def added(name, values):
    return TABLE.assign(**{name: values})


def with_cell(column, value):
    """The Excel file with one cell typed over."""
    cells = pd.read_csv(io.BytesIO(csv()), sep=";", encoding="cp1251", dtype=str)
    cells.loc[7, column] = value
    return csv(cells)


@pytest.fixture(scope="module", params=EDITIONS, ids=lambda path: str(path.relative_to(ROOT)))
def run(request, tmp_path_factory):
    """Run the lab on a file's bytes, as far as the cell named ``until``. Returns its variables."""
    cells = [c for c in nbformat.read(request.param, as_version=4).cells if c.cell_type == "code"]
    path = tmp_path_factory.mktemp("мои данные") / "таблица.csv"

    def run(content, until=None, draw=False, **changes):
        path.write_bytes(content)
        settings = {"path": str(path), "target": OUTCOME, "pos_label": "болен"} | EXCEL | changes
        lab, printed = {}, io.StringIO()
        exec(cells[0].source, lab)
        assert settings.keys() <= lab.keys()
        lab.update(settings)
        with contextlib.redirect_stdout(printed):
            for cell in cells[1:]:
                if "derivation" not in cell.metadata.get("tags", []) and (
                    draw or "mystnb" not in cell.metadata
                ):
                    exec(cell.source.removesuffix("plt.show()"), lab)
                if until and cell.metadata.get("name") == until:
                    break
        for number in plt.get_fignums():
            plt.figure(number).canvas.draw()
        plt.close("all")
        return lab | {"printed": printed.getvalue()}

    return run


@pytest.fixture(scope="module")
def clean(run):
    return run(csv(form=PLAIN), **PLAIN)


def test_a_russian_excel_file_gives_the_results_of_a_clean_copy(run, clean):
    lab = run(csv(), draw=True)
    assert lab["printed"] == clean["printed"]
    assert np.array_equal(lab["p_test"], clean["p_test"])
    assert lab["y"].tolist() == (TABLE[OUTCOME] == "болен").tolist()
    assert np.array_equal(lab["X"][DOSE], TABLE[DOSE])
    assert lab["auc"] > 0.8
    assert "Quinlan" not in lab["printed"]


UNTIDY = {
    "BOM": (csv(form=EXCEL | {"encoding": "utf-8-sig"}), {"encoding": "utf-8"}),
    "UTF-16": (csv(form=EXCEL | {"encoding": "utf-16"}), {"encoding": "utf-16"}),
    "tabs": (csv(form=EXCEL | {"sep": "\t"}), {"sep": "\t"}),
    "spaces": (csv().replace(b";", b" ; ").replace(b"\r", b" \r"), {}),
    "no-break spaces": (csv().replace(b";", b"\xa0;"), {}),
    "empty rows and columns": (csv().replace(b"\r", b";;\r") + b";;;;;;;\r\n" * 30, {}),
    "separator after each row": (csv().replace(b"\r", b";\r").replace(b";\r", b"\r", 1), {}),
    "empty column": (csv(added("пусто", np.nan)), {}),
    "constant number": (csv(added("год", 2020)), {}),
    "constant word": (csv(added("страна", "Россия")), {}),
    "booleans": (csv(added(SMOKES, TABLE[SMOKES] == 1)), {}),
    "booleans in words": (csv(added(SMOKES, np.where(TABLE[SMOKES], "ЛОЖЬ", "ИСТИНА"))), {}),
    "boolean target": (csv(added(OUTCOME, TABLE[OUTCOME] == "болен")), {"pos_label": True}),
    "numeric target": (csv(added(OUTCOME, 1.0 + (TABLE[OUTCOME] != "болен"))), {"pos_label": "1"}),
    "declared gaps": (csv().replace(b";;", b";n/a ;"), {"na_values": ["n/a"]}),
    "identifier left out": (csv(added("номер", range(240))), {"leave_out": ["номер"]}),
    "a few repeats": (csv(pd.concat([TABLE, TABLE[:20]])), {}),
    "pasted twice": (csv(pd.concat([TABLE, TABLE])), {"drop_repeats": True}),
}


@pytest.mark.parametrize("case", UNTIDY)
def test_an_untidy_file_gives_the_results_of_a_clean_copy(run, clean, case):
    content, settings = UNTIDY[case]
    lab = run(content, **settings)
    for name in ("p_linears", "p_trees", "p_test", "cautious"):
        assert lab[name] == pytest.approx(clean[name], abs=1e-7), name


FEW = pd.concat([TABLE[TABLE[OUTCOME] == "болен"][:15], TABLE[TABLE[OUTCOME] == "здоров"]])
LATIN = TABLE.set_axis(list("abcdey"), axis=1).assign(y=(TABLE[OUTCOME] == "болен") * 1)
LATIN_TARGET = {"target": "y", "pos_label": 1}
UTF8 = EXCEL | {"encoding": "utf-8"}
# The file, the settings, and what the message must name.
MISREAD = {
    "no file": (csv(), {"path": "nowhere.csv"}, ["`path`", "nowhere.csv"]),
    "empty file": (b"", {}, ["`path`"]),
    "names only": (csv(TABLE[:0]), {}, ["`path`"]),
    "comma for semicolon": (csv(), {"sep": ","}, ["`sep`"]),
    "semicolon for comma": (csv(form=EXCEL | {"sep": ","}), {}, ["`sep`"]),
    "commas that line up": (csv(TABLE[[SUGAR, OUTCOME]].dropna()), {"sep": ","}, ["`sep`"]),
    "semicolon for tab": (csv(form=EXCEL | {"sep": "\t"}), {}, ["`sep`"]),
    "one long row": (csv() + b"1;2;3;4;5;6;7\r\n", {}, ["`sep`"]),
    "every row long": (csv().replace(b"\n", b"\n9;")[:-2], {}, ["`sep`"]),
    "decimal comma": (csv(), {"decimal": "."}, ["`decimal`", SUGAR]),
    "few-valued decimal comma": (
        csv(TABLE.drop(columns=SUGAR)),
        {"decimal": "."},
        ["`decimal`", DOSE],
    ),
    "decimal point": (csv(form=EXCEL | {"decimal": "."}), {}, ["`decimal`", SUGAR]),
    "both marks": (with_cell(DOSE, "1.5"), {}, ["`decimal`", DOSE, "1.5"]),
    "cp1251 as UTF-8": (csv(), {"encoding": "utf-8"}, ["`encoding` ="]),
    "cp1251 as Latin-1": (csv(), {"encoding": "latin-1"}, ["`encoding` ="]),
    "cp1251 as cp866": (csv(), {"encoding": "cp866"}, ["`encoding` ="]),
    "cp866 as cp1251": (csv(form=EXCEL | {"encoding": "cp866"}), {}, ["`encoding` ="]),
    "UTF-8 as cp1251": (csv(form=UTF8), {}, ["`encoding` ="]),
    "UTF-16 as cp1251": (csv(form=EXCEL | {"encoding": "utf-16"}), {}, ["`encoding` ="]),
    "garbled values only": (csv(LATIN, UTF8), LATIN_TARGET, ["`encoding` ="]),
    "unknown encoding": (csv(), {"encoding": "ansi-ru"}, ["`encoding` ="]),
    "no such target": (csv(), {"target": "диагноз"}, ["`target`", "диагноз", OUTCOME]),
    "no such label": (csv(), {"pos_label": "да"}, ["`pos_label`", "болен", "здоров"]),
    "label's case": (with_cell(OUTCOME, "Болен"), {}, [OUTCOME, "Болен", "болен"]),
    "misspelt label": (with_cell(OUTCOME, "болн"), {}, ["`target`", "болн"]),
    "label missing": (with_cell(OUTCOME, ""), {}, ["`target`", OUTCOME, "8"]),
    "one class": (csv(added(OUTCOME, "болен")), {}, ["`target`", "болен"]),
    "many classes": (csv(), {"target": AGE}, ["`target`", AGE]),
    "n/a": (with_cell(SUGAR, "n/a"), {}, ["`na_values`", SUGAR, "n/a"]),
    "below the limit": (with_cell(SUGAR, "<0.1"), {}, ["`na_values`", SUGAR, "<0.1"]),
    "word in a flag": (with_cell(SMOKES, "?"), {}, ["`na_values`", SMOKES, "?"]),
    "number as a date": (with_cell(DOSE, "01.май"), {}, [DOSE, "01.май"]),
    "thousands": (with_cell(DOSE, "1\xa0200,5"), {}, [DOSE, "200,5"]),
    "percentages": (csv(added(DOSE, ["1,5%", "2,5%"] * 120)), {}, [DOSE, "1,5%"]),
    "infinity": (with_cell(SUGAR, "inf"), {}, ["`leave_out`", SUGAR]),
    "category's case": (with_cell(CITY, "омск"), {}, [CITY, "омск", "Омск"]),
    "row number": (csv(added("номер", range(0, 2400, 10))), {}, ["`leave_out`", "номер"]),
    "shuffled number": (
        csv(added("номер", np.arange(240) * 7 % 240)),
        {},
        ["`leave_out`", "номер"],
    ),
    "scattered id": (
        csv(added("card_id", np.arange(240) * 7919 % 10007)),
        {},
        ["`leave_out`", "card_id"],
    ),
    "code": (csv(added("код", [f"П-{k}" for k in range(240)])), {}, ["`leave_out`", "код"]),
    "rare notes": (
        csv(added("заметки", pd.Series(["уехал", "звонить", "отказ"]))),
        {},
        ["`leave_out`", "заметки"],
    ),
    "name twice": (csv(TABLE.rename(columns={DOSE: AGE})), {}, [AGE]),
    "name twice, spaced": (csv(TABLE.rename(columns={DOSE: AGE + " "})), {}, [AGE]),
    "unknown left out": (csv(), {"leave_out": ["фио"]}, ["`leave_out`", "фио"]),
    "all left out": (csv(), {"leave_out": list(TABLE.columns[:-1])}, ["`leave_out`"]),
    "few positives": (csv(FEW), {}, ["`pos_label`", "15"]),
    "few but for repeats": (csv(pd.concat([FEW, FEW[:10]])), {}, ["`pos_label`", "15"]),
    "many repeats": (csv(TABLE[[CITY, SMOKES, OUTCOME]]), {}, ["`drop_repeats`"]),
    "gap marks not a list": (csv(), {"na_values": "n/a"}, ["`na_values`"]),
    "free error": (csv(), {"cost_fn": 0}, ["`cost_fn`"]),
    "cost as text": (csv(), {"cost_fp": "1"}, ["`cost_fp`"]),
}


@pytest.mark.parametrize("case", MISREAD)
def test_a_misread_file_stops_at_a_message_that_names_the_cause(run, case):
    content, settings, named = MISREAD[case]
    with pytest.raises(ValueError, match=re.escape(named[0])) as caught:
        run(content, until="reading", **settings)
    assert caught.typename == "TableError"
    assert all(word in str(caught.value) for word in named)


SHAPES = {
    "no gaps, no categories": (TABLE.dropna().drop(columns=CITY), {}),
    "one feature": (TABLE[[SUGAR, OUTCOME]], {"drop_repeats": False}),
    "categories only": (TABLE[[CITY, OUTCOME]], {"drop_repeats": False}),
    "a category seen once": (added("редкое", pd.Series(["да"])), {}),
    "a number seen once": (added("редкое", pd.Series([0.1])), {}),
    "large whole numbers": (added("доход", np.arange(240) * 7919 % 10007), {}),
    "hostile names": (TABLE.rename(columns={SUGAR: "price $ per $m^2", SMOKES: "<b>"}), {}),
}


@pytest.mark.parametrize("case", SHAPES)
def test_tables_of_other_shapes_run_to_the_end(run, case):
    table, settings = SHAPES[case]
    lab = run(csv(table), draw=case in ("categories only", "hostile names"), **settings)
    assert list(lab["X"].columns) == [name for name in table if name != OUTCOME]
    assert lab["verdict"] in lab["printed"]
    assert not re.search(r"\bnan\b", lab["printed"])


def test_the_test_rows_have_no_say_in_any_choice(run, clean):
    table = TABLE.copy()
    rows = clean["X_test"].index
    table.loc[rows, SUGAR] = 100 - table.loc[rows, SUGAR]
    table.loc[rows, CITY] = "Сочи"
    lab = run(csv(table))
    assert np.array_equal(lab["p_linears"], clean["p_linears"])
    assert np.array_equal(lab["p_trees"], clean["p_trees"])
    assert np.array_equal(lab["linear"].coef_, clean["linear"].coef_)
    assert lab["auc"] < 0.5 < clean["auc"]


def test_each_fold_is_prepared_as_a_scikit_learn_pipeline_does_it(clean):
    X = clean["X_train"]
    cities = pd.get_dummies(X[CITY], dtype=float).mask(X[CITY].isna(), axis=0)
    pipeline = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True),
        StandardScaler(),
        sklearn_logistic(C=1, solver="newton-cholesky", tol=1e-10),
    )
    numbers = X.drop(columns=CITY).join(cities)
    p = cross_val_predict(
        pipeline, numbers, clean["y_train"], cv=clean["folds"], method="predict_proba"
    )
    assert clean["p_linears"][clean["Cs"].index(1)] == pytest.approx(p[:, 1], abs=1e-6)


@pytest.mark.parametrize(("k", "n"), [(0, 5), (35, 35), (81, 263)])
def test_wilsons_interval_is_scipys(clean, k, n):
    expected = binomtest(k, n).proportion_ci(method="wilson")
    assert clean["wilson"](k, n) == pytest.approx(expected, abs=1e-4)


def test_the_recommendation_follows_the_results(run, clean):
    useful = run(csv(), cost_fn=1)
    assert useful["hopeful"] < useful["measured"] < useful["cautious"] < useful["to_beat"]
    assert useful["chosen"] in useful["verdict"]
    # With a dear miss, so few positives cannot show that the model is ahead.
    assert clean["measured"] < clean["to_beat"] <= clean["cautious"]
    # With a miss this cheap, no model flags anyone.
    useless = run(csv(TABLE[[AGE, OUTCOME]]), drop_repeats=False, cost_fn=0.01)
    assert not useless["flagged"].any()
    assert useless["baseline"] in useless["verdict"]
    assert len({lab["verdict"].split("(")[0] for lab in (useful, clean, useless)}) == 3


def test_what_the_text_says_in_words_of_the_built_in_table(run):
    content = Path(load_hypothyroid().path).read_bytes()
    lab = run(content, target="diagnosis", pos_label="hypothyroid", **PLAIN)
    X, ill, linear = lab["X"], lab["y"] == 1, lab["linear"]
    weights = pd.Series(linear.coef_[0], linear.feature_names_in_)
    assert weights.abs().idxmax() == "fti"
    assert weights["tt4"] > 0
    assert X["tt4"][ill].mean() < X["tt4"][~ill].mean()

    nodes, rightmost = lab["tree"].tree_, 0
    while nodes.right[rightmost] != -1:
        rightmost = nodes.right[rightmost]
    others, positives = nodes.class_weights[rightmost]
    assert positives / (others + positives) == lab["threshold"]
    on_threshold = lab["p_test"] == lab["threshold"]
    assert np.sum(on_threshold & (lab["y_test"] == 0)) > lab["fp"] / 2
