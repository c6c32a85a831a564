"""Filters, keys and copies that a rounded or widened value would spoil."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cutline
from cutline import InputError

ROWS = {"y": [0, 1] * 100, "s": np.arange(200) / 200}
pytestmark = pytest.mark.parametrize("memory", [None, "1KB"])


def test_conditions_on_text_that_stands_for_other_things(tmp_path, memory):
    more = {"k": 10**18 + np.arange(200), "b": np.arange(200) < 50, "d": ["Yes", "No"] * 100}
    pd.DataFrame(ROWS | more).to_csv(path := tmp_path / "a.csv", index=False)
    for where, rows in ((f"k >= {10**18 + 100}", 100), ("b != 1", 150)):
        assert cutline.evaluate("y", "s", data=path, where=where, memory=memory).rows == rows
    with pytest.raises(InputError, match="'not in'"):
        cutline.evaluate("y", "s", data=path, where="d != Yes, No", memory=memory)


def test_keys_of_fifty_digits_are_refused_only_as_keys(tmp_path, memory):
    keys = pa.array([Decimal(10**18 + each) for each in range(200)], pa.decimal256(50, 0))
    pq.write_table(pa.table(ROWS | {"k": keys}), path := tmp_path / "a.parquet")
    assert cutline.evaluate("y", "s", data=path, memory=memory).rows == 200
    for options in ({"by": "k"}, {"where": "k == 3"}):
        with pytest.raises(InputError, match="38 digits"):
            cutline.evaluate("y", "s", data=path, memory=memory, **options)


def test_parts_of_two_float_widths_meet_one_threshold(tmp_path, memory):
    for width in ("f4", "f8"):
        table = {"y": ROWS["y"], "s": np.array([0.69, 0.7] * 100, width)}
        pq.write_table(pa.table(table), tmp_path / f"{width}.parquet")
    found = cutline.evaluate("y", "s", data=tmp_path, threshold=0.7, memory=memory)
    assert found.confusion.to_dict() == {"tp": 200, "fp": 0, "fn": 0, "tn": 200}


@pytest.mark.parametrize("zone", ["Asia/Seoul", "America/St_Johns"])
@pytest.mark.parametrize("time", ["2024-03-01 00:00:00", "2024-07-01 23:59:59.123456789"])
def test_a_zoned_time_keeps_its_day_in_text(tmp_path, memory, zone, time):
    moment = pd.Timestamp(time, tz=zone)
    pd.DataFrame({"s": [0.5], "t": [moment]}).to_parquet(path := tmp_path / "a.parquet")
    cutline.Rule(0.5, score="s").apply_to_file(path, out := tmp_path / "a.csv", memory=memory)
    assert out.read_text().splitlines()[1] == f"0.5,{moment},1"


def test_a_pattern_may_match_partition_folders(tmp_path, memory):
    for day in (1, 2):
        (folder := tmp_path / f"day={day}").mkdir()
        pd.DataFrame(ROWS).to_csv(folder / "part.csv", index=False)
    found = cutline.evaluate("y", "s", data=f"{tmp_path}/*", by="day", memory=memory)
    assert [each.rows for each in found.slices] == [200, 200]
