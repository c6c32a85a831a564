"""The reader against a bare typed DuckDB read of a clean CSV: `python -m benchmarks.reading`."""

import argparse
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np

from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
from cutline.data.readers.sql import path_literal
from cutline.data.roles import Kind

# For each file: the label as written, and the type that reads it fastest when it is known.
LABELS = {
    "0 and 1": ("CAST(positive AS INTEGER)", "TINYINT"),
    "no and yes": ("CASE WHEN positive THEN 'yes' ELSE 'no' END", "BOOLEAN"),
}


def write_rows(path: Path, rows: int, label: str) -> None:
    source = (
        f"SELECT hash(i) % 10 = 0 AS positive, hash(i, 1) / 2e19 AS score FROM range({rows}) t(i)"
    )
    with duckdb.connect() as connection:
        connection.sql(
            f"COPY (SELECT {label} AS label, score FROM ({source})) TO {path_literal(path)}"
        )


def read_bare(path: Path, label_type: str) -> list[np.ndarray]:
    """The floor: separator, header and types are all given, and nothing is checked."""
    types = f"{{label: '{label_type}', score: 'DOUBLE'}}"
    scan = f"read_csv({path_literal(path)}, auto_detect = false, header = true, columns = {types})"
    with duckdb.connect() as connection:
        return list(connection.sql(f"FROM {scan}").fetchnumpy().values())


def read_with_cutline(path: Path) -> list[np.ndarray]:
    with open_source(path, ReadOptions(), ["label", "score"]) as table:
        columns = table.read([("label", Kind.CATEGORY), ("score", Kind.NUMBER)])
    return [column.values for column in columns]


def compare(path: Path, label_type: str, repeats: int) -> tuple[float, float]:
    """The best time of each. They take turns, so that a busy machine slows both alike."""
    bare, ours = [], []
    for _ in range(repeats):
        start = time.perf_counter()
        expected = read_bare(path, label_type)
        middle = time.perf_counter()
        found = read_with_cutline(path)
        ours.append(time.perf_counter() - middle)
        bare.append(middle - start)
        if not all(map(np.array_equal, found, expected)):
            raise SystemExit("The two readers gave different values.")
    return min(bare), min(ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    print(f"{arguments.rows:,} rows\n{'Labels':<12}{'Bare DuckDB':>13}{'Cutline':>10}{'Ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        for name, (label, label_type) in LABELS.items():
            write_rows(path, arguments.rows, label)
            bare, ours = compare(path, label_type, arguments.repeats)
            print(f"{name:<12}{bare:>11.2f} s{ours:>8.2f} s{ours / bare:>8.2f}")


if __name__ == "__main__":
    main()
