"""Partly labelled tables: how often intervals cover, and how often a verdict is wrong.

Each repeat draws a pool from a population, and labels some of its rows by their scores alone.
"""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

import cutline
from benchmarks.simulation.populations import TABLES, Population, fixed, population

METRICS = ("prevalence", "precision", "recall", "accuracy", "f1", "roc_auc", "brier")


def _smooth(place, _):
    return 0.03 + place**3


def _steep(place, _):
    return np.exp(6 * place)


# The odds of a label, from a row's place among the scores (0 to 1) and the threshold's.
PATTERNS = {
    "random": lambda place, _: np.ones(len(place)),
    "flagged only": lambda place, cut: (place >= cut) * 1.0,
    "other step": lambda place, cut: np.where(place >= 1 - (1 - cut) * 0.6, 12, 1),
    "smooth": _smooth,
    "steep": _steep,
    "unsure rows": lambda place, cut: 0.05 + np.exp(-(((place - cut) / 0.05) ** 2)),
    # With 400 labels, these are seen in some samples and missed in others.
    "faint slope": lambda place, _: np.exp(0.4 * place),
    "faint step": lambda place, cut: np.where(place >= 1 - (1 - cut) * 0.4, 1.5, 1),
    "faint dip": lambda place, cut: np.where(abs(place - cut) < 0.08, 0.6, 1),
}


@cache
def people_of(name):
    if name == "judge":
        table = pd.read_csv(TABLES / "xstest_judge.csv").sort_values("judge")
        return Population(table.judge.to_numpy(float), table.human.to_numpy(float))
    if isinstance(name, tuple) and isinstance(name[0], str):
        return population(*name, np.random.default_rng(1))
    return fixed(name)


@cache
def truth_of(name):
    """A threshold that flags about as many rows as are positive, and the metrics there."""
    people = people_of(name)
    threshold = people.scores[people.kinds(1 - people.rate)]
    if threshold == people.scores[0]:
        threshold = people.scores[people.scores > threshold][0]
    with np.errstate(all="ignore"):
        return threshold, {"prevalence": people.rate, **people.at(threshold), **people.curves()}


