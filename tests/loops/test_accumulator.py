"""Batches give exactly what all their rows would at once."""

import copy
import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import expit, logsumexp, softmax
from sklearn.metrics import brier_score_loss, roc_auc_score

import cutline
from cutline import Accumulator, InputError

RANDOM = np.random.default_rng(0)
THREE = RANDOM.integers(0, 3, 200)
LOGITS = RANDOM.normal(size=(200, 3)) + 1.5 * np.eye(3)[THREE]
Y, S, WEIGHTS = (THREE == 1) * 1, expit(LOGITS[:, 1]), RANDOM.exponential(size=200)
WORDS = np.array(["cat", "dog", "owl"])[THREE]
SEVERAL = LOGITS + RANDOM.normal(size=(200, 3)) > 0.5
EDGES = [0, 0, 1, 2, 9, 9, 120, 199, 200]
TABLES = {
    "plain": ({"labels": Y, "scores": S.astype(np.float32)}, {}),
    "lists": ({"labels": list(WORDS), "scores": list(S)}, {"positive": "dog", "one_vs_rest": True}),
    "design": (
        {"labels": Y, "scores": S, "weights": WEIGHTS, "cluster": np.arange(200) // 4},
        {"threshold": 0.7},
    ),
    "costs": ({"labels": Y, "scores": S, "fn_cost": WEIGHTS}, {"fp_cost": 2}),
    "series": (
        {"labels": pd.Series(Y), "scores": pd.Series(S), "by": pd.Series(WORDS[::-1], name="pet")},
        {},
    ),
    "gaps": (
        {"labels": pl.Series([None, *Y[1:].tolist()]), "scores": pl.Series(S)},
        {"drop_missing": True},
    ),
    "classes": ({"labels": THREE, "scores": softmax(LOGITS, 1)}, {}),
    "named": ({"labels": WORDS, "scores": pd.DataFrame(LOGITS, columns=["owl", "dog", "cat"])}, {}),
    "predicted": ({"labels": WORDS, "predicted": np.roll(WORDS, 1)}, {}),
    "labels": ({"labels": SEVERAL, "scores": expit(LOGITS)}, {}),
    "models": ({"labels": Y, "scores": pd.DataFrame({"a": S, "b": S**2 * WEIGHTS / 9})}, {}),
}


def filled(columns, edges=EDGES, **options):
    batches = Accumulator(**options)
    for start, end in pairwise(edges):
        batches.update(**{name: values[start:end] for name, values in columns.items()})
    return batches


def figures(result):
    return {key: repr(value) for key, value in result.to_flat_dict().items()}


@pytest.mark.parametrize("table", TABLES)
def test_merged_workers_give_what_evaluate_gives(table):
    columns, options = TABLES[table]
    workers = [filled(columns, part, **options) for part in ([0], EDGES[:5], [9], EDGES[5:])]
    first, *others = pickle.loads(pickle.dumps(workers))
    assert first.merge(*others).rows == 200
    assert figures(first.evaluate()) == figures(cutline.evaluate(**columns, **options))
    assert [each.rows for each in others] == [9, 0, 191]


def test_single_rows_from_a_reused_buffer():
    batches, buffer = Accumulator(), np.empty(1)
    labels, scores = RANDOM.integers(0, 2, 2500), RANDOM.random(2500)
    for place, (label, score) in enumerate(zip(labels, scores, strict=True)):
        buffer[0] = score
        batches.update(label, buffer)
        if place == 1500:
            earlier, twin = batches.evaluate(), copy.copy(batches)
    assert batches.metric("roc_auc") == cutline.metric("roc_auc", labels, scores)
    expected = cutline.metric("roc_auc", labels[:1501], scores[:1501])
    assert earlier["roc_auc"] == twin.metric("roc_auc") == expected
    batches.reset()
    batches.update(THREE, LOGITS)
    assert batches.evaluate().rows == 200


def test_logits_become_the_probabilities_of_their_kind():
    named = pd.DataFrame(LOGITS, columns=["cat", "dog", "owl"])
    for labels, logits, scores in (
        (Y, LOGITS[:, 1], S),
        (Y, LOGITS[:, :2], softmax(LOGITS[:, :2], 1)),
        (THREE, LOGITS, softmax(LOGITS, 1)),
        (WORDS, named, pd.DataFrame(softmax(LOGITS, 1), columns=named.columns)),
        (SEVERAL, LOGITS, expit(LOGITS)),
        (Y, named, expit(named)),
    ):
        found = filled({"labels": labels, "scores": logits}, logits=True).evaluate()
        expected = cutline.evaluate(labels, scores).to_flat_dict()
        assert found.to_flat_dict() == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("size", [20, 2000])
def test_large_logits_keep_their_order(size):
    logits = (size * LOGITS).round().astype(np.float32)
    one = filled({"labels": Y, "scores": logits[:, 1]}, logits=True).evaluate()
    assert one["roc_auc"] == pytest.approx(roc_auc_score(Y, logits[:, 1]), abs=1e-12)
    assert one["brier"] == pytest.approx(brier_score_loss(Y, expit(logits[:, 1])))
    assert np.isfinite(one["log_loss"])
    logits = size * LOGITS
    odds = [logits[:, k] - logsumexp(np.delete(logits, k, 1), 1) for k in range(3)]
    expected = np.mean([roc_auc_score(k == THREE, odds[k]) for k in range(3)])
    three = filled({"labels": THREE, "scores": logits}, logits=True)
    assert three.metric("roc_auc_macro") == pytest.approx(expected, abs=1e-12)
    assert three.metric("accuracy") == np.mean(logits.argmax(1) == THREE)


def test_logits_and_probabilities_are_not_mixed_up():
    for kind in (np.float32, np.float16):
        twice = filled({"labels": THREE, "scores": softmax(LOGITS, 1).astype(kind)}, logits=True)
        with pytest.raises(InputError, match="probabilities already"):
            twice.evaluate()
    for mistake in (
        lambda: Accumulator(logits=True, threshold=0),
        lambda: Accumulator(logits=True, threshold={"a": 0.5, "b": -1.0}),
        lambda: filled({"labels": Y, "scores": LOGITS[:, 1]}, logits=True).evaluate(threshold=2),
        lambda: cutline.xgboost_metric("f1", logits=True, threshold=0),
    ):
        with pytest.raises(InputError, match="threshold is a probability"):
            mistake()


def test_a_faulty_batch_is_refused_and_adds_nothing():
    batches = filled({"labels": Y, "scores": S})
    for mistake, message in (
        (lambda: batches.update(Y[:3], S[:4]), "'labels' has 3 rows but 'scores' has 4"),
        (lambda: batches.update(Y, S, weights=WEIGHTS), "same columns"),
        (lambda: batches.update(Y, LOGITS), r"this one has labels, scores \(n, 3\)"),
        (lambda: batches.update(Y), "scores"),
        (lambda: batches.update(Y, S, weight=WEIGHTS), "'weights'. The choices are 'labels'"),
        (lambda: batches.update(pd.Series(Y), pd.Series(S)[::-1]), "index"),
        (lambda: batches.merge(batches), "twice"),
        (lambda: batches.merge(Accumulator(positive=0)), "positive"),
        (lambda: batches.merge([batches]), "this is list"),
        (lambda: batches.merge(filled(TABLES["plain"][0]), filled(TABLES["classes"][0])), "same"),
        (lambda: batches.evaluate(weights=WEIGHTS), r"update\(\)"),
        (lambda: Accumulator(treshold=0.3), "Did you mean 'threshold'"),
        (lambda: Accumulator().evaluate(), "no rows"),
    ):
        with pytest.raises(InputError, match=message):
            mistake()
    assert batches.metric("f1") == cutline.metric("f1", Y, S)
    batches.update([1], [np.nan])
    with pytest.raises(InputError, match=r"missing value.*201"):
        batches.evaluate()
    assert batches.evaluate(drop_missing=True).dropped == 1


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch", reason="install the extra `frameworks`")


@pytest.mark.xdist_group("torch")
@pytest.mark.parametrize("kind", ["float32", "float16", "bfloat16"])
def test_tensors_keep_their_own_type(torch, kind):
    """So a score of 0.7 in any of these types still meets a threshold of 0.7."""
    scores = torch.tensor(S.round(1), dtype=getattr(torch, kind), requires_grad=True)
    columns = {"labels": torch.tensor(Y)[:, None].float(), "scores": scores[:, None] * 1}
    batches = pickle.loads(pickle.dumps(filled(columns, EDGES[:5], threshold=0.7)))
    found = batches.merge(filled(columns, EDGES[5:], threshold=0.7)).evaluate()
    assert found.confusion.flagged == (S.round(1) >= 0.7).sum()
    assert figures(found) == figures(cutline.evaluate(**columns, threshold=0.7))


@pytest.mark.xdist_group("torch")
def test_a_models_outputs_in_a_loop(torch):
    model, rows = torch.nn.Linear(3, 3), torch.tensor(LOGITS, dtype=torch.float32)
    labels, batches = torch.tensor(THREE), Accumulator(logits=True)
    for batch in torch.arange(200).split(199):
        output = model(rows[batch])
        batches.update(labels[batch].squeeze(), output.squeeze())
        output.detach().zero_()
    expected = torch.nn.functional.cross_entropy(model(rows), labels).item()
    assert batches.metric("log_loss") == pytest.approx(expected, rel=1e-5)
