"""What `apply` makes of sound batches of scores, and of ones on another scale."""

import warnings
from functools import partial

import numpy as np
from scipy.special import expit, logit

import cutline

POOL = 200_000
REFERENCE_ROWS = (100, 300, 1000, 10_000)
BATCHES = ("unchanged", "tiny", "top rows", "other prevalence")
BATCH_ROWS = (30, 100, 1000, 20_000)


def drawing(prevalence, apart, spread, noise=np.random.Generator.standard_normal):
    """Draws labels and margins, at this prevalence or at another."""

    def draw(rng, rows, share=prevalence):
        labels = rng.random(rows) < share
        errors = noise(rng, rows) * np.where(labels, spread, 1)
        return labels, apart * (errors + apart * (labels - 0.5)) / 2 + logit(prevalence)

    return draw


def population(rng):
    """Models run from useless to nearly perfect."""
    apart, spread = rng.uniform(0.5, 6), rng.uniform(0.7, 1.5)
    prevalence = rng.choice([0.005, 0.05, 0.2, 0.5, 0.8])
    return prevalence, partial(drawing(prevalence, apart, spread), rng)


NOISES = (
    lambda rng, rows: rng.standard_t(3, rows),
    lambda rng, rows: rng.gumbel(size=rows),
    lambda rng, rows: rng.normal(size=rows) / 2 + 3 * (rng.random(rows) < 0.03),
    lambda rng, rows: rng.uniform(-2, 2, rows),
)


def other_population(rng):
    """Heavy tails, skew, a second mode, hard bounds and rarer positives."""
    apart, spread, noise = rng.uniform(0.5, 6), rng.uniform(0.4, 2.5), NOISES[rng.integers(4)]
    prevalence = rng.choice([0.001, 0.003, 0.02, 0.3, 0.95])
    return prevalence, partial(drawing(prevalence, apart, spread, noise), rng)


# From margins to what a model gives.
OUTPUTS = {
    "probabilities": expit,
    "votes": lambda margins: expit(margins).round(2),
    "log-odds": lambda margins: margins,
    "odds": np.exp,
    "points": lambda margins: (600 + 20 * margins).round(),
}
# These may lie in 0 to 1 in a reference, and not later.
UNBOUNDED = {
    "rates": lambda margins: np.logaddexp(0, margins) / 5,
    "counts": lambda margins: np.logaddexp(0, margins).round(),
    "regression": lambda margins: 0.5 + margins / 20,
}
# From those to what reaches the rule.
FAULTS = {
    "x1000": lambda scores: scores * 1000,
    "percentages": lambda scores: scores * 100,
    "log-odds": lambda scores: logit(scores.clip(1e-15, 1 - 1e-15)),
    "/1000": lambda scores: scores / 1000,
    "1 - p": lambda scores: 1 - scores,
    "3% of -1": lambda scores: np.where(np.arange(len(scores)) % 33, scores, -1),
    "sigmoid": expit,
}


def trial(rng, output, drawn=population):
    """A rule, chosen on a downsampled table if positives are rare, and what draws its scores."""
    prevalence, draw = drawn(rng)
    labels, margins = draw(rng.choice(REFERENCE_ROWS), np.clip(prevalence, 0.2, 0.8))
    design = {"prevalence": prevalence} if prevalence < 0.2 else {}
    scored = (OUTPUTS | UNBOUNDED)[output]
    rule = cutline.evaluate(labels, scored(margins), **design).choose(maximize="youden").rule
    return rule, lambda *asked: scored(draw(*asked)[1])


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


def other_sound_scores(rng, output):
    """Any of the four kinds of batch."""
    rule, draw = trial(rng, output, other_population)
    return _figures(outcome(rule, sound_batch(rng, draw, rng.choice(BATCHES), POOL)))


def other_rescaled_scores(rng, fault, rows):
    rule, draw = trial(rng, "probabilities", other_population)
    return _figures(outcome(rule, FAULTS[fault](draw(rows))))


CASES = {
    sound_scores: [(output, batch) for batch in BATCHES for output in OUTPUTS],
    rescaled_scores: [
        *(("probabilities", fault) for fault in FAULTS if fault != "sigmoid"),
        *((output, fault) for output in ("log-odds", "points") for fault in ("x1000", "/1000")),
        ("log-odds", "sigmoid"),
    ],
    other_sound_scores: [(output,) for output in (*OUTPUTS, *UNBOUNDED)],
    other_rescaled_scores: [(f, n) for f in ("percentages", "/1000") for n in (1000, 20_000)],
}
