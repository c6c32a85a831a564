from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from monitored import alarms, findings, log_of, period, watch
from scipy import special, stats

import cutline
from benchmarks.simulation import monitoring as simulation
from cutline.rules.reference.reference import PeriodVariation

GOOD, BAD = period(), period(tp=80, fp=20)
FLOOR = "precision >= 0.9"


@pytest.mark.parametrize("quiet", [0, 40, 90])
def test_a_fall_is_noticed_in_three_periods_however_many_were_good(quiet):
    found = watch([period(tp=92, fp=8)] * quiet + [BAD] * 6, FLOOR)
    assert alarms(found, "code", "since", "raised", "until")[0] == (
        "requirement_failed", quiet, quiet + 2, None,
    )  # fmt: skip
    assert (found.status, found.exit_status) == ("alarm", 1)
    assert found.alarms[0]["value"] == pytest.approx(0.8)
    marked = [p["key"] for p in found.to_dict()["periods"] if "requirement_failed" in p["alarms"]]
    assert marked == list(range(quiet + 2, quiet + 6))


def test_the_risk_is_shared_among_starts_and_parts():
    unlucky = period(tp=76, fp=24)  # one period in 25,000, at a precision of 0.9
    assert stats.binom.sf(23, 100, 0.1) == pytest.approx(4e-5, rel=0.05)
    assert watch([unlucky], FLOOR).status == "no_alarm"
    assert watch([unlucky], FLOOR, horizon=1).status == "alarm"
    assert watch([unlucky], FLOOR, horizon=10, confidence=0.999).status == "no_alarm"
    fall = log_of([GOOD] * 20 + [BAD] * 20).assign(u=0)
    others = [log_of([GOOD] * 40).assign(u=u) for u in range(1, 30)]
    few, many = (watch(pd.concat([fall, *each]), by="u") for each in (others[:1], others))
    raised = [
        min(e["raised"] for a in each.alarms for e in (a, *a["also_in"]) if e["where"])
        for each in (few, many)
    ]
    assert raised[0] < raised[1]


def test_later_periods_change_no_earlier_alarm():
    rng = np.random.default_rng(1)
    errors = rng.binomial(100, np.repeat([0.1, 0.19], 12))
    periods = [period(tp=100 - each, fp=each) for each in errors]
    whole = [each["alarms"] for each in watch(periods, FLOOR).to_dict()["periods"]]
    assert any(whole)
    for last in range(11, 24, 2):
        assert watch(periods[: last + 1], FLOOR).to_dict()["periods"][-1]["alarms"] == whole[last]


def test_an_alarm_ends_and_can_then_be_acknowledged():
    periods = [GOOD] * 3 + [period(tp=40, fp=60)] * 2 + [GOOD] * 4
    found = watch(periods, FLOOR)
    assert set(alarms(found, "since", "until")) == {(3, 4)}
    assert [bool(p["alarms"]) for p in found.to_dict()["periods"]] == [
        t in (3, 4) for t in range(9)
    ]
    assert found.status == watch(periods, FLOOR, acknowledged=3).status == "alarm"
    assert watch(periods, FLOOR, acknowledged="4").status == "no_alarm"
    assert watch(periods[:5], FLOOR, acknowledged=4).status == "alarm"
    with pytest.raises(cutline.InputError, match="such as 8"):
        watch(periods, acknowledged="2026-W01")


def test_an_alarm_that_began_with_its_worst_period_stays_on():
    periods = [period(tp=50, fp=50)] + [period(tp=82, fp=18)] * 2
    found = watch(periods, FLOOR, reference=period(100))
    assert alarms(found, "code", "since", "until")[0] == ("requirement_failed", 0, None)
    assert "projections_contradicted" in findings(watch(periods[:1], reference=period(100)))


def test_an_ended_alarm_does_not_lower_the_baseline():
    found = watch([GOOD] * 20 + [period(20, tp=50, fp=50)] + [GOOD] * 5 + [BAD] * 8)
    assert [a["since"] for a in found.alarms if a["subject"] == "precision"] == [26, 20]


