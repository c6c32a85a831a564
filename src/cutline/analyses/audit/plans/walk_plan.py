"""The plan for precision or npv, or both around a review zone: a walk inward from each end."""

import math
from typing import Any

import numpy as np

from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.ledger import Ledger
from cutline.analyses.audit.plans.plan import FOR_RESULT, FOR_ROUND, HOPELESS, Plan, Step
from cutline.analyses.audit.plans.walk_forecast import Prospect, WalkForecast
from cutline.analyses.audit.plans.zone_walk import Layer, Starts, ZoneWalk
from cutline.analyses.audit.pool import Pool
from cutline.analyses.audit.question import BOTTOM, TOP, Question, as_floor, end_of, fewest_flawless
from cutline.common.types import Array, Record
from cutline.metrics.at_threshold import review_rate
from cutline.ranking.confusion import FN, FP
from cutline.rules.demands import is_shared
from cutline.uncertainty.proportions import Trials

# Labels short of the true reach all count, and those past it are wasted. So a round that is not
# the last stops short, and one that is planned on half a pilot is smaller too.
_CAUTION = 0.8
_SPARE_ROWS = 1.5
_NOT_WORTH_MORE = 0.004  # of the best possible
_PROMISING = 0.3  # with a smaller chance of a rule, no layer is begun until the pilot is complete
_FOR_FIRST_LAYER = 0.6  # of the labels, at most
_ANY_PURITY = 1e-6  # with only a limit on the flags, the labels just show their precision
_SPLITS = (0.5, 0.3, 0.7, 0.1, 0.9)  # the top's part of the labels, where both ends need them


def suits_walks(question: Question) -> bool:
    """A limit on the flags can join the sequence for precision, as both favour fewer flags."""
    if question.goal is None:
        return False
    ends = {end_of(each) for each in question.requirements}
    if question.reviews:
        return ends == {TOP, BOTTOM} and question.goal.metric is review_rate
    others = {end_of(each) for each in question.requirements if not is_shared(each)}
    return others <= {TOP} or ends == {BOTTOM}


