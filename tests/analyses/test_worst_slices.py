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
    assert 'Too few labelled rows to count for the gap in fpr: "c".' in text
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


def test_the_rest_is_tested_as_it_is_quoted():
    """Slice "a" beats all other rows pooled, though not the most precisely measured of them."""
    parts = [("a", 2000, 0.2, 1), ("b", 4000, 0.1, 1), ("c", 40, 0.5, 50)]
    by, weights = (np.repeat([p[at] for p in parts], [p[1] for p in parts]) for at in (0, 3))
    found = np.concatenate([np.arange(rows) >= rows * missed for _, rows, missed, _ in parts])
    result = cutline.evaluate(np.ones(len(by), bool), predicted=found, weights=weights, by=by)
    (finding,) = result.slices.findings
    assert dict(finding.values["key"]) == {"group": "c"}
    assert finding.values["rest"] == pytest.approx(1 - 800 / 6000)


def test_a_slice_as_good_as_the_rest_pooled_is_seldom_named():
    """Slice 0 misses 20%. So do the others together: one 10%, and one, in large clusters, 30%."""
    rng, by, wrong = np.random.default_rng(0), np.repeat([0, 1, 2], 2000), 0
    clusters = np.where(by == 2, 10_000 + np.arange(6000) // 50, np.arange(6000))
    for _ in range(100):
        rates = np.r_[np.repeat([0.2, 0.1], 2000), np.repeat(rng.beta(0.6, 1.4, 40), 50)]
        found = rng.random(6000) > rates
        result = cutline.evaluate(np.ones(6000, bool), predicted=found, cluster=clusters, by=by)
        wrong += any(each.values["key"]["group"] == 0 for each in result.slices.findings)
    assert wrong <= 5


def test_only_a_slice_under_a_shared_threshold_is_told_to_get_its_own():
    table = shops()
    table["score"] = table.luck + table.y * np.where(table.land == "BR", 0.1, 0.8)
    result = cutline.evaluate("y", "score", data=table, by="land", threshold=0.9)
    assert "its own threshold" in result.slices.findings[0].next_step
    under_rule = result.choose(per="land", maximize="accuracy").observed.slices.findings
    assert under_rule
    assert all("threshold" not in each.next_step for each in under_rule)


def test_a_gap_stays_within_what_the_two_slices_allow():
    table = shops().assign(day=np.arange(12_000) // 600)
    given = {"predicted": table.y & (table.luck < 0.05), "data": table, "by": "land", "time": "day"}
    gaps = cutline.evaluate("y", **given).slices.gaps
    for_each_pair = cutline.evaluate("y", **given, confidence=1 - 0.05 / 6).slices
    assert "flag_rate" in [gap["metric"] for gap in gaps]
    for gap in (each for each in gaps if each["slices"] == 4):
        ends = (for_each_pair[gap[end]["land"]] for end in ("highest", "lowest"))
        high, low = (each.interval(gap["metric"]) for each in ends)
        assert (
            high.low - low.high - 1e-12 <= gap["low"] <= gap["high"] <= high.high - low.low + 1e-12
        )


def test_bands_are_named_and_found_as_printed():
    table = pd.DataFrame({"y": [0, 1] * 3, "p": 0.5, "나이": [20, 25, 29, 30, 49, 50]})
    slices = cutline.evaluate("y", "p", data=table, by="나이:30,50").slices
    assert slices["30 미만"].rows == slices["under 30"].rows == 3
    by = "나이:30,50=청년, 중년,노년"
    slices = cutline.evaluate("y", "p", data=table, by=by).slices
    assert {each.key["나이"]: each.rows for each in slices} == {"청년": 3, "중년": 2, "노년": 1}
    assert len(cutline.evaluate("y", "p", data=table.assign(**{by: 1}), by=by).slices) == 1
    for names in ("a,b", "a,a,b", "a,,b"):
        with pytest.raises(cutline.InputError, match="Give 3 different names"):
            cutline.evaluate("y", "p", data=table, by=f"나이:30,50={names}")
    cutline.set_language("ko")
    with pytest.raises(cutline.InputError, match=r"집단.*'30 미만'"):
        cutline.evaluate("y", "p", data=table, by="나이:30,50").slices["31 미만"]


def test_a_page_holds_every_one_of_eighty_slices(tmp_path):
    labels, scores = brute.binormal(4000)
    result = cutline.evaluate(labels, scores, by=[f"shop{at % 80:02}" for at in range(4000)])
    result.report(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert len(set(re.findall(r"shop\d\d", page))) == 80
    assert "--json" not in page
