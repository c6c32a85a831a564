"""With purely random labels: `choose` and `check`, with the unlabelled rows and without."""

import numpy as np

import cutline
from benchmarks.simulation.audits import share_kept
from benchmarks.simulation.partly import COMMON, people_of, truth_of


def _both_ways(rng, name, labels, rows, **options):
    truth, scores = people_of(name).rows(*rng.random((2, rows)))
    given = np.where(np.arange(rows) < labels, truth, np.nan)
    return {
        "partly": cutline.evaluate(given, scores, partly_labelled=True, **options),
        "alone": cutline.evaluate(truth[:labels], scores[:labels], **options),
    }


def goal_kept(rng, name, require, labels, rows=20_000):
    found = {}
    for way, ev in _both_ways(rng, name, labels, rows).items():
        try:
            rule = ev.choose(require=require).rule
        except cutline.NoThresholdError:
            rule = None
        found[f"{way} kept"] = share_kept(people_of(name), rule, require)
    return found


def checks_passed(rng, name, metric, margin, labels, rows=20_000):
    """The target is `margin` below the true value."""
    threshold, true = truth_of(name)
    require = f"{metric} >= {true[metric] - margin:.9f}"
    ways = _both_ways(rng, name, labels, rows, threshold=threshold)
    return {f"{way} passes": cutline.check(ev, require).passed for way, ev in ways.items()}


CASES = {
    goal_kept: [
        ("TACRED", "recall >= 0.8", 1000),
        ("TACRED", "precision >= 0.7", 3000),
        ("OntoNotes", "precision >= 0.8", 3000),
        ("census", "recall >= 0.9", 400),
        ("census", "precision >= 0.8", 400),
        ((0.1, 2.5), "fpr <= 0.02", 400),
        ((0.1, 2.5), "npv >= 0.97", 400),
    ],
    checks_passed: [
        ("TACRED", "recall", 0.25, 1000),
        ("census", "precision", 0.08, 400),
        ((0.1, 2.5), "npv", 0.03, 400),
        (COMMON, "accuracy", 0.05, 400),
    ],
}