def table(rng, name, pattern, labels, rows):
    """A pool's labels, with NaN for none, and its scores. About so many `labels` are drawn."""
    people, (threshold, true) = people_of(name), truth_of(name)
    truth, scores = people.rows(*rng.random((2, rows)))
    place, cut = people.scores.searchsorted(scores) / len(people.scores), 1 - true["flag_rate"]
    if pattern == "all flagged":
        chance = np.where(scores >= threshold, 1, labels / rows)
    elif pattern == "top and random":
        chance = np.where(scores >= np.sort(scores)[-labels // 2], 1, labels / 2 / rows)
    else:
        odds = PATTERNS[pattern](place, cut - 1e-9)
        chance = odds * labels / odds.sum()
    return np.where(rng.random(rows) < chance, truth, np.nan), scores


def evaluated(rng, name, pattern, labels, rows):
    drawn = table(rng, name, pattern, labels, rows)
    return cutline.evaluate(*drawn, threshold=truth_of(name)[0], partly_labelled=True)


def coverage(rng, name, pattern, labels, rows=20_000):
    """Bounds with no value count apart, as they cover far more often than asked."""
    ev, true = evaluated(rng, name, pattern, labels, rows), truth_of(name)[1]
    found, bounds = {}, []
    for metric in METRICS:
        value, low, high, _ = ev.interval(metric)
        if value == value:
            found[metric] = low <= true[metric] <= high
        elif low == low:
            bounds.append(low <= true[metric] <= high)
    return found | {"only bounds": bool(bounds)} | ({"they hold": all(bounds)} if bounds else {})


def checks(rng, name, pattern, labels, rows=20_000):
    """Each target is the true value, so a pass and a failure are each wrong by a hair."""
    ev, true = evaluated(rng, name, pattern, labels, rows), truth_of(name)[1]
    found = {}
    for metric in ("prevalence", "precision", "recall", "accuracy", "roc_auc"):
        status = cutline.check(ev, f"{metric} >= {true[metric]:.9f}").status
        found |= {f"{metric} {each}": status == each for each in ("passed", "failed")}
    return found


def choices(rng, name, pattern, labels, metric, target, rows=20_000):
    people = people_of(name)
    try:
        choice = evaluated(rng, name, pattern, labels, rows).choose(require=f"{metric} >= {target}")
    except cutline.CutlineError:
        return {"misses": False, "answers": False}
    return {"misses": people.at(choice.threshold)[metric] < target, "answers": True}


def slices(rng, name, pattern, labels, size, rows=20_000):
    """Slices that are all alike, so that any finding or difference is false."""
    drawn, groups = table(rng, name, pattern, labels, rows), rng.integers(0, size, rows)
    ev = cutline.evaluate(*drawn, threshold=truth_of(name)[0], by=groups, partly_labelled=True)
    codes = {each.code for each in ev.findings}
    found = {"finding": bool(codes & {"slice_worse", "labels_follow_slices"})}
    low, high = tuple(ev.slices[0].interval("recall"))[1:3]
    return found | {"recall covered": low <= truth_of(name)[1]["recall"] <= high}


def models(rng, labels, rows=20_000):
    """Two equally good models. The first one's flags, or either's, are labelled more often."""
    truth = rng.random(rows) < 0.2
    scores = expit(rng.normal(size=(2, rows)) + rng.normal(size=rows) + 2.5 * truth - 2.5)
    odds = np.where((scores[: rng.integers(1, 3)] >= 0.5).any(0), 8, 1)
    given = np.where(rng.random(rows) < odds * labels / odds.sum(), truth, np.nan)
    named = dict(zip("ab", scores, strict=True))
    try:
        found = cutline.compare(given, named, metrics=["auc", "f1"], partly_labelled=True).to_dict()
    except cutline.InputError:  # by luck, some range has no label
        return {}
    return {f"{each['metric']} differs": each["p"] < 0.05 for each in found["differences"]}


def classes(rng, _, labels, rows=20_000):
    """The four classes of the HPC table, with the rarer predictions labelled more often."""
    every = _hpc()
    pool = every.iloc[rng.integers(0, len(every), rows)]
    odds = np.where(pool.pred == "VF", 1, 4)
    given = pool.obs.where(rng.random(rows) < odds * labels / odds.sum())
    ev = cutline.evaluate(given.to_numpy(), predicted=pool.pred.to_numpy(), partly_labelled=True)
    recalls = (every.obs == every.pred).groupby(every.obs).mean()
    true = {"accuracy": (every.obs == every.pred).mean(), "balanced_accuracy": recalls.mean()}
    return {m: ev.interval(m).low <= each <= ev.interval(m).high for m, each in true.items()}


@cache
def _hpc():
    return pd.read_csv(TABLES / "hpc_cv.csv")


def judge(rng, name, labels, rows=20_000):
    """The true rate behind a model judge, beside the labels alone and ppi_py if it is installed."""
    truth, verdicts = people_of(name).rows(*rng.random((2, rows)))
    known, rest = slice(labels), slice(labels, None)
    given = np.where(np.arange(rows) < labels, truth, np.nan)
    ours = cutline.evaluate(given, verdicts, partly_labelled=True)
    alone = cutline.evaluate(truth[known], verdicts[known])
    ends = {
        way: tuple(ev.interval("prevalence"))[1:3]
        for way, ev in (("Cutline", ours), ("alone", alone))
    }
    if ppi_mean_ci := _ppi():
        found = ppi_mean_ci(truth[known] * 1.0, verdicts[known], verdicts[rest], alpha=0.05)
        ends["ppi_py"] = np.ravel(found)
    rate, figures = people_of(name).rate, {}
    for way, (low, high) in ends.items():
        figures |= {f"{way} covers": low <= rate <= high, f"{way} spans": high - low}
    return figures


@cache
def _ppi():
    try:
        from ppi_py import ppi_mean_ci
    except ImportError:
        return None
    return ppi_mean_ci


COMMON, RARE = (0.3, 1.5), (0.01, 3)
TIED, FLAT, NON_MONOTONE = ("tied", 0.2), ("flat", 0.2), ("non-monotone", 0.2)
_SAMPLED = [
    *((COMMON, pattern, 400) for pattern in (*PATTERNS, "top and random")),
    (COMMON, "all flagged", 100),
    (COMMON, "random", 40),
    (COMMON, "random", 400, 800),
    (COMMON, "smooth", 4000),
    (TIED, "smooth", 400),
    (NON_MONOTONE, "other step", 400),
    (RARE, "random", 3000),
    (RARE, "steep", 1000),
    (RARE, "all flagged", 1000),
]
_REAL = [
    ("judge", "random", 200),
    ("judge", "all flagged", 100),
    ("census", "random", 300),
    ("census", "steep", 600),
    ("census", "unsure rows", 600),
    ("TACRED", "random", 2000),
    ("TACRED", "all flagged", 100),
    ("TACRED", "smooth", 1500),
    ("OntoNotes", "top and random", 1000),
    ("OntoNotes", "other step", 1500),
    ("OntoNotes", "flagged only", 200),
]
CASES = {
    judge: [("judge", 200), ("judge", 50), ("judge", 1000)],
    coverage: _SAMPLED + _REAL,
    checks: [*_SAMPLED[:11], *_SAMPLED[-2:], *_REAL],
    slices: [
        (COMMON, "random", 400, 5),
        ((0.2, 2.5), "all flagged", 100, 4),
        ("judge", "random", 200, 5),
    ],
    models: [(400,), (2000,)],
    classes: [("HPC", 300)],
    choices: [
        (COMMON, "random", 600, "precision", 0.7),
        (COMMON, "steep", 600, "recall", 0.8),
        (COMMON, "all flagged", 100, "precision", 0.55),
        (COMMON, "all flagged", 100, "recall", 0.8),
        (COMMON, "smooth", 600, "f1", 0.58),
        (COMMON, "faint step", 400, "precision", 0.65),
        (COMMON, "faint dip", 400, "npv", 0.88),
        (COMMON, "faint dip", 400, "recall", 0.6),
        (COMMON, "faint slope", 400, "recall", 0.8),
        (FLAT, "smooth", 2000, "precision", 0.9),
        (FLAT, "flagged only", 1000, "precision", 0.9),
        (NON_MONOTONE, "other step", 1000, "precision", 0.7),
        (TIED, "smooth", 600, "precision", 0.5),
        ("census", "unsure rows", 600, "precision", 0.8),
        ("census", "smooth", 600, "npv", 0.9),
        ("TACRED", "top and random", 800, "precision", 0.8),
        ("TACRED", "all flagged", 500, "recall", 0.6),
        ("OntoNotes", "flagged only", 300, "precision", 0.8),
        ("OntoNotes", "steep", 1500, "recall", 0.8),
    ],
}
