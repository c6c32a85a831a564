"""A two-by-two table, against epiR. tests/data/epi_tests.R froze its values."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import cutline
from benchmarks.simulation.two_by_two import coverage

CASES = json.loads((Path(__file__).parents[1] / "data/epi_tests.json").read_text())["cases"]
COUNTS = {"tp": 90, "fp": 20, "fn": 10, "tn": 180}
TYPED = ["table", "--tp", 90, "--fp", 20, "--fn", 10]


@pytest.mark.parametrize("method", ["exact", "wilson"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["counts"]))
def test_values_and_intervals_are_those_of_epir(case, method):
    found = cutline.from_counts(**case["counts"]).to_dict(interval=method)["metrics"]
    for name, theirs in case[method].items():
        ours, theirs = (
            [float(found[name][p]) for p in ("value", "low", "high")],
            [*map(float, theirs)],
        )
        if 0 in case["counts"].values() and name.startswith(("lr_", "diagnostic")):
            assert ours[0] == pytest.approx(theirs[0])
            assert ours[1] < ours[2]  # where the log scale gives no interval, or a poor one
        else:
            assert ours == pytest.approx(theirs, rel=1e-7, abs=1e-12)


def test_predictive_values_follow_bayes_at_a_stated_prevalence():
    result = cutline.from_counts(**COUNTS, prevalence=0.05)
    assert result["ppv"] == pytest.approx(0.045 / (0.045 + 0.095))
    assert result["npv"] == pytest.approx(0.855 / (0.855 + 0.005))
    assert result.confusion.to_dict() == COUNTS


@pytest.mark.parametrize("prevalence", [None, 0.1])
@pytest.mark.parametrize("case", [(200, 60, 0.6, 0.95), (50, 100, 0.85, 0.7)])
def test_ratios_and_predictive_values_cover(case, prevalence):
    """In the first, one table in twenty has no false positive."""
    assert all(0.93 <= share <= 0.98 for share in coverage(*case, prevalence).values())


def test_it_is_the_evaluation_of_the_same_rows():
    labels, predicted = (
        np.repeat(each, [*COUNTS.values()]) for each in ([1, 0, 1, 0], [1, 1, 0, 0])
    )
    of_rows, of_counts = (
        cutline.evaluate(labels, predicted=predicted),
        cutline.from_counts(**COUNTS),
    )
    assert of_counts.summary() == of_rows.summary()
    assert cutline.check(of_counts, "sensitivity >= 0.8").passed
    assert "four counts" in of_counts.methods()
    assert "Each row stood" not in of_counts.methods()
    with pytest.raises(cutline.InputError, match="in which cases two tests agree"):
        cutline.check(
            of_counts, "recall >= baseline - 0.05", baseline=cutline.from_counts(**COUNTS)
        )


@pytest.mark.parametrize("cells", range(1, 15))
def test_any_cells_may_be_empty(cells):
    counts = {name: size * (cells >> at & 1) for at, (name, size) in enumerate(COUNTS.items())}
    result = cutline.from_counts(**counts)
    assert result.confusion.to_dict() == counts
    assert math.isnan(result["recall"]) == (counts["tp"] + counts["fn"] == 0)
    assert "nan" not in result.summary(style="clinical", interval="exact")


def test_huge_counts_stay_exact():
    huge = {name: size * 10**9 + 1 for name, size in COUNTS.items()}
    result = cutline.from_counts(**huge)
    assert result.confusion.to_dict() == huge
    assert result["mcc"] == pytest.approx(16000 / math.sqrt(110 * 190 * 100 * 200))
    assert f"{huge['tp']:,}/100,000,000,002" in result.summary(style="clinical", interval="exact")
    with pytest.raises(cutline.InputError, match="more than the limit"):
        cutline.from_counts(**COUNTS | {"tn": 10**400})


@pytest.mark.parametrize("bad", [-1, 2.5, math.nan, math.inf, True, None, "9", [9]])
def test_a_bad_count_is_named(bad):
    with pytest.raises(cutline.InputError, match=r"fn= \(--fn\) is a number of cases"):
        cutline.from_counts(**COUNTS | {"fn": bad})


def test_the_command(cli):
    status, printed, _ = cli(*TYPED, "--tn", "1,800", "--json", "--prevalence", "5%")
    assert (status, json.loads(printed)["confusion"]["tn"]) == (0, 1800)
    for bad in ("-3", "1.800", "1,80", "90%"):
        status, _, error = cli(*TYPED, "--tn", bad)
        assert (status, "(--tn) is a number of cases" in error) == (2, True)
    assert "All four counts are zero" in cli("table", *(f"--{cell}=0" for cell in COUNTS))[2]


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("cells", range(1, 16))
def test_nothing_is_said_of_columns_or_class_names(cells, lang):
    counts = {name: 9 * (cells >> at & 1) for at, name in enumerate(COUNTS)}
    result = cutline.from_counts(**counts)
    text = result.summary(lang, style="clinical") + result.methods(lang, style="clinical")
    assert [word for word in ('"1"', '"0"', "--", "choose", "AUC") if word in text] == []


def test_findings_name_the_right_side():
    found = [each.message for each in cutline.from_counts(tp=0, fp=0, fn=10, tn=50).findings]
    assert found[:3] == [
        "The test is never positive.",
        "Accuracy (0.8333) is no better than calling every case negative (0.8333).",
        "There are few positive cases (10), so the figures are rough.",
    ]


def test_a_likelihood_ratio_is_asked_for_as_it_is_printed(cli):
    result = cutline.from_counts(tp=90, fp=20, fn=10, tn=180)
    assert (result["LR+"], result["LR-"]) == pytest.approx((0.9 / 0.1, 0.1 / 0.9))
    assert cutline.check(result, ["LR+ >= 5", "LR- <= 0.3"]).passed
    assert "Negative likelihood ratio" in cli(*TYPED, "--tn=180", "--metrics=lr+,lr-")[1]
