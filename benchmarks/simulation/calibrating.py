"""Calibration's intervals, checks and recalibration: `python -m benchmarks.simulation.calibrating`.

True values come from the population itself, by SciPy's optimiser and none of Cutline's code.
"""

import sys
from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit, ndtr

import cutline
from benchmarks.simulation.populations import REAL, Population, fixed
from benchmarks.timing import print_table

# What a model makes of the true log-odds.
FAULTS = {
    "calibrated": lambda x: x,
    "nearly": lambda x: 1.05 * x + 0.1,
    "too sure": lambda x: 1.4 * x,
    "too high": lambda x: x + 0.7,
    "bent": lambda x: x + 0.6 * np.logaddexp(0, 2 * (x + 1)) / 2 - 0.3,
}


@cache
def people_of(name):
    """A real table, or (positive rate, gap between the classes, fault)."""
    if name in REAL:
        return fixed(name)
    risks = fixed(name[:2]).risks
    return Population(expit(FAULTS[name[2]](logit(risks))), risks)


def evaluated(people, rows, design, rng):
    """An evaluation of rows that were drawn under this design."""
    places, luck = rng.random((2, rows))
    options = {}
    if design == "clusters":
        cluster = rng.integers(0, rows // 5, rows)
        shared = rng.normal(size=(2, rows // 5))[:, cluster]
        # A real table's risks are 0 or 1, so there the scores alone make a cluster's rows alike.
        places, luck = ndtr(0.7 * shared + 0.51**0.5 * rng.normal(size=(2, rows)))
        options = {"cluster": cluster}
    elif design == "time":
        day = np.arange(rows) * 200 // rows
        luck = ndtr(0.3 * rng.normal(size=200)[day] + 0.91**0.5 * rng.normal(size=rows))
        options = {"time": day}
    elif design in ("weights", "strata"):  # the top fifth gives half of the rows
        top = np.arange(rows) < rows // 2 if design == "strata" else rng.random(rows) < 0.5
        places = np.where(top, 0.8 + 0.2 * places, 0.8 * places)
        options = {"weights": np.where(top, 1.0, 4.0)} | (
            {"strata": top} if design == "strata" else {}
        )
    elif design == "prevalence":
        drawn = people.by_class(rows // 3, rows - rows // 3, rng)
        return cutline.evaluate(*drawn, prevalence=people.rate)
    labels, scores = people.rows(places, luck)
    if design == "partly labelled":
        labels = np.where(rng.random(rows) < 0.15 + 0.5 * places**2, labels, np.nan)
        options = {"partly_labelled": True}
    return cutline.evaluate(labels, scores, positive=1, **options)


def _fitted(terms, offset, risks, weights):
    scales = np.abs(terms).mean(1)
    terms = terms / scales[:, None]

    def loss(values):
        linear = values @ terms + offset
        return weights @ (np.logaddexp(0, linear) - risks * linear), terms @ (
            weights * (expit(linear) - risks)
        )

    def curvature(values):
        fitted = expit(values @ terms + offset)
        return (terms * (weights * fitted * (1 - fitted))) @ terms.T

    start = np.zeros(len(terms))
    return (
        minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=1e-9).x / scales
    )


@cache
def _condensed(name):
    """The log-odds, risks and shares of runs of neighbouring cases, short of certainty."""
    people = people_of(name)
    inside = (people.scores > 0) & (people.scores < 1)
    cases = pd.DataFrame({"x": logit(people.scores[inside]), "risk": people.risks[inside]})
    runs = cases.groupby((cases.x * 50).round())
    return *runs.mean().to_numpy().T, runs.size().to_numpy() / len(cases)


@cache
def true_line(name):
    people, (x, risks, weights) = people_of(name), _condensed(name)
    return {
        "observed_over_expected": people.rate / people.scores.mean(),
        "intercept": _fitted(np.ones((1, len(x))), x, risks, weights)[0],
        "slope": _fitted(np.array([np.ones(len(x)), x]), 0, risks, weights)[1],
    }


def true_curve(name, knots):
    """A made-up population's true risks, or a real table's own spline with these knots."""
    x, risks, weights = _condensed(name)
    if name not in REAL:
        return expit(x) if name[2] == "calibrated" else risks
    terms = [np.ones(len(x)), x]
    if len(knots):  # the natural spline basis of Hastie, Tibshirani and Friedman, (5.4)
        cubes = np.maximum(x - knots[:, None], 0) ** 3
        steps = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
        terms += list(steps[:-1] - steps[-1])
    return expit(_fitted(np.array(terms), 0, risks, weights) @ np.array(terms))


def coverage(rng, name, rows, design="plain"):
    fit = evaluated(people_of(name), rows, design, rng).calibration()
    (x, _, weights), curve = _condensed(name), true_curve(name, logit(np.array(fit.knots)))
    gaps = np.abs(curve - expit(x))
    order = gaps.argsort()
    e50, e90 = np.interp([0.5, 0.9], (weights[order].cumsum() - weights[order] / 2), gaps[order])
    truth = true_line(name) | {"ici": weights @ gaps, "e50": e50, "e90": e90}
    found = {key: fit.interval(key) for key in truth}
    held = {
        k: e.low <= truth[k] <= e.high if e.value == e.value else np.nan for k, e in found.items()
    }
    if len(fit.curve):
        true = np.interp(logit(fit.curve["predicted"]), x, curve)
        held["band"] = np.mean(
            (fit.curve["observed_low"] <= true) & (true <= fit.curve["observed_high"])
        )
    return held


def boundary(rng, name, rows, design="plain"):
    """With the requirement at the truth, any verdict is wrong for a truth a hair away."""
    evaluation, wrong = evaluated(people_of(name), rows, design, rng), {}
    for key, truth in true_line(name).items():
        status = cutline.check(evaluation, f"{key} >= {truth:.12f}").status
        wrong |= {f"{key} too high": status == "passed", f"{key} too low": status == "failed"}
    return wrong


def grades(rng, count, rows):
    """Calibrated grades from a risk of 0.1% to 30%: is any named as off?"""
    risks = np.repeat(np.geomspace(0.001, 0.3, count), rows)
    fit = cutline.evaluate(rng.random(len(risks)) < risks, risks, by=risks).calibration()
    return {"any named": bool(fit.slices.off)}


def recalibrating(rng, name, rows, method, design="plain"):
    people = people_of(name)
    try:
        found = evaluated(people, rows, design, rng).recalibrate(method)
    except cutline.InputError:
        return {"refused": True, "better": False, "wrongly": False}
    old, new = people.scores, found.apply(people.scores, any_scale=True)
    helps = np.mean((new - people.risks) ** 2) < np.mean((old - people.risks) ** 2)
    is_wrong = found.verdict == "better" and not helps
    return {"refused": False, "better": found.verdict == "better", "wrongly": is_wrong}


COMMON, RARE = (0.3, 1.2), (0.02, 1.5)
DESIGNS = ("weights", "strata", "prevalence", "clusters", "time", "partly labelled")
STUDIES = {
    coverage: [
        *(((*COMMON, fault), 500) for fault in FAULTS),
        ((*COMMON, "calibrated"), 150),
        ((*COMMON, "too sure"), 150),
        ((*COMMON, "too sure"), 5000),
        ((*RARE, "calibrated"), 2000),
        ((*RARE, "too high"), 2000),
        *[("NHANES", 500), ("census", 2000), ("HPC", 1000), ("TACRED", 3000), ("OntoNotes", 3000)],
        *(((*COMMON, "too sure"), 1500, design) for design in DESIGNS),
        *(((*COMMON, "calibrated"), 1500, design) for design in ("weights", "clusters")),
    ],
    boundary: [
        *(((*COMMON, "calibrated"), rows) for rows in (40, 300, 3000)),
        *(((*RARE, "too high"), rows) for rows in (200, 2000)),
        *[("NHANES", 150), ("census", 300), ("HPC", 300), ("TACRED", 1000), ("OntoNotes", 1000)],
        *(((0.1, 1.5, "too sure"), 600, design) for design in DESIGNS),
    ],
    grades: [(10, 200), (20, 50)],
    recalibrating: [
        *(
            ((*COMMON, fault), 500, method)
            for fault in ("calibrated", "too high")
            for method in ("intercept", "logistic", "isotonic")
        ),
        *(((*COMMON, "nearly"), rows, "logistic") for rows in (100, 5000)),
        ((*COMMON, "too sure"), 2000, "logistic"),
        ((*RARE, "too high"), 1000, "logistic"),
        *[("NHANES", 300, "logistic"), ("HPC", 1000, "isotonic"), ("TACRED", 2000, "logistic")],
        *(((*COMMON, "nearly"), 1000, "logistic", design) for design in DESIGNS),
    ],
}


def rates(study, case, samples, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame([study(rng, *case) for _ in range(samples)]).astype(float).mean()


def _described(name, *rest):
    named = f"{name[0]:.0%} positive, {name[2]}" if isinstance(name, tuple) else name
    return ", ".join(map(str, [named, *rest]))


if __name__ == "__main__":
    samples, *names = sys.argv[1:] or ["1000"]
    for study in (each for each in STUDIES if not names or each.__name__ in names):
        columns = list(rates(study, STUDIES[study][0], 1).index)
        found = ((case, rates(study, case, int(samples), seed=7)) for case in STUDIES[study])
        print_table(
            [study.__name__, *columns],
            ([_described(*case), *(100 * each[columns]).round(1)] for case, each in found),
        )
