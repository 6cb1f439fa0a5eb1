"""The lab's notebook on a student's own table: only its settings change."""

import contextlib
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, ttest_1samp
from sklearn.base import clone
from sklearn.metrics import brier_score_loss
from sklearn.preprocessing import FunctionTransformer

from lecturekit import datasets
from lecturekit.lab import TableError
from tests.book.typical import OTHER_SEEDS, assert_typical, assert_usual
from tests.lab.sheets import TABLE, csv, dates, people, russian, visits
from tools.pages import notebook

pytestmark = pytest.mark.slow


def run_cells(settings, language="en", whole=False, quick=False, until=None):
    """The lab's variables, and what it printed.

    Unless ``whole``, nothing is drawn. ``quick`` leaves only the one cut and a small forest,
    which is the model that best learns rows by heart.
    """
    cells = [cell for cell in notebook.stored("lab", language).cells if cell.cell_type == "code"]
    lab, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        for cell in cells:
            code = cell.source.removesuffix("plt.show()")
            is_extra = code != cell.source or cell.id == notebook.CHECKS
            if "derivation" in cell.metadata.get("tags", []) or (is_extra and not whole):
                continue
            if quick and "GridSearchCV(" in code:
                lab["forest"].set_params(n_estimators=8)
                lab["models"] = {name: lab["models"][name] for name in ("one cut", "forest")}
                continue
            exec(code.removesuffix('rules(models["tree"])') if quick else code, lab)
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

    def run(content, language="en", whole=False, quick=False, until=None, **changes):
        path.write_bytes(content)
        settings = {"path": str(path), "target": "buys", "pos_label": "yes", "cost_fn": 1}
        return run_cells(settings | changes, language, whole, quick, until)

    return run


PEOPLE = people(400)


@pytest.fixture(scope="module")
def clean(run):
    return run(csv(PEOPLE), whole=True)


def test_a_russian_file_in_the_russian_lab_gives_the_same_results(run, clean):
    lab = run(b"Title\r\n\r\n" + russian(PEOPLE), "ru", whole=True)
    assert np.array_equal(list(lab["p_held"].values()), list(clean["p_held"].values()))
    assert np.array_equal(lab["p_test"], clean["p_test"])
    assert lab["verdict"].startswith("Применяйте")
    assert "Quinlan" not in lab["printed"]


SHAPES = {
    "one category": TABLE[["city", "buys"]],
    "values seen once": TABLE.assign(word=pd.Series(["a"]), number=pd.Series([0.1])),
    "names that collide": TABLE.rename(
        columns={"age": "weight (missing)", "income": "<b>$ per $m^2"}
    ),
}


@pytest.mark.parametrize("case", SHAPES)
def test_tables_of_other_shapes_run_to_the_end(run, case):
    lab = run(csv(SHAPES[case]), whole=True)
    assert list(lab["X"]) == [name for name in SHAPES[case] if name != "buys"]
    assert lab["verdict"] in lab["printed"]
    assert not re.search(r"\bnan\b", lab["printed"])


def test_the_test_rows_have_no_say_in_any_choice(run, clean):
    table, rows = PEOPLE.copy(), clean["test"]
    table.loc[rows, "weight"] = 150 - table.loc[rows, "weight"]
    table.loc[rows, "income"] = 11000 - table.loc[rows, "income"]
    table.loc[rows, "city"] = "Сочи"
    lab = run(csv(table))
    assert np.array_equal(list(lab["p_held"].values()), list(clean["p_held"].values()))
    assert lab["verdict"].startswith("Keep the baseline")


def coin_tosses(kind, seed):
    """Flagging exactly breaks even at these costs, where luck is the likeliest to fool the lab."""
    share, cost_fn = [(0.5, 1), (0.25, 3)][seed % 2]
    table, settings = visits(seed, patients=100, share=share), {"cost_fn": cost_fn}
    if kind == "independent":
        return visits(seed, 500, each=1, share=share).drop(columns="patient"), settings
    if kind == "days":
        table = table.assign(day=dates(table["patient"])).drop(columns="patient")
        return table, settings | {"time": "day"}
    if kind == "patients over time":
        table["day"] = dates(table["patient"] + table.index % 30)
        settings["time"] = "day"
    return table, settings | {"group": "patient"}


@pytest.mark.parametrize("kind", ["independent", "patients", "days", "patients over time"])
def test_at_most_one_table_of_coin_tosses_in_twenty_gets_a_model(run, kind):
    verdicts = []
    for seed in range(20):
        table, settings = coin_tosses(kind, seed)
        verdicts.append(run(csv(table), quick=True, **settings)["verdict"])
    assert sum(verdict.startswith("Use") for verdict in verdicts) <= 1


def test_visits_stop_the_lab_since_a_random_split_would_recommend_a_model(run):
    content = csv(visits().drop(columns="patient"))
    with pytest.raises(TableError, match="`group`"):
        run(content)
    assert run(content, quick=True, group=False)["verdict"] == "Use the model: forest."


