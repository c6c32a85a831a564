"""Training loops, against what a user would write: `python -m benchmarks.loops`."""

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import cutline
from benchmarks.timing import duration, fastest, print_table


def scored(size):
    rng = np.random.default_rng(size)
    labels = (rng.random(size) < 0.3) * 1
    return labels, 1 / (1 + np.exp(1 - 2 * labels - rng.normal(size=size)))


def scorer(size):
    labels, scores = scored(size)
    model = LogisticRegression().fit(rows := scores[:, None], labels)
    ours, theirs = cutline.scorer("roc_auc"), metrics.get_scorer("roc_auc")
    return lambda: ours(model, rows, labels), lambda: theirs(model, rows, labels)


def boosting_round(size):
    labels, scores = (each.astype(np.float32) for each in scored(size))
    ours = cutline.xgboost_metric("average_precision")
    return lambda: ours(labels, scores), lambda: metrics.average_precision_score(labels, scores)


def epoch(size):
    batches = list(zip(*(np.split(each, size // 100) for each in scored(size)), strict=True))

    def ours():
        found = cutline.Accumulator()
        for labels, scores in batches:
            found.update(labels, scores)
        return found.metric("roc_auc")

    def theirs():
        kept = [(labels.copy(), scores.copy()) for labels, scores in batches]
        return metrics.roc_auc_score(*map(np.concatenate, zip(*kept, strict=True)))

    return ours, theirs


def folds(size):
    labels, scores = scored(size)
    table = pd.DataFrame({"y": labels, "s": scores, "fold": np.arange(size) % 10})
    return (
        lambda: cutline.evaluate("y", "s", data=table, fold="fold").folds.mean("roc_auc"),
        lambda: np.mean([metrics.roc_auc_score(t["y"], t["s"]) for _, t in table.groupby("fold")]),
    )


def search_for_repeats(size):
    labels, scores = scored(size)
    return (
        lambda: cutline.evaluate(labels, scores)["roc_auc"],
        lambda: cutline.evaluate(labels, scores, repeat=False)["roc_auc"],
    )


WORKS = {
    "A scorer's AUC, against scikit-learn's scorer": scorer,
    "A boosting round's average precision, against scikit-learn's": boosting_round,
    "An epoch's AUC in batches of 100, against a list and scikit-learn": epoch,
    "The mean AUC of 10 folds, against pandas and scikit-learn": folds,
    "`evaluate` and its AUC, against the same with `repeat=False`": search_for_repeats,
}


def cell(ours, theirs):
    (own, other), values = fastest(ours, theirs, seconds=0.2)
    assert np.isclose(*values)
    return f"{duration(own)}, {other / own:.2g}x"


if __name__ == "__main__":
    rows = ([name, *(cell(*work(size)) for size in (1000, 10**6))] for name, work in WORKS.items())
    print_table(["Work", "1,000 rows", "1M rows"], rows)
