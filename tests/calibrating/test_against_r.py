"""Calibration and recalibration against R's values, which from_r.R makes."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit, ndtri

import cutline

R = json.loads(Path(__file__).with_name("from_r.json").read_text())
SIZES = {"small": 400, "large": 60_000}


def made_up(size):
    i = np.arange(1, size + 1)
    x = 1.3 * ndtri((i - 0.5) / size) - 0.6
    return i * 0.6180339887498949 % 1 < expit(0.7 * x + 0.1 * x**2), expit(x)


@pytest.fixture(params=["small", "large", "boosting", "undersampled"])
def case(request):
    if request.param in SIZES:
        return *made_up(SIZES[request.param]), R[request.param]
    table = pd.read_csv(request.getfixturevalue("shared") / "data" / "nhanes_predictions.csv")
    return (table.Diabetes == "Yes").to_numpy(), table[request.param].to_numpy(), R[request.param]


def test_the_figures_are_those_of_rms(case):
    labels, scores, expected = case
    fit = cutline.evaluate(labels, scores).calibration()
    near = 1e-7 if len(labels) < 2000 else 2e-4  # a large table's curve is fitted to narrow bins
    for name in ("observed_over_expected", "slope", "intercept", "joint_intercept"):
        assert fit.interval(name).value == pytest.approx(expected[name], abs=1e-5)
    for name in ("ici", "e50", "e90", "emax"):
        assert float(getattr(fit, name)) == pytest.approx(expected[name], abs=near)
    assert fit.knots == pytest.approx(expected["knots"], abs=near)
    curve = np.interp([0.05, 0.2, 0.5], fit.curve["predicted"], fit.curve["observed"])
    assert curve == pytest.approx(expected["curve"], abs=1e-3)
    positives = [fit.distribution[name][0] for name in ("p5", "p25", "median", "p75", "p95")]
    assert positives == pytest.approx(expected["positives"], abs=near)
    assert fit.ici.low <= expected["lowess_ici"] <= fit.ici.high


def test_the_maps_are_those_of_glm_and_isoreg(case):
    labels, scores, expected = case
    evaluation = cutline.evaluate(labels, scores)
    intercept, slope = expected["logistic"]
    new = np.array([0.01, 0.3, 0.9])
    assert evaluation.recalibrate().apply(new) == pytest.approx(
        expit(intercept + slope * logit(new))
    )
    assert evaluation.recalibrate("intercept").apply(new) == pytest.approx(
        expit(expected["intercept"] + logit(new))
    )
    places = np.rint(len(labels) * np.array([0.3, 0.5, 0.7, 0.9])).astype(int) - 1
    steps = evaluation.recalibrate("isotonic").apply(np.sort(scores)[places])
    assert steps == pytest.approx(expected["isotonic"])


def test_weights_are_those_of_glm():
    evaluation = cutline.evaluate(*made_up(400), weights=1 + np.arange(1, 401) % 4)
    found = evaluation.recalibrate().to_dict()
    assert [found["intercept"], found["slope"]] == pytest.approx(R["small"]["weighted"])


def test_a_grade_has_the_binomial_test_and_wilsons_interval():
    rows = {"counts": [44, 856, 10, 90], "by": {"grade": list("DDEE")}}
    fit = cutline.evaluate([1, 0, 1, 0], [0.03, 0.03, 0.1, 0.1], **rows).calibration()
    grade, _ = fit.to_dict()["slices"]
    assert grade["p"] == pytest.approx(R["grade"]["p"])
    assert grade["p_adjusted"] == pytest.approx(2 * R["grade"]["p"])
    ratio = fit.slices["D"].observed_over_expected
    assert [ratio.low, ratio.high] == pytest.approx(R["grade"]["bounds"])
    assert grade["undefined"]["slope"] == "one_probability"
    assert fit.slices.off == ("D",)
    assert [each.code for each in fit.findings] == ["slices_miscalibrated"]
