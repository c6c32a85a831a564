import brute
import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

import cutline

LABELS, SCORES = brute.binormal(20_000)


@pytest.mark.parametrize("weights", [None, np.random.default_rng(0).uniform(1, 3, 20_000)])
def test_slope_and_isotonic_curve_match_scikit_learn(weights):
    scores = SCORES**2
    found = cutline.evaluate(LABELS, scores, weights=weights).calibration()
    fit = LogisticRegression(C=1e12, tol=1e-10, solver="newton-cholesky").fit(
        logit(scores)[:, None], LABELS, weights
    )
    assert (found.slope.value, found.joint_intercept.value) == pytest.approx(
        (fit.coef_[0, 0], fit.intercept_[0])
    )
    curve = IsotonicRegression().fit(scores, LABELS, weights)
    assert found.isotonic["observed"] == pytest.approx(curve.predict(found.isotonic["lowest"]))
    parts, left = (
        found.decomposition,
        np.average((curve.predict(scores) - LABELS) ** 2, weights=weights),
    )
    assert parts["brier"] - parts["reliability"] == pytest.approx(left)
    assert parts["uncertainty"] - parts["resolution"] == pytest.approx(left)
    assert [finding.code for finding in found.findings] == ["miscalibrated"]


def test_bins_are_exact_quantiles_and_hold_both_ends():
    found = cutline.evaluate(LABELS, SCORES).calibration()
    observed, predicted = calibration_curve(LABELS, SCORES, n_bins=10, strategy="quantile")
    assert found.table["observed"] == pytest.approx(observed)
    assert found.ece == pytest.approx(np.abs(observed - predicted).mean())
    ends = cutline.evaluate([0, 0, 1, 1], [0, 0.1, 0.95, 1]).calibration(strategy="uniform")
    assert ends.table["rows"].tolist() == [2, 2]
    assert np.isnan(ends.slope.value)


def test_downsampled_rows_are_calibrated_at_the_real_prevalence():
    keep = LABELS | (np.arange(20_000) % 5 == 0)
    assert cutline.evaluate(LABELS[keep], SCORES[keep]).calibration().findings
    found = cutline.evaluate(LABELS[keep], SCORES[keep], prevalence=0.3).calibration()
    assert found.intercept.low < 0 < found.intercept.high
    assert found.ece < 0.02


def test_gains_by_decile():
    table = cutline.evaluate(LABELS, SCORES).gains()
    by_decile = LABELS[np.argsort(-SCORES)].reshape(10, -1)
    assert table["positives"].tolist() == by_decile.sum(1).tolist()
    assert table["lift"] == pytest.approx(by_decile.mean(1) / LABELS.mean())
    assert table["recall"] == pytest.approx(by_decile.sum(1).cumsum() / LABELS.sum())


def test_the_interval_is_the_sandwich_where_the_probabilities_are_too_extreme():
    x = 4 * logit(SCORES)
    fit = cutline.evaluate(LABELS, expit(x)).calibration()
    fitted = expit(x + fit.intercept.value)
    error = np.sqrt(np.sum((LABELS - fitted) ** 2)) / np.sum(fitted * (1 - fitted))
    assert fit.intercept.high - fit.intercept.value == pytest.approx(1.96 * error, rel=0.01)
    assert fit.interval("intercept", "wald").high < fit.intercept.high - 0.3 * error


@pytest.mark.parametrize(("rows", "power"), [(300, 1), (3000, 60)])
def test_the_noise_in_the_ece_is_what_perfect_probabilities_average(rows, power):
    rng = np.random.default_rng(0)
    chances = rng.random(rows) ** power
    fits = [cutline.evaluate(rng.random(rows) < chances, chances).calibration() for _ in range(200)]
    assert fits[0].ece_noise == pytest.approx(np.mean([each.ece for each in fits]), rel=0.2)
