import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from training.tables import customers, held_out

import cutline
from cutline.training import boosting


def size(table, **options):
    run = cutline.train(table, "left", model="boosting", folds=2, **options)
    return run.to_dict()["method"]["boosting"]


def test_noise_stops_sooner_than_signal():
    assert size(customers(3000, signal=0))["rounds"] < size(customers(3000, signal=4))["rounds"] / 2


def test_a_table_too_small_to_validate_on_still_gets_a_model():
    assert size(customers(40)) == {"depth": 3, "rounds": 50, "stopped_early": False}


@pytest.mark.parametrize("kind", ["interaction", "gaps"])
def test_boosting_keeps_up_with_scikit_learns_defaults(kind):
    x = np.random.default_rng(0).normal(size=(5, 2500))
    table = pd.DataFrame(x[:4].T).add_prefix("x")
    if kind == "gaps":
        table["x1"] = table["x1"].round().mask(x[4] > 0.5)
    y = x[:3].prod(0) > 0 if kind == "interaction" else x[4] + x[0] / 4 > 0.5
    run = cutline.train(table.assign(y=y), "y", model="boosting", folds=2)
    test = table.index.isin(held_out(run))
    rival = HistGradientBoostingClassifier().fit(table[~test], y[~test]).predict_proba(table[test])
    assert run.test["roc_auc"] > roc_auc_score(y[test], rival[:, 1]) - 0.01


@pytest.mark.parametrize(
    "options", [{"resample": "over"}, {"resample": "smote", "cluster": "home"}, {"time": "day"}]
)
def test_validation_rows_are_real_and_apart_from_the_fitted_ones(monkeypatch, options):
    seen, stopped = [], boosting._stopped
    monkeypatch.setattr(boosting, "_stopped", lambda *a: seen.append(a[:2]) or stopped(*a))
    row = np.arange(600)
    table = customers(600)[["left"]].assign(place=row + 0.5, home=row // 6, day=row // 6)
    size(table, keep_together=False, **options)
    assert seen
    for fitted, validation in seen:
        own, held = fitted.matrix[: fitted.real_rows], validation.matrix
        assert len(np.unique(held[:, 0])) == len(held)
        assert not np.isin(held[:, 0], fitted.matrix[:, 0]).any()
        if "cluster" in options:  # the second feature is the day, which is the home's number too
            assert not np.isin(held[:, 1], own[:, 1]).any()
        if "time" in options:
            assert own[:, 0].max() < held[:, 0].min()
