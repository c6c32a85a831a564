"""The figures that the tutorials print. Their thresholds use `>`."""

import numpy as np
import pytest
from peers import SHARED, cases, close

import cutline

# These describe the tutorials' own models and tables, or scikit-learn's stand-in for 0/0.
NOT_EVALUATIONS = ("first_", "precision_zero_division_as_0")


def roc_corners(sweep):
    """As scikit-learn draws the curve: from the top, without points inside a straight run."""
    tp, fp = sweep["tp"][-2::-1], sweep["fp"][-2::-1]
    bends = np.r_[True, (np.diff(tp, 2) != 0) | (np.diff(fp, 2) != 0), True]
    keep = np.r_[0, bends.nonzero()[0] + 1]
    return {name: sweep[name][::-1][keep] for name in ("threshold", "fpr", "tpr")}


def on_curve(name, evaluation):
    sweep = evaluation.sweep()
    start, corners = np.flatnonzero(sweep["recall"] == 1)[-1], roc_corners(sweep)
    steps = np.diff(sweep["precision"][:-1])
    known = {
        "pr_curve_threshold_count": len(sweep) - 1,
        "pr_curve_cut_threshold_count": len(sweep) - 1 - start,
        "roc_curve_point_count": len(corners["tpr"]),
        "roc_curve_thresholds_after_first": corners["threshold"][1:],
        "precision_falls_as_threshold_rises": {"steps": (steps < 0).sum(), "of": len(steps)},
    }
    column = name.rpartition("_")[2]
    if name in known:
        return known[name]
    if name.startswith("pr_curve_cut_every"):
        return sweep[column][start:-1:17]
    return corners[column][1::10] if "sample" in name else corners[column]


def reproduce(figure, path):
    name, threshold = figure["name"], figure.get("threshold")
    if "curve" in name or "falls" in name:
        return on_curve(name, cutline.evaluate("label", "score", data=path))
    if name in ("best_f1", "precision_recall_crossing"):
        evaluation = cutline.evaluate("label", "score", data=path)
        chosen = evaluation.choose("f1" if name == "best_f1" else "break_even").observed
        scores = evaluation.sweep()["threshold"]
        lowest = scores[scores >= chosen.threshold][0]
        return {key: lowest if key == "score_at_least" else chosen[key] for key in figure["value"]}
    if name.endswith("_class_0_positive"):
        options = {"positive": 0, "lower_is_positive": True, "threshold": threshold}
        return cutline.metric(
            name.removesuffix("_class_0_positive"), "label", "score", data=path, **options
        )
    evaluation = cutline.evaluate("label", "score", data=path, threshold=threshold, exclusive=True)
    if name == "confusion":
        return np.array(
            [[evaluation["tn"], evaluation["fp"]], [evaluation["fn"], evaluation["tp"]]]
        )
    if name.startswith("report_"):
        (row,) = (r for r in evaluation.per_class.rows() if str(r["class"]) == figure["row"])
        return (
            row["support"] if "support" in name else [row[k] for k in ("precision", "recall", "f1")]
        )
    if threshold is not None:
        assert evaluation.sweep([threshold], [name])[name][0] == close(figure["value"])
    return evaluation[name]


@pytest.mark.parametrize(
    "case",
    [p for p in cases("worked_examples.json", "cases") if p.id not in ("binarizer", "pima_table")],
)
def test_every_figure(case):
    figures = [each for each in case["figures"] if not each["name"].startswith(NOT_EVALUATIONS)]
    assert figures
    for figure in figures:
        expected = (
            np.array(figure["value"]) if isinstance(figure["value"], list) else figure["value"]
        )
        assert reproduce(figure, SHARED / case["file"]) == close(expected), figure


def test_a_score_equal_to_an_exclusive_threshold_is_negative():
    assert cutline.Rule(0.3, ">").apply([1, -1, 0.3, 0.4]).tolist() == [1, 0, 0, 1]
