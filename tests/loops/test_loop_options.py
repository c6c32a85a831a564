"""An option has an effect or is refused, and a refusal speaks of what the caller can pass."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import cutline
from cutline import Accumulator, InputError

RANDOM = np.random.default_rng(0)
THREE = RANDOM.integers(0, 3, 200)
X = RANDOM.normal(size=(200, 3)) + 1.5 * np.eye(3)[THREE]
Y, S, P = (THREE == 1) * 1, expit(X[:, 1]), softmax(X, 1)
GROUPS, GAPS = np.arange(200) // 4, np.r_[np.nan, S[1:]]


def holding(labels, scores, **options):
    batches = Accumulator(**options)
    batches.update(labels, scores)
    return batches


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("roc_auc", "threshold", 0.3),
        ("roc_auc_macro", "threshold", 0.3),
        ("top_2_accuracy", "threshold", 0.3),
        ("recall@precision=0.9", "threshold", 0.3),
        ("brier", "exclusive", True),
        ("f1", "fn_cost", 5),
        ("average_precision", "fp_cost", 5),
    ],
)
def test_an_option_that_the_metric_does_not_read_is_refused(name, option, value):
    for call in (
        cutline.scorer,
        cutline.xgboost_metric,
        cutline.lightgbm_metric,
        holding(Y, S).metric,
        lambda name, **options: cutline.metric(name, Y, S, **options),
    ):
        with pytest.raises(InputError, match=f"{option}= has no effect on {name}.*Leave it out"):
            call(name, **{option: value})


def test_other_options_with_no_effect():
    of_intervals = dict.fromkeys(("cluster", "time", "strata"), GROUPS)
    for option, value in (of_intervals | {"seed": 1, "confidence": 0.9}).items():
        with pytest.raises(InputError, match=f"{option}= has no effect.*interval"):
            cutline.metric("f1", Y, S, **{option: value})
    for mistake, message in (
        (lambda: cutline.scorer("f1", exclusive=True), "Give threshold="),
        (lambda: cutline.scorer("f1").set_score_request(fn_cost=True), "counts no costs"),
        (lambda: cutline.xgboost_metric("mcc", logits=True)(THREE, THREE), "predicted classes"),
    ):
        with pytest.raises(InputError, match=message):
            mistake()


def test_defaults_facts_and_an_accumulators_own_options_are_taken():
    auc = pytest.approx(metrics.roc_auc_score(Y, S))
    assert cutline.metric("roc_auc", Y, S, threshold=None, confidence=0.95, seed=0) == auc
    assert cutline.metric("roc_auc", Y, S, positive=1, prevalence=0.01) == auc
    batches = Accumulator(threshold=0.3, fp_cost=2, confidence=0.9)
    batches.update(Y, S, cluster=GROUPS)
    assert batches.metric("roc_auc") == auc
    assert batches.metric("f1") == pytest.approx(metrics.f1_score(Y, S >= 0.3))
    assert batches.metric("cost") == pytest.approx(2 * np.mean((S >= 0.3) > Y))


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_errors_name_no_flag_and_no_option_that_the_caller_lacks(lang, monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", lang)
    words = np.array(["well", "ill"])[Y]
    of_three, of_words = LogisticRegression().fit(X, THREE), LogisticRegression().fit(X, words)
    for mistake, named, lacking in (
        (lambda: cutline.xgboost_metric("cost")(Y, S), "fp_cost=", "--"),
        (lambda: cutline.xgboost_metric("f1")(THREE, P), "positive=", "one_vs_rest"),
        (lambda: cutline.xgboost_metric("mcc", threshold=0.3)(THREE, P), "positive=", "one_vs"),
        (lambda: cutline.lightgbm_metric("f1")(Y, GAPS), "scores", "drop_missing"),
        (lambda: cutline.lightgbm_metric("f1", prevalence=2), "prevalence", "--"),
        (lambda: cutline.scorer("f1", one_vs_rest=True), "positive=", "--"),
        (lambda: cutline.scorer("f1")(of_three, X, THREE), "one_vs_rest=True", "--"),
        (lambda: cutline.scorer("f1")(of_words, X, words), "positive=", "--"),
        (lambda: cutline.scorer("log_loss")(of_three, X, THREE + 1), "3", "classes="),
        (
            lambda: cutline.ThresholdClassifier(of_words, positive="il").fit(X, words),
            "positive=",
            "--",
        ),
        (lambda: Accumulator().update(Y), "predicted=", "--"),
        (holding(Y, GAPS).evaluate, "drop_missing=True", "--"),
        (lambda: holding(Y, X[:, 1]).metric("f1"), "threshold=", "--"),
    ):
        with pytest.raises(InputError) as caught:
            mistake()
        message = str(caught.value)
        assert named in message
        assert "--" not in message
        assert lacking not in message
        assert message.isascii() == (lang == "en")
