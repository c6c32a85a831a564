"""An engine only counts the unlabelled rows, and gives what memory does."""

import numpy as np
import pyarrow as pa
import pytest
from partly.partly_tables import flagged_and_some, scored

import cutline

_SHOWN = ("precision", "recall", "prevalence", "flag_rate", "roc_auc")


def figures(data, **options):
    ev = cutline.evaluate("y", "score", data=data, partly_labelled=True, by="group", **options)
    parts = ev, ev.at(0.345), ev.slices["b"]
    chosen = ev.choose(require="precision >= 0.85").threshold
    return [
        ev.rows,
        ev.dropped,
        chosen,
        *(x for e in parts for n in _SHOWN for x in tuple(e.interval(n))[:3]),
    ]


@pytest.mark.parametrize("options", [{}, {"strata": "group", "counts": "n", "drop_missing": True}])
def test_a_large_file(tmp_path, options):
    table = flagged_and_some(scored(30_000)).assign(n=np.arange(30_000) % 3)
    table["y"] = table.y.map({0: "no", 1: "yes"}).fillna("NA")
    if options:
        table.loc[:20, "score"] = np.nan
    table.to_parquet(path := tmp_path / "scores.parquet")
    assert figures(path, memory="1MB", **options) == pytest.approx(figures(table, **options))


@pytest.mark.xdist_group("spark")
def test_spark(spark):
    table = flagged_and_some(scored(3000))
    assert figures(spark.createDataFrame(pa.table(table))) == pytest.approx(figures(table))
