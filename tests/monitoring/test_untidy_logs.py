"""Logs as people keep them: sampled, filtered, rounded, misdated, or with a feed that has died."""

from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest
from monitored import alarms, findings, log_of, period, watch
from scipy.special import expit, logit

import cutline

FLOOR = "precision >= 0.85"


def rows(size, seed, periods=1, rate=0.2, apart=2.5):
    """Scores that are true probabilities."""
    rng = np.random.default_rng(seed)
    labels = rng.random(size * periods) < rate
    evidence = rng.normal(size=len(labels)) + apart * labels
    scores = expit(apart * (evidence - apart / 2) + logit(rate))
    groups, times = rng.choice(["JP", "KR", "US"], len(labels)), np.arange(periods).repeat(size)
    return pd.DataFrame({"y": labels * 1.0, "s": scores, "c": groups, "t": times})


def with_room(evaluation, **options):
    """A rule whose requirement a quiet log can show to hold."""
    rule = evaluation.choose(require="precision >= 0.8", **options).rule
    return replace(rule, requirements=("precision >= 0.7",))


@pytest.fixture(scope="module")
def rule():
    return with_room(cutline.evaluate("y", "s", data=rows(10_000, 0)))


@pytest.fixture(scope="module")
def quiet():
    return rows(2000, 1, 16)


def flags(tp, fp):
    """Of 1,000 flags, with no pass labelled."""
    return {"tp": tp, "fp": fp, "flags": 1000 - tp - fp, "passes": 9000}


@pytest.mark.parametrize("good", [2, 11, 20])
def test_a_failure_does_not_stop_half_of_the_labels_being_read(good):
    periods = [flags(450, 50)] * good + [flags(340, 160)] * (30 - good)
    found = watch(periods, FLOOR, reference=period(10))
    assert alarms(found, "code", "since", "value")[0] == (
        "requirement_failed", good, pytest.approx(0.68),
    )  # fmt: skip


def test_labels_that_the_class_decides_are_still_no_sample():
    # Every false alarm is reported, and 40% of the others. Precision goes from 0.97 to 0.9.
    periods = [flags(388, 30)] * 8 + [flags(360, 100)] * 22
    found = watch(periods, FLOOR, reference=period(10))
    assert not found.alarms
    # In few rows, the coverage cannot yet tell an improvement from a sample of a failing rule.
    better = [{"tp": 45, "fp": 10, "flags": 45}] * 15 + [{"tp": 48, "fp": 4, "flags": 48}] * 15
    assert not watch(better, "precision >= 0.9", reference=period(10)).alarms
    assert "labels_lopsided" in findings(watch(periods[8:], FLOOR, reference=period(10)))


@pytest.mark.parametrize("has_rows", [False, True])
def test_an_alarm_ends_with_a_slice_that_has_no_more_scores(rule, quiet, has_rows):
    log = quiet.assign(s=quiet["s"].where(quiet["t"] != 8, quiet["s"] * 1000))
    log["s"] = log["s"].where((log["t"] <= 8) | (log["c"] != "JP"))
    found = cutline.monitor(rule, log if has_rows else log.dropna(), time="t", by="c")
    assert [e["code"] for e in found.alarms if e["until"] is None] == ["scores_missing"] * has_rows


def test_an_alarm_beside_a_slice_that_has_gone_can_be_acknowledged(rule, quiet):
    log = quiet.assign(s=quiet["s"].where(quiet["t"] != 8, quiet["s"] * 1000))
    found = cutline.monitor(
        rule, log.query("t <= 8 or c != 'JP'"), time="t", by="c", acknowledged=8
    )
    assert set(alarms(found, "since", "until", "acknowledged")) == {(8, 8, True)}
    assert found.status == "holding"
    assert [p["key"] for p in found.to_dict()["periods"] if not p["calibration"]] == [8]
    assert "%" not in found.alarms[0]["message"].partition("It shows in")[2]


