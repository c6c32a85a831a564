"""What a partly labelled table gives, against counts made by hand."""

import json

import numpy as np
import pandas as pd
import pytest
from partly.partly_tables import flagged_and_some, labelled, scored
from scipy import stats
from sklearn.metrics import roc_auc_score

import cutline
from cutline import InputError, NoThresholdError


def partly(table, scores="score", **options):
    return cutline.evaluate("y", scores, data=table, partly_labelled=True, **options)


def judged(counts):
    """Rows by the judge's verdict and the human's, which is mostly missing."""
    cells = [(1, 1), (1, 0), (1, None), (0, 1), (0, 0), (0, None)]
    return pd.DataFrame(cells, columns=["judge", "y"]).assign(n=counts)


def test_a_judge_is_corrected_with_the_variance_of_two_phases():
    table = judged([700, 100, 7200, 300, 900, 10800])
    ev = partly(table, None, predicted="judge", counts="n")
    shares, rates, labels = np.array([0.4, 0.6]), np.array([7 / 8, 1 / 4]), np.array([800, 1200])
    rate = shares @ rates
    within = shares**2 @ (rates * (1 - rates) / labels)
    error = np.sqrt(within + shares @ (rates - rate) ** 2 / 20_000)
    found = ev.interval("prevalence")
    assert found.value == pytest.approx(rate)
    assert found.high - found.low == pytest.approx(2 * 1.96 * error, rel=0.01)
    called = stats.binomtest(8000, 20_000).proportion_ci(method="wilson")
    assert tuple(ev.interval("flag_rate"))[:3] == pytest.approx((0.4, *called))
    record = ev.to_dict()
    assert (record["rows"], record["labelled"]) == (20_000, 2000)
    assert record["metrics"]["prevalence"]["low"] == found.low
    text = " ".join(str(ev).split())
    assert '40% of all rows are predicted "1". The true rate is 50% (95% interval 48' in text
    assert "only the prediction decided" in text


def test_with_every_row_labelled_it_is_the_plain_result():
    table = labelled(scored(500), 1)
    assert partly(table).to_dict() == cutline.evaluate("y", "score", data=table).to_dict()


def test_one_missing_label_changes_little():
    table = labelled(scored(), 1)
    plain = cutline.evaluate("y", "score", data=table)
    ev = partly(table.assign(y=table.y.where(table.index > 0)))
    for name in ("precision", "recall", "f1", "roc_auc", "brier"):
        assert tuple(ev.interval(name))[:3] == pytest.approx(
            tuple(plain.interval(name))[:3], abs=2e-3
        )


def test_counts_are_as_repeated_rows():
    table = flagged_and_some(scored(1500)).assign(n=np.arange(1500) % 3 + 1)
    counted, repeated = partly(table, counts="n"), partly(table.loc[table.index.repeat(table.n)])
    for name in ("recall", "flag_rate", "roc_auc"):
        assert tuple(counted.interval(name))[:3] == pytest.approx(
            tuple(repeated.interval(name))[:3]
        )


@pytest.mark.parametrize("threshold", [0.1, 0.49, 0.5, 0.8])
def test_flags_are_counted_on_all_rows_at_any_threshold(threshold):
    table = flagged_and_some(scored())
    flags = table.score >= threshold
    whole = partly(table, by="group")
    ev = whole.at(threshold)
    assert ev.confusion.flagged == pytest.approx(flags.sum())
    assert ev.confusion == partly(table, threshold=threshold).confusion
    assert whole.sweep([threshold])["recall"][0] == pytest.approx(ev["recall"])
    for group in "ab":
        assert ev.slices[group]["flag_rate"] == pytest.approx(flags[table.group == group].mean())


def test_a_whole_sweep_has_the_flag_rates_of_all_rows():
    table = labelled(scored(), 0.05)
    sweep = partly(table).sweep(metrics="flag_rate")
    true = [(table.score >= each).mean() for each in sweep["threshold"][1:]]
    assert sweep["flag_rate"][1:] == pytest.approx(true)


def test_rows_just_under_a_step_count_against_a_check():
    """Forty unlabelled rows are flagged beside a hundred right ones, and may all be wrong."""
    scores = np.r_[np.linspace(0, 0.49, 2000), np.linspace(0.5, 1, 100)]
    labels = np.r_[np.where(np.arange(2000) % 100 == 30, 0, np.nan), np.ones(100)]
    ev = cutline.evaluate(labels, scores, partly_labelled=True)
    assert cutline.check(ev, "precision >= 0.9").passed
    assert cutline.check(ev.at(scores[1960]), "precision >= 0.75").status == "inconclusive"


