"""Intervals and verdicts on partly labelled tables. The limits allow for the repeats' own luck."""

import pytest
from benchmarks.simulation import partly
from benchmarks.simulation.partly import COMMON, FLAT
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


def test_a_choice_keeps_the_promise_and_answers():
    assert (
        rates(partly.choices, (FLAT, "smooth", 600, "precision", 0.9, 4000), 100)["misses"] <= 0.08
    )
    found = rates(partly.choices, (COMMON, "other step", 400, "recall", 0.8, 4000), 150)
    assert found["misses"] <= 0.08
    assert found["answers"] >= 0.9
