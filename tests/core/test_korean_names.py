"""Korean names of metrics and classes mean what the English ones do."""

import unicodedata

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import cutline
from cutline.metrics.catalogue import CATALOGUE, find_metric
from cutline.text.names import column_label, metric_label, prose_label

RANDOM = np.random.default_rng(0)
LABELS = RANDOM.integers(0, 2, 400)
SCORES = (0.3 * LABELS + 0.7 * RANDOM.random(400)).round(3)
FLAGS = SCORES >= 0.5
CLASSES = RANDOM.integers(0, 4, 400)
CHANCES = RANDOM.dirichlet(np.ones(4), 400)
WITH_PARAMETERS = [
    "f3",
    "f0.25",
    "partial_auc(sensitivity=0.8..0.95)",
    "partial_auc_standardized(specificity=0.75..1)",
    "recall@precision=0.9",
    "precision@recall=0.8",
    "recall@f1=0.5",
    "recall@fpr=1e-05",
]


def as_printed(name):
    labels = {word(name, "ko") for word in (metric_label, prose_label, column_label)}
    squeezed = {each.replace(" ", "") for each in labels}
    return labels | squeezed | {unicodedata.normalize("NFD", each) for each in labels}


@pytest.mark.parametrize("name", [each.name for each in CATALOGUE] + WITH_PARAMETERS)
def test_every_printed_name_is_accepted_back(name):
    for label in as_printed(name):
        assert find_metric(label).name == name, label


def test_every_printed_name_of_a_multiclass_metric_is_accepted_back():
    many = cutline.evaluate(CLASSES, CHANCES, classes=[0, 1, 2, 3])
    names = list(many.to_dict()["metrics"])
    assert {"f1_micro", "roc_auc_ovo", "top_2_accuracy", "kappa_linear"} <= set(names)
    for name in names:
        for label in as_printed(name):
            assert many.interval(label).value == many[name], label


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("정밀도", metrics.precision_score(LABELS, FLAGS)),
        ("양성예측도", metrics.precision_score(LABELS, FLAGS)),
        ("민감도", metrics.recall_score(LABELS, FLAGS)),
        ("재현률", metrics.recall_score(LABELS, FLAGS)),
        ("특이도", metrics.recall_score(LABELS, FLAGS, pos_label=0)),
        ("음성 예측치", metrics.precision_score(LABELS, FLAGS, pos_label=0)),
        ("F1 스코어", metrics.f1_score(LABELS, FLAGS)),
        ("평균 정밀도", metrics.average_precision_score(LABELS, SCORES)),
        ("유병률", LABELS.mean()),
        ("위양성", metrics.confusion_matrix(LABELS, FLAGS)[0, 1]),
    ],
)
def test_usual_synonyms(name, expected):
    assert cutline.evaluate(LABELS, SCORES)[name] == pytest.approx(expected)
    assert cutline.metric(name, LABELS, SCORES) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "peer", "average"),
    [
        ("매크로 F1", metrics.f1_score, "macro"),
        ("매크로F1", metrics.f1_score, "macro"),
        ("F1 점수(마이크로)", metrics.f1_score, "micro"),
        ("재현율_macro", metrics.recall_score, "macro"),
        ("가중 평균 정밀도", metrics.precision_score, "weighted"),
        ("정밀도, 매크로 평균", metrics.precision_score, "macro"),
    ],
)
def test_averages_over_classes(name, peer, average):
    predicted = CHANCES.argmax(1)
    expected = peer(CLASSES, predicted, average=average)
    assert cutline.evaluate(CLASSES, predicted=predicted)[name] == pytest.approx(expected)
    model = LogisticRegression().fit(CHANCES, CLASSES)
    expected = peer(CLASSES, model.predict(CHANCES), average=average, zero_division=0)
    assert cutline.scorer(name)(model, CHANCES, CLASSES) == pytest.approx(expected)


def test_goals_requirements_and_tables():
    found = cutline.evaluate(LABELS, SCORES)
    korean = found.choose(maximize="정밀도", require="재현율(민감도) >= 0.6, 위양성률 <= 50%")
    english = found.choose(maximize="precision", require="recall >= 0.6, fpr <= 50%")
    assert korean.to_dict() == english.to_dict()
    corner = found.choose(minimize=column_label("top_left", "ko"))
    assert corner.threshold == found.choose(minimize="top_left").threshold
    assert found["재현율@정밀도=90%"] == found["recall@precision=0.9"]
    sweep = found.sweep([0.5], metrics="민감도, 진양성")
    assert sweep.columns == ("threshold", "recall", "tp")
    assert sweep["재현율"][0] == pytest.approx(metrics.recall_score(LABELS, FLAGS))


def test_on_the_command_line(cli, tmp_path):
    path = tmp_path / "a.csv"
    rows = (f"{'양성' if y else '음성'},{s}\n" for y, s in zip(LABELS, SCORES, strict=True))
    path.write_text("진단,점수\n" + "".join(rows), encoding="utf-8")
    given = "evaluate", path, "--label", "진단", "--score", "점수", "--metrics"
    korean = cli(*given, "재현율,양성 예측도")
    assert korean == cli(*given, "recall,precision")
    assert f"{metrics.recall_score(LABELS, FLAGS):.4f}" in korean[1]


def test_a_mistyped_korean_name_gets_a_korean_suggestion():
    with pytest.raises(cutline.InputError, match="Did you mean '재현율'"):
        cutline.metric("제현율", LABELS, SCORES)


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("양성", "음성"),
        (unicodedata.normalize("NFD", "양성"), "음성 "),
        ("예", "아니오"),
        ("네", "아니요"),
        ("참", "거짓"),
        ("있음", "없음"),
        ("유", "무"),
    ],
)
def test_known_pairs_of_classes(positive, negative):
    labels = np.where(LABELS, positive, negative)
    expected = metrics.roc_auc_score(LABELS, SCORES)
    assert cutline.metric("auc", labels, SCORES) == pytest.approx(expected)
    model = LogisticRegression().fit(SCORES[:, None], labels)
    chances = model.predict_proba(SCORES[:, None])
    assert cutline.metric("auc", labels, chances) == pytest.approx(expected)


@pytest.mark.parametrize(
    "labels",
    [["양성", "악성"], ["양성", "양성"], ["정상", "불량"], ["생존", "사망"], ["예", "음성"]],
)
def test_an_ambiguous_pair_is_never_guessed(labels):
    with pytest.raises(cutline.InputError, match="positive class must be named"):
        cutline.evaluate(labels, [0.2, 0.8])


def test_negatives_alone_know_their_opposite():
    assert cutline.evaluate(["음성", "음성"], [0.2, 0.8]).positive == "양성"
