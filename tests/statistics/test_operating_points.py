import pickle

import brute
import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve, roc_curve

import cutline

LABELS, SCORES = brute.binormal(5000)
WEIGHTS = np.random.default_rng(1).uniform(1, 3, 5000)


@pytest.mark.parametrize("scores", [SCORES, SCORES.round(1)], ids=["distinct", "tied"])
@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
def test_values_are_those_of_scikit_learns_curves(scores, weights):
    fpr, tpr, cuts = roc_curve(LABELS, scores, sample_weight=weights, drop_intermediate=False)
    precision, recall, _ = precision_recall_curve(LABELS, scores, sample_weight=weights)
    flagged = np.array([np.average(scores >= cut, weights=weights) for cut in cuts])
    rate = np.average(LABELS, weights=weights)
    expected = {
        "recall@precision=0.8": recall[precision >= 0.8].max(),
        "precision@recall=0.7": precision[recall >= 0.7].max(),
        "Sensitivity @ specificity = 90%": tpr[fpr <= 0.1].max(),
        "fpr@tpr=0.95": fpr[tpr >= 0.95].min(),
        "recall@flag_rate=0.2": tpr[flagged <= 0.2].max(),
        "precision@flag_rate=0.2": (tpr[1:] * rate / flagged[1:])[flagged[1:] >= 0.2].max(),
    }
    for name, value in expected.items():
        assert cutline.metric(name, LABELS, scores, weights=weights) == pytest.approx(value), name
        flipped = cutline.evaluate(LABELS, -scores, weights=weights, lower_is_positive=True)
        assert flipped.interval(name).value == pytest.approx(value), name


def test_the_interval_includes_the_noise_of_the_threshold():
    # Greenhouse and Mantel's variance, for a binormal gap of 1.5.
    rng, size = np.random.default_rng(0), 20_000
    labels = np.arange(2 * size) < size
    estimate = cutline.evaluate(labels, 1.5 * labels + rng.normal(size=2 * size)).interval(
        "tpr@tnr=0.95"
    )
    cut = stats.norm.ppf(0.95)
    recall, slope = stats.norm.sf(cut - 1.5), stats.norm.pdf(cut - 1.5) / stats.norm.pdf(cut)
    error = np.sqrt((recall * (1 - recall) + slope**2 * 0.05 * 0.95) / size)
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * error, rel=0.15)


def test_perfect_separation_leaves_room_for_a_miss():
    estimate = cutline.evaluate(np.arange(60) >= 30, np.arange(60)).interval("tpr@tnr=0.8")
    assert 0.85 < estimate.low < 0.94


def test_copies_within_a_cluster_add_no_information():
    labels, scores, name = LABELS[:500], SCORES[:500], "recall@fpr=0.2"
    _, low, high, _ = cutline.evaluate(labels, scores).interval(name)
    copies = cutline.evaluate(labels.repeat(9), scores.repeat(9), cluster=np.arange(4500) // 9)
    assert np.ptp([*copies.interval(name)][1:3]) == pytest.approx(high - low, rel=0.25)


def test_a_level_that_no_threshold_reaches_flags_nothing():
    evaluation = cutline.evaluate([1, 0, 1, 0], [1, 2, 3, 4]).showing("recall@precision=0.9")
    assert evaluation["recall@precision=0.9"] == 0
    assert "operating_point_not_reached" in [each.code for each in evaluation.findings]


def test_it_works_wherever_a_metric_is_named():
    name, shown = "sensitivity@specificity=0.9", "recall@specificity=0.9"
    evaluation = cutline.evaluate(LABELS, SCORES, by=np.arange(5000) % 2).showing(name)
    record, halves = evaluation.to_dict(), [slice(part, None, 2) for part in (0, 1)]
    assert [each["metrics"][shown]["value"] for each in record["slices"]] == [
        cutline.metric(name, LABELS[half], SCORES[half]) for half in halves
    ]
    assert "특이도 0.9에서의 재현율" in pickle.loads(pickle.dumps(evaluation)).summary("ko")
    assert cutline.check(evaluation, f"{name} >= 0.3 and recall@precision=70% > 0.1").passed
    assert cutline.check(evaluation, f"{name} >= 0.9").status == "failed"
    worse = cutline.evaluate(LABELS, SCORES[::-1])
    assert cutline.check(evaluation, f"{name} >= baseline + 0.2", baseline=worse).passed
    both = cutline.compare(LABELS, {"a": SCORES, "b": SCORES[::-1]}, metrics=name)
    assert (both.best, both.differences[0]["value"]) == ("a", evaluation[name] - worse[name])
    model = LogisticRegression().fit(SCORES[:, None], LABELS)
    assert cutline.scorer(name)(model, SCORES[:, None], LABELS) == evaluation[name]
    assert cutline.scorer("fpr@recall=0.8")(model, SCORES[:, None], LABELS) < 0


def test_matched_models_do_not_differ_in_what_was_matched():
    noisy = SCORES + np.random.default_rng(0).normal(0, 0.1, 5000)
    for match in ("recall=0.8", "recall"):
        both = cutline.compare(LABELS, {"a": SCORES, "b": noisy}, match=match, metrics="recall,fpr")
        recall, fpr = both.differences
        assert (recall["low"] < -0.005, recall["high"] > 0.005, fpr["high"] < 0) == (True,) * 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("recall@precision", "cannot be read"),
        ("recall@precision>=0.9", "cannot be read"),
        ("recall@precision=90", "from 0 to 1"),
        ("recall@precision=nan", "from 0 to 1"),
        ("auc@precision=0.9", "depend on the threshold"),
        ("specificity@precision=0.9", "same end"),
        ("recall@recall=0.5", "same end"),
        ("cost@recall=0.9", "use choose"),
        ("recal@precision=0.9", "Did you mean 'recall'"),
    ],
)
def test_refused_names(name, message):
    with pytest.raises(cutline.InputError, match=message):
        cutline.metric(name, LABELS, SCORES)


def test_a_report_may_show_nothing_else(cli, tmp_path):
    command = ["report", "examples/breast_cancer.csv", "--label", "diagnosis", "--score", "score"]
    options = ["--positive", "malignant", "--metrics", "tpr@tnr=0.9", "-o", tmp_path / "r.html"]
    assert cli(*command, *options)[0] == 0
    assert "at specificity 0.9" in (tmp_path / "r.html").read_text()


def test_several_classes_are_told_to_name_one():
    with pytest.raises(cutline.InputError, match=r"not one number\. Name one class"):
        cutline.metric("recall@precision=0.9_macro", [0, 1, 2], np.eye(3))
