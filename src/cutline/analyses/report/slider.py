"""The numbers at each stop of the report's slider, among them the best thresholds."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_bounds
from cutline.analyses.shared.curve import VIEWS, Curve
from cutline.common.errors import InputError
from cutline.common.types import Array, Number, Record
from cutline.metrics.at_threshold import AT_THRESHOLD, cost, f1, youden
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import CELLS, Confusion, Tally
from cutline.ranking.zones import View
from cutline.rules.goals import BREAK_EVEN, Goal
from cutline.rules.requirements import Requirement
from cutline.rules.search import ThresholdSearch, best_cuts

_TENTHS = [place / 10 for place in range(1, 10)]
_RECALLS = (0.1, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


class SliderStops(NamedTuple):
    """One model at many thresholds, ascending, each taken alone.

    A last one of None is its hard predictions. A rule that is off the curve has no others.
    """

    thresholds: Sequence[Number | None]
    comparison: str
    start: int
    is_suggested: bool  # there was no threshold, so the start was picked on these rows
    notable: Mapping[str, int]  # the stop for each reason to look at one
    tabled: Sequence[int]  # the stops that the threshold table shows
    tally: Tally
    figures: Mapping[str, Array]  # the counts as observed, the threshold and each metric
    bounds: Mapping[str, tuple[Array, Array]]  # of the metrics that the page lists
    outcomes: Sequence[Record]  # what the verdict says at each stop
    unmet: Sequence[Sequence[str]]  # the requirements that each stop's counts break

    @property
    def reviews(self) -> bool:
        return "review" in self.notable

    @property
    def start_threshold(self) -> Number:
        threshold = self.thresholds[self.start]
        assert threshold is not None
        return threshold


def slider_stops(
    model: Curve,
    metrics: Sequence[CountMetric],
    size: int,
    requirements: Sequence[Requirement] = (),
) -> SliderStops:
    """About `size` stops, with intervals for these metrics. All are counted in one pass."""
    card, setting = model.card, model.setting
    has_scores = card.sample.scores is not None and not model.is_off_curve
    notable = _notable(model) if has_scores else {}
    has_tenths = setting.is_probability and setting.scale.dtype.kind == "f" and not model.is_rare
    named = {*notable.values(), *_TENTHS * (has_tenths and has_scores)}
    thresholds: list[Any] = sorted(named | _spread(model, size)) if has_scores else []
    tallies = []
    if thresholds:
        tally = model.ranking.tally(thresholds)
        kept = _distinct(thresholds, tally, named)
        thresholds, tallies = [thresholds[place] for place in kept], [tally[kept]]
    places = {reason: thresholds.index(each) for reason, each in notable.items()}
    scored = len(thresholds)
    if card.has_decisions and card.threshold is None:
        places = {"start": 0, "review": 1} if card.reviews else {"predicted": scored, **places}
        thresholds += [None] * len(model.handles)
        tallies += [card.tally_in(VIEWS[handle])[None] for handle in model.handles]
    tally = Tally({name: np.hstack([t.sums[name] for t in tallies]) for name in tallies[0].sums})
    counts = setting.confusion(tally)
    figures = dict(zip(CELLS, model.as_observed(tally.mass), strict=True))
    figures["threshold"] = np.array(thresholds, float)
    for metric in (*AT_THRESHOLD, *metrics):
        if metric is not cost or setting.costs:
            figures[metric.name] = metric(counts)
    tabled = {thresholds.index(each) for each in named} | set(
        () if has_tenths or not scored else _at_recalls(figures["recall"][:scored])
    )
    bounds = asked_bounds(metrics, tally, setting)
    return SliderStops(
        thresholds,
        setting.scale.comparison,
        places.get("start", places.get("predicted", places.get("youden", scored // 2))),
        not card.has_decisions,
        places,
        sorted(tabled),
        tally,
        figures,
        {each.name: (b.low, b.high) for each, b in zip(metrics, bounds, strict=True)},
        _outcomes(model, counts),
        unmet_requirements(model, lambda _: counts, requirements),
    )


def _notable(model: Curve) -> dict[str, Number]:
    setting, threshold = model.setting, model.card.threshold
    found = {} if threshold is None else {"start": threshold}
    if model.card.reviews:
        found["review"] = model.now("threshold", "review")
    elif setting.is_probability and threshold != 0.5:
        found["half"] = 0.5
    goals = [Goal(cost, -1)] * bool(setting.costs)
    if all(model.ranking.class_mass):
        goals += [Goal(f1, 1), *[Goal(youden, 1), Goal(BREAK_EVEN, -1)] * (not model.card.reviews)]
    # In an engine each step of the exact search is a scan, so the curves' own cuts serve.
    search = ThresholdSearch(model.ranking, setting) if model.ranking.is_in_memory else None
    for goal in goals:
        with suppress(InputError):  # no threshold makes a cut beyond an infinite score
            best = search.best(goal) if search else _best_of_bins(model, goal)
            if best is not None:
                found[goal.metric.name] = best
    return found


def _best_of_bins(model: Curve, goal: Goal) -> Number | None:
    counts = model.setting.confusion(model.bins.tally)
    cut = int(best_cuts(goal, counts, np.ones(len(model.bins) + 1, bool)))
    return None if cut < 0 else model.bins.threshold(cut, model.setting.scale)


def _spread(model: Curve, size: int) -> set[Number]:
    """Short decimals from flagging all to flagging none: every cut, where there are few."""
    bins = model.bins
    lows = bins.low[np.unique(np.linspace(0, len(bins) - 1, size).round().astype(int))].tolist()
    # Any cut between two of these will do, which leaves room for a round number.
    gaps = [*zip([None, *lows], lows, strict=False), (bins.high[-1], None)]
    found = set()
    for passed, flagged in gaps:
        with suppress(InputError):
            found.add(model.setting.scale.shortest_threshold(passed, flagged))
    return found


def _distinct(thresholds: Sequence[Number], tally: Tally, named: set[Number]) -> list[int]:
    """Leaves out the thresholds that flag the same rows as a named one."""
    flagged = tally.sums["rows"][:2].sum(0).tolist()
    taken = {rows for each, rows in zip(thresholds, flagged, strict=True) if each in named}
    return [at for at, each in enumerate(thresholds) if each in named or flagged[at] not in taken]


def _at_recalls(recalls: Any) -> list[int]:
    """The stops that just reach each usual recall or, with no positives, evenly spaced ones."""
    if np.isnan(recalls).all():
        return [int(level * len(recalls)) for level in _RECALLS]
    order = np.arange(len(recalls))[:: 1 if recalls[0] < recalls[-1] else -1]
    return [*order.take(recalls[order].searchsorted(_RECALLS), mode="clip").tolist()]


def unmet_requirements(
    model: Curve, counts_in: Callable[[View], Confusion], requirements: Sequence[Requirement]
) -> list[list[str]]:
    """Those that each set of counts breaks. An undefined figure meets no requirement."""
    found: list[list[str]] = [[] for _ in counts_in(View.OUTCOMES).tp]
    for each in requirements:
        metric = each.metric
        values = (
            metric(counts_in(metric.view))
            if isinstance(metric, CountMetric)
            else model.card.value(metric)
        )
        for stop in np.flatnonzero(~np.broadcast_to(each.met_by(values), len(found))).tolist():
            found[stop].append(str(each))
    return found


def _outcomes(model: Curve, counts: Confusion) -> list[dict[str, Any]]:
    """Whole cases: the rows themselves or, where they are reweighed, a round number in real use."""
    setting, cases, basis = model.setting, model.ranking.size, "rows"
    if setting.prevalence is not None or model.bins.is_weighted:
        basis = "weighted" if setting.prevalence is None else "real_use"
        cases = 10 ** min(max(math.ceil(math.log10(50 / (model.rate or 1))), 3), 12)
    scale = cases / counts.total
    right, wrong = ((each * scale).round().astype(int).tolist() for each in (counts.tp, counts.fp))
    positives = round(model.rate * cases)
    outcomes: list[dict[str, Any]] = [
        {"basis": basis, "cases": cases, "flagged": tp + fp, "right": tp, "wrong": fp}
        | {"missed": max(positives - tp, 0)}
        for tp, fp in zip(right, wrong, strict=True)
    ]
    if setting.costs:
        flag_all, flag_none = cost(setting.confusion(model.ranking.whole.tally)) * cases
        for outcome, total in zip(outcomes, (counts.cost * scale).tolist(), strict=True):
            outcome["cost"], outcome["without_model"] = total, float(min(flag_all, flag_none))
            outcome["simplest"] = "flag_all" if flag_all < flag_none else "flag_none"
    return outcomes
