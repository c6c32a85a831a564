import brute
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cutline

LABELS, SCORES = brute.binormal(900)
RNG = np.random.default_rng(1)
TABLE = pd.DataFrame(
    {
        "y": LABELS,
        "p": SCORES,
        "land": RNG.choice(np.array(["KR", "NA", "007", None]), 900),
        "kind": RNG.integers(0, 2, 900),
        "age": RNG.integers(20, 80, 900),
        "when": pd.Timestamp("2025-12-20") + pd.to_timedelta(RNG.integers(0, 40 * 24, 900), "h"),
        "w": RNG.uniform(1, 3, 900),
        "who": RNG.integers(0, 200, 900),
    }
)


def flat(metrics):
    return {
        (name, part): each[part]
        for name, each in metrics.items()
        for part in ("value", "low", "high")
    }


@pytest.mark.parametrize("options", [{}, {"weights": "w", "fn_cost": "age"}, {"cluster": "who"}])
def test_every_slice_equals_its_rows_alone(options):
    record = (
        cutline.evaluate("y", "p", data=TABLE, by=["land", "kind"], **options).at(0.4)._record()
    )
    assert [each["key"]["land"] for each in record["slices"][::2]] == ["007", "KR", "NA", None]
    for each in record["slices"]:
        rows = TABLE[
            (TABLE.land.fillna("") == (each["key"]["land"] or ""))
            & (TABLE.kind == each["key"]["kind"])
        ]
        alone = cutline.evaluate("y", "p", data=rows, threshold=0.4, **options)._record()
        assert (each["rows"], each["confusion"]) == (len(rows), pytest.approx(alone["confusion"]))
        assert flat(each["metrics"]) == pytest.approx(flat(alone["metrics"]), rel=1e-6, nan_ok=True)


@pytest.mark.parametrize(
    ("period", "form"),
    [("day", "%Y-%m-%d"), ("week", "%G-W%V"), ("month", "%Y-%m"), ("year", "%Y")],
)
def test_periods(period, form):
    slices = cutline.evaluate("y", "p", data=TABLE, by=f"when:{period}").slices
    assert {each.key["when"]: each.rows for each in slices} == TABLE.when.dt.strftime(
        form
    ).value_counts().to_dict()


def test_bands_are_quantiles_that_split_no_value():
    slices = cutline.evaluate("y", "p", data=TABLE, by="age:q4").slices
    groups = TABLE.age.groupby(pd.qcut(TABLE.age, 4), observed=True)
    assert [(each.key["age"], each.rows) for each in slices] == [
        (f"{g.min()} to {g.max()}", len(g)) for _, g in groups
    ]


def test_slices_inherit_the_prevalence_of_all_rows():
    weights = np.where(LABELS, 0.01 / LABELS.sum(), 0.99 / (~LABELS).sum())
    for each in cutline.evaluate("y", "p", data=TABLE, by="kind", prevalence=0.01).slices:
        rows = (TABLE.kind == each.key["kind"]).to_numpy()
        expected = brute.from_counts(**brute.counts(LABELS[rows], SCORES[rows], 0.5, weights[rows]))
        assert each["precision"] == pytest.approx(expected["precision"])
        assert each.confusion.to_dict() == brute.counts(LABELS[rows], SCORES[rows], 0.5)


def test_a_truly_worse_slice_is_found_and_tiny_ones_stay_visible():
    labels, scores = brute.binormal(5000)
    groups = np.r_[98, 99, np.arange(4998) % 10]
    evaluation = cutline.evaluate(
        labels, np.where(groups == 3, scores / 2, scores), by={"shop": groups}
    )
    assert [(f.code, f.values["key"], f.values["metric"]) for f in evaluation.slices.findings] == [
        ("slice_worse", {"shop": 3}, "recall")
    ]
    frame = evaluation.slices.to_frame()
    assert frame.loc[99, "rows"] == 1
    gap = evaluation.slices.gaps[0]
    assert gap["lowest"] == {"shop": 3}
    assert 0 < gap["low"] < gap["value"] == pytest.approx(np.ptp(frame.recall.iloc[:10]))


def test_too_many_slices_are_refused():
    labels, scores = brute.binormal(20_000)
    with pytest.raises(cutline.InputError, match="more than 10,000 slices"):
        cutline.evaluate(labels, scores, by=scores)


def test_keys_that_look_alike_stay_apart_with_a_finding():
    evaluation = cutline.evaluate(
        [0, 1] * 3, [0.2, 0.7] * 3, by=["Seoul", "SEOUL.", "7", "007", "7", "7"]
    )
    assert len(evaluation.slices) == 4
    assert [finding.values["keys"] for finding in evaluation.slices.findings] == [
        ["SEOUL.", "Seoul"]
    ]


def test_many_slices_of_many_rows():
    labels, scores = brute.binormal(300_000)
    groups = np.random.default_rng(2).integers(0, 120, 300_000)
    record = cutline.evaluate(labels, scores, by=groups).to_dict()
    assert record["metrics"] == cutline.evaluate(labels, scores).to_dict()["metrics"]
    for each in record["slices"][::40]:
        rows = groups == each["key"]["group"]
        assert each["confusion"] == brute.counts(labels[rows], scores[rows], 0.5)
        assert each["metrics"]["roc_auc"]["value"] == pytest.approx(
            roc_auc_score(labels[rows], scores[rows])
        )
