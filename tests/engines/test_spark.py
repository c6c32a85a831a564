"""Spark gives the figures that memory gives. Each evaluation takes seconds, so each tests much."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from engines.cases import (
    SCORES,
    assert_agrees_with_peers,
    assert_same,
    assert_same_choice,
    assert_same_claims,
    assert_same_summary,
    in_spark,
    pair,
    table,
    with_uneven_gaps,
    write_parts,
)

import cutline
from cutline import InputError
from cutline.analyses.audit.pools.pool_opening import open_pool
from cutline.analyses.audit.pools.pool_options import PoolOptions
from cutline.render.result import strict

pytestmark = in_spark


def spread(spark, rows, partitions):
    """Over this many partitions, of which at most four have rows."""
    return spark.createDataFrame(pa.table(rows)).repartition(partitions, "guess", "y")


@pytest.mark.parametrize(
    ("case", "partitions", "design"),
    [
        ("90% equal", 1, {"weights": "w", "counts": "n", "fp_cost": 3, "fn_cost": "loss"}),
        ("below 0.001", 2, {"prevalence": 0.01}),
        ("margins and infinities", 7, {}),
        ("int64", 3, {}),
    ],
)
def test_skewed_scores(spark, case, partitions, design):
    scores, options = SCORES[case]
    rows = table(scores)
    engine, memory = assert_same_summary(rows, spread(spark, rows, partitions), **options, **design)
    if case == "90% equal":
        assert_same_choice(engine, memory, minimize="cost")


def test_slices_with_missing_values_and_certain_scores(spark):
    rows = table(lambda p, rng: (p * 2 - 0.1).clip(0, 1).round(2).astype(np.float32))
    scores = rows["s"].to_numpy().copy()
    scores[:5] = np.nan
    labels = np.where(rows["y"].to_numpy() == 1, "yes ", "No")
    rows = rows.set_column(1, "s", pa.array(scores, mask=np.arange(len(rows)) == 9))
    rows = rows.set_column(0, "y", pa.array(labels))
    options = {
        "by": ["shop", "seen:month", "age:q2"],
        "threshold": 0.7,
        "drop_missing": True,
    }
    seen = rows["seen"].cast(pa.timestamp("us", "Asia/Seoul"))  # the session's zone
    rows = rows.set_column(rows.column_names.index("seen"), "seen", seen)
    engine, memory = pair(rows, spread(spark, rows, 2), **options)
    assert engine._scorecard.setting.dropped == 6
    # Each column alone would repeat these jobs, so the next test takes only its counts.
    found, expected = (strict(each.slices._slicing.summary) for each in (engine, memory))
    assert_same(found, expected)
    assert [each.key for each in engine.slices] == [each.key for each in memory.slices]


def test_stated_bands_alone(spark):
    rows = table(rows=300)
    results = pair(rows, spread(spark, rows, 2), by=["guess", "age:30,65"])
    found, expected = ([(s.key, s.confusion) for s in each.slices.by("age")] for each in results)
    assert found == expected


def test_several_labels_are_refused(spark):
    rows = pa.table({"y_a": [1, 0], "y_b": [0, 1], "p_a": [0.9, 0.2], "p_b": [0.3, 0.6]})
    with pytest.raises(cutline.InputError, match=r"multilabel .* stays in Spark"):
        cutline.evaluate("y_*", "p_*", data=spark.createDataFrame(rows))


def test_hard_predictions_on_a_few_rows(spark):
    rows = pa.table({"y": [True, True, False, False, False], "guess": [1, 0, 1, 0, 0]})
    evaluation = cutline.evaluate("y", predicted="guess", data=spark.createDataFrame(rows))
    assert evaluation.confusion.to_dict() == {"tp": 1, "fp": 1, "fn": 1, "tn": 2}


def test_long_decimal_keys_and_the_days_of_the_session(spark):
    rows = spark.sql(
        "SELECT CAST(id % 2 AS DECIMAL(38,0)) AS y, CAST(id / 10 AS DECIMAL(38,18)) AS s, "
        "CAST(1234567890123456789 + id DIV 2 AS DECIMAL(38,0)) AS key, "
        "TIMESTAMP '2024-03-01 00:00:00+09:00' AS seen FROM range(4)"
    )
    slices = cutline.evaluate("y", "s", data=rows, by=["key", "seen:month"]).slices
    expected = [{"key": 1234567890123456789 + step, "seen": "2024-03"} for step in (0, 1)]
    assert [each["key"] for each in slices.to_dict()["slices"]] == expected


def test_a_result_outlives_its_source(spark, tmp_path):
    rows = table().select(["y", "s"])
    folder = write_parts(rows.rename_columns(["a.b", "`p`"]), tmp_path, 1)
    evaluation = cutline.evaluate("a.b", "`p`", data=spark.read.parquet(str(folder)))
    (folder / "part0.parquet").unlink()
    assert_agrees_with_peers(evaluation, rows, {})


def test_spark_connect_uses_the_checkpoint_directory(spark, connect_port, tmp_path):
    from pyspark.sql.connect.session import SparkSession

    def hits():
        rows = remote.sql("SELECT * FROM VALUES (1, 0.9), (1, 0.2), (0, 0.4) t(y, s)")
        return cutline.evaluate("y", "s", data=rows).confusion.tp

    remote = SparkSession.builder.remote(f"sc://127.0.0.1:{connect_port}").create()
    try:
        assert hits() == 1
        spark.sparkContext.setCheckpointDir(str(tmp_path))
        assert hits() == 1
        assert list(tmp_path.glob("*/rdd-*/part-*"))
    finally:
        spark.sparkContext.setCheckpointDir(None)
        remote.stop()


def test_the_executors_are_processes_of_their_own(spark):
    jvm = "reflect('java.lang.System', 'getProperty', 'sun.java.command')"
    ((command,),) = spark.range(1).repartition(2).selectExpr(jvm).collect()
    assert "CoarseGrainedExecutorBackend" in command
    assert "127.0.0.1" in command


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"scores": "age"}, r"The score column 'age' has \d+ missing values\. Fill them in"),
        ({"scores": "shop"}, "type string, where numbers are needed"),
        ({"scores": "s", "by": "shop:week"}, "where dates are needed"),
        ({"scores": "s", "cluster": "n"}, "cluster= .* stays in Spark"),
        ({"scores": ["s", "w"]}, "More than one score column"),
        ({"scores": "s", "where": "n > 1"}, "where= is not available"),
        ({"scores": "s", "header": False}, "no effect on the Spark DataFrame"),
        ({"scores": "score"}, "no column 'score' in the Spark DataFrame"),
    ],
)
def test_refusals(spark, options, words):
    with pytest.raises(InputError, match=words):
        cutline.evaluate("y", data=spark.createDataFrame(table(rows=300)), **options)


def test_dropped_rows_and_operating_points(spark):
    rows = with_uneven_gaps(table(rows=400))
    assert_same_claims(rows, spark.createDataFrame(rows), weights="w")


def test_an_audit_draws_identifiers(spark):
    scores = np.random.default_rng(0).random(400).round(1)
    rows = pd.DataFrame(
        {"a.key": [f"k{n}" for n in range(400)], "s": scores, "land": ["KR", "US"] * 200}
    )
    frame, kept = spark.createDataFrame(rows).repartition(3), rows[::2]
    with pytest.raises(cutline.InputError, match="no row numbers"):
        cutline.audit("s", data=frame, label=list)
    rule = cutline.Rule(0.55, context={"where": ["land == KR"]})
    with open_pool(PoolOptions(scores="s", data=frame, id="a.key"), rule) as (pool, source, _):
        sizes = kept.groupby("s").size()
        assert pool.bands.rows.tolist() == sizes.tolist()
        bands = np.repeat(np.arange(len(sizes)), sizes)
        positions = np.concatenate([*map(np.arange, sizes)])
        keys = pool.keys_at(bands, positions)
        assert sorted(keys) == sorted(kept["a.key"])
        assert kept.set_index("a.key")["s"][keys].is_monotonic_increasing
        assert pool.keys_at(bands[::-7], positions[::-7]) == keys[::-7]
        assert source.cells(["k2"]) == {"k2": ["k2", str(scores[2]), "KR"]}
        assert len(pool.fingerprint) == 32
