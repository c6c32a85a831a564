"""What people type out of habit works, or is refused with the fix."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import cutline

LABELS, SCORES = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1], [0.1, 0.2, 0, 0.3, 0.6, 0.7, 0.3, 0.8, 0.9, 0.95]


def test_the_confusion_matrix_is_read_like_an_array():
    ours = cutline.evaluate(LABELS, SCORES).confusion
    theirs = confusion_matrix(LABELS, np.array(SCORES) >= 0.5)
    assert list(ours.ravel()) == list(theirs.ravel()) == [4, 2, 1, 3]
    assert (ours[0, 1], ours[1][0], ours["tp"], ours.sum()) == (2, 1, 3, 10)
    assert [list(row) for row in ours] == ours.tolist() == theirs.tolist()
    assert list(ours.sum(axis=0)) == list(theirs.sum(axis=0))


def test_at_keeps_and_prints_the_exact_threshold():
    result = cutline.evaluate(LABELS, SCORES).at(np.arange(0.1, 0.8, 0.1)[2])
    assert result.confusion.flagged == 5
    assert "score >= 0.30000000000000004" in result.summary()


@pytest.mark.parametrize("scores", [SCORES, [0, 1, 0.5] * 4, range(20), list(map(str, SCORES))])
@pytest.mark.parametrize("options", [{}, {"positive": 1, "one_vs_rest": True}])
def test_scores_given_as_predictions_are_refused_though_one_equals_a_class(scores, options):
    with pytest.raises(cutline.InputError, match="pass them as scores="):
        cutline.evaluate(np.arange(len(scores)) % 2, predicted=list(scores), **options)


def test_a_predicted_class_may_be_absent_from_the_labels():
    assert cutline.evaluate([1, 1.5, 2], predicted=[1, 2.5, 2]).classes == (1, 1.5, 2, 2.5)
    assert cutline.evaluate([0, 1, 1], predicted=[0, 1, 2]).classes == (0, 1, 2)
    assert cutline.evaluate([0, 1], predicted=[0, 0.5], classes=[0, 0.5, 1])["accuracy"] == 0.5


def test_columns_may_be_listed_with_commas(cli, tmp_path):
    table = pd.DataFrame(np.eye(3)[[0, 1, 2, 2]], columns=list("abc")).assign(y=list("abca"))
    table.to_csv(path := tmp_path / "classes.csv", index=False)
    repeated = cli("evaluate", path, "--label", "y", *(f"--score={name}" for name in "abc"))
    assert cli("evaluate", path, "--label", "y", "--score", "a,b,c") == repeated
    assert cutline.evaluate("y", "a, b, c", data=table)["accuracy"] == 0.75
    with pytest.raises(cutline.InputError, match="'d'"):
        cutline.evaluate("y", "a,b,d", data=table)
    table = pd.DataFrame({"y": LABELS, "a": 0.5, "b": 0.5, "a,b": SCORES})
    assert cutline.evaluate("y", "a,b", data=table)["accuracy"] == 0.7
    table = pd.DataFrame({"y_a": LABELS, "y_b": LABELS[::-1], "p_a": SCORES, "p_b": SCORES})
    assert cutline.evaluate("y_a,y_b", "p_b,p_a", data=table).classes == ("y_a", "y_b")


def test_one_hot_labels_beside_one_score_get_both_readings():
    with pytest.raises(cutline.InputError, match=r"several labels.*one-hot.*argmax"):
        cutline.evaluate(np.eye(3), [0.2, 0.7, 0.6])


def test_an_alias_is_headed_in_korean():
    sweep = cutline.evaluate(LABELS, SCORES).sweep([0.5], ["fpr", "tpr"])
    assert sweep.summary("ko").split()[:3] == ["임계값", "위양성률", "재현율"]
    assert sweep.summary("en").split()[:3] == ["threshold", "fpr", "tpr"]
