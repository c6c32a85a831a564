"""Several labels a row: whether the intervals cover, and whether one promise holds for all labels.

A population is a fixed table whose rows are drawn with replacement, so every true figure is exact.
"""

from functools import cache

import numpy as np
import polars as pl
from scipy.special import expit, ndtri
from sklearn import metrics

import cutline
from benchmarks.simulation.populations import TABLES
from benchmarks.simulation.studies import chosen_threshold, mapie_threshold

ROWS = 200_000  # of a made-up population
# The number of labels, their highest and lowest rates, and how alike a row's labels are.
MADE_UP = {
    "even": (5, 0.3, 0.2, 0.3),
    "tail": (20, 0.3, 0.01, 0.3),
    "alike": (10, 0.2, 0.1, 0.95),
}
AVERAGES = [
    *(
        f"{m}_{how}"
        for m in ("f1", "precision", "recall")
        for how in ("macro", "micro", "weighted")
    ),
    *(
        f"{m}_{how}"
        for m in ("roc_auc", "average_precision")
        for how in ("macro", "micro", "weighted")
    ),
    "subset_accuracy",
    "hamming_loss",
]


@cache
def population(name):
    """Its labels and scores, with rows that are alike near each other."""
    if name == "GoEmotions":
        table = pl.read_csv(TABLES / "goemotions_predictions.csv.gz")
        labels, scores = (table.select(f"^{start}_.*$").to_numpy() for start in "yp")
        order = np.argsort(scores[:, -1] + np.random.default_rng(0).random(len(table)))
        return labels[order] == 1, scores[order]
    rng = np.random.default_rng(0)
    if name == "flat":
        # Precision is just under 0.8 at every threshold, so every guarantee of it is a miss.
        scores = (np.arange(10_000)[:, None] // 1000 + np.zeros(20)) / 10
        labels = rng.permuted(np.tile(np.arange(1000)[:, None] < 799, (10, 1, 20)), axis=1)
        return labels.reshape(-1, 20), scores
    size, common, rare, alike = MADE_UP[name]
    rates, shared = np.geomspace(common, rare, size), rng.normal(size=(2, ROWS, 1))
    truth, noise = alike**0.5 * shared + (1 - alike) ** 0.5 * rng.normal(size=(2, ROWS, size))
    labels, gaps = truth < ndtri(rates), rng.uniform(1.5, 3, size)
    scores = expit(gaps * (noise + gaps * labels - gaps / 2) + np.log(rates / (1 - rates)))
    order = np.argsort(shared.sum(0)[:, 0] + 3 * rng.normal(size=ROWS))
    return labels[order], scores[order]


@cache
def true_averages(name):
    labels, scores = population(name)
    flags = scores >= 0.5
    found = {
        "subset_accuracy": metrics.accuracy_score(labels, flags),
        "hamming_loss": metrics.hamming_loss(labels, flags),
    }
    for how in ("macro", "micro", "weighted"):
        three = metrics.precision_recall_fscore_support(labels, flags, average=how, zero_division=0)
        found |= {
            f"{m}_{how}": v for m, v in zip(("precision", "recall", "f1"), three, strict=False)
        }
        found[f"roc_auc_{how}"] = metrics.roc_auc_score(labels, scores, average=how)
        found[f"average_precision_{how}"] = metrics.average_precision_score(
            labels, scores, average=how
        )
    return found


def sample(rng, people, rows, design):
    """An evaluation of rows that were drawn in this way."""
    labels, scores = population(people)
    size, places, options = len(labels), rng.random(rows), {}
    if design in ("weighted", "strata"):
        # The first fifth of the population gives half of the rows.
        band = np.arange(rows) % 2
        places = np.where(band, 0.2 + 0.8 * places, 0.2 * places)
        options = {"weights": 1 + 3 * band} | ({"strata": band} if design == "strata" else {})
    elif design in ("clustered", "time"):
        group = np.arange(rows) // (10 if design == "clustered" else rows // 100)
        places = (rng.random(group[-1] + 1)[group] + 0.02 * places) % 1
        options = {"cluster" if design == "clustered" else "time": group}
    drawn = (places * size).astype(int)
    return cutline.evaluate(labels[drawn], scores[drawn], **options)


def label_coverage(rng, people, rows, design):
    evaluation, truth = sample(rng, people, rows, design), true_averages(people)
    found = {name: evaluation.interval(name) for name in AVERAGES}
    return {name: each.low <= truth[name] <= each.high for name, each in found.items()}


def true_figures(people, thresholds):
    """Each label's precision and recall in the population."""
    labels, scores = population(people)
    flags = scores >= np.array(thresholds)
    hits = (flags & labels).sum(0)
    return {"precision": hits / np.maximum(flags.sum(0), 1), "recall": hits / labels.sum(0)}


def misses(people, thresholds, require):
    """Whether any requirement is truly missed in any label that has a threshold."""
    true, chosen = true_figures(people, thresholds), np.less(thresholds, np.inf)
    floors = (each.split(" >= ") for each in require.split(" and "))
    return any((true[name][chosen] < float(floor)).any() for name, floor in floors)


def _thresholds(evaluation, require):
    try:
        return list(evaluation.choose(require=require).thresholds.values())
    except cutline.NoThresholdError:
        return [np.inf] * len(evaluation.labels)


def label_guarantee(rng, people, rows, design, require):
    thresholds = _thresholds(sample(rng, people, rows, design), require)
    return {
        "misses": misses(people, thresholds, require),
        "labels certified": np.less(thresholds, np.inf).mean(),
        "recall kept": true_figures(people, thresholds)["recall"].mean(),
    }


def labels_apart(rng, people, rows, floor):
    """The recall kept at a precision, beside separate choices that split the risk equally."""
    drawn = rng.integers(len(population(people)[0]), size=rows)
    labels, scores = (each[drawn] for each in population(people))
    require, confidence = f"precision >= {floor}", 1 - 0.05 / labels.shape[1]
    columns = list(zip(labels.T, scores.T, strict=True))
    chosen = {
        "recall kept": _thresholds(cutline.evaluate(labels, scores), require),
        "apart, recall kept": [
            chosen_threshold(cutline.evaluate(*each, confidence=confidence), [require], True)
            for each in columns
        ],
        "MAPIE, recall kept": [mapie_threshold(*each, floor, confidence) for each in columns],
    }
    return {
        name: true_figures(people, [np.inf if t is None else t for t in found])["recall"].mean()
        for name, found in chosen.items()
    }


def label_check(rng, people, rows, design, name):
    """An average at its true value. Each verdict would be wrong for a target a hair to one side."""
    evaluation = sample(rng, people, rows, design)
    status = cutline.check(evaluation, f"{name} >= {true_averages(people)[name]}").status
    return {"false pass": status == "passed", "false failure": status == "failed"}


CASES = {
    label_coverage: [
        ("even", 200, "plain"),
        ("even", 2000, "plain"),
        ("alike", 500, "plain"),
        ("tail", 1000, "plain"),
        ("tail", 10_000, "plain"),
        ("GoEmotions", 2000, "plain"),
        ("GoEmotions", 10_000, "plain"),
        *(("even", 1000, design) for design in ("weighted", "strata", "clustered", "time")),
        ("GoEmotions", 5000, "weighted"),
    ],
    label_guarantee: [
        ("flat", 1000, "plain", "precision >= 0.8"),
        ("even", 2000, "plain", "precision >= 0.8"),
        ("even", 2000, "plain", "precision >= 0.7 and recall >= 0.5"),
        ("alike", 2000, "plain", "recall >= 0.9"),
        ("tail", 5000, "plain", "precision >= 0.8"),
        *(
            ("even", 2000, d, "precision >= 0.8")
            for d in ("weighted", "strata", "clustered", "time")
        ),
        ("GoEmotions", 5000, "plain", "precision >= 0.5"),
        ("GoEmotions", 5000, "plain", "recall >= 0.8"),
    ],
    labels_apart: [("even", 2000, 0.8), ("tail", 5000, 0.8), ("GoEmotions", 5000, 0.5)],
    label_check: [
        ("even", 500, "plain", "f1_macro"),
        ("alike", 500, "plain", "f1_micro"),
        ("tail", 1000, "plain", "average_precision_macro"),
        ("GoEmotions", 3000, "plain", "f1_macro"),
        ("GoEmotions", 3000, "plain", "roc_auc_macro"),
    ],
}
