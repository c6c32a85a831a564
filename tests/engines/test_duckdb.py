"""Rows on disk, and an engine's queries as DuckDB runs them, give the figures of memory."""

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from engines.cases import (
    SCORES,
    TINY,
    assert_same,
    assert_same_choice,
    assert_same_claims,
    assert_same_summary,
    pair,
    table,
    with_uneven_gaps,
    write_parts,
)
from pyarrow import csv

import cutline
from cutline.ranking.engines.duck import DuckEngine

DESIGNS = {
    "weights": {"weights": "w"},
    "counts": {"counts": "n", "fp_cost": 1, "fn_cost": 4},
    "prevalence": {"prevalence": 0.02},
    "everything": {"weights": "w", "counts": "n", "fp_cost": 3, "fn_cost": "loss"},
}


@pytest.fixture
def queries(monkeypatch, in_queries):
    """The stage of each query that collects arrays, in order."""
    stages, run = [], DuckEngine.arrays

    def recorded(self, frame, stage):
        stages.append(stage)
        return run(self, frame, stage)

    monkeypatch.setattr(DuckEngine, "arrays", recorded)
    return stages


@pytest.mark.parametrize("case", SCORES)
def test_skewed_scores(case, tmp_path, either_way):
    scores, options = SCORES[case]
    rows, parts = table(scores), 1 + 2 * (list(SCORES).index(case) % 3)
    engine, memory = assert_same_summary(rows, write_parts(rows, tmp_path, parts), **options)
    assert_same_choice(engine, memory, maximize="f1")
    assert_same(engine.sweep().to_dict(), memory.sweep().to_dict())


def test_unsigned_scores_above_the_signed_range(either_way):
    rows = table(lambda p, rng: np.uint64(2**64 - 1) - (p * 500).astype(np.uint64))
    assert_same_summary(rows, duckdb.from_arrow(rows), lower_is_positive=True)


@pytest.mark.parametrize("design", DESIGNS)
def test_sampling_designs(design, either_way):
    rows = table(lambda p, rng: p.round(3).clip(0.001))
    engine, memory = assert_same_summary(rows, duckdb.from_arrow(rows), **DESIGNS[design])
    goal = {"minimize": "cost"} if "fn_cost" in DESIGNS[design] else {"maximize": "mcc"}
    assert_same_choice(engine, memory, **goal)
    assert_same(engine.calibration().to_dict(), memory.calibration().to_dict())


@pytest.mark.parametrize(
    "options",
    [
        {"by": "shop", "prevalence": 0.1, "weights": "w"},
        {"by": "age:q4", "counts": "n"},
        {"by": "seen:week"},
        {"by": ["seen:month", "shop", "s:q2"]},
        {"by": "age"},
        {"by": ["age:10,30.5,65", "s:0.25"], "prevalence": 0.1},
    ],
    ids=str,
)
def test_slices(options, either_way):
    rows = table()
    engine, memory = assert_same_summary(rows, duckdb.from_arrow(rows), **options)
    assert_same(engine.at(0.3).slices.to_dict(), memory.at(0.3).slices.to_dict())
    assert_same_choice(engine.slices[1], memory.slices[1], maximize="youden")


def test_a_slice_or_a_table_with_one_class(either_way):
    rows = table()
    assert_same_summary(rows, duckdb.from_arrow(rows), by="y")
    positives = rows.filter(rows["y"].to_numpy() == 1)
    engine, memory = pair(positives, duckdb.from_arrow(positives))
    assert_same(engine.to_dict(), memory.to_dict())


@pytest.mark.parametrize("scores", ["s", None])
def test_hard_predictions(scores, either_way):
    rows = table()
    engine, memory = pair(rows, duckdb.from_arrow(rows), scores, predicted="guess", by="shop")
    assert_same(engine.to_dict(), memory.to_dict())


def test_choices_among_more_scores_than_can_be_listed(tmp_path, either_way):
    rows = table(rows=200_000).select(["y", "s"])
    engine, memory = assert_same_summary(rows, duckdb.from_arrow(rows))
    assert_same_choice(engine, memory, maximize="f1")
    assert_same_choice(engine, memory, maximize="recall", require="precision >= 0.7")
    assert_same_choice(engine, memory, minimize="fpr", require="recall >= 0.9", guarantee=False)
    assert_same(engine.gains().to_dict(), memory.gains().to_dict())
    assert cutline.check(engine, "roc_auc >= 0.7").passed

    curve = engine.sweep()
    assert not curve.is_complete
    assert 1_000 < len(curve) < 5_000
    positives = np.sort(rows["s"].to_numpy()[rows["y"].to_numpy() == 1])
    assert (curve["fn"] == positives.searchsorted(curve["threshold"])).all()
    assert "not every distinct score" in str(curve)

    assert memory.calibration().is_complete
    assert "ranges of scores" in str(engine.calibration())
    assert engine.calibration().slope.value == pytest.approx(memory.calibration().slope.value)

    with pytest.raises(cutline.InputError, match="needs the rows in memory"):
        engine.recalibrate()

    engine.report(tmp_path / "report.html")
    assert "200,000" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_choice_does_not_depend_on_what_was_asked_before(in_queries):
    rows = table(rows=30_000).select(["y", "s"])
    first, second = (pair(rows, duckdb.from_arrow(rows))[0] for _ in range(2))
    second.sweep(np.linspace(0, 1, 500))
    assert_same(second.choose("f1").to_dict(), first.choose("f1").to_dict())


def test_slices_share_their_scans(queries):
    rows, counts = table(), []
    for by in ("age:q2", "age:q10"):
        evaluation = cutline.evaluate("y", "s", data=duckdb.from_arrow(rows), by=by, memory=TINY)
        queries.clear()
        evaluation.slices.to_dict()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_summary_sorts_the_rows_once(queries):
    evaluation = cutline.evaluate("y", "s", data=duckdb.from_arrow(table()), memory=TINY)
    evaluation.to_dict()
    evaluation.interval("gini", confidence=0.8)
    assert sorted(queries) == ["counting", "counting", "ranking", "refining", "summing"]


def test_a_text_file_with_missing_values_and_a_condition(tmp_path, either_way):
    rows = table()
    labels = np.where(rows["y"].to_numpy() == 1, "Yes", " no").astype(object)
    labels[:9] = ["NA", None, "yes"] * 3
    scores = rows["s"].to_numpy().copy()
    scores[7:20] = np.nan
    rows = rows.set_column(0, "y", pa.array(labels)).set_column(1, "s", pa.array(scores))
    csv.write_csv(rows, tmp_path / "rows.csv")
    path, options = tmp_path / "rows.csv", {"where": "loss > 2", "by": "n", "drop_missing": True}
    engine, memory = pair(path, path, **options)
    assert_same(engine.to_dict(), memory.to_dict())
    is_dropped = np.isin(np.arange(len(rows)), [0, 1, 3, 4, *range(6, 20)])
    assert engine.to_dict()["dropped"] == np.sum(is_dropped & (rows["loss"].to_numpy() > 2))


def test_one_number():
    labels, scores = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]
    data = duckdb.from_arrow(pa.table({"y": labels, "s": scores}))
    assert cutline.metric("roc_auc", "y", "s", data=data, memory=TINY) == 0.75
    assert cutline.metric("recall", "y", "s", data=data, memory=TINY) == 0.5


@pytest.mark.parametrize("options", [{}, {"weights": "w", "counts": "n"}])
def test_dropped_rows_and_operating_points(options, tmp_path, either_way):
    rows = with_uneven_gaps(table())
    assert_same_claims(rows, write_parts(rows, tmp_path, 2), **options)
