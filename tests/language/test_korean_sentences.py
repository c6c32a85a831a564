"""Korean sentences fit the words and the facts that they are filled with."""

import pytest

import cutline
from cutline.text.phrases import Phrasebook


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("f1", "F1 점수가 F1 점수는 F1 점수를"),
        ("recall", "재현율이 재현율은 재현율을"),
        ("roc_auc", "ROC AUC 값이 ROC AUC 값은 ROC AUC 값을"),
    ],
)
def test_a_particle_fits_the_name_before_it(metric, expected):
    book = Phrasebook({"all": ("", "{x:metric+이} {x:metric+은} {x:metric+을}")})
    assert book.say("all", "ko", x=metric) == expected


@pytest.mark.parametrize(
    ("lower", "words"), [(False, "높을 확률은 75%"), (True, "낮을 확률은 25%")]
)
def test_the_auc_is_told_in_the_direction_of_the_scores(tmp_path, lower, words):
    result = cutline.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], lower_is_positive=lower)
    result.report(tmp_path / "page.html", lang="ko")
    assert words in (tmp_path / "page.html").read_text("utf-8")
