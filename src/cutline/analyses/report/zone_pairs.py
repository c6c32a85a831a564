"""A review zone's figures for every pair of the slider's stops."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cutline.analyses.report.slider import SliderStops, unmet_requirements
from cutline.analyses.shared.curve import Curve
from cutline.common.types import Array
from cutline.metrics.at_threshold import cost
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FN, REVIEW, Confusion
from cutline.ranking.zones import View, Zones
from cutline.rules.requirements import Requirement

_ADDITIVE = ("mass", "cost_flagged", "cost_passed")  # all that a metric's value reads


class ZonePairs(NamedTuple):
    """What depends on both thresholds, in the order of `pair_at`."""

    reviewed: Array  # the positives and the negatives, as observed
    reviewed_cases: Array  # as the verdict counts cases
    figures: Mapping[str, Array]  # each metric, and the cost of a case where there are costs
    unmet: Sequence[Sequence[str]]


def zone_pairs(
    model: Curve,
    stops: SliderStops,
    metrics: Sequence[CountMetric],
    requirements: Sequence[Requirement],
) -> ZonePairs:
    """A zone's sums are the difference of two stops', so no row is counted again."""
    assert model.card.policy is not None
    setting, sums = model.setting, stops.tally.sums
    first, second = np.tril_indices(len(stops.thresholds))
    rows = sums["rows"][:FN].sum(0)
    flag, review = np.where(rows[first] <= rows[second], (first, second), (second, first))

    def by_action(cells: Array) -> Array:
        flagged = cells[:FN, flag]
        return np.stack([flagged, cells[FN:, review], cells[:FN, review] - flagged], 1)

    zones = Zones({name: by_action(sums[name]) for name in _ADDITIVE if name in sums})
    zones = zones.priced(setting.costs, model.card.policy.review_cost)

    @cache
    def counts_in(view: View) -> Confusion:
        return setting.confusion(zones.tally(view))

    cases = np.array([each["flagged"] for each in stops.outcomes])
    return ZonePairs(
        model.as_observed(zones.mass[:, REVIEW]).round(9),
        cases[review] - cases[flag],
        {m.name: m(counts_in(m.view)) for m in (*metrics, *[cost] * bool(setting.costs))},
        unmet_requirements(model, counts_in, requirements),
    )
