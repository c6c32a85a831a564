"""Columns with so many values that they are judged by a sample, and sorted by DuckDB."""

import numpy as np
import pandas as pd
import pytest

import cutline

ROWS = 24_000
NUMBERS = np.random.default_rng(0).permutation(ROWS)


@pytest.mark.parametrize(
    ("values", "role", "reason"),
    [
        ([f" {'aA'[n % 2]}{n // 2}é" for n in NUMBERS], "dropped", "identifier"),
        ([f"a note about case {n}" for n in NUMBERS], "dropped", "free_text"),
        ((np.datetime64("2026-01-01T00:00:00") + NUMBERS * 999).astype(str), "date", "inferred"),
    ],
)
def test_roles_and_counts(tmp_path, values, role, reason):
    table = pd.DataFrame({"x": values, "other": NUMBERS % 7})
    table.loc[::100, "x"] = None
    table.to_csv(path := tmp_path / "rows.csv", index=False)
    found = cutline.describe(path)["x"]
    assert (found["role"], found["reason"]) == (role, reason)
    assert (found["distinct"], found["missing"]) == (table["x"].nunique(), ROWS // 100)


def test_duplicates_are_those_that_pandas_finds():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {
            "zero": rng.choice([0.0, -0.0, np.nan, 1.5], 3000),
            "half": rng.integers(0, 20, 3000).astype(np.float32) / 2,
            "gaps": pd.array(rng.choice([0, 1, None], 3000), "Int64"),
            "word": rng.choice(["a", "b", None], 3000),
        }
    )
    assert cutline.describe(table).to_dict()["duplicate_rows"] == table.duplicated().sum()
