"""Cautions about a model of more than two classes."""

from collections.abc import Iterator

import numpy as np

from cutline.analyses.evaluation.multiclass_phrases import MULTICLASS
from cutline.analyses.evaluation.per_class import class_tally
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.finding import Finding, about_cross_validation, about_dropped_rows
from cutline.common.parallel import binned
from cutline.common.types import Array
from cutline.metrics.at_threshold import precision, recall
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.one_sided import one_sided_test

_FEW_IN_A_CLASS = 10  # with fewer, one row moves the class's recall by more than a tenth


def class_findings(card: ClassScorecard) -> Iterator[Finding]:
    sample = card.sample
    matrix, classes = sample.matrix, sample.classes
    actual, predicted = matrix.sum(1), matrix.sum(0)
    accuracy, guess = matrix.trace() / actual.sum(), actual.max() / actual.sum()
    if accuracy <= guess + 1e-12 and guess < 1:
        values = {"accuracy": float(accuracy), "baseline": float(guess)}
        yield Finding("no_better_than_majority", values | {"label": classes[actual.argmax()]})
    rows = binned(sample.truth, sample.design.counts, len(classes))
    for code, which in (
        ("class_never_predicted", (actual > 0) & (predicted == 0)),
        ("class_never_occurs", (actual == 0) & (predicted > 0)),
        ("class_left_out", (actual == 0) & (predicted == 0)),
        ("few_in_class", (rows > 0) & (rows < _FEW_IN_A_CLASS)),
    ):
        if which.any():
            labels = [classes[index] for index in which.nonzero()[0]]
            yield Finding(code, {"labels": labels}, MULTICLASS)
    yield from _about_weak_classes(card)
    if sample.stated is None and sample.highest[1]:
        yield Finding("tied_top_scores", {"rows": sample.highest[1]}, MULTICLASS)
    if sample.has_probabilities and (infinite := sample.own_ranks == 0).any():
        counts = sample.design.counts
        wrong = np.count_nonzero(infinite) if counts is None else counts[infinite].sum()
        yield Finding("infinite_log_loss", {"rows": int(wrong)})
    yield from about_dropped_rows(card)
    yield from about_cross_validation(card)


def _about_weak_classes(card: ClassScorecard) -> Iterator[Finding]:
    """Classes whose recall or precision is under one half, by a one-sided bound.

    The risk is shared among both figures of every class (Bonferroni). A recall that is under one
    half only on these rows is noted as unsettled.
    """
    tally, predicted = class_tally(card), card.matrix.sum(0)
    risk = (1 - card.setting.confidence) / (2 * len(card.classes))
    setting = card.setting.one_sided(risk)
    covariance, counts = CountCovariance.of(tally, setting), setting.confusion(tally)
    for metric, code in ((recall, "class_mostly_missed"), (precision, "class_mostly_wrong")):
        values = metric(counts)
        highest = one_sided_test(metric, -1, covariance, setting).bound(risk)
        is_low = (values < 0.5) & (predicted > 0)  # one never predicted has its own finding
        yield from _weak_classes(code, card, is_low & (highest < 0.5), values, highest)
        if metric is recall:
            unsettled = is_low & ~(highest < 0.5)
            yield from _weak_classes("class_may_be_missed", card, unsettled, values, highest)


def _weak_classes(
    code: str, card: ClassScorecard, which: Array, values: Array, highest: Array
) -> Iterator[Finding]:
    """One finding for these classes, which quotes the figures of the worst."""
    if which.any():
        order = np.flatnonzero(which)[np.argsort(values[which], kind="stable")].tolist()
        labels, worst = [card.classes[at] for at in order], order[0]
        figures = {"share": 1 - float(values[worst]), "at_least": 1 - float(highest[worst])}
        yield Finding(code, {"labels": labels, "label": labels[0], **figures}, MULTICLASS)