def test_all_rows_and_a_slice_that_goes_on_have_their_own_dates():
    good, bad = period(10), period(10, tp=50, fp=50)
    large = log_of([period(200)] * 6 + [period(200, tp=50, fp=50)] * 2 + [period(200)] * 6)
    small = log_of([good] * 6 + [bad] * 8)
    found = watch(pd.concat([large.assign(c="large"), small.assign(c="small")]), by="c")
    falls = [each for each in found.alarms if each["subject"] == "precision"]
    assert [(each["where"], each["since"], each["until"]) for each in falls] == [
        ({"slice": {"c": "small"}}, 6, None),
        ({}, 6, 7),
    ]
    assert [each["where"] for each in falls[1]["also_in"]] == [{"slice": {"c": "large"}}]


def test_a_dead_label_feed_does_not_stay_green():
    def status(waiting, **options):
        periods = [period(20)] * 5 + [{"flags": 2000, "passes": 18_000}] * waiting
        found = watch(periods, FLOOR, **options)
        return found.status, found.to_dict()["requirements"][0]["status"], findings(found)

    assert status(10) == status(25, label_delay=15) == ("holding", "holds", {"no_reference"})
    stale = "no_alarm", "stale", {"no_reference", "labels_stale"}
    assert status(11) == status(55) == status(26, label_delay=15) == stale


@pytest.mark.parametrize("decimals", [2, 6])
def test_rounded_scores_raise_no_alarm_and_hide_no_shift(decimals, monkeypatch):
    early, log = rows(20_000, 2, rate=0.02, apart=4), rows(5000, 3, 6, rate=0.02, apart=4)
    rule = cutline.evaluate("y", "s", data=early).choose().rule
    assert (log["s"] < 5e-7).mean() > 0.15
    assert not cutline.monitor(rule, log, time="t").findings
    stored = log["s"].round(decimals)
    for scores in (stored, stored.astype("float32"), stored.where(log["t"] > 2, log["s"])):
        found = cutline.monitor(rule, log.assign(s=scores), time="t", by="c")
        assert (alarms(found), findings(found)) == ([], {"scores_rounded"})
    for scores in ((log["s"] ** 0.3).round(decimals), 0.0):
        assert cutline.monitor(rule, log.assign(s=scores).drop(columns="y"), time="t").alarms
    monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    found = cutline.monitor(rule, duckdb.from_df(log.assign(s=stored)), time="t")
    assert (alarms(found), findings(found)) == ([], {"scores_rounded"})


def test_a_group_column_that_breaks_is_an_alarm(quiet):
    evaluation = cutline.evaluate("y", "s", data=rows(10_000, 0), by="c")
    rule = with_room(evaluation, per="c")
    log = quiet.assign(c=quiet["c"].where(quiet["t"] < 13, quiet["c"].str.lower()))
    found = cutline.monitor(rule, log, time="t")
    assert alarms(found, "code", "since", "value") == [("groups_unknown", 13, 1)]
    assert findings(found) == {"groups_absent"}
    assert "holds" not in [e["status"] for e in found.to_dict()["requirements"] if e["where"]]
    one = cutline.monitor(rule, quiet, time="t", where="c == KR")
    assert one.status == "holding"
    assert [e["where"] for e in one.to_dict()["requirements"]] == [{"slice": {"c": "KR"}}]


def test_a_filter_holds_rows_to_their_own_past(rule, quiet):
    odd = rows(2000, 4, 16, rate=0.05, apart=1.5).assign(c="BR")
    log = pd.concat([quiet, odd], ignore_index=True)
    found = cutline.monitor(rule, log, time="t", where="c == BR")
    assert (found.status, findings(found)) == ("no_alarm", {"rows_filtered"})
    assert found.to_dict()["requirements"][0]["status"] == "not_watched"
    for table, is_used in ((log, True), (quiet.drop(columns="c"), False)):
        found = cutline.monitor(rule, log, time="t", where="c == BR", reference=table)
        assert (alarms(found), found.to_dict()["reference"] is not None) == ([], is_used)
    changed = log.assign(s=log["s"].where(log["t"] < 10, log["s"] ** 0.5))
    found = cutline.monitor(rule, changed, time="t", where="c == BR")
    assert ("scores_shifted", 10) in alarms(found, "code", "since")
    assert cutline.monitor(rule, quiet, time="t", where="t >= 4").status == "holding"
    own = cutline.evaluate("y", "s", data=rows(10_000, 0), where="c == KR").choose().rule
    assert not cutline.monitor(own, quiet, time="t", where="c == KR").findings


