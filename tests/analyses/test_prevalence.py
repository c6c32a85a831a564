"""A prevalence that may not be that of the rows in hand."""

import json

import numpy as np
import pandas as pd
import pytest

import cutline


def month(positives, negatives, country="KR"):
    """Nine in ten positives score high, and one negative in a thousand."""
    high = [positives * 9 // 10, negatives // 1000]
    counts = [*high, positives - high[0], negatives - high[1]]
    return pd.DataFrame({"y": [1, 0, 1, 0], "s": [0.9, 0.9, 0.1, 0.1], "n": counts, "c": country})


def evaluated(rows, **options):
    return cutline.evaluate("y", "s", data=rows, counts="n", **options)


def precision_at(rate):
    return 0.9 * rate / (0.9 * rate + 0.001 * (1 - rate))


RULE = evaluated(month(1000, 20_000), prevalence=0.005).choose(require="precision >= 0.7").rule


def test_a_stored_prevalence_serves_rows_that_were_sampled_alike():
    assert evaluated(month(520, 10_000), rule=RULE)["precision"] == pytest.approx(
        precision_at(0.005)
    )


def test_complete_rows_at_the_stored_rate_are_taken_as_they_are():
    evaluation = evaluated(month(980, 200_000), rule=RULE)
    assert evaluation["precision"] == pytest.approx(882 / 1082)


def test_a_stored_prevalence_does_not_hide_a_fall(cli, tmp_path):
    month(200, 200_000).to_csv(rows := tmp_path / "rows.csv", index=False)
    RULE.save(rule := tmp_path / "rule.json")
    command = ["check", rows, "--label", "y", "--count", "n", "--rule", rule, "--json"]
    for more in ([], ["--baseline", "y", "--require", "recall >= baseline - 0.5"]):
        status, _, errors = cli(*command, *more)
        assert (status, "--prevalence observed" in errors) == (2, True)
    status, out, _ = cli(*command, "--prevalence", "observed")
    assert (status, json.loads(out)["checks"][0]["value"]) == (1, pytest.approx(180 / 380))
    assert cli(*command, "--prevalence", "0.5%")[0] == 0


@pytest.mark.parametrize("source", ["frame", "file", "engine"])
def test_a_filter_asks_whose_prevalence_is_meant(source, tmp_path):
    rows = pd.concat([month(900, 10_000), month(100, 10_000, "JP")], ignore_index=True)
    by_country = evaluated(rows, prevalence=0.005, by="c").slices["JP"]
    options = {"prevalence": 0.005, "where": "c == JP"}
    if source != "frame":
        rows.to_csv(rows := tmp_path / "rows.csv", index=False)
        options["memory"] = "0KB" if source == "engine" else None
    for call in (
        evaluated,
        lambda r, **o: cutline.metric("ppv", "y", "s", data=r, counts="n", **o),
    ):
        with pytest.raises(cutline.InputError, match="whose prevalence"):
            call(rows, **options)
    kept, of_all = (evaluated(rows, prevalence_of=each, **options) for each in ("kept", "all"))
    assert kept["precision"] == pytest.approx(precision_at(0.005))
    assert of_all["precision"] == pytest.approx(90 / (90 + 10 * 199 / 20))
    assert [*of_all.interval("f1")][:3] == pytest.approx([*by_country.interval("f1")][:3])
    assert of_all.choose("f1").rule.evidence["prevalence"] == pytest.approx(100 / 99_600)


def test_a_filter_that_keeps_the_rate_needs_no_answer():
    rows = pd.concat([month(500, 10_000), month(520, 10_000, "JP")], ignore_index=True)
    found = evaluated(rows, prevalence=0.005, where="c == JP")["precision"]
    assert found == pytest.approx(precision_at(0.005))


def test_prevalence_of_needs_a_filter_and_a_prevalence():
    with pytest.raises(cutline.InputError, match="Give both"):
        evaluated(month(10, 1000), prevalence=0.1, prevalence_of="all")


def test_average_precision_after_heavy_downsampling_is_noted():
    labels = np.arange(1200) < 200
    scores = np.random.default_rng(0).normal(2.5 * labels)
    for prevalence, is_noted in ((0.001, True), (None, False)):
        codes = [f.code for f in cutline.evaluate(labels, scores, prevalence=prevalence).findings]
        assert ("average_precision_runs_high" in codes) is is_noted


def test_a_rule_that_was_chosen_on_filtered_rows_holds_their_prevalence():
    rows = pd.concat([month(900, 10_000), month(100, 10_000, "JP")], ignore_index=True)
    chosen = evaluated(rows, prevalence=0.005, where="c == JP", prevalence_of="all").choose("f1")
    with pytest.raises(cutline.InputError, match="theirs already"):
        evaluated(rows, rule=chosen.rule, where="c == JP", prevalence_of="all")
    again = evaluated(rows, rule=chosen.rule, where="c == JP")
    assert again["precision"] == pytest.approx(chosen.observed["precision"])
