"""The encoded table, the class counts, the methods, and all of it in Korean."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from korean import english_in, visible_text
from training.tables import customers, departures, held_out

import cutline
from cutline import InputError


def test_the_encoded_table_is_what_the_estimator_saw(table, trained):
    training, test = trained.encoded(), trained.encoded("test")
    rows = table.drop(held_out(trained))
    assert training.index.tolist() == (rows.index + 1).tolist()
    age = rows["age"].fillna(rows["age"].median())
    np.testing.assert_allclose(training["age"], (age - age.mean()) / age.std(ddof=0))
    assert training["plan_가족"].tolist() == (rows["plan"] == "가족").tolist()
    assert training["plan_missing"].tolist() == rows["plan"].isna().tolist()
    assert training["left"].tolist() == rows["left"].tolist()
    scores = trained.estimator.predict_proba(test.iloc[:, :-1].to_numpy())[:, 1]
    np.testing.assert_allclose(scores, trained.test_predictions["score"])
    assert trained.model.encode(rows).equals(training.iloc[:, :-1].reset_index(drop=True))
    with pytest.raises(InputError, match="not resampled"):
        trained.encoded("resampled")


@pytest.mark.parametrize(("method", "level"), [("under", min), ("over", max), ("smote", max)])
def test_class_counts_are_given_before_and_after_resampling(table, method, level):
    run = cutline.train(table, "left", model="logistic", resample=method, folds=2)
    before = table.drop(held_out(run))["left"].value_counts().sort_index().tolist()
    assert run.class_counts["training"].tolist() == before
    assert run.class_counts["resampled"].tolist() == [level(before)] * 2
    assert run.encoded("resampled")["left"].value_counts().tolist() == [level(before)] * 2
    assert re.search(rf"yes +{before[1]} \(.*\) +{level(before)} \(50.0%\)", str(run))


def test_encoded_rows_are_written_only_when_asked_for(cli, file, trained, tmp_path):
    command = "train", file, "--target", "left", "--model", "logistic"
    assert cli(*command, "--encoded")[0] == 2
    assert cli(*command, "--encoded", "-o", tmp_path / "run")[0] == 0
    written = pd.read_csv(tmp_path / "run/encoded_test.csv", index_col="row")
    pd.testing.assert_frame_equal(written, trained.encoded("test"))
    assert cli(*command, "-o", tmp_path / "run")[0] == 0
    assert not list((tmp_path / "run").glob("encoded*"))


def test_the_methods_say_what_training_did(file, tmp_path):
    options = {"resample": "under", "bands": "age:40,50", "require": "recall >= 0.6"}
    run = cutline.train(file, "left", model="logistic,lda", folds=3, **options)
    text = visible_text(run.report(tmp_path / "report.html").read_text("utf-8"))
    for words in (
        "from the data in customers.csv",
        "stratified by class, into a training set (n = 320) and a test set (n = 80)",
        'The predictors were "age", "spend", "plan" and "size"',
        '"age" was cut into bands at 40 and 50',
        "were compared by 3-fold stratified cross-validation",
        "random undersampling",
        "was refitted to the whole training set",
        "Platt scaling",
        "chosen on the training set's out-of-fold predictions to maximise",
        "at approximately 95% confidence",
    ):
        assert words in text
    assert "decision rule saved" not in text


@pytest.fixture
def korean_table():
    table = customers(300).assign(at=departures(300)[0]["at"], w=np.arange(300) % 4, desk="가1")
    table = table.replace({"yes": "양성", "no": "음성", "basic": "기본", "plus": "고급"})
    table["size"] = table["size"].map({"S": 1, "M": 2, "L": 3})
    table.columns = [
        "고객번호",
        "나이",
        "지출",
        "요금제",
        "크기",
        "이탈",
        "가입일",
        "가중치",
        "자리",
    ]
    return table


@pytest.mark.parametrize(
    "options",
    [
        {"resample": "smote", "bands": "나이:40", "first_letter": "요금제", "ordinal": "크기"},
        {"model": "knn", "calibrate": "isotonic", "stratify": False, "require": "recall >= 0.5"},
        {"model": "boosting", "weights": "가중치", "time": "가입일:week", "threshold": 0.4},
    ],
)
def test_korean_output_has_no_english(korean_table, options, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", "ko")
    run = cutline.train(korean_table, "이탈", folds=2, **options)
    page = visible_text((run.save(tmp_path) / "report.html").read_text("utf-8"))
    for text in (str(run), str(run.model), page, *map(str, run.findings)):
        assert english_in(text, ["score"]) == {}


def test_progress_and_errors_are_in_korean(korean_table, monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", "ko")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    steps = []
    monkeypatch.setattr(
        "cutline.training.progress.printable", lambda text: steps.append(text) or ""
    )
    cutline.train(korean_table, "이탈", folds=2, model="logistic,lda")
    assert "선형 판별 분석 교차 검증 2/2" in steps
    assert english_in(" ".join(steps)) == {}
    for options in ({"drop": "*"}, {"numeric": "나이", "bands": "나이:3"}, {"test_size": 0.999}):
        with pytest.raises(InputError) as caught:
            cutline.train(korean_table, "이탈", **options)
        assert english_in(str(caught.value)) == {}