def test_a_log_of_flags_alone_shows_precision_and_nothing_else():
    good, bad = {"tp": 900, "fp": 100}, {"tp": 700, "fp": 300}
    found = watch([good] * 4, FLOOR, "recall >= 0.5", reference=period(10))
    record = found.to_dict()
    assert (alarms(found), findings(found)) == ([], {"passes_absent"})
    assert [each["status"] for each in record["requirements"]] == ["holds", "not_watched"]
    assert (record["metrics"], record["periods"][0]["flag_rate"]) == (["precision"], None)
    found = watch([good] * 4 + [bad], FLOOR, reference=period(10))
    assert alarms(found) == ["requirement_failed", "metric_fell"]


@pytest.mark.parametrize("has_reference", [True, False])
def test_flags_that_are_stored_just_under_the_threshold_are_still_flags(rule, quiet, has_reference):
    log = quiet[quiet["s"] >= rule.threshold]
    rule = rule if has_reference else replace(rule, reference=None)
    step = round(rule.threshold / 10.1, 3)  # the tenth multiple is just under it
    stored = (log["s"] / step).round() * step
    assert (stored < rule.threshold).sum() > 30
    for scores in (stored, *(log["s"].mask(log.index == log.index[9], v) for v in (-1, 0))):
        found = cutline.monitor(rule, log.assign(s=scores), time="t")
        assert (found.status, "passes_absent" in findings(found)) == ("holding", True)
        precisions = found.to_frame()["observed_precision_value"]
        assert precisions.tolist() == pytest.approx(log.groupby("t")["y"].mean().tolist())


def test_placeholders_among_flags_are_no_change_in_the_flag_rate(rule, quiet):
    log = quiet[quiet["s"] >= rule.threshold]
    found = cutline.monitor(rule, log.assign(s=log["s"].mask(log.index % 25 == 0, -1)), time="t")
    assert alarms(found) == ["scores_off_scale"]


def test_a_rule_that_came_to_flag_every_row_is_not_read_as_a_log_of_flags():
    found = watch([period()] + [{"tp": 900, "fp": 100}] * 80, reference=period(10))
    assert ("flag_rate_changed", 1) in alarms(found, "code", "since")


@pytest.mark.parametrize("step", [0.1, 0.05, 0.125])
def test_rounding_to_any_step_adds_no_psi(step):
    rule = cutline.evaluate("y", "s", data=rows(20_000, 0, rate=0.5, apart=1.5)).choose().rule
    log = rows(5000, 1, 4, rate=0.5, apart=1.5).drop(columns="y")
    found = cutline.monitor(rule, log.assign(s=(log["s"] / step).round() * step), time="t")
    (rounded,) = (each for each in found.findings if each.code == "scores_rounded")
    assert (rounded.values["step"], "scores_shifted" in alarms(found)) == (step, False)
    assert found.to_frame()["psi"].max() < 0.02
    shifted = (expit(logit(log["s"]) + 1) / step).round() * step
    assert "scores_shifted" in alarms(cutline.monitor(rule, log.assign(s=shifted), time="t"))


def test_an_alarm_has_the_psi_of_its_periods_when_bands_are_empty(rule, quiet):
    found = cutline.monitor(rule, quiet.assign(s=0.01), time="t")
    (shift,) = (each for each in found.alarms if each["code"] == "scores_shifted")
    assert shift["value"] == pytest.approx(found.to_frame()["psi"].mean(), rel=0.01)


def test_whole_periods_of_labels_are_not_called_lopsided():
    periods = [period(10)] * 3 + [period(10, tp=40, fp=60)] * 2 + [period(10)] * 5
    found = watch([*periods, *[{"flags": 1000, "passes": 9000}] * 2], reference=period(10))
    assert (alarms(found)[0], findings(found)) == ("metric_fell", set())


