"""SPSS and Stata files against pyreadstat with scikit-learn: `python -m benchmarks.packages`."""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from sklearn.metrics import roc_auc_score

import cutline
from benchmarks.timing import duration, print_table

SCRIPT = """
import pyreadstat, sys
from sklearn.metrics import roc_auc_score
rows, _ = getattr(pyreadstat, "read_" + sys.argv[1][-3:])(sys.argv[1])
print(roc_auc_score(rows.outcome == 2, rows.risk))
"""


def write_study(path, rows):
    random = np.random.default_rng(0)
    sick = random.random(rows) < 0.3
    table = pd.DataFrame({f"x{n}": random.random(rows) for n in range(18)})
    table = table.assign(outcome=1 + sick, risk=sick + random.normal(size=rows))
    write = getattr(pyreadstat, f"write_{path.suffix[1:]}")
    write(table, path, variable_value_labels={"outcome": {1: "Good", 2: "Poor"}})


def by_script(path, **options):
    rows, _ = getattr(pyreadstat, f"read_{path.suffix[1:]}")(path, **options)
    return roc_auc_score(rows.outcome == 2, rows.risk)


def by_cutline(path):
    return cutline.evaluate("outcome", "risk", data=path, positive="Poor")["roc_auc"]


def cpu_seconds(work, repeats=3):
    """The least of several runs, with any child processes."""

    def now():
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    taken = []
    for _ in range(repeats):
        start = now()
        work()
        taken.append(now() - start)
    return duration(min(taken))


def timed(path, rows):
    write_study(path, rows)
    assert np.isclose(by_cutline(path), by_script(path))
    command = ["-m", "cutline", "evaluate", path, "--label=outcome", "--score=risk", "--positive=2"]
    run = partial(subprocess.run, check=True, capture_output=True)
    works = [
        partial(by_cutline, path),
        partial(by_script, path),
        partial(by_script, path, usecols=["outcome", "risk"]),
        partial(run, [sys.executable, *command]),
        partial(run, [sys.executable, "-c", SCRIPT, path]),
    ]
    return path.suffix, f"{rows:,}", *map(cpu_seconds, works)


def main():
    header = ["File", "Rows", "Library", "Script", "With `usecols`", "Command", "Script's process"]
    cases = [("sav", 500), ("sav", 300_000), ("dta", 300_000)]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, (timed(Path(folder, f"a.{form}"), rows) for form, rows in cases))


if __name__ == "__main__":
    main()
