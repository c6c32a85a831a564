"""Abstaining among several classes: whether each rule holds in the population that it came from.

Each function draws one sample and returns figures by name, as in `designs.py`. A miss is any
requirement that is broken, overall or, with `per`, in any predicted class that is answered.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, softmax

import cutline
from benchmarks.simulation.populations import GRID, REAL, TABLES
from benchmarks.simulation.rule_kinds import _breaks, _chosen, _is_budget, _volumes

_NEW_PERIODS = 4000


class Classes(NamedTuple):
    """Equally likely kinds of case, in ascending order of their top score."""

    scores: np.ndarray  # (kinds, classes)
    chances: np.ndarray  # that the prediction is right


@cache
def _population(name, size=5):
    """In "flat", every prediction is right just under 90% of the time, whatever its score."""
    if name in REAL:
        table, classes = pd.read_csv(TABLES / REAL[name][0]), np.array(["VF", "F", "M", "L"])
        scores = table[classes].to_numpy()
        chances = (classes[scores.argmax(1)] == table["obs"]).to_numpy(float)
    else:
        logits = 3 * np.random.default_rng(0).normal(size=(GRID, size))
        scores = softmax(logits - (name != "flat") * np.linspace(0, 3, size), 1)
        # Some classes are overconfident, and others the opposite.
        chances = scores.max(1) ** np.linspace(0.6, 1.6, size)[scores.argmax(1)]
        chances = np.full(GRID, 0.8999) if name == "flat" else chances
    order = scores.max(1).argsort()
    return Classes(scores[order], chances[order])


def _drawn(people, rows, design, rng):
    """Labels, scores, and the options that say how they were drawn."""
    (place, luck), options = rng.random((2, rows)), {}
    if design == "clustered":
        cluster = rng.integers(0, rows // 5, rows)
        shared = rng.normal(size=(2, rows // 5))[:, cluster]
        place, luck = ndtr(0.8 * shared + 0.6 * rng.normal(size=(2, rows)))
        options = {"cluster": cluster}
    elif design == "timed":
        day = np.arange(rows) * 60 // rows
        place, luck = ndtr(
            0.28 * rng.normal(size=(2, 60))[:, day] + 0.96 * rng.normal(size=(2, rows))
        )
        options = {"time": day}
    elif design in ("stratified", "weighted"):  # the least sure fifth is half of the sample
        is_unsure = np.arange(rows) % 2 == 0
        place = np.where(is_unsure, 0.2 * place, 0.2 + 0.8 * place)
        options = {"weights": np.where(is_unsure, 1.0, 4.0)}
        options |= {"strata": is_unsure} if design == "stratified" else {}
    kinds = (place * len(people.chances)).astype(int).clip(0, len(people.chances) - 1)
    scores, size = people.scores[kinds], people.scores.shape[1]
    is_wrong = luck >= people.chances[kinds]
    labels = (scores.argmax(1) + is_wrong) % size
    if design == "dropped":  # errors with a high score often go unlabelled
        is_lost = is_wrong & (place > 0.5) & (rng.random(rows) < 0.4)
        labels, options = np.where(is_lost, np.nan, labels), {"drop_missing": True}
    return labels, scores, options | {"classes": range(size)}


def _figures(people, thresholds, only=None, review_cost=0):
    """The truth, for all rows or for those predicted as one class."""
    predicted = people.scores.argmax(1)
    among = np.ones(len(predicted), bool) if only is None else predicted == only
    answered = (people.scores.max(1) >= np.asarray(thresholds)[predicted])[among]
    wrong, reviewed = np.mean((1 - people.chances[among]) * answered), 1 - answered.mean()
    return {
        "precision": 1 - wrong / answered.mean() if answered.any() else np.nan,
        "accuracy": 1 - wrong,
        "review_rate": reviewed,
        "cost": wrong + review_cost * reviewed,
    }


def _choice(people, rows, design, rng, **asked):
    labels, scores, options = _drawn(people, rows, design, rng)
    return _chosen(cutline.evaluate(labels, scores, **options), review=True, **asked)


def abstention_holds(rng, people, rows, design, per, require, classes=5):
    people = _population(people, classes)
    if not (choice := _choice(people, rows, design, rng, require=list(require), per=per)):
        return {"misses": False, "answers": False}
    thresholds = list(choice.thresholds.values())
    answered = np.flatnonzero(np.isfinite(thresholds)) if per else ()
    misses = any(
        _breaks(_figures(people, thresholds, only), each)
        for each in require
        for only in (None, *(() if _is_budget(each) else answered))
    )
    return {"misses": misses, "answers": True}


def abstention_against_calls(rng, people, rows, per, precision):
    """The share reviewed, which is all where no threshold is found.

    The separate calls choose on whether the prediction is right, with the risk split equally.
    """
    people, require = _population(people), f"precision >= {precision}"
    (labels, scores, options), size = _drawn(people, rows, "plain", rng), people.scores.shape[1]
    evaluation = cutline.evaluate(labels, scores, **options)
    choice = _chosen(evaluation, require=require, review=True, per=per)
    predicted, apart = scores.argmax(1), []
    for own in [predicted == each for each in range(size)] if per else [slice(None)]:
        is_right, top = (labels == predicted)[own], scores.max(1)[own]
        confidence = 1 - 0.05 / (size if per else 1)
        alone = 0 < is_right.sum() < len(top) and _chosen(
            cutline.evaluate(is_right, top, confidence=confidence), require=require
        )
        apart.append(alone.threshold if alone else np.inf)
    ours = list(choice.thresholds.values()) if choice else [np.inf] * size
    reviewed, theirs = (
        _figures(people, each)["review_rate"] for each in (ours, np.resize(apart, size))
    )
    return {"reviewed": reviewed, "by separate calls": theirs}


def abstention_expected(rng, people, rows, name, asked):
    """How far a figure on the choosing rows, and as expected on new data, is from the truth."""
    people, asked = _population(people), dict(asked)
    if not (choice := _choice(people, rows, "plain", rng, **asked)):
        return {}
    thresholds, expected = list(choice.thresholds.values()), choice.expected[name]
    truth = _figures(people, thresholds, None, asked.get("review_cost", 0))[name]
    return {
        "observed error": choice.observed[name] - truth,
        "expected error": expected.value - truth,
        "covered": expected.low <= truth <= expected.high,
    }


def abstention_capacity(rng, people, periods, rows_each, volume, per, capacity):
    """A rule is "often full" if over 5% of new periods overflow."""
    people, day = _population(people), np.arange(periods)
    day = day.repeat(_volumes(volume, periods, rows_each, rng))
    labels, scores, options = _drawn(people, len(day), "plain", rng)
    evaluation = cutline.evaluate(labels, scores, time=day, **options)
    if not (choice := _chosen(evaluation, review=True, per=per, capacity=capacity)):
        return {"answers": False}
    rate = _figures(people, list(choice.thresholds.values()))["review_rate"]
    overflow = np.mean(
        rng.binomial(_volumes(volume, _NEW_PERIODS, rows_each, rng), rate) > capacity
    )
    return {"often full": overflow > 0.05, "answers": True, "overflow": overflow}


_PRECISE, _BUDGET = ("precision >= 0.9",), ("review_rate <= 0.2",)
CASES = {
    abstention_holds: [
        ("HPC", 3000, "plain", None, ("precision >= 0.85",)),
        ("HPC", 3000, "plain", "class", ("precision >= 0.7",)),
        ("HPC", 1000, "plain", None, ("accuracy >= 0.95",)),
        ("HPC", 3000, "plain", "class", ("accuracy >= 0.9",)),
        ("HPC", 1000, "plain", "class", _BUDGET),
        ("HPC", 3000, "clustered", None, ("precision >= 0.8", "review_rate <= 0.5")),
        *(("flat", 3000, "plain", per, _PRECISE) for per in (None, "class")),
        ("flat", 400, "plain", "class", _PRECISE, 10),
        ("uneven", 4000, "timed", "class", ("accuracy >= 0.9",)),
        ("uneven", 3000, "plain", None, ("precision >= 0.9", "accuracy >= 0.95")),
        *(
            ("uneven", 4000, design, "class", _PRECISE)
            for design in ("plain", "clustered", "weighted", "stratified", "dropped")
        ),
    ],
    abstention_against_calls: [
        ("HPC", 3000, None, 0.85),
        ("HPC", 3000, "class", 0.7),
        ("uneven", 1000, "class", 0.9),
    ],
    abstention_expected: [
        ("HPC", 1000, "cost", (("review_cost", 0.3), ("per", "class"))),
        ("uneven", 1000, "precision", (("require", _PRECISE),)),
    ],
    abstention_capacity: [("HPC", 21, 300, "weekly", "class", 60)],
}
