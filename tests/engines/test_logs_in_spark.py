"""A log is counted in Spark as in memory."""

import pyarrow as pa
import pytest
from engines.cases import in_spark
from logs import assert_same_counts, choice_of, log_of

from cutline.dispatch import counted_log

pytestmark = in_spark
LOG = log_of(600)


@pytest.mark.parametrize("kind", ["saving", "labels", "classes"])
def test_spark_counts_as_memory_does(spark, kind):
    rule, stated = choice_of(kind).rule, {"time": "date:week", "by": "amount:20"}
    frame = spark.createDataFrame(pa.Table.from_pandas(LOG))
    found, expected = (counted_log(rule, {"data": each, **stated}) for each in (frame, LOG))
    assert_same_counts(found, expected)


def test_a_placeholder_in_one_class_and_a_placeholder_date(spark):
    log = LOG.assign(fox=LOG["fox"].mask(LOG.index % 10 == 0, -1))
    log["date"] = log["date"].dt.strftime("%F").mask(log.index == 1, "9999-12-31")
    frame, rule = spark.createDataFrame(pa.Table.from_pandas(log)), choice_of("classes").rule
    found, expected = (counted_log(rule, {"data": e, "time": "date:week"}) for e in (frame, log))
    assert_same_counts(found, expected)
    assert found.whole.far.sum() == (log["dog"].notna() & (log["fox"] == -1)).sum()
    assert (found.strays, {*found.sample.streams[found.sample.scores == -1]}) == (1, {2})


def test_a_spark_table_as_the_reference(spark):
    frame = spark.createDataFrame(pa.Table.from_pandas(LOG.drop(columns="y")))
    counts = counted_log(choice_of("plain").rule, {"data": LOG, "time": "date"}, frame)
    assert counts.reference.mass.tolist() == counts.whole.rows.sum((0, 1)).tolist()


@pytest.mark.parametrize("spelt", ["%G-W%V", "%Y-%m-%d %I:%M:%S %p"])
def test_times_as_text_an_absent_label_and_another_scale(spark, spelt):
    log = LOG.drop(columns="y_a").assign(date=LOG["date"].dt.strftime(spelt), p_b=LOG["p_b"] * 100)
    frame, rule = spark.createDataFrame(pa.Table.from_pandas(log)), choice_of("labels").rule
    found, expected = (counted_log(rule, {"data": each, "time": "date"}) for each in (frame, log))
    assert_same_counts(found, expected)
    assert sorted(found.sample.scores.repeat(found.sample.rows.astype(int))) == sorted(
        expected.sample.scores
    )
