"""A rule gives a lazy frame back to the engine that it came from."""

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from engines.cases import in_spark

from cutline import InputError, Rule

FLOATS = pa.array([0.7, 0.6, None, np.nan, np.inf, -0.0], pa.float32())
WHOLE = pa.array([2**62 + 1, 2**62, None, -(2**63)])
CASES = [
    (Rule(0.7, positive="it's", negative="no"), FLOATS, ["it's", "no", None, None, "it's", "no"]),
    (Rule(0.7, ">"), FLOATS, [0, 0, None, None, 1, 0]),
    (Rule(0, "<=", 2, "not 2"), FLOATS, ["not 2", "not 2", None, None, "not 2", "2"]),
    (Rule(np.inf, ">"), FLOATS, [0, 0, None, None, 0, 0]),
    (Rule(2**62, "<=", True, False), WHOLE, [False, True, None, True]),
]


@pytest.fixture(params=["duckdb", "polars", pytest.param("spark", marks=in_spark)])
def engine(request):
    """How to make a lazy frame, and how to collect one."""
    if request.param == "spark":
        return request.getfixturevalue("spark").createDataFrame, lambda frame: frame.toArrow()
    if request.param == "duckdb":
        return duckdb.from_arrow, lambda frame: frame.to_arrow_table()
    return lambda rows: pl.from_arrow(rows).lazy(), lambda frame: frame.collect().to_arrow()


@pytest.mark.parametrize(("rule", "scores", "expected"), CASES)
def test_classes(engine, rule, scores, expected):
    make, collect = engine
    given = make(pa.table({"id": range(len(scores)), "p.yes": scores}))
    decided = rule.apply(given, score="p.yes")
    assert type(decided) is type(given)
    rows = collect(decided).sort_by("id")
    assert rows.column_names == ["id", "p.yes", "predicted"]
    assert rows["predicted"].to_pylist() == expected


def test_refusals(engine):
    make, _ = engine
    with pytest.raises(InputError, match="already has a column"):
        Rule(0.5, score="s").apply(make(pa.table({"s": [0.1], "Predicted": [1]})))
    with pytest.raises(InputError, match="numbers are needed"):
        Rule(0.5, score="s").apply(make(pa.table({"s": ["0.1"]})))
