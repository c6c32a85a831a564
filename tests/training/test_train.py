import html
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.svm import LinearSVC
from training.tables import SIZES, codes, customers, held_out, three_classes

import cutline
from cutline import InputError
from cutline.training import balancing, learners


def test_titanic_needs_only_its_target(shared):
    run = cutline.train(shared / "data/titanic_train.csv", "Survived")
    assert run.model.columns == ("Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked")
    board = run.to_dict()["leaderboard"]
    assert {each["name"] for each in board[:3]} == {"logistic", "lda", "boosting"}
    assert (board[3]["column"], board[4]["name"]) == ("Sex", "majority")
    assert run.leaderboard["roc_auc"][0] == run.leaderboard["roc_auc"].max() > 0.84
    assert run.importance["column"][0] == "Sex"
    rows = pd.read_csv(shared / "data/titanic_train.csv").drop(held_out(run))
    by_sex = roc_auc_score(rows["Survived"], rows["Sex"] == "female")
    shown = run.importance["alone"][0], run.leaderboard["roc_auc"][3], run.profile["Sex"]["auc"]
    assert shown == pytest.approx((by_sex,) * 3)
    assert re.search(rf"Sex alone +{by_sex:.3f} ", str(run))
    assert re.search(rf"\n  Sex +\S+ +{by_sex:.3f}\n", str(run))


@pytest.mark.parametrize("impute", ["median", "mean"])
def test_scores_are_those_of_a_scikit_learn_pipeline(table, impute):
    run = cutline.train(table, "left", model="logistic", ordinal=SIZES, impute=impute, seed=3)
    training, test = train_test_split(table, test_size=0.2, stratify=table["left"], random_state=3)
    steps = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy=impute), StandardScaler()), ["age", "spend"]),
        (OneHotEncoder(), ["plan"]),
        (make_pipeline(OrdinalEncoder(categories=[SIZES["size"]]), MinMaxScaler()), ["size"]),
    )
    pipeline = make_pipeline(steps, LogisticRegression()).fit(training, training["left"])
    test = test.sort_index()
    expected = pipeline.predict_proba(test)[:, 1]
    assert held_out(run).tolist() == test.index.tolist()
    np.testing.assert_allclose(run.test_predictions["score"], expected, atol=1e-6)
    assert run.test["roc_auc"] == pytest.approx(roc_auc_score(test["left"], expected))


def test_the_threshold_has_the_best_out_of_fold_f1(trained):
    rows = trained.out_of_fold_predictions
    precision, recall, _ = precision_recall_curve(rows["left"] == "yes", rows["score"])
    best = np.max(2 * precision * recall / (precision + recall + 1e-300))
    assert f1_score(rows["left"] == "yes", rows["score"] >= trained.threshold) == pytest.approx(
        best
    )


def test_costs_from_a_column_choose_the_cheapest_threshold(table):
    run = cutline.train(table, "left", model="lda", fn_cost="spend", fp_cost=5)
    rows = run.out_of_fold_predictions
    left, spend = rows["left"] == "yes", table["spend"].to_numpy()[rows["row"] - 1]

    def cost(at):
        return spend[left & (rows["score"] < at)].sum() + 5 * (~left & (rows["score"] >= at)).sum()

    assert cost(run.threshold) == pytest.approx(min(map(cost, rows["score"])))


def test_a_guarantee_is_called_approximate_and_is_tested(table):
    run = cutline.train(
        table, "left", model="lda", require="recall >= 0.8", confidence=0.9, prevalence=0.05
    )
    assert run.rule.evidence["guarantee"] == {"confidence": 0.9, "exact": False}
    rows = run.test_predictions
    assert run.requirements_held == (
        (rows["predicted"][rows["left"] == "yes"] == "yes").mean() >= 0.8
    )
    assert run.test["prevalence"] == pytest.approx(0.05)
    assert "The guarantee is approximate" in str(run)


def test_a_requirement_that_the_test_rows_miss_is_reported(table, trained):
    younger = table.copy()
    younger.loc[held_out(trained), "age"] = 0
    run = cutline.train(younger, "left", model="logistic", require="recall >= 0.8")
    assert run.requirements_held is False
    assert "fails the requirement" in " ".join(str(run).split())


def test_another_metric_can_choose_the_model(table):
    run = cutline.train(table, "left", model="knn,lda,logistic", select="brier")
    assert run.leaderboard["brier"][:3].tolist() == sorted(run.leaderboard["brier"][:3])
    run = cutline.train(table, "left", model="knn,lda", select="f1")
    first, second, *_ = (each["merit"] for each in run.to_dict()["leaderboard"])
    assert second <= first == run.choice.observed["f1"]


