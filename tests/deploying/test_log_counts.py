"""A log's counts, against sums made row by row."""

from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from logs import CHOSEN_ON, CLASSES, KINDS, TAGS, assert_same_counts, choice_of, log_of, placed

import cutline
from cutline import InputError, Rule
from cutline.analyses.monitor.log import log_cells
from cutline.dispatch import counted_log
from cutline.ranking.confusion import FLAG, PASS, REVIEW

LOG = log_of()
WEEKLY = {"time": "date:week", "by": ["country", "amount:20"]}


def counted(kind="plain", data=LOG, reference=None, **stated):
    rule = choice_of(kind).rule if isinstance(kind, str) else kind
    return counted_log(rule, {"data": data, "time": "date:week", **stated}, reference)


@pytest.mark.parametrize("kind", KINDS)
def test_every_sum_is_that_of_its_rows(kind, monkeypatch):
    monkeypatch.setattr(log_cells, "_BLOCK", 400)
    counts, rule = counted(kind, by="country"), choice_of(kind).rule
    reference, context = rule.reference, rule.context or {}
    assert counts.periods.keys == [f"2026-W{week:02}" for week in range(2, 12)]
    korea = counts.of_slice(counts.slices.index({"country": "KR"}))
    for sums, rows in ((counts.whole, LOG), (korea, LOG[LOG["country"] == "KR"])):
        expected = {
            name: np.zeros(each.shape) for name, each in sums._asdict().items() if each is not None
        }
        for row, stream, place, outcome, score in placed(rule, reference, rows):
            week = row["date"].isocalendar().week - 2
            weight, count = (row["w"], row["n"]) if "weights" in context else (1, 1)
            if place is None:
                expected["missing"][week, stream if kind == "labels" else 0] += count
                continue
            cell, action = (outcome, week, place), reference.actions[place]
            mass, square = weight * count, weight**2 * count
            added = {"rows": count, "mass": mass, "square": square}
            if kind != "lower":
                added |= {"chance": score * mass, "variance": score * (1 - score) * square}
            for name, amount in added.items():
                expected[name][cell] += amount
            if "fn_cost" in context:
                missed = row["amount"] if context["fn_cost"] == "amount" else 3
                costs = {FLAG: (0, context["fp_cost"]), PASS: (missed, 0), REVIEW: (1.5, 1.5)}
                for side, cost in enumerate(costs[action]):
                    expected["cost"][side][cell] += cost * mass
                    expected["cost_square"][side][cell] += cost**2 * square
                    expected["costed"][side][cell] += mass
        for name, each in expected.items():
            np.testing.assert_allclose(getattr(sums, name), each, err_msg=name)
    assert not counts.whole.rows[:, 3].any()
    assert (counts.whole.cost is None) == ("fn_cost" not in context)
    outside = ((LOG["country"] == "BR") | (LOG["amount"] <= 5)).sum()
    assert counts.outside == (outside if kind == "filtered" else 0)


@pytest.mark.parametrize("kind", KINDS)
def test_duckdb_counts_as_memory_does(kind, tmp_path, monkeypatch):
    LOG.to_parquet(path := tmp_path / "log.parquet")
    expected = counted(kind, **WEEKLY)
    monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    assert_same_counts(counted(kind, path, **WEEKLY), expected)


@pytest.mark.parametrize("is_in_memory", [True, False])
def test_a_growing_folder_of_text_and_a_relation(is_in_memory, tmp_path, monkeypatch):
    expected = counted("groups", **WEEKLY)
    if not is_in_memory:
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    for month, rows in LOG.groupby(LOG["date"].dt.month):
        rows.to_csv(tmp_path / f"{month}.csv", index=False, na_rep="NA" if month == 2 else "")
    assert_same_counts(found := counted("groups", tmp_path, **WEEKLY), expected)
    assert len(found.paths) == 3
    assert_same_counts(counted("groups", duckdb.from_df(LOG), **WEEKLY), expected)


def test_a_relation_is_run_once(monkeypatch):
    monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    connection = duckdb.connect()
    connection.sql("CREATE SEQUENCE seen")
    log = connection.sql("SELECT nextval('seen') / 100 AS s, '2026-01-05' AS date FROM range(100)")
    assert counted(data=log).score_range == (0.01, 1)
    assert connection.sql("SELECT currval('seen')").fetchall() == [(100,)]


