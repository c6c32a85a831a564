"""Calibration and recalibration against the usual scripts: `python -m benchmarks.calibration`.

Times are CPU seconds of this process, so threads gain nothing. The scripts give no interval for the
ICI, and no verdict.
"""

import time

import numpy as np
import statsmodels.api as sm
from patsy import dmatrix
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss
from sklearn.model_selection import KFold, cross_val_predict

import cutline
from benchmarks.timing import duration, print_table

MOST_FOR_SCRIPTS = 1_000_000


def judged_by_script(y, p):
    x = logit(p)
    line = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    shift = sm.Logit(y, np.ones(len(y)), offset=x).fit(disp=0)
    curve = sm.Logit(y, np.asarray(dmatrix("cr(x, df=4) - 1", {"x": x}))).fit(disp=0).predict()
    gaps = np.abs(curve - p)
    table = calibration_curve(y, p, n_bins=10, strategy="quantile")
    return line.conf_int(), shift.conf_int(), gaps.mean(), np.quantile(gaps, 0.9), table


def recalibrated_by_script(y, p, method):
    model, x, how = IsotonicRegression(out_of_bounds="clip"), p, "predict"
    if method == "logistic":
        model, x, how = LogisticRegression(C=1e9), logit(p)[:, None], "predict_proba"
    risks = cross_val_predict(model, x, y, cv=KFold(10, shuffle=True, random_state=0), method=how)
    risks = risks[:, 1] if method == "logistic" else risks.clip(0, 1)
    return model.fit(x, y), [(brier_score_loss(y, each), log_loss(y, each)) for each in (p, risks)]


def cpu_time(work, rounds):
    times = []
    for _ in range(rounds):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def timed(rows):
    rng = np.random.default_rng(rows)
    x = rng.normal(-1.5, 1.3, rows)
    y, p = (rng.random(rows) < expit(x)) * 1, expit(1.3 * x + 0.5)
    pairs = {
        "Calibration": (
            lambda: cutline.evaluate(y, p).calibration().to_dict(),
            lambda: judged_by_script(y, p),
        )
    }
    for method in ("logistic", "isotonic"):
        pairs[f"Recalibration, {method}"] = (
            lambda method=method: cutline.evaluate(y, p).recalibrate(method),
            lambda method=method: recalibrated_by_script(y, p, method),
        )
    rounds = 5 if rows < MOST_FOR_SCRIPTS else 1
    for name, (ours, theirs) in pairs.items():
        script = duration(cpu_time(theirs, rounds)) if rows <= MOST_FOR_SCRIPTS else ""
        yield name, f"{rows:,}", duration(cpu_time(ours, rounds)), script


if __name__ == "__main__":
    print_table(
        ("Work", "Rows", "Cutline", "Script"),
        (row for rows in (1000, 100_000, 1_000_000, 10_000_000) for row in timed(rows)),
    )