def test_strata_whose_unlabelled_rows_come_as_totals():
    table = scored(20_000)
    table["band"] = np.searchsorted([0.2, 0.5, 0.8], table.score, "right")
    table = labelled(table, np.array([0.01, 0.03, 0.1, 0.5])[table.band])
    rest = table[table.y.isna()].groupby("band").score.agg(score="min", n="size").reset_index()
    own = table.dropna().assign(n=1)
    ev = partly(pd.concat([own, rest]), counts="n", strata="band")
    weights = (table.groupby("band").size() / own.groupby("band").size())[own.band].to_numpy()
    weighted = cutline.evaluate(own.y, own.score, weights=weights, strata=own.band.to_numpy())
    assert ev.rows == 20_000
    assert ev["flag_rate"] == pytest.approx((table.score >= 0.5).mean())
    assert ev["roc_auc"] == pytest.approx(roc_auc_score(own.y, own.score, sample_weight=weights))
    for name in ("precision", "recall", "prevalence"):
        assert tuple(ev.interval(name))[:3] == pytest.approx(
            tuple(weighted.interval(name))[:3], abs=5e-3
        )
    assert ev.to_dict()["labelling"]["decided_by"] == ["strata"]


def test_labels_that_follow_a_column_are_noticed_and_mended_by_strata():
    table = scored(20_000)
    table.loc[table.group == "a", "truth"] = 0
    table = labelled(table, np.where(table.group == "a", 0.1, 0.02))
    assert "labels_follow_slices" in [each.code for each in partly(table, by="group").findings]
    ev = partly(table, by="group", strata="group")
    assert "labels_follow_slices" not in [each.code for each in ev.findings]
    assert ev.interval("prevalence").low < table.truth.mean() < ev.interval("prevalence").high


def test_a_cost_may_be_unknown_where_the_label_is():
    table = flagged_and_some(scored())
    table["loss"] = (table.other * 10).where(table.y.notna())
    assert partly(table, fn_cost="loss")["cost"] > 0
    table.loc[table.y.first_valid_index(), "loss"] = np.nan
    with pytest.raises(InputError, match="1 missing value"):
        partly(table, fn_cost="loss")


def test_a_capacity_counts_the_unlabelled_rows():
    table = labelled(scored(6000), 0.05).assign(day=np.arange(6000) % 30)
    choice = partly(table, time="day").choose("recall", capacity=40, guarantee=False)
    loads = (table.score >= choice.threshold).groupby(table.day).sum()
    assert 35 <= loads.max() <= 40
    assert choice.capacity["mean"] == pytest.approx(loads.mean())


def test_a_rule_knows_the_rows_that_chose_it():
    table = flagged_and_some(scored())
    rule = partly(table).choose("f1").rule
    ev = cutline.evaluate("y", data=table, rule=rule, partly_labelled=True)
    assert cutline.check(ev, "precision >= 0.1").to_dict()["checks"][0]["chosen_here"]


def test_a_threshold_for_each_group_and_a_review_zone():
    table = flagged_and_some(scored(8000), 0.1)
    ev = partly(table, by="group")
    each = ev.choose(require="precision >= 0.85", per="group")
    assert each.observed["flag_rate"] == pytest.approx(np.mean(each.rule.flags(table)))
    zone = ev.choose(require=["precision >= 0.85", "npv >= 0.95"], review=True)
    reviewed = table.score.between(zone.review_threshold, zone.threshold, "left")
    assert zone.observed["review_rate"] == pytest.approx(reviewed.mean())
    assert zone.zones["rows"][1] == reviewed.sum()


