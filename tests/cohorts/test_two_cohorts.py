"""One model in two separate cohorts."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import cutline
from cutline import InputError


def table(rows, rate=0.3, gap=1.5, seed=0):
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < rate
    return pd.DataFrame({"y": labels * 1, "p": 1 / (1 + np.exp(1 - rng.normal(labels * gap)))})


def evaluated(rows, **options):
    return cutline.evaluate("y", "p", data=rows, **options)


def sensitivities(*counts, **options):
    cohorts = [cutline.from_counts(tp=tp, fn=n - tp, fp=10, tn=90) for tp, n in counts]
    return cutline.compare(cohorts, **{"metrics": "recall", **options})


def codes(result):
    return [each.code for each in result.findings]


def test_the_auc_has_procs_unpaired_test(in_r):
    for case in in_r["delong"]:
        cohorts = [cutline.evaluate(each["y"], each["s"]) for each in case["cohorts"]]
        (row,) = cutline.compare(*cohorts).differences
        for name in ("statistic", "df", "p"):
            assert row["delong"][name] == pytest.approx(case[name])
        assert (row["p"], row["test"]) == (pytest.approx(case["p"]), "unpaired delong")


def test_proportions_have_newcombes_interval(in_r):
    for case in in_r["newcombe"]:
        (row,) = sensitivities(case["counts"][:2], case["counts"][2:]).differences
        assert (row["low"], row["high"]) == pytest.approx((case["low"], case["high"]))


def test_a_p_value_is_the_level_at_which_the_interval_reaches_zero():
    counts = (56, 70), (48, 80)
    p = sensitivities(*counts).differences[0]["p"]
    assert sensitivities(*counts, confidence=1 - p).differences[0]["low"] == pytest.approx(
        0, abs=1e-4
    )


def test_no_verdict_is_wrong_too_often_at_the_margin():
    """Summed over every outcome, at sizes where Newcombe's interval alone misses too often."""
    wrong = missed = 0
    for hits in range(21, 31):
        for others in range(2930, 2991, 6):
            chance = (
                binom.pmf(hits, 30, 0.9855 - 0.001)
                * np.diff(binom.cdf([others - 3, others + 3], 3000, 0.9855))[0]
            )
            found = sensitivities((others, 3000), (hits, 30), margin=0.001)
            wrong += chance * (found.status != "inconclusive")
            missed += chance * (found.differences[0]["low"] > 0.001)
    assert wrong < 0.05 < missed


@pytest.mark.parametrize(
    ("second", "status", "best"),
    [
        ((895, 1000), "non-inferior", None),
        ((84, 100), "inconclusive", None),
        ((700, 1000), "inferior", "A"),
    ],
)
@pytest.mark.parametrize("metric", ["recall", "fnr"])
def test_a_margin_is_on_the_harmful_side(second, status, best, metric):
    found = sensitivities((900, 1000), second, metrics=metric, margin=0.05)
    assert (found.status, found.best) == (status, best)


def test_a_metric_with_no_better_direction_is_only_higher():
    found = sensitivities((900, 1000), (500, 1000), metrics="flag_rate")
    assert (found.best, 'higher in "A"' in found.verdict) == (None, True)


def test_the_reference_decides_which_must_come_close():
    counts = (700, 1000), (900, 1000)
    assert sensitivities(*counts, margin=0.05).status == "non-inferior"
    assert sensitivities(*counts, margin=0.05, reference="B").status == "inferior"


def test_margins_on_two_metrics_share_the_risk():
    found = sensitivities((900, 1000), (895, 1000), margin={"sensitivity": 0.05, "tnr": 0.05})
    verdicts = found.to_dict()["verdict"]["metrics"]
    assert [(each["status"], each["confidence"]) for each in verdicts] == [
        ("non-inferior", pytest.approx(0.975)),
        ("inconclusive", pytest.approx(0.975)),
    ]
    assert found.status == "inconclusive"


