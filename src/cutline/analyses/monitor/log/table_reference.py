"""A reference from a table of scores, for a rule that has none or for another baseline."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.analyses.evaluated import Evaluated
from cutline.analyses.monitor.log.log_amounts import constant_costs, review_cost
from cutline.analyses.monitor.log.log_counts import NEGATIVE, POSITIVE, UNLABELLED, LogCounts
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_plan import PREDICTION, TIME, LogPlan
from cutline.analyses.monitor.log.log_reading import ScoringModel, open_log
from cutline.analyses.multilabel.label_rule import cuts_for
from cutline.analyses.shared.card_reference import with_reference
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.errors import InputError
from cutline.common.types import Array, PathLike, Record
from cutline.data.option_values import as_conditions
from cutline.data.periods import split_period
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.foreign import library_of
from cutline.data.readers.opening import is_relation
from cutline.ranking.zones import View
from cutline.rules.applying import is_frame
from cutline.rules.reference import reference_summary as summary
from cutline.rules.reference.period_variation import mean_variation, variation_of
from cutline.rules.reference.reference import PeriodVariation, Reference
from cutline.rules.reference.reference_bins import edges_between, empty_reference, zones_of
from cutline.rules.reference.reference_summary import NarrowBins, Pricing, summarised
from cutline.rules.rule import Rule
from cutline.rules.rule_filter import binds

Evaluate = Callable[[Record, Rule], Any]
_OF_ONE_FILE = ("sheet", "header")
_NOT_IN_ENGINES = ("time", "cluster", "strata")


def table_reference(
    deployed: Rule | ScoringModel, table: object, stated: Record, evaluate: Evaluate
) -> tuple[Reference, tuple[PathLike, ...], Sequence[str]]:
    """And the files that were read, and the conditions that they were read under.

    `stated` are the log's keywords, which apply where they can.
    A table in which every row has a label is taken as `evaluate` takes it, with its whole design.
    """
    prevalence, keywords = stated.get("prevalence"), _for_table(table, stated)
    with open_log(deployed, keywords, is_baseline=True) as log:
        rule, marks = log.plan.rule, log.landmarks()
        if not all(map(len, marks)):
            raise InputError(LOG_ERRORS.say("no_score_at_all"))
        edges = [edges_between(each, "<" in rule.comparison) for each in marks]
        extremes = np.concatenate(marks)
        is_probability = bool(extremes.min() >= 0 and extremes.max() <= 1)
        by_stream = edges if rule.kind == "labels" else edges * len(rule._decider.cuts)
        counts = log.count(empty_reference(rule, by_stream, is_probability))
        overall = None
        if len(edges) > 1:
            shared = edges_between(np.sort(extremes)[:: len(edges)], "<" in rule.comparison)
            together = log.count(empty_reference(rule, [shared] * len(edges)))
            overall = NarrowBins(shared, np.sum([s.sums for s in _narrow(together)], 0))
    rows = counts.whole.rows.sum((1, 2))
    is_named = all(isinstance(log.plan.wanted[role][0], str) for role in log.plan.roles("score"))
    is_whole = rows[POSITIVE] and rows[NEGATIVE] and not rows[UNLABELLED]
    if is_whole and is_named and PREDICTION not in log.plan.wanted:
        given = keywords | {"prevalence": prevalence}
        reference = _evaluated(log.plan, given, counts, log.is_in_memory, evaluate)
    elif prevalence not in (None, "observed"):
        raise InputError(LOG_ERRORS.say("prevalence_needs_labels"))
    else:
        reference = _summarised(log.plan, counts, overall, extremes)
    reference = replace(reference, variation=reference.variation or _variation(counts))
    return reference, log.paths, list(map(str, log.plan.options.where))


def _for_table(table: object, stated: Record) -> dict[str, Any]:
    """Arrays are the log's own, and a condition on dates only says which part of it to read."""
    is_file = isinstance(table, str | os.PathLike)
    is_table = is_file or is_frame(table) or is_relation(table) or isinstance(table, dict)
    if not is_table and library_of(table) != "pyspark":
        return {"scores": table}

    def is_plain(value: object) -> bool:
        listed = value if isinstance(value, list | tuple) else [value]
        return np.isscalar(value) or (
            stated.get("data") is not None and all(isinstance(each, str) for each in listed)
        )

    left_out = {"data", "by", "where", "prevalence", *_OF_ONE_FILE, *["encoding"] * (not is_file)}
    keywords = {n: v for n, v in stated.items() if n not in left_out and is_plain(v)}
    conditions = map(str, as_conditions(stated.get("where") or (), "where"))
    where = [each for each in conditions if binds(parse_condition(each), keywords.get("time"))]
    return keywords | {"data": table} | ({"where": where} if where else {})


