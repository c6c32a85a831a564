"""Monitoring, against NannyML and in plain summaries: `python -m benchmarks.monitor [PYTHON]`.

PYTHON is that of an environment with `nannyml` and `statsmodels`, whose pins differ from Cutline's.
Both tools get the census table in memory, with 2015 as the reference and periods of 5,000 rows.
"""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd

import cutline
from benchmarks.simulation.populations import TABLES
from benchmarks.timing import duration, fastest, print_table

CENSUS, METRICS = TABLES / "census_employment.csv.gz", ("precision", "recall", "accuracy")
NANNYML = """
import json, sys, time
import nannyml, pandas as pd

table, names, times = pd.read_csv(sys.argv[1]), sys.argv[2:], []
table["predicted"] = (table["score"] >= 0.5).astype(int)
early, later = table[table["year"] == 2015], table[table["year"] > 2015].reset_index(drop=True)
for _ in range(3):
    start = time.perf_counter()
    estimator = nannyml.CBPE(
        y_pred_proba="score", y_pred="predicted", y_true="employed", metrics=names,
        chunk_size=5000, problem_type="classification_binary",
    )
    result = estimator.fit(early).estimate(later)
    times.append(time.perf_counter() - start)
found = result.filter(period="analysis").to_df()
parts = "value", "lower_confidence_boundary", "upper_confidence_boundary", "realized"
print(json.dumps([min(times), [[found[n][p].tolist() for p in parts] for n in names]]))
"""


def census_row(name, seconds, figures, ours):
    """`figures` are each metric's projected value, its range and the real one, by period."""
    cells = [
        f"{np.abs(value - real).mean():.5f}, covers {np.mean((low <= real) & (real <= high)):.0%}"
        for value, low, high, real in np.array(figures)
    ]
    return [name, duration(seconds), f"{seconds / ours:.1f}x", *cells]


def census(python):
    table = pd.read_csv(CENSUS)
    early, later = table[table["year"] == 2015], table[table["year"] > 2015]
    later = later.assign(period=np.arange(len(later)) // 5000)
    rule, columns = cutline.Rule(0.5, score="score"), {"labels": "employed", "time": "period"}
    (ours,), (found,) = fastest(
        lambda: cutline.monitor(rule, later, reference=early, **columns).to_dict()
    )
    figures = [
        [
            *(
                [p["projected"][name][end] for p in found["periods"]]
                for end in ("value", "low", "high")
            ),
            [p["observed"][name]["value"] for p in found["periods"]],
        ]
        for name in METRICS
    ]
    yield census_row("Cutline", ours, figures, ours)
    if python:
        command = [python, "-W", "ignore", "-c", NANNYML, str(CENSUS), *METRICS]
        quiet = os.environ | {"NML_DISABLE_USAGE_LOGGING": "1"}
        printed = subprocess.run(command, env=quiet, check=True, capture_output=True).stdout
        yield census_row("NannyML", *json.loads(printed.splitlines()[-1]), ours)


def large(rows):
    rng = np.random.default_rng(rows)
    y, day = rng.random(rows) < 0.1, np.sort(rng.integers(0, 365, rows))
    log = pd.DataFrame({"y": y, "p": 1 / (1 + np.exp(4 - 2 * rng.normal(2 * y)))})
    log = log.assign(date=np.datetime64("2026-01-01") + day, region=rng.integers(0, 10, rows))
    rule = cutline.evaluate("y", "p", data=log[:20_000]).choose(require="precision >= 0.6").rule
    (plain, *others), _ = fastest(
        lambda: cutline.evaluate("y", "p", data=log).summary(),
        lambda: cutline.monitor(rule, log, time="date:day").summary(),
        lambda: cutline.monitor(rule, log, time="date:day", by="region").summary(),
    )
    return [f"{rows:,}", duration(plain), *(f"{duration(e)} ({e / plain:.1f})" for e in others)]


def main(python=None):
    if CENSUS.exists():
        header = ["Census", "Time", "Times Cutline's", *(f"Error in {name}" for name in METRICS)]
        print_table(header, census(python))
    header = ["Rows in 365 days", "Summary", "Monitor (summaries)", "With 10 slices"]
    print_table(header, map(large, (100_000, 10_000_000)))


if __name__ == "__main__":
    main(*sys.argv[1:])
