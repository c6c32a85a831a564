"""The in-memory targets on both kinds of processor: `python -m benchmarks.targets [ROW ...]`.

Each row runs twice in a new process: as NumPy finds the machine, and held to AVX2, which is all
that many laptops and cloud machines have. A name picks the rows whose names begin with it.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
import polars_ds
import scors
from numpy.lib.introspect import opt_func_info
from rapidstats import metrics as rapid
from sklearn import metrics as sk

import cutline
from benchmarks.scores import class_scores, scored
from benchmarks.timing import WITHOUT_AVX512, against_peers, duration, fastest, print_table

LARGE, HALF = 10_000_000, 5_000_000


class Target(NamedTuple):
    title: str
    measure: Callable  # gives Cutline's time, the other's, and the other's name
    limit: float
    goal: float
    is_cost: bool = False  # so many times as long, where otherwise so many times as fast


def auc(rows, rate, dtype="float64", *, margins=False):
    y, s = scored(rows, rate, dtype)
    s = np.log(s / (1 - s)) if margins else s
    frame = pl.DataFrame({"y": y, "s": s})
    peers = {
        "scors": lambda: scors.roc_auc(y, s),
        "rapidstats": lambda: rapid.roc_auc(y, s),
        "polars-ds": lambda: frame.select(polars_ds.query_roc_auc("y", "s")).item(),
    }
    return against_peers(lambda: cutline.metric("roc_auc", y, s), peers)


def average_precision():
    y, s = scored(LARGE, 0.3)
    peers = {
        "scors": lambda: scors.average_precision(y, s),
        "rapidstats": lambda: rapid.average_precision(y, s),
    }
    return against_peers(lambda: cutline.metric("ap", y, s), peers)


def weighted_auc():
    (y, s), weights = scored(LARGE, 0.3), np.random.default_rng(1).random(LARGE)
    peers = {
        "scors": lambda: scors.roc_auc(y, s, weights=weights),
        "rapidstats": lambda: rapid.roc_auc(y, s, sample_weight=weights),
    }
    return against_peers(lambda: cutline.metric("auc", y, s, weights=weights), peers)


def every_threshold():
    y, s = scored(LARGE, 0.3)
    frame, rates = pl.DataFrame({"y": y, "s": s}), polars_ds.query_tpr_fpr("y", "s")
    peers = {
        "rapidstats": lambda: rapid.confusion_matrix_at_thresholds(
            y, s, metrics=["tp"], strategy="cum_sum"
        )["value"].sum(),
        "polars-ds": lambda: frame.select(rates.struct.field("tpr").sum()).item() * y.sum(),
    }
    return against_peers(
        lambda: cutline.evaluate(y, s).sweep(metrics=["tp", "fp", "fn", "tn"])["tp"].sum(), peers
    )


def summary(*columns, **options):
    return cutline.evaluate(*columns, **options).to_dict()


def many_classes():
    truth, chances = class_scores(50_000, 1000)
    return against_peers(
        lambda: summary(truth, chances)["metrics"]["roc_auc_macro"]["value"],
        {"scikit-learn": lambda: sk.roc_auc_score(truth, chances, multi_class="ovr")},
    )


def growth_with_classes():
    works = (partial(summary, *class_scores(50_000, classes)) for classes in (1000, 100))
    return *fastest(*works)[0], "100 classes"


def in_summaries(work_for):
    y, s = scored(HALF, 0.3)
    work = work_for(y, s, np.random.default_rng(1))
    return *fastest(work, partial(summary, y, s), seconds=0.7, at_least=3)[0], "a summary"


def three_classes(*_):
    return partial(summary, *class_scores(HALF, 3))


def grouped(option, groups, y, s, rng):
    return partial(summary, y, s, **{option: rng.integers(0, groups, HALF)})


def two_models(y, s, rng):
    other = 1 / (1 + (1 - s) / s * rng.lognormal(size=HALF))
    return lambda: cutline.compare(y, {"new": s, "old": other}).to_dict()


def cost(title, work_for, limit, goal):
    return Target(title, partial(in_summaries, work_for), limit, goal, is_cost=True)


TARGETS = {
    "classes-1000": Target("Summary, 50,000 rows by 1,000 classes", many_classes, 4, 10),
    "classes-growth": Target("The same, against 100 classes", growth_with_classes, 15, 10, True),
    "classes-3": cost("Summary, 5M, 3 classes", three_classes, 10, 6),
    "clusters": cost("Summary, 5M, 1M clusters", partial(grouped, "cluster", HALF // 5), 8, 4),
    "time": cost("Summary, 5M, 300 periods", partial(grouped, "time", 300), 8, 4),
    "strata": cost("Summary, 5M, 20 strata", partial(grouped, "strata", 20), 8, 4),
    "compare": cost("Comparing two models, 5M", two_models, 6, 4),
    **{
        f"auc-10m-{rate}": Target(
            f"AUC, 10M, {rate}% positive", partial(auc, LARGE, rate / 100), 10, 15
        )
        for rate in (1, 10, 50)
    },
    "auc-10m-margins": Target(
        "AUC, 10M, margins of both signs", partial(auc, LARGE, 0.3, margins=True), 10, 15
    ),
    "auc-10m-float32": Target("AUC, 10M, float32", partial(auc, LARGE, 0.3, "float32"), 10, 15),
    "precision": Target("Average precision, 10M", average_precision, 8, 12),
    "weighted": Target("Weighted AUC, 10M", weighted_auc, 3, 5),
    "thresholds": Target("Counts at every threshold, 10M", every_threshold, 3, 5),
    "auc-100k": Target("AUC, 100k", partial(auc, 100_000, 0.3), 2.5, 4),
    "auc-1k": Target("AUC, 1k", partial(auc, 1000, 0.3), 0.6, 1),
}


def has_avx512():
    """Whether NumPy uses it in this process."""
    chosen = (each["current"] for kinds in opt_func_info().values() for each in kinds.values())
    return any("AVX512" in name or "X86_V4" in name for name in chosen)


def measured(name, with_avx512):
    """The row's cell, from a process of its own."""
    if with_avx512 and not has_avx512():
        return "not on this machine"
    target, settings = TARGETS[name], {} if with_avx512 or not has_avx512() else WITHOUT_AVX512
    command = [sys.executable, "-m", "benchmarks.targets", "--here", name]
    printed = subprocess.check_output(command, env=os.environ | settings)
    used_avx512, ours, theirs, other = json.loads(printed)
    assert used_avx512 == with_avx512, "This NumPy has other names for AVX-512."
    ratio = ours / theirs if target.is_cost else theirs / ours
    is_missed = ratio > target.limit if target.is_cost else ratio < target.limit
    times = f"{duration(ours)}; {other} {duration(theirs)}"
    return f"**{ratio:.{1 if ratio > 2 else 2}f}x**{' MISSED' * is_missed} ({times})"


def main(*asked):
    if asked[:1] == ("--here",):
        print(json.dumps([has_avx512(), *TARGETS[asked[1]].measure()]))
        return
    names = [name for name in TARGETS if name.startswith(asked or "")]
    if not names:
        sys.exit(f"The rows are {', '.join(TARGETS)}.")
    for is_cost, work, limit in (
        (False, "Times as fast", "At least"),
        (True, "Times as long", "At most"),
    ):
        if alike := {name: TARGETS[name] for name in names if TARGETS[name].is_cost == is_cost}:
            rows = (
                (
                    row.title,
                    measured(name, True),
                    measured(name, False),
                    f"{row.limit}x",
                    f"{row.goal}x",
                )
                for name, row in alike.items()
            )
            print_table((work, "AVX-512", "AVX2", limit, "Goal"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
