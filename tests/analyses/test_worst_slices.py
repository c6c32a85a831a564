"""Which slices are named, marked and counted."""

import json
import pickle
import re

import brute
import numpy as np
import pandas as pd
import pytest

import cutline


def shops(rows=12_000, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "y": rng.random(rows) < 0.4,
            "luck": rng.random(rows),
            "land": rng.choice(["BR", "JP", "KR", "US"], rows),
            "week": rng.integers(1, 4, rows),
        }
    )


def named(table, is_bad, by=("land", "week")):
    """The slices with findings, where the bad rows miss 45% of positives and the others 10%."""
    is_wrong = table.luck < np.where(is_bad & table.y, 0.45, 0.1)
    result = cutline.evaluate("y", predicted=table.y ^ is_wrong, data=table, by=list(by))
    return [dict(each.values["key"]) for each in result.slices.findings]


@pytest.mark.parametrize("seed", range(3))
def test_a_cause_is_named_once(seed):
    table = shops(seed=seed)
    brazil, second = table.land == "BR", table.week == 2
    assert named(table, brazil) == [{"land": "BR"}]
    assert named(table, brazil & second) == [{"land": "BR", "week": 2}]
    assert sorted(named(table, brazil | second), key=str) == [{"land": "BR"}, {"week": 2}]
    # Most phones are in Brazil, which is all that is wrong with them.
    table["device"] = np.where((table.index % 10 == 0) ^ brazil, "phone", "desk")
    assert named(table, brazil, ["device", "land"]) == [{"land": "BR"}]


