"""What all results have in common, whatever the number of classes."""

import json
import pickle

import numpy as np
import pytest
from scipy.stats import binomtest

import cutline

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.integers(0, 3, 600)
GUESS = np.where(RANDOM.random(600) < 0.7, TRUTH, RANDOM.integers(0, 3, 600))
SCORES = (TRUTH == 1) * 0.3 + RANDOM.random(600) * 0.7
LAND = RANDOM.choice(["KR", "JP", "BR"], 600)


def binary():
    return cutline.evaluate(TRUTH == 1, SCORES, by=LAND)


def multiclass(**options):
    return cutline.evaluate(TRUTH, predicted=GUESS, by=LAND, **options)


def with_class_scores():
    return cutline.evaluate(TRUTH, np.eye(3)[GUESS] * SCORES[:, None], classes=[0, 1, 2], by=LAND)


def multilabel():
    return cutline.evaluate(np.eye(3)[TRUTH], np.eye(3)[GUESS] * 0.3 + SCORES[:, None] / 2)


def trained():
    return cutline.train({"y": TRUTH == 1, "x": SCORES}, "y", model="logistic")


RESULTS = {
    "Evaluation": binary,
    "MulticlassEvaluation": multiclass,
    "MulticlassChoice": lambda: with_class_scores().choose(review=True, review_cost=0.5),
    "MultilabelEvaluation": multilabel,
    "MultilabelChoice": lambda: multilabel().choose(require="recall >= 0.8"),
    "Slices": lambda: multiclass().slices,
    "Sweep": lambda: binary().sweep([0.4], intervals=True),
    "Table": lambda: binary().gains(),
    "Calibration": lambda: binary().calibration(),
    "Choice": lambda: binary().choose(require="recall >= 0.8"),
    "Rule": lambda: binary().choose().rule,
    "Check": lambda: cutline.check(multiclass(), "accuracy >= 0.5"),
    "Comparison": lambda: cutline.compare(
        TRUTH == 1, {"a": SCORES, "b": SCORES**2}, match="recall"
    ),
    "CohortComparison": lambda: cutline.compare(binary().slices[:2], margin=0.1),
    "Heterogeneity": lambda: cutline.compare(binary()),
    "StudyPlan": lambda: cutline.plan(sensitivity=0.9, width=0.2),
    "Profile": lambda: cutline.describe({"y": TRUTH, "x": SCORES}, "y"),
    "Training": trained,
    "Model": lambda: trained().model,
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_exported_frozen_and_can_be_pickled(name):
    result = RESULTS[name]()
    assert type(result) is getattr(cutline, name)
    before = json.dumps(result.to_dict())
    for attribute in ("novel", *(each for each in dir(result) if not each.startswith("_"))):
        with pytest.raises(AttributeError):
            setattr(result, attribute, 1)
        with pytest.raises(AttributeError):
            delattr(result, attribute)
    assert json.dumps(pickle.loads(pickle.dumps(result)).to_dict()) == before


def test_what_a_result_hands_out_cannot_change_it():
    choice = binary().choose()
    finding = cutline.evaluate([0, 1], [0.2, 0.7]).findings[0]
    for part in (
        choice.rule.evidence["observed"],
        choice.rule.goal,
        choice.observed.slices[0].key,
        finding.values,
    ):
        with pytest.raises(TypeError, match="cannot be changed"):
            part["recall"] = 1


def test_in_says_whether_a_figure_can_be_had():
    assert [name in binary() for name in ("f1", "sensitivity", "tp", "cost", "f1_macro", 3)] == [
        True
    ] * 3 + [False] * 3
    assert [name in multiclass() for name in ("f1_macro", "f1", "roc_auc_macro")] == [
        True,
        False,
        False,
    ]
    assert list(binary()) == list(binary().to_dict()["metrics"])
    assert [name in RESULTS["Comparison"]() for name in "ac"] == [True, False]


def test_an_estimate_formats_and_converts_as_its_value():
    estimate = cutline.Estimate(0.8567, 0.8, 0.9, "wilson")
    assert (f"{estimate:.2f}", f"{estimate:.0%}", float(estimate)) == ("0.86", "86%", 0.8567)
    assert f"{estimate}" == "0.8567 [0.8000, 0.9000] (wilson)"


def test_several_classes_take_a_confidence_level():
    expected = binomtest(int((TRUTH == GUESS).sum()), 600).proportion_ci(0.8, "wilson")
    found = multiclass().interval("accuracy", confidence=0.8)
    assert (found.low, found.high) == pytest.approx(expected)
    with pytest.raises(cutline.InputError, match="one method"):
        multiclass().interval("accuracy", "bootstrap")


def test_several_classes_have_the_same_slices_as_two():
    slices, right = multiclass().slices, TRUTH == GUESS
    expected = [right[land == LAND].mean() for land in ("BR", "JP", "KR")]
    assert slices.get("KR")["accuracy"] == slices[-1]["accuracy"] == pytest.approx(expected[2])
    assert slices.to_frame()["accuracy"].tolist() == pytest.approx(expected)
    assert [each.key for each in slices[1:]] == [{"group": "JP"}, {"group": "KR"}]
    assert "BR" in slices.summary()


def test_heavy_dropped_rows_count_against_a_check_of_several_classes():
    is_lost = np.arange(600) % 20 == 0
    labels, weights = np.where(is_lost, np.nan, TRUTH), np.where(is_lost, 50, 1)
    evaluation = cutline.evaluate(labels, predicted=GUESS, weights=weights, drop_missing=True)
    assert "dropped_rows_differ" in [each.code for each in evaluation.findings]
    assert cutline.check(evaluation, "accuracy >= 0.6").status == "inconclusive"


def test_small_conveniences():
    choice, estimate = binary().choose(), cutline.Estimate(0.8567, 0.8, 0.9, "wilson")
    assert (round(estimate, 2), f"{estimate:>33}") == (0.86, " 0.8567 [0.8000, 0.9000] (wilson)")
    assert len({choice.rule, pickle.loads(pickle.dumps(choice.rule))}) == 1
    assert choice.expected.get("nope") is None
    assert dict(binary().gains(4))["rows"].tolist() == [150] * 4
    assert multiclass().slices.get("KR").binary(1).key == {"group": "KR"}
    assert cutline.evaluate([0, 1, None], [0.1, 0.9, 0.5], drop_missing=True).dropped == 1
    both = cutline.compare(TRUTH == 1, {"a": SCORES, "b": SCORES}, threshold=np.array([0.2, 0.4]))
    assert [both[name].threshold for name in both] == [0.2, 0.4]
