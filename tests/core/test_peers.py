"""Point values and classic intervals, against pROC, yardstick, cutpointr, epiR and R itself."""

import math

import pytest
from peers import cases, close, evaluation

import cutline

pytestmark = pytest.mark.parametrize("case", cases("peers.json", "binary"))


def value(case, name, default=None):
    return case["values"].get(name, {"value": default})["value"]


def assert_at_thresholds(whole, rows):
    for row in rows:
        at = whole.at(row["threshold"])
        for name in row.keys() - {"threshold", "counts_if_strictly_greater"}:
            assert at[name] == close(row[name]), name


def test_point_values(case):
    whole = evaluation(case["input"])
    for name in {"roc_auc", "average_precision", "brier", "log_loss"} & case["values"].keys():
        assert whole[name] == close(value(case, name))
    assert len(whole.sweep()) == value(case, "size")["distinct_scores"] + 1
    assert_at_thresholds(whole, value(case, "at_threshold"))
    strict = evaluation(case["input"], exclusive=True)
    for row in value(case, "at_threshold"):
        assert strict.at(row["threshold"]).confusion.to_dict() == row["counts_if_strictly_greater"]
    for name, curve in value(case, "roc_curve", {}).items():
        assert whole.sweep()[name].tolist() == close(curve)
    for part in value(case, "partial_auc"):
        span = "({}={}..{})".format(part["focus"], *part["range"])
        assert whole[f"partial_auc{span}"] == close(part["raw"])
        standardized = whole[f"partial_auc_standardized{span}"]
        assert (
            standardized < 0.5
            if part["mcclish"] is None
            else standardized == close(part["mcclish"])
        )
    if weighted := value(case, "weighted"):
        whole = evaluation(case["input"], weights=case["input"]["weight"])
        assert_at_thresholds(whole, weighted["at_threshold"])
        for name in weighted.keys() - {"at_threshold"}:
            assert whole[name] == close(weighted[name])
        if brier := value(case, "weighted_brier"):
            assert whole["brier"] == close(brier)


def bounds(estimate):
    return [estimate.low, estimate.high]


def test_intervals(case):
    whole = evaluation(case["input"])
    for level in (90, 95):
        found = whole.interval("roc_auc", "delong", confidence=level / 100)
        assert bounds(found) == close(value(case, "delong")[f"ci{level}"])
    for row in value(case, "intervals"):
        at = whole.at(row["threshold"])
        for name in row.keys() - {"threshold"}:
            assert bounds(at.interval(name)) == close(row[name]["wilson"])
            assert bounds(at.interval(name, "exact")) == close(row[name]["clopper_pearson"])
    for row in value(case, "likelihood_ratios"):
        for name in row.keys() - {"threshold"}:
            found, expected = whole.at(row["threshold"]).interval(name), row[name]
            if expected is None or expected["ci95"] is None or None in expected["ci95"]:
                assert math.isnan(found.value) or found.low < found.high
            else:
                assert [found.value, *bounds(found)] == close(
                    [expected["estimate"], *expected["ci95"]]
                )


def test_optima(case):
    whole = evaluation(case["input"], fp_cost=1, fn_cost=5)
    goals = {name: {"maximize": name} for name in ("youden", "f1", "accuracy", "kappa")} | {
        "sens_times_spec": {"maximize": "g_mean"},
        "cost_fp1_fn5": {"minimize": "cost"},
        "closest_topleft": {"minimize": "top_left"},
        "max_sens_with_spec_at_least_0.9": {"maximize": "recall", "require": "specificity >= 0.9"},
        "max_spec_with_sens_at_least_0.9": {"maximize": "specificity", "require": "recall >= 0.9"},
    }
    optima = {name: each["optima"] for name, each in value(case, "cutpoints").items()}
    for name, points in (*optima.items(), *value(case, "best_coords").items()):
        choice = whole.choose(**goals[name], guarantee=False)
        counts = choice.observed.confusion.to_dict()
        assert counts in [{cell: point[cell] for cell in counts} for point in points], name
        printed = str(choice).splitlines()[0].split()[-1]
        assert evaluation(case["input"], threshold=printed).confusion.to_dict() == counts


def test_calibration_and_net_benefit(case):
    whole = evaluation(case["input"])
    if not case["input"].get("probability"):
        with pytest.raises(cutline.InputError, match="needs probabilities"):
            whole.calibration()
        return
    fit, expected = whole.calibration(), value(case, "calibration")
    for name, key in (
        ("slope", "slope"),
        ("intercept", "in_the_large"),
        ("joint_intercept", "intercept"),
    ):
        found = fit.interval(name, "wald")
        assert getattr(fit, name).value == found.value
        assert found.value == pytest.approx(expected[key], rel=1e-6, abs=1e-7)
        assert (found.high - found.value) / 1.959963984540054 == close(expected[f"{key}_se"], 1e-5)
    for strategy, bins in value(case, "calibration_bins").items():
        table = whole.calibration(strategy=strategy).table
        assert table["observed"].tolist() == close(bins["observed"])
        assert table["predicted"].tolist() == close(bins["mean_score"])
    rows = value(case, "net_benefit")
    table = whole.net_benefit([row["threshold"] for row in rows])
    for ours, theirs in (
        ("net_benefit", "model"),
        ("treat_all",) * 2,
        ("interventions_avoided",) * 2,
    ):
        assert table[ours].tolist() == close([row[theirs] for row in rows])
