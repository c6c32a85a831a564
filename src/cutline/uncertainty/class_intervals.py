"""Intervals for the metrics of more than two classes, from each row's influence on them."""

import math
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.data.design import Design
from cutline.metrics.class_averages import average_weights, averaged
from cutline.metrics.class_metrics import ClassMetric, CurveAverage, MatrixMetric, RowMean
from cutline.metrics.matrix_formulas import Formula, Margins, class_distances
from cutline.ranking.confusion import Confusion
from cutline.ranking.memory.class_sample import ClassSample
from cutline.uncertainty.covariance import gradient
from cutline.uncertainty.estimate import UNDEFINED, Estimate, z_score
from cutline.uncertainty.influence import variance_of
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.row_influence import curve_influence
from cutline.uncertainty.unseen import unseen_margin, unseen_rows, widened

# The jackknife misses the bias from classes of one row or none. Its estimate is given this relative
# error, which was set for 93% coverage on the many-class cases in benchmarks/simulation.
BIAS_DOUBT = 0.75


def class_estimate(metric: ClassMetric, sample: ClassSample) -> Estimate:
    """Wilson's interval at the effective sample size, or on the log scale if unbounded.

    A check takes Clopper and Pearson's in place of Wilson's.
    """
    value = metric.value(sample)
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else Estimate(value, value, value, "infinite")
    low, high, method = _around(metric, value, sample)
    if (heaviest := sample.heaviest) is not None:
        rows = unseen_rows(sample.setting.confidence, for_verdict=sample.setting.for_verdict)
        pulls = np.array(extreme_slopes(metric, sample)) * rows
        unit = sample.matrix.sum() / sample.summed(sample.design.counts).sum()
        reach = unseen_margin((pulls * heaviest).ravel(), (pulls * unit).ravel())
        low, high = widened(value, min(low, value), max(high, value), *reach)
    return Estimate.within(value, low, high, method, metric.bounds)


def _around(metric: ClassMetric, value: float, sample: ClassSample) -> tuple[Any, Any, str]:
    variance, confidence = _variance(metric, sample), sample.setting.confidence
    low, high = metric.bounds
    if math.isinf(high) and value > 0 and variance > 0:
        reach = math.exp(min(z_score(confidence) * math.sqrt(variance) / value, 50))
        return value / reach, value * reach, "log-scale"
    span, bias = high - low if math.isfinite(high) else 1 + value, _jackknife(metric, sample)[1]
    variance += (BIAS_DOUBT * bias) ** 2
    # The bias is itself uncertain, so the interval spans those with and without it.
    shares = ((value - np.array([0, bias]) - low) / span).clip(0, 1)
    sizes = shares * (1 - shares) * span**2 / variance if variance > 1e-20 else 0 * shares
    if (sizes < 1e-6).any():
        sizes[sizes < 1e-6] = _independent_rows(sample.design, len(sample.truth))
    hits, misses, tail = shares * sizes, (1 - shares) * sizes, (1 - confidence) / 2
    ends, method = Trials(hits, misses).wilson(confidence), "wilson"
    if sample.setting.for_verdict:
        ends = Trials(hits, misses).lowest(tail), 1 - Trials(misses, hits).lowest(tail)
        method = "exact"
    is_share = metric.name.startswith(("accuracy", "error_rate", "top_"))
    return (
        low + span * ends[0].min(),
        low + span * ends[1].max(),
        method if is_share else f"{method}-type",
    )


def _independent_rows(design: Design, rows: int) -> float:
    """Kish's effective size, with each cluster as one row."""
    mass = np.ones(rows) if design.mass is None else design.mass
    unstratified = design._replace(strata=None, stratum_sizes=None)
    return 1 / variance_of(np.full(rows, 1 / mass.sum()), unstratified, 0.95)


def extreme_slopes(metric: ClassMetric, sample: ClassSample) -> tuple[Array, Array]:
    """The least and the most that a unit of mass in each cell of the matrix could add."""
    if isinstance(metric, MatrixMetric):
        slopes = _cell_gradient(metric.formula, sample.matrix + _prior(metric, sample))
        return slopes, slopes
    # The row is as bad, or as good, as any can be, whatever it is predicted as.
    (lowest, highest), mass, value = metric.bounds, sample.class_mass, metric.value(sample)
    per_class = np.full(len(mass), 1 / sample.matrix.sum())
    if isinstance(metric, CurveAverage):
        per_class[:], per_class[mass > 0] = 0, metric.shares(sample) / mass[mass > 0]
    elif isinstance(metric, RowMean) and math.isinf(highest):
        highest = float(metric.per_row(sample).max())
    low, high = (
        np.tile((end - value) * per_class[:, None], len(mass)) for end in (lowest, highest)
    )
    return low, high


