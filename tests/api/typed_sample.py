"""User code that mypy must accept. A line that it must reject says with which error."""

from typing import assert_type

import numpy as np
import polars as pl
from numpy.typing import NDArray

import cutline


def two_classes(
    labels: NDArray[np.int64], scores: NDArray[np.float64], frame: pl.DataFrame
) -> None:
    ev = cutline.evaluate(labels, scores, weights=scores, prevalence=0.01, fn_cost=5)
    assert_type(ev, cutline.Evaluation)
    assert_type(cutline.evaluate([0, 1], [0.2, 0.7]), cutline.Evaluation)
    assert_type(
        cutline.evaluate("y", "p", data=frame, by=["a", "b:q4"], where="a > 1"), cutline.Evaluation
    )
    assert_type(cutline.evaluate("y", data="a.csv", rule=cutline.Rule(0.5)), cutline.Evaluation)
    assert_type(ev["f1"], float)
    assert_type(ev.interval("recall", "exact", confidence=0.9).low, float)
    assert_type(ev.slices[0], cutline.Evaluation)
    assert_type(ev.sweep([0.3], "f1,recall"), cutline.Sweep)
    assert_type(ev.gains(), cutline.Table)
    assert_type(cutline.metric("f1", labels, scores, threshold=0.3), float)

    choice = ev.choose(maximize="recall", require=["precision >= 0.9"])
    assert_type(choice.observed, cutline.Evaluation)
    assert_type(choice.expected["recall"], cutline.Estimate)
    assert_type(choice.rule.apply(frame), pl.DataFrame)
    assert_type(cutline.check(choice.observed, "recall >= 0.5").passed, bool)
    print(choice.rule.apply([0.2]).tolist(), choice.summary("ko"), choice.plot("roc", log=True))

    ev.chose("f1")  # type: ignore[attr-defined]
    choice.observed.swep()  # type: ignore[attr-defined]
    ev.plot("rocc")  # type: ignore[arg-type]
    ev.summary("kr")  # type: ignore[arg-type]
    ev.interval("recall", "wilsen")  # type: ignore[arg-type]
    cutline.evaluate(labels, scores, treshold=0.4)  # type: ignore[call-overload]
    cutline.metric("f1", labels, scores, date_order="dym")  # type: ignore[arg-type]
    cutline.evalute(labels, scores)  # type: ignore[attr-defined]
    ev.key = {}  # type: ignore[misc]


def the_rest(
    labels: list[str], scores: NDArray[np.float64], slices: cutline.Slices, choice: cutline.Choice
) -> None:
    many = cutline.evaluate(labels, scores, classes=["a", "b", "c"])
    assert_type(many, cutline.MulticlassEvaluation)
    assert_type(many.slices.get("KR"), cutline.MulticlassEvaluation)
    hard = cutline.evaluate(labels, predicted=labels)
    assert_type(hard.binary("a"), cutline.Evaluation)
    print(hard["accuracy"], hard.most_confused, len(slices), choice.threshold)
    assert_type(cutline.evaluate(labels, predicted=labels, positive="a"), cutline.Evaluation)
    assert_type(cutline.evaluate(labels, {"old": scores, "new": scores}), cutline.Comparison)
    both = cutline.compare("y", ["old", "new"], data="a.csv", threshold={"old": 0.4})
    assert_type(both["old"], cutline.Evaluation)
    training = cutline.train("a.csv", "y", model="logistic", require="recall >= 0.8")
    assert_type(training.model, cutline.Model)
    assert_type(cutline.describe("a.csv", drop=["id"]), cutline.Profile)

    cutline.train("a.csv", "y", resample="smot")  # type: ignore[arg-type]
    training.report("a.html", lang="korean")  # type: ignore[arg-type]
