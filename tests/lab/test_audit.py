import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as bundled

from lecturekit import datasets, lab, set_language
from tests.lab.sheets import TABLE, answers, csv, dates, visits, workbook

VISITS = visits(patients=100)
NAMELESS = VISITS.drop(columns="patient")
# Too noisy for the rows to look alike.
NOISY = visits(patients=100, noise=3)
DATED = TABLE.assign(day=dates(np.arange(200)[::-1]))
BUYS = TABLE["buys"] == "yes"
NO_GROUPS = {"group": False}
NO_TIME = {"time": False}
TRUSTED = {"known_in_advance": ["later"]}


def with_leak(noise):
    rng = np.random.default_rng(0)
    table = visits(patients=400, each=1).drop(columns="patient")
    return table.assign(later=(table["buys"] == "yes") + rng.normal(0, noise, 400).round(2))


ASKED = {
    "an identifier": (NOISY, "'patient' looks like an identifier", NO_GROUPS),
    "a name": (
        NOISY.assign(patient="Dr. " + NOISY["patient"].astype(str)).rename(
            columns={"patient": "x"}
        ),
        "same value in 'x'",
        NO_GROUPS,
    ),
    "a number that is named otherwise": (
        NOISY.rename(columns={"patient": "x"}),
        "same value in 'x'",
        NO_GROUPS,
    ),
    "near copies": (NAMELESS, "near copies", NO_GROUPS),
    "twenty near copies": (
        visits(patients=60, each=20).drop(columns="patient"),
        "near copies",
        NO_GROUPS,
    ),
    "visits in a row": (
        NOISY.sort_values("patient").drop(columns="patient"),
        "Neighbouring lines",
        NO_GROUPS,
    ),
    "a date": (DATED, "set `time` = 'day'", NO_TIME),
    "a year": (TABLE.assign(Year=2015 + TABLE.index % 8), "set `time` = 'Year'", NO_TIME),
    "the answer in other words": (TABLE.assign(later=TABLE["buys"] + "!"), "'later'", TRUSTED),
    "the answer in a code": (
        TABLE.assign(later=np.where(BUYS, 2, 1 + TABLE.index % 2 * 2)),
        "'later'",
        TRUSTED,
    ),
    "a noisy leak": (with_leak(0.45), "'later'", TRUSTED),
    "filled in for some positives": (
        with_leak(9).eval("later = later.where((buys == 'yes') & (a > -0.5))")[:330],
        "'later'",
        TRUSTED,
    ),
}


@pytest.mark.parametrize("case", ASKED)
def test_the_lab_asks_and_takes_no_for_an_answer(read, case):
    table, question, no = ASKED[case]
    data = read(csv(table))
    with pytest.raises(lab.TableError, match=re.escape(question)) as caught:
        lab.audit(data)
    assert f"`{next(iter(no))}` = " in str(caught.value)
    X, y, units = lab.audit(data, **no)
    assert X.shape == data.X.shape
    assert (y.tolist(), list(units)) == (data.y.tolist(), [])


def test_leaving_a_column_out_does_not_answer_the_question_and_all_come_at_once(read):
    table = NOISY.assign(day=dates(NOISY.index), sent=NOISY["buys"])
    data = read(csv(table), kinds={"patient": "left out", "day": "left out"})
    with pytest.raises(lab.TableError, match=r"(?s)`group`.*\n\n.*`time`.*\n\n.*'sent'"):
        lab.audit(data)


