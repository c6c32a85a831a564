"""Chances that have no formula: studies are drawn, and Cutline's own intervals and tests run.

A study is drawn as its counts in a few dozen ranges of scores, so its size costs no time.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from cutline.analyses.planning.study import Study
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.options import InputOptions
from cutline.ranking.confusion import Tally
from cutline.ranking.memory.memory_sample import binary_sample
from cutline.ranking.placement import load_rows
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import at_cuts
from cutline.rules.guarantee import GuaranteePlanner
from cutline.rules.requirements import Requirement
from cutline.rules.search import meets
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.delong import AucVariance, auc_bounds
from cutline.uncertainty.estimate import JEFFREYS
from cutline.uncertainty.one_sided import one_sided_test

DRAWS = 2000  # a chance near 0.8 is then known to within 0.009
_RANGES, _POPULATION = 32, 10**9
_MOST_SPREAD = 3  # of one class, as a multiple of the standard deviation of the other


def _drawn(study: Study, chances: Array, rows: int, draws: int = DRAWS) -> Array:
    """Counts of shape (2, draws, ranges), from each class's chances in ascending ranges."""
    rng = np.random.default_rng(0)
    sizes = study.drawn_class_rows(rows, draws, rng)
    return np.array([rng.multinomial(*each) for each in zip(sizes, chances, strict=True)], float)


