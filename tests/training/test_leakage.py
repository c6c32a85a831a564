import numpy as np
import pandas as pd
import pytest
from training.tables import SIZES, codes, customers, held_out

import cutline


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"model": "knn", "resample": "smote", "calibrate": "isotonic"},
        {"model": "lda", "impute": "drop", "ordinal": SIZES, "fn_cost": "spend", "fp_cost": 9},
    ],
)
def test_the_test_rows_change_neither_model_nor_threshold(table, options):
    table = table.assign(flag="same")
    first = cutline.train(table, "left", **options)
    changed, test = table.copy(), held_out(first)
    changed.loc[test, ["plan", "flag"]] = ["new", "other"]
    changed.loc[test, "spend"] += 1e6
    changed.loc[test[::2], "age"] = np.nan
    second = cutline.train(changed, "left", **options)

    assert second.test["roc_auc"] != first.test["roc_auc"]
    assert codes(second)["unseen_levels"] == {"columns": ["plan"]}
    assert second.threshold == first.threshold
    assert second.model.to_dict() == first.model.to_dict()
    np.testing.assert_array_equal(second.model.scores(table), first.model.scores(table))
    for part in ("leaderboard", "importance", "profile"):
        assert getattr(second, part).to_dict() == getattr(first, part).to_dict()


def test_oversampled_neighbours_find_nothing_in_noise():
    runs = [
        cutline.train(customers(600, seed, signal=0), "left", model="knn", resample="over")
        for seed in range(4)
    ]
    assert np.mean([run.out_of_fold["roc_auc"] for run in runs]) == pytest.approx(0.5, abs=0.05)
    assert np.mean([run.test["roc_auc"] for run in runs]) == pytest.approx(0.5, abs=0.08)
    assert sum("no_better_than_chance" in codes(run) for run in runs) >= 3


def test_calibrating_many_classes_does_not_flatter_the_leaderboard():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(600, 4))).assign(
        y=np.arange(600) % 20
    )
    run = cutline.train(noise, "y", model="lda", calibrate="isotonic")
    assert run.out_of_fold["roc_auc_macro"] < 0.53


def test_copies_that_the_user_lets_part_are_reported():
    copied = pd.concat([customers(150, signal=0)] * 4, ignore_index=True)
    run = cutline.train(copied, "left", model="knn", keep_together=False)
    folds = run.out_of_fold_predictions.to_frame()
    in_both = np.isin(held_out(run) % 150, (folds["row"] - 1) % 150)
    assert codes(run)["duplicates_in_test"] == {"rows": in_both.sum(), "all": 120}


def test_rows_that_are_equal_by_chance_are_not_kept_together(table):
    run = cutline.train(table[["plan", "size", "left"]], "left", model="logistic")
    assert "duplicates_in_test" not in codes(run)
    assert np.ptp(np.bincount(run.out_of_fold_predictions["fold"])[1:]) <= 2


def test_a_cluster_lies_in_one_fold_or_in_the_test_rows(table):
    homes = table.assign(home=[f"h{row % 70}" for row in range(len(table))])
    run = cutline.train(homes, "left", cluster="home", model="logistic")
    both = pd.concat(
        [run.out_of_fold_predictions.to_frame(), run.test_predictions.to_frame().assign(fold=0)]
    )
    assert sorted(both["row"]) == list(range(1, 401))
    assert both.groupby("home")["fold"].nunique().max() == 1
    assert run.test.rows == pytest.approx(80, abs=12)
    assert "home" not in run.model.columns


def test_a_split_by_time_only_looks_back(table):
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(400) * 37 % 100, "D")
    dated = table.assign(day=days.strftime("%d/%m/%Y"), home=np.arange(400) % 7)
    run = cutline.train(dated, "left", time="day", cluster="home", model="logistic")
    assert set(held_out(run)) == set(np.flatnonzero(days >= "2024-03-21"))
    assert codes(run)["clusters_in_test"]["rows"] == 80

    # Later training rows cannot move the first fold's scores.
    folds = run.out_of_fold_predictions.to_frame()
    dated.loc[folds["row"][folds["fold"] > 1] - 1, "spend"] *= 2
    again = cutline.train(dated, "left", time="day", cluster="home", model="logistic")
    is_same = again.out_of_fold_predictions["score"] == folds["score"]
    assert is_same.tolist() == (folds["fold"] == 1).tolist()
