"""What the metrics would be, from the scores alone, under each of two assumptions.

- `same_meaning`: a score is as likely to be positive as it was in the reference.
- `new_mix`: each class scores as it did, and only their shares have changed. The new share is the
  one under which the period's scores are most likely (Saerens, Latinne and Decaestecker, 2002).

Each gives the share of positives in each zone. The ranges come from draws of the reference's own
counts, of the estimated mix, of a small departure from the assumption, and of the labels that the
period's rows then happen to have.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cutline.analyses.monitor.detectors.evidence import log_odds_of, share_of
from cutline.analyses.monitor.log.log_counts import POSITIVE
from cutline.analyses.monitor.parts.watched_parts import ZONES, Part
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.metrics.at_threshold import cost
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FLAG, PASS, REVIEW, Confusion
from cutline.ranking.zones import View
from cutline.uncertainty.estimate import JEFFREYS, percentiles

ASSUMPTIONS = ("same_meaning", "new_mix")
_DRAWS, _FEWEST_DRAWS, _IN_ALL_PERIODS = 400, 100, 800_000  # the last bounds the memory
_HALVINGS = 18  # of the range of the mix's log-odds, which leaves an error of 0.01%
_STEEPEST = 2.0  # between two bins' rates and mean scores. More is noise.
# No assumption holds exactly, so a zone's log-odds are given this standard deviation at least. Real
# yearly census tables depart by about as much, and it is a fourteenth of what raises an alarm.
_LEEWAY = 0.05
_FARTHEST = 12.0  # from the reference's log-odds


class Projected(NamedTuple):
    """By period. `low` and `high` span both assumptions."""

    values: Array  # (assumptions, periods)
    low: Array
    high: Array


class Meaning:
    """What the reference says of each bin."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.mass, square = part.reference_classes
        with np.errstate(all="ignore"):
            self.usual = np.nan_to_num(square.sum(1) / self.mass.sum(1))
            self.usual[self.usual == 0] = self.usual.max() or 1
            self.unit = np.where(square > 0, square / self.mass, self.usual[:, None])
        # Half a row of each class in each zone, spread as the zone's rows are.
        spread = part.reference_sums[0] + self.usual.min()
        self.prior = JEFFREYS * spread / part.by_zone(spread)[part.actions]

    @lazy
    def smoothed(self) -> Array:
        """Both classes' mass, above zero in every bin."""
        padded: Array = self.mass + self.prior * self.unit
        return padded

    @lazy
    def rates(self) -> Array:
        """The share of positives. A bin with no labelled row takes its zone's."""
        of_zone = self.part.by_zone(self.smoothed)[:, self.part.actions]
        mass = np.where(self.mass.any(0), self.mass, of_zone)
        found: Array = mass[POSITIVE] / mass.sum(0)
        return found

    @lazy
    def within_bins(self) -> Array:
        """The positives that each period gains as its scores lie higher in their bins."""
        part = self.part
        if part.sums.chance is None or part.reference.chance is None:
            return np.zeros_like(part.mass)
        chance, places = part.reference.chance[part.bins], np.arange(len(self.rates))
        is_first = np.isnan(part.reference.edges[part.bins])  # of its zone
        below, above = places - ~is_first, places + ~np.r_[is_first[1:], True]
        with np.errstate(all="ignore"):
            slopes = (self.rates[above] - self.rates[below]) / (chance[above] - chance[below])
            gains = slopes.clip(0, _STEEPEST) * (part.sums.chance.sum(0) - part.mass * chance)
        positives = part.mass * self.rates
        return np.clip(np.nan_to_num(gains), -positives, part.mass - positives)

    def draws(self, rng: np.random.Generator, size: int) -> Array:
        """Masses that could lie behind the reference's: (2, draws, bins).

        A threshold was chosen where errors happened to be few. So each zone's errors are raised by
        an exponential amount, of half a standard error on average.
        """
        actions, rows = self.part.actions, self.mass / self.unit
        is_error = np.array([actions == PASS, actions == FLAG])
        errors = self.part.by_zone(rows)[:, actions]
        spread = (rows + self.prior) / (errors + JEFFREYS)
        luck = (is_error * spread * np.sqrt(errors + 1))[:, None]
        luck = luck * rng.exponential(0.5, (2, size, 1))
        empty = ~self.mass.any(0) * JEFFREYS * np.array([self.rates, 1 - self.rates])
        drawn = rng.standard_gamma((rows + self.prior + empty)[:, None] + luck)
        masses: Array = (drawn + 1e-200) * self.unit[:, None]
        return masses


