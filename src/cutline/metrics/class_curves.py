"""A curve metric averaged over the classes that occur. "ovo" is Hand and Till's mean over pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.parallel import spread
from cutline.data.columns import Array
from cutline.data.design import Design
from cutline.metrics.definition import CurveMetric
from cutline.metrics.values import threshold_free_value
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.sample import Sample
from cutline.uncertainty.row_influence import curve_influence


def _each_class(of: Callable[[Sample], Any], how: str, sample: ClassSample) -> list[Any]:
    sample.scores("An average of curves")
    present, part = sample.class_mass.nonzero()[0].tolist(), sample.scored
    if how == "ovo":
        # With every class weighing the same, one against the rest is the mean over its pairs.
        weights, counts = sample.design[:2]
        balanced = (1.0 if weights is None else weights) / sample.class_mass.take(sample.truth)

        def part(index: int) -> Sample:
            return Sample(sample.ranking(index, Design(balanced, counts)))

    return spread(lambda index: of(part(index)), present, len(sample.truth) * len(present))


def shares(how: str, sample: ClassSample) -> Array:
    mass = sample.class_mass[sample.class_mass > 0]
    return mass / mass.sum() if how == "weighted" else np.full(len(mass), 1 / len(mass))


def _values(metric: CurveMetric, how: str, sample: ClassSample) -> Array:
    return np.array(_each_class(lambda part: threshold_free_value(metric, part), how, sample))


def average(metric: CurveMetric, how: str, sample: ClassSample) -> float:
    return float(_values(metric, how, sample) @ shares(how, sample))


def influence(metric: CurveMetric, how: str, sample: ClassSample) -> Array:
    mass, truth, total = sample.class_mass, sample.truth, np.zeros(len(sample.truth))
    if np.count_nonzero(mass) < 2:
        return total
    parts = _each_class(lambda part: curve_influence(metric, part), how, sample)
    for part, share in zip(parts, shares(how, sample), strict=True):
        total += part * share
    if how == "ovo":
        # The balancing weights hold each class's total fixed, so its mean pull does not count.
        pulls = total if sample.design.mass is None else total * sample.design.mass
        means = np.bincount(truth, pulls, len(mass)) / np.maximum(mass, 1e-300)
        return (total - means.take(truth)) / mass.take(truth)
    if how == "weighted":
        # A row also moves its class's share of the average.
        values = np.zeros(len(mass))
        values[mass > 0] = _values(metric, how, sample)
        total += (values - np.average(values, weights=mass)).take(truth) / mass.sum()
    return total
