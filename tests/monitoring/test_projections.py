import numpy as np
import pandas as pd
import pytest
from monitored import log_of, period, watch
from sklearn.isotonic import IsotonicRegression

import cutline
from benchmarks.simulation import monitoring as simulation


def test_each_assumption_by_hand():
    # Positives score high 3 times in 4, and negatives 1 in 88. Here 56% of the rows are positive.
    later = {"flags": 425_000, "passes": 575_000}
    found = watch([later], reference=period(1000), fp_cost=2, fn_cost=10)
    projected = found.to_dict()["periods"][0]["projected"]
    missed = 0.575 * 30 / 900
    by_hand = {
        "precision": (0.9, 0.42 / 0.425),
        "recall": (0.3825 / (0.3825 + missed), 0.75),
        "accuracy": (1 - 0.0425 - missed, 1 - 0.005 - 0.14),
        "cost": (2 * 0.0425 + 10 * missed, 2 * 0.005 + 10 * 0.14),
    }
    for name, values in by_hand.items():
        figure = projected[name]
        assert (figure["same_meaning"], figure["new_mix"]) == pytest.approx(values, rel=1e-3)
        assert figure["low"] < min(values) < max(values) < figure["high"]


def test_the_range_has_the_noise_of_the_reference_and_of_the_period():
    def width(reference, rows):
        found = watch([{"flags": 100 * rows, "passes": 900 * rows}], reference=period(reference))
        figure = found.to_dict()["periods"][0]["projected"]["precision"]
        return figure["high"] - figure["low"]

    binomial = 2 * 1.96 * np.sqrt(0.9 * 0.1 / 100)
    assert min(width(1, 10_000), width(10_000, 1)) > 0.85 * binomial
    assert 0.01 < width(10_000, 10_000) < 0.03


def test_the_range_holds_the_precision_when_fraud_becomes_rarer():
    found = simulation.figures(simulation.rarer_fraud, (20_000, 0.1, 500_000), 15)
    assert found["holds the true precision"] >= 0.93


def test_the_census(shared):
    table = pd.read_csv(shared / "data" / "census_employment.csv.gz")
    early, later = table[table["year"] == 2015], table[table["year"] > 2015]
    later = later.assign(t=np.arange(len(later)) // 5000)
    rule = cutline.Rule(0.5, score="score")
    found = cutline.monitor(rule, later, labels="employed", time="t", reference=early).to_frame()
    isotonic = IsotonicRegression(out_of_bounds="clip").fit(early["score"], early["employed"])
    flags = (later["score"] >= 0.5).to_numpy()

    def figures(positive):
        tp, flagged, positives, right, rows = (
            np.bincount(later["t"], each)
            for each in (
                positive * flags,
                flags,
                positive,
                np.where(flags, positive, 1 - positive),
                None,
            )
        )
        return {"precision": tp / flagged, "recall": tp / positives, "accuracy": right / rows}

    usual = figures(isotonic.predict(later["score"]))
    for name, real in figures(later["employed"].to_numpy()).items():
        value, low, high = (found[f"projected_{name}_{end}"] for end in ("value", "low", "high"))
        assert found[f"observed_{name}_value"].tolist() == pytest.approx(real)
        assert np.abs(value - real).mean() <= 1.01 * np.abs(usual[name] - real).mean()
        assert np.mean((low <= real) & (real <= high)) >= 0.93


def test_labels_may_be_named_for_the_reference_alone():
    log = log_of([period()]).drop(columns="y")
    found = watch(log, reference=period(100))
    assert found.status == "no_labels"
    assert found.to_frame()["projected_precision_value"].tolist() == pytest.approx([0.9])
    with pytest.raises(cutline.InputError, match="no column 'y'"):
        watch(log)