class TestRangesWithNoLabel:
    table = flagged_and_some(scored(), 0)
    flagged = table[table.score >= 0.5]

    def test_precision_keeps_its_value_and_interval(self):
        hits = stats.binomtest(self.flagged.truth.sum(), len(self.flagged))
        expected = hits.statistic, *hits.proportion_ci(method="wilson")
        assert tuple(partly(self.table).interval("precision"))[:3] == pytest.approx(expected)

    def test_the_rest_have_bounds_and_no_value(self):
        ev, hits = partly(self.table), self.flagged.truth.sum()
        worst = hits / (hits + len(self.table) - len(self.flagged))
        recall = ev.interval("recall")
        assert np.isnan([recall.value, ev["recall"], ev["fn"], ev["roc_auc"], ev["brier"]]).all()
        assert worst - 0.015 < recall.low < worst
        assert recall.high == 1
        record = json.loads(json.dumps(ev.to_dict(), allow_nan=False))
        assert record["metrics"]["recall"]["value"] is record["confusion"]["tn"] is None
        assert record["metrics"]["recall"]["low"] == recall.low
        assert (
            record["only_bounds"]["recall"] == record["findings"][0]["code"] == "unlabelled_range"
        )
        assert record["labelling"]["gaps"][0]["rows"] == self.table.y.isna().sum()
        arguments = {"data": self.table, "partly_labelled": True}
        assert np.isnan(cutline.metric("auc", "y", "score", **arguments))

    def test_a_sample_of_the_flagged_rows_gives_precision(self):
        table = labelled(self.table, (self.table.score >= 0.5) * 0.1)
        ev = partly(table)
        assert ev["precision"] == pytest.approx(table.y.mean(), abs=0.03)
        assert np.isnan(ev.at(0.3)["precision"])

    @pytest.mark.parametrize("guarantee", [True, False])
    def test_a_check_is_decided_only_by_the_worst_case(self, guarantee):
        wanted = {
            "precision >= 0.7": "passed",
            "recall >= 0.5": "inconclusive",
            "recall >= 0.05": "passed",
            "prevalence <= 0.05": "failed",
            "auc >= 0.6": "inconclusive",
        }
        found = cutline.check(partly(self.table), list(wanted), guarantee=guarantee)
        assert [each["status"] for each in found.to_dict()["checks"]] == list(wanted.values())

    def test_choose_guarantees_only_the_worst_case(self):
        ev = partly(self.table)
        assert (
            ev.choose(require="precision >= 0.5").threshold
            > self.table.score[self.table.y.isna()].max()
        )
        with pytest.raises(NoThresholdError, match="no label at all") as refusal:
            ev.choose(require=["recall >= 0.5", "precision >= 0.7"])
        assert refusal.value.details["outlook"] == "unlabelled_range"

    def test_what_needs_every_range_is_refused(self):
        ev = partly(self.table)
        for call in (ev.gains, ev.net_benefit, lambda: ev.plot("roc"), lambda: ev.per_class):
            with pytest.raises(InputError, match="no label at all"):
                call()
        assert np.isnan(ev.calibration().slope.value)

    def test_a_sweep_has_no_precision_within_the_range(self):
        sweep = partly(self.table).sweep()
        is_within = sweep["threshold"] < 0.5
        assert is_within.sum() > 10
        assert np.isnan(sweep["precision"][is_within]).all()

    def test_a_slice_with_no_label_keeps_its_flag_rate(self):
        table = labelled(self.table, (self.table.group == "a") * 0.2)
        ev = partly(table, by="group", strata="group")
        empty = ev.slices["b"]
        assert empty["flag_rate"] == pytest.approx((table.score >= 0.5)[table.group == "b"].mean())
        assert tuple(empty.interval("recall"))[1:3] == (0, 1)
        assert "[0.000, 1.000]" in str(ev)


class TestSharedWeights:
    def test_several_classes_are_weighted_within_each_prediction(self):
        cells = [(p, y) for p in "abc" for y in (*"abc", None)]
        sizes = [80, 15, 5, 900, 10, 30, 10, 50, 1, 1, 8, 390]
        table = pd.DataFrame(cells, columns=["predicted", "y"]).assign(n=sizes)
        ev = partly(table, None, predicted="predicted", counts="n")
        assert ev["accuracy"] == pytest.approx((1000 * 0.8 + 100 * 0.6 + 400 * 0.8) / 1500)
        assert ev.rows == 1500
        assert "160 have a label" in str(ev)
        with pytest.raises(InputError, match="no label at all"):
            partly(table.drop([8, 9, 10]), None, predicted="predicted", counts="n")

    def test_models_are_compared_where_either_flag_brought_a_label(self):
        table = scored(20_000)
        table = labelled(table, np.where((table[["score", "other"]] >= 0.5).any(axis=1), 1, 0.05))
        found = partly(table, ["score", "other"])
        for name in ("score", "other"):
            assert found[name]["precision"] == pytest.approx(table.truth[table[name] >= 0.5].mean())
            assert found[name]["roc_auc"] == pytest.approx(
                roc_auc_score(table.truth, table[name]), abs=0.02
            )

    def test_models_are_refused_where_no_one_score_explains_the_labels(self):
        table = scored(20_000)
        table = labelled(table, np.where((table[["score", "other"]] >= 0.2).all(axis=1), 0.5, 0.02))
        with pytest.raises(InputError, match="strata="):
            partly(table, ["score", "other"])


def test_the_error_for_missing_labels_offers_it_first():
    table = labelled(scored(100), 0.5)
    with pytest.raises(InputError, match=r"--partly-labelled.*--drop-missing"):
        cutline.evaluate("y", "score", data=table)
    with pytest.raises(InputError, match="No row has a label"):
        partly(labelled(table, 0))


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "missing at random given the score"), ("ko", "임의 결측")]
)
def test_the_report_states_the_assumption(tmp_path, lang, words):
    page = partly(flagged_and_some(scored(1000), 0)).report(tmp_path / "a.html", lang=lang)
    assert words in page.read_text("utf-8")
