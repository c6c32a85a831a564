"""Intervals and verdicts on partly labelled tables. The limits allow for the repeats' own luck."""

import pandas as pd
import pytest

import cutline
from benchmarks.simulation import partly, partly_power
from benchmarks.simulation.partly import COMMON
from benchmarks.simulation.promises import rates


@pytest.mark.parametrize("pattern", ["other step", "smooth"])
def test_intervals_cover_however_the_score_picked_the_labels(pattern, monkeypatch):
    monkeypatch.setattr(partly, "METRICS", ("prevalence", "precision", "recall"))
    found = rates(partly.coverage, (COMMON, pattern, 400, 4000), 200)
    assert found.pop("only bounds") <= 0.02
    assert all(found[name] >= 0.91 for name in partly.METRICS)
    assert min(found[name] for name in partly.METRICS) <= 0.98


def test_the_unlabelled_rows_narrow_an_interval():
    found = rates(partly.judge, (("tied", 0.3), 200, 4000), 100)
    assert found["Cutline covers"] >= 0.9
    assert found["Cutline spans"] < 0.9 * found["alone spans"]


@pytest.mark.parametrize("wanted", [("recall", 0.8), ("precision", 0.55)])
def test_a_choice_keeps_the_promise_and_answers(wanted):
    found = rates(partly.choices, (COMMON, "other step", 600, *wanted, 4000), 100)
    assert found["misses"] <= 0.08
    assert found["answers"] >= 0.8


@pytest.mark.parametrize("require", ["fpr <= 0.02", "npv >= 0.97", "precision >= 0.7"])
def test_with_random_labels_a_choice_is_about_as_good_as_from_the_labels_alone(require):
    found = rates(partly_power.goal_kept, ((0.1, 2.5), require, 400, 4000), 60)
    assert found["partly kept"] >= found["alone kept"] - 0.06


def test_a_choice_keeps_the_promise_where_labels_thin_out_too_little_to_be_sure_of():
    found = rates(partly.choices, (COMMON, "faint dip", 400, "npv", 0.88, 4000), 100)
    assert found["misses"] <= 0.08
    assert found["answers"] >= 0.8


def test_a_slice_with_no_heavy_miss_does_not_make_the_others_look_worse():
    """Each slice has 240 hits and labels one in fifty of the rest: four misses, or by luck none."""
    cells = [(g, s, y) for g in "ab" for s in (1, 0) for y in (1, 0, None)]
    counts = [240, 30, 0, 4, 20, 1176, 240, 30, 0, 0, 24, 1176]
    table = pd.DataFrame(cells, columns=["group", "flag", "y"]).assign(n=counts)
    ev = cutline.evaluate("y", "flag", data=table, counts="n", by="group", partly_labelled=True)
    assert "slice_worse" not in [each.code for each in ev.findings]
    assert ev.to_dict()["auc_difference"]["p"] > 0.01
