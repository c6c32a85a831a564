"""The metrics of one threshold."""

from math import inf
from typing import Any

import numpy as np

from cutline.metrics.definition import FALLS, LOWER, NEITHER, RISES, CountMetric, proportion
from cutline.ranking.confusion import Confusion
from cutline.ranking.zones import View

# Where rows are reviewed, these depend on one of the two thresholds alone.
_FLAGS, _PASSES = View.FLAGS, View.NOT_PASSES

accuracy = proportion("tp + tn", "fp + fn", name="accuracy")
error_rate = proportion("fp + fn", "tp + tn", name="error_rate", better=LOWER)
precision = proportion("tp", "fp", name="precision", aliases=("ppv",), trend=FALLS, view=_FLAGS)
recall = proportion(
    "tp", "fn", name="recall", aliases=("sensitivity", "tpr"), trend=RISES, view=_PASSES
)
specificity = proportion("tn", "fp", name="specificity", aliases=("tnr",), trend=FALLS, view=_FLAGS)
fpr = proportion(
    "fp", "tn", name="fpr", aliases=("fallout",), better=LOWER, trend=RISES, view=_FLAGS
)
fnr = proportion(
    "fn", "tp", name="fnr", aliases=("miss_rate",), better=LOWER, trend=FALLS, view=_PASSES
)
npv = proportion("tn", "fn", name="npv", trend=RISES, view=_PASSES)
fdr = proportion("fp", "tp", name="fdr", better=LOWER, trend=RISES, view=_FLAGS)
false_omission_rate = proportion(
    "fn", "tn", name="false_omission_rate", better=LOWER, trend=FALLS, view=_PASSES
)
prevalence = proportion("tp + fn", "fp + tn", name="prevalence", better=NEITHER, view=_FLAGS)
flag_rate = proportion(
    "tp + fp", "fn + tn", name="flag_rate", better=NEITHER, trend=RISES, view=_FLAGS
)
review_rate = proportion("tp + fp", "fn + tn", name="review_rate", better=LOWER, view=View.REVIEWS)


def f_beta(beta: float) -> CountMetric:
    def formula(c: Confusion) -> Any:
        hits = (1 + beta**2) * c.tp
        return hits / (hits + beta**2 * c.fn + c.fp)

    aliases = ("f1_score",) if beta == 1 else ()
    shown = f"{beta:.12g}"
    return CountMetric(
        name=f"f{shown}",
        aliases=aliases,
        family="f_beta",
        detail=shown,
        formula=formula,
        share_weights=(1 + beta**2, 1, beta**2, 0),
    )


def _mcc(c: Confusion) -> Any:
    spread = np.sqrt((c.flagged * c.passed) * (c.positives * c.negatives))
    return (c.tp * c.tn - c.fp * c.fn) / spread


def _kappa(c: Confusion) -> Any:
    return 2 * (c.tp * c.tn - c.fp * c.fn) / (c.flagged * c.negatives + c.positives * c.passed)


f1 = f_beta(1)
youden = CountMetric(
    name="youden",
    aliases=("youden_j", "informedness"),
    bounds=(-1, 1),
    formula=lambda c: recall.formula(c) - fpr.formula(c),
)
mcc = CountMetric(name="mcc", aliases=("matthews_corrcoef",), bounds=(-1, 1), formula=_mcc)
kappa = CountMetric(name="kappa", aliases=("cohen_kappa",), bounds=(-1, 1), formula=_kappa)
lift = CountMetric(
    name="lift",
    view=_FLAGS,
    bounds=(0, inf),
    is_ratio=True,
    trend=FALLS,
    formula=lambda c: precision.formula(c) / prevalence.formula(c),
)
cost = CountMetric(
    name="cost", better=LOWER, bounds=(-inf, inf), formula=lambda c: c.cost / c.total
)

AT_THRESHOLD = (
    accuracy,
    error_rate,
    precision,
    recall,
    specificity,
    fpr,
    fnr,
    npv,
    fdr,
    false_omission_rate,
    f1,
    f_beta(2),
    f_beta(0.5),
    CountMetric(
        name="g_mean", formula=lambda c: np.sqrt(recall.formula(c) * specificity.formula(c))
    ),
    CountMetric(
        name="balanced_accuracy", formula=lambda c: (recall.formula(c) + specificity.formula(c)) / 2
    ),
    youden,
    mcc,
    kappa,
    proportion("tp", "fp + fn", name="jaccard", aliases=("iou",)),
    CountMetric(
        name="lr_positive",
        aliases=("lr+",),
        view=_FLAGS,
        bounds=(0, inf),
        is_ratio=True,
        trend=FALLS,
        formula=lambda c: recall.formula(c) / fpr.formula(c),
    ),
    CountMetric(
        name="lr_negative",
        aliases=("lr-",),
        view=_PASSES,
        better=LOWER,
        bounds=(0, inf),
        is_ratio=True,
        trend=FALLS,
        formula=lambda c: fnr.formula(c) / specificity.formula(c),
    ),
    CountMetric(
        name="diagnostic_odds_ratio",
        aliases=("dor",),
        bounds=(0, inf),
        is_ratio=True,
        trend=FALLS,
        formula=lambda c: c.tp * c.tn / (c.fp * c.fn),
    ),
    prevalence,
    flag_rate,
    lift,
    cost,
)
