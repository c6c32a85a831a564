"""The plan for all else: a stratified sample, whose size in each stratum no test's label decides.

To choose a rule, a pilot sets those sizes. To test one, the scores alone do, and the rounds are
looks that share the risk. Where nothing is tested, every round steers the next.
"""

from typing import Any

import numpy as np

from cutline.analyses.audit.plans.plan import FEW_CURVES, FOR_ROUND, HOPELESS, Plan, Step
from cutline.analyses.audit.plans.reserve import capped_shares, spread_over
from cutline.analyses.audit.plans.sample_forecast import (
    Need,
    density_for,
    density_to_estimate,
)
from cutline.analyses.audit.question import end_of
from cutline.common.types import Array, Record
from cutline.ranking.zones import View

SAMPLE = "sample"
_IN_A_STRATUM = 24  # labels, so that each has a few after the first round
_SAME_RATE = 1.25  # strata whose rates of labelling differ by less are one
# Of the labels, spread evenly whatever the guesses say, so that no range of scores goes without.
_EVERYWHERE = {"choose": 0.06, "test": 0.1, "estimate": 0.25}
_FOR_ESTIMATES = 0.15  # of a test's labels: for the figures that no requirement names
_FOR_PRECISION = 0.15  # of the labels for estimates, the least that go to the flagged rows
# Labels are aimed at a cut with this z, which passes one time in ten. No cut past the aim can
# pass, so to aim short costs far more than to aim long.
_LONG_SHOT = -1.3


