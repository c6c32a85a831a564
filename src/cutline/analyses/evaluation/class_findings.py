"""Cautions about a model of more than two classes."""

from collections.abc import Iterator

import numpy as np

from cutline.analyses.evaluation.multiclass_phrases import MULTICLASS
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.finding import Finding, about_dropped_rows
from cutline.metrics.class_catalogue import log_losses

_FEW_IN_A_CLASS = 10  # with fewer, one row moves the class's recall by more than a tenth


def class_findings(card: ClassScorecard) -> Iterator[Finding]:
    sample = card.sample
    matrix, classes = sample.matrix, sample.classes
    actual, predicted = matrix.sum(1), matrix.sum(0)
    accuracy, guess = matrix.trace() / actual.sum(), actual.max() / actual.sum()
    if accuracy <= guess + 1e-12 and guess < 1:
        values = {"accuracy": float(accuracy), "baseline": float(guess)}
        yield Finding("no_better_than_majority", values | {"label": classes[actual.argmax()]})
    rows = np.bincount(sample.truth, sample.design.counts, len(classes))
    for code, which in (
        ("class_never_predicted", (actual > 0) & (predicted == 0)),
        ("class_never_occurs", (actual == 0) & (predicted > 0)),
        ("class_left_out", (actual == 0) & (predicted == 0)),
        ("few_in_class", (rows > 0) & (rows < _FEW_IN_A_CLASS)),
    ):
        if which.any():
            labels = [classes[index] for index in which.nonzero()[0]]
            yield Finding(code, {"labels": labels}, MULTICLASS)
    if sample.stated is None and sample.highest[1]:
        yield Finding("tied_top_scores", {"rows": sample.highest[1]}, MULTICLASS)
    if sample.has_probabilities and (infinite := np.isinf(log_losses(sample))).any():
        counts = sample.design.counts
        wrong = np.count_nonzero(infinite) if counts is None else counts[infinite].sum()
        yield Finding("infinite_log_loss", {"rows": int(wrong)})
    yield from about_dropped_rows(card)
