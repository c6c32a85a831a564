"""Monitoring: false alarms in quiet years, how soon a fall is noticed, and projections' ranges.

Each study draws one reference, one rule and one log, and returns figures by name.
"""

import math
from dataclasses import replace
from inspect import signature
from statistics import median

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr

import cutline

GRID = np.linspace(-4, 8, 161)  # the evidence that a score is made from
START = np.datetime64("2026-01-05")


class World:
    """Binormal evidence on a grid, and scores that are its true probabilities."""

    def __init__(self, rate=0.3, apart=2.0):
        self.rate, self.apart = rate, apart
        self.scores = expit(apart * (GRID - apart / 2) + logit(rate))

    def cells(self, rate=None, moved=0.0, meaning=0.0):
        """The chances of a positive and a negative row at each score: (2, scores)."""
        rate = self.rate if rate is None else rate
        edges = np.r_[-np.inf, (GRID[1:] + GRID[:-1]) / 2, np.inf] - moved
        cells = np.diff(ndtr([edges - self.apart, edges])) * [[rate], [1 - rate]]
        if moved or meaning:  # the rows move, and a score keeps its meaning but for `meaning`
            positive = expit(logit(self.scores) + meaning)
            cells = cells.sum(0) * [positive, 1 - positive]
        return cells / cells.sum()

    def rows(self, rng, size, **changes):
        drawn = rng.choice(2 * len(GRID), size, p=self.cells(**changes).ravel())
        return pd.DataFrame({"y": 1 - drawn // len(GRID), "s": self.scores[drawn % len(GRID)]})

    def counted(self, rng, sizes, cells, step=7):
        """A log with a count for each kind of row, so that a period may have millions."""
        counts = np.array(
            [rng.multinomial(n, p.ravel()) for n, p in zip(sizes, cells, strict=True)]
        )
        period, kind = counts.nonzero()
        columns = {"y": 1 - kind // len(GRID), "s": self.scores[kind % len(GRID)]}
        return pd.DataFrame({**columns, "n": counts[period, kind], "date": START + step * period})

    def truth(self, threshold, **changes):
        tp, fp = self.cells(**changes)[:, self.scores >= threshold].sum(1)
        return {"precision": tp / (tp + fp), "recall": tp / self.cells(**changes)[0].sum()}


def chosen(world, rng, rows, kind):
    """A sound rule. "tight" requires exactly the precision and recall that it has."""
    while True:
        evaluation = cutline.evaluate("y", "s", data=world.rows(rng, rows))
        try:
            asked = {"require": "precision >= 0.8"} if kind == "guaranteed" else {}
            rule = evaluation.choose(**asked).rule
        except cutline.NoThresholdError:
            continue
        truth = world.truth(rule.threshold)
        if kind == "tight":
            floors = (f"{name} >= {math.floor(value * 1e9) / 1e9}" for name, value in truth.items())
            return replace(rule, requirements=tuple(floors))
        if kind == "none" or truth["precision"] >= 0.8:
            return rule


def _codes(found):
    return {"alarm": bool(found.alarms), **{each["code"]: True for each in found.alarms}}


def quiet_year(rng, period, rows, reference, requirement, slices=0):
    """No alarm is taken back, so one run at the end stands for a run after every period."""
    world, periods = World(), 365 if period == "day" else 52
    rule, logs = chosen(world, rng, reference, requirement), []
    # Slices differ from each other, and together are the reference's population.
    for rate in np.linspace(0.1, 0.5, slices) if slices else [None]:
        sizes, cells = [rows // max(slices, 1)] * periods, [world.cells(rate)] * periods
        logs.append(world.counted(rng, sizes, cells, 365 // periods).assign(part=rate))
    by = "part" if slices else None
    return _codes(cutline.monitor(rule, pd.concat(logs), time=f"date:{period}", counts="n", by=by))


def _autoregressive(rng, spread, persistence, days):
    """Two independent series."""
    moves = rng.normal(0, spread, (days, 2))
    for day in range(1, days):
        moves[day] = persistence * moves[day - 1] + math.sqrt(1 - persistence**2) * moves[day]
    return moves


def alike_days(rng, rows, spread, persistence, requirement, timed):
    """Each day moves the scores, and their meaning, by an autoregressive amount of that spread.

    The reference is four weeks of such days. With `timed`, the rule is chosen with `time`.
    """
    world, days = World(), 28 + 365
    moves = _autoregressive(rng, spread, persistence, days)
    cells = [world.cells(moved=moved, meaning=meaning) for moved, meaning in moves]
    early = world.counted(rng, [200] * 28, cells[:28], 1)
    evaluation = cutline.evaluate("y", "s", data=early, counts="n", time="date" if timed else None)
    asked = {"require": "recall >= 0.7"} if requirement == "guaranteed" else {}
    rule = evaluation.choose(**asked).rule
    if requirement == "tight":
        tp, fp = np.mean(cells, 0)[:, world.scores >= rule.threshold].sum(1)
        rule = replace(rule, requirements=(f"precision >= {tp / (tp + fp):.6f}",))
    log = world.counted(rng, [rows] * 365, cells[28:], 1)
    return _codes(cutline.monitor(rule, log, time="date:day", counts="n"))


def busy_days(rng, spread, persistence):
    """Three groups' review zones under a capacity, where a day's volume is lognormal."""
    world, days = World(), 90 + 365
    sizes = (100 * np.exp(_autoregressive(rng, spread, persistence, days)[:, 0])).astype(int)
    cells = [world.cells()] * days
    log = pd.concat(world.counted(rng, sizes, cells, 1).assign(group=each) for each in "abc")
    is_early = log["date"] < START + 90
    options = {"counts": "n", "by": "group", "time": "date:day"}
    evaluation = cutline.evaluate("y", "s", data=log[is_early], **options)
    rule = evaluation.choose(review=True, capacity=60, per="group").rule
    return _codes(cutline.monitor(rule, log[~is_early]))


def other_metrics(rng, rows, passes_labelled):
    """MCC, F1 and cost are required at exactly their true values. Some passes get a label."""
    world, costs = World(), {"fp_cost": 1, "fn_cost": 5}
    is_flag = world.scores >= 0.5
    (tp, fp), (fn, tn) = (world.cells()[:, each].sum(1) for each in (is_flag, ~is_flag))
    mcc = (tp * tn - fp * fn) / math.sqrt((tp + fp) * (fn + tn) * (tp + fn) * (fp + tn))
    required = f"mcc >= {mcc}", f"f1 >= {2 * tp / (2 * tp + fp + fn)}", f"cost <= {fp + 5 * fn}"
    log = world.counted(rng, [rows] * 52, [world.cells()] * 52)
    known = rng.binomial(log["n"], np.where(log["s"] >= 0.5, 1, passes_labelled))
    log = pd.concat([log.assign(n=known), log.assign(n=log["n"] - known, y=np.nan)])
    columns = {"scores": "s", "labels": "y", "counts": "n", "time": "date:week"}
    rule = cutline.Rule(0.5, requirements=required)
    return _codes(cutline.monitor(rule, log, **columns, **costs, label_delay=0))


def slow_fall(rng, rows):
    """The scores' meaning slides all year. The delay is in weeks from when precision misses 0.8."""
    world = World()
    slides = np.linspace(0, -1.5, 52)
    rule = cutline.Rule(0.65, score="s", requirements=("precision >= 0.8",))
    missed = [world.truth(0.65, meaning=each)["precision"] < 0.8 for each in slides].index(True)
    log = world.counted(rng, [rows] * 52, [world.cells(meaning=each) for each in slides])
    found = cutline.monitor(rule, log, labels="y", counts="n", time="date:week").to_dict()
    failed = ["requirement_failed" in each["alarms"] for each in found["periods"]]
    return {"delay": failed.index(True) - missed + 1 if any(failed) else math.inf}


def reruns(rng, rows, positives_wait, negatives_wait, labelled=1.0):
    """A job runs every ten days, in the middle of a week, on a rule with nothing to spare.

    Each class's labels come after an exponential wait with that mean in days, and only the share
    `labelled` ever does.
    """
    world = World()
    rule, log = chosen(world, rng, 1000, "tight"), world.rows(rng, 52 * rows)
    day = np.sort(rng.uniform(0, 364, len(log)))
    known = day + rng.exponential(np.where(log["y"], positives_wait, negatives_wait))
    known[rng.random(len(log)) > labelled] = np.inf
    dates, codes = START + day.astype(int), {"alarm": False}
    for today in np.arange(3.5, 364, 10):
        seen = slice(day.searchsorted(today))
        labels = np.where(known[seen] <= today, log["y"][seen], np.nan)
        given = pd.DataFrame({"s": log["s"][seen], "y": labels, "date": dates[seen]})
        found = _codes(cutline.monitor(rule, given, time="date:week"))
        codes |= found if found["alarm"] else {}
    return codes


def rounded_year(rng, rows, decimals):
    """A quiet year of rare positives, whose log stores its scores rounded."""
    world = World(0.02, 3.0)
    rule = chosen(world, rng, 20_000, "none")
    log = world.counted(rng, [rows] * 52, [world.cells()] * 52)
    log["s"] = log["s"].round(decimals)
    return _codes(cutline.monitor(rule, log, time="date:week", counts="n"))


def half_labelled(rng, rows, negatives_labelled, meaning):
    """Half of the positives get a label, and no delay is given. In week 12 the meaning moves."""
    world = World()
    rule = chosen(world, rng, 10_000, "guaranteed")
    cells = [world.cells()] * 11 + [world.cells(meaning=meaning)] * 41
    log = world.counted(rng, [rows] * 52, cells)
    known = rng.binomial(log["n"], np.where(log["y"], 0.5, negatives_labelled))
    log = pd.concat([log.assign(n=known), log.assign(n=log["n"] - known, y=np.nan)])
    return _codes(cutline.monitor(rule, log, time="date:week", counts="n"))


def fall(rng, period, quiet, requirement, reference_flags):
    """Precision falls from 0.9 to 0.8, with 100 labelled flags a period and no other label."""

    def table(flags, precision):
        is_flag = np.arange(2 * len(flags)) < len(flags)
        # Outside 0 to 1, so that no alarm on calibration can help.
        scores = 10 * (is_flag + rng.random(len(is_flag)))
        labels = rng.random(len(is_flag)) < np.r_[precision, np.full(len(flags), 0.05)]
        return pd.DataFrame({"s": scores, "y": labels * 1.0, "t": np.tile(flags, 2)})

    reference = table(np.zeros(reference_flags, int), np.full(reference_flags, 0.9))
    places = np.arange(quiet + 30).repeat(100)
    log = table(places, np.where(places < quiet, 0.9, 0.8))
    log["y"] = log["y"].where(log["s"] >= 10)
    if period != "number":
        log["t"] = START + log["t"].to_numpy() * {"day": 1, "week": 7}[period]
    required = (f"precision >= {requirement}",) if requirement else ()
    rule = cutline.Rule(10.0, score="s", requirements=required)
    time = "t" if period == "number" else f"t:{period}"
    found = cutline.monitor(
        rule, log, labels="y", time=time, reference=reference[["s", "y"]]
    ).to_dict()
    alarmed = [at for at, each in enumerate(found["periods"][quiet:], 1) if each["alarms"]]
    delay = alarmed[0] if alarmed else math.inf
    return {"delay": delay, "within three": delay <= 3}


def rarer_fraud(rng, reference, kept, rows):
    """Fraud falls from 0.5% to 0.1%. The reference keeps this share of its negatives."""
    world = World(0.005, 3.0)
    early = world.rows(rng, reference, rate=0.005 / (0.005 + 0.995 * kept))
    stated = {"prevalence": 0.005} if kept < 1 else {}
    rule = cutline.evaluate("y", "s", data=early, **stated).choose().rule
    log = world.counted(rng, [rows] * 4, [world.cells(0.001)] * 4)
    periods = cutline.monitor(rule, log, time="date:week", counts="n").to_dict()["periods"]
    truth = world.truth(rule.threshold, rate=0.001)["precision"]
    ranges = [each["projected"]["precision"] for each in periods]
    seen = [each["observed"]["precision"]["value"] for each in periods]

    def held(values):
        return np.mean([e["low"] <= v <= e["high"] for e, v in zip(ranges, values, strict=True)])

    return {"holds the true precision": held([truth] * 4), "holds the period's own": held(seen)}


CASES = {
    quiet_year: [
        *(("week", rows, 1000, "none") for rows in (30, 1000, 1_000_000)),
        *(("week", rows, 1000, "tight") for rows in (30, 1000, 1_000_000)),
        ("week", 1000, 1000, "guaranteed"),
        ("week", 1_000_000, 1000, "guaranteed"),
        ("week", 1000, 100_000, "tight"),
        ("week", 5000, 1000, "tight", 5),
        *(("day", rows, 1000, "tight") for rows in (5, 1000, 10_000_000)),
    ],
    other_metrics: [(200, 1), (100_000, 1), (5000, 0.02)],
    busy_days: [(0.2, 0), (0.2, 0.8)],
    reruns: [(300, 0, 0), (300, 30, 2), (300, 2, 30), (300, 60, 0), (1000, 20, 5, 0.2)],
    rounded_year: [(50_000, 2), (50_000, 4)],
    half_labelled: [(2000, 0.5, 0), (2000, 1, 0), (100_000, 1, 0), (2000, 1, 1), (2000, 0.5, -1)],
    alike_days: [
        *((rows, 0.1, 0.7, "none", False) for rows in (300, 100_000)),
        *((rows, 0.1, 0.7, "guaranteed", True) for rows in (300, 100_000)),
        *((rows, 0.1, 0.7, "tight", True) for rows in (300, 100_000)),
        (100_000, 0.05, 0.9, "none", False),
        *((3000, 0.2, 0.7, "none", timed) for timed in (False, True)),
    ],
    fall: [
        *(("week", quiet, 0.9, 300) for quiet in (0, 40)),
        ("day", 40, 0.9, 300),
        ("number", 40, 0.9, 300),
        *(
            ("week", quiet, requirement, flags)
            for requirement in (0.85, None)
            for quiet, flags in ((0, 300), (0, 5000), (40, 300), (40, 5000))
        ),
        ("number", 40, None, 5000),
        ("day", 40, None, 5000),
        ("week", 40, 0.7, 5000),
    ],
    slow_fall: [(1000,), (100_000,)],
    rarer_fraud: [(200_000, 1, 200_000), (20_000, 1, 200_000), (5000, 0.1, 1_000_000)],
}
_SLOWER = {reruns: 20, busy_days: 10}  # than one call, which a fifth of the repeats are spent on


def figures(study, arguments, repeats):
    """The median of a delay, and the mean of anything else."""
    runs = [study(np.random.default_rng(seed), *arguments) for seed in range(repeats)]
    names = dict.fromkeys(name for run in runs for name in run)
    return {
        name: (median if name == "delay" else np.mean)([run.get(name, False) for run in runs])
        for name in names
    }


def row(repeats, case):
    study, arguments = case
    repeats = max(repeats // _SLOWER.get(study, 5), 1)
    names = list(signature(study).parameters)[1:]
    given = ", ".join(f"{name}={each}" for name, each in zip(names, arguments, strict=False))
    found = (
        f"median delay {value:g}" if name == "delay" else f"{name} {100 * value:.1f}"
        for name, value in figures(study, arguments, repeats).items()
    )
    return [study.__name__.replace("_", " "), given, repeats, "; ".join(found)]
