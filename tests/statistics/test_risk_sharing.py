"""How the guarantee and the gate divide their risk, on tables built to sit at each limit."""

import brute
import numpy as np
import pytest
from scipy import stats

import cutline
from cutline.rules.guarantee import GuaranteePlanner
from cutline.rules.requirements import parse_requirements
from cutline.rules.sequences import FEWER, TestSequence


def table(tp, fp, fn, tn, **options):
    return cutline.evaluate([1, 0, 1, 0], [0.9, 0.9, 0.1, 0.1], counts=[tp, fp, fn, tn], **options)


def answers(evaluation, require):
    try:
        return evaluation.choose(require=require) is not None
    except cutline.NoThresholdError:
        return False


def hugging(p_value, rows=1500):
    """From the top score down, as many negatives as keep precision's p-value at most this."""
    labels = []
    for size in range(1, rows + 1):
        hits = sum(labels)
        labels.append(stats.binom.sf(hits - 1, size, 0.8) > p_value)
    return cutline.evaluate(labels, -np.arange(rows))


def test_starts_share_the_risk():
    # Every cut passes a test at 5%, and none passes at the share of one among several starts.
    assert not answers(hugging(0.045), "precision >= 0.8")
    assert answers(hugging(0.004), "precision >= 0.8")


def test_a_sequence_stops_at_a_failure_and_otherwise_hands_its_share_on():
    sequence = TestSequence(FEWER, FEWER, np.zeros(3), np.full(3, 1 / 3), np.ones(2), False)

    def levels(p):
        return sequence.levels(np.array(p), np.array([1, 3, 5]), 0.03).tolist()

    assert levels([0, 0, 0, 0.015, 0, 0.025, 0]) == pytest.approx(
        [0, 0.01, 0.01, 0.02, 0.02, 0.03, 0.03]
    )
    assert levels([0, 0.011, 0, 0.009, 0.011, 0.011, 0]) == pytest.approx([0, 0, 0, 0.01, 0, 0, 0])


@pytest.mark.parametrize(
    "require",
    ["precision >= 0.8", "f1 >= 0.6", "f1 >= 0.6, precision >= 0.7, recall >= 0.5, fpr <= 0.2"],
)
def test_all_shares_add_up_to_the_risk(require):
    sample = cutline.evaluate(*brute.binormal(5000), confidence=0.9)._scorecard.sample
    shares = [
        family.risk * (sum(each.shares.sum() for each in family.sequences) or 1)
        for family in GuaranteePlanner(sample).plan(parse_requirements(require))
    ]
    assert sum(shares) == pytest.approx(0.1)


@pytest.mark.parametrize(("tail", "expected"), [(0.044, True), (0.046, False)])
def test_f1_is_tested_as_jaccard_with_nine_tenths_of_the_risk_at_its_peak(tail, expected):
    jaccard = stats.beta.ppf(tail, 160, 40 + 30 + 1)
    assert answers(table(160, 40, 30, 570), f"f1 >= {2 * jaccard / (1 + jaccard)}") is expected


def test_requirements_that_pull_apart_split_the_risk():
    labels, scores = brute.binormal(2000)
    positives = int(labels.sum())
    needed = stats.binom.isf(0.025, positives, 0.6) + 1
    choice = cutline.evaluate(labels, scores).choose("specificity", require="recall>=.6, fpr<=.9")
    assert choice.observed["fp"] == (scores[~labels] >= np.sort(scores[labels])[-int(needed)]).sum()


def test_few_clusters_are_allowed_for_at_the_level_of_each_start():
    labels, scores = brute.binormal(20_000)
    sample = cutline.evaluate(labels, scores, cluster=np.arange(20_000) % 4)._scorecard.sample
    (family,) = GuaranteePlanner(sample).plan(parse_requirements("precision >= 0.6"))
    (sequence,) = family.sequences
    assert len(sequence.shares) > 3
    assert family._setting.confidence == pytest.approx(1 - 0.1 / len(sequence.shares))


def test_precision_a_hair_below_the_target_is_seldom_certified():
    rng, certified = np.random.default_rng(5), 0
    require, ranks = parse_requirements("precision >= 0.8"), -np.arange(1500)
    for _ in range(1000):
        sample = cutline.evaluate(rng.random(1500) < 0.799, ranks)._scorecard.sample
        (family,) = GuaranteePlanner(sample).plan(require)
        certified += family.judge(sample.ranking.finest()).certified.any()
    assert 10 < certified <= 50


def test_all_may_pass_at_the_whole_risk_but_one_fails_only_at_its_share():
    def by_two(first_caught):
        rows = ([1] * 4 + [0, 0], [0.9, 0.1] * 2 + [0.1, 0.1])
        counts = [first_caught, 100 - first_caught, 85, 15, 50, 50]
        return cutline.evaluate(*rows, counts=counts, by=[0, 0, 1, 1, 0, 1])

    assert cutline.check(by_two(85), f"recall >= {stats.beta.ppf(0.049, 85, 16)}").passed
    for tail, status in ((0.05 / 3 + 1e-4, "inconclusive"), (0.05 / 3 - 1e-4, "failed")):
        result = cutline.check(by_two(60), f"recall >= {stats.beta.isf(tail, 61, 40)}")
        assert result.status == status
        assert "98.33% confidence, so that all 3 results hold together" in result.summary()


def test_the_risk_of_thousands_of_results_reaches_beyond_the_resamples():
    evaluation = cutline.evaluate(*brute.binormal(500))
    lows = [evaluation.interval("ap", confidence=1 - risk).low for risk in (1e-2, 1e-4, 1e-6)]
    assert lows[0] - 0.02 > lows[1] > lows[2] + 0.02


class TestOwnRows:
    @pytest.fixture
    def chosen(self):
        labels, scores = brute.binormal(600)
        evaluation = cutline.evaluate(labels, scores)
        choice = evaluation.choose("f1")
        fresh = cutline.evaluate(labels, scores, threshold=choice.threshold)
        return evaluation, choice, fresh

    def test_they_cannot_pass_what_new_rows_could(self, chosen):
        evaluation, choice, fresh = chosen
        (row,) = cutline.check(fresh, "f1 >= 0").to_dict()["checks"]
        require = f"f1 >= {row['low'] - 0.005}"
        by_rule = cutline.evaluate(*brute.binormal(600), rule=choice.rule)
        assert cutline.check(fresh, require).passed
        for own in (choice.observed, evaluation.at(choice.threshold), by_rule):
            assert "chosen on these rows" in cutline.check(own, require).summary()
            assert cutline.check(own, f"f1 >= {row['low'] - 0.08}").passed

    def test_a_monotone_metric_needs_no_more(self, chosen):
        _, choice, fresh = chosen
        own, other = (
            cutline.check(e, "recall >= 0.5").to_frame() for e in (choice.observed, fresh)
        )
        assert own["low"][0] == other["low"][0]

    def test_what_the_choice_guaranteed_passes(self, chosen):
        choice = chosen[0].choose(require="precision >= 0.55")
        assert cutline.check(choice.observed, "precision >= 0.55").passed
        by_rule = cutline.evaluate(*brute.binormal(600), rule=choice.rule)
        assert by_rule.to_dict()["rule"]["checks"][0]["status"] == "passed"
