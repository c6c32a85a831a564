"""Is one model better than another on the same rows?"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from cutline.analyses.comparison.comparison_error_phrases import ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.paired import PairedModels, dropped_reach_of_difference
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.errors import InputError
from cutline.common.parallel import spread
from cutline.data.option_values import as_number, share_or_name
from cutline.metrics import at_threshold
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import HIGHER, CountMetric, Metric
from cutline.rules.goals import Goal
from cutline.rules.operating_points import ThresholdTarget
from cutline.rules.rematching import MatchedModel, Matching
from cutline.rules.requirements import Requirement
from cutline.uncertainty.differences import mcnemar
from cutline.uncertainty.estimate import holm

Models: TypeAlias = ScorecardSet[BinaryScorecard]
_USUAL = ("roc_auc", "average_precision", "accuracy", "precision", "recall", "f1", "brier", "cost")


def usual_metrics(cards: Models, is_matched: bool) -> list[Metric]:
    """Those that apply to every model. The first decides the verdict."""
    return _applying(("f1", *_USUAL) if is_matched else _USUAL, cards)


def clinical_metrics(cards: Models, decisive: Metric) -> list[Metric]:
    """Those that a paper tests, after the one that decides the verdict in any style."""
    return _applying((decisive.name, "roc_auc", "recall", "specificity", "precision", "npv"), cards)


def _applying(names: Sequence[str], cards: Models) -> list[Metric]:
    metrics = map(find_metric, dict.fromkeys(names))
    return [each for each in metrics if all(each in card.metrics for card in cards.cards)]


def differences(
    cards: Models, metrics: Sequence[Metric], matching: Matching | None
) -> list[dict[str, Any]]:
    """For each metric and pair. Holm's correction runs over the pairs of each metric."""
    size = cards.cards[0].sample.ranking.size
    spread(lambda card: card.prepare(metrics), cards.cards, size)
    pairs = {(a, b): PairedModels(one, other, matching) for (a, one), (b, other) in cards.pairs()}
    rows = []
    for metric in metrics:
        found = [pair.difference(metric) for pair in pairs.values()]
        adjusted = holm(np.array([each.p for each in found])).tolist()
        for (a, b), (estimate, p), p_adjusted in zip(pairs, found, adjusted, strict=True):
            row = {"a": a, "b": b, "metric": metric.name, **estimate.to_dict()}
            row |= {"p": p, "p_adjusted": p_adjusted}
            if isinstance(metric, CountMetric) and estimate.method == "mcnemar":
                row["mcnemar"] = mcnemar(*pairs[a, b].discordant(metric) or (0, 0))
            rows.append(row)
    return rows


def verdict(rows: Sequence[Mapping[str, Any]], metric: Metric, cards: Models) -> dict[str, Any]:
    """Who beats whom on one metric, beyond chance and whatever any dropped rows hold."""
    first, wins, withheld = cards.cards[0], [], False
    for row in rows:
        if row["metric"] == metric.name and row["p_adjusted"] < 1 - first.setting.confidence:
            if _could_be_overturned(
                row, metric, *(cards.cards[cards.place(row[side])] for side in "ab")
            ):
                withheld = True
                continue
            a_wins = row["value"] * metric.better > 0
            wins.append([row["a"], row["b"]] if a_wins else [row["b"], row["a"]])
    names = cards.keys
    best = [name for name in names if sum(w[0] == name for w in wins) == len(names) - 1]
    found = {"metric": metric.name, "best": best[0] if best else None, "wins": wins}
    return found | {"dropped_could_overturn": withheld}


def _could_be_overturned(
    row: Mapping[str, Any], metric: Metric, first: BinaryScorecard, second: BinaryScorecard
) -> bool:
    if not any(each.dropped_rows_differ for each in (first, second)):
        return False
    down, up = dropped_reach_of_difference(metric, first, second)
    return bool(row["low"] - down <= 0 <= row["high"] + up)


def matched(cards: Models, match: str) -> tuple[Models, Matching]:
    """Each model where a metric has the given value (`recall=0.8`), or the first model's."""
    name, has_value, text = (part.strip() for part in str(match).partition("="))
    metric, first = find_metric(name), cards.cards[0]
    if not isinstance(metric, CountMetric) or not (
        metric.is_monotone or metric is at_threshold.precision
    ):
        raise InputError(ERRORS.say("unmatchable", metric=metric.name))
    target = (
        as_number(share_or_name(text), "The value to match") if has_value else first.value(metric)
    )
    if math.isnan(target):
        raise InputError(
            ERRORS.say("match_undefined", metric=metric.name, name=name, model=cards.keys[0])
        )
    if not 0 <= target <= 1:
        raise InputError(ERRORS.say("match_range", metric=metric.name, typed=text))
    wanted = Requirement(metric, ">=" if metric.better == HIGHER else "<=", target)
    goal = Goal(metric, -wanted.sign) if metric.is_monotone else Goal(at_threshold.recall, 1)
    matching = Matching(
        ThresholdTarget(goal, wanted),
        None if has_value or not first.policy else MatchedModel(first.sample, first.policy),
    )
    found = {}
    for model, card in cards.items():
        found[model] = card
        if has_value or card is not first:
            card.sample.ranked("Matching")
            if (threshold := matching.target.threshold(card.sample)) is None:
                raise InputError(ERRORS.say("match_unreached", model=model, wanted=wanted))
            found[model] = BinaryScorecard.chosen(card.sample, threshold, ())
    return ScorecardSet(cards.kind, found, found.values()), matching
