"""From Parquet to Parquet, nothing changes but the added column."""

from datetime import datetime, timedelta
from decimal import Decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cutline import InputError, Rule
from cutline.data.writers import parquet_copy

RULE = Rule(0.5, positive="yes", negative="no", score="s")
WIDE = pa.array([Decimal("1234567890" * 4 + ".0123456789"), None], pa.decimal256(50, 10))


def applied(source, **options):
    RULE.apply_to_file(source, output := source.parent / "out.parquet", **options)
    return output


@pytest.mark.parametrize("group_rows", [1, 2])
def test_types_and_metadata_stay(tmp_path, group_rows):
    columns = {
        "s": pa.array([0.1, 0.9], pa.float32()),
        "wide": WIDE,
        "wait": pa.array([5, None], pa.duration("s")),
        "seoul": pa.array([1_700_000_000_123_456_789, 0], pa.timestamp("ns", "Asia/Seoul")),
        "grade": pa.DictionaryArray.from_arrays(
            pa.array([2, 0], pa.int8()), list("cba"), ordered=True
        ),
        "pair": pa.array([[1, 2], [3, 4]], pa.list_(pa.uint8(), 2)),
        "nested": [{"a": [1], "b": b"\xff"}, None],
        "nothing": pa.nulls(2),
    }
    table = pa.table(columns, metadata={"owner": "risk"})
    pq.write_table(table, source := tmp_path / "in.parquet", row_group_size=group_rows)
    expected = pq.read_table(source).append_column("predicted", [["no", "yes"]])
    assert pq.read_table(applied(source)).equals(expected, check_metadata=True)


def test_pandas_gets_its_frame_back(tmp_path):
    grades = pd.Categorical(["low", "high"], ["low", "unused", "high"], ordered=True)
    frame = pd.DataFrame(
        {"s": [0.1, 0.9], "n": pd.array([1, None]), "grade": grades},
        pd.Index(["a", "b"], name="key"),
    )
    frame.to_parquet(source := tmp_path / "in.parquet")
    found = pd.read_parquet(applied(source))
    pd.testing.assert_frame_equal(found, frame.assign(predicted=["no", "yes"]))


def test_pandas_opens_a_frame_whose_columns_were_numbered(tmp_path):
    pd.DataFrame([[0.1, 7]]).to_parquet(source := tmp_path / "in.parquet")
    found = pd.read_parquet(applied(source, score="0"))
    assert found.to_dict("list") == {"0": [0.1], "1": [7], "predicted": ["no"]}


def test_spark_s_times_stay_and_its_list_of_columns_goes(tmp_path):
    key, never = b"org.apache.spark.sql.parquet.row.metadata", datetime(9999, 12, 31)
    table = pa.table({"s": [0.9], "until": [never]}, metadata={key: "{}"})
    pq.write_table(table, source := tmp_path / "in.parquet", use_deprecated_int96_timestamps=True)
    assert pq.read_table(output := applied(source))["until"].to_pylist() == [never]
    assert key not in pq.read_metadata(output).metadata


def test_an_interval_does_not_become_bytes(tmp_path):
    duckdb.sql("SELECT 0.9 AS s, INTERVAL 3 DAY AS wait").write_parquet(
        str(tmp_path / "in.parquet")
    )
    found = duckdb.read_parquet(str(applied(tmp_path / "in.parquet"))).fetchall()
    assert found == [(Decimal("0.9"), timedelta(days=3), "yes")]


def test_a_filtered_folder_keeps_its_rows_together(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_copy, "BATCH_ROWS", 3)
    rows = [{"id": i, "s": i % 4 / 4, "day": str(i // 10)} for i in range(20)]
    for day, types in enumerate([{"id": "int8", "s": "float"}, {"s": "double", "id": "int64"}]):
        (folder := tmp_path / "in" / f"day={day}").mkdir(parents=True)
        part = pa.Table.from_pylist(rows[10 * day :][:10], pa.schema(types))
        pq.write_table(part, folder / "0.parquet", row_group_size=4)
    assert pq.read_table(applied(tmp_path / "in", where=["id >= 5", "id != 12"])).to_pylist() == [
        row | {"predicted": "yes" if row["s"] >= 0.5 else "no"} for row in rows[5:12] + rows[13:]
    ]


def test_files_whose_types_disagree_are_refused(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for number, key in enumerate([7, "007"]):
        pq.write_table(pa.table({"s": [0.1], "key": [key]}), folder / f"{number}.parquet")
    with pytest.raises(InputError, match=r"key.*one at a time"):
        applied(folder)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_text_never_rounds_a_wide_decimal(tmp_path, name):
    pq.write_table(pa.table({"s": [0.1, 0.9], "wide": WIDE}), source := tmp_path / "in.parquet")
    with pytest.raises(InputError, match=r"'wide'.*\.parquet"):
        RULE.apply_to_file(source, tmp_path / name)
