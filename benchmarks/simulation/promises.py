"""The cases on which the one promise is tried, and their rates."""

import zlib
from collections import defaultdict

import numpy as np

from benchmarks.simulation import designs
from benchmarks.simulation.populations import REAL

# A binormal population is its positive rate and the gap between its classes.
COMMON, WEAK, RARE = (0.2, 1.8), (0.3, 1.35), (0.02, 2)

CASES = {
    designs.equal_models: [
        (2000, 0.05, "recall=0.8", "f1"),
        (500, 0.3, "precision=0.7", "recall"),
        (1000, 0.2, "flag_rate", "precision"),
        (2000, 0.2, "specificity=0.9", "cost"),
        (2000, 0.2, "recall=0.8", "f1", 5),
        (1000, 0.2, None, "recall@specificity=0.9"),
        (500, 0.1, None, "specificity@recall=0.99"),
        (1400, 0.15, None, "recall@precision=0.95"),
    ],
    designs.equal_models_stratified: [(10_000, "recall"), (10_000, "roc_auc")],
    designs.stratified: [
        (RARE, (0.9, 0.98), (200, 300, 500)),
        (COMMON, (0.6, 0.85), (150, 200, 250)),
        ("TACRED", (0.97,), (400, 400)),
        ("NHANES", (0.7,), (60, 400)),
    ],
    designs.heavy_weights: [(2000, 1.5), (500, 1), (20_000, 1)],
    designs.rare_costs: [("NHANES", 1000, 0.02), ("TACRED", 4000, 0.03), (COMMON, 3000, 0.01)],
    designs.compliant_slices: [("NHANES", 20, 300), ("census", 100, 100)],
    designs.at_the_limit: [
        *((COMMON, 200, name) for name in ("f1", "mcc", "cost", "lr_positive", "roc_auc")),
        *(("NHANES", 400, name) for name in ("youden", "average_precision", "brier")),
        (COMMON, 500, "recall@precision=0.7"),
    ],
    designs.own_rows: [("NHANES", 300, "f1"), (WEAK, 3000, "youden"), ("census", 100, "accuracy")],
    designs.alike_days: [
        (COMMON, 60, 30, 0.8),
        (COMMON, 60, 30, 0.9),
        ("census", 21, 200, 0.7),
        ("NHANES", 365, 20, 0.9),
        (COMMON, 90, 40, 0.7, 100),
    ],
    designs.drifting_amounts: [
        (COMMON, 28, 100, 0),
        (COMMON, 28, 100, 0.5),
        (COMMON, 90, 1000, 0.3),
    ],
    designs.few_clusters: [(COMMON, 6, 100), ("census", 12, 40), ("NHANES", 25, 60)],
    designs.survey: [(COMMON, 15, 2, 60), ("census", 5, 8, 20)],
    designs.calibration: [("HPC", 1000), ("NHANES", 300), ("TACRED", 3000)],
    designs.many_classes: [(50, 1000, 0.7), (10, 200, 0.8), (200, 1500, 0.6), (100, 10_000, 0.9)],
    designs.class_curves: [
        (3, 150, 0, 1.5),
        (4, 6000, 1, 3),
        (20, 200, 1.5, 1.5),
        (30, 3000, 1, 2),
        (10, 300, 0, 3.5),
        (50, 1000, 0, 0.7),
    ],
    designs.expected_after_downsampling: [((0.001, 2.5), 200, 1000), ("TACRED", 100, 200)],
    designs.precision_after_downsampling: [
        ((0.001, 3.5), 300, 3000, 0.3),
        ((0.025, 3), 800, 3200, 0.8),
        ("OntoNotes", 250, 2500, 0.7),
    ],
    designs.guarantee: [
        (WEAK, 500, "f1", 0.6),
        (WEAK, 500, "f1", 0.66),
        ("census", 300, "f1", 0.76),
        ("NHANES", 2000, "mcc", 0.25),
    ],
    designs.barely_passed: [(WEAK, 300, 0.7), (WEAK, 1000, 0.8), ("census", 200, 0.85)],
    designs.more_rows: [(WEAK, 300, 0.8), ("census", 150, 0.85), ("NHANES", 500, 0.8)],
    designs.operating_point: [
        (COMMON, 200, "recall@specificity=0.9"),
        (COMMON, 50_000, "recall@specificity=0.9"),
        (COMMON, 1000, "recall@precision=0.8"),
        ("NHANES", 500, "specificity@recall=0.95"),
        ("TACRED", 5000, "precision@flag_rate=0.02"),
        ("OntoNotes", 4000, "recall@precision=0.8"),
        ("census", 1000, "recall@fpr=0.01"),
    ],
    designs.unlabelled_rows: [("NHANES", 5000, 0), ("NHANES", 5000, 0.6), ("NHANES", 5000, 0.8)],
}


def needs_tables(arguments):
    return isinstance(arguments[0], str) and arguments[0] in (*REAL, "GoEmotions", "judge")


def rates(design, arguments, repeats):
    """The mean of each figure. A mean width is given over the range of 95% of the estimates."""
    rng, found = np.random.default_rng(zlib.crc32(repr(arguments).encode())), defaultdict(list)
    for _ in range(repeats):
        for name, value in design(rng, *arguments).items():
            found[name].append(value)
    if estimates := found.pop("estimate", None):
        needed = np.ptp(np.nanpercentile(estimates, [2.5, 97.5]))
        found["relative width"] = np.divide(found.pop("width"), needed)
    return {name: float(np.nanmean(values)) for name, values in found.items()}
