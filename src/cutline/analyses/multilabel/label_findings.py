"""Cautions about a model of several labels."""

import math
import warnings
from collections.abc import Iterator

import numpy as np

from cutline.analyses.multilabel.multilabel_phrases import MULTILABEL, MULTILABEL_AFTER_CHOOSING
from cutline.analyses.shared.finding import Finding, about_cross_validation, about_dropped_rows
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.types import Array
from cutline.metrics.at_threshold import f1, flag_rate
from cutline.metrics.definition import Metric
from cutline.metrics.label_metrics import LabelAverage
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.memory.label_sample import rows_in

_FEW_POSITIVES = 10  # with fewer, one row moves the label's recall by more than a tenth
_ENOUGH_TO_TELL = 30  # rows with one label each, which could otherwise be so by chance


def label_findings(card: LabelScorecard) -> Iterator[Finding]:
    positives = np.array([own.sample.ranking.class_rows[0] for own in card.cards])
    kinds = {
        "label_never_occurs": positives == 0,
        "label_always_occurs": positives == card.rows,
        "few_in_label": (positives > 0) & (positives < min(_FEW_POSITIVES, card.rows)),
    }
    # Each bound is one-sided, and the labels share the risk (Bonferroni).
    guarded = card.with_setting(
        card.setting.one_sided((1 - card.setting.confidence) / len(positives))
    )
    if card.has_decisions:
        kinds["label_never_flagged"] = (positives > 0) & (card.values(flag_rate) == 0)
    if card.has_scores and (card.values(roc_auc) < 0.5).any():
        kinds["label_ranked_backwards"] = _highest(guarded, roc_auc) < 0.5
    # An infinite threshold comes from a rule, even on rows that did not choose it.
    is_chosen = card.is_chosen_here or any(math.isinf(own.threshold or 0) for own in card.cards)
    phrases = MULTILABEL_AFTER_CHOOSING if is_chosen else MULTILABEL
    for code, which in kinds.items():
        if labels := [card.classes[at] for at in card.worst_first if which[at]]:
            yield Finding(code, {"labels": labels}, phrases)
    yield from _about_worst(card, guarded)
    if _look_like_classes(card):
        yield Finding("one_label_a_row", {}, MULTILABEL)
    if (first := card.labels[0]).is_by_position:
        yield Finding("paired_by_position", {"label": first.name}, MULTILABEL)
    yield from about_dropped_rows(card)
    yield from about_cross_validation(card)


def _highest(card: LabelScorecard, metric: Metric) -> Array:
    return np.array([each.high for each in card.each_estimate(metric)])


def _about_worst(card: LabelScorecard, guarded: LabelScorecard) -> Iterator[Finding]:
    """The labels whose F1, or with no threshold whose AUC, is clearly below the macro average."""
    metric = f1 if card.has_decisions else roc_auc
    values, average = card.values(metric), card.value(LabelAverage.of(metric, "macro"))
    is_below = (_highest(guarded, metric) < average) & (card.positives > 0)
    if places := sorted(filter(is_below.__getitem__, card.worst_first), key=values.__getitem__):
        labels = [card.classes[at] for at in places]
        figures = {"metric": metric.name, "value": float(values[places[0]]), "average": average}
        yield Finding("label_worse", {"labels": labels, "label": labels[0], **figures}, MULTILABEL)


def _look_like_classes(card: LabelScorecard) -> bool:
    """Whether the labels are one-hot: in many rows, or beside scores that add up to 1."""
    if sum(own.sample.ranking.class_rows[0] for own in card.cards) != card.rows:
        return False
    rows = [rows_in(own.sample) for own in card.cards]
    if not np.all(sum(each.is_positive for each in rows) == 1):
        return False
    if card.rows >= _ENOUGH_TO_TELL or card.cards[0].sample.scores is None:
        return card.rows >= _ENOUGH_TO_TELL
    scores = (own.setting.scale.scores(rows_in(own.sample).ranks) for own in card.cards)
    return np.allclose(sum(scores), 1, atol=0.01)


def warn_of_one_hot(card: Scorecard) -> None:
    """For a caller who gets bare numbers, and so would never see the finding."""
    if isinstance(card, LabelScorecard) and _look_like_classes(card):
        warnings.warn(MULTILABEL.say("one_hot_labels"), stacklevel=2)
