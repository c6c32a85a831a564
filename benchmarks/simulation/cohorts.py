"""Two cohorts and many sites: do the intervals cover, and do the verdicts keep the promise?"""

from functools import cache

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

import cutline
from benchmarks.simulation.populations import draw, fixed
from benchmarks.simulation.score_shapes import auc_of, drawn, shaped


def _judged(cohorts, metric, margin=0):
    """The second cohort is truly worse by just the margin, so any status at it is wrong."""
    found = cutline.compare(cohorts, metrics=metric, margin=margin or None)
    (row,) = found.differences
    is_wrong = found.status in ("non-inferior", "inferior") or found.best == "B"
    is_wrong |= found.best == "A" and not margin
    return {"covers": row["low"] <= margin <= row["high"], "wrong verdict": is_wrong}


def two_aucs(rng, shape, auc, margin, first, second):
    """Sizes are positives and negatives."""
    people = shaped(shape, auc), shaped(shape, auc and auc - margin)
    rows = (drawn(each, *size, rng) for each, size in zip(people, (first, second), strict=True))
    return _judged([cutline.evaluate(*each) for each in rows], "roc_auc", margin)


def two_sensitivities(rng, sensitivity, margin, first, second):
    hits = rng.binomial([first, second], [sensitivity, sensitivity - margin]).tolist()
    cohorts = [
        cutline.from_counts(tp=tp, fn=size - tp, fp=20, tn=80)
        for tp, size in zip(hits, (first, second), strict=True)
    ]
    return _judged(cohorts, "recall", margin)


def _sampled(design, rows, rng):
    labels, scores, options = draw(fixed((0.2, 1.6)), rows, design, rng)
    return cutline.evaluate(labels, scores, threshold=0.3, **options)


def two_designs(rng, metric, first, second):
    """One population, sampled in two ways."""
    return _judged([_sampled(*each, rng) for each in (first, second)], metric)


def _sizes(sites, rows, rng):
    return np.maximum(rows * rng.lognormal(-0.25, 0.7, sites), 3).astype(int)


def _covered(found, centre, tau):
    """The prediction's coverage is the share of all sites' true values that it holds."""
    if np.isnan(found["low"]):
        return {}
    result = {"pooled covers": found["low"] <= centre <= found["high"]}
    if not tau:
        return {"false finding": found["p"] < 0.05, **result}
    for name, each in (("prediction", found), ("conventional prediction", found["conventional"])):
        if each:
            ends = ndtr((logit(list(each["prediction"].values())) - logit(centre)) / tau)
            result[f"{name} covers"] = ends[1] - ends[0]
    return result


def _pooled(tables, metric):
    labels, scores = map(np.concatenate, zip(*tables, strict=True))
    site = np.repeat(np.arange(len(tables)), [len(each) for each, _ in tables])
    return cutline.compare(labels, scores, by=site, metrics=metric).pooled[metric]


def site_aucs(rng, shape, auc, tau, sites, rows, rate):
    """Each site's true AUC is logit-normal. Small sites may have no positive."""
    tables, spread = [], 2 if shape == "wide positives" else 1
    for size in _sizes(sites, rows, rng):
        positives = rng.binomial(size, rate)
        if tau:
            labels = np.arange(size) < positives
            gap = ndtri(expit(logit(auc) + tau * rng.normal())) * np.hypot(1, spread)
            tables.append((labels, rng.normal(labels * gap, np.where(labels, spread, 1))))
        else:
            tables.append(drawn(shaped(shape, auc), positives, size - positives, rng))
    return _covered(_pooled(tables, "roc_auc"), auc or auc_of(shaped(shape, None)), tau)


def site_sensitivities(rng, sensitivity, tau, sites, rows, rate):
    tables = []
    for size in _sizes(sites, rows, rng):
        labels, own = rng.random(size) < rate, expit(logit(sensitivity) + tau * rng.normal())
        tables.append((labels, (rng.random(size) < np.where(labels, own, 0.2)) * 1.0))
    return _covered(_pooled(tables, "recall"), sensitivity, tau)


@cache
def _truth():
    people = fixed((0.2, 1.6))
    return people.at(0.3) | people.curves() | {"observed_over_expected": 1, "calibration_slope": 1}


def alike_sites(rng, metric, design, sites, rows):
    """Any other metric or design, where the sites are truly alike."""
    cohorts = [_sampled(design, max(size, 40), rng) for size in _sizes(sites, rows, rng)]
    found = cutline.compare(cohorts, metrics=metric, paired=False).pooled[metric]
    return _covered(found, _truth()[metric], 0)


CASES = {
    two_aucs: [
        ("binormal", 0.8, 0, (30, 30), (200, 800)),
        ("binormal", 0.97, 0, (15, 300), (300, 1000)),
        ("wide positives", 0.95, 0.05, (200, 800), (20, 400)),
        ("wide positives", 0.98, 0, (20, 400), (500, 500)),
        ("skewed", 0.99, 0.03, (100, 100), (40, 40)),
        ("ratings", 0.85, 0.05, (60, 120), (25, 500)),
        ("NHANES", None, 0, (25, 250), (150, 1200)),
        ("TACRED", None, 0, (20, 800), (200, 2000)),
    ],
    two_sensitivities: [
        (0.8, 0, 30, 30),
        (0.98, 0, 30, 1000),
        (0.99, 0.05, 400, 40),
        (0.9, 0.1, 100, 100),
    ],
    two_designs: [
        ("f1", ("plain", 200), ("plain", 2000)),
        ("precision", ("downsampled", 200), ("weighted", 600)),
        ("roc_auc", ("clustered", 500), ("weighted", 300)),
        ("lr_positive", ("plain", 200), ("clustered", 1000)),
        ("average_precision", ("plain", 200), ("plain", 1000)),
        ("brier", ("plain", 200), ("downsampled", 400)),
    ],
    site_sensitivities: [
        (0.85, 0.5, 3, 400, 0.25),
        (0.85, 0.5, 6, 400, 0.25),
        (0.8, 0.5, 12, 500, 0.3),
        (0.9, 0.7, 30, 50, 0.15),
        (0.9, 0, 30, 40, 0.1),
        (0.97, 0, 10, 150, 0.2),
    ],
    site_aucs: [
        ("binormal", 0.8, 0.3, 5, 500, 0.2),
        ("wide positives", 0.9, 0.4, 12, 300, 0.15),
        ("binormal", 0.85, 0.4, 30, 60, 0.15),
        ("wide positives", 0.95, 0, 25, 50, 0.1),
        ("ratings", 0.8, 0, 8, 100, 0.3),
        ("NHANES", None, 0, 20, 70, 0.14),
    ],
    alike_sites: [
        ("recall", "weighted", 12, 100),
        ("roc_auc", "clustered", 8, 200),
        ("f1", "plain", 12, 120),
        ("lr_positive", "plain", 12, 120),
        ("lr_negative", "plain", 12, 120),
        ("observed_over_expected", "plain", 8, 300),
        ("calibration_slope", "plain", 8, 300),
        ("brier", "plain", 12, 120),
        ("average_precision", "plain", 12, 120),
        ("ks", "plain", 12, 120),
    ],
}