def test_seasons_bring_the_question_of_time_alone_and_denying_it_brings_that_of_groups(read):
    days = np.arange(200)
    seasons = TABLE.assign(day=dates(days), buys=np.where(days // 10 % 2, "yes", "no"))
    data = read(csv(seasons))
    with pytest.raises(lab.TableError, match="`time`") as caught:
        lab.audit(data)
    assert "`group`" not in str(caught.value)
    with pytest.raises(lab.TableError, match="`group`"):
        lab.audit(data, time=False)


def test_the_near_copies_that_it_names_are_one_patient(read):
    with pytest.raises(lab.TableError) as caught:
        lab.audit(read(csv(NAMELESS)))
    lines = np.array(re.search(r"lines (\d+), (\d+)", str(caught.value)).groups(), int)
    assert VISITS["patient"][lines - 2].nunique() == 1


def labelled(X, y):
    return pd.DataFrame(X).add_prefix("x").assign(buys=np.where(y, "yes", "no"))


def from_scikit_learn(name, is_positive):
    X, y = getattr(bundled, f"load_{name}")(return_X_y=True)
    return labelled(X, is_positive(y))


def from_the_package(loader, target, label):
    table = pd.read_csv(loader().path)
    return labelled(table.drop(columns=target), table[target] == label)


ORDINARY = {
    "people": lambda: TABLE,
    "with a customer's number": lambda: TABLE.assign(customer_id=np.arange(200) * 7919 % 10007),
    "sorted by the label": lambda: TABLE.sort_values("buys"),
    "sorted by a feature": lambda: TABLE.sort_values("income"),
    "tumours": lambda: from_the_package(datasets.load_breast_cancer, "diagnosis", "malignant"),
    "penguins": lambda: from_the_package(datasets.load_penguins, "species", "Chinstrap"),
    "iris": lambda: from_scikit_learn("iris", lambda y: y == 1),
    "wine": lambda: from_scikit_learn("wine", lambda y: y == 1),
    "diabetes": lambda: from_scikit_learn("diabetes", lambda y: y > 140),
    "digits": lambda: from_scikit_learn("digits", lambda y: y == 8),
    "moons": lambda: labelled(*bundled.make_moons(500, noise=0.25, random_state=0)),
    "a short survey": lambda: answers(0, 1000, 3, 3),
    "a long survey": lambda: answers(1, 500, 8, 5),
    "yes or no": lambda: answers(2, 500, 12, 2),
}


@pytest.mark.parametrize("case", ORDINARY)
def test_an_ordinary_table_is_not_pestered(read, case):
    table = ORDINARY[case]()
    X, _y, units = lab.audit(read(csv(table), decimal="."))
    assert len(X) >= 0.99 * len(table)
    assert units.empty


@pytest.mark.parametrize("save", [csv, lambda table: workbook(a=table)])
def test_groups_are_the_patients_however_their_names_are_typed(read, save):
    names = "Anna " + VISITS["patient"].astype(str)
    typed = names.mask(VISITS.index % 3 == 0, names.str.upper() + " ")
    X, _y, units = lab.audit(read(save(VISITS.assign(patient=typed))), group="Patient")
    assert units["group"].tolist() == pd.factorize(VISITS["patient"])[0].tolist()
    assert list(X) == list("abcdef")


def test_several_columns_may_tell_the_group_together(read):
    table = NAMELESS.assign(ward=VISITS["patient"] // 10, bed=VISITS["patient"] % 10)
    _X, _y, units = lab.audit(read(csv(table)), group=["ward", "bed"])
    assert units["group"].tolist() == pd.factorize(VISITS["patient"])[0].tolist()


def test_periods_follow_the_dates_and_never_cut_one(read):
    days = np.random.default_rng(0).integers(70, size=200)
    X, _y, units = lab.audit(
        read(csv(TABLE.assign(day=dates(days).strftime("%d.%m.%Y")))), time="day"
    )
    by_day = units["period"].groupby(days)
    assert by_day.nunique().eq(1).all()
    assert by_day.first().is_monotonic_increasing
    assert 30 <= units["period"].nunique() <= 40
    assert "day" not in X


REFUSED = {
    "no such column": (VISITS, {"group": "person"}, "`group` names 'person'"),
    "True is no column": (DATED, {"time": True}, "`time` names 'True'"),
    "the wrong column": (VISITS.assign(visit=VISITS.index), {"group": "visit"}, "right column"),
    "patients across periods": (VISITS.assign(day=dates(VISITS.index)), {"time": "day"}, "`group`"),
    "a few groups": (TABLE.fillna({"city": "Oslo"}), {"group": "city"}, "too few parts: 4"),
    "a few times": (TABLE.assign(year=TABLE.index % 3), {"time": "year"}, "too few parts: 3"),
    "no group": (
        VISITS.replace({"patient": {VISITS["patient"][0]: None}}),
        {"group": "patient"},
        "line 2",
    ),
    "no time": (DATED.assign(day=DATED["day"].mask(DATED.index == 5)), {"time": "day"}, "line 7"),
    "words for a time": (TABLE, {"time": "city"}, "dates or numbers"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_setting_that_cannot_work_is_refused_with_its_cause(read, case):
    table, settings, cause = REFUSED[case]
    with pytest.raises(lab.TableError, match=re.escape(cause)):
        lab.audit(read(csv(table)), **settings)


def test_the_russian_advice_on_a_leak_can_be_pasted(read):
    set_language("ru")
    content = csv(with_leak(0))
    with pytest.raises(lab.TableError, match=re.escape("`kinds` = {'later': 'исключён'}")):
        lab.audit(read(content))
    assert list(lab.audit(read(content, kinds={"later": "исключён"}))[0]) == list("abcdef")
