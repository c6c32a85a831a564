"""Print the simulation's tables as Markdown: `python -m benchmarks.simulation [REPEATS]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from inspect import signature

import cutline
from benchmarks.simulation import (
    abstaining,
    audits,
    cohorts,
    labels,
    monitoring,
    partly,
    partly_power,
    planning,
    promises,
    repeated_cases,
    rule_kinds,
    scales,
    studies,
    two_by_two,
)
from benchmarks.simulation.populations import TABLES as REAL_TABLES
from benchmarks.timing import print_table

PRECISION = ("precision >= 0.9",)

# Shape, rows, true share of positives, and how the rows were drawn.
COVERAGE = [
    ("binormal", 100, 0.35, "plain"),
    ("skewed", 100, 0.35, "plain"),
    ("tied", 100, 0.35, "plain"),
    ("non-monotone", 300, 0.3, "plain"),
    ("flat", 300, 0.3, "plain"),
    ("binormal", 1000, 0.035, "plain"),
    ("skewed", 10_000, 0.1, "plain"),
    ("binormal", 100_000, 0.01, "plain"),
    ("binormal", 200, 0.02, "downsampled"),
    ("binormal", 300, 0.3, "weighted"),
    ("binormal", 500, 0.3, "clustered"),
]
COSTS = [(500, 0.2, 0.5), (500, 0.2, 1), (500, 0.2, 1.5), (10_000, 0.1, 1.5)]
GUARANTEE = [
    ("binormal", 100, 0.35, "plain", PRECISION),
    ("binormal", 300, 0.3, "plain", PRECISION),
    ("binormal", 1000, 0.3, "plain", PRECISION),
    ("binormal", 100_000, 0.02, "plain", PRECISION),
    ("skewed", 1000, 0.3, "plain", PRECISION),
    ("tied", 1000, 0.3, "plain", PRECISION),
    ("non-monotone", 1000, 0.3, "plain", PRECISION),
    ("non-monotone", 10_000, 0.3, "plain", PRECISION),
    ("flat", 1000, 0.3, "plain", PRECISION),
    ("flat", 10_000, 0.3, "plain", PRECISION),
    ("binormal", 5000, 0.05, "downsampled", PRECISION),
    ("flat", 2000, 0.1, "downsampled", PRECISION),
    ("binormal", 2000, 0.3, "weighted", PRECISION),
    ("flat", 2000, 0.3, "weighted", PRECISION),
    ("binormal", 2000, 0.3, "clustered", PRECISION),
    ("flat", 2000, 0.3, "clustered", PRECISION),
    ("binormal", 300, 0.3, "plain", ("recall >= 0.8",)),
    ("binormal", 1000, 0.3, "weighted", ("recall >= 0.8",)),
    ("binormal", 1000, 0.3, "clustered", ("recall >= 0.8",)),
    ("binormal", 2000, 0.3, "plain", ("fpr <= 1%",)),
    ("binormal", 2000, 0.3, "clustered", ("fpr <= 5%",)),
    ("binormal", 1000, 0.3, "plain", ("npv >= 0.95",)),
    ("binormal", 1000, 0.3, "plain", ("f1 >= 0.8",)),
    ("binormal", 2000, 0.3, "plain", ("precision >= 0.85", "recall >= 0.7", "flag_rate <= 0.3")),
]
OPTIMISM = [
    ("binormal", 300, 0.3, "plain"),
    ("binormal", 300, 0.1, "plain"),
    ("skewed", 300, 0.2, "plain"),
    ("tied", 300, 0.3, "plain"),
    ("binormal", 300, 0.03, "downsampled"),
    ("binormal", 300, 0.2, "weighted"),
    ("binormal", 300, 0.2, "clustered"),
]
VERDICTS = [
    (100, 2, "plain"),
    (1000, 2, "plain"),
    (300, 3, "plain"),
    (300, 2, "weighted"),
    (500, 2, "clustered"),
    (300, 2, "downsampled"),
]
SLICES = [
    (300, 3, "plain"),
    (5000, 40, "plain"),
    (2000, 8, "weighted"),
    (2000, 8, "clustered"),
    (2000, 8, "downsampled"),
    *((5000, "4 by 3", design) for design in ("plain", "weighted", "clustered", "downsampled")),
    (20_000, "10 by 8", "plain"),
]


def percent(share):
    return f"{100 * share:.1f}"


def named(shape, rows, rate, design, *_):
    return f"{shape}, {rows:,} rows, {rate:.1%}" + ("" if design == "plain" else f", {design}")


def coverage_row(repeats, scenario):
    found = studies.coverage(*scenario, repeats)
    outside = [
        f"{name} {percent(share)}" for name, share in found.items() if not 0.93 <= share <= 0.98
    ]
    shown = [percent(found[name]) for name in ("precision", "f1", "roc_auc", "average_precision")]
    spread = f"{percent(min(found.values()))} to {percent(max(found.values()))}"
    return [named(*scenario), *shown, spread, ", ".join(outside)]


def cost_row(repeats, scenario):
    below, above = studies.cost_coverage(*scenario, repeats)
    return [
        "{:,} rows, {:.0%} positive, sigma {}".format(*scenario),
        percent(1 - below - above),
        percent(above),
    ]


def guarantee_row(repeats, scenario):
    with_mapie = scenario[3:] == ("plain", PRECISION)
    repeats //= 4 if scenario[1] >= 100_000 else 1  # MAPIE is slow there
    found = studies.guarantee(*scenario, repeats, with_mapie=with_mapie)
    ours = found["cutline"]
    shares = map(percent, (found["usual"]["missed"], ours["missed"], ours["answered"]))
    theirs = f"{found['mapie']['recall']:.3f}" if with_mapie else ""
    return [named(*scenario), ", ".join(scenario[4]), *shares, f"{ours['recall']:.3f}", theirs]


def optimism_row(repeats, scenario):
    found = studies.optimism(*scenario, repeats)
    return [
        named(*scenario),
        f"{found['observed']:+.3f}",
        f"{found['expected']:+.3f}",
        percent(found["covered"]),
    ]


def verdict_row(repeats, scenario):
    found = studies.false_verdicts(*scenario, repeats)
    shares = (found[name] for name in ("roc_auc", "average_precision", "accuracy", "f1", "brier"))
    return ["{:,} rows, {} models, {}".format(*scenario), *map(percent, shares)]


def slices_row(repeats, scenario):
    return [
        "{:,} rows, {} slices, {}".format(*scenario),
        percent(studies.false_slices(*scenario, repeats)),
    ]


def promise_row(repeats, case):
    design, arguments = case
    found = promises.rates(design, arguments, repeats)
    figures = (
        f"{name} {value:.2f}"
        if "width" in name
        else f"{name} {value:.3f}"
        if name.endswith(("kept", "error", "spans"))
        else f"{name} {percent(value)}"
        for name, value in found.items()
    )
    names = list(signature(design).parameters)[1:]
    given = ", ".join(f"{name}={each}" for name, each in zip(names, arguments, strict=False))
    return [design.__name__.replace("_", " "), given, "; ".join(figures)]


def runnable(cases_of):
    return [
        (design, arguments)
        for design, cases in cases_of.items()
        for arguments in cases
        if REAL_TABLES.is_dir() or not promises.needs_tables(arguments)
    ]


TABLES = {
    "coverage": (
        coverage_row,
        COVERAGE,
        "Scenario|Precision|F1|AUC|Average precision|All 25 metrics|Outside 93 to 98",
    ),
    "counts": (
        two_by_two.row,
        two_by_two.SIZES,
        "Diseased and healthy|LR+|LR-|Odds ratio|PPV|NPV|Outside 93 to 98",
    ),
    "costs": (cost_row, COSTS, "Lognormal cost of a miss|Covers|True cost above the interval"),
    "guarantee": (
        guarantee_row,
        GUARANTEE,
        "Scenario|Requirement|Usual way misses|Cutline misses|Cutline answers|Recall kept|MAPIE's",
    ),
    "optimism": (
        optimism_row,
        OPTIMISM,
        "Scenario|Observed F1, error|Expected F1, error|Its interval covers",
    ),
    "verdicts": (
        verdict_row,
        VERDICTS,
        "Equally good models|AUC|Average precision|Accuracy|F1|Brier",
    ),
    "slices": (slices_row, SLICES, "Equally good slices|Any finding"),
    "repeats": (repeated_cases.row, repeated_cases.CASES, repeated_cases.HEADER),
    "refitting": (
        repeated_cases.refitted_row,
        repeated_cases.REFITTED,
        repeated_cases.REFITTED_HEADER,
    ),
    "promises": (promise_row, runnable(promises.CASES), "Design|Case|Result"),
    "labels": (promise_row, runnable(labels.CASES), "Design|Case|Result"),
    "abstaining": (promise_row, runnable(abstaining.CASES), "Design|Case|Result"),
    "scales": (promise_row, runnable(scales.CASES), "Design|Case|Result"),
    "monitoring": (monitoring.row, runnable(monitoring.CASES), "Study|Case|Runs|Result"),
    "rules": (promise_row, runnable(rule_kinds.CASES), "Design|Case|Result"),
    "cohorts": (promise_row, runnable(cohorts.CASES), "Design|Case|Result"),
    "planning": (promise_row, runnable(planning.CASES), "Design|Case|Result"),
    "audits": (promise_row, runnable(audits.CASES), "Design|Case|Result"),
    "partly": (promise_row, runnable(partly.CASES | partly_power.CASES), "Design|Case|Result"),
}


def main(repeats="2000", *names):
    with ProcessPoolExecutor(initializer=cutline.set_threads, initargs=(1,)) as pool:
        for name in names or TABLES:
            row, scenarios, header = TABLES[name]
            print_table(header.split("|"), pool.map(partial(row, int(repeats)), scenarios))


if __name__ == "__main__":
    main(*sys.argv[1:])
