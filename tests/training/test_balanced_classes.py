import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from training.tables import held_out

import cutline

BALANCINGS = [{"class_weight": "balanced"}, {"resample": "smote"}, {"resample": "under"}]


@pytest.fixture(scope="module")
def grades():
    random = np.random.default_rng(0)
    grade = random.choice(3, 3000, p=[0.8, 0.14, 0.06])
    values = random.normal(size=(3000, 3)) + 0.8 * np.eye(3)[grade]
    return pd.DataFrame(values, columns=list("abc")).assign(grade=np.take(list("xyz"), grade))


@pytest.mark.parametrize("options", BALANCINGS)
def test_decisions_are_balanced_and_probabilities_calibrated(grades, options, tmp_path):
    run = cutline.train(grades, "grade", model="logistic", **options)
    fitted, tested = run.encoded(), run.encoded("test")
    theirs = LogisticRegression(class_weight="balanced").fit(fitted[list("abc")], fitted["grade"])
    expected = recall_score(tested["grade"], theirs.predict(tested[list("abc")]), average="macro")
    assert expected > 0.5
    assert run.test["recall_macro"] == pytest.approx(
        expected, abs=0.04 * ("resample" in options) + 0.003
    )
    assert run.out_of_fold["recall_macro"] > 0.5

    run.model.save(tmp_path)
    model, rows = cutline.Model.load(tmp_path), grades.iloc[held_out(run)]
    predicted = model.predict(rows)
    assert recall_score(rows["grade"], predicted, average="macro") == pytest.approx(
        run.test["recall_macro"]
    )
    assert predicted.tolist() == model.apply(rows)["predicted"].tolist()
    assert predicted.tolist() == run.test_predictions["predicted"].tolist()
    assert model.probabilities(grades).mean(0) == pytest.approx([0.8, 0.14, 0.06], abs=0.02)
    assert run.leaderboard["accuracy"][-1] == pytest.approx((fitted["grade"] == "x").mean())


def test_without_balancing_the_most_probable_class_is_predicted(grades):
    model = cutline.train(grades, "grade", model="logistic").model
    likeliest = np.take(model.classes, model.probabilities(grades).argmax(1))
    assert model.predict(grades).tolist() == likeliest.tolist()


@pytest.mark.parametrize("value", [None, 1, "no"])
def test_a_damaged_record_of_the_balancing_is_refused(grades, value, tmp_path):
    cutline.train(grades, "grade", model="lda", resample="under").model.save(tmp_path)
    (tmp_path / "manifest.json").unlink()
    stored = json.loads((tmp_path / "model.json").read_text())
    (tmp_path / "model.json").write_text(json.dumps(stored | {"balances_decisions": value}))
    with pytest.raises(cutline.InputError, match="damaged"):
        cutline.Model.load(tmp_path)
