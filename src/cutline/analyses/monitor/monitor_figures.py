"""Each period's figures, and each part's over the whole log, as plain data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.monitor.alarming.label_watches import headline_metrics, reference_tally
from cutline.analyses.monitor.alarming.score_watches import loads_and_limit
from cutline.analyses.monitor.log.log_counts import POSITIVE, UNLABELLED
from cutline.analyses.monitor.parts.outcomes import Outcomes, over_windows
from cutline.analyses.monitor.parts.projection import ASSUMPTIONS, projections
from cutline.analyses.monitor.parts.score_shift import ScoreBands
from cutline.analyses.monitor.parts.watched_parts import Part, can_show, can_watch
from cutline.common.types import Array
from cutline.metrics.at_threshold import accuracy, cost
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FLAG, REVIEW
from cutline.rules.requirements import Requirement

_RATES = {"flag_rate": FLAG, "review_rate": REVIEW}
_INCOMPLETE = 0.9  # of a period, which the rows' times reach over


def shown_metrics(outcomes: Outcomes, requirements: Sequence[Requirement]) -> list[CountMetric]:
    """Those that need labels: the required ones first."""
    part = outcomes.part
    required = [each.count_metric for each in requirements if can_watch(each, part.log)]
    metrics = [*required, *headline_metrics(part), accuracy, *[cost] * (part.sums.cost is not None)]
    distinct = {each.name: each for each in metrics}.values()
    return [each for each in distinct if outcomes.needs(each) and can_show(each, part.log)]


def _rates(part: Part, mass: Array) -> dict[str, Any]:
    with np.errstate(all="ignore"):
        shares = part.by_zone(mass) / mass.sum(-1, keepdims=True)
    if part.log.lacks_passes:
        shares = np.full_like(shares, np.nan)
    return {name: shares[..., zone] for name, zone in _RATES.items() if zone in part.zones}


def _rows(part: Part) -> Array:
    """A row is counted once, though it has a decision for each label."""
    outputs = max(part.sums.missing.shape[1], 1)
    rows: Array = (part.sums.rows.sum((0, 2)) + part.sums.missing.sum(1)) // outputs
    return rows


def period_records(
    outcomes: Outcomes, metrics: Sequence[CountMetric], seed: int
) -> list[dict[str, Any]]:
    part, periods = outcomes.part, outcomes.part.log.periods
    places = np.arange(len(periods.keys))
    psi, noise = ScoreBands(part).shift(places, places)
    is_partial = np.zeros(len(places), bool)
    for place, covered in ((0, periods.first_covered), (-1, periods.last_covered)):
        is_partial[place] |= covered is not None and covered < _INCOMPLETE
    with np.errstate(all="ignore"):
        columns = {
            "rows": _rows(part),
            "partial": is_partial,
            "missing": part.sums.missing.sum(1),
            "off_scale": 0 * places
            if (far := part.sums.far) is None
            else far.sum((0, 2)).astype(int),
            **_rates(part, part.mass),
            "psi": psi,
            "psi_noise": noise,
            "label_coverage": outcomes.labelled.sum(0) / outcomes.rows.sum(0),
            "flag_coverage": outcomes.labelled[FLAG] / outcomes.rows[FLAG],
        }
    if part.log.rule.capacity is not None:
        loads, limit = loads_and_limit(part)
        columns |= {"load": loads, "overflow": loads > limit}
    listed = {
        "key": periods.keys,
        **{name: each.tolist() for name, each in columns.items()},
        "projected": _projected(outcomes, metrics, seed),
        "observed": _observed(outcomes, metrics),
        "calibration": _calibration(outcomes),
    }
    return [dict(zip(listed, row, strict=True)) for row in zip(*listed.values(), strict=True)]


def can_project(part: Part) -> bool:
    return part.known_zones == part.zones and bool(part.reference_classes[0].any(1).all())


def _projected(outcomes: Outcomes, metrics: Sequence[CountMetric], seed: int) -> list[Any]:
    part = outcomes.part
    found: list[Any] = [{} for _ in part.has_rows]
    if can_project(part):
        projected = projections(part, metrics, outcomes.setting.confidence, seed)
        for metric, (values, low, high) in zip(metrics, projected, strict=True):
            columns = np.array([values[0], low, high, *values]).T.tolist()
            for place in part.has_rows.nonzero()[0]:
                names = ("value", "low", "high", *ASSUMPTIONS)
                found[place][metric.name] = dict(zip(names, columns[place], strict=True))
    return [each or None for each in found]


def _observed(outcomes: Outcomes, metrics: Sequence[CountMetric]) -> list[Any]:
    found: list[Any] = [{} for _ in outcomes.part.has_rows]
    for metric in metrics if outcomes.labelled.any() else ():
        (places,) = mature_with_labels(outcomes, metric).nonzero()
        if len(places):
            estimates = outcomes.observed(metric, lambda sums, at=places: sums[..., at])  # type: ignore[misc]
            for place, estimate in zip(places, estimates.records(), strict=True):
                found[place][metric.name] = estimate
    return [each or None for each in found]


def mature_with_labels(outcomes: Outcomes, metric: CountMetric) -> Array:
    needed = outcomes.needs(metric)
    found: Array = outcomes.mature(needed) & outcomes.labelled[needed].any(0)
    return found


def _calibration(outcomes: Outcomes) -> list[Any]:
    """The scores' mean probability beside the share of positives, in the zones that are mature."""
    part = outcomes.part
    if part.sums.chance is None:
        return [None] * len(part.has_rows)
    scale = outcomes.scale * [outcomes.mature([zone]) for zone in range(len(outcomes.scale))]
    mass, chance = (
        (part.by_zone(each[:UNLABELLED]) * scale.T).sum(2)
        for each in (part.sums.mass, part.sums.chance)
    )
    if part.sums.far is not None:  # such scores are no probabilities, and have no mean as one
        mass = mass * ~part.sums.far[:UNLABELLED].any((0, 2))
    sums = zip(mass.sum(0).tolist(), chance.sum(0).tolist(), mass[POSITIVE].tolist(), strict=True)
    return [
        {"mean_score": expected / total, "positive_share": positives / total} if total else None
        for total, expected, positives in sums
    ]


def part_record(outcomes: Outcomes) -> dict[str, Any]:
    """Over the whole log, or its mature periods."""
    part, observed = outcomes.part, {}
    first, last = np.array([[0], [len(part.has_rows) - 1]])
    for metric in headline_metrics(part) if outcomes.labelled.any() else ():
        if (mature := mature_with_labels(outcomes, metric)).any():
            estimates = outcomes.observed(metric, over_windows(first, last, mature))
            observed[metric.name] = estimates.records()[0]
    rates = {name: float(each) for name, each in _rates(part, part.mass.sum(0)).items()}
    return {"where": part.where, "rows": int(_rows(part).sum()), **rates, "observed": observed}


def reference_record(outcomes: Outcomes, metrics: Sequence[CountMetric]) -> dict[str, Any] | None:
    part = outcomes.part
    if not part.has_reference:
        return None
    figures = {name: float(each) for name, each in _rates(part, part.reference_sums[0]).items()}
    for metric in metrics:
        tally = reference_tally(part, metric)
        if tally and metric is not cost and {*outcomes.needs(metric)} <= {*part.known_zones}:
            figures[metric.name] = float(metric(outcomes.setting.confusion(tally)))
    return {"rows": part.reference.size, "figures": figures}
