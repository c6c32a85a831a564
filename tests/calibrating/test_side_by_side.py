"""Calibration by slice, model, class and label, and as metrics."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import cutline

RNG = np.random.default_rng(5)
X = RNG.normal(-1, 1.3, 900)
TABLE = pd.DataFrame(
    {
        "y": RNG.random(900) < expit(X),
        "good": expit(X),
        "bad": expit(1.6 * X + 1.5),
        "site": RNG.choice(list("abc"), 900),
    }
)


def figures(fit):
    return [fit.observed_over_expected, fit.slope, fit.ici, fit.e90]


def alone(labels, scores):
    return figures(cutline.evaluate(labels, scores).calibration())


def test_each_model_and_slice_is_that_of_its_own_rows():
    both = cutline.compare("y", ["good", "bad"], data=TABLE, by="site").calibration()
    rows = TABLE[TABLE.site == "b"]
    assert figures(both["bad"].slices["b"]) == alone(rows.y, rows.bad)
    assert both.off == ("bad",)
    assert both.findings[0].values["names"] == ["bad"]
    assert both.to_frame().ici.tolist() == [both[name].ici.value for name in both]


def test_classes_are_taken_against_the_rest_and_the_top_one_against_being_right():
    scores = RNG.dirichlet([1, 1, 1], 500)
    labels = (RNG.random((500, 1)) > scores.cumsum(1)).sum(1)
    found = cutline.evaluate(labels, scores).calibration()
    assert figures(found[2]) == alone(labels == 2, scores[:, 2])
    assert figures(found.top) == alone(labels == scores.argmax(1), scores.max(1))
    several = cutline.evaluate(np.c_[labels == 0, labels == 1], scores[:, :2]).calibration()
    assert figures(several[1]) == figures(found[1])


def test_counts_are_repeated_rows_and_direction_is_a_mirror():
    counts = RNG.integers(1, 4, 900)
    repeated = alone(TABLE.y.repeat(counts), TABLE.bad.repeat(counts))
    for evaluation in (
        cutline.evaluate(TABLE.y, TABLE.bad, counts=counts),
        cutline.evaluate(TABLE.y, 1 - TABLE.bad, counts=counts, lower_is_positive=True),
    ):
        for found, expected in zip(figures(evaluation.calibration()), repeated, strict=True):
            assert [*found][:3] == pytest.approx([*expected][:3], rel=1e-4)


def test_they_are_metrics_and_two_sided_requirements():
    good, bad = (cutline.evaluate("y", name, data=TABLE, by="site") for name in ("good", "bad"))
    assert bad["O/E"] == pytest.approx(TABLE.y.sum() / TABLE.bad.sum())
    assert bad.interval("slope") == bad.calibration().slope
    assert cutline.check(good, "0.5 <= slope <= 2 and -1 < intercept < 1").status == "passed"
    assert cutline.check(good, "0.99 <= slope <= 1.01").status == "inconclusive"
    failed = cutline.check(bad, "1.25 >= observed_over_expected >= 0.8").to_frame()
    assert set(failed[failed.status == "failed"].requirement) == {"observed_over_expected >= 0.8"}
    assert len(failed) == 8
    (difference, _) = cutline.compare("y", ["good", "bad"], data=TABLE, metrics="slope").differences
    assert difference["value"] == pytest.approx(good["slope"] - bad["slope"])
    with pytest.raises(cutline.InputError, match="requirement"):
        cutline.check(good, "0.5 <= slope >= 2")


def test_dropped_rows_that_differ_leave_a_check_open():
    scores = TABLE.good.mask(TABLE.y & (TABLE.site == "a"))
    evaluation = cutline.evaluate(TABLE.y, scores, drop_missing=True)
    assert cutline.check(evaluation, "oe <= 0.95").status == "inconclusive"
    assert evaluation.recalibrate().verdict == "inconclusive"


def test_the_command_takes_slices_and_models(cli, tmp_path):
    TABLE.to_csv(path := tmp_path / "t.csv", index=False)
    asked = ("calibration", path, "--label", "y", "--by", "site", "--score")
    record = json.loads(cli(*asked, "good,bad", "--json")[1])
    assert [len(each["slices"]) for each in record["members"]] == [3, 3]
    assert "Calibration by slice" in cli(*asked, "bad", "-o", tmp_path / "t.xlsx")[1]
    assert "ICI" in pd.read_excel(tmp_path / "t.xlsx", header=None, engine="openpyxl").to_string()
    assert cli(*asked, "good,bad", "--thresholds", "0.1")[0] == 2


def test_the_plot_has_a_curve_for_each_slice_and_the_risks_below():
    ax = cutline.evaluate("y", "bad", data=TABLE, by="site").plot("calibration")
    assert [text.get_text() for text in ax.get_legend().get_texts()][:3] == [
        f"site={each}" for each in "abc"
    ]
    assert sum(np.nanmax(line.get_ydata()) < 0 for line in ax.lines) == 3
    assert min(ax.get_yticks()) == 0


def test_the_plot_names_grades_where_their_names_fit():
    risks = {"A": 0.2, "B": 0.5, "AA": 0.1}
    table = TABLE.assign(grade=np.resize(list(risks), 900))
    table = table.assign(p=table.grade.map(risks), long="Grade " + table.grade)
    ax = cutline.evaluate("y", "p", data=table, by="grade").plot("calibration")
    assert {each.get_text(): each.get_position()[0] for each in ax.get_xticklabels()} == risks
    ax = cutline.evaluate("y", "p", data=table, by="long").plot("calibration")
    assert not any("A" in each.get_text() for each in ax.get_xticklabels())


def test_a_check_of_calibration_alone_speaks_of_no_threshold_or_audit():
    evaluation = cutline.evaluate("y", "good", data=TABLE)
    alone, mixed = (
        cutline.check(evaluation, ["slope >= 0.99", "slope <= 1.01", *more]).summary()
        for more in ([], ["recall >= 0.01"])
    )
    for words in ("flags good >= 0.5", "cutline audit"):
        assert (words in alone, words in mixed) == (False, True)
