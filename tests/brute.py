"""Slow, literal answers that share no code with Cutline."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np


def counts(labels, scores, threshold, weights=None):
    weights = [1] * len(labels) if weights is None else weights
    cells = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}
    for label, score, weight in zip(labels, scores, weights, strict=True):
        cells[("tp" if label else "fp") if score >= threshold else ("fn" if label else "tn")] += (
            weight
        )
    return cells


def ratio(top, bottom):
    return top / bottom if bottom else math.inf if top > 0 else math.nan


def from_counts(tp, fp, fn, tn):
    n, tpr, fpr = tp + fp + fn + tn, ratio(tp, tp + fn), ratio(fp, fp + tn)
    tnr, fnr = ratio(tn, fp + tn), ratio(fn, tp + fn)
    chance = ((tp + fp) * (tp + fn) + (fn + tn) * (fp + tn)) / n**2
    has_one_cell = n in (tp, tn)
    return {
        "accuracy": (tp + tn) / n,
        "error_rate": (fp + fn) / n,
        "precision": ratio(tp, tp + fp),
        "recall": tpr,
        "specificity": tnr,
        "fpr": fpr,
        "fnr": fnr,
        "npv": ratio(tn, tn + fn),
        "fdr": ratio(fp, tp + fp),
        "false_omission_rate": ratio(fn, fn + tn),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "f2": ratio(5 * tp, 5 * tp + fp + 4 * fn),
        "f0.5": ratio(5 * tp, 5 * tp + 4 * fp + fn),
        "g_mean": math.sqrt(tpr * tnr),
        "balanced_accuracy": (tpr + tnr) / 2,
        "youden": tpr + tnr - 1,
        "mcc": ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
        "kappa": math.nan if has_one_cell else ((tp + tn) / n - chance) / (1 - chance),
        "jaccard": ratio(tp, tp + fp + fn),
        "lr_positive": ratio(tpr, fpr),
        "lr_negative": ratio(fnr, tnr),
        "diagnostic_odds_ratio": ratio(tp * tn, fp * fn),
        "prevalence": (tp + fn) / n,
        "flag_rate": (tp + fp) / n,
        "lift": ratio(ratio(tp, tp + fp), (tp + fn) / n),
        "cost": (fp + 5 * fn) / n,
    }


def area(points, stop):
    """Under a line through the points, from x = 0 to `stop`."""
    total = Fraction(0)
    for (x0, y0), (x1, y1) in pairwise(points):
        if x1 > x0 and x0 < stop:
            end = min(x1, stop)
            total += (end - x0) * (2 * y0 + (y1 - y0) * (end - x0) / (x1 - x0)) / 2
    return total


def from_ranking(labels, scores, weights):
    exact = [Fraction(weight) for weight in weights]
    steps = [counts(labels, scores, cut, exact) for cut in sorted(set(scores), reverse=True)]
    positives, negatives = steps[-1]["tp"], steps[-1]["fp"]
    names = (
        "roc_auc",
        "gini",
        "ks",
        "partial_auc",
        "partial_auc_standardized",
        "average_precision",
    )
    if not (positives and negatives):
        return dict.fromkeys(names, math.nan) | ({"average_precision": 1} if positives else {})
    roc = [(0, 0), *((step["fp"] / negatives, step["tp"] / positives) for step in steps)]
    auc, partial = area(roc, 1), area(roc, Fraction(1, 10))
    gains = [after[1] - before[1] for before, after in pairwise(roc)]
    precision = sum(g * s["tp"] / (s["tp"] + s["fp"]) for g, s in zip(gains, steps, strict=True))
    standardized = (1 + (float(partial) - 0.005) / 0.095) / 2
    values = (auc, 2 * auc - 1, max(abs(y - x) for x, y in roc), partial, standardized, precision)
    return dict(zip(names, map(float, values), strict=True))


def everything(labels, scores, threshold, weights=None):
    """Every metric in the catalogue, with a false positive costing 1 and a false negative 5."""
    weights = [1] * len(labels) if weights is None else weights
    values = from_counts(**counts(labels, scores, threshold, weights))
    values |= from_ranking(labels, scores, weights)
    if all(0 <= score <= 1 for score in scores):
        right = [score if label else 1 - score for label, score in zip(labels, scores, strict=True)]
        values["brier"] = np.average([(1 - each) ** 2 for each in right], weights=weights)
        surprises = [-math.log(each) if each else math.inf for each in right]
        values["log_loss"] = np.average(surprises, weights=weights)
    return values


def binormal(rows, rate=0.3, gap=1.2, seed=0):
    """Labels, and probabilities that are calibrated by construction."""
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < rate
    log_odds = gap * (rng.normal(size=rows) + gap * labels - gap / 2) + math.log(rate / (1 - rate))
    return labels, 1 / (1 + np.exp(-log_odds))
