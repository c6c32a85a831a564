"""Intervals for the metrics of more than two classes, from each row's influence on them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import mapped
from cutline.common.types import Array
from cutline.data.design import Design
from cutline.metrics.class_averages import average_weights, averaged
from cutline.metrics.class_metrics import ClassMetric, CurveAverage, MatrixMetric, RowMean
from cutline.metrics.matrix_formulas import Margins
from cutline.ranking.confusion import Confusion
from cutline.ranking.memory.class_sample import ClassSample
from cutline.uncertainty.class_curves import Influence, curve_influences
from cutline.uncertainty.estimate import UNDEFINED, Estimate, z_score
from cutline.uncertainty.influence import variance_of
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.unseen import unseen_margin, unseen_rows, widened

# The jackknife misses the bias from classes of one row or none. Its estimate is given this relative
# error, which was set for 93% coverage on the many-class cases in benchmarks/simulation.
BIAS_DOUBT = 0.75


def class_estimates(metrics: Sequence[ClassMetric], sample: ClassSample) -> dict[str, Estimate]:
    of_curves = curve_influences([m for m in metrics if isinstance(m, CurveAverage)], sample)
    found = {}
    for metric in metrics:
        if isinstance(metric, RowMean):
            values = metric.per_row(sample)
            value = metric.mean(values, sample)
            influence = _of_mean(values, value, sample) if math.isfinite(value) else None
        else:
            value, influence = metric.value(sample), of_curves.get(metric.name)
        found[metric.name] = _estimate(metric, value, influence, sample)
    return found


def _of_mean(values: Array, mean: float, sample: ClassSample) -> Influence:
    total = sample.class_mass.sum()
    return Influence(mapped(lambda block: (block - mean) / total, values, float))


def _estimate(
    metric: ClassMetric, value: float, influence: Influence | None, sample: ClassSample
) -> Estimate:
    """Wilson's interval at the effective sample size, or on the log scale if unbounded.

    A check takes Clopper and Pearson's in place of Wilson's.
    """
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else Estimate(value, value, value, "infinite")
    if influence is None:
        assert isinstance(metric, MatrixMetric)
        variance, bias = _matrix_spread(metric, sample)
    else:
        variance = variance_of(influence.by_row, sample.groups, sample.setting.confidence)
        bias = influence.bias
    low, high, method = _around(metric, value, variance, bias, sample)
    if (heaviest := sample.heaviest) is not None:
        rows = unseen_rows(sample.setting.confidence, for_verdict=sample.setting.for_verdict)
        pulls = np.array(extreme_slopes(metric, sample)) * rows * sample.setting.repeats
        unit = sample.matrix.sum() / sample.summed(sample.design.counts).sum()
        reach = unseen_margin((pulls * heaviest).ravel(), (pulls * unit).ravel())
        low, high = widened(value, min(low, value), max(high, value), *reach)
    return Estimate.within(value, low, high, method, metric.bounds)


def _around(
    metric: ClassMetric, value: float, variance: float, bias: float, sample: ClassSample
) -> tuple[Any, Any, str]:
    confidence = sample.setting.confidence
    low, high = metric.bounds
    if math.isinf(high) and value > 0 and variance > 0:
        reach = math.exp(min(z_score(confidence) * math.sqrt(variance) / value, 50))
        return value / reach, value * reach, "log-scale"
    span = high - low if math.isfinite(high) else 1 + value
    # The bias is itself uncertain, so the interval spans those with and without it.
    shares = ((value - np.array([0, bias]) - low) / span).clip(0, 1)
    sizes = shares * (1 - shares) * span**2 / variance if variance > 1e-20 else 0 * shares
    if (sizes < 1e-6).any():
        sizes[sizes < 1e-6] = _independent_rows(sample.design, sample.truth)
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


def _independent_rows(design: Design, truth: Array) -> float:
    """Kish's effective size, with each cluster as one row."""
    mass = np.ones_like(truth, float) if design.mass is None else design.mass
    unstratified = design._replace(strata=None, stratum_sizes=None)
    return 1 / variance_of(np.full_like(truth, 1 / mass.sum(), float), unstratified, 0.95)


