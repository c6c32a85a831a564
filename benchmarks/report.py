"""The whole `cutline report` command on a million rows: `python -m benchmarks.report`."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

CASES = {
    "one model": "--score new",
    "costs by row and slices": "--score new --fp-cost 5 --fn-cost amount --by country",
    "a choice": "--score new --maximize recall --require precision>=0.8",
    "two models": "--score new --score old",
}


def write_rows(path: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    labels = rng.random(rows) < 0.1
    evidence = rng.normal(size=rows) + 2 * labels
    table = {
        "label": labels.astype(int),
        "new": 1 / (1 + np.exp(4.2 - 2 * evidence)),
        "old": 1 / (1 + np.exp(3.8 - 1.6 * evidence + rng.normal(0, 0.8, rows))),
        "amount": rng.lognormal(4, 1, rows).round(2),
        "country": rng.choice(["BR", "DE", "KR", "US"], rows),
    }
    pd.DataFrame(table).to_csv(path, index=False)


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source, page = Path(folder, "rows.csv"), Path(folder, "report.html")
        write_rows(source, arguments.rows)
        command = [sys.executable, "-m", "cutline", "report", str(source), "-o", str(page)]
        for name, options in CASES.items():
            whole = [*command, "--label", "label", *options.split()]
            best = min(seconds(whole) for _ in range(arguments.repeats))
            print(f"{name:<26}{best:6.2f} s{page.stat().st_size / 1000:7.0f} KB")


if __name__ == "__main__":
    main()
