"""Cutline beside its peers, in one run: `python -m benchmarks.speed [SECTION ...]`.

Every value is checked against the peers', and Cutline's times include its input checks. The AUC
and the other rows that are timed on both kinds of processor are in `benchmarks.targets`.
"""

import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import polars_ds
import rapidstats
from rapidstats import metrics as rapid
from sklearn import metrics as sk

import cutline
from benchmarks.scores import class_scores, scored
from benchmarks.timing import against_peers, duration, fastest, print_table

LARGE = 10_000_000
HEADER = ("Work", "Cutline", "Fastest peer", "Ratio", "At least", "Goal")


def race(title, ours, peers, least, goal="", tolerance=1e-7):
    mine, theirs, peer = against_peers(ours, peers, tolerance)
    ratio = f"{theirs / mine:.1f}x" + " MISSED" * (theirs / mine < least)
    return (
        title,
        duration(mine),
        f"{peer} {duration(theirs)}",
        ratio,
        f"{least}x",
        goal and f"{goal}x",
    )


def core():
    y, s = scored(LARGE, 0.3)
    for name, labels in (("boolean", y), ("int64", y.astype(np.int64))):
        yield f1_race(f"F1 at one threshold, 10M, {name} labels", labels, s)


def f1_race(title, labels, scores):
    frame = pl.DataFrame({"y": labels, "s": scores})
    matrix = polars_ds.query_confusion_matrix("y", "s", threshold=0.5, all_metrics=True)
    peers = {
        "scikit-learn": lambda: sk.f1_score(labels, scores >= 0.5),
        "rapidstats": lambda: rapid.confusion_matrix(labels, scores >= 0.5).fbeta,
        "polars-ds": lambda: frame.select(matrix).item()["f1"],
    }
    return race(title, lambda: cutline.metric("f1", labels, scores), peers, 5, 10)


def resampling():
    for rows, peer_draws, least in ((1000, 1000, 3), (100_000, 100, 25), (1_000_000, 20, 200)):
        y, s = scored(rows, 0.3)
        (ours, theirs), (found, (low, _, high)) = fastest(
            lambda y=y, s=s: cutline.evaluate(y, s).interval(
                "roc_auc", "bootstrap", resamples=1000
            ),
            lambda y=y, s=s, draws=peer_draws: rapidstats.Bootstrap(draws, seed=0).roc_auc(y, s),
        )
        assert abs(found.low - low) + abs(found.high - high) < 0.6 * (found.high - found.low)
        theirs *= 1000 / peer_draws
        peer = f"rapidstats {duration(theirs)}" + f" (from {peer_draws})" * (peer_draws < 1000)
        ratio = f"{theirs / ours:.1f}x" + " MISSED" * (theirs / ours < least)
        yield f"1,000 resamples of AUC, {rows:,}", duration(ours), peer, ratio, f"{least}x", ""


def analyses():
    from MLstatkit import Delong_test
    from pauc import ROC, compare

    rng = np.random.default_rng(0)
    truth, chances = class_scores(1_000_000, 10)
    for name, theirs in (("roc_auc_macro", "ovr"), ("roc_auc_ovo", "ovo")):
        yield race(
            f"{name}, 1M, 10 classes",
            lambda name=name: cutline.metric(name, truth, chances, classes=range(10)),
            {"scikit-learn": lambda how=theirs: sk.roc_auc_score(truth, chances, multi_class=how)},
            10,
        )
    y, a = scored(1_000_000, 0.3)
    a, b, y = a + 0.1 * rng.normal(size=len(a)), a + 0.1 * rng.normal(size=len(a)), y.astype(int)
    peers = {
        "MLstatkit": lambda: Delong_test(y, a, b)[1],
        "pauc": lambda: compare(ROC(y, a), ROC(y, b), method="delong").p_value,
    }

    def paired():
        return cutline.compare(y, {"a": a, "b": b}, metrics="roc_auc").differences[0]["p"]

    yield race("Paired DeLong, 1M", paired, peers, 2, tolerance=1e-5)


PEER_SCRIPT = """
import sys, polars as pl
from rapidstats import metrics
d = pl.read_csv(sys.argv[1])
y, s = d["label"], d["score"]
print(metrics.roc_auc(y, s), metrics.average_precision(y, s))
print(metrics.confusion_matrix(y, s >= 0.5).fbeta)
"""