def test_every_metric_is_compared_across_designs_and_engines():
    first, second = (
        table(400),
        table(900, seed=1).assign(w=np.arange(900) % 3 + 1, c=np.arange(900) // 4),
    )
    one, other = evaluated(duckdb.from_df(first)), evaluated(second, weights="w", cluster="c")
    rows = cutline.compare(one, other, metrics="all").differences
    assert {row["metric"] for row in rows} == set(one)
    for row in (*rows, *cutline.compare(one, other, metrics="recall@fpr=0.1").differences):
        assert row["value"] == pytest.approx(one[row["metric"]] - other[row["metric"]])
        assert (row["p"] < 0.05) != (row["low"] <= 0 <= row["high"])


def test_several_classes_are_compared_too():
    truth = np.arange(600) % 3
    cohorts = [
        cutline.evaluate(truth, predicted=np.where(np.arange(600) < n, 0, truth)) for n in (30, 300)
    ]
    found = cutline.compare(cohorts)
    assert (found.best, [row["metric"] for row in found.differences]) == (
        "A",
        ["accuracy", "f1_macro"],
    )
    assert "Newcombe" in found.methods()
    with pytest.raises(InputError, match="same classes"):
        cutline.compare(cohorts[0], evaluated(table(50)))


def test_cohorts_of_equal_size_are_not_paired():
    found = cutline.compare(evaluated(table(200)), evaluated(table(200, seed=1)))
    assert found.to_dict()["paired"] is False
    assert "Unpaired" in found.summary()
    labels, rng = np.arange(200) < 80, np.random.default_rng(0)
    alike = cutline.compare([cutline.evaluate(labels, rng.normal(labels)) for _ in "ab"])
    assert codes(alike) == ["same_labels_in_order"]


def test_the_same_rows_are_paired_only_when_that_is_said():
    rows = table(200)
    rows["q"] = rows.p * np.random.default_rng(1).uniform(0.6, 1, 200)
    old, new = evaluated(rows), cutline.evaluate("y", "q", data=rows)
    for other in (old, new, old.at(0.3)):
        with pytest.raises(InputError, match="same rows"):
            cutline.compare(old, other)
    paired = cutline.compare({"p": old, "q": new}, paired=True)
    assert paired.differences == cutline.compare("y", ["p", "q"], data=rows).differences
    assert isinstance(cutline.compare(old, new, paired=False), cutline.CohortComparison)
    with pytest.raises(InputError, match="same order"):
        cutline.compare(old, evaluated(rows[::-1]), paired=True)


@pytest.mark.parametrize("shared", [slice(None, None, -1), slice(100, 160), slice(270, 500)])
def test_overlapping_rows_are_refused(shared):
    rows = table(500)
    with pytest.raises(InputError, match="share rows"):
        cutline.compare(evaluated(rows[:300]), evaluated(rows[shared]))


@pytest.mark.parametrize("decimals", [1, 2, 3, 4])
def test_rounded_scores_are_not_taken_for_shared_rows(decimals):
    cohorts = [evaluated(table(n, seed=n).round(decimals)) for n in (300, 301, 5000)]
    assert codes(cutline.compare(cohorts)) == []


def test_a_slice_is_not_separate_from_its_table_even_with_ratings():
    whole = evaluated(table(300).round(1).assign(half=np.arange(300) % 2), by="half")
    assert codes(cutline.compare(*whole.slices, metrics="roc_auc")) == []
    with pytest.raises(InputError, match="same rows"):
        cutline.compare(whole, whole.slices[0])


def test_shared_clusters_are_refused():
    rows = table(400).assign(id=np.arange(400) // 4, half=np.arange(400) % 2)
    named = rows.assign(id="patient " + rows.id.astype(str))
    with pytest.raises(InputError, match=r"clusters in common \(100\)"):
        cutline.compare(*(evaluated(part, cluster="id") for _, part in named.groupby("half")))
    with pytest.raises(InputError, match=r"clusters in common \(100\)"):
        cutline.compare("y", "p", data=rows, by="half", cluster="id")
    afresh = [evaluated(table(400, seed=n).assign(id=rows.id), cluster="id") for n in (1, 2)]
    assert codes(cutline.compare(afresh)) == ["clusters_numbered_alike"]


def test_what_else_sets_the_cohorts_apart_gets_a_word():
    first, rare = evaluated(table(500)), table(900, rate=0.1, seed=1)
    other = evaluated(
        rare.assign(y=rare.y.map({1: "ill", 0: "well"})), positive="ill", threshold=0.3
    )
    found = cutline.compare(first, other)
    assert codes(found) == ["positive_classes_differ", "thresholds_differ", "prevalences_differ"]
    assert list(found.findings[2].values["metrics"]) == ["precision", "npv", "brier"]
    assert codes(cutline.compare(first, other, metrics="roc_auc")) == ["positive_classes_differ"]
    at_one_rate = [evaluated(each, prevalence=0.05) for each in (table(500), rare)]
    assert codes(cutline.compare(at_one_rate)) == []


def test_a_threshold_chosen_on_one_cohort_widens_the_verdicts_bounds():
    choice = evaluated(table(300)).choose("youden")
    other, typed = (evaluated(table(300, seed=n), threshold=choice.threshold) for n in (1, 0))
    chosen, fixed = (
        cutline.compare(each, other, metrics="recall") for each in (choice.observed, typed)
    )
    assert codes(chosen) == ["threshold_chosen_on_cohort"]
    assert "chosen on the cases of A" in chosen.methods()
    lows = [each.to_dict()["verdict"]["metrics"][0]["low"] for each in (chosen, fixed)]
    assert lows[0] < lows[1] - 0.02


def test_dropped_rows_that_could_overturn_it_leave_no_verdict():
    rows = table(3000, seed=1)
    rows.loc[(rows.p < 0.3) & (rows.index % 4 > 0), "y"] = None
    cohorts = evaluated(table(3000)), evaluated(rows, drop_missing=True)
    found = cutline.compare(cohorts, metrics="recall", margin=0.05)
    assert (found.status, found.best) == ("inconclusive", None)
    assert "could overturn" in found.verdict


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"margin": 5}, "write 0.05"),
        ({"margin": -0.1}, "margin"),
        ({"match": "recall"}, "same rows"),
        ({"threshold": 0.3}, "give it to cutline.evaluate"),
        ({"metrics": "roc_auc"}, 'In "A"'),
        ({"metrics": "flag_rate", "margin": 0.1}, "better direction"),
        ({"reference": "C"}, "'C'"),
    ],
)
def test_mistakes_are_named(options, words):
    with pytest.raises(InputError, match=words):
        sensitivities((9, 10), (8, 10), **options)


def test_two_files_and_one_file_with_a_column_agree(cli, tmp_path):
    parts = {"own": table(300), "external": table(500, gap=0.5, seed=1)}
    for name, rows in parts.items():
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
    pd.concat(parts, names=["cohort"]).to_csv(both := tmp_path / "both.csv")
    own, external = (tmp_path / f"{name}.csv" for name in parts)
    asked = ["--label", "y", "--score", "p", "--margin", "5%", "--json"]
    files = json.loads(cli("compare", own, external, *asked, "--names", "own,external")[1])
    column = json.loads(cli("compare", both, *asked, "--by", "cohort", "--reference", "own")[1])
    assert files["differences"] == column["differences"]
    assert files["verdict"]["status"] == column["verdict"]["status"] == "inferior"
    assert "--reference" in cli("compare", both, *asked, "--by", "cohort")[2]
    assert "same rows" in cli("compare", own, own, *asked)[2]
    assert "baseline" in cli("compare", own, *asked, "--score", "y")[2]
    page = tmp_path / "page.html"
    assert cli("compare", own, external, *asked, "-o", page, "-o", tmp_path / "t.docx")[0] == 0
    assert "test for unpaired curves" in page.read_text(encoding="utf-8")
