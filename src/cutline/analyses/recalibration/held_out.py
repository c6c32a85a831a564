"""Fitting a map to all rows, and giving each row a risk from a map that never saw it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.risk_map import Method, RiskMap
from cutline.common.errors import InputError
from cutline.common.parallel import mapped
from cutline.common.types import Array
from cutline.data.design import time_blocks
from cutline.ranking.confusion import class_factors
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins

FOLDS = 10
_MOST_BINS = 8192  # for the folds' fits, which then cost the same at any size


class Folds(NamedTuple):
    """A row's map is fitted to the rows that share neither its fold nor its block of time."""

    rows: Rows
    codes: Array  # block * folds + fold
    folds: int
    blocks: int

    @classmethod
    def of(cls, rows: Rows, seed: int) -> "Folds":
        rng, design, size = np.random.default_rng([seed, FOLDS]), rows.design, len(rows.ranks)
        in_time = np.zeros(size, np.int64)
        if design.periods is not None and np.ptp(design.periods):
            in_time = np.unique(time_blocks(design.periods, design.counts), return_inverse=True)[1]
        blocks = int(in_time.max()) + 1
        if design.clusters is not None:
            _, clusters = np.unique(design.clusters, return_inverse=True)
            dealt = (rng.permutation(clusters.max() + 1) % FOLDS)[clusters]
            return cls(rows, in_time * FOLDS + dealt, FOLDS, blocks)
        if blocks > 1:
            return cls(rows, in_time, 1, blocks)
        if design.counts is None:
            return cls(rows, rng.integers(0, FOLDS, size), FOLDS, 1)
        # A row that stands for several is dealt out as they would be.
        shares = rng.multinomial(design.counts, np.full(FOLDS, 1 / FOLDS))
        places, codes = shares.nonzero()
        rows = rows.take(places)
        rows = rows._replace(design=rows.design._replace(counts=shares[places, codes]))
        return cls(rows, codes, FOLDS, 1)

    def others(self, code: int) -> Array:
        """Which codes the map for this one is fitted to."""
        blocks, folds = np.divmod(np.arange(self.blocks * self.folds), self.folds)
        apart: Array = (blocks != blocks[code]) | (self.blocks == 1)
        return apart & ((folds != folds[code]) | (self.folds == 1))


def _weighed(mass: Array, sample: Sample) -> tuple[Array, float]:
    """At the prevalence of real use, with what a row then weighs."""
    prevalence, ranking = sample.setting.prevalence, sample.ranking
    factors = np.ones(2)
    if prevalence is not None and mass.any(1).all():
        factors = np.array(class_factors(mass[0].sum(), mass[1].sum(), prevalence))
    unit = factors**2 @ ranking.class_square / (factors @ ranking.class_mass)
    return mass * factors[:, None], float(unit)


def _positions(form: RiskMap, bins: ScoreBins, sample: Sample) -> Array:
    low = form.positions(sample.setting.scale.scores(bins.low))
    if bins.low is bins.high:
        return low
    middle: Array = low / 2 + form.positions(sample.setting.scale.scores(bins.high)) / 2
    return middle


def _few_bins(sample: Sample) -> ScoreBins:
    ranking = sample.ranking
    is_small = ranking.rows is not None and len(ranking.rows.ranks) <= _MOST_BINS
    return ranking.finest().occupied() if is_small else ranking.coarse(_MOST_BINS)


def fitted_map(sample: Sample, method: Method) -> RiskMap:
    """On every distinct score."""
    setting, every = sample.setting, sample.ranking.finest().occupied()
    form = RiskMap(method, setting.is_probability, setting.scale.lower_is_positive)
    positions = _positions(form, every, sample)
    form = replace(form.limited(positions), slope=0.0 if method == "logistic" else 1.0)
    if method != "isotonic" and len(every) > _MOST_BINS:  # a near start saves passes over the rows
        bins = _few_bins(sample)
        form = form.fitted(_positions(form, bins, sample), *_weighed(bins.mass, sample)) or form
    found = form.fitted(
        positions.clip(form.limits[0], form.limits[1]), *_weighed(every.mass, sample)
    )
    if found is None:
        raise InputError(ERRORS.say("one_score" if len(every) == 1 else "separated"))
    if not found.slope > 0 or (len(set(found.risks)) == 1 and len(every) > 1):
        raise InputError(ERRORS.say("backwards"))
    return found


def held_out_risks(sample: Sample, whole: RiskMap, folds: Folds) -> Array:
    """For each of `folds.rows`."""
    rows, bins, parts = folds.rows, _few_bins(sample), folds.folds * folds.blocks
    places = mapped(lambda ranks: bins.low[1:].searchsorted(ranks, "right"), rows.ranks, np.int64)
    places += (folds.codes * 2 + ~rows.is_positive) * len(bins)
    mass = np.bincount(places, rows.design.mass, parts * 2 * len(bins)).reshape(parts, 2, -1)
    positions, risks = _positions(whole, bins, sample), np.empty(len(rows.ranks))
    scores = sample.setting.scale.scores(rows.ranks)
    for code in np.flatnonzero(mass.any((1, 2))).tolist():
        found = whole.fitted(positions, *_weighed(mass[folds.others(code)].sum(0), sample))
        if found is None:
            raise InputError(ERRORS.say("too_few"))
        members = np.flatnonzero(folds.codes == code)
        risks[members] = found(scores[members])
    return risks