def _binormal(gap: float, cut: float | None = None) -> Array:
    """Normal scores of equal variance. The ranges are finest around `cut`."""
    from scipy.special import ndtr

    edges = np.linspace(-3, gap + 3, 3 * _RANGES // 2)
    if cut is not None:
        edges = np.union1d(edges, cut + np.linspace(-1, 1, _RANGES + 1) ** 3 / 3)
    return np.diff(ndtr([edges - gap, edges]), prepend=0, append=1)


def _auc_population(study: Study) -> Array:
    """For any scores: whichever of two ways of spreading the smaller class gives more variance.

    In one, a share 2 AUC - 1 of that class is beyond doubt and the rest are just like the other
    class, which is the worst that a concave ROC curve can do. In the other, both are normal.
    """
    from scipy.special import ndtr

    assert study.auc is not None
    z, clear = NormalDist().inv_cdf(study.auc), 2 * study.auc - 1
    if study.is_binormal:
        return _binormal(math.sqrt(2) * z)
    even, edges = np.full(_RANGES, 1 / _RANGES), np.linspace(-3, 3, _RANGES)
    below = ndtr([(edges - z * math.hypot(1, _MOST_SPREAD)) / _MOST_SPREAD, edges])
    shapes = np.array(
        [[[*even * (1 - clear), clear], [*even, 0]], np.diff(below, prepend=0, append=1)]
    )
    if study.share > 0.5:
        shapes = shapes[:, ::-1, ::-1]
    expected = shapes.swapaxes(0, 1) * [[[study.share]], [[1 - study.share]]] * _POPULATION
    worst: Array = shapes[_delong(expected)[1].argmax()]
    return worst


def _delong(counts: Array) -> tuple[Array, Array]:
    """The AUC and its variance, for counts of shape (2, studies, ranges)."""
    (positives, negatives), sizes = counts, counts.sum(-1)
    with np.errstate(all="ignore"):
        beaten = (negatives.cumsum(-1) - negatives / 2) / sizes[1, :, None]
        beaten_by = 1 - (positives.cumsum(-1) - positives / 2) / sizes[0, :, None]
        aucs = ((positives * beaten).sum(-1) / sizes[0]).clip(0, 1)
        scatter = (counts * (np.array([beaten, beaten_by]) - aucs[:, None]) ** 2).sum(-1)
        return aucs, (scatter / (sizes - 1) / sizes).sum(0)


@lru_cache(32)
def _auc_intervals(study: Study, rows: int, confidence: float) -> Array:
    """The AUC, its bounds and the smaller class's rows in each study; NaN with one class."""
    counts = _drawn(study, _auc_population(study), rows)
    (aucs, variances), sizes = _delong(counts), counts.sum(-1)
    ends = [
        auc_bounds(auc, AucVariance(*spread), confidence)[:2] if auc == auc else (auc, auc)
        for auc, *spread in np.column_stack([aucs, variances, *sizes]).tolist()
    ]
    return np.array([aucs, *np.transpose(ends), sizes.min(0)])


def auc_widths(study: Study, rows: int) -> Array:
    _, low, high, _ = _auc_intervals(study, rows, study.confidence)
    return np.nan_to_num(high - low, nan=1.0)


def passing_auc_chance(study: Study, requirement: Requirement, rows: int) -> float:
    """A check's bounds lie further out by half a row of the smaller class, at the wrong end."""
    auc, low, high, fewer = _auc_intervals(study, rows, 2 * study.confidence - 1)
    pull = JEFFREYS / (fewer + JEFFREYS)
    bound = low - auc * pull if requirement.sign > 0 else high + (1 - auc) * pull
    return float(requirement.met_by(bound).mean())


class ThresholdStudies:
    """Studies of a test whose ROC curve passes through the expected sensitivity and specificity."""

    def __init__(self, study: Study, requirements: Sequence[Requirement]) -> None:
        self.study, self.requirements = study, requirements
        self._two_grades = study.cells.reshape(2, 2).T[:, ::-1] / [[study.share], [1 - study.share]]

    def _sample(self, chances: Array) -> Sample:
        """The population as a table, from which the guarantee plans its tests."""
        share, size = self.study.share, chances.shape[1]
        options = InputOptions(
            labels=np.repeat([1, 0], size),
            scores=np.tile(np.arange(size), 2),
            counts=np.ceil(chances * [[share], [1 - share]] * _POPULATION).ravel(),
            confidence=self.study.confidence,
        )
        return binary_sample(load_rows(options), options)  # type: ignore[arg-type]

    @lazy
    def _populations(self) -> list[tuple[Array, GuaranteePlanner]]:
        """For any scores: two grades, and the lowest concave curve, which is two straight lines."""
        if self.study.is_binormal:
            below = [NormalDist().inv_cdf(each) for each in self._two_grades[:, 0]]
            shapes = [_binormal(below[1] - below[0], below[1])]
        else:
            # Tests start at either end and may stop near the corner, so ranges are finest there.
            parts = -np.diff(np.cos(np.linspace(0, np.pi, _RANGES + 1))) / 2
            lines = self._two_grades[..., None] * parts
            shapes = [self._two_grades, lines.reshape(2, -1)]
        return [(each, GuaranteePlanner(self._sample(each))) for each in shapes]

    def checked_chance(self, rows: int) -> float:
        """That `check` passes them all at the expected threshold."""
        setting = self._populations[0][1].sample.setting.one_sided(1 - self.study.confidence)
        tally = Tally({"mass": at_cuts(_drawn(self.study, self._two_grades, rows))})[1]
        covariance, passed = CountCovariance.of(tally, setting), np.ones(DRAWS, bool)
        for each in self.requirements:
            test = one_sided_test(each.count_metric, each.sign, covariance, setting)
            passed &= test.p(each.target) <= 1 - self.study.confidence
        return float(passed.mean())

    def granted_chance(self, rows: int) -> float:
        """That `choose` guarantees them all at some threshold, on the least favourable scores."""
        chances, growth = [], rows / _POPULATION
        for population, planner in self._populations:
            draws = Tally({"mass": at_cuts(_drawn(self.study, population, rows, DRAWS // 2))})
            ranking = planner.sample.ranking
            with np.errstate(all="ignore"):
                allowed = meets(self.requirements, ranking.setting.confusion(draws))
                for family in planner.plan(self.requirements, growth):
                    allowed &= family.simulate(ranking.finest(), draws, growth)
            chances.append(allowed.any(-1).mean())
        return float(min(chances))
