"""Choosing each kind of rule, in plain summaries of the same rows: `python -m benchmarks.rules`.

The script is what a user would write for a zone or for groups, with no guarantee.
"""

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

import cutline
from benchmarks.timing import duration, fastest, print_table

SIZES = ((2000, 4), (200_000, 20), (10_000_000, 200))  # rows and groups
ZONE = {"require": ["precision >= 0.8", "npv >= 0.98"], "review": True}


def lowest_cut(labels, scores, precision):
    found, _, cuts = precision_recall_curve(labels, scores)
    return cuts[(found[:-1] >= precision).argmax()]


def works(rows, groups):
    rng = np.random.default_rng(rows)
    y, group, day = rng.random(rows) < 0.2, rng.integers(0, groups, rows), rng.integers(0, 30, rows)
    p = 1 / (1 + np.exp(2.5 - rng.standard_t(6, rows) - 3.5 * y - group / groups))
    frame = pd.DataFrame({"y": y, "p": p, "group": group})

    def by_group(**asked):
        return cutline.evaluate(y, p, by={"group": group}).choose(per="group", **asked)

    return {
        "A plain summary": lambda: cutline.evaluate(y, p).to_dict(),
        "A review zone": lambda: cutline.evaluate(y, p).choose(**ZONE),
        "A review zone, and its rule": lambda: cutline.evaluate(y, p).choose(**ZONE).rule,
        "A script for a zone": lambda: (lowest_cut(y, p, 0.8), lowest_cut(~y, -p, 0.98)),
        "A zone within a budget": lambda: cutline.evaluate(y, p).choose(
            require="review_rate <= 0.1", review=True
        ),
        "Groups": lambda: by_group(require="precision >= 0.7"),
        "Groups, and their rule": lambda: by_group(require="precision >= 0.7").rule,
        "A script for groups": lambda: [
            lowest_cut(part.y, part.p, 0.7) for _, part in frame.groupby("group")
        ],
        "Groups that share a budget": lambda: by_group(require="flag_rate <= 0.1"),
        "A capacity": lambda: cutline.evaluate(y, p, time=day).choose(capacity=rows // 200),
    }


def main():
    cells = {}
    for size in SIZES:
        work = works(*size)
        times = fastest(*work.values(), seconds=0.5)[0]
        for title, seconds in zip(work, times, strict=True):
            cells.setdefault(title, []).append(f"{duration(seconds)} ({seconds / times[0]:.1f}x)")
    header = ["Choosing", *(f"{rows:,} rows, {groups} groups" for rows, groups in SIZES)]
    print_table(header, ([title, *row] for title, row in cells.items()))


if __name__ == "__main__":
    main()