@pytest.mark.parametrize("classes", [2, 3])
def test_equally_good_slices_of_two_columns_are_seldom_named(classes):
    """Uncorrected, over 40% of these samples have a finding; corrected table by table, 10%."""
    rng, repeats, wrong = np.random.default_rng(classes), 1000 if classes == 2 else 200, 0
    by = {"a": np.arange(12_000) % 3, "b": np.arange(12_000) // 3 % 3}
    labels = rng.integers(0, classes, 12_000)
    for _ in range(repeats):
        predicted = np.where(rng.random(12_000) < 0.3, (labels + 1) % classes, labels)
        wrong += bool(cutline.evaluate(labels, predicted=predicted, by=by).slices.findings)
    assert wrong / repeats <= 0.05


def test_each_column_alone_equals_slicing_by_it():
    table = shops(900).assign(p=lambda rows: (rows.luck + rows.y) / 2.5)
    crossed = cutline.evaluate("y", "p", data=table, by=["land", "week"], prevalence=0.1)
    assert len(crossed.slices) == 12
    assert crossed.slices["KR", 2].rows == ((table.land == "KR") & (table.week == 2)).sum()
    for factor, column in zip(crossed.to_dict()["factors"], ["land", "week"], strict=True):
        alone = cutline.evaluate("y", "p", data=table, by=column, prevalence=0.1).slices.to_dict()
        assert crossed.slices.by(column).to_dict() == alone
        assert (factor["column"], factor["gaps"]) == (column, alone["gaps"])
        assert [s["metrics"] for s in factor["slices"]] == [s["metrics"] for s in alone["slices"]]
    with pytest.raises(cutline.InputError, match="Did you mean 'land'"):
        crossed.slices.by("lands")


def test_the_terminal_shows_the_worst_of_many_slices():
    labels, scores = brute.binormal(16_000, gap=2.5)
    groups = np.r_[np.full(120, 79), np.arange(15_880) % 79]
    result = cutline.evaluate(labels, np.where(groups == 79, scores / 3, scores), by=groups)
    table = result.summary().partition("\nSlices\n")[2]
    assert re.findall(r"(?m)^  (\d+) ([!*]?)", table)[0] == ("79", "!")
    rates = pd.Series(scores >= 0.5)[~labels & (groups < 79)].groupby(
        groups[~labels & (groups < 79)]
    )
    assert re.search(
        rf"(?m)^  {rates.mean().idxmax()} \*.* {rates.mean().max():.3f} \[.*?\]\*", table
    )


def counted(**cells):
    """Rows from each slice's tp, fp, fn and tn."""
    rows = [
        (key, label, flag)
        for key, counts in cells.items()
        for (label, flag), times in zip([(1, 1), (0, 1), (1, 0), (0, 0)], counts, strict=True)
        for _ in range(times)
    ]
    keys, labels, flags = map(list, zip(*rows, strict=True))
    return {"labels": labels, "predicted": flags, "by": {"shop": keys}}


@pytest.mark.parametrize("options", [{}, {"prevalence": 0.03}])
@pytest.mark.parametrize("found", range(11))
def test_exactly_ten_positives_count(found, options):
    rows = counted(ten=(found, 1, 10 - found, 29), many=(55, 4, 45, 26), nine=(0, 2, 9, 0))
    recall, fpr, _ = cutline.evaluate(**rows, **options).slices.gaps
    assert recall["value"] == pytest.approx(abs(found / 10 - 0.55))
    assert recall["too_small"] == fpr["too_small"] == [{"shop": "nine"}]


def test_a_gap_says_which_slices_are_too_small_and_never_falls_back_to_them():
    result = cutline.evaluate(**counted(a=(5, 4, 1, 26), b=(30, 2, 10, 28), c=(1, 2, 0, 0)))
    assert [gap["metric"] for gap in result.slices.gaps] == ["fpr", "flag_rate"]
    text = " ".join(result.slices.summary().split())
    assert "1.000 [0.342, 1.000]\N{DAGGER}" in text
    assert "0.133 (a) 0.067 (b)" in text
    assert 'Too small to count for the gap in fpr: "c".' in text
    assert "No gap in recall is given" in text


@pytest.mark.parametrize("options", [{}, {"weights": 1 + np.arange(3000) % 7}])
def test_a_slice_of_several_classes_can_be_worse(options):
    rng, groups = np.random.default_rng(0), np.arange(3000) % 5
    labels = rng.integers(0, 3, 3000)
    is_right = rng.random(3000) > np.where(groups == 4, 0.4, 0.1)
    result = cutline.evaluate(labels, predicted=(labels + ~is_right) % 3, by=groups, **options)
    (finding,) = result.findings
    weights = options.get("weights", np.ones(3000))
    assert finding.values["key"] == {"group": 4}
    assert finding.values["rest"] == pytest.approx(
        np.average(is_right[groups < 4], weights=weights[groups < 4])
    )


def bands(values, how):
    labels, scores = brute.binormal(len(values))
    return cutline.evaluate(labels, scores, by={f"x:{how}": values})


def test_stated_bands():
    ages = np.r_[np.arange(20.0, 80), np.nan]
    result = bands(ages, "50, 65,90")
    assert [(each.key["x"], each.rows) for each in result.slices] == [
        ("under 50", 30),
        ("50 to under 65", 15),
        ("65 to under 90", 15),
        (None, 1),
    ]
    assert result.slices["under 50"].rows == 30
    assert "50 이상 65 미만" in pickle.loads(pickle.dumps(result)).summary("ko")
    assert type(result.to_dict("ko")["slices"][0]["key"]["x"]) is str
    assert [s.rows for s in bands(np.float32([0.6, 0.7, 0.7, 0.8]), "0.7").slices] == [1, 3]
    with pytest.raises(cutline.InputError, match="must rise"):
        bands(ages, "1,000")


def test_stated_bands_on_the_command_line(cli, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("y,p,age,wave:2\n1,0.9,49,a\n0,0.2,50,a\n1,0.7,65,b\n")
    by = ["--by", "age:50,65", "--by", "wave:2"]
    _, out, _ = cli("evaluate", path, "--label", "y", "--score", "p", *by, "--json")
    assert [tuple(each["key"].values()) for each in json.loads(out)["slices"]] == [
        ("under 50", "a"),
        ("50 to under 65", "a"),
        ("65 and over", "b"),
    ]


RNG = np.random.default_rng(3)


@pytest.mark.parametrize(
    ("values", "longest"),
    [
        (RNG.normal(size=50_000), 7),
        (RNG.lognormal(0, 4, 900), 9),
        (RNG.random(900).astype(np.float32), 6),
        (1e6 + RNG.random(900), 12),
        (RNG.random(900) * 1e-9, 9),
        (np.r_[np.zeros(400), RNG.exponential(size=500) ** 4], 9),
        (np.r_[-np.inf, RNG.normal(size=900), np.inf], 7),
        (0.5 + np.arange(900) * 2.0**-53, 18),
    ],
)
def test_rounded_band_names_hold_their_rows_and_differ(values, longest):
    slices, ordered = bands(values, "q5").slices, np.sort(values)
    names = [each.key["x"] for each in slices]
    assert len(set(names)) == len(names) > 2
    held = np.split(ordered, np.cumsum([each.rows for each in slices])[:-1])
    for name, rows in zip(names, held, strict=True):
        ends = name.split(" to ")
        assert max(map(len, ends)) <= longest
        assert float(ends[0]) <= rows[0] <= rows[-1] <= float(ends[-1])


def test_only_bands_are_translated():
    assert "20~34" in bands(np.arange(20, 80), "q4").summary("ko")
    labels, scores = brute.binormal(60)
    assert "1 to 5" in cutline.evaluate(labels, scores, by=["1 to 5", "6 to 9"] * 30).summary("ko")