def extreme_slopes(metric: ClassMetric, sample: ClassSample) -> tuple[Array, Array]:
    """The least and the most that a unit of mass in each cell of the matrix could add."""
    if isinstance(metric, MatrixMetric):
        slopes = metric.formula.slopes(_sums(sample).with_prior(metric))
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


class _MatrixSums:
    """What the intervals of all the matrix's metrics share."""

    def __init__(self, sample: ClassSample) -> None:
        self.matrix, self.squares = sample.matrix * 1.0, sample.squares * 1.0
        self.margins, self.of_squares = Margins.of(self.matrix), Margins.of(self.squares)
        self.unit = self.of_squares.total / self.margins.total

    @lazy
    def prior(self) -> Array:
        """Rows added to each class, half of them wrong: fewer for each, the more classes there are.

        With 1 / sqrt(classes), their part in the variance of an average shrinks as its error does.
        """
        occurs = self.margins.actual > 0
        if (present := int(occurs.sum())) < 2:
            return np.zeros(self.matrix.shape)
        each = occurs * self.unit / present**0.5
        prior = np.outer(each / (present - 1), occurs)
        np.fill_diagonal(prior, each)
        return prior

    @lazy
    def _smoothed(self) -> Array:
        return np.add(self.matrix, self.prior)

    def with_prior(self, metric: MatrixMetric) -> Array:
        return self._smoothed if metric.smooth else self.matrix


def _sums(sample: ClassSample) -> _MatrixSums:
    if _MatrixSums not in sample.cache:
        sample.cache[_MatrixSums] = _MatrixSums(sample)
    sums: _MatrixSums = sample.cache[_MatrixSums]
    return sums


def _matrix_spread(metric: MatrixMetric, sample: ClassSample) -> tuple[float, float]:
    """The variance, with what unseen errors and the bias's own error add; and the bias."""
    sums = _sums(sample)
    slopes = metric.formula.slopes(sums.with_prior(metric))
    unseen = _squared_sum(slopes, sums.prior) * sums.unit if metric.smooth else 0.0
    variance, (changes, bias) = _squared_sum(slopes, sums.squares), _jackknife(metric, sums)
    if changes is not None:
        # In a class of a few rows, leaving one out does more than the gradient says.
        tp, fp, fn, tn = changes
        by, margins = (tp - fn - fp + tn, fn - tn, fp - tn), sums.margins
        mean = np.sum(np.multiply(by, margins[:3])) / margins.total
        left_out = np.add.outer(by[1] - mean, by[2])
        left_out.flat[:: len(left_out) + 1] += by[0]
        if (larger := _squared_sum(left_out, sums.squares)) > variance:
            slopes, variance = left_out, larger
    if not sample.design.is_independent:
        confidence = sample.setting.confidence
        variance = variance_of(slopes.ravel(), sample.rows_in_cells, confidence)
    return variance + unseen + (BIAS_DOUBT * bias) ** 2, bias


def _squared_sum(slopes: Array, amounts: Array) -> float:
    return float(np.einsum("ij,ij,ij", slopes, slopes, amounts))


def _jackknife(average: MatrixMetric, sums: _MatrixSums) -> tuple[Array | None, float]:
    """What leaving out one row does to a macro or weighted average, and the bias that this shows.

    The changes are per unit of mass, for a row in each class's tp, fp, fn and tn: shape
    (4, classes). Small classes all bias an average one way, so more of them do not shrink it.
    """
    if average.averaged is None:
        return None, 0.0
    metric, how = average.averaged
    counts, squares = sums.margins.against_rest(), sums.of_squares.against_rest()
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
