"""Planned studies, carried out: do they get their widths and their guarantees?"""

from functools import cache

import cutline
from benchmarks.simulation.score_shapes import auc_of, cohort, cut_for, rates_at, shaped

_plan = cache(cutline.plan)


def _study(rng, people, rows, rate, cut=None):
    return cutline.evaluate(*cohort(people, rows, rate, rng), threshold=cut, positive=True)


def _widths(rng, people, plan, rate, cut=None):
    (aim,) = plan.to_dict()["widths"]

    def is_met(rows):
        found = _study(rng, people, rows, rate, cut).interval(aim["metric"])
        return found.high - found.low <= aim["width"]

    by_textbook = is_met(max(aim["textbook_rows"].values()))
    return {"planned": plan.chance, "met": is_met(plan.rows), "met by textbook": by_textbook}


def sensitivity_width(rng, sensitivity, width, rate):
    people = shaped("skewed", 0.85)
    cut = cut_for(people, sensitivity)
    plan = _plan(sensitivity=rates_at(people, cut)[0], width=width, prevalence=rate)
    return _widths(rng, people, plan, rate, cut)


def auc_width(rng, shape, auc, width, rate, assumed=None):
    people = shaped(shape, auc)
    plan = _plan(auc=auc_of(people), width=width, prevalence=rate, shape=assumed)
    return _widths(rng, people, plan, rate)


def requirements(rng, shape, auc, sensitivity, rate, slack, chooses, assumed=None):
    """Each metric in `slack` is required to be within so much of its true value."""
    people = shaped(shape, auc)
    cut = cut_for(people, sensitivity)
    hit, clear = rates_at(people, cut)
    tp, fp = hit * rate, (1 - clear) * (1 - rate)
    expected = {"sensitivity": hit, "specificity": clear}
    expected |= {"auc": auc_of(people)} if "auc" in dict(slack) else {}
    truth = expected | {"precision": tp / (tp + fp), "f1": 2 * tp / (tp + fp + rate)}
    require = tuple(f"{name} >= {truth[name] - gap:.3f}" for name, gap in slack)
    plan = _plan(**expected, prevalence=rate, require=require, choose=chooses, shape=assumed)
    study = _study(rng, people, plan.rows, rate, cut)
    try:
        is_met = bool(study.choose(require=require) if chooses else cutline.check(study, require))
    except cutline.NoThresholdError:
        is_met = False
    return {"planned": plan.chance, "met": is_met}


_BOTH = (("sensitivity", 0.07), ("specificity", 0.07))
CASES = {
    sensitivity_width: [(0.9, 0.1, 0.2), (0.97, 0.1, 0.05), (0.7, 0.2, 0.02)],
    auc_width: [
        ("binormal", 0.8, 0.1, 0.2, "binormal"),
        ("binormal", 0.8, 0.1, 0.2),
        ("wide positives", 0.8, 0.1, 0.1),
        ("wide positives", 0.95, 0.06, 0.1),
        ("wide negatives", 0.9, 0.1, 0.7),
        ("wide negatives", 0.75, 0.15, 0.5),
        ("skewed", 0.85, 0.1, 0.2),
        ("ratings", 0.85, 0.1, 0.3),
        ("NHANES", None, 0.1, 0.14),
        ("TACRED", None, 0.04, 0.024),
    ],
    requirements: [
        ("skewed", 0.85, 0.9, 0.2, (("sensitivity", 0.05),), False),
        ("ratings", 0.85, 0.8, 0.3, _BOTH, False),
        ("NHANES", None, 0.8, 0.14, (("f1", 0.07),), False),
        ("wide positives", 0.85, 0.8, 0.2, (("auc", 0.05),), False),
        ("ratings", 0.85, 0.8, 0.3, _BOTH, True),
        ("wide positives", 0.85, 0.8, 0.3, _BOTH, True),
        ("binormal", 0.85, 0.8, 0.3, _BOTH, True, "binormal"),
        ("ratings", 0.9, 0.5, 0.3, (("precision", 0.08),), True),
        ("census", None, 0.7, 0.45, (("precision", 0.05), ("sensitivity", 0.1)), True),
        ("binormal", 0.9, 0.75, 0.3, (("f1", 0.07),), True, "binormal"),
    ],
}
