"""One sample of each design on which a promise could break, and whether Cutline kept it.

Each function draws from `rng` and returns figures by name. Their means over many samples are the
rates in docs/benchmarks.md. `people` names a population, as `populations.fixed` takes it.
"""

from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.signal import lfilter
from scipy.special import expit, logit, ndtr, ndtri

import cutline
from benchmarks.simulation.populations import COSTS, fixed


def _plain(people, rows, rng):
    return fixed(people).rows(*rng.random((2, rows)))


def _holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def _choice(evaluation, require, goal=None):
    try:
        return evaluation.choose(goal, require=require)
    except cutline.NoThresholdError:
        return None


@cache
def _curves(people):
    return fixed(people).curves()


def _flagging(people, share):
    """The threshold that flags about this share of the population."""
    return fixed(people).scores[fixed(people).kinds(1 - share)]


@cache
def _true_point(people, name):
    """A metric at an operating point, by trying every cut of the population."""
    measured, constraint, level = name.replace("=", "@").split("@")
    cuts = fixed(people).at_every_cut
    allowed = (np.less_equal if constraint == "fpr" else np.greater_equal)(
        cuts[constraint], float(level)
    )
    return cuts[measured][allowed].max(initial=0)


def equal_models(rng, rows, rate, match, metric, cluster_size=1):
    """`match` is None where `metric` is at an operating point."""
    cluster = np.arange(rows) // cluster_size
    labels, common = (rng.random(rows) < rate)[cluster], rng.normal(size=rows)
    own = 0.6 * rng.normal(size=(2, rows)) + 0.8 * rng.normal(size=(2, rows))[:, cluster]
    scores = expit(1.8 * labels + 0.8 * common + 0.6 * own - 1.5)
    options = {"cluster": cluster} if cluster_size > 1 else {}
    if metric == "cost":
        options |= {"fp_cost": 1, "fn_cost": rng.lognormal(1, 1, rows)}
    both = cutline.compare(
        labels, dict(zip("ab", scores, strict=True)), match=match, metrics=metric, **options
    )
    return {"false winner": both.best is not None}


def equal_models_stratified(rng, rows, metric):
    """Rows are labelled twenty times as often where the first model scores high."""
    labels, common = rng.random(rows) < 0.03, rng.normal(size=rows)
    scores = expit(2 * labels + 0.7 * common + 0.7 * rng.normal(size=(2, rows)) - 1.5)
    chance = np.where(scores[0] >= 0.5, 0.4, 0.02)
    kept = rng.random(rows) < chance
    models = dict(zip("ab", scores[:, kept], strict=True))
    both = cutline.compare(labels[kept], models, weights=1 / chance[kept], metrics=metric)
    return {"false winner": both.best is not None}


def stratified(rng, people, edges, sizes):
    """So many rows from each range of quantiles of the score. The threshold is the first edge."""
    edges, truth = np.array([0, *edges, 1]), fixed(people)
    band = np.repeat(np.arange(len(sizes)), sizes)
    place, luck = rng.random((2, len(band)))
    rows = truth.rows(edges[band] + place * np.diff(edges)[band], luck)
    threshold = _flagging(people, 1 - edges[1])
    options = {"weights": (np.diff(edges) / sizes)[band], "threshold": threshold}
    weighted, declared = (cutline.evaluate(*rows, **options, strata=s) for s in (None, band))
    true = truth.at(threshold) | _curves(people)
    floor = float(true["recall"] + 0.01)
    choice = _choice(weighted, f"recall >= {floor}")
    widths = [np.ptp([*each.interval("accuracy")][1:3]) for each in (declared, weighted)]
    return {
        "misses": bool(choice) and truth.at(choice.threshold)["recall"] < floor,
        "false pass": any(cutline.check(e, f"recall >= {floor}") for e in (weighted, declared)),
        "AUC covered": _holds(weighted.interval("roc_auc"), true["roc_auc"]),
        "with strata, AUC covered": _holds(declared.interval("roc_auc"), true["roc_auc"]),
        "accuracy covered": _holds(declared.interval("accuracy"), true["accuracy"]),
        "relative width": widths[0] / widths[1],
    }


