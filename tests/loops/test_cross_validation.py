"""Folds give their mean and spread, and a case counts once however often it was predicted."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, roc_auc_score

import cutline
from benchmarks.simulation import repeated_cases
from cutline import InputError
from cutline.data import repeats

RANDOM = np.random.default_rng(0)
SAME = repeated_cases.stacked(RANDOM, 300, 5, 1.0)  # five identical seeds
ONCE = SAME[:300]
# As a loop leaves them: seed by seed and fold by fold, with scores that differ a little.
LOOPED = repeated_cases.stacked(RANDOM, 300, 5, 0.995).drop(columns="w")
LOOPED = LOOPED.iloc[np.lexsort([RANDOM.random(1500), LOOPED["seed"]])].reset_index(drop=True)
LOOPED["fold"] = np.arange(1500) // 60 % 5
BARE, FOLD, SEED = LOOPED[["y", "a", "b"]], LOOPED["fold"], LOOPED["seed"]
MIXED = RANDOM.permutation(1500)


def repeats_in(result):
    found = [each.values for each in result.findings if each.code == "repeated_cases"]
    return found and (found[0]["repeats"], found[0]["cases"])


def width(result, name, **options):
    found = result.interval(name, **options)
    return found.high - found.low


def p_of(table, **options):
    return cutline.compare("y", ["a", "b"], data=table, metrics="auc", **options).differences[0][
        "p"
    ]


LAYOUTS = {
    "ids": LOOPED.iloc[MIXED],
    "a seed": BARE.assign(Random_State=SEED).iloc[MIXED],
    "caret": BARE.assign(
        Resample=[f"Fold{f}.Rep{s}" for f, s in zip(FOLD, SEED, strict=True)]
    ).iloc[MIXED],
    "tidymodels": BARE.assign(id="Repeat" + SEED.astype(str), id2=FOLD).iloc[MIXED],
    "row numbers": BARE.assign(**{".row": LOOPED["case"]}).iloc[MIXED],
    "folds that start again": BARE.assign(fold=FOLD).round(),
    "25 folds": BARE.assign(fold=FOLD + 5 * SEED).iloc[MIXED],
    "one order": LOOPED.sort_values(["seed", "case"])[["y", "a", "b"]],
    "sorted by class": LOOPED.sort_values(["seed", "y", "case"])[["y", "a", "b"]],
    "case by case": LOOPED.sort_values("case")[["y", "a", "b"]],
    "nothing": BARE,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_repeats_are_found_wherever_the_table_shows_them(layout):
    table = LAYOUTS[layout]
    assert repeats_in(cutline.evaluate("y", "a", data=table)) == (5, 300)
    if layout != "folds that start again":
        assert p_of(table) == pytest.approx(p_of(LOOPED, cluster="case"), rel=0.1)
    assert not repeats_in(cutline.evaluate("y", "a", data=table, repeat=False))


def test_new_rows_are_not_taken_for_repeats():
    rows = repeated_cases.stacked(RANDOM, 1200, 1, 1.0)[["y", "a"]]
    place, fresh = np.arange(1200), RANDOM.normal(size=1200)
    for table in (
        rows.assign(seed=place % 4, id=place // 4),  # each seed drew rows of its own
        rows.assign(fold=place // 120, patient_id=place // 3, run=[{"a": 1}] * 1200),
        rows.sort_values("y").assign(fold=place % 10),
        rows.sort_values("a"),
        rows.assign(y=np.tile(rows["y"][:300], 4), a=fresh),
        rows.assign(y=place % 2, a=place / 1200),
        rows.assign(y=place % 2, a=place * 37 % 101 / 101),
        pd.DataFrame({"y": [0, 0, 1, 1] * 300, "a": [0.1, 0.4, 0.35, 0.8] * 300}),
        rows[:300].iloc[place // 4],  # which is what counts=4 means
    ):
        assert not repeats_in(cutline.evaluate("y", "a", data=table))


@pytest.mark.parametrize("tie", [{"repeat": "seed"}, {}], ids=["by repeat", "by case"])
@pytest.mark.parametrize(
    "design",
    [
        {},
        {"weights": "w"},
        {"prevalence": 0.05},
        {"strata": "y"},
        {"fn_cost": "w"},
        {"time": "day"},
    ],
    ids=str,
)
def test_identical_seeds_say_no_more_than_one(tie, design):
    def evaluated(table, **more):
        table = table.assign(day=table["case"] // 10).sample(frac=1, random_state=0)
        table = table.drop(columns="case") if more else table
        return cutline.evaluate("y", "a", data=table, threshold=1, **design, **more)

    once, stacked = evaluated(ONCE), evaluated(SAME, **tie)
    for name in (
        "roc_auc",
        "average_precision",
        "recall",
        "f1",
        "cost" if "fn_cost" in design else "mcc",
    ):
        assert stacked[name] == pytest.approx(once[name])
        ratio = width(stacked, name, resamples=8000) / width(once, name, resamples=8000)
        assert 0.95 < ratio < (1.6 if "time" in design else 1.25), name
    bounds = [cutline.check(each, "auc >= 0.5").to_dict()["checks"][0] for each in (once, stacked)]
    assert bounds[1]["low"] < bounds[0]["low"] + 0.001


def test_other_shapes_count_a_case_once_too():
    three = RANDOM.integers(0, 3, 200)
    scores = RANDOM.normal(size=(200, 3)) + np.eye(3)[three]
    some = np.where(RANDOM.random(200) < 0.7, three == 1, np.nan)
    order = RANDOM.permutation(800)
    for labels, given, name, options in (
        (three, scores, "f1_macro", {}),
        (np.eye(3)[three], scores, "roc_auc_macro", {"threshold": 0.5}),
        (some, scores[:, 1], "roc_auc", {"partly_labelled": True}),
        (some, scores[:, 1], "roc_auc", {"drop_missing": True}),
    ):
        once = width(cutline.evaluate(labels, given, **options), name)
        stacked = [np.concatenate([each] * 4) for each in (labels, given)]
        found = cutline.evaluate(*stacked, **options)
        stated = cutline.evaluate(
            *(each[order] for each in stacked), repeat=order // 200, **options
        )
        for each in (found, stated):
            # Repeated labels make finer ranges of scores, with rougher weights.
            most = 2 if "partly_labelled" in options else 1.2
            assert 0.9 < width(each, name) / once < most, (name, options)


def test_a_slice_of_one_repeat_is_not_widened():
    table = SAME.drop(columns="case").iloc[MIXED]
    result = cutline.evaluate("y", "a", data=table, repeat="seed", by="seed", threshold=1)
    expected = width(cutline.evaluate("y", "a", data=ONCE), "roc_auc")
    assert width(result.slices[2], "roc_auc") == pytest.approx(expected, rel=0.05)
    assert "folds" not in result.slices[2].to_dict()


def test_clusters_that_stay_within_a_repeat_do_not_hide_it():
    found = p_of(SAME, repeat="seed", cluster=np.arange(1500))
    assert found == pytest.approx(p_of(ONCE), rel=0.05)


@pytest.mark.parametrize("absent", [[], ["case"]], ids=["by case", "by repeat"])
def test_beyond_memory_repeats_count_alike_or_are_refused(tmp_path, absent):
    LOOPED.drop(columns=absent).to_parquet(path := tmp_path / "cv.parquet")
    on_disk, expected = (
        cutline.evaluate(
            "y", "a", data=path, fold="fold", threshold=1, memory=memory
        ).to_flat_dict()
        for memory in ("1KB", None)
    )
    assert on_disk == pytest.approx(expected)
    assert p_of(path, memory="1KB") == pytest.approx(p_of(path))
    with pytest.raises(InputError, match="'seed' suggests"):
        cutline.evaluate("y", "a", data=path, memory="1KB", partly_labelled=True)


def test_what_cannot_allow_for_repeats_is_refused():
    table = SAME.assign(n=2, day=SAME["case"] // 10)
    with pytest.raises(InputError, match="beside counts"):
        cutline.evaluate("y", "a", data=table, counts="n")
    with pytest.raises(InputError, match="keep one repeat"):
        cutline.evaluate("y", "a", data=table, time="day").choose("recall", capacity=5)
    with pytest.raises(InputError, match="fold="):
        _ = cutline.evaluate("y", "a", data=ONCE).folds


@pytest.mark.parametrize("layout", ["seed column", "taken as new rows"])
def test_the_promise_holds_with_repeats_and_breaks_without(layout):
    auc, f1, *wrong = repeated_cases.rates(30, (layout, 200, 10, 1.0))
    assert (min(auc, f1) > 0.85 and max(wrong) < 0.15) == (layout == "seed column")


def test_the_mean_and_spread_of_real_folds(shared):
    table = pd.read_csv(shared / "data/hpc_cv.csv")
    classes = ["F", "L", "M", "VF"]
    result = cutline.evaluate("obs", classes, data=table, fold="Resample")
    folds = [each for _, each in table.groupby("Resample")]
    aucs = [roc_auc_score(each["obs"], each[classes], multi_class="ovo") for each in folds]
    np.testing.assert_allclose(result.folds["roc_auc_ovo"], aucs)
    accuracies = pd.Series([accuracy_score(each["obs"], each["pred"]) for each in folds])
    assert result.folds.mean("accuracy") == pytest.approx(accuracies.mean())
    assert result.to_flat_dict()["folds.accuracy.sd"] == pytest.approx(accuracies.std())
    assert result.folds.to_frame()["Resample"].tolist() == sorted(set(table["Resample"]))
    assert not repeats_in(result)
    assert result.interval("mcc") == cutline.evaluate("obs", classes, data=table).interval("mcc")


def test_a_fold_without_a_figure_is_left_out_and_counted():
    batches = cutline.Accumulator()
    for fold, labels in enumerate(([0, 1], [1, 0], [0, 0])):
        batches.update(labels, [0.2, 0.7], fold=fold)
    folds = pickle.loads(pickle.dumps(batches.evaluate())).folds
    assert (folds.mean("auc"), folds.sd("auc")) == pytest.approx((0.5, 0.5**0.5))
    assert "ROC AUC (2)" in folds.summary()


def test_the_commands(cli, tmp_path):
    LOOPED.to_csv(path := tmp_path / "cv.csv", index=False)
    given = [path, "--label", "y", "--score", "a", "--threshold", "1"]
    compared = json.loads(cli("compare", *given, "--score", "b", "--fold", "fold", "--json")[1])
    assert compared["differences"][0]["p"] == pytest.approx(p_of(LOOPED, cluster="case"))
    aucs = [roc_auc_score(each["y"], each["b"]) for _, each in LOOPED.groupby(["seed", "fold"])]
    assert compared["models"]["b"]["folds"]["metrics"]["roc_auc"]["mean"] == pytest.approx(
        np.mean(aucs)
    )
    assert "폴드 25개" in cli("evaluate", *given, "--fold", "fold", "--lang", "ko")[1]
    recall = cutline.evaluate("y", "a", data=LOOPED, threshold=1)["recall"]
    gate = ["check", *given, "--require", f"recall >= {recall - 0.05:.3f}"]
    assert (cli(*gate)[0], cli(*gate, "--repeat", "none")[0]) == (3, 0)
    assert "predict 300 cases" in cli("choose", *given, "--require", "recall >= 0.8")[1]
    assert cli("report", *given, "--fold", "fold", "-o", page := tmp_path / "r.html")[0] == 0
    assert "Over 25 folds" in page.read_text(encoding="utf-8")


def test_an_unfinished_repeat_keeps_its_folds_apart():
    table = LOOPED[:-60]
    each = [roc_auc_score(part["y"], part["a"]) for _, part in table.groupby(["seed", "fold"])]
    folds = cutline.evaluate("y", "a", data=table, fold="fold").folds
    assert (len(folds), folds.sd("roc_auc")) == (24, pytest.approx(np.std(each, ddof=1)))


def test_a_long_repeat_is_judged_by_its_start(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_READ", 128)
    assert repeats_in(cutline.evaluate("y", "a", data=LAYOUTS["one order"])) == (5, 300)
    place = np.arange(1200)
    assert not repeats_in(cutline.evaluate(place % 3 == 0, place / 1200))
