"""A stated threshold, a separate test table, weights, an unstratified split and periods."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve, recall_score, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from training.tables import codes, customers, departures, held_out, three_classes, visits

import cutline
from cutline import InputError, Model


def fit(table, target="left", **options):
    return cutline.train(table, target, **{"model": "logistic", "folds": 2} | options)


def test_a_stated_threshold_is_used_and_saved(cli, file, tmp_path):
    options = "--target", "left", "--model", "logistic,lda", "--select", "f1", "--threshold", "30%"
    result = json.loads(cli("train", file, *options, "-o", tmp_path / "run", "--json")[1])
    assert (result["threshold"], result["choice"]) == (0.3, None)
    assert Model.load(tmp_path / "run").threshold == 0.3
    for name, figure in [
        ("test", result["test"]["metrics"]["f1"]["value"]),
        ("out_of_fold", result["leaderboard"][0]["merit"]),
    ]:
        rows = pd.read_csv(tmp_path / f"run/{name}_predictions.csv")
        assert figure == pytest.approx(f1_score(rows["left"] == "yes", rows["score"] >= 0.3))
    assert "specified before training" in (tmp_path / "run/report.html").read_text("utf-8")


def test_an_unstratified_split_is_scikit_learns(table):
    test = train_test_split(table, test_size=0.2, random_state=11)[1]
    assert held_out(fit(table, stratify=False, seed=11)).tolist() == sorted(test.index)


def test_a_separate_test_table_gives_what_the_same_split_gives(table, trained, tmp_path):
    test = table.iloc[held_out(trained), ::-1].rename(columns=str.upper).drop(columns="CUSTOMER_ID")
    test.to_csv(tmp_path / "test.csv", index=False)
    run = fit(table.drop(test.index), test=tmp_path / "test.csv", folds=5)
    assert run.threshold == trained.threshold
    np.testing.assert_allclose(run.test_predictions["score"], trained.test_predictions["score"])
    assert run.test_predictions["row"].tolist() == list(range(1, 81))
    assert not any(code.startswith("test_table") for code in codes(run))


def test_leaks_between_the_two_tables_are_found(table):
    copied = pd.concat([customers(60, seed=1), table[:20]]).assign(customer_id=range(900, 980))
    assert codes(fit(table, test=copied))["test_table_repeats_rows"] == {"rows": 20, "all": 80}
    renumbered = fit(table, test=customers(100, seed=1))  # the same numbers, for other customers
    assert "form a group" not in str(renumbered)
    rows, who = visits("patient_no", noise=0.5)
    found = codes(fit(rows[:1200], "y", test=rows[1200:]))["test_table_shares_entities"]
    assert found == {
        "rows": np.isin(who[1200:], who[:1200]).sum(),
        "all": 400,
        "column": "patient_no",
    }
    assert "test_table_shares_entities" not in codes(
        fit(rows[who < 300], "y", test=rows[who >= 300])
    )
    flights = departures()[0].sort_values("at")
    for first, second, is_found in [
        (flights[:300], flights[300:], 0),
        (flights[100:], flights[:100], 1),
    ]:
        assert (
            "test_table_not_later" in codes(fit(first, "late", test=second, time="at"))
        ) == is_found


def test_a_test_table_that_cannot_be_used_is_refused(table, file):
    test = customers(100, seed=1)
    for changed, words in [
        (test.drop(columns="left"), "cutline apply"),
        (test.drop(columns="age"), "lacks 'age'"),
        (test.replace({"yes": "moved"}), "moved"),
        (
            test.assign(age=["old", *test["age"][1:]]),
            r"'old' in row 1 \(index 0\) of the test table",
        ),
        (test.assign(plan="gold"), "In the test table.*'gold'"),
        (file, "both the training table and the test table"),
    ]:
        with pytest.raises(InputError, match=words):
            fit(file, test=changed)


@pytest.fixture
def weighed(table):
    return table.assign(w=np.where(table["left"] == "no", 9.0, 1.0) * (1 + table.index % 3))


def test_weights_reach_the_fit_the_threshold_and_the_figures(weighed):
    run = fit(weighed, weights="w")
    assert "w" not in run.model.columns
    training, test = run.encoded(), run.encoded("test")
    weights = weighed["w"].to_numpy()[training.index - 1]
    expected = LogisticRegression(max_iter=1000)
    expected.fit(training.drop(columns="left"), training["left"], weights / weights.mean())
    rows = run.test_predictions
    np.testing.assert_allclose(rows["score"], expected.predict_proba(test.iloc[:, :-1])[:, 1], 1e-6)
    weighted = {"y_true": rows["left"] == "yes", "sample_weight": rows["w"]}
    assert run.test["roc_auc"] == pytest.approx(roc_auc_score(y_score=rows["score"], **weighted))
    assert run.test["recall"] == pytest.approx(
        recall_score(y_pred=rows["predicted"] == "yes", **weighted)
    )

    rows = run.out_of_fold_predictions
    weighted = {"y_true": rows["left"] == "yes", "sample_weight": rows["w"]}
    precision, recall, _ = precision_recall_curve(y_score=rows["score"], **weighted)
    best = np.max(2 * precision * recall / (precision + recall + 1e-300))
    assert f1_score(y_pred=rows["score"] >= run.threshold, **weighted) == pytest.approx(best)
    assert run.leaderboard["roc_auc"][0] == pytest.approx(
        roc_auc_score(y_score=rows["score"], **weighted)
    )
    assert run.leaderboard["roc_auc"][1] == pytest.approx(run.importance["alone"].max())


@pytest.mark.parametrize(
    "options",
    [
        {"model": "boosting"},
        {"class_weight": "balanced"},
        {"calibrate": "isotonic"},
        {"model": None},
    ],
)
def test_weighted_scores_are_probabilities_for_the_weighted_rows(weighed, options):
    scores = fit(weighed, weights="w", **options).model.scores(weighed)
    means = (np.average(each, weights=weighed["w"]) for each in (scores, weighed["left"] == "yes"))
    assert next(means) == pytest.approx(next(means), abs=0.02)


def test_the_weights_scale_is_idle_and_a_zero_drops_its_row(weighed):
    expected = fit(weighed[50:], weights="w").model.scores(weighed)
    scaled = weighed.assign(w=1000 * weighed["w"] * (weighed.index >= 50))
    np.testing.assert_allclose(fit(scaled, weights="w").model.scores(weighed), expected, 1e-6)


def test_periods_stay_whole_and_reach_the_intervals():
    table, _ = departures(2000, days=900)
    run = fit(table, "late", time="at:month")
    months, is_test = table["at"].dt.to_period("M"), table.index.isin(held_out(run))
    assert months[~is_test].max() < months[is_test].min()
    rows = run.test_predictions.to_frame()
    timed, plain = (
        cutline.evaluate("late", "score", data=rows, time=time).interval("roc_auc")
        for time in ("at:month", None)
    )
    assert run.test.interval("roc_auc") == timed != plain
    assert "one_test_period" in codes(fit(table, "late", time="at:year", test_size=0.05))


def test_few_periods_do_not_make_a_good_model_look_like_chance(table):
    assert "no_better_than_chance" not in codes(
        fit(table.assign(year=table.index // 80), time="year")
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"threshold": 0.3, "maximize": "f1"}, "states the threshold"),
        ({"threshold": 0.3, "require": "recall >= 0.5"}, "states the threshold"),
        ({"threshold": 30}, "between 0 and 1"),
        ({"test": {"left": ["no"]}, "test_size": 0.3}, "no split for test_size"),
        ({"test": {"left": ["no"]}, "stratify": False}, "no split for stratify"),
        ({"time": "spend", "stratify": False}, "never stratified"),
        ({"time": "spend:month"}, "not a date"),
        ({"weights": "spend", "resample": "smote"}, "--class-weight balanced"),
        ({"weights": "spend", "model": "lda"}, "lda takes no sample weights"),
        ({"weights": "spend", "model": KNeighborsClassifier()}, "takes no sample weights"),
        ({"weights": "age"}, r"\(--weight\) names, has no value"),
        ({"weights": "debt"}, "negative"),
        ({"weights": "left"}, "different columns"),
        ({"weights": [1, 2]}, "a column's name"),
    ],
)
def test_options_that_do_not_go_together_are_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        fit(table.assign(debt=-table["spend"]), **options)


def test_several_classes_take_weights_but_no_threshold():
    rows = fit(three_classes(), weights="spend").test_predictions
    assert "spend" in rows.columns
    with pytest.raises(InputError, match=r"threshold=.*3 classes"):
        fit(three_classes(), threshold=0.3)
