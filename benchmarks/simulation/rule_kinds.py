"""Review zones, groups and capacities: whether each rule holds in the population that it came from.

Each function draws one sample and returns figures by name, as in `designs.py`. A miss is any
requirement that is broken, in any group that has thresholds of its own.
"""

import warnings
from functools import cache

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import expit, logit, ndtr

import cutline
from benchmarks.simulation.populations import REAL, TABLES, Population, fixed, population

FLAG, REVIEW, PASS = range(3)
COSTS = {"fp_cost": 4, "fn_cost": 10}
_NEW_PERIODS = 4000


@cache
def _real_groups(name, column):
    file, label, positive, score = REAL[name]
    table = pd.read_csv(TABLES / file).sort_values(score)
    keys = table["age"].clip(20, 69) // 10 if column == "age" else table[column]
    parts = [part for _, part in table.groupby(keys)]
    people = [
        Population(p[score].to_numpy(), (p[label] == positive).to_numpy(float)) for p in parts
    ]
    return people, np.array([len(each) for each in parts]) / len(table)


def _groups(people, by, rng):
    """Each group's population, and its share. `by` is a real table's column, or a number."""
    if isinstance(by, str):
        return _real_groups(people, by)
    if not isinstance(people, str) or people in REAL:
        return [fixed(people)] * by, np.full(by, 1 / by)
    # Groups of one shape that differ in size, positive rate, strength and calibration.
    made = [population(people, rng.uniform(0.15, 0.4), rng, (1.8, 3.2)) for _ in range(min(by, 8))]
    made = [Population(expit(logit(each.scores) + rng.normal(0, 0.5)), each.risks) for each in made]
    return [made[place % len(made)] for place in range(by)], rng.dirichlet(np.full(by, 8))