class StratifiedPlan(Plan):
    starts: Array | None = None  # the first band of each stratum
    sizes: Array | None = None  # its labels at the end, where those are fixed

    def stored(self) -> dict[str, Any]:
        own = {"starts": self.starts, "sizes": self.sizes}
        return super().stored() | {k: None if v is None else v.tolist() for k, v in own.items()}

    def restore(self, stored: Record) -> None:
        super().restore(stored)
        self.starts, self.sizes = (
            None if stored[name] is None else np.array(stored[name]) for name in ("starts", "sizes")
        )

    def step(self, number: int) -> Step:
        if number < len(self.pilots):
            return Step(self.pilot_step(number, *self.pilot_guess(number)))
        rng, task = self.rng(FOR_ROUND, number), self.question.task
        rates = self.guess(rng, size=FEW_CURVES)
        if (
            task == "choose"
            and self.ledger.drawn
            and self.chance_of_a_rule(rates, self.for_tests) < HOPELESS
        ):
            return Step({}, "hopeless")
        if self.starts is None:
            density = self._density(rates)
            self.starts = self._strata(density)
            if task != "estimate":
                self.sizes = self._allocated(density, self.labels_left(number), rng)
        drawn = np.add.reduceat(self.ledger.counts(SAMPLE).total, self.starts)
        free = self.reserve.rows - self.ledger.counts(SAMPLE).total
        sizes = self.sizes
        if sizes is None:
            sizes = self._allocated(
                self._density(self._by_stratum(rates)), self.options.budget, rng
            )
        left, rounds_left = self.labels_left(number), self.options.rounds - number
        lacking = (sizes - drawn).clip(0)
        # Two labels at once show a stratum's variance at the first look.
        first = np.minimum(lacking, (2 - drawn).clip(0))
        more = max(min(lacking.sum(), left) // rounds_left - first.sum(), 0)
        wanted = first + spread_over(lacking - first, more, lacking - first, rng)
        return Step({SAMPLE: self._among_bands(wanted, free, rng)})

    def _by_stratum(self, rates: Array) -> Array:
        """The guesses, drawn toward each stratum's own labels in case no curve fits them."""
        assert self.starts is not None
        counts = self.ledger.counts()
        seen, positives = (
            np.add.reduceat(each, self.starts) for each in (counts.total, counts.positives)
        )
        rate = (positives + 0.5) / (seen + 1)
        spans = np.diff(self.starts, append=len(self.rows))
        part = np.repeat(seen / (seen + _IN_A_STRATUM) / 2, spans)
        return rates * (1 - part) + np.repeat(rate, spans) * part

    def _aims(self, rates: Array, needs: list[Need]) -> list[Array]:
        """For each need, the cut at which each curve would have it tested."""
        if self.fixed_cuts:
            flag, review = (np.full(len(rates), cut) for cut in self.fixed_cuts)
            views = (each.requirement.count_metric.view for each in needs)
            return [review if view is View.NOT_PASSES else flag for view in views]
        if self.question.reviews:  # each threshold goes as far as its own requirement allows
            cuts, pulls = np.arange(len(self.rows) + 1.0), [each.requirement.pull for each in needs]
            pairs = zip(needs, pulls, strict=True)
            return [_best(need.z, pull * cuts if pull else need.z) for need, pull in pairs]
        return [_best(np.min([each.z for each in needs], 0), self.merit(rates))] * len(needs)

    def _density(self, rates: Array) -> Array:
        """Each band's share of the labels."""
        task, density = self.question.task, density_to_estimate(rates, self.shares)
        if self.fixed_cuts and (flagged := self.shares[self.fixed_cuts[0] :]).any():
            lacking = _FOR_PRECISION - density[-len(flagged) :].sum()
            density[-len(flagged) :] += max(lacking, 0) * flagged / flagged.sum()
        needs = self.needs(rates, self.for_tests)
        if any(any(each.effects) for each in needs):
            aimed = density_for(needs, self._aims(rates, needs), rates, self.shares)
            rest = _FOR_ESTIMATES * (task == "test")
            density = (1 - rest) * aimed + rest * density if aimed.any() else density
        return (1 - _EVERYWHERE[task]) * density / density.sum() + _EVERYWHERE[task] * self.shares

    def _strata(self, density: Array) -> Array:
        """Runs of bands with equal shares of the labels, which also end at a rule's thresholds."""
        expected = capped_shares(density, self.for_tests, self.rows)
        count = max(min(self.for_tests // _IN_A_STRATUM, 2 * int(self.for_tests**0.5)), 1)
        middles = (np.cumsum(expected) - expected / 2) / expected.sum()
        starts = np.flatnonzero(np.diff((middles * count).astype(int), prepend=-1))
        if (asked := self.question.requirements) and all(map(end_of, asked)):
            starts = _joined(starts, expected, self.rows)
        fixed = [cut for cut in self.fixed_cuts if 0 < cut < len(self.rows)]
        before = np.append(0, np.cumsum(expected))
        # A start that is near a threshold would leave a sliver between them.
        is_apart = [
            all(abs(before[s] - before[cut]) > _IN_A_STRATUM / 3 for cut in fixed) for s in starts
        ]
        return np.union1d(starts[is_apart], [0, *fixed]).astype(int)

    def _allocated(self, density: Array, labels: int, rng: np.random.Generator) -> Array:
        assert self.starts is not None
        rows, weights = (
            np.add.reduceat(each, self.starts) for each in (self.reserve.rows, density)
        )
        least = np.minimum(rows, min(3, labels // len(rows)))
        return least + spread_over(weights, labels - least.sum(), rows - least, rng)

    def _among_bands(self, wanted: Array, free: Array, rng: np.random.Generator) -> Array:
        """A simple random sample of each stratum's free rows, as a count for each band."""
        assert self.starts is not None
        ends = np.cumsum(free)
        firsts, sizes = (ends - free)[self.starts], np.add.reduceat(free, self.starts)
        places = [
            first + rng.choice(size, min(number, size), replace=False)
            for first, size, number in zip(firsts, sizes, wanted, strict=True)
        ]
        return np.bincount(ends.searchsorted(np.concatenate(places), "right"), minlength=len(free))


def _best(z: Array, merit: Array) -> Array:
    """For each curve, the best cut that might pass, or else the one that comes nearest."""
    z = z.copy()
    z[:, [0, -1]] = -np.inf  # to flag all or none needs no labels
    might_pass = z >= _LONG_SHOT
    best = np.where(might_pass, np.nan_to_num(merit, nan=-np.inf), -np.inf).argmax(1)
    return np.where(might_pass.any(1), best, z.argmax(1))


def _joined(starts: Array, expected: Array, rows: Array) -> Array:
    """Without the starts at which the rate hardly changes. Equal weights make a test exact."""
    rates = np.add.reduceat(expected, starts) / np.add.reduceat(rows, starts)
    kept = [0]
    for place, rate in enumerate(rates):
        if not 1 / _SAME_RATE < rate / rates[kept[-1]] < _SAME_RATE:
            kept.append(place)
    return starts[kept]
