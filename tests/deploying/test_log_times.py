"""The ways in which a log may write its times."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cutline
from cutline import InputError, Rule
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.dispatch import counted_log

MONTHS = "month", ["2025-11", "2025-12", "2026-01", "2026-02"]
WEEKS = "week", ["2026-W52", "2026-W53", "2027-W01", "2027-W02"]
QUARTERS = "quarter", ["2025-Q4", "2026-Q1", "2026-Q2"]


@pytest.fixture(params=["frame", "file", "duckdb"])
def periods_of(request, tmp_path, monkeypatch):
    if request.param == "duckdb":
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)

    def read(times, time="t"):
        data = pd.DataFrame({"s": 0.5, "t": list(times) * 2})
        if request.param != "frame":
            data.to_csv(tmp_path / "log.csv", index=False)
            data = tmp_path / "log.csv"
        return counted_log(Rule(0.5, score="s"), {"data": data, "time": time}).periods

    return read


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2025-11", "2026-02"], MONTHS),
        (["2025년 11월", "2026/2"], MONTHS),
        (["2025-11-30", "2025-12-31", "2026-02-28"], MONTHS),
        (["2026-W52", "2026w53", "2027-W2"], WEEKS),
        (pd.period_range("2026-12-21", periods=4, freq="W"), WEEKS),
        (["2025-Q4", "2026Q2"], QUARTERS),
        (["2026-01"], ("month", ["2026-01"])),
        ([20251231, 20260102], ("day", ["2025-12-31", "2026-01-01", "2026-01-02"])),
        ([202512, 202601], (None, [202512, 202601])),
        ([2511, 2512, 2601], (None, [2511, 2512, 2601])),
    ],
)
def test_times_that_are_periods_already(periods_of, times, expected):
    found = periods_of(times)
    assert (found.period, found.keys, found.last_covered) == (*expected, None)


@pytest.mark.parametrize(
    ("times", "strays", "keys"),
    [
        (["2026-01-05", "2026-01-06"], ["9999-12-31", "0001-01-01"], ["2026-01-05", "2026-01-06"]),
        (["2026-01-05", "2026-01-06"], ["1970-01-01"], ["2026-01-05", "2026-01-06"]),
        (["2025-11-01", "2025-12-01", "2026-02-01"], ["9999-12-31"], MONTHS[1]),
        ([20260105, 20260106], [99991231, 0], ["2026-01-05", "2026-01-06"]),
    ],
)
def test_placeholder_dates_are_left_out_if_they_are_few(periods_of, times, strays, keys):
    assert periods_of(times * 100 + strays).keys == keys


def test_many_placeholder_dates_are_refused(periods_of):
    with pytest.raises(InputError, match="to 9999-12-31"):
        periods_of(["2026-01-05"] * 90 + ["9999-12-31"] * 10)


def test_they_can_be_joined_and_not_split(periods_of):
    found = periods_of([202511, 202602], "t:quarter")
    assert found.keys == ["2025-Q4", "2026-Q1"]
    assert (found.first_covered, found.last_covered) == pytest.approx((61 / 92, 59 / 90))
    for times, time, message in (
        ([202511, 202602], "t:week", "a whole month"),
        (["2025-W52", "2025-W53"], "t", "'2025-W53'.*not a date"),
        (["2026-01-05"], "t:hour", "day, week, month, quarter and year"),
    ):
        with pytest.raises(InputError, match=message):
            periods_of(times, time)


def test_a_rule_that_was_chosen_on_months_remembers_them():
    months = [f"2025-{month:02}" for month in range(1, 13)] * 20
    data = {"y": np.arange(240) > 100, "s": np.arange(240) / 240, "t": months}
    rule = cutline.evaluate("y", "s", data=data, time="t").choose().rule
    assert rule.context["time"] == "t:month"


@pytest.mark.parametrize("holder", [list, np.array, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize(
    "spelt",
    [
        "2026-01-0{} 23:30:00",
        "2026-01-0{}T23:30Z",
        "2026-01-0{}T23:30:00-0{}:00",
        "2026. 1. {}. 오후 11:30",
    ],
)
def test_dates_as_text_keep_their_own_clock_and_their_gaps(holder, spelt):
    texts = [spelt.format(day, day) if day else None for day in (5, None, 7, 5)]
    expected = np.array(["2026-01-05T23:30", "NaT", "2026-01-07T23:30", "2026-01-05T23:30"], "M8")
    np.testing.assert_array_equal(to_column(holder(texts), "t", Kind.TIME).values, expected)


def test_a_bad_date_among_good_ones_is_found_at_its_row():
    with pytest.raises(InputError, match=r"'2026-02-30'.*row 31"):
        to_column(pd.Series(["2026-03-01"] * 30 + ["2026-02-30"]), "t", Kind.DATE)