def test_a_rule_with_no_requirement_is_held_to_its_reference_less_its_error():
    later = [period(10_000, tp=84, fp=16)] * 52
    assert alarms(watch(later, reference=period(100)), "code", "usual") == [("metric_fell", 0.9)]
    assert not watch(later, reference=period(2)).alarms


def test_a_small_reference_is_bounded_once_and_not_at_every_start():
    assert alarms(watch([BAD] * 30, reference=period(3))) == ["metric_fell"]


def test_a_fall_that_meets_the_requirement_is_no_alarm():
    for floor in ("precision >= 0.7", "fdr <= 0.3"):
        assert watch([BAD] * 10, floor, reference=period(100)).status == "holding"
    assert alarms(watch([BAD] * 4, "precision >= 0.85", reference=period(100))) == ["metric_fell"]


def test_millions_of_rows_do_not_alarm_on_a_trifle():
    trifle = period(10_000, tp=110, fp=15, fn=40, tn=835)
    assert not watch([trifle] * 5, reference=period(10_000)).alarms
    more = period(10_000, tp=144, fp=16, fn=48, tn=792)
    found = watch([more], reference=period(10_000))
    assert alarms(found, "code", "usual", "value") == [("flag_rate_changed", 0.1, 0.16)]


@pytest.mark.parametrize(("moved", "expected"), [(0.2, []), (0.5, ["scores_shifted"])])
def test_a_shift_of_the_scores_must_matter(moved, expected):
    normal = stats.norm.ppf((np.arange(20_000) + 0.5) / 20_000)
    rule, scores = cutline.Rule(-10.0), np.r_[normal, normal + moved]
    found = cutline.monitor(rule, scores=scores, time=np.repeat([1, 2], 20_000), reference=normal)
    first, second = found.to_dict()["periods"]
    tenths = np.diff(stats.norm.cdf(stats.norm.ppf(np.linspace(0, 1, 11)) - moved))
    assert second["psi"] == pytest.approx((tenths - 0.1) @ np.log(tenths / 0.1), rel=0.03)
    assert first["psi"] < 1e-6
    assert first["psi_noise"] == pytest.approx(9 * 2 / 20_000, rel=0.01)
    assert (alarms(found), found.status) == (expected, "alarm" if expected else "no_labels")


def test_periods_that_swing_need_more_evidence_but_a_step_is_still_found():
    swings = np.tile([7, 8, 10, 12, 13, 12, 10, 8], 6) - 10
    sizes = np.r_[np.full(24, 0.4), np.full(24, 1)]
    errors = (1000 + 100 * swings * sizes).astype(int)
    errors[:24] -= 150  # the swings are learnt while there is room to spare
    periods = [period(100) | {"tp": 10_000 - each, "fp": each} for each in errors]
    assert "requirement_failed" not in alarms(watch(periods[:24] + periods[:24], FLOOR))
    steady = [period(100) | {"tp": 9150, "fp": 850}] * 24
    bump = [period(100) | {"tp": 8830, "fp": 1170}]
    assert "requirement_failed" in alarms(watch(steady + bump, FLOOR))
    assert "requirement_failed" not in alarms(watch(periods[:24] + bump, FLOOR))
    assert "requirement_failed" in alarms(watch([*periods[:24], period(100, tp=80, fp=20)], FLOOR))


def test_a_steady_slide_is_no_swing():
    errors = np.linspace(80_000, 120_000, 41).astype(int)  # 10% in period 20
    periods = [period(10_000) | {"tp": 1_000_000 - each, "fp": each} for each in errors]
    assert alarms(watch(periods, FLOOR), "code", "since")[0] == ("requirement_failed", 21)
    assert watch(periods, FLOOR).alarms[0]["raised"] <= 23


def test_what_is_tolerated_takes_more_rows_to_rule_out():
    # 1.6 times the odds, which 2,000 rows tell from no change but not from 1.2 times
    assert stats.binom.sf(301, 2000, 0.1) < 1e-12
    more = {"flags": 302, "passes": 1698}
    assert not watch([more], reference=period(10_000)).alarms
    assert alarms(watch([more] * 3, reference=period(10_000))) == ["flag_rate_changed"]


