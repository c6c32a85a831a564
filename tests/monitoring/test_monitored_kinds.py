"""Every kind of rule, in both languages. Columns have Korean names, so that English would show."""

import json
import pickle
from functools import cache

import duckdb
import numpy as np
import pandas as pd
import pytest
from korean import english_in, non_numbers_in, plot_text, visible_text
from matplotlib.figure import Figure
from monitored import alarms, log_of, period
from scipy.special import expit, softmax

import cutline
from cutline.analyses.monitor.alarming.watches import CODES
from cutline.analyses.monitor.monitor_finding_phrases import MONITOR_FINDINGS
from cutline.analyses.monitor.showing.alarm_phrases import ALARMS
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR

TYPED = {"PSI", "audit"}
CLASSES = ["상", "중", "하"]
FLOOR = {"require": "precision >= 0.75"}
COSTS = {"fp_cost": 20, "fn_cost": "금액"}
KINDS = {
    "plain": (("정답", "점수"), {}, FLOOR),
    "zone": (
        ("정답", "점수"),
        COSTS,
        {"require": ["precision >= 0.8", "npv >= 0.9"], "review": True, "review_cost": 2},
    ),
    "groups": (("정답", "점수"), {"by": "지역"}, {**FLOOR, "per": "지역"}),
    "saving": (
        ("정답", "점수"),
        {**COSTS, "time": "날짜:day"},
        {"capacity": 150, "rank_by": "expected_cost"},
    ),
    "labels": ((["정답", "둘째"], ["정답_점수", "둘째_점수"]), {}, FLOOR),
    "classes": (
        ("등급", CLASSES),
        {},
        {"require": "precision >= 0.8", "review": True, "per": "class"},
    ),
}


@cache
def table(seed, broken=False):
    """Six weeks. If `broken`, the labels of one region are mere noise from the fourth."""
    rng, rows = np.random.default_rng(seed), 12_000
    day, region = rng.integers(0, 42, rows), rng.choice(["서울", "부산"], rows)
    is_noise = broken & (day >= 21) & (region == "부산")
    first, second = expit(rng.normal(-1, 2.5, (2, rows)))
    chances = softmax(rng.normal(0, 2, (rows, 3)), 1)
    grade = (np.where(is_noise[:, None], 1 / 3, chances).cumsum(1) < rng.random((rows, 1))).sum(1)
    return pd.DataFrame(
        {
            "날짜": np.datetime64("2026-01-05") + day,
            "지역": region,
            "금액": rng.lognormal(3, 0.5, rows),
            "점수": first,
            "정답": (rng.random(rows) < np.where(is_noise, 0.2, first)) * 1,
            "정답_점수": first,
            "둘째_점수": second,
            "둘째": (rng.random(rows) < second) * 1,
            "등급": np.array(CLASSES)[grade],
            **dict(zip(CLASSES, chances.T, strict=True)),
        }
    )


@cache
def rule_of(kind):
    columns, options, goal = KINDS[kind]
    return cutline.evaluate(*columns, data=table(0), **options).choose(**goal).rule


@cache
def broken(kind):
    return cutline.monitor(rule_of(kind), table(1, True), time="날짜:week", by="지역")


@pytest.mark.parametrize("kind", KINDS)
def test_a_sound_rule_is_quiet_and_its_figures_are_those_of_evaluate(kind):
    rule, rows = rule_of(kind), table(1)
    found = cutline.monitor(rule, rows, time="날짜:year")
    assert not found.alarms
    (only,) = found.to_dict()["periods"]
    evaluation = cutline.evaluate(data=rows, rule=rule)
    for name, figure in only["observed"].items():
        expected = evaluation[f"{name}_micro" if kind == "labels" else name]
        assert figure["value"] == pytest.approx(expected)
        assert only["projected"][name]["low"] <= expected <= only["projected"][name]["high"]
    assert only["rows"] == len(rows)


@pytest.mark.parametrize("kind", KINDS)
def test_a_broken_region_is_named_with_its_week(kind):
    (fall,) = (each for each in broken(kind).alarms if each["subject"] == "precision")
    places = [each["where"] for each in (fall, *fall["also_in"])]
    assert fall["since"] == "2026-W05"
    assert {each["slice"]["지역"] for each in places if "slice" in each} == {"부산"}
    assert {each.get("label") for each in places} == {"정답" if kind == "labels" else None}


@pytest.mark.parametrize(("kind", "parts"), [("groups", 3), ("labels", 2), ("classes", 4)])
def test_requirements_bind_where_they_were_promised(kind, parts):
    assert len(broken(kind).to_dict()["requirements"]) == parts


