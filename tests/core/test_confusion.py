"""The confusion matrix as an array and as text."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import cutline

LABELS = np.repeat([0, 0, 1, 1], [1200, 30, 4, 56])
PREDICTED = np.repeat([0, 1, 0, 1], [1200, 30, 4, 56])


@pytest.mark.parametrize("weights", [None, np.linspace(0.5, 2, len(LABELS))])
def test_it_converts_to_scikit_learns_array(weights):
    found = np.array(cutline.evaluate(LABELS, predicted=PREDICTED, weights=weights).confusion)
    expected = confusion_matrix(LABELS, PREDICTED, sample_weight=weights)
    np.testing.assert_allclose(found, expected, strict=True)


def test_the_negative_class_comes_first_whatever_its_name():
    found = cutline.evaluate(LABELS, predicted=PREDICTED, positive=0).confusion
    expected = confusion_matrix(LABELS, PREDICTED, labels=[1, 0])
    np.testing.assert_array_equal(np.asarray(found, float), expected * 1.0, strict=True)


def test_several_classes():
    labels, predicted = np.random.default_rng(0).choice(["c", "a", "b"], (2, 200))
    found = np.array(cutline.evaluate(labels, predicted=predicted).confusion)
    np.testing.assert_array_equal(found, confusion_matrix(labels, predicted), strict=True)


def test_it_prints_as_a_labelled_matrix():
    confusion = cutline.evaluate(LABELS, predicted=PREDICTED).confusion
    assert str(confusion).splitlines() == [
        "                 Predicted negative  Predicted positive",
        "Actual negative            TN 1,200               FP 30",
        "Actual positive                FN 4               TP 56",
    ]
    cutline.set_language("ko")
    assert str(confusion).splitlines() == [
        "                    음성 예측           양성 예측",
        "실제 음성            TN 1,200               FP 30",
        "실제 양성                FN 4               TP 56",
    ]
