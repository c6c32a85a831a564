"""What users of PyTorch and Keras pass, as they have it."""

import pickle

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


def test_one_hot_labels_are_not_read_as_several_in_silence():
    hot = np.eye(3)[THREE]
    expected = metrics.f1_score(hot, P >= 0.5, average="macro")
    for read in (
        lambda: cutline.metric("f1_macro", hot, P),
        lambda: cutline.lightgbm_metric("f1_macro")(hot, P)[1],
        lambda: holding(hot, P).metric("f1_macro"),
        lambda: holding(hot, P).evaluate()["f1_macro"],
    ):
        with pytest.warns(UserWarning, match=r"one-hot.*argmax"):
            assert read() == pytest.approx(expected)
    with pytest.warns(UserWarning, match="one-hot"):
        holding(hot, LOGITS, logits=True).metric("log_loss_macro")
    # A few rows may have one label each by chance, but their scores would not add up to 1.
    for scores, is_found in ((P, True), (expit(LOGITS), False)):
        codes = [each.code for each in cutline.evaluate(hot[:8], scores[:8]).findings]
        assert ("one_label_a_row" in codes) == is_found


def test_probabilities_passed_as_logits_are_pointed_out():
    for mistake in (
        holding(Y, S, logits=True).evaluate,
        lambda: holding(Y, S / 20, logits=True).metric("log_loss"),
        holding(SEVERAL, expit(LOGITS), logits=True).evaluate,
        lambda: cutline.xgboost_metric("f1", logits=True)(Y, S),
        lambda: list(map(cutline.xgboost_metric("f1", logits=True), [Y] * 50, [S / 20] * 50)),
    ):
        with pytest.warns(UserWarning, match="leave out logits=True"):
            mistake()
    for labels, logits in ((Y[:8], S[:8]), (Y, 0.3 + S / 20)):  # a tiny batch, an untrained model
        expected = pytest.approx(metrics.brier_score_loss(labels, expit(logits)))
        assert holding(labels, logits, logits=True).metric("brier") == expected
        assert cutline.xgboost_metric("brier", logits=True)(labels, logits) == expected


def losses(labels, logits):
    functions = torch.nn.functional
    if labels.shape != logits.shape:
        pair = torch.tensor(logits), torch.tensor(labels)
        return functions.cross_entropy(*pair, reduction="none").numpy()
    pair = torch.tensor(logits), torch.tensor(labels * 1.0)
    return functions.binary_cross_entropy_with_logits(*pair, reduction="none").numpy()


@pytest.mark.parametrize("size", [1, 40, 1e4])
@pytest.mark.parametrize(
    ("labels", "logits"), [(Y, LOGITS[:, 1]), (Y, LOGITS[:, :2]), (THREE, LOGITS)]
)
def test_log_loss_is_pytorchs_at_any_size(labels, logits, size):
    logits, weights, halves = size * logits, 1 + S, np.arange(200) % 2
    by_row = losses(labels, logits)
    expected = pytest.approx(np.average(by_row, weights=weights), rel=1e-8)
    batches = Accumulator(logits=True)
    batches.update(labels, logits, weights=weights, by={"half": halves})
    assert batches.metric("cross_entropy") == expected
    assert cutline.xgboost_metric("log_loss", logits=True)(labels, logits, weights) == expected
    found = pickle.loads(pickle.dumps(batches.evaluate()))
    assert found["log_loss"] == expected
    assert found.to_flat_dict()["log_loss"] == expected
    assert found.slices[1]["log_loss"] == pytest.approx(
        np.average(by_row[1::2], weights=weights[1::2])
    )
    interval, error = found.interval("log_loss", confidence=0.9), by_row.std() / np.sqrt(200)
    assert interval.high - interval.low == pytest.approx(2 * 1.645 * error, rel=0.5)
    assert str(found)


def test_exact_log_loss_under_other_options():
    logits = 1000 * LOGITS
    of_one, odds = losses(Y, logits[:, 1]), logits[:, 1] - np.logaddexp(logits[:, 0], logits[:, 2])
    masked = np.where(np.eye(3)[THREE - 1], -np.inf, logits)
    named = dict(zip("cab", logits.T, strict=True))
    for labels, scores, options, expected in (
        (1 - Y, logits[:, 1], {"positive": 0}, of_one.mean()),
        (Y, -logits[:, 1], {"lower_is_positive": True}, of_one.mean()),
        (Y, np.r_[np.nan, logits[1:, 1]], {"drop_missing": True}, of_one[1:].mean()),
        (
            Y,
            logits[:, 1],
            {"prevalence": 0.1},
            np.bincount(Y, of_one) / np.bincount(Y) @ [0.9, 0.1],
        ),
        (THREE, logits, {"positive": 1}, losses(Y, odds).mean()),
        (THREE, masked, {}, losses(THREE, masked).mean()),
        (np.array(list("cab"))[THREE], named, {}, losses(THREE, logits).mean()),
    ):
        batches = holding(labels, scores, logits=True, **options)
        assert batches.metric("log_loss") == pytest.approx(expected)
        assert batches.evaluate()["log_loss"] == pytest.approx(expected)
    assert holding(Y, odds, logits=True).evaluate().at(0.3)["log_loss"] == pytest.approx(
        losses(Y, odds).mean()
    )
    several = holding(SEVERAL, logits, logits=True)
    for name in ("log_loss_macro", "log_loss_micro"):
        assert several.metric(name) == pytest.approx(losses(SEVERAL, logits).mean())
    for batches in (several, holding(Y, {"old": odds, "new": logits[:, 1]}, logits=True)):
        with pytest.warns(UserWarning, match="log loss is too low"):
            batches.evaluate()
