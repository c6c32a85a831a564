"""`audit` beside BARGAIN, and its speed: `python -m benchmarks.audit [REPEATS | speed]`.

The figure is the mean share of the best possible recall that is kept under `precision >= 0.8`, at
95% confidence, from pools of 100,000. A run that finds nothing keeps 0.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import cutline
from benchmarks.simulation.audits import PRECISION, audited, meets, people_named, share_kept
from benchmarks.simulation.populations import REAL, TABLES
from benchmarks.timing import duration, fastest, print_table

ROWS, TARGET = 100_000, 0.8
TUNED_STEPS = 500  # BARGAIN's M, its number of thresholds. The default is 20.
# The method was tuned on the first two, and on other binormal populations than these.
POPULATIONS = ["TACRED", "OntoNotes", "census", "HPC", (0.005, 3.5), (0.03, 2.6), (0.4, 1.2)]
_GOAL = {"direction": "maximize", "metric": "recall"}


def bargain(labels, scores, budget, steps, seed):
    """Its threshold as a rule, and the pool's rows that it returns."""
    from BARGAIN import BARGAIN_P, Oracle, Proxy

    class Scores(Proxy):
        def get_preds_and_scores(self, rows, _):
            return np.ones(len(rows)), scores[rows]

    class Labels(Oracle):
        def get_pred(self, _, rows):
            return labels[rows]

    method = BARGAIN_P(Scores(), Labels(), 0.05, TARGET, budget, steps, seed=seed)
    returned = np.array(method.process(np.arange(len(scores))), int)
    # It returns the rows above its cut, which is one of `steps`, and labelled positives below.
    order, step = np.argsort(scores)[::-1], len(scores) // steps
    cut = np.isin(order, returned).argmin() + 1
    cut = cut // step * step - 1
    return cutline.Rule(float(scores[order[cut - 1]]), goal=_GOAL) if cut > 0 else None, returned


def one_run(name, rng):
    people, figures = people_named(name), {}
    found, _, (labels, scores) = audited(rng, name, ROWS, require=PRECISION, budget=400)
    rules, seed = {"audit": found and found.rule}, int(rng.integers(2**31))
    ordered = labels[np.argsort(scores)[::-1]].cumsum()
    best_in_pool = ordered[ordered >= TARGET * np.arange(1, ROWS + 1)].max(initial=1)
    rules["default"] = bargain(labels, scores, 400, 20, seed)[0]
    for budget in (400, 1000):
        rules[budget], returned = bargain(labels, scores, budget, TUNED_STEPS, seed)
        figures[f"returned {budget}"] = min(labels[returned].sum() / best_in_pool, 1)
    for way, rule in rules.items():
        figures[way] = share_kept(people, rule, PRECISION)
        figures[f"{way} misses"] = rule is not None and not meets(
            people.at(rule.threshold), PRECISION
        )
    return figures | {"none": found is None}


def row(repeats, name):
    rng = np.random.default_rng(17)
    repeats //= 5 if people_named(name).rate > 0.2 else 1  # BARGAIN is slow there
    runs = [one_run(name, rng) for _ in range(repeats)]
    mean = {key: np.mean([run[key] for run in runs]) for key in runs[0]}
    kept = [
        f"{mean[way]:.2f} ({mean[f'{way} misses']:.0%})" for way in ("audit", "default", 400, 1000)
    ]
    returned = f"{mean['returned 400']:.2f}, {mean['returned 1000']:.2f}"
    title = name if isinstance(name, str) else "Binormal, {:.1%} positive, gap {}".format(*name)
    return [title, kept[0], f"{mean['none']:.0%}", *kept[1:], returned]


def speed_row(rows):
    """A round's time is that from one call of `label` to the next, the first from the start."""
    import time

    rng = np.random.default_rng(rows)
    y = rng.random(rows) < 0.03
    p = 1 / (1 + np.exp(4 - rng.standard_t(8, rows) - 5 * y))

    def slowest_round(require):
        marks = [time.perf_counter()]

        def ask(numbers):
            marks.append(time.perf_counter())
            return y[numbers]

        cutline.audit(p, label=ask, require=require, notify=len)
        return np.diff([*marks, time.perf_counter()]).max()

    (summary,), _ = fastest(lambda: cutline.evaluate(y, p).to_dict())
    rounds = [min(slowest_round(each) for _ in range(3)) for each in (PRECISION, "fpr <= 0.01")]
    cells = [f"{duration(each)} ({each / summary:.1f}x)" for each in rounds]
    return [f"{rows:,}", duration(summary), *cells]


def main(what="200"):
    if what == "speed":
        header = ["Scores", "A plain summary", "Slowest round: precision", "Slowest round: fpr"]
        return print_table(header, map(speed_row, (5000, 100_000, 10_000_000)))
    header = "Population|audit, 400|No rule|BARGAIN, 400|Tuned, 400|Tuned, 1,000|Its returned rows"
    names = [each for each in POPULATIONS if each not in REAL or TABLES.is_dir()]
    with ProcessPoolExecutor(initializer=cutline.set_threads, initargs=(1,)) as pool:
        return print_table(header.split("|"), pool.map(partial(row, int(what)), names))


if __name__ == "__main__":
    main(*sys.argv[1:])
