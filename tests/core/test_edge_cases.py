import json
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from peers import close

import cutline
from cutline.metrics.option_effects import idle_options

CASES = json.loads((Path(__file__).parents[1] / "data" / "edge_cases.json").read_text())
MESSAGES = {
    "nan_scores": "score column .* 2 missing values, the first at row 2",
    "null_score": "score column .* 1 missing value, the first at row 3",
    "no_rows": "no rows",
    "labels_one_two_unnamed": r"positive class must be named.* 1 \(2\) and 2 \(3\)",
    "labels_words_unnamed": "positive class must be named.*'fraud'.*'ok'",
    "positive_misspelt": "'spma' is not among the labels.*'ham'.*'spam'",
    "labels_three_values": r"3 classes.*-1 \(1\), 0 \(2\) and 1 \(2\).*Name the positive class",
    "missing_labels": "label column .* 2 missing values",
    "negative_weight": "weight column .* 1 negative value",
    "infinite_weight": "weight column .* 1 non-finite value",
}


def numbers(values):
    return [float(each) if isinstance(each, str) else each for each in values]


def arguments(case):
    scores = numbers(case["scores"])
    options = {name: case[name] for name in ("positive", "threshold") if name in case}
    if "weights" in case:
        options["weights"] = numbers(case["weights"])
    if None not in scores:
        scores = np.array(scores, case.get("score_dtype", "float64"))
    return case["labels"], scores, options


@pytest.mark.parametrize("case", [c for c in CASES if "expect" in c], ids=lambda case: case["id"])
def test_exact_answer(case):
    labels, scores, options = arguments(case)
    forms = [(labels, scores, options | {"counts": case.get("repeat")})]
    if "repeat" in case:
        forms.append(
            (np.repeat(labels, case["repeat"]), np.repeat(scores, case["repeat"]), options)
        )
    for labels, scores, options in forms:
        evaluation = cutline.evaluate(labels, scores, **options)
        record = json.loads(json.dumps(evaluation.to_dict(), allow_nan=False))
        for name, value in case["expect"].items():
            expected = close(float(value) if isinstance(value, str) else value)
            assert evaluation[name] == expected, name
            taken = {n: options[n] for n in options.keys() - idle_options(name, options)}
            assert cutline.metric(name, labels, scores, **taken) == expected, name
            if value is None:
                assert record["metrics"][name]["value"] is None
                assert name in record["undefined"]
        assert str(evaluation)


@pytest.mark.parametrize("case", [c for c in CASES if "error" in c], ids=lambda case: case["id"])
def test_refusal(case):
    labels, scores, options = arguments(case)
    names = [name for name in ("auc", "f1") if name == "f1" or not idle_options(name, options)]
    for call in (cutline.evaluate, *(partial(cutline.metric, name) for name in names)):
        with pytest.raises(cutline.InputError) as caught:
            call(labels, scores, **options)
        assert re.search(MESSAGES[case["id"]], str(caught.value))