def test_a_class_that_takes_over_the_predictions():
    rows = table(1).drop(columns="등급")
    rows = pd.concat([rows, *[rows[rows[CLASSES].idxmax(axis=1) == "상"]] * 2])
    found = cutline.monitor(rule_of("classes"), rows, time="날짜:week")
    assert ("class_share_changed", "up", {"class": "상"}) in alarms(
        found, "code", "subject", "where"
    )


@pytest.mark.parametrize("kind", KINDS)
def test_every_form_in_both_languages(kind, tmp_path):
    found = pickle.loads(pickle.dumps(broken(kind)))
    json.dumps(found.to_dict(), allow_nan=False)
    page = visible_text(found.report(tmp_path / "page.html", lang="ko").read_text(encoding="utf-8"))
    assert english_in(f"{found.summary('ko')}\n{page}", TYPED) == {}
    assert non_numbers_in(f"{found.summary()}\n{page}") == []
    assert "**ALARM" in found.to_markdown()
    assert found.to_frame().index.tolist() == [f"2026-W0{week}" for week in range(2, 8)]


def test_every_phrase_is_korean_and_every_alarm_is_worded():
    assert {key for key in ALARMS if "." not in key} == set(CODES)
    for book in (ALARMS, MONITOR, MONITOR_FINDINGS):
        for _, korean in book.values():
            words = "".join(each.rpartition("}")[2] + " " for each in korean.split("{"))
            assert english_in(words, TYPED) == {}


def test_the_plot_draws_the_record():
    found = broken("plain")
    ax = found.plot("정밀도", Figure().add_subplot(), lang="ko")
    (dots,) = (each for each in ax.lines if each.get_marker() == "o")
    assert dots.get_ydata().tolist() == found.to_frame()["observed_precision_value"].tolist()
    assert english_in(plot_text(ax)) == {}
    with pytest.raises(cutline.InputError, match="psi"):
        found.plot("roc")


def test_duckdb_gives_what_memory_does():
    relation = duckdb.connect().from_df(table(1, True)[["날짜", "지역", "점수", "정답"]])
    found = cutline.monitor(rule_of("groups"), relation, time="날짜:week", memory="1MB")
    assert alarms(found, "code", "where", "raised") == alarms(
        broken("groups"), "code", "where", "raised"
    )


def test_a_year_of_days_is_short_in_a_terminal_and_whole_on_the_page(tmp_path):
    log = log_of([period()] * 100 + [period(tp=50, fp=50)] * 3 + [period()] * 262)
    log["t"] = np.datetime64("2026-01-01") + log["t"].to_numpy()
    found = cutline.monitor(cutline.Rule(5.0, score="s"), log, labels="y", time="t:day", counts="n")
    lines = found.summary().splitlines()
    assert len(lines) < 60
    assert max(map(len, lines)) <= 100
    assert {"2026-04-11", "2026-04-13", "2026-12-31"} <= {each[2:12] for each in lines}
    assert (
        found.report(tmp_path / "page.html").read_text(encoding="utf-8").count("<span>2026-") == 365
    )


def test_the_command(cli, tmp_path):
    rule, good, bad, page = (
        tmp_path / n for n in ("rule.json", "good.csv", "bad.csv", "page.html")
    )
    rule_of("plain").save(rule)
    table(1).to_csv(good, index=False)
    table(1, True).replace("부산", "<b>\x1b[2J").to_csv(bad, index=False)
    weekly = ("--time", "날짜:week")
    status, out, _ = cli("monitor", rule, good, *weekly, "--json")
    assert (status, json.loads(out)["alarms"]) == (0, [])
    status, out, _ = cli("monitor", rule, bad, *weekly, "--by", "지역", "-o", page)
    assert (status, out[:5], "\x1b" in out) == (1, "ALARM", False)
    assert "&lt;b&gt;" in page.read_text(encoding="utf-8")
    assert (
        cli("monitor", rule, bad, *weekly, "--reference", bad, "--where", "날짜 < 2026-01-01")[0]
        == 2
    )
    for wrong in (
        (),
        ("--time", "없음"),
        (*weekly, "--horizon", "0"),
        (*weekly, "--label-delay", "soon"),
        (*weekly, "--json", "--markdown"),
        (*weekly, "-o", bad),
        (*weekly, "-o", tmp_path),
    ):
        assert cli("monitor", rule, bad, *wrong)[:2] == (2, "")


def test_a_model_folder(cli, tmp_path):
    columns = ["점수", "금액", "정답"]
    cutline.train(table(0)[columns][:1500], "정답", model="logistic").model.save(tmp_path / "run")
    table(1, True)[["날짜", *columns]].to_csv(tmp_path / "log.csv", index=False)
    arguments = ("--time", "날짜:week", "--label", "정답", "--json")
    status, out, _ = cli("monitor", tmp_path / "run", tmp_path / "log.csv", *arguments)
    assert (status, json.loads(out)["alarms"][0]["since"]) == (1, "2026-W05")
