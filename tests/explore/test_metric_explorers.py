import numpy as np
import pytest
from lecturekit.course.explorers.moving_threshold import BETAS
from scipy.integrate import quad
from scipy.stats import norm
from sklearn import metrics as peer

from lecturekit import explore

Y = np.arange(90) % 3 // 2
SCORES = np.random.default_rng(0).normal(Y, 1).round(1)


@pytest.mark.parametrize("scores", [SCORES, 1e-9 * SCORES, 1e7 + SCORES, np.r_[1e6, SCORES[1:]]])
def test_threshold_counts_what_the_number_beside_the_slider_flags(reader, scores):
    at = reader(explore.threshold(Y, scores))
    for position in [0, 3, 4.37, 9.5, len(at.model.controls["at"].values) - 1]:
        text = at.do("at", "set", x=position).scene["controls"]["at"][1]
        flagged = scores >= float(text.replace("−", "-"))
        cells = [int(mark["text"]) for mark in at.marks(1, big=True)]
        assert cells == peer.confusion_matrix(Y, flagged).ravel().tolist()
        assert at["F₁"] == f"{peer.f1_score(Y, flagged):.3f}"
        assert at["accuracy"] == f"{peer.accuracy_score(Y, flagged):.3f}"
        [on_roc], [on_pr] = (at.marks(panel, action="at")[0]["at"] for panel in (2, 3))
        recall, precision = (
            flagged[Y == 1].mean(),
            peer.precision_score(Y, flagged, zero_division=1),
        )
        assert on_roc + on_pr == pytest.approx(
            [flagged[Y == 0].mean(), recall, recall, precision], abs=1e-3
        )


def test_the_matrix_and_the_histograms_are_laid_out_as_the_lessons_matrix(reader):
    at = reader("threshold")
    for panel in (0, 1):
        bottom, top = at.scene["panels"][panel]["y"]["limits"]
        names = [mark for mark in at.marks(panel, kind="text") if mark["text"][0].isalpha()]
        names.sort(key=lambda mark: (mark["at"][1] * (bottom - top), mark["at"][0]))
        assert [mark["text"][:2] for mark in names] == ["TN", "FP", "FN", "TP"]


def test_nobody_flagged_and_tied_scores_are_explained(reader):
    at = reader("threshold").set(at=1)
    assert (at["precision"], "Nobody" in at.scene["note"]) == ("undefined", True)
    for make in (explore.threshold, explore.auc_pairs):
        assert "tied" in reader(make([0, 1, 1], [0.4] * 3)).scene["note"]


def test_word_labels_change_no_number_and_keep_their_names(reader):
    words = np.array(["well", "ill"])[Y]
    at = reader(explore.threshold(words, SCORES, pos_label="ill", class_names=["Ill", "Well"]))
    assert at.scene["readings"] == reader(explore.threshold(Y, SCORES)).scene["readings"]
    assert [key["text"] for key in at.scene["panels"][0]["key"]] == ["Well", "Ill"]


@pytest.mark.parametrize("scores", [SCORES, -SCORES, SCORES + 1e6])
@pytest.mark.parametrize("beta", [0.1, 1.2, 10])
def test_the_threshold_that_f_beta_shows_is_the_best(reader, scores, beta):
    at = reader(explore.f_beta(Y, scores)).set(beta=beta)
    best = max(peer.fbeta_score(Y, scores >= t, beta=beta) for t in np.unique(scores))
    assert at["Fβ"] == f"{best:.3f}"
    assert peer.fbeta_score(Y, scores >= at.number("best threshold"), beta=beta) == pytest.approx(
        best
    )


def test_the_track_of_f_betas_knob_runs_through_each_best_point(reader):
    at = reader("f_beta")
    [knob] = at.marks(1, shape="knob")
    for beta, place in zip(BETAS, knob["track"], strict=True):
        at.set(beta=beta)
        assert place == pytest.approx([at.number("recall"), at.number("precision")], abs=0.001)


def test_one_score_past_another_changes_one_pair(reader):
    at = reader("auc_pairs")
    for x, right, ties in [(0.44, 23, 0), (0.45, 23, 1), (0.5, 24, 0)]:
        places, y = at.do("move", "drag", point=7, x=x).objects()
        assert (at.number("pairs in the right order"), at.number("ties, worth a half")) == (
            right,
            ties,
        )
        assert at["AUC"] == f"{peer.roc_auc_score(y, places[:, 0]):.3f}"
        assert len(at.marks(1, colour="green")[0]["lines"]) == right
    assert at.do("move", "drag", point=6, x=0.85).scene["met"]


@pytest.mark.parametrize(("tpr", "fpr"), [(0.9, 0.01), (1, 0), (0, 0.3)])
def test_prevalence_follows_bayes_rule(reader, tpr, fpr):
    at = reader(explore.prevalence(tpr=tpr, fpr=fpr))
    for share in [0.0001, 0.013, 0.5]:
        precision = share * tpr / (share * tpr + (1 - share) * fpr)
        assert at.set(share=share)["precision"] == f"{precision:.2%}"
        assert at.objects(1)[1].sum() == round(100 * precision)


@pytest.mark.parametrize(("gap", "share"), [(-1, 0.5), (0, 0.1), (1.3, 0.1), (4, 0.01)])
def test_overlap_agrees_with_the_normal_distribution(reader, gap, share):
    def precision_by_density(t):
        found = share * norm.sf(t - gap)
        return found / (found + (1 - share) * norm.sf(t)) * norm.pdf(t - gap)

    at = reader("overlap").set(gap=gap, share=share)
    assert at.number("AUC") == pytest.approx(norm.cdf(gap / 2**0.5), abs=6e-4)
    assert at.number("average precision") == pytest.approx(
        quad(precision_by_density, -9, 12)[0], abs=6e-4
    )


@pytest.mark.parametrize("make", [explore.threshold, explore.f_beta, explore.auc_pairs])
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


@pytest.mark.parametrize(("tpr", "fpr", "message"), [(90, 0.1, "tpr"), (0, 0, "flags nobody")])
def test_bad_rates_are_named(tpr, fpr, message):
    with pytest.raises(ValueError, match=message):
        explore.prevalence(tpr=tpr, fpr=fpr)
