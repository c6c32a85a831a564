"""Logs whose counts are stated, so that a test knows what is true of them."""

import numpy as np
import pandas as pd

import cutline

FLAGGED, PASSED = 9.0, 1.0  # no probabilities, so that nothing is said of calibration
USUAL = {"tp": 90, "fp": 10, "fn": 30, "tn": 870}
_CELLS = {
    "tp": (FLAGGED, 1),
    "fp": (FLAGGED, 0),
    "fn": (PASSED, 1),
    "tn": (PASSED, 0),
    "flags": (FLAGGED, np.nan),
    "passes": (PASSED, np.nan),
    "unscored": (np.nan, np.nan),
}


def period(times=1, **changes):
    return {cell: count * times for cell, count in (USUAL | changes).items()}


def log_of(periods):
    """Each period maps cells to counts. `flags` and `passes` are rows with no label."""
    rows = [(t, *_CELLS[cell], n) for t, each in enumerate(periods) for cell, n in each.items()]
    return pd.DataFrame(rows, columns=["t", "s", "y", "n"]).query("n > 0")


def watch(periods, *requirements, reference=None, **options):
    rule = cutline.Rule(5.0, score="s", requirements=requirements)
    log = periods if isinstance(periods, pd.DataFrame) else log_of(periods)
    if reference is not None:
        options["reference"] = log_of([reference])
    return cutline.monitor(rule, log, **{"labels": "y", "time": "t", "counts": "n", **options})


def alarms(found, *keys):
    return [tuple(each[key] for key in keys) if keys else each["code"] for each in found.alarms]


def findings(found):
    return {each.code for each in found.findings}
