import json
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cutline

VERSION_1 = Path(__file__).parents[1] / "data" / "rule_v1.json"


def test_format_version_1_opens_whole():
    rule = cutline.Rule.load(VERSION_1)
    assert rule.to_dict() == json.loads(VERSION_1.read_text(encoding="utf-8"))
    assert rule.apply([0.62, 0.63]).tolist() == ["사기", "정상"]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_comes_back_with_its_decisions(frame):
    decided = cutline.Rule.load(VERSION_1).apply(frame({"id": [7, 8], "trust": [0.9, 0.1]}))
    assert list(decided["predicted"]) == ["정상", "사기"]
    with pytest.raises(cutline.InputError, match="already"):
        cutline.Rule.load(VERSION_1).apply(decided)


def test_a_missing_score_is_never_given_a_class():
    with pytest.raises(cutline.InputError, match="1 missing value"):
        cutline.Rule(0.5).apply([0.2, None])


WITH_GAP = pa.table({"s": [1, None, -1]})


@pytest.mark.parametrize(
    "frame",
    [
        WITH_GAP,
        pa.table({"s": WITH_GAP["s"].dictionary_encode()}),
        WITH_GAP.to_pandas(types_mapper=pd.ArrowDtype),
        pd.DataFrame({"s": pd.array([1, None, -1])}),
        pd.DataFrame({"s": pd.array([True, None, False])}),
        pd.DataFrame({"s": pd.Categorical([1, None, -1])}),
        pl.from_arrow(WITH_GAP),
        pl.DataFrame({"s": pl.Series(["1", None, "-1"], dtype=pl.Categorical)}),
    ],
)
def test_a_gap_among_whole_or_categorical_scores_is_not_zero(frame):
    with pytest.raises(cutline.InputError, match="1 missing value, the first at row 2"):
        cutline.Rule(0, score="s").apply(frame)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a Cutline rule"),
        ({"format_version": 3}, "Upgrade"),
        ({"threshold": None}, "must be a number"),
        ({"comparison": "=="}, "comparison is"),
        ({"negative": "사기"}, "two different"),
        ({"evidence": 3}, "damaged"),
    ],
)
def test_a_damaged_rule_is_refused(change, message, tmp_path):
    path = tmp_path / "rule.json"
    path.write_text(json.dumps(json.loads(VERSION_1.read_text(encoding="utf-8")) | change))
    with pytest.raises(cutline.InputError, match=message):
        cutline.Rule.load(path)


def test_a_rule_is_tested_at_the_prevalence_that_it_was_chosen_for():
    labels, scores = [1, 1, 0, 0], [0.9, 0.8, 0.7, 0.1]
    rule = cutline.Rule(0.5, evidence={"prevalence": 0.1})
    assert cutline.evaluate(labels, scores, rule=rule)["precision"] == pytest.approx(0.1 / 0.55)
    assert cutline.evaluate(labels, scores, rule=rule, prevalence=0.5)["precision"] == 2 / 3
    with pytest.raises(cutline.InputError, match="contradicts the rule"):
        cutline.evaluate(labels, scores, rule=rule, positive=0)
