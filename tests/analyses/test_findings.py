import brute
import numpy as np
import pytest
from scipy.stats import beta

import cutline

LABELS, SCORES = brute.binormal(400, gap=1.5)


def codes(*arguments, **options):
    return {finding.code for finding in cutline.evaluate(*arguments, **options).findings}


def test_healthy_data_seldom_has_findings():
    noisy = [
        codes(*brute.binormal(rows, 0.35, 1.5, seed)) for rows in (200, 5000) for seed in range(30)
    ]
    assert sum(map(bool, noisy)) <= 1


@pytest.mark.parametrize(
    ("labels", "scores", "options", "code"),
    [
        (LABELS, 1 - SCORES, {}, "auc_below_half"),
        (LABELS, SCORES.round(), {}, "binary_scores"),
        (LABELS, SCORES * 0 + 0.7, {}, "constant_scores"),
        (LABELS[:30], SCORES[:30], {}, "few_positives"),
        (LABELS & False, SCORES, {}, "one_class"),
        (LABELS, SCORES * 9, {}, "no_threshold"),
        (LABELS, SCORES, {"threshold": 0}, "class_never_predicted"),
        (LABELS, SCORES, {"weights": np.r_[1e4, np.ones(399)]}, "uneven_weights"),
        (LABELS, SCORES**0.3, {}, "miscalibrated"),
        (LABELS, SCORES, {"cluster": np.arange(400) % 4}, "few_clusters"),
    ],
)
def test_each_cause_has_its_finding(labels, scores, options, code):
    evaluation = cutline.evaluate(labels, scores, **options)
    assert code in {finding.code for finding in evaluation.findings}
    assert f"[{code}]" in evaluation.summary("ko")


def test_infinite_log_loss_counts_its_rows():
    for scores, lower in (([0, 0, 1, 0.5, 0], False), ([1, 1, 0, 0.5, 1], True)):
        findings = cutline.evaluate([1, 1, 0, 1, 0], scores, lower_is_positive=lower).findings
        assert [f.values["rows"] for f in findings if f.code == "infinite_log_loss"] == [3]


def test_the_accurate_and_useless_model(shared):
    path = shared / "data/worked/digits_all_negative_1017.csv"
    record = cutline.evaluate("label", "score", data=path).to_dict()
    found = {finding["code"]: finding["message"] for finding in record["findings"]}
    assert {"no_better_than_majority", "class_never_predicted", "constant_scores"} < found.keys()
    assert "nothing is flagged: precision" in found["undefined_metric"]


def test_only_the_undersampled_model_is_miscalibrated(shared):
    path = shared / "data/nhanes_predictions.csv"
    models = ("logistic", "undersampled", "boosting")
    assert [m for m in models if "miscalibrated" in codes("Diabetes", m, data=path)] == [
        "undersampled"
    ]


def three_classes(found, missed, wrongly=0):
    """Two classes that are mostly told apart, and a third that is taken for the first."""
    pairs = {"aa": 900, "ab": 50, "bb": 400, "ba": 50, "cc": found, "ca": missed, "ac": wrongly}
    labels, predicted = zip(*np.repeat(list(pairs), list(pairs.values())).tolist(), strict=True)
    return cutline.evaluate(list(labels), predicted=list(predicted))


def test_a_class_that_is_mostly_missed_leads_the_findings(tmp_path):
    result = three_classes(found=38, missed=162, wrongly=100)
    missed, wrong = result.findings
    assert (missed.code, wrong.code) == ("class_mostly_missed", "class_mostly_wrong")
    assert (missed.values["labels"], missed.values["share"]) == (["c"], pytest.approx(0.81))
    assert missed.values["at_least"] == pytest.approx(beta.ppf(0.05 / 6, 162, 39))
    assert wrong.values["at_least"] == pytest.approx(beta.ppf(0.05 / 6, 100, 39))
    assert "is missed in 81% of its rows" in result.report(tmp_path / "r.html").read_text()


def test_a_small_class_that_is_mostly_missed_is_noted_as_unsettled():
    assert [each.code for each in three_classes(3, 13).findings] == ["class_may_be_missed"]
    assert not three_classes(100, 100).findings


def test_the_worst_findings_come_first():
    found = cutline.evaluate(LABELS[:40], 1 - SCORES[:40], threshold=1).findings
    order = [each.code for each in found]
    assert order[:2] == ["auc_below_half", "class_never_predicted"]
    assert "few_positives" in order[2:]


def test_a_slope_that_does_not_exist_is_not_quoted():
    result = cutline.evaluate([0] * 200 + [1] * 200, [0.8] * 200 + [0.9] * 200)
    (finding,) = (each for each in result.findings if each.code == "miscalibrated")
    assert finding.message.endswith("they average 0.85 where 0.50 are positive.")
    assert "nan" not in result.summary("ko")