@pytest.mark.parametrize(
    "options",
    [
        {"model": "logistic", "resample": "under"},
        {"model": "boosting", "resample": "smote"},
        {"model": "knn", "resample": "over", "calibrate": "isotonic"},
        {"model": "lda", "class_weight": "balanced"},
    ],
)
def test_balanced_fits_are_calibrated_back_to_the_prevalence(options):
    table = customers(2000)
    scores = cutline.train(table, "left", **options).model.scores(customers(4000, seed=1))
    assert scores.mean() == pytest.approx((table["left"] == "yes").mean(), abs=0.025)


def test_neighbours_and_smote_work_on_a_bounded_number_of_rows(monkeypatch):
    monkeypatch.setattr(learners, "MOST_NEIGHBOURS", 400)
    monkeypatch.setattr(balancing, "_SMOTE_ROWS", 100)
    table = customers(2000)
    for options in ({}, {"resample": "smote"}):
        run = cutline.train(table, "left", model="knn", **options)
        assert codes(run)["stores_training_rows"] == {"rows": 400}
        assert run.model.scores(table).mean() == pytest.approx(
            (table["left"] == "yes").mean(), abs=0.04
        )


@pytest.mark.parametrize(
    "options", [{}, {"model": "lda", "resample": "smote", "select": "f1_macro"}]
)
def test_several_classes_have_no_threshold(options):
    table = three_classes()
    run = cutline.train(table, "left", **options)
    test = table.iloc[held_out(run)]
    assert (run.threshold, run.model.classes) == (None, ("moved", "no", "yes"))
    auc = roc_auc_score(test["left"], run.model.scores(test), multi_class="ovr")
    assert run.test["roc_auc_macro"] == pytest.approx(auc)
    assert run.test["accuracy"] == pytest.approx((run.model.predict(test) == test["left"]).mean())
    with pytest.raises(InputError, match=r"require=.*3 classes"):
        cutline.train(table, "left", require="recall >= 0.5")


def test_one_class_can_stand_against_the_rest():
    run = cutline.train(three_classes(), "left", model="lda", positive="moved", one_vs_rest=True)
    assert run.model.classes == ("not moved", "moved")
    assert run.test["roc_auc"] > 0.95


def test_own_estimators_are_returned_and_not_stored(table, tmp_path):
    given = {
        "short": LogisticRegression(max_iter=1),
        "svm": LinearSVC(),
        "wide": KNeighborsClassifier(9999),
    }
    run = cutline.train(table, "left", model=given)
    assert codes(run)["not_converged"] == {"models": ["short"]}
    assert codes(run)["fit_failed"]["model"] == "wide"
    assert hasattr(run.estimator, "coef_")
    assert not hasattr(given[run.model.name], "coef_")
    names = {each.name for each in run.save(tmp_path).iterdir()}
    assert "rule.json" in names
    assert "model.json" not in names
    with pytest.raises(InputError, match="your own estimator"):
        run.model.save(tmp_path)


def test_rows_without_a_target_are_counted(table):
    gappy = table.copy()
    gappy.loc[:9, "left"] = [None] * 5 + ["NA"] * 5
    run = cutline.train(gappy, "left", model="lda")
    assert codes(run)["missing_target"]["rows"] == 10
    assert sorted([*held_out(run) + 1, *run.out_of_fold_predictions["row"]]) == list(range(11, 401))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"counts": "spend"}, "no counts="),
        ({"model": "forest"}, "no model 'forest'"),
        ({"model": LogisticRegression}, "classifier object"),
        ({"model": KNeighborsClassifier(), "class_weight": "balanced"}, "no sample weights"),
        ({"resample": "over", "class_weight": "balanced"}, "Give one"),
        ({"resample": "both"}, "'under', 'over' and 'smote'"),
        ({"test_size": 20}, "between 0 and 1"),
        ({"test_size": 0.999}, "too few training rows"),
        ({"maximize": "recall"}, "flagging everything"),
        ({"select": "prevalence"}, "better or worse"),
        ({"cluster": "plan"}, "has no value in row"),
        ({"drop": "age,spend,plan,size"}, "no column to learn from"),
        ({"positive": "maybe"}, "not among the labels"),
    ],
)
def test_wrong_options_are_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        cutline.train(table, "left", **options)


