"""`apply` and `describe` against Polars: `python -m benchmarks.whole_files [apply] [describe]`.

Both sides are timed as whole processes on a CSV, and `describe` also as a call in a running one.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import cutline
from benchmarks.features import table
from benchmarks.timing import duration, fastest, print_table

APPLY = """
import sys, polars as pl
rows = pl.scan_csv(sys.argv[1])
rows.with_columns(predicted=(pl.col("p") >= 0.5).cast(pl.Int8)).sink_csv(sys.argv[2])
"""
DESCRIBE = """
import sys, polars as pl
rows = pl.read_csv(sys.argv[1])
print(rows.describe(), rows.select(pl.all().n_unique()), rows.is_duplicated().sum())
"""
READ = """
import sys, cutline.cli.main
from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
with open_source(sys.argv[1], ReadOptions(), []) as table:
    table.read_all()
"""


def scored(rows):
    return table(rows).with_row_index("id").select("id", "y", "p", "amount", "shop", "day", "word")


def with_notes(rows):
    return scored(rows).with_columns(note=pl.format('shop {}, "{}"', "shop", "word"))


def survey(rows):
    """Rounded measurements with gaps, and answers in words."""
    rng = np.random.default_rng(rows)
    columns = {"id": np.arange(rows), "word": rng.choice(["Yes", "No"], rows, p=[0.2, 0.8])}
    for n in range(8):
        values = rng.gamma(4 + n, 10, rows).round(n % 3)
        columns[f"measure{n}"] = pl.Series(np.where(rng.random(rows) < 0.05, np.nan, values))
        columns[f"answer{n}"] = rng.choice([f"choice {k}" for k in range(2 + 3 * n)], rows)
    return pl.DataFrame(columns).fill_nan(None)


def with_names(rows):
    return scored(rows).with_columns(id=pl.format("C-{}", pl.col("id").hash()))


APPLIED = {
    "7 columns": (scored, 5_000_000),
    "2 columns": (lambda rows: scored(rows).select("id", "p"), 5_000_000),
    "8 columns, with quoted text": (with_notes, 5_000_000),
    "7 columns, small": (scored, 1000),
}
DESCRIBED = {
    "11 columns, most of them numbers": (table, 1_000_000),
    "5 columns": (lambda rows: table(rows).select("y", "word", "p", "old", "shop"), 5_000_000),
    "A survey of 18 columns": (survey, 1_000_000),
    "7 columns, one a text identifier": (with_names, 1_000_000),
    "A small survey": (survey, 5000),
}


def compared(title, rows, ours, theirs, outputs=()):
    def running(*arguments):
        def run():
            for each in outputs:  # replacing a large file waits for the disk
                each.unlink(missing_ok=True)
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

        return run

    return table_row(title, rows, *fastest(running(*ours), running("-c", *theirs), at_least=5)[0])


def table_row(title, rows, own, other):
    return [title, f"{rows:,}", duration(own), duration(other), f"{other / own:.2f}x"]


def apply_rows(folder):
    source, output, rule = folder / "rows.csv", folder / "decided.csv", folder / "rule.json"
    cutline.evaluate("y", "p", data=table(5000)).choose().rule.save(rule)
    for title, (made, rows) in APPLIED.items():
        made(rows).write_csv(source)
        ours = "-m", "cutline", "apply", rule, source, "-o", output
        yield compared(f"`apply`: {title}", rows, ours, (APPLY, source, output), [output])


def polars_describe(source):
    rows = source if isinstance(source, pl.DataFrame) else pl.read_csv(source)
    return rows.describe(), rows.select(pl.all().n_unique()), rows.is_duplicated().sum()


def called(title, rows, source):
    works = partial(cutline.describe, source, "word"), partial(polars_describe, source)
    return table_row(title, rows, *fastest(*works, at_least=3)[0])


def describe_rows(folder):
    source = folder / "rows.csv"
    for title, (made, rows) in DESCRIBED.items():
        (frame := made(rows)).write_csv(source)
        ours = "-m", "cutline", "describe", source, "--target", "word"
        yield compared(f"`describe`: {title.lower()}", rows, ours, (DESCRIBE, source))
        yield compared("Its start and reading", rows, ("-c", READ, source), (DESCRIBE, source))
        yield called("Called on the file", rows, source)
        yield called("Called on a Polars frame", rows, frame)


def main(*names):
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in (("apply", apply_rows), ("describe", describe_rows)):
            if name in names or not names:
                print_table(["Work", "Rows", "Cutline", "Polars", "Ratio"], rows(Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
