"""Cautions about a multiclass result, and the classes that are mistaken most."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cutline.analyses.evaluation.binary_findings import Finding
from cutline.metrics.class_catalogue import log_losses
from cutline.ranking.memory.class_sample import ClassSample

_FEW_IN_A_CLASS = 10  # with fewer, one row moves the class's recall by more than a tenth


def find(sample: ClassSample) -> Iterator[Finding]:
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
            yield Finding(code, {"labels": labels}, "multiclass")
    if sample.stated is None and sample.highest[1]:
        yield Finding("tied_top_scores", {"rows": sample.highest[1]}, "multiclass")
    if sample.has_probabilities and (infinite := np.isinf(log_losses(sample))).any():
        counts = sample.design.counts
        wrong = np.count_nonzero(infinite) if counts is None else counts[infinite].sum()
        yield Finding("infinite_log_loss", {"rows": int(wrong)})
    if sample.setting.dropped:
        yield Finding("rows_dropped", {"rows": sample.setting.dropped})


def most_confused(sample: ClassSample, most: int = 5) -> list[dict[str, Any]]:
    """The largest cells off the diagonal, with the share of the true class that each takes."""
    matrix, classes = sample.matrix, sample.classes
    mistakes = matrix - np.diag(matrix.diagonal())
    largest = np.argsort(-mistakes, axis=None, kind="stable")[:most].tolist()
    return [
        {
            "actual": classes[actual],
            "predicted": classes[predicted],
            "count": matrix[actual, predicted].item(),
            "share": float(matrix[actual, predicted] / matrix[actual].sum()),
        }
        for actual, predicted in (divmod(cell, len(classes)) for cell in largest)
        if mistakes[actual, predicted]
    ]
