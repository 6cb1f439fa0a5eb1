"""The lab's notebook on a student's own table: only its settings change."""

import contextlib
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.book.typical import OTHER_SEEDS, assert_typical
from tests.lab.sheets import TABLE, csv, russian
from tools.pages import notebook
from tools.peer import sklearn_logistic

pytestmark = pytest.mark.slow


def run_cells(settings, language="en", draw=False, until=None, to_the_end=False):
    """The lab's variables, and what it printed."""
    cells = [cell for cell in notebook.stored("lab", language).cells if cell.cell_type == "code"]
    lab, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        for cell in cells if to_the_end else cells[:-1]:
            if "derivation" not in cell.metadata.get("tags", []) and (
                draw or "mystnb" not in cell.metadata
            ):
                exec(cell.source.removesuffix("plt.show()"), lab)
            if cell.id == "settings_2":
                assert settings.keys() <= lab.keys()
                lab.update(settings)
            if until in lab:
                break
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")
    return lab | {"printed": " ".join(printed.getvalue().split())}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("мои данные") / "таблица.csv"

    def run(content, language="en", draw=False, **changes):
        path.write_bytes(content)
        settings = {"path": str(path), "target": "buys", "pos_label": "yes", "cost_fn": 1}
        return run_cells(settings | changes, language, draw)

    return run


@pytest.fixture(scope="module")
def clean(run):
    return run(csv())


def test_a_russian_file_in_the_russian_lab_gives_the_same_results(run, clean):
    lab = run(b"Title\r\n\r\n" + russian(), "ru", draw=True)
    assert np.array_equal(list(lab["held"].values()), list(clean["held"].values()))
    assert np.array_equal(lab["p_test"], clean["p_test"])
    assert lab["verdict"].startswith("Применяйте")
    assert "Quinlan" not in lab["printed"]


SHAPES = {
    "one category": (TABLE[["city", "buys"]], {"drop_repeats": False}),
    "values seen once": (TABLE.assign(word=pd.Series(["a"]), number=pd.Series([0.1])), {}),
    "names that collide": (
        TABLE.rename(columns={"age": "weight (missing)", "income": "<b>$ per $m^2"}),
        {},
    ),
}


@pytest.mark.parametrize("case", SHAPES)
def test_tables_of_other_shapes_run_to_the_end(run, case):
    table, settings = SHAPES[case]
    lab = run(csv(table), draw=True, **settings)
    assert list(lab["X"]) == [name for name in table if name != "buys"]
    assert lab["verdict"] in lab["printed"]
    assert not re.search(r"\bnan\b", lab["printed"])


def test_the_test_rows_have_no_say_in_any_choice(run, clean):
    table, rows = TABLE.copy(), clean["X_test"].index
    table.loc[rows, "weight"] = 150 - table.loc[rows, "weight"]
    table.loc[rows, "income"] = 6000 - table.loc[rows, "income"]
    table.loc[rows, "city"] = "Сочи"
    lab = run(csv(table))
    assert np.array_equal(list(lab["held"].values()), list(clean["held"].values()))
    assert lab["auc"] < 0.5 < clean["auc"]


def test_each_fold_is_prepared_as_a_scikit_learn_pipeline_does_it(clean):
    X = clean["X_train"]
    cities = pd.get_dummies(X["city"], dtype=float).mask(X["city"].isna(), axis=0)
    pipeline = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True),
        StandardScaler(),
        sklearn_logistic(C=1, solver="newton-cholesky", tol=1e-10),
    )
    numbers = X.drop(columns="city").join(cities)
    p = cross_val_predict(
        pipeline, numbers, clean["y_train"], cv=clean["folds"], method="predict_proba"
    )
    [ours] = clean["held_out"]([clean["lk"].LogisticRegression(C=1)], clean["standardise"])
    assert ours == pytest.approx(p[:, 1], abs=1e-6)


@pytest.mark.parametrize(("k", "n"), [(0, 5), (35, 35), (81, 263)])
def test_wilsons_interval_is_scipys(clean, k, n):
    expected = binomtest(k, n).proportion_ci(method="wilson")
    assert clean["wilson"](k, n) == pytest.approx(expected, abs=1e-4)


def test_a_tie_is_called_a_tie_and_its_models_are_shown(clean):
    assert clean["cautious"] < clean["to_beat"]
    assert clean["verdict"] == f"Use the model: {clean['chosen']}."
    assert len(clean["tied"]) > 1
    assert f"tie, so we take the simplest of: {', '.join(clean['tied'])}" in clean["printed"]
    assert set(clean["tied"]) < set(clean["test_costs"])


def test_it_says_when_the_costs_favour_flagging_everybody(run, clean):
    lab = run(csv(TABLE.assign(id=range(200))), cost_fn=1000)
    in_order = rf"Remark\. id: .*{re.escape(lab['verdict'])}.*Your costs make flagging everybody"
    assert re.search(in_order, lab["printed"])
    assert "Your costs" not in clean["printed"]


@pytest.mark.parametrize("own_table", [True, False])
def test_a_changed_lab_ends_in_one_sentence_after_its_recommendation(tmp_path, own_table):
    (path := tmp_path / "table.csv").write_bytes(csv())
    own = {"path": str(path), "target": "buys", "pos_label": "yes"}
    lab = run_cells(own if own_table else {"cost_fn": 1}, draw=True, to_the_end=True)
    assert lab["printed"].count("Your run differs") == 1
    assert lab["verdict"] in lab["printed"].partition("Your run differs")[0]


def test_new_rows_are_scored_and_no_file_is_overwritten(run, clean, tmp_path):
    new, scores = tmp_path / "new.csv", tmp_path / "scores.csv"
    new.write_bytes(russian(TABLE.loc[clean["X_test"].index, ["city", "age", "weight", "income"]]))
    run(csv(), new_path=new, save_to=scores)
    saved = pd.read_csv(scores)
    assert saved["flag"].tolist() == clean["flagged"].tolist()
    assert saved["line"].tolist() == list(range(2, len(saved) + 2))
    assert "Not saved" in run(csv(), save_to=scores)["printed"]
    assert pd.read_csv(scores).equals(saved)


def test_on_other_splits_boosting_is_cheaper_than_one_cut_but_mostly_within_luck():
    lab = run_cells({}, until="candidates")
    [boosting], encode = lab["candidates"]["boosting"]

    def outcome(X_train, X_test, y_train, y_test):
        seen, unseen = encode(X_train, X_train).values, encode(X_test, X_train).values
        cut = lab["one_cut"].fit(seen, y_train).predict(unseen)
        boosted = boosting.fit(seen, y_train).predict_proba(unseen)[:, 1] >= 1 / 11
        extra = lab["prices"](y_test, cut) - lab["prices"](y_test, boosted)
        is_luck = extra.mean() <= 2 * extra.std() / len(extra) ** 0.5
        return cut[y_test == 1].sum(), cut[y_test == 0].sum(), extra.mean(), is_luck

    found, alarms, extra, is_luck = np.transpose([outcome(*lab["split"](s)) for s in OTHER_SEEDS])
    shown = outcome(*(lab[name] for name in ("X_train", "X_test", "y_train", "y_test")))
    for figure, others in zip(shown, (found, alarms, extra), strict=False):
        assert_typical(figure, others)
    assert extra.mean() > 0
    assert 0.75 <= is_luck.mean() <= 0.85