def test_arrays_and_other_frames():
    time = {"time": LOG["date"].to_numpy()}
    for kind, given in {
        "groups": {"scores": LOG["s"].to_numpy(), "labels": LOG["y"], "by": LOG["country"]},
        "labels": {"scores": LOG[["p_a", "p_b"]].to_numpy(), "labels": LOG[TAGS].to_numpy()},
        "classes": {"scores": LOG[CLASSES[::-1]], "labels": LOG["animal"].tolist()},
        "saving": {
            "scores": LOG["s"],
            "labels": LOG["y"],
            "by": LOG["country"],
            "fn_cost": LOG["amount"],
        },
    }.items():
        expected = counted(kind, time="date", by="country" if "by" in given else None)
        assert_same_counts(counted_log(choice_of(kind).rule, given | time), expected)
    assert_same_counts(counted(data=pl.from_pandas(LOG).lazy()), counted())


def test_labels_may_be_absent_empty_or_of_one_class(tmp_path):
    rows = LOG["s"].notna().sum()
    bare = counted(data=LOG.drop(columns="y"))
    assert not bare.has_labels
    assert bare.whole.rows.sum((1, 2)).tolist() == [0, 0, rows]
    for value, outcome in (
        (None, 2),
        (np.nan, 2),
        ("NA", 2),
        (0, 1),
        ("yes", 0),
        (True, 0),
        (-1, 1),
    ):
        LOG.assign(y=value).to_csv(path := tmp_path / "log.csv", index=False)
        for data in (LOG.assign(y=value), path):
            assert counted(data=data).whole.rows[outcome].sum() == rows, value


def test_a_label_of_neither_class_is_refused_unless_the_positive_one_is_named():
    renamed = LOG.assign(y=LOG["y"].map({1: "fraud", 0: "ok"}))
    for log in (
        renamed,
        LOG.assign(y="fraud"),
        LOG.assign(y=LOG["y"].astype(object).fillna("pending")),
    ):
        with pytest.raises(InputError, match="Leave a label that is not known yet empty"):
            counted(data=log)
    assert_same_counts(counted(data=renamed, positive="fraud"), counted())


def periods_of(times, **stated):
    data = {"s": np.full(len(times), 0.5), "t": times}
    return counted_log(Rule(0.5, score="s"), {"data": data, "time": "t", **stated})


def test_periods_of_numbers_have_gaps_unless_they_are_codes():
    assert periods_of([7, 3, 4]).periods.keys == [3, 4, 5, 6, 7]
    assert periods_of([7, 3, 4]).whole.rows.sum((0, 2)).tolist() == [1, 1, 0, 0, 1]
    assert periods_of([0.0, 14.0, 21.0]).periods.keys == [0, 7, 14, 21]
    assert periods_of([202612, 202701, 202702]).periods.keys == [202612, 202701, 202702]
    assert periods_of([5, 5]).periods.keys == [5]
    with pytest.raises(InputError, match="not whole"):
        periods_of([0.5, 1])


def test_the_first_and_last_periods_say_how_much_of_them_is_covered():
    weeks = periods_of(["2026-01-07", "2026-01-20"], time="t:week").periods
    assert (weeks.first_covered, weeks.last_covered) == pytest.approx((5 / 7, 2 / 7))
    months = periods_of(["2025-12-01", "2026-02-28"], time="t:month").periods
    assert (months.keys, months.last_covered) == (["2025-12", "2026-01", "2026-02"], 1)
    assert periods_of(["2026-01-07", "2026-01-09"]).periods.last_covered is None
    assert periods_of(["2026-01-07 00:00", "2026-01-09 06:00"]).periods.last_covered == 0.25
    with pytest.raises(InputError, match="from 1900-01-01 to 2026-01-09"):
        periods_of(["1900-01-01", "2026-01-09"])


def test_the_rule_remembers_its_time_and_period():
    rule = cutline.evaluate("y", "s", data=CHOSEN_ON, time="date:week").choose().rule
    assert counted_log(rule, {"data": LOG}).periods.period == "week"
    assert counted(rule, LOG.rename(columns={"date": "at"}), time="at").periods.period == "week"
    with pytest.raises(InputError, match="--time date:week"):
        counted(time=None)