def heavy_weights(rng, rows, sigma):
    """Lognormal amounts as weights, where positives with large amounts are harder to catch."""
    labels, (amount, noise) = rng.random(rows) < 0.1, rng.normal(size=(2, rows))
    scores = np.where(labels, 2.2 - 0.6 * amount + 0.8 * noise, noise)
    gap = 2.2 - 0.6 * sigma  # weighting by the amount moves its normal score up by sigma
    evaluation = cutline.evaluate(labels, scores, weights=np.exp(sigma * amount))
    choice = _choice(evaluation, "recall >= 0.7")
    return {
        "misses": bool(choice) and ndtr(gap - choice.threshold) < 0.7,
        "answers": bool(choice),
        "AUC covered": _holds(evaluation.interval("roc_auc"), ndtr(gap / np.sqrt(2))),
    }


def rare_costs(rng, people, rows, chance):
    """Any error costs 1, but with this chance a miss costs 100."""
    truth = fixed(people)

    def cost(at):
        return at["fpr"] * (1 - truth.rate) + (1 + 99 * chance) * (1 - at["recall"]) * truth.rate

    threshold, amounts = _flagging(people, truth.rate), 1 + 99 * (rng.random(rows) < chance)
    evaluation = cutline.evaluate(
        *_plain(people, rows, rng), threshold=threshold, fp_cost=1, fn_cost=amounts
    )
    ceiling, true = 1.2 * cost(truth.at_every_cut).min(), cost(truth.at(threshold))
    choice = _choice(evaluation, f"cost <= {ceiling}", "specificity")
    return {
        "misses": bool(choice) and cost(truth.at(choice.threshold)) > ceiling,
        "false pass": cutline.check(evaluation, f"cost <= {true * 0.999}").passed,
        "cost covered": _holds(evaluation.interval("cost"), true),
    }


def compliant_slices(rng, people, slices, rows_each):
    threshold = _flagging(people, 1.3 * fixed(people).rate)
    rows, groups = slices * rows_each, np.arange(slices).repeat(rows_each)
    evaluation = cutline.evaluate(*_plain(people, rows, rng), threshold=threshold, by=groups)
    floor = fixed(people).at(threshold)["recall"] - 0.001
    return {"false failure": cutline.check(evaluation, f"recall >= {floor}").status == "failed"}


def at_the_limit(rng, people, rows, metric):
    """A floor, and a ceiling, that the true value misses by a hair."""
    threshold = _flagging(people, fixed(people).rate)
    true = (
        _true_point(people, metric)
        if "@" in metric
        else (fixed(people).at(threshold) | _curves(people))[metric]
    )
    evaluation = cutline.evaluate(*_plain(people, rows, rng), threshold=threshold, **COSTS)
    (row,) = cutline.check(evaluation, f"{metric} >= {true}").to_dict()["checks"]
    return {"false pass": row["status"] == "passed", "false failure": row["status"] == "failed"}


def own_rows(rng, people, rows, metric):
    """The best threshold is checked, on the rows that chose it, against more than any can do."""
    choice = cutline.evaluate(*_plain(people, rows, rng)).choose(metric)
    beyond = np.nanmax(fixed(people).at_every_cut[metric]) + 1e-6
    return {"false pass": cutline.check(choice.observed, f"{metric} >= {beyond}").passed}


def _with_shared_effects(people, effects, share, rng):
    """Rows whose score and luck each owe this share of their variance to `effects`."""
    own = rng.normal(size=effects.shape)
    return fixed(people).rows(*ndtr(np.sqrt(share) * effects + np.sqrt(1 - share) * own))


def _coverage(evaluation, people, metrics):
    true = fixed(people).at(evaluation.threshold) | _curves(people)
    return {f"{name} covered": _holds(evaluation.interval(name), true[name]) for name in metrics}


def alike_days(rng, people, days, rows_each, memory, customers=0):
    """Each day keeps `memory` of the day before. Any `customers` recur across the days."""
    shocks = rng.normal(size=(2, days + 200)) * np.sqrt(1 - memory**2)
    day = np.arange(days).repeat(rows_each)
    effects, options = lfilter([1], [1, -memory], shocks)[:, 200:][:, day], {"time": day}
    if customers:
        options["cluster"] = rng.integers(customers, size=len(day))
        effects = (effects + rng.normal(size=(2, customers))[:, options["cluster"]]) / np.sqrt(2)
    rows = _with_shared_effects(people, effects, 0.4 if customers else 0.2, rng)
    evaluation = cutline.evaluate(*rows, threshold=_flagging(people, fixed(people).rate), **options)
    return _coverage(evaluation, people, ("precision", "recall", "roc_auc"))


