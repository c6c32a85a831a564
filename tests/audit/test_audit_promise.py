"""What keeps an audit's statements true: each safeguard alone, and a slice of the simulation."""

import numpy as np
import pytest
from scipy import stats

import cutline
from benchmarks.simulation import audits
from benchmarks.simulation.promises import rates
from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.auditor import Auditor
from cutline.analyses.audit.ledger import PILOT
from cutline.analyses.audit.pools.memory_pool import MemoryPool

TRUTH, SCORES = audits.people_named((0.1, 2.5)).rows(*np.random.default_rng(0).random((2, 8000)))


def finished(label, **options):
    """`label` is given each drawn row."""
    auditor = Auditor(MemoryPool(SCORES), AuditOptions(**options))
    while waiting := set(auditor.pending()):
        auditor.record({row.key: label(row) for row in auditor.ledger.drawn if row.key in waiting})
    return auditor


def truly(row):
    return bool(TRUTH[row.key])


def kinder_in_tests(row):
    return truly(row) or (row.purpose != PILOT and row.key % 3 == 0)


def audit(label=TRUTH.__getitem__, scores=SCORES, **options):
    return cutline.audit(scores, label=label, notify=len, **options)


@pytest.mark.parametrize("rounds", [2, 4])
def test_no_label_of_a_test_moves_the_starts_or_the_pilot(rounds):
    both = [
        finished(each, require="precision >= 0.7", rounds=rounds)
        for each in (truly, kinder_in_tests)
    ]
    starts = [each.stored()["plan"]["walks"][0]["starts"] for each in both]
    pilots = [sorted(r.band for r in each.ledger.drawn if r.purpose == PILOT) for each in both]
    assert starts[0] == starts[1]
    assert pilots[0] == pilots[1]
    assert np.array_equal(*(each._plan.pilot_guess(2)[0] for each in both))
    assert both[0].result((1, 0)).threshold > both[1].result((1, 0)).threshold


def test_no_label_of_a_test_moves_the_sizes_of_strata():
    both = [finished(each, require="fpr <= 0.05") for each in (truly, kinder_in_tests)]
    drawn = [sorted(row.key for row in each.ledger.drawn) for each in both]
    assert drawn[0] == drawn[1]


@pytest.mark.parametrize("require", ["precision >= 0.7", "fpr <= 0.05"])
def test_the_pilot_enters_no_test(require):
    auditor = finished(truly, require=require)
    before = auditor.result((1, 0))
    auditor.record({row.key: False for row in auditor.ledger.drawn if row.purpose == PILOT})
    after = auditor.result((1, 0))
    assert (after.threshold, after.to_dict()["tests"]) == (
        before.threshold,
        before.to_dict()["tests"],
    )


def test_the_tested_rows_are_flagged_ones_and_their_binomial_test_nearly_agrees():
    found = audit(require="precision >= 0.7")
    (test,), rows = found.to_dict()["tests"], found.labels["row"]
    flagged = rows[found.rule.flags(SCORES)[rows]]
    assert len(flagged) - 32 <= test["labelled"] <= len(flagged)
    assert 0 <= TRUTH[flagged].sum() - test["right"] <= len(flagged) - test["labelled"]
    plain = stats.binomtest(test["right"], test["labelled"], 0.7, "greater").pvalue
    assert plain / 3 < test["p"] <= 0.05


def test_a_recall_is_tested_exactly_on_all_the_labels():
    found = audit(require="recall >= 0.8")
    rows = found.labels["row"]
    caught = found.rule.flags(SCORES)[rows][TRUTH[rows]]
    assert (len(rows), found.guarantee["exact"]) == (400, True)
    assert stats.ks_2samp(SCORES[rows], SCORES).pvalue > 0.01
    tails = stats.binom.sf([caught.sum() - 1, caught.sum() - 2], len(caught), 0.8)
    assert tails[0] <= 0.05 < tails[1]


def test_a_row_that_was_set_aside_and_not_labelled_is_an_error():
    (walk,) = finished(lambda _: True, require="precision >= 0.7")._plan.walks
    assert walk.certified().any()
    walk.layers[0].rows[0] += 400
    assert not walk.certified().any()


