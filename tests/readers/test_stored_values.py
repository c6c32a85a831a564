"""Long keys, time zones and narrow floats keep their meaning, in memory and beyond it."""

from datetime import datetime
from decimal import Decimal
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from readers.helpers import read, read_all
from readers.test_formats import parquet

import cutline
from cutline import InputError
from cutline.data.roles import Kind

BUDGETS = [None, "1KB"]
LONG = 1234567890123456789
LABELS, SCORES = [0, 1] * 30, [0.25, 0.75] * 30
HOLDERS = {
    "arrow": lambda table, _: table,
    "pandas": lambda table, _: table.to_pandas(),
    "polars": lambda table, _: pl.from_arrow(table),
    "parquet": lambda table, write: write(
        parquet(**dict(zip(table.column_names, table.columns, strict=True))), "a.parquet"
    ),
}


def keys(found, name):
    return [each["key"][name] for each in found.slices.to_dict()["slices"]]


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("holder", [*HOLDERS, "relation"])
@pytest.mark.parametrize(("first", "scale"), [(LONG, 0), (LONG, 9), (10**25, 0)])
def test_long_decimal_keys_stay_apart(write, first, scale, holder, memory):
    def decimals(steps):
        return pa.array([Decimal(first + each) for each in steps], pa.decimal128(38, scale))

    table = pa.table(
        {"y": decimals(LABELS), "s": SCORES, "k": decimals(i // 20 for i in range(60))}
    )
    data = duckdb.from_arrow(table) if holder == "relation" else HOLDERS[holder](table, write)
    found = cutline.evaluate("y", "s", data=data, by="k", positive=first + 1, memory=memory)
    assert [int(key) for key in keys(found, "k")] == [first, first + 1, first + 2]
    assert found.confusion.to_dict() == {"tp": 30, "fp": 0, "fn": 0, "tn": 30}
    assert len(set(read(data, [("k", Kind.IDENTIFIER)])[0])) == 3
    assert len(read(data, [("s", Kind.NUMBER)], where=f"k == {first + 1}")[0]) == 20


def test_rows_in_no_order_are_not_paired_with_an_array():
    connection = duckdb.connect(config={"preserve_insertion_order": False})
    rows = connection.sql("SELECT range % 2 AS y, range % 2 / 2 AS s FROM range(60)")
    with pytest.raises(InputError, match="preserve_insertion_order"):
        cutline.evaluate("y", SCORES, data=rows)
    assert cutline.evaluate("y", "s", data=rows).to_dict()["metrics"]["roc_auc"]["value"] == 1


def assert_in_march(data, memory):
    options = {"by": "t:month", "where": "t >= 2024-03-01", "memory": memory}
    found = cutline.evaluate("y", "s", data=data, **options)
    assert (keys(found, "t"), found.to_dict()["rows"]) == (["2024-03"], 60)


MIDNIGHT = datetime(2024, 3, 1, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize(("unit", "zone"), [("ns", "Asia/Seoul"), ("us", "+09:00")])
def test_a_zoned_column_keeps_its_own_days(write, unit, zone, holder, memory):
    times = pa.array([MIDNIGHT] * 60, pa.timestamp(unit, zone))
    data = HOLDERS[holder](pa.table({"y": LABELS, "s": SCORES, "t": times}), write)
    assert_in_march(data, memory)
    assert set(read_all(data)["t"]) == {"2024-03-01"}


@pytest.mark.parametrize("memory", BUDGETS)
def test_the_zone_of_a_polars_file_and_of_a_relations_session(tmp_path, memory):
    path = tmp_path / "a.parquet"
    pl.DataFrame({"y": LABELS, "s": SCORES, "t": [MIDNIGHT] * 60}).write_parquet(path)
    assert_in_march(path, memory)
    connection = duckdb.connect()
    connection.sql("SET TimeZone = 'Asia/Seoul'")
    assert_in_march(connection.read_parquet(str(path)), memory)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-01T13:00:00+09:00",
        "2024-03-01T13:00:00.000Z",
        "2024-03-01 13:00:00 +0900",
        "2024-03-01 13:00:00 -0500 EST",
        "2024-03-01 13:00 EST",
        "2024-03-01 1:00 PM EST",
        "2024-03-01T13:00+09:00[Asia/Seoul]",
        "2024-03-01 오후 1:00",
        "2024. 3. 1. 오후 1:00:00",
        "1 Mar 2024 13:00:00 +0900",
    ],
)
def test_a_time_is_read_as_written(text):
    assert read({"t": [text]}, [("t", Kind.DATE)]) == [[datetime(2024, 3, 1, 13)]]


def test_a_condition_with_a_zone_is_refused():
    with pytest.raises(InputError, match="own clock"):
        read({"t": ["2024-03-01"]}, [("t", Kind.DATE)], where="t > 2024-03-01T00:00+09:00")


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("holder", ["arrow", "pandas", "parquet"])
def test_float16_meets_its_own_spelling(write, holder, memory):
    scores = np.array([0.05, 0.1] * 30, np.float16)  # 0.1 is stored as 0.09998
    data = HOLDERS[holder](pa.table({"y": LABELS, "s": scores}), write)
    found = cutline.evaluate("y", "s", data=data, threshold=0.1, memory=memory)
    assert found.confusion.to_dict() == {"tp": 30, "fp": 0, "fn": 0, "tn": 30}
    assert read(data, [("y", Kind.NUMBER)], where="s >= 0.1") == [[1] * 30]


class Bfloat16Tensor:
    __module__ = "torch"
    device, dtype = SimpleNamespace(type="cpu"), "torch.bfloat16"

    def __init__(self, values):
        self.values = values

    def detach(self):
        return self

    def float(self):
        return SimpleNamespace(numpy=lambda: np.array(self.values, np.float32))


FLOAT32 = np.array([0.69, 0.7] * 30, np.float32)


@pytest.mark.parametrize(
    "scores",
    [
        Bfloat16Tensor([177 / 256, 179 / 256] * 30),  # the nearest to 0.69 and 0.7, with 8 bits
        pd.Series(FLOAT32).astype("category"),
        pa.array(FLOAT32).dictionary_encode(),
    ],
)
def test_a_stored_score_meets_its_own_threshold(scores):
    right = {"tp": 30, "fp": 0, "fn": 0, "tn": 30}
    assert cutline.evaluate(LABELS, scores, threshold=0.7).confusion.to_dict() == right
    above = cutline.evaluate(LABELS, scores, threshold=0.69, exclusive=True)
    assert above.confusion.to_dict() == right
    assert cutline.metric("recall", LABELS, scores, threshold=0.7) == 1
    gap = cutline.evaluate(
        [None, *LABELS[1:]], scores, threshold=0.7, exclusive=True, drop_missing=True
    )
    assert gap.confusion.to_dict()["tp"] == 0
    rule = gap.choose(require="recall >= 0.8").rule
    assert list(rule.apply(scores)) == LABELS


@pytest.mark.parametrize("memory", BUDGETS)
def test_a_point_in_a_semicolon_file_needs_evidence(write, memory):
    path = write("y;p;cost\n" + "1;0;1.200\n0;0;300\n" * 30)
    options = {"predicted": "p", "data": path, "fn_cost": "cost", "memory": memory}
    with pytest.raises(InputError, match=r"'1\.200' in line 2 .*--decimal"):
        cutline.evaluate("y", **options)
    assert read(path, [("cost", Kind.NUMBER)], decimal=",")[0][:2] == [1200, 300]
    assert read_all(write("p;cost\n0.5;1.200\n"))["cost"] == [1.2]


@pytest.mark.parametrize("memory", BUDGETS)
@pytest.mark.parametrize("where", ["d != yes", "d in No, yes", "d not in maybe, YES"])
def test_a_value_that_differs_only_by_case_is_refused(write, where, memory):
    path = write("y,s,d\n" + "1,0.9,Yes\n0,0.1,No\n" * 30)
    with pytest.raises(InputError, match="some have 'Yes'"):
        cutline.evaluate("y", "s", data=path, where=where, memory=memory)
    assert cutline.evaluate("y", "s", data=path, where="d != maybe").to_dict()["rows"] == 60
