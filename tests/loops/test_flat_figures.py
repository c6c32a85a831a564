"""Keys that MLflow accepts, with plain floats, and no figure lost to a shared key."""

import re

import numpy as np
import pytest

import cutline

RANDOM = np.random.default_rng(0)
NAMES = [
    "a",
    "A ",
    "a.b",
    "a/b",
    "a_b",
    "a b",
    "../x",
    "<50",
    ">50",
    "고양이",
    "긴" * 300,
    "긴" * 301,
]
Y = RANDOM.integers(0, 2, 1200)
S, BY = 0.3 * Y + 0.7 * RANDOM.random(1200), np.array(NAMES * 100, object)


def flat(result):
    found = result.to_flat_dict("val/")
    for key, value in found.items():
        assert re.fullmatch(r"val/\w[\w.\-]*", key), key
        assert len(key.encode()) <= 250
        assert type(value) is float
    assert len({key.casefold() for key in found}) == len(found)
    return {key.removeprefix("val/"): value for key, value in found.items()}


def test_an_evaluation():
    result = cutline.evaluate(Y, S).showing("recall@precision=0.9,partial_auc(max_fpr=0.2)")
    found, auc = flat(result), result.interval("roc_auc")
    assert [found[f"roc_auc{end}"] for end in ("", ".low", ".high")] == [
        auc.value,
        auc.low,
        auc.high,
    ]
    assert found["recall_at_precision_0.9"] == result["recall@precision=0.9"]
    assert result["partial_auc(max_fpr=0.2)"] in found.values()
    assert (found["tp"], found["rows"], found["threshold"]) == (result["tp"], 1200, 0.5)
    assert np.isnan(flat(result.at(2))["precision"])
    cutline.set_language("ko")
    assert flat(result).keys() == found.keys()


def test_each_name_has_a_key_of_its_own_whatever_the_other_names():
    def briers(rows):
        found = flat(cutline.evaluate(Y[rows], S[rows], by={"띠/band": BY[rows]}))
        return {key: value for key, value in found.items() if key.endswith(".brier")}

    every = briers(slice(None))
    expected = [np.mean((Y - S)[name == BY] ** 2) for name in NAMES]
    assert sorted(every.values()) == pytest.approx(sorted(expected))
    assert briers(np.isin(BY, NAMES[3:])).items() <= every.items()
    found = flat(cutline.evaluate(BY, predicted=np.where(Y, BY, "a")))
    assert sum(key.endswith(".support") for key in found) == len(NAMES)
    assert found["per_class.고양이.recall"] == Y[BY == "고양이"].mean()


def test_other_results():
    land = np.array(["KR", "JP"] * 600)
    result = cutline.evaluate(Y, S, by={"land": land})
    check = flat(cutline.check(result, ["recall >= 0.5", "recall >= 0.99"]))
    assert (check["passed"], check["failed"]) == (0, 1)
    assert check["checks.land.KR.recall_ge_0.5.passed"] == 1
    both = cutline.compare(Y, {"old": S.round(1), "new": S})
    assert flat(both)["differences.old.new.roc_auc.p"] == both.differences[0]["p"]
    assert flat(both)["models.new.f1"] == result["f1"]
    choice = result.choose()
    assert flat(choice)["expected.f1"] == choice.expected["f1"].value
    assert flat(result.calibration())["ece"] == result.calibration().ece
    by_land = result.choose(require="recall >= 0.8", per="land")
    thresholds = {cut.threshold for cut in by_land.rule.cuts}
    assert thresholds <= set(flat(by_land).values())