class WalkPlan(Plan):
    def __init__(
        self, pool: Pool, question: Question, options: AuditOptions, ledger: Ledger
    ) -> None:
        super().__init__(pool, question, options, ledger)
        ends = sorted({end for each in question.requirements if (end := end_of(each))} or {TOP})
        self.walks = [self._walk(end, question.risk / len(ends)) for end in ends]

    def _walk(self, end: int, risk: float) -> ZoneWalk:
        requirements, rows = self.question.requirements, self.rows[::end]
        purity = max([_ANY_PURITY, *(as_floor(r)[2] for r in requirements if end_of(r) == end)])
        flagged, size_p = np.cumsum(rows), np.zeros(len(rows))
        for each in filter(is_shared, requirements):
            passed = Trials(flagged[-1] - flagged, flagged)
            size_p = np.maximum(size_p, passed.p_at_most(1 - each.target))
        return ZoneWalk(end, rows, purity, risk, size_p, self.ledger)

    def stored(self) -> dict[str, Any]:
        return super().stored() | {"walks": [walk.stored() for walk in self.walks]}

    def restore(self, stored: Record) -> None:
        super().restore(stored)
        for walk, own in zip(self.walks, stored["walks"], strict=True):
            walk.restore(own)

    def step(self, number: int) -> Step:
        is_piloting = number < len(self.pilots)
        if is_piloting and not number:
            return Step(self.pilot_step(number, *self.pilot_guess(number)))
        if all(walk.is_complete for walk in self.walks):
            return Step({}, "enough")
        starts = [walk.starts for walk in self.walks if walk.starts]
        wanted = {}
        if not starts:
            rates, rng = self.pilot_guess(number)
            starts = self._starts(rates, rng)
            wanted = self.pilot_step(number, rates, rng) if is_piloting else {}
        rng = self.rng(FOR_ROUND, number)
        going = self._forecasts(self.guess(rng), starts, rng)
        prospects = self._best_split(going, self.labels_left(number))
        chance = min(each.chance for _, each in prospects)
        if is_piloting and chance < _PROMISING:
            return Step(wanted)
        if chance < HOPELESS and self.ledger.drawn:
            return Step({}, "hopeless")
        if not is_piloting:
            for walk, own in zip(self.walks, starts, strict=True):
                walk.starts = own
        for forecast, (labels, prospect) in zip(going, prospects, strict=True):
            wanted |= self._next_layer(forecast, labels, prospect, number, rng)
        return Step(wanted)

    def _starts(self, rates: Array, rng: np.random.Generator) -> list[Starts]:
        """From the pilot alone, so they are planned as if there were no layers yet."""
        free = 1 - self.pilot_share
        found = []
        for walk, labels in zip(self.walks, self._split(self.walks, self.for_tests), strict=True):
            fresh = ZoneWalk(walk.end, walk.rows, walk.purity, walk.risk, walk.size_p, self.ledger)
            merit = self._merit_along(walk, rates)
            forecast = WalkForecast(
                fresh, None, rates[:, :: walk.end], merit, free / len(self.walks), rng
            )
            # A first layer must be labelled up to a start. Its rate too came from the pilot alone.
            farthest = labels * _FOR_FIRST_LAYER / walk.layers[0].rate if walk.layers else math.inf
            found.append(forecast.best_starts(labels, farthest))
        return self._apart(found) if len(found) > 1 else found

    def _apart(self, starts: list[Starts]) -> list[Starts]:
        """Two walks must begin short of each other, or no pair of their cuts would make a rule."""
        top, bottom = (each.places[0] + 1 for each in starts)
        overlap = max(top + bottom - len(self.rows), 0)
        moved = (top - overlap // 2, bottom - (overlap - overlap // 2))
        return [
            each._replace(places=[max(first - 1, 0), *each.places[1:]])
            for each, first in zip(starts, moved, strict=True)
        ]

    def _forecasts(
        self, rates: Array, starts: list[Starts], rng: np.random.Generator
    ) -> list[WalkForecast]:
        going = [pair for pair in zip(self.walks, starts, strict=True) if not pair[0].is_complete]
        free = self.reserve.share / len(going)
        return [
            WalkForecast(
                walk, own, rates[:, :: walk.end], self._merit_along(walk, rates), free, rng
            )
            for walk, own in going
        ]

    def _merit_along(self, walk: ZoneWalk, rates: Array) -> Array:
        if not self.question.reviews:
            return self.merit(rates)[:, :: walk.end][:, 1:]
        # Fewer reviews, until the rows that the other end can take, and that are more like it.
        (other,) = (each for each in self.walks if each is not walk)
        theirs = other.purities(rates[:, :: other.end])
        holds = np.cumsum(theirs * other.rows, 1) >= other.purity * np.cumsum(other.rows)
        left_to_other = ((holds & (theirs > 0.5)) * np.cumsum(other.rows)).max(1, keepdims=True)
        return np.minimum(np.cumsum(walk.rows), self.rows.sum() - left_to_other) * 1.0

    @staticmethod
    def _split(walks: list[ZoneWalk], labels: int, top_part: float = 0.5) -> list[int]:
        """Each end first gets the labels that it cannot pass without."""
        if len(walks) == 1:
            return [labels]
        needs = [
            max(fewest_flawless(walk.purity, walk.risk) - walk.labels_drawn, 0) for walk in walks
        ]
        top = min(max(int(needs[0] + (labels - sum(needs)) * top_part), 0), labels)
        return [top, labels - top]

    def _best_split(self, going: list[WalkForecast], labels: int) -> list[tuple[int, Prospect]]:
        def tried(part: float) -> list[tuple[int, Prospect]]:
            shares = self._split([each.walk for each in going], labels, part)
            return [(own, each.best_reach(own)) for each, own in zip(going, shares, strict=True)]

        splits = map(tried, _SPLITS[: 1 if len(going) == 1 else None])
        return max(splits, key=lambda split: math.prod(each.worth for _, each in split))

    def _next_layer(
        self,
        forecast: WalkForecast,
        labels: int,
        prospect: Prospect,
        number: int,
        rng: np.random.Generator,
    ) -> dict[str, Array]:
        """Set a layer aside, and return the rows of all layers that are to be labelled now."""
        walk, rounds_left = forecast.walk, self.options.rounds - number
        is_piloting = number < len(self.pilots)
        if rounds_left > 1 and not is_piloting:
            sooner = forecast.best_reach(labels // rounds_left)
            if sooner.worth >= prospect.worth - _NOT_WORTH_MORE:
                prospect, labels, rounds_left = sooner, labels // rounds_left, 1
        if rounds_left == 1:
            reach = prospect.reach + 1
            walk.layers.append(self._last_layer(walk, prospect, labels, rng))
        else:
            size = np.cumsum(walk.rows)
            reach = int(size.searchsorted(size[prospect.reach] * _CAUTION, "right"))
            reach = max(reach, forecast.first_cut + 1)
            rate = prospect.rate / rounds_left
            if is_piloting:  # it must stay affordable, should the zone prove to be far larger
                rate = min(rate * _CAUTION, labels * _FOR_FIRST_LAYER / forecast.large_zone)
            rows = self.reserve.take(rate, rng)[:: walk.end]
            walk.layers.append(Layer(rows, rate, prospect.rate - rate, len(rows)))
        owed = np.array([walk.unlabelled(place) for place in range(len(walk.layers))])
        wanted = _within(owed[:, :reach], labels, len(walk.rows))
        return {walk.purpose(place): each[:: walk.end] for place, each in enumerate(wanted)}

    def _last_layer(
        self, walk: ZoneWalk, prospect: Prospect, labels: int, rng: np.random.Generator
    ) -> Layer:
        """More than enough rows are set aside, so that exactly those paid for can be drawn."""
        reach = prospect.reach + 1
        owed = sum(walk.unlabelled(place)[:reach].sum() for place in range(len(walk.layers)))
        going = sum(not each.is_complete for each in self.walks)
        spare = min(_SPARE_ROWS * prospect.rate, self.reserve.share / going)
        rows = self.reserve.take(spare, rng)[:: walk.end] * (np.arange(len(walk.rows)) < reach)
        kept = rng.multivariate_hypergeometric(rows, min(max(labels - owed, 0), rows.sum()))
        return Layer(kept, prospect.rate, 0.0, reach)

    def cuts(self) -> list[int] | None:
        """The place of each walk's chosen cut, if all have one."""
        passed = [walk.certified().nonzero()[0] for walk in self.walks]
        if not all(map(len, passed)):
            return None
        rates = self.guess(self.rng(FOR_RESULT))
        if len(passed) > 1:
            return self._narrowest_zone(passed[0], passed[1], rates.mean(0))
        merit = self._merit_along(self.walks[0], rates).mean(0)
        slack = _NOT_WORTH_MORE / 4 * (np.nanmax(merit) - np.nanmin(merit))
        own = np.nan_to_num(merit[passed[0]], nan=-np.inf)
        return [int(passed[0][(own >= own.max() - slack).argmax()])]

    def _narrowest_zone(self, tops: Array, bottoms: Array, rates: Array) -> list[int] | None:
        """The pair that reviews the fewest rows and, where some review none, errs the least."""
        upper, lower = (len(self.rows) - 1 - tops)[:, None], bottoms + 1
        if (upper < lower).all():
            return None
        below, cells = np.append(0, np.cumsum(self.rows)), self.cells(rates)
        errors = cells[FP][upper] + cells[FN][lower]  # as a share, so less than one review
        loss = np.where(upper >= lower, below[upper] - below[lower] + errors, np.inf)
        top, bottom = np.unravel_index(loss.argmin(), loss.shape)
        return [int(tops[top]), int(bottoms[bottom])]


def _within(owed: Array, labels: int, bands: int) -> Array:
    """Of the rows that each layer lacks by band, those nearest the end that the labels pay for."""
    ends = np.cumsum(owed.T).clip(max=max(labels, 0))
    taken = np.diff(ends, prepend=0).reshape(owed.T.shape).T
    return np.pad(taken, ((0, 0), (0, bands - owed.shape[1])))
