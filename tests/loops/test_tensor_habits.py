"""What users of PyTorch and Keras pass, as they have it."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics

import cutline
from cutline import Accumulator, InputError

torch = pytest.importorskip("torch", reason="install the extra `frameworks`")
pytestmark = pytest.mark.xdist_group("torch")

RANDOM = np.random.default_rng(0)
THREE = RANDOM.integers(0, 3, 200)
LOGITS = RANDOM.normal(size=(200, 3)) + 1.5 * np.eye(3)[THREE]
Y, S, P = (THREE == 1) * 1, expit(LOGITS[:, 1]), softmax(LOGITS, 1)
SEVERAL = LOGITS + RANDOM.normal(size=(200, 3)) > 0.5


def holding(labels, scores, **options):
    batches = Accumulator(**options)
    batches.update(labels, scores)
    return batches


def test_a_list_of_tensors_that_carry_gradients():
    one, rows = (torch.tensor(each, requires_grad=True) for each in (S, P))
    for scores in (list(one), one.split(1), [S[0], *one[1:]]):
        expected = pytest.approx(metrics.roc_auc_score(Y, S))
        assert cutline.metric("roc_auc", Y, scores) == expected
        assert holding(Y, scores).metric("roc_auc") == expected
    for scores in (list(rows), [list(row) for row in rows]):
        found = cutline.metric("log_loss", list(torch.tensor(THREE)), scores)
        assert found == pytest.approx(metrics.log_loss(THREE, P))
        found = cutline.metric("roc_auc_macro", SEVERAL, scores)
        assert found == pytest.approx(metrics.roc_auc_score(SEVERAL, P))
    coarse = list(torch.tensor([0.7, 0.2], dtype=torch.bfloat16, requires_grad=True))
    assert cutline.metric("recall", [1, 0], coarse, threshold=0.7) == 1


def test_the_label_to_ignore_is_named():
    two, three = (np.where(np.arange(200) < 9, -100, each) for each in (Y, THREE))
    for mistake in (
        holding(two, S).evaluate,
        holding(two * 1.0, S, positive=1).evaluate,
        holding(two, np.column_stack([1 - S, S])).evaluate,
        holding(three, LOGITS, logits=True).evaluate,
        holding(three, P, classes=range(3)).evaluate,
        holding(three, P, positive=2).evaluate,
        holding(np.column_stack([two, Y]), P[:, :2]).evaluate,
        lambda: cutline.metric("roc_auc", two, S),
        lambda: cutline.metric("accuracy", three, predicted=THREE),
    ):
        with pytest.raises(InputError, match=r"-100 in 9 of its rows.*PyTorch.*labels\[keep\]"):
            mistake()


def test_a_real_class_may_have_that_number():
    labels = [-100, 0, 100, 100]
    assert cutline.metric("accuracy", labels, predicted=[-100, 0, 0, 100]) == 0.75
    assert cutline.metric("accuracy", labels, predicted=[0, 0, 0, 100], classes=labels[:3]) == 0.5
    assert cutline.metric("roc_auc", [-100, 100], [0.1, 0.9], positive=100) == 1