def test_two_ends_share_the_risk():
    auditor = finished(truly, require="precision >= 0.7, npv >= 0.95", review=True)
    assert [walk.risk for walk in auditor._plan.walks] == pytest.approx([0.025, 0.025])
    found = auditor.result((1, 0))
    assert found.review_threshold <= found.threshold
    assert all(test["p"] <= 0.025 for test in found.to_dict()["tests"])


def test_a_limit_on_flags_holds_on_new_rows():
    found = audit(require="precision >= 0.5, flag_rate <= 3%")
    flagged = int(found.rule.flags(SCORES).sum())
    assert 150 < flagged <= stats.binom.ppf(0.05, len(SCORES), 0.03)


@pytest.mark.parametrize(
    ("require", "hidden"),
    [("precision >= 0.7", False), ("fpr <= 0.05", False), ("recall >= 0.8", True)],
)
def test_unsure_labels_count_against_a_guarantee(require, hidden):
    """A labeller who is unsure of just the errors must gain nothing by it."""

    def evasive(rows):
        return np.where(TRUTH[rows] == hidden, "unsure", str(int(not hidden))).tolist()

    def of_half(rows):
        return np.where(rows % 2, TRUTH[rows] * 1, evasive(rows)).tolist()

    scores = SCORES[:3000]
    honest = audit(scores=scores, require=require, rounds=1, budget=3000 if hidden else 600)
    found = audit(of_half, scores, require=require, rounds=1, budget=3000 if hidden else 600)
    flagged = [each.rule.flags(scores).sum() for each in (honest, found)]
    assert flagged[1] >= flagged[0] if hidden else flagged[1] <= flagged[0] * 1.04
    assert "counted against" in found.summary()


def test_unsure_labels_neither_pass_nor_fail_a_rule():
    def status(target, answer):
        def ask(rows):
            return [answer if row % 4 == 0 else 1 for row in rows]

        return audit(ask, rule=cutline.Rule(0.5), require=f"precision >= {target}").status

    assert [status(0.87, each) for each in (1, "unsure", 0)] == ["passed", "inconclusive", "failed"]


def test_the_looks_at_a_rule_share_the_risk():
    def risk(found):
        return 1 - found.to_dict()["checks"][0]["confidence"]

    rule, true = cutline.Rule(0.5), TRUTH[SCORES >= 0.5].mean()
    early, last = (audit(rule=rule, require=f"precision >= {each}") for each in (0.3, true))
    assert (early.status, early.labels_used, last.labels_used) == ("passed", 100, 400)
    assert 3 * risk(early) + risk(last) == pytest.approx(0.05)


def test_precision_just_short_is_seldom_guaranteed():
    found = rates(audits.guarantee, ("flat", audits.PRECISION, 200, 4000, False, 3), 40)
    assert found["misses"] <= stats.binom.ppf(0.995, 40, 0.05) / 40


def test_few_labels_keep_most_of_the_recall_of_rare_positives(shared):
    found = rates(audits.guarantee, ("OntoNotes", audits.PRECISION, 400, 100_000), 12)
    assert found["kept"] > 0.85 > 0.2 > found["random labels kept"]


def test_the_true_rate_behind_a_judge_is_narrower_than_from_random_labels(shared):
    found = rates(audits.true_rate, ("judge", 200), 30)
    assert found["it spans"] < found["with random labels it spans"] <= 0.105
    assert found["prevalence covered"] >= 0.8


def test_a_cut_that_passes_beyond_a_failure_is_not_guaranteed():
    (walk,) = finished(truly, require="precision >= 0.7")._plan.walks
    last = walk.certified().nonzero()[0][-1]
    walk.size_p[last - 1] = 1
    assert walk.p_values()[last] <= 0.05
    assert not walk.certified()[last]


def test_no_cut_is_tested_past_the_rows_that_the_last_layer_sampled():
    (walk,) = finished(lambda _: True, require="precision >= 0.7, flag_rate <= 20%")._plan.walks
    walk.size_p[:] = 0
    assert walk.certified().nonzero()[0][-1] == walk.layers[-1].reach - 1
