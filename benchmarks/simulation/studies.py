"""Each study repeats one scenario, and returns how often Cutline was right."""

import warnings
from collections import defaultdict

import numpy as np

import cutline
from benchmarks.simulation.populations import COSTS, GRID, draw, population
from cutline.rules.requirements import parse_requirements


def coverage(shape, rows, rate, design, repeats, seed=0):
    """For each metric, the share of default 95% intervals that hold the true value."""
    rng, hits = np.random.default_rng(seed), defaultdict(list)
    for _ in range(repeats):
        people = population(shape, rate, rng)
        threshold = people.scores[int(GRID * (1 - rate * rng.uniform(0.5, 1.5)))]
        labels, scores, options = draw(people, rows, design, rng)
        evaluation = cutline.evaluate(labels, scores, threshold=threshold, **COSTS, **options)
        for name, truth in (people.at(threshold) | people.curves()).items():
            estimate = evaluation._scorecard.summary[name]
            if np.isfinite(truth) and not np.isnan(estimate.value):
                hits[name].append(estimate.low <= truth <= estimate.high)
    return {name: float(np.mean(each)) for name, each in hits.items()}


def cost_coverage(rows, rate, skew, repeats, seed=0):
    """With lognormal costs of a miss: how often the truth is below, or above, the interval."""
    rng, misses = np.random.default_rng(seed), []
    for _ in range(repeats):
        people = population("binormal", rate, rng)
        threshold = people.scores[int(GRID * (1 - 1.5 * rate))]
        labels, scores, _ = draw(people, rows, "plain", rng)
        costs = {"fp_cost": 0.1, "fn_cost": rng.lognormal(0, skew, rows)}
        _, low, high, _ = cutline.evaluate(labels, scores, threshold=threshold, **costs).interval(
            "cost"
        )
        rates, share = people.at(threshold), people.risks.mean()
        truth = (
            0.1 * rates["fpr"] * (1 - share) + np.exp(skew**2 / 2) * (1 - rates["recall"]) * share
        )
        misses.append((truth < low, truth > high))
    return np.mean(misses, 0).tolist()


def chosen_threshold(evaluation, require, guarantee):
    try:
        goal = None if any("recall" in each or "npv" in each for each in require[:1]) else "recall"
        return evaluation.choose(goal, require=require, guarantee=guarantee).threshold
    except cutline.NoThresholdError:
        return None


def mapie_threshold(labels, scores, target, confidence=0.95):
    from mapie.risk_control import BinaryClassificationController

    control = BinaryClassificationController(
        lambda x: np.c_[1 - x[:, 0], x[:, 0]], "precision", target, confidence_level=confidence
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        control.calibrate(scores[:, None], labels.astype(int))
    return control.best_predict_param


def guarantee(shape, rows, rate, design, require, repeats, seed=0, with_mapie=False):
    """For each way of choosing: how often it answers, how often it misses, and its mean recall.

    A refusal keeps no recall.
    """
    rng, outcomes = np.random.default_rng(seed), defaultdict(list)
    requirements = parse_requirements(require)
    for _ in range(repeats):
        people = population(shape, rate, rng, gaps=(2, 3.5))
        labels, scores, options = draw(people, rows, design, rng)
        evaluation = cutline.evaluate(labels, scores, **options)
        chosen = {
            "cutline": chosen_threshold(evaluation, require, True),
            "usual": chosen_threshold(evaluation, require, False),
        }
        if with_mapie:
            chosen["mapie"] = mapie_threshold(labels, scores, requirements[0].target)
        for method, threshold in chosen.items():
            if threshold is None:
                outcomes[method].append((0, 0, 0))
                continue
            truth = people.at(threshold)
            missed = any(r.sign * truth[r.metric.name] < r.sign * r.target for r in requirements)
            outcomes[method].append((1, missed, truth["recall"]))
    names = ("answered", "missed", "recall")
    return {
        m: dict(zip(names, np.mean(each, 0).tolist(), strict=True)) for m, each in outcomes.items()
    }


def optimism(shape, rows, rate, design, repeats, seed=0):
    """The mean error of the observed and the expected F1, and the latter's coverage."""
    rng, errors = np.random.default_rng(seed), []
    for _ in range(repeats):
        people = population(shape, rate, rng, gaps=(0.7, 2))
        labels, scores, options = draw(people, rows, design, rng)
        choice = cutline.evaluate(labels, scores, **options).choose("f1")
        truth, expected = people.at(choice.threshold)["f1"], choice.expected["f1"]
        covers = expected.low <= truth <= expected.high
        errors.append((choice.observed["f1"] - truth, expected.value - truth, covers))
    return dict(zip(("observed", "expected", "covered"), np.mean(errors, 0).tolist(), strict=True))


def false_verdicts(rows, models, design, repeats, seed=0):
    """With equally good models: for each metric, how often any is called better than another."""
    rng, wrong = np.random.default_rng(seed), defaultdict(list)
    for _ in range(repeats):
        size = 5 if design == "clustered" else 1
        cluster = np.arange(rows) // size
        labels = (rng.random(rows) < 0.3)[cluster]
        noise = rng.normal(size=(models, rows))
        noise = 0.6 * noise + 0.8 * rng.normal(size=(models, rows))[:, cluster]
        margins = 1.3 * labels + 0.7 * rng.normal(size=rows) + 0.7 * noise - 1
        options = {
            "clustered": {"cluster": cluster},
            "weighted": {"weights": rng.uniform(1, 5, rows)},
            "downsampled": {"prevalence": 0.01},
        }.get(design, {})
        scores = {f"model {index}": 1 / (1 + np.exp(-each)) for index, each in enumerate(margins)}
        lowest = defaultdict(lambda: 1.0)
        for row in cutline.compare(labels, scores, **options).differences:
            lowest[row["metric"]] = min(lowest[row["metric"]], row["p_adjusted"])
        for name, p in lowest.items():
            wrong[name].append(p < 0.05)
    return {name: float(np.mean(each)) for name, each in wrong.items()}


def false_slices(rows, slices, design, repeats, seed=0):
    """With slices that differ only in size: how often any is called worse.

    `slices` is their number or, as in "4 by 3", the numbers of values of columns to cross.
    """
    rng, wrong = np.random.default_rng(seed), []
    for _ in range(repeats):
        labels, scores, options = draw(population("binormal", 0.3, rng), rows, design, rng)
        by = []
        for values in map(int, str(slices).split(" by ")):
            shares = 1 / np.arange(1, values + 1)
            groups = rng.choice(values, rows, p=shares / shares.sum())
            by.append(groups[options["cluster"]] if "cluster" in options else groups)
        wrong.append(bool(cutline.evaluate(labels, scores, by=by, **options).slices.findings))
    return float(np.mean(wrong))
