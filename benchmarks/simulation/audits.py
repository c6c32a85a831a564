"""Audits: how often a guarantee or a verdict is wrong, and what the labels bought.

Each repeat draws a pool from a population, and a row's label is revealed when it is asked for.
"""

from functools import cache

import numpy as np

import cutline
from benchmarks.simulation.partly import people_of, truth_of
from benchmarks.simulation.populations import GRID, Population, fixed

_PLACES = (np.arange(GRID) + 0.5) / GRID
_JUST_SHORT = 0.795  # of the precision that is asked for below


def _shaped(top, elsewhere, share=0.03, scores=_PLACES):
    return Population(scores, np.where(1 - share < _PLACES, top, elsewhere))


# Built to tempt a wrong guarantee of `precision >= 0.8`, or of the recall or npv in `CASES`.
HARD = {
    "flat": lambda: _shaped(_JUST_SHORT, 0.002),
    "flat after a pure top": lambda: _shaped(np.where(_PLACES > 0.9995, 1, 0.785), 0.002),
    "wrong at the top": lambda: _shaped(np.where(_PLACES > 0.997, 0.2, 0.86), 0.002),
    "in waves": lambda: _shaped(_JUST_SHORT + 0.2 * np.sin(_PLACES * 900 - 1), 0.002),
    "five scores": lambda: Population(
        np.digitize(_PLACES, [0.6, 0.9, 0.97, 0.99]) / 4,
        np.array([0.001, 0.02, 0.3, 0.73, 0.93])[np.digitize(_PLACES, [0.6, 0.9, 0.97, 0.99])],
    ),
    "one score": lambda: _shaped(_JUST_SHORT, _JUST_SHORT, scores=np.full(GRID, 0.5)),
    "useless": lambda: _shaped(_JUST_SHORT, _JUST_SHORT),
    "useless and rare": lambda: _shaped(0.02, 0.02),
    "reversed": lambda: Population(_PLACES, fixed((0.2, 1.8)).risks[::-1]),
    "positives at the bottom": lambda: _shaped(0.9, np.where(_PLACES < 0.022, 0.95, 0), 0.2),
    "positives everywhere": lambda: _shaped(0.95, 0.051, 0.25),
}


@cache
def people_named(name):
    return HARD[name]() if name in HARD else people_of(name)


def audited(rng, name, rows, **options):
    """The result or None, the labels that were asked for, and the pool."""
    labels, scores = people_named(name).rows(*rng.random((2, rows)))
    asked = []

    def ask(numbers):
        asked.extend(numbers)
        return labels[numbers]

    try:
        seed = int(rng.integers(2**31))
        found = cutline.audit(scores, label=ask, seed=seed, notify=len, **options)
    except cutline.NoThresholdError:
        found = None
    return found, len(asked), (labels, scores)


def true_figures(people, rule):
    """A reviewed row counts as decided rightly."""
    upper = people.at(rule.threshold)
    if rule.review_threshold is None:
        return upper
    lower, rate = people.at(rule.review_threshold), people.rate
    errors = upper["fpr"] * (1 - rate) + (1 - lower["recall"]) * rate
    reviewed = lower["flag_rate"] - upper["flag_rate"]
    of_passes = {name: lower[name] for name in ("recall", "npv")}
    return upper | of_passes | {"accuracy": 1 - errors, "review_rate": reviewed}


def meets(figures, require):
    """For text such as "precision >= 0.8, fpr <= 0.01"."""
    met = True
    for name, sign, target in map(str.split, require.split(", ")):
        margin = figures[name] - float(target)
        met = met & ((margin if sign == ">=" else -margin) >= -1e-12)
    return met


def share_kept(people, rule, require):
    """Of the best value of its goal among the thresholds that truly meet the requirements.

    With a review zone, the share of rows that it decides. No rule keeps nothing.
    """
    if rule is None:
        return 0.0
    true, every = true_figures(people, rule), people.at_every_cut
    if "review_rate" in true:
        return 1 - true["review_rate"]
    best = every[rule.goal["metric"]][meets(every, require)].max(initial=0)
    return min(true[rule.goal["metric"]] / best, 1) if best else 0.0