def test_a_fall_of_under_a_point_is_no_alarm():
    before, after = ({"tp": 1_000_000 - fp, "fp": fp, "passes": 10**6} for fp in (2000, 6000))
    assert not watch([before, after]).alarms


def test_slices_whose_rates_always_differed():
    logs = [log_of([period(20, tn=tn)] * 4).assign(u=tn) for tn in (370, 1370)]
    assert not watch(pd.concat(logs), by="u", reference=period(100)).alarms


def test_watches_of_one_family_share_its_risk():
    unlucky = period(tp=74, fp=26)
    others = [f"recall >= 0.{each:02}" for each in range(1, 60)]
    assert watch([unlucky], FLOOR).status == "alarm"
    assert watch([unlucky], FLOOR, *others).status == "no_alarm"


def test_one_poor_period_of_mcc_among_many_looks_is_no_alarm():
    poor = period(tp=80, fn=40, fp=15, tn=865)
    evaluation = cutline.evaluate("y", "s", data=log_of([poor]), counts="n", threshold=5)
    assert cutline.check(evaluation, "mcc >= 0.8").status == "failed"
    assert not watch([poor], "mcc >= 0.8").alarms


def test_swings_count_against_a_small_reference_too():
    flags = [100, 125, 85, 110, 90, 130, 80, 105, 120, 85, 110, 175, 95]
    periods = [{"flags": 1000 * each, "passes": 1000 * (1000 - each)} for each in flags]
    assert not watch(periods, reference=period(5)).alarms
    assert alarms(watch(periods[:1] * 11 + periods[11:], reference=period(5))) == [
        "flag_rate_changed"
    ]


def test_a_slice_that_always_differed_is_not_drift_and_one_that_changes_is_named():
    strong, weak = period(20, tp=98, fp=2), period(2, tp=30, fp=30, tn=300)

    def sliced(later):
        logs = {"a": log_of([strong] * 12), "b": log_of([weak] * 6 + [later] * 6)}
        return watch(pd.concat(each.assign(u=u) for u, each in logs.items()), FLOOR, by="u")

    assert sliced(weak).status == "holding"
    found = sliced(period(2, tp=30, fp=30, fn=120, tn=300))
    (recall,) = (each for each in found.alarms if each["subject"] == "recall")
    named = [e["where"] for e in (recall, *recall["also_in"]) if e["where"]]
    assert (named, recall["since"]) == ([{"slice": {"u": "b"}}], 6)


def test_an_alarm_from_the_start_names_the_worst_slice():
    logs = [log_of([each] * 3).assign(u=u) for u, each in enumerate([GOOD, period(tp=50, fp=50)])]
    (alarm,) = watch(pd.concat(logs), FLOOR, by="u").alarms
    assert alarm["worst_in"] == {"where": {"slice": {"u": 1}}, "value": 0.5}


@pytest.mark.parametrize(
    ("requirement", "options"),
    [
        ("f1 >= 0.8", {}),
        ("f2 >= 0.75", {}),
        ("fpr <= 1.5%", {}),
        ("mcc >= 0.78", {}),
        ("lr_positive >= 60", {}),
        ("cost <= 0.11", {"fp_cost": 1, "fn_cost": 3}),
        ("flag_rate <= 11%", {}),
    ],
)
def test_any_metric_of_a_threshold_can_be_required(requirement, options):
    good, bad = period(50), period(50, tp=85, fn=35, fp=40, tn=840)
    assert watch([good] * 3, requirement, **options).status == "holding"
    found = watch([good] * 3 + [bad] * 2 + [good] * 2, requirement, **options)
    assert alarms(found, "code", "since", "until")[0] == ("requirement_failed", 3, 4)


def test_a_requirement_on_the_curve_is_not_watched_and_never_holds():
    found = watch([period(50)], "roc_auc >= 0.5", "precision >= 0.5")
    assert [each["status"] for each in found.to_dict()["requirements"]] == ["holds", "not_watched"]
    assert found.status == "no_alarm"