def _evaluated(
    plan: LogPlan, keywords: Record, counts: LogCounts, is_in_memory: bool, evaluate: Evaluate
) -> Reference:
    is_partly = keywords.get("partly_labelled") or (plan.rule.context or {}).get("partly_labelled")
    in_engine = not is_in_memory and (is_partly or library_of(keywords["data"]) == "pyspark")
    unusable = {*_NOT_IN_ENGINES} if in_engine else set()
    # Time is part of the design only if the rule was chosen so. The log's periods do not make it.
    if TIME not in (plan.rule.context or {}) or counts.whole.rows.any((0, 2)).sum() < 2:
        unusable.add(TIME)
    context = {n: v for n, v in (plan.rule.context or {}).items() if n not in unusable}
    rule = replace(plan.rule, context=context)
    given = {n: v for n, v in vars(plan.options).items() if n in keywords and n not in unusable}
    if isinstance(time := given.get(TIME), str) and counts.periods.period:
        given[TIME] = f"{split_period(time)[0]}:{counts.periods.period}"
    given |= {"prevalence": keywords["prevalence"], "drop_missing": True}
    found: Evaluated[Any] = evaluate(given, rule)
    card, cuts = found._scorecard, []
    if isinstance(card, LabelScorecard):
        cuts = list(map(rule.cuts.index, cuts_for(rule, card.labels)))
    reference = with_reference(rule, card, found._grouping, cuts).reference
    assert reference is not None
    return reference


def _summarised(
    plan: LogPlan, counts: LogCounts, overall: NarrowBins | None, extremes: Array
) -> Reference:
    streams, is_probability = _narrow(counts), counts.reference.is_probability
    overall = overall or NarrowBins(streams[0].edges, np.sum([each.sums for each in streams], 0))
    pricing = None
    if (costs := constant_costs(plan)) is not None:
        are_by_row = any(role.endswith("_cost") for role in plan.wanted)
        pricing = Pricing(None if are_by_row else costs, review_cost(plan))
    return summarised(plan.rule, streams, overall, extremes, is_probability, pricing)


def _variation(counts: LogCounts) -> PeriodVariation | None:
    rule, layout, sums = counts.rule, counts.reference, counts.whole
    mass, square = (each.transpose(1, 2, 0) for each in (sums.mass, sums.square))
    spans = [each.bins for each in layout.streams] if rule.kind == "labels" else [slice(None)]
    is_loaded = layout.actions != zones_of(rule)[0]
    varied = [
        variation_of(mass[:, span], square[:, span], is_loaded[span], counts.periods.period)
        for span in spans
    ]
    return mean_variation(varied)


def _narrow(counts: LogCounts) -> list[NarrowBins]:
    """Of a log that was counted in the bins of an `empty_reference`."""
    layout, whole, zones = counts.reference, counts.whole, zones_of(counts.rule)
    sums = np.zeros((summary.SUMS, len(layout)))
    for of_all, by_class, amounts in (
        (summary.ROWS, summary.CLASS_ROWS, whole.rows),
        (summary.MASS, summary.CLASS_MASS, whole.mass),
        (summary.SQUARE, summary.CLASS_SQUARE, whole.square),
    ):
        sums[of_all], sums[by_class] = amounts.sum((0, 1)), amounts[:UNLABELLED].sum(1)
    if whole.chance is not None:
        sums[summary.CHANCE] = whole.chance.sum((0, 1))
    if whole.cost is not None and whole.costed is not None:
        # Every row says what either class would cost in its bin, whatever its own label.
        means = whole.cost.sum((1, 2)) / whole.costed.sum((1, 2)).clip(1e-300)
        own = [POSITIVE, NEGATIVE], [POSITIVE, NEGATIVE]
        known = whole.costed[own].sum(1)
        means = np.where(known > 0, whole.cost[own].sum(1) / known.clip(1e-300), means)
        review = (counts.rule.context or {}).get("review_cost", 0)
        means -= review * View.REVIEWS.counted[:, layout.actions]
        as_flagged = View.OUTCOMES.counted[:, layout.actions]
        for side, is_taken in (
            (summary.COST_FLAGGED, as_flagged),
            (summary.COST_PASSED, ~as_flagged),
        ):
            usual = (means * sums[summary.MASS] * is_taken).sum(1, keepdims=True)
            usual /= (sums[summary.MASS] * is_taken).sum(1, keepdims=True).clip(1e-300)
            sums[side] = np.where(is_taken, means, usual) * sums[summary.CLASS_MASS]
    found = []
    for stream in layout.streams:
        own_sums = sums[:, stream.bins].reshape(summary.SUMS, len(zones), -1)
        narrow = NarrowBins.empty(layout.edges[stream.bins][1 : own_sums.shape[2]])
        narrow.sums[:, zones] = own_sums
        found.append(narrow)
    return found
