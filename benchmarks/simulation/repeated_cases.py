"""Cross-validated predictions with repeats, in each way that a table may hold them."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

import cutline
from benchmarks.simulation.populations import REAL, TABLES

SHIFT, RATE, THRESHOLD = 1.8, 0.35, 1.0
HEADER = (
    "Table|Cases x repeats|Likeness|AUC covered|F1 covered|False better|False pass|Guarantee missed"
)
# The layout, the cases, the repeats, and the correlation of one case's noise; and any real table.
CASES = [
    ("taken as new rows", 300, 5, 0.95),
    ("case column", 300, 5, 0.95),
    ("case column", 100, 20, 0.5),
    ("seed column", 300, 5, 1.0),
    ("seed column, weights", 400, 3, 0.95),
    ("fold column", 300, 5, 0.8),
    ("one order", 300, 5, 0.95),
    ("seed column", 400, 5, 0.95, "HPC"),
    ("case column", 600, 5, 0.8, "NHANES"),
    ("shuffled", 500, 5, 0.99),
    ("shuffled", 300, 5, 0.8),
]
CASES = [case for case in CASES if len(case) == 4 or TABLES.is_dir()]
REFITTED_HEADER = "Cases, features, shift|Covers the folds' models|Covers the method|False better"
REFITTED = [(200, 3, 1.8), (200, 20, 1.8), (200, 20, 0.0)]


@cache
def population(table):
    """Equally likely cases: their labels, and their scores before standard normal noise."""
    if table is None:
        labels = np.arange(100) < 100 * RATE
        return labels, SHIFT * labels
    file, label, positive, score = REAL[table]
    rows = pd.read_csv(TABLES / file)
    return (rows[label] == positive).to_numpy(), 2 * ndtri(
        rows[score].rank() / (len(rows) + 1)
    ).to_numpy()


def stacked(rng, cases, repeats, likeness, table=None):
    """Two equally good models. The likeness changes no true value."""
    drawn = rng.integers(len(population(table)[0]), size=cases)
    labels, centres = (each[drawn] for each in population(table))
    own, anew = rng.normal(size=(2, 1, cases)), rng.normal(size=(2, repeats, cases))
    scores = centres + likeness**0.5 * own + (1 - likeness) ** 0.5 * anew
    seed, case = np.divmod(np.arange(cases * repeats), cases)
    columns = {"case": case, "seed": seed, "y": labels[case], "w": rng.uniform(1, 4, cases)[case]}
    return pd.DataFrame(columns | {"a": scores[0].ravel(), "b": scores[1].ravel()})


def laid_out(rng, table, layout):
    """The table as that layout has it, and the options that go with it. None names the repeats."""
    options = {"repeat": False} if layout == "taken as new rows" else {}
    options |= {"weights": "w"} if "weights" in layout else {}
    if layout != "one order":
        table = table.iloc[np.lexsort([rng.random(len(table)), table["seed"]])]
    table = table.assign(fold=np.arange(len(table)) * 5 * table["seed"].nunique() // len(table) % 5)
    shown = {"case": ["case", "seed"], "seed": ["seed"], "fold": ["fold"]}.get(layout[:4], [])
    return {"data": table[["y", "a", "b", "w", *shown]], "threshold": THRESHOLD, **options}


def true_values(table, threshold):
    labels, centres = population(table)
    flagged = ndtr(centres - threshold)
    tp = flagged[labels].sum()
    shares = {"precision": tp / flagged.sum(), "recall": tp / labels.sum()}
    return shares | {"f1": 2 * tp / (flagged.sum() + labels.sum()), "roc_auc": true_auc(table)}


@cache
def true_auc(table):
    labels, centres = population(table)
    return ndtr(np.subtract.outer(centres[labels], centres[~labels]) / 2**0.5).mean()


def outcomes(rng, layout, cases, repeats, likeness, table=None):
    options = laid_out(rng, stacked(rng, cases, repeats, likeness, table), layout)
    both = cutline.compare("y", ["a", "b"], metrics="roc_auc", **options)
    first, truth = both["a"], true_values(table, THRESHOLD)
    found = {name: first.interval(name) for name in ("roc_auc", "f1")}
    covered = [each.low <= truth[name] <= each.high for name, each in found.items()]
    passed = cutline.check(first, f"recall >= {truth['recall'] + 1e-6}").passed
    try:
        threshold = first.choose(require=f"precision >= {truth['precision']}").threshold
        missed = true_values(table, threshold)["precision"] < truth["precision"]
    except cutline.NoThresholdError:
        missed = False
    return [*covered, both.best is not None, passed, missed]


def rates(runs, case):
    rng = np.random.default_rng(0)
    return np.mean([outcomes(rng, *case) for _ in range(runs)], 0)


def row(runs, case):
    layout, cases, repeats, likeness, *table = case
    shares = (f"{100 * each:.1f}" for each in rates(runs, case))
    return [", ".join([layout, *table]), f"{cases} x {repeats}", likeness, *shares]


def cross_validated(rng, cases, features, shift):
    """Five times five folds of the difference between class means, on two like sets of features.

    A direction w has the true AUC Phi(w . mean / sqrt(2) |w|).
    """
    labels, mean = rng.random(cases) < RATE, np.full(features, shift / features**0.5)
    rows = rng.normal(size=(2, cases, features)) + labels[:, None] * mean
    scores, aucs = np.empty((2, 5, cases)), []
    for repeat in range(5):
        folds = np.empty(cases, int)
        folds[np.lexsort([rng.random(cases), labels])] = np.arange(cases) % 5
        for held in (folds == each for each in range(5)):
            ways = rows[:, ~held & labels].mean(1) - rows[:, ~held & ~labels].mean(1)
            ways /= np.linalg.norm(ways, axis=1, keepdims=True)
            scores[:, repeat, held] = np.einsum("mrf,mf->mr", rows[:, held], ways)
            aucs.append(ndtr(ways[0] @ mean / 2**0.5))
    both = cutline.compare(
        np.tile(labels, 5), {"a": scores[0].ravel(), "b": scores[1].ravel()}, metrics="roc_auc"
    )
    _, low, high, _ = both["a"].interval("roc_auc")
    return low, high, np.mean(aucs), both.best is not None


def refitted_row(runs, case):
    """What the intervals leave out. The method's AUC is the mean over all training sets."""
    rng = np.random.default_rng(0)
    low, high, own, better = np.array([cross_validated(rng, *case) for _ in range(runs)]).T
    covered = (np.mean((low <= truth) & (truth <= high)) for truth in (own, own.mean()))
    return [", ".join(map(str, case)), *(f"{100 * each:.1f}" for each in (*covered, better.mean()))]
