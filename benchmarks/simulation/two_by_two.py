"""How often the intervals of a two-by-two table cover, summed exactly over all likely tables."""

from itertools import product

import numpy as np
from scipy.stats import binom

import cutline
from cutline.metrics.catalogue import find_metric
from cutline.ranking.confusion import Tally
from cutline.uncertainty.count_intervals import count_bounds

SIZES = [(30, 30), (30, 300), (50, 100), (100, 200), (200, 60), (500, 2000)]  # diseased, healthy
SENSITIVITIES = (0.6, 0.75, 0.85, 0.93)
SPECIFICITIES = (0.55, 0.7, 0.85, 0.95)
PREVALENCES = (0.01, 0.1, 0.4)


def likely(size, chance):
    """The counts that hold all but a hundred-thousandth of a binomial, with their chances."""
    counts = np.arange(binom.ppf(5e-6, size, chance), binom.isf(5e-6, size, chance) + 1)
    return counts.astype(np.int64), binom.pmf(counts, size, chance)


def coverage(diseased, healthy, sensitivity, specificity, prevalence=None):
    """Of the ratios or, at a stated prevalence, of the predictive values. Undefined is a miss."""
    (tp, of_tp), (tn, of_tn) = likely(diseased, sensitivity), likely(healthy, specificity)
    tp, tn = (each.ravel() for each in np.meshgrid(tp, tn, indexing="ij"))
    cells, chances = np.array([tp, healthy - tn, diseased - tp, tn]), np.outer(of_tp, of_tn).ravel()
    plus, minus = sensitivity / (1 - specificity), (1 - sensitivity) / specificity
    truth = {"lr_positive": plus, "lr_negative": minus, "diagnostic_odds_ratio": plus / minus}
    if prevalence:
        odds = prevalence / (1 - prevalence)
        truth = {"precision": odds * plus / (1 + odds * plus), "npv": 1 / (1 + odds * minus)}
    card = cutline.from_counts(tp=1, fp=1, fn=1, tn=1, prevalence=prevalence)._scorecard
    tally = Tally(dict.fromkeys(card.tally.sums, cells))
    found = count_bounds(list(map(find_metric, truth)), tally, card.setting)
    return {
        name: float(chances @ ((each.low <= true) & (true <= each.high)) / chances.sum())
        for (name, true), each in zip(truth.items(), found, strict=True)
    }


def row(_, sizes):
    shares = {}
    for case in product(SENSITIVITIES, SPECIFICITIES, (None, *PREVALENCES)):
        for name, share in coverage(*sizes, *case).items():
            shares.setdefault(name, []).append(100 * share)
    every = np.concatenate(list(shares.values()))
    ranges = (f"{min(each):.1f} to {max(each):.1f}" for each in shares.values())
    outside = f"{(every < 93).sum()} below, {(every > 98).sum()} above, of {len(every)}"
    return ["{:,} and {:,}".format(*sizes), *ranges, outside]
