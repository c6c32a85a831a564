"""The table of labels."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.metrics.at_threshold import cost
from cutline.metrics.class_averages import REPORTED
from cutline.metrics.definition import Metric
from cutline.metrics.over_thresholds import average_precision, roc_auc
from cutline.ranking.memory.label_sample import flags_under, rows_in
from cutline.ranking.policy import Policy


def _tabled(card: LabelScorecard, shown: Sequence[str] = ()) -> list[Metric]:
    """The usual ones that apply, and those whose averages are `shown`."""
    metrics: list[Metric] = [*REPORTED, *[cost] * bool(card.setting.costs)]
    metrics = metrics * card.has_decisions + [roc_auc, average_precision] * card.has_scores
    metrics += [each.metric for each in map(card.find_metric, shown) if each.how != "rows"]
    return list({each.name: each for each in metrics}.values())


def label_rows(card: LabelScorecard, shown: Sequence[str] = ()) -> list[dict[str, Any]]:
    values = {metric.name: card.values(metric).tolist() for metric in _tabled(card, shown)}
    return [
        {
            "label": label.name,
            **({} if label.score is None else {"score": label.score}),
            **({} if own.threshold is None else {"threshold": own.threshold}),
            "positives": own.sample.ranking.class_rows[0],
            **(own.confusion.to_dict() if card.has_decisions else {}),
            **{name: column[place] for name, column in values.items()},
        }
        for place, (label, own) in enumerate(zip(card.labels, card.cards, strict=True))
    ]


def label_records(card: LabelScorecard, shown: Sequence[str]) -> list[dict[str, Any]]:
    """Each label's row, with its intervals."""
    found = {metric.name: card.each_estimate(metric) for metric in _tabled(card, shown)}
    return [
        row | {"intervals": {name: each[place].to_dict() for name, each in found.items()}}
        for place, row in enumerate(label_rows(card, shown))
    ]


def most_confused(card: LabelScorecard) -> list[dict[str, Any]]:
    """Each has its share of the missed label's positives."""
    card.tally  # noqa: B018 (refuses scores with no threshold)
    truth = np.array([rows_in(own.sample).is_positive for own in card.cards])
    flags = np.array([flags_under(cast(Policy, own.policy), own.sample) for own in card.cards])
    mass, wrong = rows_in(card.cards[0].sample).design.mass, flags & ~truth
    pairs = np.array(
        [
            (wrong[:, missed] * (1 if mass is None else mass[missed])).sum(1)
            for missed in truth & ~flags
        ]
    )
    largest = np.argsort(-pairs, axis=None, kind="stable")[:5].tolist()
    return [
        {
            "actual": card.classes[actual],
            "predicted": card.classes[predicted],
            "count": pairs[actual, predicted].item(),
            "share": float(pairs[actual, predicted] / card.positives[actual]),
        }
        for actual, predicted in (divmod(cell, len(pairs)) for cell in largest)
        if pairs[actual, predicted]
    ]