def test_wrong_tables_are_refused(table):
    for target, changed, words in [
        ("spend", table, "different values"),
        ("left", table.assign(left="no"), "only one class"),
        ("left", table.assign(left=["yse", *table["left"][1:]]), r"'yse' \(1 row\)"),
        ("left", table.replace({"yes": "a", "no": "b"}), "positive class must be named"),
        ("left", table.assign(age=[np.inf, *table["age"][1:]]), "'age' has inf in row 1"),
    ]:
        with pytest.raises(InputError, match=words):
            cutline.train(changed, target)


@pytest.mark.parametrize(
    ("classes", "positive"), [(["AS", "EU", "NA"], None), (["NA", "EU"], "EU")]
)
def test_a_listed_class_called_na_is_kept(classes, positive):
    table = {"x": np.arange(120) % 37, "y": classes * (120 // len(classes))}
    run = cutline.train(table, "y", classes=classes, positive=positive, model="lda")
    assert run.model.classes == tuple(classes)
    assert run.test.rows + len(run.out_of_fold_predictions) == 120


def test_a_wide_table_gets_the_lasso_which_finds_its_few_signals(tmp_path):
    random = np.random.default_rng(0)
    columns = random.normal(size=(300, 120))
    labels = random.random(300) < 1 / (1 + np.exp(-1.5 * columns[:, :4].sum(1)))
    table = pd.DataFrame(columns).add_prefix("x").assign(y=labels)
    run = cutline.train(table, "y", folds=3)
    merits = {each["name"]: each["merit"] for each in run.to_dict()["leaderboard"]}
    assert merits["lasso"] == max(merits.values()) > merits["logistic"] + 0.05
    run.model.save(tmp_path)
    assert np.array_equal(cutline.Model.load(tmp_path).scores(table), run.model.scores(table))


@pytest.mark.parametrize(
    ("status", "met", "words"),
    [
        ("passed", True, "which meets the requirement (recall >= 0.6)."),
        ("inconclusive", True, "which meets the requirement (recall >= 0.6), but they are too few"),
        ("inconclusive", False, "which misses the requirement (recall >= 0.6), but they are"),
        ("failed", False, "which fails the requirement (recall >= 0.6)."),
    ],
)
def test_the_text_and_the_report_say_one_thing_of_a_requirement(status, met, words, tmp_path):
    found = {"passed": 38, "failed": 8}.get(status, 25 if met else 23)  # of 40 positive rows
    random = np.random.default_rng(0)
    labels = np.arange(400) % 2
    table = pd.DataFrame({"x": 10 * labels + random.random(400), "y": labels})
    test = pd.DataFrame({"x": [20.0] * found + [-9.0] * (80 - found), "y": [1] * 40 + [0] * 40})
    test["x"] += random.random(80)
    run = cutline.train(table, "y", model="logistic", test=test, require="recall >= 0.6")
    sentence = f"recall is {found / 40:.4f}, {words}"
    page = html.unescape(run.report(tmp_path / "report.html").read_text(encoding="utf-8"))
    assert run.requirements_held is met
    assert sentence in " ".join(str(run).split())
    assert page.count(sentence) >= 2
    assert "saved rule" not in page


def test_one_row_as_a_dict_gets_one_answer(trained, table):
    model, rows = trained.model, table.head(40)
    assert rows["age"].isna().any()
    records = rows.to_dict("records")
    assert [model.predict(each) for each in records] == model.predict(rows).tolist()
    assert [model.scores(each) for each in records] == pytest.approx(model.scores(rows))
    assert model.probabilities(rows.iloc[0].to_dict()).shape == (2,)


def test_a_number_of_bands_is_refused(table):
    with pytest.raises(cutline.InputError, match=r"edges, not a number.*\{'age': \[4\]\}"):
        cutline.train(table, "left", bands={"age": 4})


def test_rare_levels_and_letters_are_not_called_typos(table):
    test = table.tail(100).assign(plan=["rare", *["basic"] * 99], desk=["T1", *["A1"] * 99])
    table = table.head(300).assign(desk=["A1", "B2"] * 150)
    table.loc[:1, "plan"] = "rare"
    run = cutline.train(table, "left", model="lda", test=test, first_letter="desk")
    assert "unseen_levels" not in codes(run)


def test_rows_are_counted_after_resampling_only_if_there_is_any(trained):
    assert trained.class_counts.columns == ("class", "training", "test")
