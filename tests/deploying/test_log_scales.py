"""What `monitor` makes of scores that are not what the rule takes."""

import numpy as np
import pytest
from logs import CLASSES, choice_of, table

import cutline

LOG = table(6000, 5)
IS_LATE = LOG["date"] >= "2026-02-16"  # from 2026-W08


@pytest.fixture(params=["memory", "duckdb"])
def watched(request, tmp_path, monkeypatch):
    if request.param == "duckdb":
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)

    def run(kind, columns, change, rows=IS_LATE, **stated):
        log = LOG.assign(**{name: LOG[name].mask(rows, change(LOG[name])) for name in columns})
        log.to_parquet(path := tmp_path / "log.parquet")
        return cutline.monitor(choice_of(kind).rule, path, time="date:week", **stated)

    return run


@pytest.mark.parametrize("value", [-1, 999, np.inf])
def test_placeholders_raise_an_alarm_and_are_counted(watched, value):
    failed = IS_LATE & (LOG.index % 25 == 0)
    found = watched("plain", ["s"], lambda _: value, failed)
    alarm, record = found.alarms[0], found.to_dict()
    assert (alarm["code"], alarm["since"]) == ("scores_off_scale", "2026-W08")
    assert f"Many scores are {value}," in alarm["message"]
    assert alarm["value"] == pytest.approx(failed.sum() / IS_LATE.sum(), abs=1e-5)
    assert sum(each["off_scale"] for each in record["periods"]) == failed.sum()
    assert "모델 호출 실패" in found.summary(lang="ko")


def test_a_few_are_only_mentioned(watched):
    found = watched("plain", ["s"], lambda _: -1, LOG.index % 500 == 0)
    assert not found.alarms
    assert {each.code: each.values for each in found.findings}["rows_off_scale"] == {"rows": 12}


@pytest.mark.parametrize(
    ("kind", "columns", "factor", "words", "where"),
    [
        ("plain", ["s"], 100, "percentages", {}),
        ("plain", ["s"], 0.001, "1,000 times as small", {}),
        ("weighted", ["s"], 0.001, "1,000 times as small", {}),
        ("lower", ["margin"], 1000, "1,000 times as large", {}),
        ("groups", ["s"], 100, "percentages", {}),
        ("classes", CLASSES, 100, "percentages", {}),
        ("labels", ["p_b"], 0.001, "1,000 times as small", {"label": "y_b"}),
    ],
)
def test_the_cause_is_the_one_that_apply_gives(watched, kind, columns, factor, words, where):
    alarms = watched(kind, columns, lambda scores: scores * factor).alarms
    (alarm,) = (each for each in alarms if each["code"] != "requirement_failed")
    assert (alarm["code"], alarm["since"], alarm["where"]) == (
        "scores_off_scale",
        "2026-W08",
        where,
    )
    assert words in alarm["message"]


def test_one_slice_on_another_scale_is_named(watched):
    rows = IS_LATE & (LOG["country"] == "US")
    alarm = watched("plain", ["s"], lambda scores: scores * 100, rows, by="country").alarms[0]
    (place,) = alarm["also_in"]
    assert (place["where"], place["cause"]) == ({"slice": {"country": "US"}}, "percentages")


def test_an_alarm_gives_shares_as_shares_and_claims_none_that_it_did_not_count(watched):
    failed = IS_LATE & (LOG["country"] == "US") & (LOG.index % 7 == 0)
    alarm = watched("plain", ["s"], lambda _: -1, failed, by="country").alarms[0]
    share = failed[IS_LATE & (LOG["country"] == "US")].mean()
    assert f"It shows in country=US ({share:.1%})." in alarm["message"]
    alarm = watched("plain", ["s"], lambda scores: scores / 1000).alarms[0]
    assert (alarm["value"], "%" in alarm["message"]) == (None, False)
    assert alarm["message"].startswith("The scores are on another scale.")


@pytest.mark.parametrize("value", [-1, 999])
@pytest.mark.parametrize("columns", [["dog"], ["cat", "fox"], CLASSES])
def test_a_placeholder_in_any_class_is_counted_and_its_column_named(watched, columns, value):
    failed = IS_LATE & (LOG.index % 10 == 0)
    found = watched("classes", columns, lambda _: value, failed)
    alarm = found.alarms[0]
    assert (alarm["code"], alarm["since"]) == ("scores_off_scale", "2026-W08")
    assert (alarm["placeholder"], found.to_frame()["off_scale"].sum()) == (value, failed.sum())
    assert alarm["columns"] == ([] if columns == CLASSES else columns[:1])


def test_drift_is_no_change_of_scale(watched):
    codes = [each["code"] for each in watched("plain", ["s"], lambda scores: scores**0.3).alarms]
    assert "scores_shifted" in codes
    assert "scores_off_scale" not in codes
