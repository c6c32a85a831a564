"""The reference of a rule, from the ranked rows that it decided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array, Number
from cutline.data.columns import Column
from cutline.data.design import STRATA
from cutline.data.grouping import Grouping, RowGrouping, SliceBy
from cutline.metrics.at_threshold import flag_rate, precision, recall
from cutline.ranking.confusion import HEAVIEST, IN_GAPS, class_factors
from cutline.ranking.interface import GRID, Ranking
from cutline.ranking.partly.partly_ranking import PartlyRanking
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Scale
from cutline.ranking.score_bins import ScoreBins
from cutline.rules.reference import reference_summary as summary
from cutline.rules.reference.period_variation import mean_variation, period_variation
from cutline.rules.reference.reference import PeriodVariation, Reference
from cutline.rules.reference.reference_bins import (
    ZONES,
    BinLocator,
    edges_between,
    thresholds_of_streams,
    zones_of,
)
from cutline.rules.reference.reference_summary import NarrowBins, Pricing, summarised
from cutline.rules.rule_parts import RuleParts
from cutline.uncertainty.covariance import CountCovariance

_LANDMARKS = 128  # as for resampling, so that an engine has them already
_FAR_MORE = 2  # standard errors, which is as far as a monitor's ranges reach


class DecidedRows(NamedTuple):
    """Rows under a rule, or under its cut for one label."""

    sample: Sample
    policy: Policy
    groups: Grouping | None = None  # where the rows are in several streams
    streams: Sequence[int] = (0,)  # that of each group, or else of all the rows

    @property
    def scores(self) -> Ranking:
        return self.sample.ranked("This")

    @property
    def row_streams(self) -> Array | None:
        """For rows in memory."""
        if not isinstance(self.groups, RowGrouping):
            return None
        return np.take(self.streams, self.groups.codes)


def reference_of(
    rule: RuleParts, decided: Sequence[DecidedRows], is_probability: bool
) -> Reference:
    """`decided` has one entry, or one for each label in the rule's order."""
    setting = decided[0].sample.setting
    is_lower = setting.scale.lower_is_positive
    marks = [_landmark_scores(each.scores) for each in decided]
    edges = [edges_between(each, is_lower) for each in marks]
    every_mark, thresholds = np.concatenate(marks), thresholds_of_streams(rule)
    streams = [NarrowBins.empty(edges[at % len(edges)]) for at in range(len(thresholds))]
    for each in decided:
        for ranking, stream, action in _pieces(rule, each):
            cut = thresholds[stream] if action is None else action
            _add(streams[stream], ranking, rule, cut, is_probability)
    if len(decided) == 1:
        overall = NarrowBins(edges[0], sum(each.sums for each in streams))  # type: ignore[arg-type]
    else:
        shared = np.sort(every_mark)[:: max(len(every_mark) // _LANDMARKS, 1)]
        overall = NarrowBins.empty(edges_between(shared, is_lower))
        for each in decided:
            _add(overall, each.scores, rule, 0, False)
    pricing = None
    if setting.costs is not None:
        constants = None if setting.cost_range else setting.costs
        pricing = Pricing(constants, (rule.context or {}).get("review_cost", 0))
    effect = float(np.mean([_design_effect(each.scores) for each in decided]))
    extremes = np.concatenate(list(map(_real_scores, marks)))
    reference = summarised(rule, streams, overall, extremes, is_probability, pricing, effect)
    varied = [_variation(reference, rule, each) for each in decided]
    return replace(reference, prevalence=setting.prevalence, variation=mean_variation(varied))


def _landmark_scores(ranking: Ranking) -> Array:
    return ranking.setting.scale.scores(ranking.all_rows.landmarks(_LANDMARKS))


def _real_scores(marks: Array) -> Array:
    """The last landmark may be the next float after a tie, and 1 would be rounded out to 1.01."""
    is_added = marks.dtype.kind == "f" and len(marks) > 1 and np.nextafter(*marks[-2:]) == marks[-1]
    return marks[:-1] if is_added else marks


def _pieces(rule: RuleParts, decided: DecidedRows) -> list[tuple[Ranking, int, int | None]]:
    """Some rows, their stream, and their action where the score alone does not give it."""
    sample = decided.sample
    if rule.rank_by == "score":
        parts = (sample.undecided or sample).parts(decided.groups) if decided.groups else [sample]
        return [(p.ranked("This"), s, None) for p, s in zip(parts, decided.streams, strict=True)]
    streams, codes = decided.row_streams, decided.policy.actions(sample).astype(np.intp)
    codes += 0 if streams is None else streams * len(ZONES)
    zones = RowGrouping([SliceBy("zone")], [Column("zone", codes)], None)
    return [
        (part.ranked("This"), key["zone"] // len(ZONES), key["zone"] % len(ZONES))
        for part, key in zip(Sample(sample.scores).parts(zones), zones.keys, strict=True)
    ]


def _cut_up(
    edges: Array, scale: Scale, rule: RuleParts, cut: tuple[Number, Number | None] | int
) -> tuple[Array, Array, Array, Array]:
    """The edges with the cut's thresholds among them, as scores and as ascending ranks.

    Then, for each range that they mark off, its action and its place among `edges` alone. `cut`
    may be the one action of all rows.
    """
    stated = [] if isinstance(cut, int) else [cut[0] if cut[1] is None else cut[1], cut[0]]
    scores = np.r_[edges, np.array(stated, float)]
    every, reachable = scale.edges([*edges.tolist(), *stated])
    ranks, firsts = np.unique(every[reachable], return_index=True)
    places = np.r_[0, every[: len(edges)][reachable[: len(edges)]].searchsorted(ranks, "right")]
    if isinstance(cut, int):
        return scores[reachable][firsts], ranks, np.full(len(places), cut), places
    met = np.r_[0, ((ranks[:, None] >= every[-2:]) & reachable[-2:]).sum(1)]
    lowest = ZONES.index(zones_of(rule)[0])
    return scores[reachable][firsts], ranks, np.take(ZONES, np.maximum(met, lowest)), places


def _add(
    narrow: NarrowBins,
    ranking: Ranking,
    rule: RuleParts,
    cut: tuple[Number, Number | None] | int,
    has_chances: bool,
) -> None:
    setting = ranking.setting
    if not isinstance(cut, int):
        ranking = ranking.cut_at([each for each in cut if each is not None])
    _, ranks, actions, places = _cut_up(narrow.edges, setting.scale, rule, cut)
    bins, factors = ranking.bins(ranks, chances=has_chances), _class_factors(ranking)[:, None]
    sums = np.zeros((summary.SUMS, len(bins)))
    sums[summary.CLASS_ROWS] = bins.sums["rows"]
    sums[summary.CLASS_MASS] = bins.mass * factors
    sums[summary.CLASS_SQUARE] = bins.square * factors**2
    if bins.has_row_costs:
        sums[summary.COST_FLAGGED] = bins.sums["cost_flagged"] * factors
        sums[summary.COST_PASSED] = bins.sums["cost_passed"] * factors
    unmeasured = _unmeasured(bins, actions) if isinstance(ranking, PartlyRanking) else []
    if ranking.all_rows is not ranking:
        bins = ranking.all_rows.bins(ranks, chances=has_chances)
    if has_chances:
        sums[summary.CHANCE] = (bins.sums["chance"] * factors).sum(0)
    sums[summary.ROWS] = bins.sums["rows"].sum(0)
    sums[summary.MASS] = (bins.mass * factors).sum(0)
    sums[summary.SQUARE] = (bins.square * factors**2).sum(0)
    sums[summary.CLASS_ROWS.start :, np.isin(actions, unmeasured)] = 0
    narrow.sums[:, actions, places] += sums


def _unmeasured(bins: ScoreBins, actions: Array) -> list[int]:
    """The actions whose outcomes a partly labelled table does not show. They keep no label.

    Either some of their rows lie where none has a label, or one row that the labels missed would
    move a class's total there by far more than the standard error that the labels show.
    """
    found = []
    one_usual_row = (bins.square.sum(1) / np.maximum(bins.mass.sum(1), 1e-300)) ** 2
    for action in np.unique(actions).tolist():
        own = actions == action
        error = np.sqrt(np.maximum(bins.square[:, own].sum(1), one_usual_row))
        could_hide = (error > 0) & (bins.sums[HEAVIEST][:, own].max(1) > _FAR_MORE * error)
        if could_hide.any() or bins.sums[IN_GAPS][:, own].any():
            found.append(action)
    return found


def _class_factors(ranking: Ranking) -> Array:
    if (prevalence := ranking.setting.prevalence) is None:
        return np.ones(2)
    return np.array(class_factors(*ranking.class_mass, prevalence))


def _design_effect(ranking: Ranking) -> float:
    """The largest among those of the flag rate, precision and recall, each at its median cut.

    Strata can only lessen it, and are not counted on.
    """
    setting = ranking.setting
    if set(setting.sampling.levels) <= {STRATA} or len(bins := ranking.coarse(GRID)) < 2:
        return 1.0
    covariance = CountCovariance.of(bins.tally[1:-1], setting)
    effects = (
        np.median(covariance.of_metric(metric, setting).unit[0] / covariance.unit[0])
        for metric in (flag_rate, precision, recall)
    )
    return max(1.0, *map(float, effects))


def _variation(
    reference: Reference, rule: RuleParts, decided: DecidedRows
) -> PeriodVariation | None:
    ranking, sample = decided.scores, decided.sample
    rows, has_label = ranking.rows, None
    if isinstance(ranking, PartlyRanking):
        if ranking.all_rows is ranking:  # the classes are reweighted, and most are unknown
            return None
        rows, has_label, sample = (
            ranking.table.rows,
            ranking.table.has_label,
            sample.with_all_rows(),
        )
    if rows is None or rows.design.periods is None:
        return None
    locator = BinLocator(reference, rule, decided.streams[0] if rule.kind == "labels" else 0)
    steps = locator.steps(rows.ranks, ranking.setting.scale)
    return period_variation(
        rows,
        locator.bins(decided.row_streams, decided.policy.actions(sample), steps),
        reference.actions[locator.places[:-1]] != zones_of(rule)[0],
        _class_factors(ranking),
        ranking.setting.origin.period,
        has_label,
    )
