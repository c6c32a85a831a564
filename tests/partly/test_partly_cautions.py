"""What a partly labelled table says, refuses and stores where its labels fall short."""

import json

import numpy as np
import pandas as pd
import pytest

import cutline
from cutline import NoThresholdError

RNG = np.random.default_rng(0)
SCORES = RNG.permutation(np.arange(6000) + 0.5) / 6000
TRUTH, LUCK = RNG.random(6000) < SCORES**3, RNG.random(6000)


def partly(has_label, scores=SCORES, truth=TRUTH, **options):
    given = np.where(has_label, truth, np.nan)
    return cutline.evaluate(given, scores, partly_labelled=True, **options)


def findings(ev):
    return {each.code: each for each in ev.findings}


class TestLabelsOfOneClass:
    @pytest.mark.parametrize("scores", [SCORES, SCORES * 50 - 9, SCORES**1e-6])
    def test_a_share_of_the_positives_is_the_first_finding(self, scores):
        ev = partly(TRUTH & (LUCK < 0.1), scores)
        assert ev.findings[0].code == "labels_of_one_class"
        assert ev.findings[0].values["labelled"] == (TRUTH & (LUCK < 0.1)).sum()

    def test_so_is_a_share_of_the_negatives(self):
        assert partly(~TRUTH & (LUCK < 0.1)).findings[0].code == "labels_of_one_class"

    def test_a_check_says_it_too(self):
        found = cutline.check(partly(TRUTH & (LUCK < 0.1)), "precision >= 0.9")
        assert "not plausible" in " ".join(str(found).split())
        assert found.to_dict()["findings"][0]["code"] == "labels_of_one_class"

    def test_the_top_rows_may_well_all_be_positive(self):
        assert "labels_of_one_class" not in findings(partly(SCORES > 0.99, truth=SCORES > 0.5))


class TestNamingARangeWithNoLabel:
    COUNTRY = np.where(LUCK < 0.5, "KR", "US")

    @pytest.mark.parametrize(
        ("has_label", "options", "name"),
        [
            (SCORES >= 0.8, {}, "4,800 rows with score < 0.8."),
            (SCORES < 0.3, {"lower_is_positive": True}, "4,200 rows with score >= 0.3."),
            (abs(SCORES - 0.4) > 0.2, {}, "2,400 rows with 0.2 <= score < 0.6."),
            (COUNTRY == "US", {"strata": COUNTRY}, "with strata=KR."),
            (LUCK < 0.5, {"predicted": LUCK < 0.5}, "with prediction=0."),
            (LUCK > 0.5, {"scores": None, "predicted": LUCK < 0.5}, "with prediction=1."),
            ((SCORES > 0.5) | (LUCK < 0.5), {"strata": COUNTRY}, "(strata=US)."),
        ],
    )
    def test_the_finding_says_which_rows(self, has_label, options, name):
        ev = partly(has_label, **options)
        found = findings(ev)["unlabelled_range"]
        assert name in found.message
        assert "audit" in found.next_step
        json.dumps(ev.to_dict(), allow_nan=False)

    def test_in_korean(self):
        found = findings(partly(SCORES >= 0.8))["unlabelled_range"]
        assert "점수 < 0.8" in found.to_dict("ko")["message"]

    @pytest.mark.parametrize("guarantee", [True, False])
    def test_choose_refuses_to_flag_everything_for_want_of_labels(self, guarantee):
        with pytest.raises(NoThresholdError, match=r"flagging everything.*score < 0\.8") as refusal:
            partly(SCORES >= 0.8).choose(require="recall >= 0.8", guarantee=guarantee)
        assert refusal.value.details["gaps"][0]["rows"] == 4800

    def test_a_small_range_leaves_a_choice(self):
        assert partly(SCORES >= 0.02).choose(require="recall >= 0.8").threshold > 0.4


class TestTheReferenceOfARule:
    RARE = np.where(SCORES > 0.9, 0.9, 0.005) > LUCK

    def monitored(self, has_label):
        rule = partly(has_label, truth=self.RARE).choose(require="precision >= 0.8").rule
        periods = np.arange(6000) % 3
        record = cutline.monitor(rule, scores=SCORES, labels=self.RARE, time=periods).to_dict()
        return record["reference"]["figures"], record["periods"][0]["projected"]

    @pytest.mark.parametrize(
        "has_label", [abs(SCORES - 0.5) > 0.02, (SCORES > 0.8) | (np.arange(6000) < 40)]
    )
    def test_a_recall_that_nobody_measured_is_neither_stored_nor_projected(self, has_label):
        figures, projected = self.monitored(has_label)
        assert "precision" in figures
        assert "recall" not in figures
        assert projected is None

    def test_random_labels_give_both(self):
        figures, projected = self.monitored(np.arange(6000) < 3000)
        assert projected["recall"]["low"] < figures["recall"] < projected["recall"]["high"]


class TestWhatIsSaidBesideARangeWithNoLabel:
    def test_two_ranges_are_alternatives(self):
        message = findings(partly(abs(SCORES - 0.45) < 0.25))["unlabelled_range"].message
        assert "score >= 0.7 or score < 0.2" in message

    def test_the_cost_is_bounded_by_the_costliest_row(self):
        amounts = np.random.default_rng(1).gamma(2, 5, 6000)
        found = partly(SCORES >= 0.5, fp_cost=2, fn_cost=amounts).interval("cost")
        true = np.where(SCORES >= 0.5, 2 * ~TRUTH, amounts * TRUTH).mean()
        assert found.low < true < found.high < amounts.max()

    def test_a_slice_is_compared_with_those_that_have_a_value(self):
        band = np.arange(6000) % 3
        truth = np.where(band == 1, LUCK < 0.3, SCORES > 0.5)
        ev = partly((band > 0) & (LUCK * 1e4 % 1 < 0.5), truth=truth, strata=band, by=band)
        assert "other slices that have a value" in findings(ev)["slice_worse"].message


def test_tests_do_not_start_where_no_cut_could_pass(shared):
    """With strata labelled at very different rates, such starts wasted the risk that was needed."""
    rows = pd.read_csv(shared / "data/census_employment.csv.gz").query("year == 2015")
    rows = rows.sample(40_000, random_state=0)
    band = np.digitize(rows.age, [30, 55], right=True)
    rate = np.array([0.1, 0.01, 0.03])[band] * np.where(rows.score > 0.5, 4, 1)
    has_label = np.random.default_rng(1).random(40_000) < rate
    ev = partly(has_label, rows.score.to_numpy(), rows.employed, strata=band, confidence=0.975)
    passed = rows[rows.score < ev.choose(require="npv >= 0.9").threshold]
    assert len(passed) > 12_000
    assert passed.employed.mean() < 0.1