def guarantee(rng, name, require, budget=400, rows=20_000, review=False, rounds=4):
    """Beside `choose` on as many random labels."""
    people = people_named(name)
    found, used, (labels, scores) = audited(
        rng, name, rows, require=require, budget=budget, review=review, rounds=rounds
    )
    rule = found and found.rule
    try:
        at_random = cutline.evaluate(labels[:budget], scores[:budget])
        plain = at_random.choose(require=require, review=review).rule
    except cutline.CutlineError:
        plain = None
    return {
        "misses": rule is not None and not meets(true_figures(people, rule), require),
        "answers": rule is not None,
        "budget spent": used / budget,
        "kept": share_kept(people, rule, require),
        "random labels kept": share_kept(people, plain, require),
    }


def verdict(rng, name, metric, budget=400, rows=20_000):
    """A rule is tested against its own true value, so that "passed" is as good as wrong.

    So is "failed". Each must come in at most 5% of runs.
    """
    threshold, true = truth_of(name)
    rule = cutline.Rule(float(threshold))
    found = audited(
        rng, name, rows, rule=rule, require=f"{metric} >= {true[metric]}", budget=budget
    )
    statuses = {status: found[0].status == status for status in ("passed", "failed")}
    return statuses | _coverage(found[0], true, ("precision", "recall", "prevalence"))


def _coverage(found, true, names):
    intervals = {name: found.interval(name) for name in names}
    return {
        f"{name} covered": each.low <= true[name] <= each.high for name, each in intervals.items()
    }


def true_rate(rng, name, budget, rows=20_000):
    """With no requirement, beside as many random labels in a partly labelled table."""
    found, _, (labels, scores) = audited(rng, name, rows, budget=budget)
    given = np.where(np.arange(rows) < budget, labels, np.nan)
    ours = found.interval("prevalence")
    plain = cutline.evaluate(given, scores, partly_labelled=True).interval("prevalence")
    return _coverage(found, {"prevalence": people_named(name).rate}, ["prevalence"]) | {
        "it spans": ours.high - ours.low,
        "with random labels it spans": plain.high - plain.low,
    }


PRECISION = "precision >= 0.8"
COMMON, RARE = (0.3, 2.5), (0.02, 3)
CASES = {
    guarantee: [
        *((name, PRECISION) for name in list(HARD)[:9]),
        ("flat", PRECISION, 400, 20_000, False, 1),
        ("flat", PRECISION, 400, 20_000, False, 8),
        ("flat", PRECISION, 400, 3000),
        ("TACRED", PRECISION, 400, 3000),
        ("positives everywhere", "npv >= 0.95"),
        ("positives everywhere", "recall >= 0.9"),
        ("positives at the bottom", "recall >= 0.9"),
        ("flat", "fpr <= 0.005"),
        ("useless", "accuracy >= 0.8"),
        ("flat", "precision >= 0.8, recall >= 0.3"),
        ("census", "recall >= 0.9"),
        ("census", "accuracy >= 0.78"),
        ("TACRED", "recall >= 0.8", 1000),
        ((0.05, 2.8), "recall >= 0.6, flag_rate <= 0.08"),
        ("OntoNotes", "fpr <= 0.01"),
        ("NHANES", "npv >= 0.95"),
        (RARE, "precision >= 0.7, flag_rate <= 0.01"),
        (COMMON, "precision >= 0.9, npv >= 0.95", 400, 20_000, True),
        (RARE, "precision >= 0.8, npv >= 0.98", 600, 20_000, True),
        (COMMON, "precision >= 0.9, recall >= 0.95", 400, 20_000, True),
        ("census", "accuracy >= 0.95", 400, 20_000, True),
    ],
    verdict: [
        ("TACRED", "precision"),
        ("TACRED", "recall", 1000),
        ("census", "recall"),
        ("NHANES", "accuracy"),
        ("census", "precision", 400, 1000),
    ],
    true_rate: [("judge", 200), ("census", 200), ("NHANES", 400), ("TACRED", 400)],
}