def _variance(metric: ClassMetric, sample: ClassSample) -> float:
    unseen = 0.0
    if isinstance(metric, MatrixMetric):
        slopes, unseen = _matrix_influence(metric, sample)
        if sample.design.is_independent:
            return float((slopes**2 * sample.squares).sum()) + unseen
        influence = slopes.take(sample.cells)
    elif isinstance(metric, RowMean):
        values = metric.per_row(sample)
        influence = (values - np.average(values, weights=sample.design.mass)) / sample.matrix.sum()
    else:
        assert isinstance(metric, CurveAverage)
        influence = _curve_influence(metric, sample)
    return variance_of(influence, sample.design, sample.setting.confidence) + unseen


def _matrix_influence(metric: MatrixMetric, sample: ClassSample) -> tuple[Array, float]:
    """That of a row in each cell, and the variance that errors which were never seen add."""
    squares, prior = sample.squares, _prior(metric, sample)
    slopes = _cell_gradient(metric.formula, sample.matrix + prior)
    unseen = float((slopes**2 * prior).sum() * squares.sum() / sample.matrix.sum())
    if (changes := _jackknife(metric, sample)[0]) is not None:
        # In a class of a few rows, leaving one out does more than the gradient says.
        tp, fp, fn, tn = changes
        left_out = (fn - tn)[:, None] + (fp - tn) + np.diag(tp - fn - fp + tn) + tn.sum()
        left_out -= np.average(left_out, weights=sample.matrix)
        slopes = max(slopes, left_out, key=lambda each: (each**2 * squares).sum())
    return slopes, unseen


def _prior(metric: MatrixMetric, sample: ClassSample) -> Array:
    """Rows added to each class, half of them wrong: fewer for each, the more classes there are.

    With 1 / sqrt(classes), their part in the variance of an average shrinks as its error does.
    """
    matrix = sample.matrix
    prior, occurs = np.zeros(matrix.shape), matrix.sum(1) > 0
    if metric.smooth and (present := int(occurs.sum())) > 1:
        prior[np.ix_(occurs, occurs)] = (np.eye(present) * (present - 2) + 1) / (present - 1)
        prior *= sample.squares.sum() / matrix.sum() / present**0.5
    return prior


def _cell_gradient(formula: Formula, matrix: Array) -> Array:
    """How the metric moves with each cell of the matrix."""
    size = len(matrix)
    splits = [size, 2 * size, 3 * size]
    flat = np.concatenate(Margins.of(matrix))
    slopes = np.nan_to_num(gradient(lambda sums: formula(Margins(*np.split(sums, splits))), flat))
    correct, actual, predicted, distances = np.split(slopes, splits)
    cells: Array = np.diag(correct) + actual[:, None] + predicted
    return cells + distances[0] * class_distances(size, 1) + distances[1] * class_distances(size, 2)


def _jackknife(average: ClassMetric, sample: ClassSample) -> tuple[Array | None, float]:
    """What leaving out one row does to a macro or weighted average, and the bias that this shows.

    The changes are per unit of mass, for a row in each class's tp, fp, fn and tn: shape
    (4, classes). Small classes all bias an average one way, so more of them do not shrink it.
    """
    if not isinstance(average, MatrixMetric) or average.averaged is None:
        return None, 0.0
    metric, how = average.averaged
    counts, squares = (Margins.of(m).against_rest() for m in (sample.matrix, sample.squares))
    mass, square = (np.array([*c.to_dict().values()], float).clip(0) for c in (counts, squares))
    with np.errstate(all="ignore"):
        unit, mean = np.nan_to_num(square / mass), averaged(metric, counts, how)

        def pulls(each: Confusion) -> tuple[Array, Array]:
            present = each.positives + each.flagged > 1e-9 * unit.max(0)
            weights = average_weights(each, present, how)
            return weights, weights * (np.nan_to_num(metric(each), posinf=0) - mean)

        weights, whole = pulls(counts)
        _, without = pulls(Confusion(*(mass[:, None] - np.eye(4)[..., None] * unit).clip(0)))
        changes = np.nan_to_num((without - whole) / weights.sum() / unit, posinf=0, neginf=0)
    return changes, float((mass * changes).sum())


def _curve_influence(average: CurveAverage, sample: ClassSample) -> Array:
    metric, how = average.metric, average.how
    mass, truth, total = sample.class_mass, sample.truth, np.zeros(len(sample.truth))
    if np.count_nonzero(mass) < 2:
        return total
    parts = average.each_class(lambda part: curve_influence(metric, part), sample)
    for part, share in zip(parts, average.shares(sample), strict=True):
        total += part * share
    if how == "ovo":
        # The balancing weights hold each class's total fixed, so its mean pull does not count.
        pulls = total if sample.design.mass is None else total * sample.design.mass
        means = np.bincount(truth, pulls, len(mass)) / np.maximum(mass, 1e-300)
        return (total - means.take(truth)) / mass.take(truth)
    if how == "weighted":
        # A row also moves its class's share of the average.
        values = np.zeros(len(mass))
        values[mass > 0] = average.class_values(sample)
        total += (values - np.average(values, weights=mass)).take(truth) / mass.sum()
    return total
