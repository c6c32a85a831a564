import numpy as np
import pandas as pd
import pytest
from monitored import alarms, findings, period, watch

import cutline

FLOOR = "precision >= 0.88"
GOOD = period(10)
NEGATIVES_FIRST = period(10, tp=5, flags=85, fn=0, passes=30)
POSITIVES_FIRST = period(10, fp=0, flags=10, tn=0, passes=870)


def observed(found):
    return [sorted(each["observed"] or ()) for each in found.to_dict()["periods"]]


def sampled(tp, fp):
    """A tenth of 1,000 flags are labelled, and no pass."""
    return {"tp": tp, "fp": fp, "flags": 1000 - tp - fp, "passes": 9000}


@pytest.mark.parametrize("mature", [0, 2])
@pytest.mark.parametrize("young", [NEGATIVES_FIRST, POSITIVES_FIRST])
def test_immature_periods_are_neither_failures_nor_successes(mature, young):
    found = watch([GOOD] * mature + [young] * 8, "precision >= 0.9", reference=GOOD)
    assert found.status == ("no_alarm" if mature else "no_labels")
    assert observed(found)[mature:] == [[]] * 8
    assert all(each["projected"] for each in found.to_dict()["periods"])


def test_labels_in_hand_can_already_prove_a_failure():
    found = watch([period(10, tp=0, fp=30, flags=70)], FLOOR)
    assert alarms(found, "code", "value") == [("requirement_failed", pytest.approx(0.7))]


def test_a_small_period_that_lacks_the_slow_class_only_looks_complete():
    found = watch([{"tp": 9, "fp": 1}, {"tp": 6, "flags": 4}, {"tp": 10}])
    assert ["precision" in each for each in observed(found)] == [True, False, False]


def test_labels_that_trickle_in_are_not_taken_for_a_sample():
    ages = np.arange(12, 0, -1)
    tp, fp = (n * (1 - np.exp(-ages / wait)) for n, wait in ((9000, 60), (1000, 15)))
    periods = [{"tp": a, "fp": b, "flags": 10_000 - a - b} for a, b in np.c_[tp, fp].astype(int)]
    found = watch(periods, FLOOR)
    assert (found.status, "labels_unsettled" in findings(found)) == ("no_labels", True)


def test_a_high_plateau_may_be_the_slow_class_still_coming():
    assert not watch([period(1000, tp=75, flags=15)] * 8, "precision >= 0.9").alarms


def test_a_steady_sample_can_alarm_but_holds_only_when_vouched_for():
    steady = [sampled(96, 4)] * 12
    found = watch(steady, FLOOR)
    assert (found.status, "labels_sampled" in findings(found)) == ("no_alarm", True)
    assert watch(steady, FLOOR, label_delay=0).status == "holding"
    assert alarms(watch(steady + [sampled(70, 30)] * 3, FLOOR), "since")[0] == (12,)


def test_a_delay_leaves_out_labels_that_may_still_change():
    periods = [period(50)] * 4 + [period(50, tp=0, fp=100, fn=0, tn=900)] * 2
    assert watch(periods, FLOOR).status == watch(periods, FLOOR, label_delay=1).status == "alarm"
    found = watch(periods, FLOOR, label_delay=2)
    assert (found.status, observed(found)[4:]) == ("holding", [[], []])
    with pytest.raises(cutline.InputError, match="no effect without labels"):
        watch(periods, labels=None, label_delay=2)


def test_labels_for_flags_show_precision_and_not_recall():
    found = watch([period(50, fn=0, tn=0, passes=900)] * 2, FLOOR, "recall >= 0.5", reference=GOOD)
    assert observed(found) == [["precision"]] * 2
    assert [each["status"] for each in found.to_dict()["requirements"]] == ["holds", "no_labels"]
    assert (found.status, findings(found)) == ("no_alarm", {"labels_of_flags_only"})


def test_passes_that_are_sampled_stand_for_the_others():
    (first,) = watch([period(fn=3, tn=87, passes=810)], label_delay=0).to_dict()["periods"]
    recall, whole = first["observed"]["recall"], watch([period()]).to_dict()["periods"][0]
    assert recall["value"] == pytest.approx(90 / 120)
    assert recall["low"] < whole["observed"]["recall"]["low"] - 0.1


def test_labels_chosen_by_the_score_are_no_sample():
    rng = np.random.default_rng(0)
    scores = rng.random(20_000)
    table = pd.DataFrame({"s": scores, "y": (rng.random(20_000) < scores) * 1.0, "t": 1})
    rule = cutline.evaluate("y", "s", data=table).choose(require="precision >= 0.72").rule
    log = table.assign(y=table["y"].where(scores < 0.6))
    found = cutline.monitor(rule, log, time="t", label_delay=0)
    assert (found.status, "labels_uneven" in findings(found)) == ("no_labels", True)


def test_holding_needs_evidence_that_later_periods_do_not_contradict():
    assert watch([period()], FLOOR).status == "no_alarm"
    assert watch([period(20)] * 3, FLOOR).status == "holding"
    assert watch([period(20)] * 3 + [period(tp=80, fp=20)], FLOOR).status == "no_alarm"
    assert watch([period(20)] * 3, FLOOR, labels=None, reference=period(100)).status == "no_labels"


def test_observed_figures_are_those_of_evaluate():
    rng = np.random.default_rng(2)
    rows = pd.DataFrame({"s": rng.random(900), "w": rng.uniform(1, 3, 900), "t": 1})
    rows["y"] = rng.random(900) < rows["s"]
    for options in ({"fp_cost": 1, "fn_cost": 4}, {"weights": "w"}):
        evaluation = cutline.evaluate("y", "s", data=rows, **options)
        found = cutline.monitor(
            cutline.Rule(0.5), rows, scores="s", labels="y", time="t", **options
        )
        for name, figure in found.to_dict()["periods"][0]["observed"].items():
            expected = tuple(evaluation.interval(name))[:3]
            assert [figure[n] for n in ("value", "low", "high")] == pytest.approx(
                expected, abs=0.004
            )