def drifting_amounts(rng, people, days, rows_each, drift):
    """A miss costs its amount, and each day's amounts keep 0.7 of the day before's excess."""
    day = np.arange(days).repeat(rows_each)
    level = drift * lfilter([1], [1, -0.7], rng.normal(size=days + 50) * 0.51**0.5)[50:]
    amounts = np.exp(rng.normal(level[day]))
    threshold = _flagging(people, fixed(people).rate)
    evaluation = cutline.evaluate(
        *_plain(people, len(day), rng), threshold=threshold, time=day, fn_cost=amounts
    )
    missed = fixed(people).rate * (1 - fixed(people).at(threshold)["recall"])
    estimate, truth = evaluation.interval("cost"), missed * np.exp((1 + drift**2) / 2)
    return {
        "cost covered": _holds(estimate, truth),
        "width over truth": (estimate.high - estimate.low) / truth,
    }


def few_clusters(rng, people, clusters, rows_each):
    cluster = np.arange(clusters).repeat(rows_each)
    rows = _with_shared_effects(people, rng.normal(size=(2, clusters))[:, cluster], 0.3, rng)
    threshold = _flagging(people, 0.7 * fixed(people).rate)
    evaluation = cutline.evaluate(*rows, threshold=threshold, cluster=cluster)
    recall, floor = evaluation.interval("recall"), fixed(people).at(threshold)["precision"]
    choice = _choice(evaluation, f"precision >= {floor}")
    return _coverage(evaluation, people, ("recall", "precision", "f1", "roc_auc")) | {
        "misses": bool(choice) and fixed(people).at(choice.threshold)["precision"] < floor,
        "width": recall.high - recall.low,
        "estimate": recall.value,
    }


def survey(rng, people, strata, clusters_each, rows_each):
    """A few clusters from each stratum: an equal range of the clusters' effect on scores."""
    stratum = np.arange(strata).repeat(clusters_each)
    effects = np.array(
        [ndtri((stratum + rng.random(len(stratum))) / strata), rng.normal(size=len(stratum))]
    )
    cluster = np.arange(len(stratum)).repeat(rows_each)
    rows = _with_shared_effects(people, effects[:, cluster], 0.2, rng)
    options = {"cluster": cluster, "strata": stratum[cluster]}
    evaluation = cutline.evaluate(*rows, threshold=_flagging(people, fixed(people).rate), **options)
    return _coverage(evaluation, people, ("recall", "accuracy", "flag_rate", "roc_auc"))


@cache
def _true_calibration(people):
    truth = fixed(people)
    inside = (truth.scores > 0) & (truth.scores < 1)
    x, risks = logit(truth.scores[inside]), truth.risks[inside]

    def fitted(terms, offset):
        def loss(values):
            linear = values @ terms + offset
            return np.mean(np.logaddexp(0, linear) - risks * linear), terms @ (
                expit(linear) - risks
            ) / len(x)

        return minimize(loss, np.zeros(len(terms)), jac=True, tol=1e-10).x[-1]

    return fitted(np.ones((1, len(x))), x), fitted(np.array([np.ones(len(x)), x]), 0)


def calibration(rng, people, rows):
    fit = cutline.evaluate(*_plain(people, rows, rng)).calibration()
    intercept, slope = _true_calibration(people)
    return {
        "intercept covered": _holds(fit.intercept, intercept),
        "slope covered": _holds(fit.slope, slope),
    }


def many_classes(rng, classes, rows, right):
    """Zipf's law sets the sizes. The model is `right` so often, and else guesses by size."""
    sizes = 1 / np.arange(1, classes + 1)
    labels, guesses = rng.choice(classes, (2, rows), p=sizes / sizes.sum())
    evaluation = cutline.evaluate(
        labels, predicted=np.where(rng.random(rows) < right, labels, guesses)
    )
    true = right + (1 - right) / classes  # each class's precision equals its recall
    return {
        f"{name} covered": _holds(evaluation.interval(name), true)
        for name in ("f1_macro", "precision_macro", "recall_macro")
    }