def test_labels_of_one_slice_do_not_speak_for_all_rows(rule, quiet):
    def run(is_labelled):
        log = quiet.assign(y=quiet["y"].where(is_labelled))
        found = cutline.monitor(rule, log, time="t", by="c", label_delay=0)
        return found.status == "holding", findings(found)

    assert run(quiet["c"] == "KR") == (False, {"labels_uneven_by_slice"})
    assert run(quiet.index % 3 == 0) == (True, set())


@pytest.fixture(scope="module")
def model():
    return cutline.train(rows(1000, 0).drop(columns="t"), "y", model="logistic").model


@pytest.mark.filterwarnings("ignore:Column")
@pytest.mark.parametrize("since", [0, 6, 12])
@pytest.mark.parametrize(
    ("column", "value", "code"),
    [
        ("s", np.nan, "input_missing"),
        ("c", None, "input_missing"),
        ("c", "Korea", "input_unlearnt"),
    ],
)
def test_a_model_input_that_breaks_is_a_dated_alarm(model, column, value, code, since):
    log = rows(100, 1, 16).drop(columns="y")
    assert not cutline.monitor(model, log, time="t").alarms
    broken = log.assign(**{column: log[column].mask(log["t"] >= since, value)})
    found = cutline.monitor(model, broken, time="t")
    assert alarms(found, "code", "subject", "since", "value", "usual")[0] == (
        code, column, since, pytest.approx(1, abs=1e-5), 0,
    )  # fmt: skip
    assert found.to_frame()["rows"].tolist() == [100] * 16
    assert f"'{column}' 열" in found.summary(lang="ko")


def test_a_broken_input_is_refused_in_a_reference(model):
    log = rows(100, 1, 4)
    with pytest.raises(cutline.InputError, match="has not learnt"):
        cutline.monitor(model, log, time="t", reference=log.assign(c="Korea"))


@pytest.mark.parametrize(("stray", "is_left_out"), [(6, False), (9, False), (50, True)])
def test_a_stray_time_does_not_cancel_the_delay(stray, is_left_out):
    log = log_of([period(50)] * 4 + [period(50, tp=0, fp=100, fn=0, tn=900)] * 2)
    found = watch(pd.concat([log, log[3:4].assign(t=stray, n=1)]), FLOOR, label_delay=2)
    assert (found.status, "stray_times" in findings(found)) == ("holding", is_left_out)


def test_a_log_that_resumes_after_a_gap_keeps_its_rows():
    found = watch([period(10)] * 20 + [{}] * 30 + [period(10, tp=50, fp=50)], FLOOR)
    assert alarms(found, "code", "since")[0] == ("requirement_failed", 50)


def test_rows_that_dwindle_are_a_finding_and_a_weekend_is_not():
    few = {"tp": 1, "tn": 9}
    (finding,) = watch([period(2)] * 8 + [few] * 3, reference=period(10)).to_dict()["findings"]
    assert "from about 2,000 to 10, since 8" in finding["message"]
    assert not watch(([period(2)] * 5 + [few] * 2) * 3, reference=period(10)).findings


def test_advice_names_the_rule_file_and_puts_the_scale_first(rule, quiet, tmp_path):
    rule.save(path := tmp_path / "my rule.json")
    shifted = quiet.assign(s=quiet["s"] ** 0.5).drop(columns="y")
    found = cutline.monitor(cutline.Rule.load(path), shifted, time="t")
    assert f"--rule '{path}' " in found.alarms[0]["next_step"]
    scaled = quiet.assign(s=quiet["s"].where(quiet["t"] < 12, quiet["s"] * 1000))
    found = cutline.monitor(rule, scaled, time="t")
    assert found.summary().startswith("ALARM: scores are on another scale")
    assert len(found.alarms) > 1
    assert all(each["next_step"].startswith("Mend the scores") for each in found.alarms[1:])
    assert "기간 12부터" in found.summary(lang="ko")
