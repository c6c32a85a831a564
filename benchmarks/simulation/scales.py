"""What `apply` makes of sound batches of scores, and of ones on another scale."""

import warnings

import numpy as np
from scipy.special import expit, logit

import cutline

POOL = 200_000
REFERENCE_ROWS = (100, 300, 1000, 10_000)
BATCH_ROWS = (30, 100, 1000, 20_000)


def population(rng):
    """Draws labels and margins at a given prevalence. Models run from useless to nearly perfect."""
    apart, spread = rng.uniform(0.5, 6), rng.uniform(0.7, 1.5)
    prevalence = rng.choice([0.005, 0.05, 0.2, 0.5, 0.8])

    def draw(rows, share=prevalence):
        labels = rng.random(rows) < share
        noise = rng.normal(size=rows) * np.where(labels, spread, 1)
        return labels, apart * (noise + apart * (labels - 0.5)) / 2 + logit(prevalence)

    return prevalence, draw


# From margins to what a model gives.
OUTPUTS = {
    "probabilities": expit,
    "votes": lambda margins: expit(margins).round(2),
    "log-odds": lambda margins: margins,
    "odds": np.exp,
    "points": lambda margins: (600 + 20 * margins).round(),
}
# From those to what reaches the rule.
FAULTS = {
    "x1000": lambda scores: scores * 1000,
    "percentages": lambda scores: scores * 100,
    "log-odds": lambda scores: logit(scores.clip(1e-15, 1 - 1e-15)),
    "/1000": lambda scores: scores / 1000,
    "1 - p": lambda scores: 1 - scores,
    "sigmoid": expit,
}


def trial(rng, output):
    """A rule, chosen on a downsampled table if positives are rare, and what draws its scores."""
    prevalence, draw = population(rng)
    labels, margins = draw(rng.choice(REFERENCE_ROWS), np.clip(prevalence, 0.2, 0.8))
    design = {"prevalence": prevalence} if prevalence < 0.2 else {}
    rule = (
        cutline.evaluate(labels, OUTPUTS[output](margins), **design).choose(maximize="youden").rule
    )
    return rule, lambda *asked: OUTPUTS[output](draw(*asked)[1])


def outcome(rule, scores):
    with warnings.catch_warnings(record=True, action="always") as said:
        try:
            rule.apply(scores)
        except cutline.InputError:
            return "refused"
    return "warned" if said else "silent"


def sound_batch(rng, draw, batch, pool):
    rows = rng.choice(BATCH_ROWS)
    if batch == "top rows":
        return rng.permutation(np.sort(draw(pool))[-rows:])
    if batch == "other prevalence":
        return draw(rows, rng.choice([0, 0.001, 0.05, 0.5, 0.95, 0.995, 1]))
    return draw(rng.integers(1, 30) if batch == "tiny" else rows)


def _figures(found):
    return {name: found == name for name in ("warned", "refused")}


def sound_scores(rng, output, batch):
    rule, draw = trial(rng, output)
    return _figures(outcome(rule, sound_batch(rng, draw, batch, POOL)))


def rescaled_scores(rng, output, fault):
    rule, draw = trial(rng, output)
    return _figures(outcome(rule, FAULTS[fault](draw(1000))))


CASES = {
    sound_scores: [
        (output, batch)
        for batch in ("unchanged", "tiny", "top rows", "other prevalence")
        for output in OUTPUTS
    ],
    rescaled_scores: [
        *(("probabilities", fault) for fault in FAULTS if fault != "sigmoid"),
        *((output, fault) for output in ("log-odds", "points") for fault in ("x1000", "/1000")),
        ("log-odds", "sigmoid"),
    ],
}
