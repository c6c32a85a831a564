"""The formulas that protocols cite. Each gives the size at which a width is met on average."""

import math
from statistics import NormalDist

from cutline.analyses.planning.study import Study
from cutline.metrics.definition import CountMetric, Metric
from cutline.uncertainty.estimate import z_score


def textbook_rows(study: Study, metric: Metric, width: float) -> dict[str, int]:
    """The rows at which the Wald interval, z standard errors either way, has this width."""
    wanted = (width / 2 / z_score(study.confidence)) ** 2
    return {
        source: math.ceil((first + math.sqrt(first**2 + 4 * wanted * second)) / (2 * wanted))
        for source, (first, second) in _variances(study, metric).items()
    }


def textbook_widths(study: Study, metric: Metric, rows: int) -> dict[str, float]:
    return {
        source: 2 * z_score(study.confidence) * math.sqrt(first / rows + second / rows**2)
        for source, (first, second) in _variances(study, metric).items()
    }


def _variances(study: Study, metric: Metric) -> dict[str, tuple[float, float]]:
    """By source, a and b where the variance from n rows is a / n + b / n^2."""
    value, share = study.truth(metric), study.share
    if isinstance(metric, CountMetric):  # Buderer (1996)
        return {"buderer": (value * (1 - value) / study.trial_rate(metric), 0)}
    # Hanley and McNeil (1982), for exponential scores.
    of_positives = value / (2 - value) - value**2
    of_negatives = 2 * value**2 / (1 + value) - value**2
    rest = (value * (1 - value) - of_positives - of_negatives) / (share * (1 - share))
    hanley = of_positives / (1 - share) + of_negatives / share
    # Obuchowski (1994), for binormal ones.
    square = (1.414 * NormalDist().inv_cdf(value)) ** 2
    terms = (5 * square + 8) / share + (square + 8) / (1 - share)
    return {
        "hanley_mcneil": (hanley, rest),
        "obuchowski": (0.0099 * math.exp(-square / 2) * terms, 0),
    }