def projections(
    part: Part, metrics: Sequence[CountMetric], confidence: float, seed: int
) -> list[Projected]:
    meaning, rng = Meaning(part), np.random.default_rng(seed)
    size = min(max(_IN_ALL_PERIODS // len(part.mass), _FEWEST_DRAWS), _DRAWS)
    drawn = meaning.draws(rng, size)
    with np.errstate(all="ignore"):
        # (assumptions, zones, periods, 1 + draws), where the first is the estimate itself.
        shares = np.array([_same_meaning(meaning, drawn), _new_mix(meaning, drawn, rng)])
        shares = np.nan_to_num(shares).clip(0, 1)
        variation = part.reference.variation
        leeway = max(_LEEWAY, variation.outcome if variation else 0)
        odds = rng.lognormal(0, leeway, (len(ZONES), size))
        mass, square = (part.by_zone(each).T[..., None] for each in (part.mass, part.square))
        rows = np.nan_to_num(mass**2 / square).round().astype(np.int64)
        for zone in part.zones:
            raised = shares[:, zone, :, 1:] * odds[zone]
            happened = rng.binomial(rows[zone], raised / (raised + (1 - shares[:, zone, :, 1:])))
            shares[:, zone, :, 1:] = happened / rows[zone].clip(1)
        cells = (np.array([shares, 1 - shares]) * mass).swapaxes(1, 2)
        costs = _costs(part, cells, rng) if cost in metrics else None
    found = []
    # With no review zone, every view is that of the flags.
    seen_as = cache(lambda view: view.cells(cells))
    for metric in metrics:
        tp, fp, fn, tn = seen_as(metric.view if REVIEW in part.zones else View.FLAGS)
        values = metric(Confusion(tp, fp, fn, tn, costs))
        lows, highs = percentiles(values[..., 1:], confidence)
        low, high = (
            extreme.reduce([*ends, *values[..., 0]])
            for extreme, ends in ((np.fmin, lows), (np.fmax, highs))
        )
        found.append(Projected(values[..., 0], low, high))
    return found


def _over_bins(by_period: Array, by_draw: Array) -> Array:
    """Their matrix product. On a busy machine, BLAS takes longer to wake its threads than this."""
    product: Array = np.einsum("pb,bd->pd", by_period, np.ascontiguousarray(by_draw.T))
    return product


def _same_meaning(meaning: Meaning, drawn: Array) -> Array:
    part = meaning.part
    rates = np.vstack([meaning.rates, drawn[POSITIVE] / drawn.sum(0)])
    in_zones = (part.actions == zone for zone in ZONES)
    positives = np.array([_over_bins(part.mass[:, bins], rates[:, bins]) for bins in in_zones])
    gains, mass = (part.by_zone(each).T[..., None] for each in (meaning.within_bins, part.mass))
    shares: Array = (positives + gains) / mass
    return shares


def _new_mix(meaning: Meaning, drawn: Array, rng: np.random.Generator) -> Array:
    """Near the likeliest mix, the estimate is linear in the mean of its score function.

    That makes each draw a product of matrices, and not a search.
    """
    part = meaning.part
    positives, negatives = meaning.smoothed / meaning.smoothed.sum(1, keepdims=True)
    usual = log_odds_of(meaning.smoothed[POSITIVE].sum() / meaning.smoothed.sum())
    seen = part.mass / part.mass.sum(1, keepdims=True)

    def slopes(log_odds: Array) -> Array:
        found: Array = (positives - negatives) / (
            negatives + share_of(log_odds)[:, None] * (positives - negatives)
        )
        return found

    likeliest, step = np.full(len(seen), usual), _FARTHEST
    for _ in range(_HALVINGS):
        step /= 2
        likeliest += np.where((seen * slopes(likeliest)).sum(1) > 0, step, -step)
    # At a mix of nearly none, one bin's slope would be all that counts.
    scores = slopes(likeliest.clip(usual - 3, usual + 3))
    mean = (seen * scores).sum(1, keepdims=True)
    error = np.sqrt((part.square * (scores - mean) ** 2).sum(1)) / part.mass.sum(1)
    means = mean + error[:, None] * rng.standard_normal(drawn.shape[1])
    drawn = drawn / drawn.sum(2, keepdims=True)
    of_positives, of_negatives = (_over_bins(scores, each) for each in drawn)
    mixes = ((means - of_negatives) / (of_positives - of_negatives)).clip(0, 1)
    mixes = np.c_[share_of(likeliest), mixes]
    own = meaning.mass + 1e-9 * meaning.smoothed
    own = own / own.sum(1, keepdims=True)
    by_class = part.by_zone(np.concatenate([own[:, None], drawn], 1)).swapaxes(1, 2)[:, :, None]
    found: Array = mixes * by_class[0] / (mixes * by_class[0] + (1 - mixes) * by_class[1])
    return found


def _costs(part: Part, cells: Array, rng: np.random.Generator) -> Array:
    """A row costs what those of its class and zone did in the reference, on average.

    The log's own amounts say how much they vary, and stand in where the reference has none.
    """
    means, spread = part.costs
    mass, square = part.reference_classes
    behind = np.full_like(means, np.inf)
    if part.reference.cost is not None:
        known = part.by_zone(mass) > 0
        own = part.by_zone(mass * np.nan_to_num(part.reference.cost[:, part.bins]))
        means = np.where(known, own / part.by_zone(mass), means)
        behind = np.where(known, part.by_zone(mass) ** 2 / part.by_zone(square), np.inf)
    costs: Array = cells * means[:, :, None, None, None]
    for cell in zip(*spread.nonzero(), strict=True):
        rows = (cells[cell][..., 1:] / part.usual_weight).clip(1)
        shape = 1 / (spread[cell] * (1 / rows + 1 / behind[cell]))
        costs[cell][..., 1:] *= rng.standard_gamma(shape) / shape
    summed: Array = costs.sum((0, 1))
    return summed