@pytest.mark.parametrize("memory", [None, 0])
def test_rows_with_no_time_or_a_bad_weight(memory, tmp_path, monkeypatch):
    if memory == 0:
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    path, log = tmp_path / "log.parquet", LOG.assign(s=0.5)
    log.assign(date=log["date"].where(log.index > 2)).to_parquet(path)
    with pytest.raises(InputError, match="'date' has 3 missing values"):
        counted(data=path)
    assert counted(data=path, drop_missing=True).dropped == 3
    log.assign(w=np.where(log.index < 4, -1, 1)).to_parquet(path)
    with pytest.raises(InputError, match="'w' has 4 negative values"):
        counted("weighted", path)


def test_scores_of_another_kind_and_unknown_costs_are_counted():
    assert counted().whole.far is None
    assert (
        counted(data=LOG.assign(s=LOG["s"] * 100)).whole.far.sum() == (LOG["s"] * 100 > 1.5).sum()
    )
    sums = counted("zone", LOG.assign(amount=np.nan)).whole
    is_passed = choice_of("zone").rule.reference.actions == PASS
    assert not sums.costed[0][..., is_passed].any()
    np.testing.assert_array_equal(sums.costed[1], sums.mass)


def test_a_rule_with_no_reference_is_counted_by_zone():
    counts = counted(Rule(0.6, score="s", review_threshold=0.2), labels="y")
    zones = [
        (LOG["s"] < 0.2).sum(),
        LOG["s"].between(0.2, 0.6, "left").sum(),
        (LOG["s"] >= 0.6).sum(),
    ]
    assert (counts.reference.size, counts.whole.rows.sum((0, 1)).tolist()) == (0, zones)


def test_a_changed_threshold_needs_a_new_reference():
    moved = replace(choice_of("plain").rule, threshold=0.9)
    with pytest.raises(InputError, match="--reference"):
        counted(moved)
    reference = counted(moved, reference=CHOSEN_ON).reference
    assert reference.mass[reference.actions == FLAG].sum() == (CHOSEN_ON["s"] >= 0.9).sum()


@pytest.mark.parametrize("kind", KINDS)
def test_the_table_that_chose_a_rule_gives_its_reference_again(kind):
    rule = choice_of(kind).rule
    again = counted(replace(rule, reference=None), reference=CHOSEN_ON).reference
    assert again.variation.periods == 10
    assert replace(rule, reference=replace(again, variation=None)).to_dict() == rule.to_dict()


@pytest.mark.parametrize(
    ("kind", "memory"), [*((k, None) for k in KINDS), ("groups", 0), ("labels", 0)]
)
def test_a_table_with_few_labels_or_none_is_a_reference_too(kind, memory, tmp_path, monkeypatch):
    if memory == 0:
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)
    LOG.to_parquet(path := tmp_path / "baseline.parquet")
    counts = counted(kind, reference=path)
    reference, sums = counts.reference, counts.whole
    for action in (FLAG, PASS, REVIEW):
        own = reference.actions == action
        assert reference.mass[own].sum() == pytest.approx(sums.mass[..., own].sum(), 1e-4)
    labelled = sums.mass[:2].sum(1)
    is_ample = sums.rows[:2].sum((0, 1)) > 30
    shares = reference.class_mass[0, is_ample] / reference.mass[is_ample]
    assert shares == pytest.approx(labelled[0, is_ample] / labelled.sum(0)[is_ample], abs=0.03)
    assert (reference.variation.periods, path in counts.paths) == (9, True)
    assert Rule.from_dict(replace(counts.rule, reference=reference).to_dict()).reference.size
    if memory is None:
        unlabelled = counted(kind, reference=LOG.drop(columns=["y", "animal", *TAGS])).reference
        assert (unlabelled.has_labels, unlabelled.size) == (False, reference.size)


def test_a_downsampled_table_is_reweighted_as_the_rule_was_chosen():
    rule = cutline.evaluate("y", "s", data=CHOSEN_ON, prevalence=0.01).choose().rule
    reference = counted(replace(rule, reference=None), reference=CHOSEN_ON).reference
    assert reference.class_mass[0].sum() / reference.mass.sum() == pytest.approx(0.01, 1e-3)
    assert counted(rule, reference=CHOSEN_ON["s"].to_numpy()).reference.size == len(CHOSEN_ON)
    with pytest.raises(InputError, match=r"In the reference: .*no column"):
        counted(rule, reference=pd.DataFrame({"other": [1.0]}))
    with pytest.raises(InputError, match="none was given"):
        counted(rule, prevalence=0.1)
