import multiprocessing
import threading

import brute
import joblib
import numpy as np
import pytest
from scipy.stats import ks_2samp
from sklearn import metrics

import cutline

ROWS = 400_000


def shapes():
    labels, scores = brute.binormal(ROWS)
    rng = np.random.default_rng(1)
    one_bit_apart = (
        np.full(ROWS, 0.25).view(np.int64) + rng.integers(0, 900, ROWS) + 99 * labels
    ).view(float)
    yield "distinct", labels, scores
    yield "float32", labels, scores.astype(np.float32)
    yield "margins", labels, np.log(scores / (1 - scores))
    yield "tied", labels, scores.round(2)
    yield "near ties", labels, np.where(rng.random(ROWS) < 0.5, one_bit_apart, scores)
    yield "sorted", labels[scores.argsort()], np.sort(scores)
    yield "rare", labels & (rng.random(ROWS) < 0.02), scores


@pytest.mark.parametrize(("labels", "scores"), [pytest.param(*s[1:], id=s[0]) for s in shapes()])
def test_agrees_with_scikit_learn(labels, scores):
    for weights in (None, np.random.default_rng(2).random(ROWS)):
        evaluation = cutline.evaluate(labels.astype(int), scores, weights=weights, threshold=0.25)
        given = {"sample_weight": weights}
        expected = {
            "roc_auc": metrics.roc_auc_score(labels, scores, **given),
            "average_precision": metrics.average_precision_score(labels, scores, **given),
            "partial_auc_standardized": metrics.roc_auc_score(labels, scores, max_fpr=0.1, **given),
            "f1": metrics.f1_score(labels, scores >= 0.25, **given),
        }
        if weights is None:
            wide = scores.astype(float)  # SciPy would count in float32
            expected["ks"] = ks_2samp(wide[labels], wide[~labels], method="asymp").statistic
        assert {name: evaluation[name] for name in expected} == pytest.approx(expected, rel=1e-9)


def auc(seed):
    return cutline.metric("roc_auc", *brute.binormal(ROWS, seed=seed))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # other tests leave threads
def test_threads_are_safe_after_a_fork_and_in_joblib_workers():
    expected = [auc(0), auc(1)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(auc, [0, 1]).get(60) == expected
    work = (
        joblib.delayed(cutline.metric)("roc_auc", *brute.binormal(ROWS, seed=s)) for s in (0, 1)
    )
    assert joblib.Parallel(2)(work) == expected


def test_threads_can_be_limited(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: (started.append(1), start(self)))
    monkeypatch.setenv("CUTLINE_THREADS", "2")
    cutline.set_threads(1)
    try:
        alone = auc(0)
    finally:
        cutline.set_threads(None)
    assert not started
    assert auc(0) == alone
    assert started