@pytest.mark.parametrize("settings", [{"time": False}, {"time": "day"}])
def test_a_real_pattern_is_recommended_and_no_split_shares_a_patient(run, settings):
    table = visits(noise=0.3)
    table["buys"] = np.where(
        table.eval("a + b").groupby(table["patient"]).transform("mean") > 0, "yes", "no"
    )
    table["day"] = dates(table["patient"] + table.index % 60)
    lab = run(csv(table), quick=True, group="patient", **settings)
    assert lab["verdict"].startswith("Use")
    train = table.iloc[lab["train"]]
    pairs = [(train.iloc[fit], train.iloc[held]) for fit, held in lab["folds"]]
    assert len(pairs) >= 4
    for fit, held in [*pairs, (train, table.iloc[lab["test"]])]:
        assert set(fit["patient"]).isdisjoint(held["patient"])
        assert (fit["day"].max() < held["day"].min()) == bool(settings["time"])


def test_flights_are_tested_on_the_last_months_once_the_delays_are_left_out(run):
    table = pd.read_csv(datasets.load_flights().path)[::6]
    content = csv(table.assign(buys=np.where(table["arr_delay"] >= 15, "yes", "no")))
    with pytest.raises(TableError, match=r"(?s)`time` = 'departure'.*'arr_delay'"):
        run(content)
    kinds = {"arr_delay": "left out", "dep_delay": "left out"}
    lab = run(content, quick=True, time="departure", kinds=kinds, cost_fn=3)
    assert table["departure"].iloc[lab["test"]].min() > "2013-09-25"
    assert table["departure"].iloc[lab["train"]].max() < "2013-10-05"
    assert lab["design_effect"](lab["y_test"]) > 3


def test_a_class_that_the_latest_rows_lack_is_refused(run):
    table = TABLE.sort_values("buys").assign(day=dates(np.arange(200)))
    with pytest.raises(TableError, match="too few groups or periods"):
        run(csv(table), time="day")


def test_the_interval_by_groups_is_students_on_the_groups_means(run):
    table = visits(patients=40)
    lab = run(csv(table), group="patient", quick=True)
    values = lab["X"]["a"]
    half = 1.96 * values.std(ddof=0) * np.sqrt(lab["design_effect"](values) / len(values))
    low, high = ttest_1samp(table.groupby("patient")["a"].mean(), 0).confidence_interval()
    assert half == pytest.approx((high - low) / 2)


@pytest.mark.parametrize(("k", "n"), [(0, 5), (35, 35), (81, 263)])
def test_wilsons_interval_is_scipys(clean, k, n):
    expected = binomtest(k, n).proportion_ci(method="wilson")
    assert clean["share"](pd.Series(np.arange(n) < k))[1:] == pytest.approx(expected, abs=1e-4)


def test_a_linear_pattern_gets_the_linear_model_and_a_tie_gets_the_simplest(run, clean):
    assert clean["verdict"] == "Use the model: logistic regression."
    table = PEOPLE.assign(buys=np.where(PEOPLE["age"] > 50, "yes", "no"))
    lab = run(csv(table), quick=True, known_in_advance=["age"])
    assert "simplest of: one cut, forest. The cut: age ≥ 50.5." in lab["printed"]


def test_it_says_when_the_costs_favour_flagging_everybody(run, clean):
    lab = run(csv(TABLE.assign(id=range(200))), quick=True, cost_fn=1000)
    in_order = rf"{re.escape(lab['verdict'])}.*Your costs make flagging everybody.*Remark\. id: "
    assert re.search(in_order, lab["printed"])
    assert "Your costs" not in clean["printed"]


def test_a_changed_lab_ends_on_one_sentence_and_its_recommendation(clean):
    for lab in clean, run_cells({"cost_fn": 1}, whole=True):
        assert lab["printed"].count("Your run differs") == 1
        assert f"which the text describes. {lab['verdict']} The cost" in lab["printed"]


def test_new_rows_are_scored_and_no_file_is_overwritten(run, tmp_path):
    new, scores = tmp_path / "new.csv", tmp_path / "scores.csv"
    content = csv(TABLE.assign(day=dates(np.arange(200))))
    new.write_bytes(russian(TABLE.loc[150:, ["city", "age", "weight", "income"]]))
    lab = run(content, quick=True, time="day", new_path=new, save_to=scores)
    saved = pd.read_csv(scores)
    assert saved["flag"].tolist() == lab["flagged"].tolist()
    assert saved["line"].tolist() == list(range(2, 52))
    assert "Not saved" in run(content, quick=True, time="day", save_to=scores)["printed"]
    assert pd.read_csv(scores).equals(saved)


def test_on_other_splits_arcsinh_helps_and_the_cut_does_as_shown():
    lab = run_cells({}, until="models")
    X, y, cut = lab["X"], lab["y"], lab["models"]["one cut"]
    bent = lab["models"]["logistic regression"]
    straight = clone(bent).set_params(prepare__numbers__functiontransformer=FunctionTransformer())

    def outcome(seed):
        train, test = lab["make_splits"](y, lab["units"], 4, seed)[-1]
        p_cut, p_bent, p_straight = (
            model.fit(X.iloc[train], y.iloc[train]).predict_proba(X.iloc[test])[:, 1]
            for model in (cut, bent, straight)
        )
        ill = y.iloc[test] == 1
        gain = 1 - brier_score_loss(ill, p_bent) / brier_score_loss(ill, p_straight)
        return (p_cut[ill] >= 0.5).sum(), (p_cut[~ill] >= 0.5).sum(), gain

    found, alarms, gain = np.transpose([outcome(seed) for seed in OTHER_SEEDS])
    for shown, others in zip(outcome(0), (found, alarms), strict=False):
        assert_typical(shown, others)
    assert_usual(gain > 0)
    assert gain.mean() > 0.1
