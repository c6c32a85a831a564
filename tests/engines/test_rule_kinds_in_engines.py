"""Review zones and groups are the same in DuckDB and Spark as in memory."""

import pyarrow.parquet as pq
import pytest
from engines.cases import TINY, assert_same, in_spark, table

import cutline

ZONE = {"require": ["precision >= 0.55", "npv >= 0.88"], "review": True}
GROUPS = {
    "require": ["npv >= 0.8", "review_rate <= 0.2"],
    "review": True,
    "review_cost": 1,
    "per": "shop",
}


def assert_same_rule(rows, source, asked, **given):
    memory = cutline.evaluate("y", "s", data=rows, **given).choose(**asked)
    engine = cutline.evaluate("y", "s", **source, **given).choose(**asked)
    found, expected = (each.rule.to_dict() | {"evidence": None} for each in (engine, memory))
    assert found == expected
    tested = [cutline.evaluate(rule=memory.rule, **each) for each in (source, {"data": rows})]
    assert_same(
        *(
            each.zones.to_dict() if asked.get("review") else each.confusion.to_dict()
            for each in tested
        )
    )
    assert_same(*(cutline.check(each).to_dict()["checks"] for each in tested))
    assert engine.summary()


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (ZONE, {}),
        (ZONE, {"weights": "w", "counts": "n"}),
        ({"require": "accuracy >= 0.9", "review": True}, {}),
        ({"require": "recall >= 0.7", "per": "shop"}, {"by": ["shop", "guess"], "prevalence": 0.1}),
        (GROUPS, {"by": "shop", "fp_cost": 8, "fn_cost": "loss"}),
    ],
)
def test_duckdb(asked, given, tmp_path):
    rows = table(rows=2000)
    pq.write_table(rows, tmp_path / "rows.parquet")
    assert_same_rule(rows, {"data": tmp_path / "rows.parquet", "memory": TINY}, asked, **given)


def test_what_needs_single_rows_is_refused(tmp_path, in_queries):
    pq.write_table(table(), tmp_path / "rows.parquet")
    evaluation = cutline.evaluate(
        "y", "s", data=tmp_path / "rows.parquet", memory=TINY, fn_cost="loss"
    )
    with pytest.raises(cutline.InputError, match="in memory"):
        evaluation.choose(rank_by="expected_cost")


class TestSpark:
    pytestmark = in_spark

    def test_a_zone_for_each_group(self, spark):
        rows = table(lambda chances, _: chances.round(2), rows=2000)
        asked = {"require": ["recall >= 0.8", "specificity >= 0.8"], "review": True, "per": "guess"}
        assert_same_rule(rows, {"data": spark.createDataFrame(rows)}, asked, by="guess")