def _drawn(groups, shares, rows, design, rng):
    """Labels, scores, groups, and the options that say how they were drawn."""
    group, options = rng.choice(len(groups), rows, p=shares), {}
    place, luck = rng.random((2, rows))
    if design == "clustered":
        cluster = rng.integers(0, rows // 5, rows)
        shared = rng.normal(size=(2, rows // 5))[:, cluster]
        place, luck = ndtr(0.8 * shared + 0.6 * rng.normal(size=(2, rows)))
        group, options = group[cluster], {"cluster": cluster}
    elif design == "stratified":  # the top fifth of the scores is half of the sample
        is_top = np.arange(rows) % 2 == 0
        place = np.where(is_top, 0.8 + 0.2 * place, 0.8 * place)
        options = {"strata": is_top, "weights": np.where(is_top, 1.0, 4.0)}
    labels, scores = np.zeros(rows, bool), np.zeros(rows)
    for at, people in enumerate(groups):
        here = group == at
        labels[here], scores[here] = people.rows(place[here], luck[here])
    if design == "downsampled":
        kept = labels | (rng.random(rows) < 0.2)
        rate = shares @ [each.rate for each in groups]
        return labels[kept], scores[kept], group[kept], {"prevalence": rate}
    return labels, scores, group, options


def _zones(people, threshold, review_threshold=None):
    """The true shares of positives and of negatives that are flagged, reviewed and passed."""
    lower = threshold if review_threshold is None else review_threshold
    size = len(people.scores)
    cuts = np.r_[size, people.scores.searchsorted([threshold, lower]), 0]
    positives = -np.diff(np.r_[0, people.risks.cumsum()][cuts])
    return np.array([positives, -np.diff(cuts) - positives]).clip(0) / size


def _figures(zones, review_cost=0):
    (tp, rp, fn), (fp, rn, tn) = zones / zones.sum()
    with np.errstate(all="ignore"):
        return {
            "precision": tp / (tp + fp),
            "npv": tn / (tn + fn),
            "recall": (tp + rp) / (tp + rp + fn),
            "specificity": (tn + rn) / (tn + rn + fp),
            "accuracy": 1 - fp - fn,
            "f1": 2 * (tp + rp) / (2 * (tp + rp) + fp + fn),
            "flag_rate": tp + fp,
            "review_rate": rp + rn,
            "cost": COSTS["fp_cost"] * fp + COSTS["fn_cost"] * fn + review_cost * (rp + rn),
        }


def _breaks(figures, requirement):
    name, sign, target = requirement.split()
    return (figures[name] - float(target)) * (1 if sign == ">=" else -1) < -1e-12


def _is_budget(requirement):
    return requirement.startswith(("flag_rate", "review_rate"))


def _chosen(evaluation, **asked):
    try:
        return evaluation.choose(**asked)
    except cutline.NoThresholdError:
        return None


def rule_holds(rng, people, by, rows, design, require, asked=()):
    """`by` is 1 for no groups. `asked` holds further options of `choose`, as pairs."""
    asked, (groups, shares) = dict(asked), _groups(people, by, rng)
    labels, scores, group, options = _drawn(groups, shares, rows, design, rng)
    if by != 1:
        options["by"], asked["per"] = {"group": group}, "group"
    evaluation = cutline.evaluate(
        labels, scores, **options, **COSTS if "review_cost" in asked else {}
    )
    if not (choice := _chosen(evaluation, require=list(require), **asked)):
        return {"misses": False, "answers": False}
    rule, misses, overall = choice._choosing.bare_rule, False, 0
    for at, (each, share) in enumerate(zip(groups, shares, strict=True)):
        cut = rule.cut_for(at)
        zones = _zones(each, (cut or rule).threshold, (cut or rule).review_threshold)
        overall = overall + share * zones
        if cut or by == 1:
            misses |= any(_breaks(_figures(zones), r) for r in require if not _is_budget(r))
    misses |= any(_breaks(_figures(overall), each) for each in filter(_is_budget, require))
    return {"misses": misses, "answers": True}


def many_small_groups(rng, groups, high_rows, low_rows):
    """High scores are right 89% of the time in each, so any threshold of its own is a miss."""
    is_high = np.tile(np.arange(high_rows + low_rows) < high_rows, groups)
    labels, group = (
        rng.random(len(is_high)) < 0.89 * is_high,
        np.arange(groups).repeat(high_rows + low_rows),
    )
    evaluation = cutline.evaluate(labels, is_high * 0.9, by={"group": group})
    try:
        return {"misses": bool(_chosen(evaluation, require="precision >= 0.9", per="group"))}
    except cutline.InputError:  # every group is too small
        return {"misses": False}


def zone_against_others(rng, people, rows, precision, npv):
    """The share reviewed, which is all where no zone is found: by Cutline and by other means."""
    (each,), shares = _groups(people, 1, rng)
    labels, scores, *_ = _drawn([each], shares, rows, "plain", rng)
    require = [f"precision >= {precision}", f"npv >= {npv}"]
    zone = _chosen(cutline.evaluate(labels, scores), require=require, review=True)
    halved = cutline.evaluate(labels, scores, confidence=0.975)
    apart = [_chosen(halved, require=requirement) for requirement in require]
    found = {
        "reviewed": zone and (zone.threshold, zone.review_threshold),
        "by two calls": all(apart) and (apart[0].threshold, min(c.threshold for c in apart)),
        "by MAPIE": _mapie_zone(labels, scores, precision, npv),
    }
    return {
        name: _figures(_zones(each, *ends))["review_rate"] if ends else 1
        for name, ends in found.items()
    }


def _mapie_zone(labels, scores, precision, npv):
    """MAPIE controls one threshold at a time here, each with half of the risk."""
    upper = _mapie(labels, scores, precision, 0.975)
    lower = _mapie(~labels, 1 - scores, npv, 0.975)
    return None not in (upper, lower) and (upper, min(np.nextafter(1 - lower, 1), upper))


def _mapie(labels, scores, precision, confidence):
    from mapie.risk_control import BinaryClassificationController

    control = BinaryClassificationController(
        lambda x: np.c_[1 - x[:, 0], x[:, 0]], "precision", precision, confidence_level=confidence
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        control.calibrate(scores[:, None], labels.astype(int))
    return control.best_predict_param


def groups_against_others(rng, people, by, rows, precision):
    """The recall that is kept, which is none where no threshold is found."""
    groups, shares = _groups(people, by, rng)
    labels, scores, group, _ = _drawn(groups, shares, rows, "plain", rng)
    require, confidence = f"precision >= {precision}", 1 - 0.05 / len(groups)
    choice = _chosen(cutline.evaluate(labels, scores, by={"g": group}), require=require, per="g")
    found = dict.fromkeys(("recall kept", "separate calls kept", "MAPIE kept"), 0)
    for at, (each, share) in enumerate(zip(groups, shares, strict=True)):
        own = labels[group == at], scores[group == at]
        alone = _chosen(cutline.evaluate(*own, confidence=confidence), require=require)
        thresholds = (
            choice and (choice.rule.cut_for(at) or choice).threshold,
            alone and alone.threshold,
            _mapie(*own, precision, confidence),
        )
        for name, threshold in zip(found, thresholds, strict=True):
            found[name] = found[name] + share * _zones(
                each, np.inf if threshold is None else threshold
            )
    return {name: _figures(zones)["recall"] for name, zones in found.items()}


def rule_expected(rng, people, by, rows, design, name, require=(), asked=()):
    """How far a figure on the choosing rows, and as expected on new data, is from the truth."""
    asked, (groups, shares) = dict(asked), _groups(people, by, rng)
    labels, scores, group, options = _drawn(groups, shares, rows, design, rng)
    if by != 1:
        options["by"], asked["per"] = {"group": group}, "group"
    evaluation = cutline.evaluate(labels, scores, **options, **COSTS if name == "cost" else {})
    if not (choice := _chosen(evaluation, require=list(require), **asked)):
        return {}
    cuts = [choice.rule.cut_for(at) or choice for at in range(len(groups))]
    zones = [_zones(p, c.threshold, c.review_threshold) for p, c in zip(groups, cuts, strict=True)]
    truth = _figures(np.tensordot(shares, zones, 1), asked.get("review_cost", 0))[name]
    expected = choice.expected[name]
    return {
        "observed error": choice.observed[name] - truth,
        "expected error": expected.value - truth,
        "covered": expected.low <= truth <= expected.high,
    }


def zone_intervals(rng, people, rows, design):
    """For a rule that was fixed beforehand."""
    (each,), shares = _groups(people, 1, rng)
    labels, scores, _, options = _drawn([each], shares, rows, design, rng)
    upper, lower = each.scores[each.kinds([1 - 0.6 * each.rate, 1 - 1.5 * each.rate])].tolist()
    rule = cutline.Rule(upper, review_threshold=lower, context={"review_cost": 1})
    evaluation = cutline.evaluate(labels, scores, rule=rule, **options, **COSTS)
    zones = _zones(each, upper, lower)
    truth, middle = _figures(zones, 1), evaluation.zones.rows()[REVIEW]
    found = {}
    for name in ("review_rate", "f1", "cost"):
        estimate = evaluation.interval(name)
        found[name] = estimate.low <= truth[name] <= estimate.high
    shares = zones[:, REVIEW] / zones.sum(1)
    for name, true in (
        ("positive_share", zones[0, REVIEW] / zones[:, REVIEW].sum()),
        ("likelihood_ratio", shares[0] / shares[1]),
    ):
        found[name] = middle[f"{name}_low"] <= true <= middle[f"{name}_high"]
    return found


def _volumes(kind, periods, rows, rng):
    """The rows in each of these periods."""
    shocks = rng.normal(size=periods + 100)
    factor = {
        "steady": lambda: np.ones(periods),
        "weekly": lambda: (
            np.where(np.arange(periods) % 7 < 5, 1.15, 0.6) * np.exp(0.05 * shocks[100:])
        ),
        "skewed": lambda: np.exp(0.3 * shocks[100:]),
        "alike": lambda: np.exp(0.15 * lfilter([1], [1, -0.7], shocks * 0.51**0.5)[100:]),
        "bursts": lambda: np.where(rng.random(periods) < 0.08, 1.6, 1.0),
    }[kind]()
    return rng.poisson(rows * factor)


def capacity_holds(rng, people, by, periods, rows_each, volume, design, capacity, asked=()):
    """The promise is on "overflow". A rule is "often full" if over 5% of new periods overflow."""
    asked, (groups, shares) = dict(asked), _groups(people, by, rng)
    day = np.arange(periods).repeat(_volumes(volume, periods, rows_each, rng))
    labels, scores, group, _ = _drawn(groups, shares, len(day), "plain", rng)
    kept, options = np.ones(len(day), bool), dict(COSTS) if "review_cost" in asked else {}
    if design == "downsampled":
        kept, options["prevalence"] = labels | (rng.random(len(day)) < 0.2), labels.mean()
    if by != 1:
        options["by"], asked["per"] = {"group": group[kept]}, "group"
    evaluation = cutline.evaluate(labels[kept], scores[kept], time=day[kept], **options)
    if not (choice := _chosen(evaluation, capacity=capacity, **asked)):
        return {"answers": False}
    rule = choice._choosing.bare_rule
    cuts = [rule.cut_for(at) or rule for at in range(len(groups))]
    zones = [_zones(p, c.threshold, c.review_threshold) for p, c in zip(groups, cuts, strict=True)]
    rate = np.tensordot(shares, zones, 1)[:, REVIEW if asked.get("review") else FLAG].sum()
    loads = rng.binomial(_volumes(volume, _NEW_PERIODS, rows_each, rng), rate)
    return {
        "often full": np.mean(loads > capacity) > 0.05,
        "answers": True,
        "overflow": np.mean(loads > capacity),
        "stated overflow": choice.capacity["overflow"],
        "capacity used": loads.mean() / capacity,
    }


_BOTH, _ZONE = ("precision >= 0.9", "npv >= 0.95"), (("review", True),)
_PRICED = (*_ZONE, ("review_cost", 1))
_RARE = (0.03, 2.5)
CASES = {
    rule_holds: [
        *(
            (shape, 1, 2000, "plain", _BOTH, _ZONE)
            for shape in ("binormal", "flat", "non-monotone", "tied")
        ),
        *(
            ("binormal", 1, 4000, design, _BOTH, _ZONE)
            for design in ("clustered", "stratified", "downsampled")
        ),
        ("census", 1, 3000, "plain", ("precision >= 0.85", "npv >= 0.95"), _ZONE),
        ("TACRED", 1, 20_000, "plain", ("precision >= 0.7", "recall >= 0.9"), _ZONE),
        ("NHANES", 1, 400, "plain", ("recall >= 0.9", "specificity >= 0.9"), _ZONE),
        ("binormal", 1, 500, "plain", ("accuracy >= 0.97",), _ZONE),
        ("skewed", 1, 20_000, "plain", ("f1 >= 0.9",), _ZONE),
        ("census", 1, 2000, "clustered", ("accuracy >= 0.9",), _ZONE),
        ("OntoNotes", 1, 5000, "plain", ("accuracy >= 0.995",), _ZONE),
        ("census", 1, 2000, "plain", ("review_rate <= 0.2",), _ZONE),
        ("NHANES", 1, 5000, "downsampled", ("review_rate <= 0.1",), _PRICED),
        *((shape, 5, 8000, "plain", ("precision >= 0.9",)) for shape in ("binormal", "flat")),
        ("binormal", 20, 6000, "plain", ("recall >= 0.8",)),
        ("binormal", 4, 8000, "clustered", ("recall >= 0.8",)),
        ("census", "age", 8000, "plain", ("precision >= 0.8",)),
        ("census", "age", 10_000, "stratified", ("precision >= 0.8", "npv >= 0.8"), _ZONE),
        ("NHANES", "Gender", 2000, "plain", ("recall >= 0.9", "specificity >= 0.9"), _ZONE),
        ("binormal", 4, 4000, "plain", ("accuracy >= 0.97",), _ZONE),
        ("census", "age", 5000, "plain", ("precision >= 0.75", "flag_rate <= 0.3")),
        ("binormal", 40, 8000, "plain", ("flag_rate <= 0.2",)),
        (_RARE, 12, 40_000, "downsampled", ("flag_rate <= 0.03",)),
        ("binormal", 8, 10_000, "downsampled", ("review_rate <= 0.05",), _PRICED),
        ("binormal", 8, 4000, "stratified", ("flag_rate <= 0.2",)),
    ],
    many_small_groups: [(30, 40, 20), (200, 90, 30)],
    capacity_holds: [
        *(
            ("binormal", 1, 21, 500, kind, "plain", 60)
            for kind in ("steady", "weekly", "skewed", "alike", "bursts")
        ),
        ("binormal", 1, 7, 500, "skewed", "plain", 60),
        ("census", 1, 90, 200, "bursts", "plain", 30, _ZONE),
        ("TACRED", 1, 30, 2000, "weekly", "downsampled", 50),
        ("census", "age", 21, 500, "steady", "downsampled", 50, _PRICED),
    ],
    zone_against_others: [
        ("binormal", 2000, 0.9, 0.95),
        ("census", 3000, 0.85, 0.95),
        ("OntoNotes", 10_000, 0.7, 0.995),
    ],
    groups_against_others: [
        ("binormal", 5, 8000, 0.9),
        ("census", "age", 8000, 0.8),
        ("census", "sex", 2000, 0.8),
    ],
    rule_expected: [
        ("binormal", 1, 500, "plain", "cost", (), _PRICED),
        ("binormal", 10, 2000, "plain", "cost"),
        ("census", "age", 1000, "plain", "f1"),
        ("binormal", 40, 8000, "plain", "recall", ("flag_rate <= 0.2",)),
        ("binormal", 4, 10_000, "downsampled", "cost", (), _PRICED),
        ("binormal", 1, 1000, "plain", "review_rate", _BOTH, _ZONE),
    ],
    zone_intervals: [
        *(
            ("binormal", 1000, design)
            for design in ("plain", "clustered", "stratified", "downsampled")
        ),
        ("NHANES", 300, "plain"),
        ("TACRED", 5000, "plain"),
    ],
}