def test_gaps_in_the_scores_and_periods_with_no_rows():
    found = watch([period(unscored=5), {}, period(unscored=100), period()])
    periods = found.to_dict()["periods"]
    assert alarms(found, "code", "since", "until") == [("scores_missing", 2, 2)]
    assert [(p["rows"], p["missing"]) for p in periods] == [
        (1005, 5),
        (0, 0),
        (1100, 100),
        (1000, 0),
    ]
    assert (periods[1]["flag_rate"], periods[1]["observed"], periods[1]["alarms"]) == (
        None,
        None,
        [],
    )
    assert {"empty_periods", "rows_unscored"} <= findings(found)


def test_one_overflow_is_a_finding_and_many_are_an_alarm():
    rule = cutline.Rule(5.0, score="s", capacity=150)
    once, often = (
        cutline.monitor(rule, log_of([GOOD] * 9 + [period(2)] * busy), time="t", counts="n")
        for busy in (1, 6)
    )
    assert (alarms(once), "periods_overflowed" in findings(once)) == ([], True)
    assert alarms(often, "code", "since", "value") == [("over_capacity", 9, 200)]


def test_overflows_tell_less_where_busy_periods_come_in_runs():
    rule = cutline.evaluate("y", "s", data=log_of([GOOD]), counts="n").choose().rule
    log = log_of([GOOD] * 9 + [period(2)] * 6)
    for persistence, expected in ((0, ["over_capacity"]), (0.8, [])):
        variation = PeriodVariation(30, None, 0, 0, 0, persistence)
        limited = replace(
            rule, capacity=150, reference=replace(rule.reference, variation=variation)
        )
        assert alarms(cutline.monitor(limited, log, time="t")) == expected


def test_a_days_capacity_is_not_held_against_a_week():
    rule = cutline.Rule(5.0, score="s", capacity=150, context={"time": "t:day"})
    log = log_of([GOOD] * 70).assign(t=lambda d: np.datetime64("2026-01-05") + d["t"].to_numpy())
    found = cutline.monitor(rule, log, time="t:week", counts="n")
    assert not any(each["overflow"] for each in found.to_dict()["periods"])
    assert "capacity_of_other_periods" in findings(found)


@pytest.fixture(scope="module")
def world():
    world = simulation.World()
    rows = world.rows(np.random.default_rng(0), 20_000)
    return world, cutline.evaluate("y", "s", data=rows).choose().rule


def watched(world, *changes):
    (world, rule), rng = world, np.random.default_rng(1)
    log = world.counted(rng, [20_000] * len(changes), [world.cells(**each) for each in changes])
    return log, lambda rows: cutline.monitor(rule, rows, time="date:week", counts="n")


def test_scores_that_change_their_meaning_and_scores_that_only_move(world):
    log, run = watched(world, {}, {"meaning": 1.0})
    found = run(log)
    (alarm,) = (each for each in found.alarms if each["code"] == "calibration_shifted")
    assert special.logit(alarm["value"]) - special.logit(alarm["usual"]) > 0.7
    assert "cutline recalibrate" in alarm["next_step"]
    log, run = watched(world, {}, {"moved": 1.5})
    assert "calibration_shifted" not in alarms(run(log))
    assert "cutline audit" in run(log).summary()


def test_scores_on_another_scale_are_one_alarm_with_no_projection(world):
    log, run = watched(world, {}, {})
    found = run(log.assign(s=log["s"] * np.where(log["date"] > log["date"].min(), 1000, 1)))
    assert alarms(found, "code", "since") == [("scores_off_scale", "2026-W03")]
    assert [bool(each["projected"]) for each in found.to_dict()["periods"]] == [True, False]


@pytest.mark.parametrize("rows", [30, 1_000_000])
def test_quiet_years_seldom_alarm(rows):
    assert (
        simulation.figures(simulation.quiet_year, ("week", rows, 1000, "tight"), 20)["alarm"]
        <= 0.05
    )
