"""Time a partly labelled table beside a user's own script: `python -m benchmarks.partly_labelled`.

The script weights by twenty bands of scores, and gives values with no interval.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import cutline
from benchmarks.timing import duration, fastest, print_table

SIZES = ((2000, 200), (10_000_000, 3000))  # rows, and labels
SCRIPT = """
import pandas as pd
from sklearn import metrics

def by_hand(table):
    bands = table.y.groupby(pd.qcut(table.p, 20, labels=False)).transform
    known = table.assign(weight=bands("size") / bands("count")).dropna()
    by_score = metrics.roc_auc_score, metrics.average_precision_score, metrics.brier_score_loss
    return (
        metrics.classification_report(known.y, known.p >= 0.5, sample_weight=known.weight),
        [each(known.y, known.p, sample_weight=known.weight) for each in by_score],
        (table.p >= 0.5).mean(),
    )
"""


def table_of(rows, labels):
    rng = np.random.default_rng(0)
    truth = rng.random(rows) < 0.1
    scores = 1 / (1 + np.exp(2 - 2 * truth - rng.normal(size=rows)))
    odds = np.where(scores >= 0.5, 10, 1)
    is_labelled = rng.random(rows) < odds * labels / odds.sum()
    return pd.DataFrame({"y": np.where(is_labelled, truth, np.nan), "p": scores.round(6)})


def timed(table, path):
    script = {}
    exec(SCRIPT, script)
    table.to_csv(path, index=False)
    command = "-m", "cutline", "evaluate", path, "--label", "y", "--score", "p", "--partly-labelled"
    own_command = "-c", f"{SCRIPT}\nprint(by_hand(pd.read_csv({str(path)!r})))"

    def run(*arguments):
        return lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

    pairs = {
        "Library": (
            lambda: cutline.evaluate("y", "p", data=table, partly_labelled=True).to_dict(),
            lambda: script["by_hand"](table),
        ),
        "Command": (run(*command), run(*own_command)),
    }
    for name, works in pairs.items():
        yield [name, f"{len(table):,}", *map(duration, fastest(*works)[0])]


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = (row for size in SIZES for row in timed(table_of(*size), Path(folder) / "rows.csv"))
        print_table(["Summary", "Rows", "Cutline, with intervals", "Script, with none"], rows)


if __name__ == "__main__":
    main()