def class_curves(rng, classes, rows, skew, shift):
    """Class k's share falls as k^-skew. Its own score is about `shift` deviations above the rest.

    The true values are those of the classes that the sample holds.
    """
    shares, shifts = 1 / np.arange(1.0, classes + 1) ** skew, np.linspace(1.3, 0.7, classes) * shift
    shares /= shares.sum()
    labels, scores = rng.choice(classes, rows, p=shares), rng.normal(size=(rows, classes))
    scores[np.arange(rows), labels] += shifts[labels]
    held = np.unique(labels)
    aucs, recalls = ndtr(shifts[held] / 2**0.5), (np.arange(2000)[:, None] + 0.5) / 2000
    hits, alarms = shares[held] * recalls, (1 - shares[held]) * ndtr(ndtri(recalls) - shifts[held])
    true = {
        "roc_auc_macro": aucs.mean(),
        "roc_auc_ovo": aucs.mean(),
        "roc_auc_weighted": np.average(aucs, weights=shares[held]),
        "average_precision_macro": np.mean(hits / (hits + alarms)),
    }
    evaluation = cutline.evaluate(labels, scores, classes=range(classes))
    return {f"{name} covered": _holds(evaluation.interval(name), true[name]) for name in true}


def _downsampled(people, positives, negatives, rng):
    rows = fixed(people).by_class(positives, negatives, rng)
    return cutline.evaluate(*rows, prevalence=fixed(people).rate)


def expected_after_downsampling(rng, people, positives, negatives):
    choice = _downsampled(people, positives, negatives, rng).choose("f1")
    return {"F1 covered": _holds(choice.expected["f1"], fixed(people).at(choice.threshold)["f1"])}


def _outcome(evaluation, people, metric, floor):
    if not (choice := _choice(evaluation, f"{metric} >= {floor}")):
        return {"answers": False, "misses": False, "recall kept": 0}
    true = fixed(people).at(choice.threshold)
    return {"answers": True, "misses": true[metric] < floor, "recall kept": true["recall"]}


def precision_after_downsampling(rng, people, positives, negatives, floor):
    return _outcome(_downsampled(people, positives, negatives, rng), people, "precision", floor)


def guarantee(rng, people, rows, metric, floor):
    return _outcome(cutline.evaluate(*_plain(people, rows, rng)), people, metric, floor)


def barely_passed(rng, people, rows, floor):
    """The errors are among the samples that get a guarantee."""
    if not (
        choice := _choice(cutline.evaluate(*_plain(people, rows, rng)), f"precision >= {floor}")
    ):
        return {"answers": False}
    true, expected = fixed(people).at(choice.threshold)["precision"], choice.expected["precision"]
    return {
        "answers": True,
        "observed error": choice.observed["precision"] - true,
        "expected error": expected.value - true,
        "precision covered": _holds(expected, true),
    }


def more_rows(rng, people, rows, floor):
    """The figures are among refusals, and "then answers" among those that name a number."""
    first, require = _plain(people, rows, rng), f"precision >= {floor}"
    try:
        cutline.evaluate(*first).choose(require=require)
    except cutline.NoThresholdError as refusal:
        if not (more := refusal.details["more_rows"]):
            return {"names a number": False}
        both = np.concatenate([first, _plain(people, min(more, 200_000), rng)], 1)
        return {
            "names a number": True,
            "then answers": bool(_choice(cutline.evaluate(*both), require)),
        }
    return {}


def operating_point(rng, people, rows, name):
    estimate = cutline.evaluate(*_plain(people, rows, rng)).interval(name)
    return {"covered": _holds(estimate, _true_point(people, name))}


def unlabelled_rows(rng, people, rows, labelled_below):
    """Flagged rows lose a fifth of their labels, and the others keep only this share of theirs."""
    labels, scores = _plain(people, rows, rng)
    threshold = _flagging(people, 1.5 * fixed(people).rate)
    has_label = rng.random(rows) < np.where(scores >= threshold, 0.8, labelled_below)
    evaluation = cutline.evaluate(
        np.where(has_label, labels, np.nan), scores, threshold=threshold, drop_missing=True
    )
    true = fixed(people).at(threshold)["recall"]
    choice = _choice(evaluation, f"recall >= {true}")
    return {
        "false pass": cutline.check(evaluation, f"recall >= {true + 1e-6}").passed,
        "misses": bool(choice) and fixed(people).at(choice.threshold)["recall"] < true,
        "passes 0.1 lower": cutline.check(evaluation, f"recall >= {true - 0.1}").passed,
    }
