"""Is one model better than another on the same rows?"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from cutline.analyses.shared.paired import PairedModels
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.worst_case import dropped_reach
from cutline.common.errors import InputError
from cutline.common.parallel import spread
from cutline.metrics import at_threshold
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import HIGHER, CountMetric, Metric
from cutline.ranking.scale import as_number
from cutline.rules.goals import Goal
from cutline.rules.operating_points import ThresholdTarget
from cutline.rules.rematching import MatchedModel, Matching
from cutline.rules.requirements import Requirement
from cutline.uncertainty.differences import mcnemar
from cutline.uncertainty.dropped_bounds import are_concentrated
from cutline.uncertainty.estimate import holm

_USUAL = ("roc_auc", "average_precision", "accuracy", "precision", "recall", "f1", "brier", "cost")


def usual_metrics(cards: Mapping[str, Scorecard], is_matched: bool) -> list[Metric]:
    """Those that apply to every model. The first decides the verdict."""
    names = ("f1", *_USUAL) if is_matched else _USUAL
    metrics = map(find_metric, dict.fromkeys(names))
    return [each for each in metrics if all(each in card.metrics for card in cards.values())]


def differences(
    cards: Mapping[str, Scorecard], metrics: Sequence[Metric], matching: Matching | None
) -> list[dict[str, Any]]:
    """For each metric and pair. Holm's correction runs over the pairs of each metric."""
    size = next(iter(cards.values())).sample.ranking.size
    spread(lambda card: card.prepare(metrics), list(cards.values()), size)
    pairs = {(a, b): PairedModels(cards[a], cards[b], matching) for a, b in combinations(cards, 2)}
    rows = []
    for metric in metrics:
        found = [pair.difference(metric) for pair in pairs.values()]
        adjusted = holm(np.array([each.p for each in found])).tolist()
        for (a, b), (estimate, p), p_adjusted in zip(pairs, found, adjusted, strict=True):
            row = {"a": a, "b": b, "metric": metric.name, **estimate.record()}
            row |= {"p": p, "p_adjusted": p_adjusted}
            if isinstance(metric, CountMetric) and estimate.method == "mcnemar":
                row["mcnemar"] = mcnemar(*pairs[a, b].discordant(metric) or (0, 0))
            rows.append(row)
    return rows


def verdict(
    rows: Sequence[Mapping[str, Any]], metric: Metric, cards: Mapping[str, Scorecard]
) -> dict[str, Any]:
    """Who beats whom on one metric, beyond chance and whatever any dropped rows hold."""
    first, wins, withheld = next(iter(cards.values())), [], False
    for row in rows:
        if row["metric"] == metric.name and row["p_adjusted"] < 1 - first.setting.confidence:
            if _could_be_overturned(row, metric, cards[row["a"]], cards[row["b"]]):
                withheld = True
                continue
            a_wins = row["value"] * metric.better > 0
            wins.append([row["a"], row["b"]] if a_wins else [row["b"], row["a"]])
    names = list(dict.fromkeys(row[side] for row in rows for side in "ab"))
    best = [name for name in names if sum(w[0] == name for w in wins) == len(names) - 1]
    found = {"metric": metric.name, "best": best[0] if best else None, "wins": wins}
    return found | {"dropped_could_overturn": withheld}


def _could_be_overturned(
    row: Mapping[str, Any], metric: Metric, first: Scorecard, second: Scorecard
) -> bool:
    if not any(are_concentrated(each.sample, each.threshold) for each in (first, second)):
        return False
    down, up = dropped_reach(metric, first, second)
    return bool(row["low"] - down <= 0 <= row["high"] + up)


def matched(cards: Mapping[str, Scorecard], match: str) -> tuple[dict[str, Scorecard], Matching]:
    """Each model where a metric has the given value (`recall=0.8`), or the first model's."""
    name, has_value, text = (part.strip() for part in str(match).partition("="))
    metric, first = find_metric(name), next(iter(cards.values()))
    if not isinstance(metric, CountMetric) or not (
        metric.is_monotone or metric is at_threshold.precision
    ):
        raise InputError(
            f"Models cannot be matched on {metric.name}. Use flag_rate, recall, specificity, fpr "
            "or precision."
        )
    if has_value:
        target = as_number(text.removesuffix("%"), "The value to match") / (
            100 if "%" in text else 1
        )
    else:
        target = first.value(metric)
    if math.isnan(target) or not 0 <= target <= 1:
        raise InputError(f"The {metric.name} to match must lie from 0 to 1, and is {target}.")
    wanted = Requirement(metric, ">=" if metric.better == HIGHER else "<=", target)
    goal = Goal(metric, -wanted.sign) if metric.is_monotone else Goal(at_threshold.recall, 1)
    matching = Matching(
        ThresholdTarget(goal, wanted),
        None if has_value else MatchedModel(first.sample, first.threshold),
    )
    found = {}
    for model, card in cards.items():
        found[model] = card
        if has_value or card is not first:
            card.sample.ranked("Matching")
            if (threshold := matching.target.threshold(card.sample)) is None:
                raise InputError(f"No threshold of {model!r} reaches {wanted}, so none matches.")
            found[model] = Scorecard.chosen(card.sample, threshold, ())
    return found, matching
