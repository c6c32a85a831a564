"""What is in each zone of a rule that flags, reviews and passes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_bounds, explanation
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.analyses.shared.table import Table, table_of
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.metrics.at_threshold import flag_rate, precision
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FN, Tally
from cutline.ranking.zones import View

_ZONES = {"flag": View.FLAGS, "review": View.REVIEWS, "pass": View.PASSES}


def zone_records(card: BinaryScorecard) -> list[dict[str, Any]]:
    """Each zone is taken as if its rows were the flagged ones.

    Its likelihood ratio is then its share of the positives over its share of the negatives.
    """
    figures = {
        "share": flag_rate,
        "positive_share": precision,
        "likelihood_ratio": find_metric("lr_positive"),
    }
    metrics = [each for each in figures.values() if isinstance(each, CountMetric)]
    tally = Tally.stack([card.tally_in(view) for view in _ZONES.values()])
    found = [
        [record | explanation(name, card.setting) for record in each.records()]
        for name, each in zip(figures, asked_bounds(metrics, tally, card.setting), strict=True)
    ]
    rows = tally.sums["rows"][:FN].T
    weights = tally.known_mass[:FN].T / (
        card.setting.class_weights or 1
    )  # as in the confusion matrix
    is_weighted = not np.allclose(weights, rows, 1e-9, 0)
    every = tally.of_all or tally
    sizes, masses = (
        every.sums["rows"][:FN].sum(0),
        every.mass[:FN].sum(0) if tally.of_all else weights.sum(1),
    )
    return [
        {
            "zone": zone,
            "rows": size,
            "positives": positives,
            **({"weight": mass, "positive_weight": positive} if is_weighted else {}),
            **dict(zip(figures, estimates, strict=True)),
        }
        for zone, size, positives, mass, positive, *estimates in zip(
            _ZONES,
            *(each.tolist() for each in (sizes, rows[:, 0], masses, weights[:, 0])),
            *found,
            strict=True,
        )
    ]


def zone_table(card: BinaryScorecard) -> Table:
    if not card.reviews:
        raise InputError(SCORECARD_ERRORS.say("no_zones"))
    return with_bounds_apart(zone_records(card))


def with_bounds_apart(records: Sequence[Record]) -> Table:
    """Each estimate becomes three columns."""
    rows = []
    for zone in records:
        row = {name: value for name, value in zone.items() if not isinstance(value, dict)}
        for name, estimate in ((n, v) for n, v in zone.items() if isinstance(v, dict)):
            row |= {
                name: estimate["value"],
                f"{name}_low": estimate["low"],
                f"{name}_high": estimate["high"],
            }
        rows.append(row)
    return table_of(rows)
