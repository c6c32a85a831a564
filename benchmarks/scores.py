"""Labels and scores for the benchmarks to time."""

import numpy as np


def scored(rows, rate=0.1, dtype="float64", seed=0):
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < rate
    log_odds = 1.5 * rng.normal(size=rows) + 2.25 * (labels - 0.5) + np.log(rate / (1 - rate))
    return labels, (1 / (1 + np.exp(-log_odds))).astype(dtype)


def class_scores(rows, classes):
    """The true classes, and a probability for each class."""
    rng = np.random.default_rng(0)
    truth, chances = rng.integers(0, classes, rows), rng.normal(size=(rows, classes))
    chances[np.arange(rows), truth] += 1.5
    np.exp(chances, out=chances)
    chances /= chances.sum(1, keepdims=True)
    return truth, chances