def command_line():
    def output(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], capture_output=True, check=True, text=True
        ).stdout

    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "scores.csv"))
        for rows, least, goal in ((1000, 0.8, ""), (LARGE, 1.5, "2x")):
            y, s = scored(rows, 0.3)
            pl.DataFrame({"label": y.astype(int), "score": s}).write_csv(path)
            (ours, theirs), (printed, figures) = fastest(
                lambda: output(
                    "-m", "cutline", "evaluate", path, "--label", "label", "--score", "score"
                ),
                lambda: output("-c", PEER_SCRIPT, path),
                seconds=4,
                at_least=3,
            )
            assert all(f"{float(each):.4f}" in printed for each in figures.split())
            ratio = f"{theirs / ours:.2f}x" + " MISSED" * (theirs / ours < least)
            peer = f"Polars and rapidstats {duration(theirs)}"
            yield (
                f"`cutline evaluate`, whole process, {rows:,}",
                duration(ours),
                peer,
                ratio,
                f"{least}x",
                goal,
            )


def own_costs():
    """Against Cutline's own bare AUC or unsliced summary, on the same rows."""
    y, s = scored(LARGE, 0.3)
    order, groups = s.argsort(), np.random.default_rng(1).integers(0, 1000, LARGE)
    in_order, tied, constant = (y[order], s[order]), s.round(2), np.full(LARGE, 0.5)

    def summary(labels=y, scores=s, **options):
        return cutline.evaluate(labels, scores, **options).to_dict()

    def choose(labels=y, scores=s):
        return (
            cutline.evaluate(labels, scores)
            .choose("recall", require="precision >= 0.7")
            .expected["recall"]
        )

    def auc(labels=y, scores=s):
        return cutline.metric("roc_auc", labels, scores)

    for title, work, base, base_name, most in (
        ("AUC, sorted scores", lambda: auc(*in_order), auc, "random scores", 1),
        ("AUC, 101 distinct scores", lambda: auc(y, tied), auc, "random scores", 1),
        ("AUC, constant scores", lambda: auc(y, constant), auc, "random scores", 1),
        ("Summary with all intervals", summary, auc, "bare AUC", 3),
        ("`choose` with a guarantee", choose, auc, "bare AUC", 3),
        ("Summary in 1,000 slices", lambda: summary(by=groups), summary, "unsliced", 3),
    ):
        (ours, theirs), _ = fastest(work, base, seconds=1.5, at_least=3)
        ratio = f"{ours / theirs:.2f}x {base_name}" + " MISSED" * (ours / theirs > most)
        yield f"{title}, 10M", duration(ours), ratio, f"{most}x"
    small = scored(1000, 0.3)
    for title, work in (
        ("Summary with all intervals", summary),
        ("`choose` with a guarantee", choose),
    ):
        (ours,), _ = fastest(lambda work=work: work(*small))
        yield f"{title}, 1k", duration(ours), "MISSED" * (ours > 0.03), "30 ms"
    tracemalloc.start()
    auc()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield (
        "AUC, 10M, extra peak memory",
        f"{peak / 1e6:.0f} MB",
        f"{peak / (y.nbytes + s.nbytes):.2f}x the input",
        "2x",
    )


def multilabel():
    """From two arrays of 30 labels, beside scikit-learn."""
    peers = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
    }
    for rows, at_least, goal in ((1000, 1, 10), (1_000_000, 10, 20)):
        pairs = [scored(rows, rate, seed=k) for k, rate in enumerate(np.geomspace(0.3, 0.005, 30))]
        labels, scores = (np.column_stack(side) for side in zip(*pairs, strict=True))
        for name, peer in peers.items():
            yield race(
                f"{name}_macro, {rows:,} rows by 30 labels",
                partial(cutline.metric, f"{name}_macro", labels, scores),
                {"scikit-learn": partial(peer, labels, scores)},
                at_least,
                goal,
            )


def main(*names):
    for section in (core, resampling, analyses, multilabel, command_line, own_costs):
        if section.__name__ in names or not names:
            print_table(
                ("Work", "Time", "Ratio", "At most") if section is own_costs else HEADER, section()
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
