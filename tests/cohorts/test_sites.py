"""One model at three or more sites."""

import json

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy.stats import t

import cutline
from cutline.uncertainty.random_effects import NormalSites, pooling


def sites_of(table, **options):
    cells = (dict(zip(table, each, strict=True)) for each in zip(*table.values(), strict=True))
    return cutline.compare([cutline.from_counts(**each) for each in cells], **options)


def assert_as_metafor(found, expected):
    found = found["conventional"]
    found["prediction"] = list(found["prediction"].values())
    for name, value in expected.items():
        assert found[name] == pytest.approx(value, rel=1e-3, abs=1e-4), name


@pytest.mark.parametrize("case", [0, 1], ids=["ample", "empty cells"])
def test_proportions_and_ratios_agree_with_metafor(in_r, case):
    expected = in_r["shares"][case]
    pooled = sites_of(expected["table"], metrics="recall,lr_positive").pooled
    assert_as_metafor(pooled["recall"], expected["recall"])
    if not case:  # small sites are left out of a ratio
        assert_as_metafor(pooled["lr_positive"], expected["lr_positive"])
    for name, value in expected["glmm"].items():
        assert pooled["recall"][name] == pytest.approx(value, rel=1e-3)
    assert pooled["recall"]["q"] == pytest.approx(expected["q"])
    p = pytest.approx(expected["simulated_p"], abs=0.008) if case else pytest.approx(expected["p"])
    assert pooled["recall"]["p"] == p


def test_aucs_agree_with_metafor(in_r):
    expected = in_r["aucs"]
    found = cutline.compare([cutline.evaluate(each["y"], each["s"]) for each in expected["sites"]])
    pooled = found.pooled["roc_auc"]
    assert_as_metafor(pooled, expected["conventional"])
    assert pooled["value"] == pytest.approx(expected["conventional"]["value"], abs=0.01)
    assert found.differs_in == ("roc_auc",)


def test_very_large_sites_get_students_exact_prediction_interval():
    values = np.array([0.2, 1.1, 0.7, 1.9, 1.4, 0.5])
    reach = t.ppf(0.975, 5) * values.std(ddof=1) * np.sqrt(1 + 1 / 6)
    found = pooling(NormalSites(values, np.full(6, 1e-6)), 0.95)
    assert np.subtract(found.prediction, values.mean()) == pytest.approx([-reach, reach], rel=0.01)


def test_sites_with_no_miss_have_bounds_and_no_spread():
    found = sites_of(
        {"tp": [9, 30, 11], "fn": [0] * 3, "fp": [0] * 3, "tn": [5] * 3}, metrics="recall,fpr"
    )
    recall, fpr = found.to_dict()["pooled"].values()
    assert (recall["value"], recall["low"], recall["p"]) == (
        1,
        pytest.approx(50 / (50 + 1.96**2), 1e-4),
        1,
    )
    assert (fpr["value"], fpr["low"], fpr["tau"], fpr["prediction"]["high"]) == (0, 0, None, None)
    assert "cannot tell" in found.summary()


def test_sites_of_one_pair_each_show_nothing():
    found = cutline.compare(
        [cutline.evaluate([0, 1], [score, 0.5]) for score in (0.1, 0.2, 0.8, 0.9)]
    )
    assert (found.differs_in, found.pooled["roc_auc"]["p"]) == ((), 1)


def rows_of_sites():
    rng = np.random.default_rng(0)
    site = np.repeat(["Seoul", "Busan", "Daegu", "Jeju", None], [300, 200, 250, 20, 5])
    labels = (rng.random(len(site)) < 0.3) & (site != "Jeju")
    scores = 1 / (1 + np.exp(1 - rng.normal(labels * np.where(site == "Busan", 0.3, 2))))
    return pd.DataFrame({"y": labels * 1, "p": scores, "site": site})


def test_a_site_with_one_class_counts_where_it_can(cli, tmp_path):
    rows = rows_of_sites()
    rows.to_csv(path := tmp_path / "sites.csv", index=False)
    found = json.loads(
        cli("compare", path, *["--label", "y", "--score", "p", "--by", "site", "--json"])[1]
    )
    assert [(each["sites"], each["left_out"]) for each in found["pooled"].values()] == [
        (3, ["Jeju"]),
        (3, ["Jeju"]),
        (4, []),
    ]
    assert found["verdict"]["differs_in"] == ["roc_auc", "recall"]
    assert [each["code"] for each in found["findings"]] == ["rows_in_no_cohort", "sites_left_out"]
    apart = {name: cutline.evaluate("y", "p", data=part) for name, part in rows.groupby("site")}
    for name, each in cutline.compare(apart).pooled.items():
        assert each["prediction"] == pytest.approx(found["pooled"][name]["prediction"])
    assert (
        "two cohorts"
        in cli(
            "compare", path, *["--label", "y", "--score", "p", "--by", "site", "--margin", "0.1"]
        )[2]
    )


def test_every_metric_is_pooled_within_its_range():
    found = cutline.compare("y", "p", data=rows_of_sites(), by="site", metrics="all", fn_cost=3)
    assert set(found.pooled) == set(found["Seoul"])
    for name, each in found.pooled.items():
        values = [site[name] for key, site in found.cohorts.items() if key not in each["left_out"]]
        assert min(values) <= each["value"] <= max(values), name
        assert each["prediction"]["low"] <= each["low"] < each["high"] <= each["prediction"]["high"]


def test_calibration_is_pooled_and_compared():
    rows, names = (
        rows_of_sites().query("site != 'Jeju'"),
        "calibration_slope,observed_over_expected",
    )
    found = cutline.compare("y", "p", data=rows, by="site", metrics=names)
    assert [each["scale"] for each in found.pooled.values()] == ["plain", "log"]
    assert "calibration_slope" in found.differs_in
    two = cutline.compare(found["Seoul"], found["Busan"], metrics=names)
    assert (two.best, 'higher in "Seoul"' in two.verdict) == (None, True)


def test_the_forest_plot_ends_with_the_pooled_value_and_a_new_site():
    found = cutline.compare("y", "p", data=rows_of_sites(), by="site")
    axes = found.plot("forest", metrics="recall")
    assert [each.get_text() for each in axes.get_yticklabels()][-3:] == [
        "Seoul",
        "Pooled",
        "A new site",
    ]
    drawn = np.concatenate([line.get_xdata() for line in axes.lines])
    assert np.isclose(drawn, found.pooled["recall"]["prediction"]["low"]).any()
    pyplot.close("all")
    assert "binomial-normal" in found.methods()
