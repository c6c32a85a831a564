"""Populations with known truth, and the ways that rows are drawn from them.

The true values are worked out here from the population itself, with none of Cutline's code.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri, xlog1py, xlogy

GRID = 20_000
_QUANTILES = (np.arange(GRID) + 0.5) / GRID
_NORMAL = ndtri(_QUANTILES)
COSTS = {"fp_cost": 1, "fn_cost": 5}
TABLES = Path(__file__).parents[3] / "shared" / "data"
# Public tables that serve as populations: the file, its label and positive class, and its score.
REAL = {
    "NHANES": ("nhanes_predictions.csv", "Diabetes", "Yes", "logistic"),
    "census": ("census_employment.csv.gz", "employed", 1, "score"),
    "TACRED": ("tacred_scores.csv.gz", "label", 1, "score"),
    "OntoNotes": ("ontonotes_scores.csv.gz", "label", 1, "score"),
    "HPC": ("hpc_cv.csv", "obs", "L", "L"),
}


@dataclass(frozen=True)
class Population:
    """Equally likely kinds of case in ascending order of score, each with its true risk."""

    scores: np.ndarray
    risks: np.ndarray

    @cached_property
    def _positives_below(self):
        return np.r_[0, self.risks.cumsum()]

    @property
    def rate(self):
        return self._positives_below[-1] / len(self.risks)

    def kinds(self, quantiles):
        return (np.asarray(quantiles) * len(self.risks)).astype(int).clip(0, len(self.risks) - 1)

    def rows(self, quantiles, luck):
        """The labels and scores of the cases at these quantiles, given uniform `luck`."""
        kinds = self.kinds(quantiles)
        return luck < self.risks[kinds], self.scores[kinds]

    def by_class(self, positives, negatives, rng):
        """So many cases of each class, as in a case-control study."""
        below = self._positives_below
        running = (below, np.arange(len(below)) - below)
        kinds = [
            each.searchsorted(rng.uniform(0, each[-1], size)) - 1
            for each, size in zip(running, (positives, negatives), strict=True)
        ]
        return np.arange(positives + negatives) < positives, self.scores[np.concatenate(kinds)]

    @cached_property
    def at_every_cut(self):
        return self.at(np.unique(self.scores))

    def at(self, threshold):
        cut, size, below = (
            self.scores.searchsorted(threshold),
            len(self.risks),
            self._positives_below,
        )
        tp, fn = (below[-1] - below[cut]) / size, below[cut] / size
        fp, tn = np.maximum((size - cut) / size - tp, 0), np.maximum(cut / size - fn, 0)
        tpr, tnr = tp / (tp + fn), tn / (tn + fp)
        chance = (tp + fp) * (tp + fn) + (fn + tn) * (fp + tn)
        with np.errstate(all="ignore"):
            return {
                "accuracy": tp + tn,
                "precision": tp / (tp + fp),
                "recall": tpr,
                "specificity": tnr,
                "fpr": 1 - tnr,
                "npv": tn / (tn + fn),
                "flag_rate": tp + fp,
                "f1": 2 * tp / (2 * tp + fp + fn),
                "f2": 5 * tp / (5 * tp + fp + 4 * fn),
                "g_mean": np.sqrt(tpr * tnr),
                "youden": tpr + tnr - 1,
                "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
                "kappa": (tp + tn - chance) / (1 - chance),
                "jaccard": tp / (tp + fp + fn),
                "lr_positive": tpr / (1 - tnr),
                "lr_negative": (1 - tpr) / tnr,
                "diagnostic_odds_ratio": tp * tn / (fp * fn),
                "lift": tp / (tp + fp) / (tp + fn),
                "cost": fp + 5 * fn,
            }

    def curves(self):
        starts = np.flatnonzero(np.r_[True, np.diff(self.scores) > 0])
        positives = np.add.reduceat(self.risks, starts)[::-1]
        tp, fp = positives.cumsum(), np.add.reduceat(1 - self.risks, starts)[::-1].cumsum()
        tpr, fpr = np.r_[0, tp / tp[-1]], np.r_[0, fp / fp[-1]]
        early = np.r_[fpr[fpr < 0.1], 0.1]
        wrong = self.risks * (1 - self.scores) ** 2 + (1 - self.risks) * self.scores**2
        right = xlogy(self.risks, self.scores) + xlog1py(1 - self.risks, -self.scores)
        return {
            "roc_auc": np.trapezoid(tpr, fpr),
            "partial_auc": np.trapezoid(np.interp(early, fpr, tpr), early),
            "ks": np.abs(tpr - fpr).max(),
            "average_precision": (positives * tp / (tp + fp)).sum() / tp[-1],
            "brier": wrong.mean(),
            "log_loss": -right.mean(),
        }


def _binormal_risks(rate, gap, easy=1.0, quantiles=_QUANTILES):
    """A share `easy` of the positives lie `gap` above the negatives, and the rest among them."""
    axis, apart = np.linspace(-5, gap + 5, 600), rate * easy
    values = np.interp(quantiles, apart * ndtr(axis - gap) + (1 - apart) * ndtr(axis), axis)
    return expit(logit(rate) + np.log(easy * np.exp(gap * (values - gap / 2)) + 1 - easy))


@cache
def fixed(name):
    """A real table by its name, or a binormal population by its positive rate and its gap."""
    if name in REAL:
        file, label, positive, score = REAL[name]
        table = pd.read_csv(TABLES / file).sort_values(score)
        return Population(table[score].to_numpy(), (table[label] == positive).to_numpy(float))
    rate, gap = name
    size = max(GRID, round(2000 / rate))
    risks = _binormal_risks(rate, gap, quantiles=(np.arange(size) + 0.5) / size)
    return Population(risks, risks)


def population(shape, rate, rng, gaps=(0.7, 2.6)):
    """A population of this shape with about this share of positives, of random strength."""
    risks = _binormal_risks(rate, rng.uniform(*gaps))
    scores = risks
    if shape == "skewed":
        risks = _binormal_risks(rate, 3.2, easy=rng.uniform(0.4, 0.85))
        scores = expit(2 * np.exp(_NORMAL / 2) - 4).clip(None, 1 - 1e-9)
    elif shape == "tied":
        edges = np.array([0, 0.4, 0.6, 1 - rate, 1 - rate * 0.6, 1 - rate * 0.3]) * GRID
        edges = np.unique(edges.astype(int))
        sizes = np.diff(edges, append=GRID)
        scores = risks = np.repeat(np.add.reduceat(risks, edges) / sizes, sizes)
    elif shape == "non-monotone":
        # The very highest scores are often wrong, as when a model trips over outliers.
        risks = np.where(1 - 0.04 * rate < _QUANTILES, 0.5, risks)
    elif shape == "flat":
        # Precision is 0.895 at every high threshold: just below a target of 0.9.
        risks = np.where(1 - rate < _QUANTILES, 0.895, 0.105 * rate / (1 - rate))
    return Population(scores, risks)


def draw(people, rows, design, rng):
    """Labels, scores, and the options that tell Cutline how they were drawn."""
    options = {}
    chance = rng.random(rows)
    if design == "clustered":
        # About five rows a customer, alike in score and in outcome.
        cluster = rng.integers(0, rows // 5, rows)
        shared = rng.normal(size=(2, rows // 5))[:, cluster]
        place, chance = ndtr(0.8 * shared + 0.6 * rng.normal(size=(2, rows)))
        kinds, options = (place * GRID).astype(int).clip(0, GRID - 1), {"cluster": cluster}
    elif design == "weighted":
        # High scores are sampled up to five times as often.
        odds = 1 + 4 * _QUANTILES**2
        kinds = rng.choice(GRID, rows, p=odds / odds.sum())
        options = {"weights": 1 / odds[kinds]}
    elif design == "downsampled":
        labels = chance < 0.35
        kinds = np.where(
            labels,
            rng.choice(GRID, rows, p=people.risks / people.risks.sum()),
            rng.choice(GRID, rows, p=(1 - people.risks) / (1 - people.risks).sum()),
        )
        return labels, people.scores[kinds], {"prevalence": people.risks.mean()}
    else:
        kinds = rng.integers(0, GRID, rows)
    return chance < people.risks[kinds], people.scores[kinds], options
