import re
from statistics import NormalDist

import numpy as np
import pytest
from sklearn.metrics import fbeta_score

from lecturekit import explore

Y = np.array([1, 1, 0, 1, 0, 1, 0, 0, 0, 0])
SCORES = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1])


def readings(explorer):
    return dict(re.findall(r"<span>(.*?): <b>(.*?)</b>", explorer.widget.children[-2].value))


def pictures(explorer):
    return [bytes(image.value) for image in explorer.widget.children[-3].children]


def sweep(explorer, control=0, every=1):
    """Move a control from end to end, and give its text at each stop."""
    widget = explorer.widget.children[control]
    last = len(widget.options) - 1
    for index in [*range(0, last, every), last]:
        widget.index = index
        yield widget.label


def percent(text):
    return float(text.removesuffix("%")) / 100


@pytest.mark.parametrize(
    ("scores", "every"),
    [(SCORES, 2), (SCORES * 1e-9, 9), (SCORES * 100 + 1.7e9, 9), (SCORES * 0, 1)],
)
def test_threshold_counts_what_the_number_beside_the_slider_flags(scores, every):
    explorer, totals = explore.threshold(Y, scores), []
    for text in sweep(explorer, every=every):
        tp, fp = np.sum(scores[Y == 1] >= float(text)), np.sum(scores[Y == 0] >= float(text))
        assert readings(explorer) == {
            "precision": f"{tp / (tp + fp):.3f}" if tp + fp else "undefined",
            "recall": f"{tp / 4:.3f}",
            "false positive rate": f"{fp / 6:.3f}",
            "accuracy": f"{(tp + 6 - fp) / 10:.3f}",
            "counts": f"TP {tp}, FP {fp}, FN {4 - tp}, TN {6 - fp}",
        }
        totals.append(tp + fp)
    assert (totals[0], totals[-1]) == (10, 0)


def test_the_example_runs_from_everyone_to_nobody_and_every_panel_moves():
    explorer = explore.threshold()
    ends = [(readings(explorer), pictures(explorer)) for _ in sweep(explorer, every=99)]
    assert [numbers["precision"] for numbers, _ in ends] == ["0.250", "undefined"]
    assert all(first != last for first, last in zip(ends[0][1], ends[1][1], strict=True))


def test_word_labels_and_odd_names_change_no_number():
    words = np.where(Y, "ill", "well")
    named = explore.threshold(words, SCORES, pos_label="ill", class_names=["$a^$", "<b>здоров"])
    assert readings(named) == readings(explore.threshold(Y, SCORES))
    assert readings(explore.f_beta(words, SCORES, pos_label="ill")) == readings(
        explore.f_beta(Y, SCORES)
    )


@pytest.mark.parametrize(("direction", "shift"), [(1, 0), (-1, 0), (1, 1.7e9)])
def test_the_threshold_that_f_beta_shows_is_the_best(direction, shift):
    scores = direction * np.random.default_rng(0).normal(Y) + shift
    explorer = explore.f_beta(Y, scores)
    for text in sweep(explorer, every=5):
        beta, shown = float(text), readings(explorer)
        best = max(fbeta_score(Y, scores >= t, beta=beta) for t in scores)
        flagged = scores >= float(shown["best threshold"])
        assert fbeta_score(Y, flagged, beta=beta) == pytest.approx(best)
        assert shown["Fβ"] == f"{best:.3f}"
        assert shown["precision"] == f"{Y[flagged].mean():.3f}"
        assert shown["recall"] == f"{flagged[Y == 1].mean():.3f}"


def test_a_larger_beta_lowers_the_example_threshold():
    explorer = explore.f_beta()
    best = [float(readings(explorer)["best threshold"]) for _ in sweep(explorer)]
    assert (np.diff(best) < 0).all()


@pytest.mark.parametrize(("tpr", "fpr", "every"), [(0.9, 0.01, 1), (1, 0, 99), (0, 1, 99)])
def test_prevalence_follows_bayes_rule(tpr, fpr, every):
    explorer = explore.prevalence(tpr=tpr, fpr=fpr)
    for text in sweep(explorer, every=every):
        share = percent(text)
        found, alarms = share * tpr, (1 - share) * fpr
        expected = [found + 1 - share - alarms, found / (found + alarms), 1 - share]
        assert list(map(percent, readings(explorer).values())) == pytest.approx(expected, abs=6e-5)


def test_overlap_agrees_with_the_normal_distribution():
    explorer, normal = explore.overlap(), NormalDist()
    quantiles = [normal.inv_cdf(k / 4000) for k in range(1, 4000, 2)]
    for share in map(percent, sweep(explorer, control=1)):
        for gap in map(float, sweep(explorer, every=2)):
            # AP is the mean precision at the positives' own scores.
            found = share * np.array([normal.cdf(-z) for z in quantiles])
            alarms = (1 - share) * np.array([normal.cdf(-z - gap) for z in quantiles])
            expected = [normal.cdf(gap / 2**0.5), np.mean(found / (found + alarms))]
            assert list(map(float, readings(explorer).values())) == pytest.approx(
                expected, abs=7e-4
            )


def test_the_share_of_positives_moves_only_the_precision_recall_curve():
    explorer = explore.overlap()
    views = [pictures(explorer) for _ in sweep(explorer, control=1)]
    assert [len(set(panel)) for panel in zip(*views, strict=True)] == [1, 1, 3]


@pytest.mark.parametrize("make", [explore.threshold, explore.f_beta])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((Y,), "pass both"),
        ((Y, SCORES[1:]), "Lengths differ"),
        ((Y * 0, SCORES), "only one class"),
        ((Y + 1, SCORES), "pos_label"),
    ],
)
def test_bad_scores_are_named(make, arguments, message):
    with pytest.raises(ValueError, match=message):
        make(*arguments)


@pytest.mark.parametrize(
    ("rates", "message"),
    [({"tpr": 90}, "tpr must be"), ({"fpr": -1}, "fpr must be"), ({"tpr": 0, "fpr": 0}, "nobody")],
)
def test_bad_rates_are_named(rates, message):
    with pytest.raises(ValueError, match=message):
        explore.prevalence(**rates)
