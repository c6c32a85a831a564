"""Logs that lack a label column, in all of their files or in some."""

import numpy as np
import pytest
from logs import assert_same_counts, choice_of, log_of

import cutline
from cutline.dispatch import counted_log

LOG = log_of(600)


@pytest.fixture(params=["memory", "duckdb"], autouse=True)
def _engine(request, monkeypatch):
    if request.param == "duckdb":
        monkeypatch.setattr("cutline.analyses.monitor.log.log_reading.budget_bytes", lambda _: 0)


def counted(kind, data, **stated):
    return counted_log(choice_of(kind).rule, {"data": data, "time": "date:week", **stated})


@pytest.mark.parametrize(
    ("kind", "column", "stated"),
    [("zone", "y", {}), ("labels", "y_a", {}), ("labels", "y_b", {"labels": "y_*"})],
)
def test_an_absent_column_is_named_and_the_others_are_kept(kind, column, stated, tmp_path):
    LOG.rename(columns={column: "outcome"}).to_parquet(path := tmp_path / "log.parquet")
    assert_same_counts(counted(kind, path, **stated), counted(kind, LOG.assign(**{column: np.nan})))
    found = cutline.monitor(choice_of(kind).rule, path, time="date:week", **stated).to_dict()
    (said,) = (each for each in found["findings"] if each["code"] == "label_column_absent")
    assert f"lacks: '{column}'." in said["message"]
    assert not counted(kind, LOG, **stated).absent_labels


@pytest.mark.parametrize(
    ("kind", "column", "ending", "bare_month"),
    [("plain", "y", "csv", 3), ("plain", "y", "parquet", 1), ("labels", "y_b", "parquet", 3)],
)
def test_some_files_may_lack_the_labels_but_nothing_else(
    kind, column, ending, bare_month, tmp_path
):
    months = LOG["date"].dt.month

    def write(lacking):
        for month, rows in LOG.groupby(months):
            kept = rows.drop(columns=[lacking] * (month == bare_month))
            getattr(kept, f"to_{ending}")(tmp_path / f"{month}.{ending}", index=False)

    write(column)
    blanked = LOG.assign(**{column: LOG[column].where(months != bare_month)})
    assert_same_counts(counted(kind, tmp_path), counted(kind, blanked))
    write("amount")
    with pytest.raises(cutline.InputError, match="'amount'"):
        counted(kind, tmp_path)
