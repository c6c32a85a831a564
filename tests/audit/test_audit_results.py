"""What an audit says before its first label and after its last."""

import json
import math
import pickle

import numpy as np
import pytest
from korean import english_in, visible_text
from matplotlib.figure import Figure
from scipy import stats

import cutline
from benchmarks.simulation.audits import people_named, true_figures

PEOPLE = people_named((0.1, 2.5))
TRUTH, SCORES = PEOPLE.rows(*np.random.default_rng(1).random((2, 6000)))
ZONE = cutline.Rule(0.6, review_threshold=0.1, requirements=("precision >= 0.6", "recall >= 0.6"))
KINDS = {
    "precision": {"require": "precision >= 0.7"},
    "npv": {"require": "npv >= 0.97"},
    "recall": {"require": "recall >= 0.7"},
    "fpr": {"require": "fpr <= 2%"},
    "accuracy": {"require": "accuracy >= 0.88"},
    "zone": {"require": "precision >= 0.6, npv >= 0.95", "review": True},
    "zone by recall": {"require": "specificity >= 0.97, recall >= 0.7", "review": True},
    "rule": {"rule": ZONE},
    "estimates": {},
}


def audit(scores=SCORES, truth=TRUTH, said=None, **options):
    asked = []

    def ask(rows):
        asked.append(rows.tolist())
        return truth[rows]

    try:
        return cutline.audit(
            scores, label=ask, notify=(said if said is not None else []).append, **options
        ), asked
    except cutline.NoThresholdError as error:
        return error, asked


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_keeps_to_its_budget_and_is_right_in_both_languages(kind, tmp_path):
    cutline.set_language("ko")
    said = []
    found, asked = audit(said=said, **KINDS[kind])
    rows = [row for batch in asked for row in batch]
    assert len(asked) <= 4
    assert len(set(rows)) == len(rows) == found.labels_used <= 400
    assert found.labels["row"].tolist() == rows
    assert found.status == (None if kind == "estimates" else "passed")
    true = true_figures(PEOPLE, found.rule or cutline.Rule(0.5))
    for name, sign, target in map(str.split, found.to_dict()["requirements"]):
        assert true[name] >= float(target) if sign == ">=" else true[name] <= float(target)
    assert found["flag_rate"] == pytest.approx(
        np.mean((found.threshold or 0.5) <= SCORES), abs=0.004
    )
    page = found.report(tmp_path / "audit.html").read_text(encoding="utf-8")
    assert not english_in("\n".join([*said, found.summary(), visible_text(page)]))
    assert json.loads(json.dumps(pickle.loads(pickle.dumps(found)).to_dict())) == found.to_dict()


def test_the_rule_is_saved_with_its_guarantee_and_a_reference(tmp_path):
    found, _ = audit(require="precision >= 0.7")
    found.rule.save(tmp_path / "rule.json")
    rule = cutline.Rule.load(tmp_path / "rule.json")
    assert (rule.threshold, rule.requirements) == (found.threshold, ("precision >= 0.7",))
    assert rule.evidence["guarantee"] == {"confidence": 0.95, "exact": True}
    days = np.arange(len(SCORES)) % 3
    watched = cutline.monitor(rule, scores=SCORES, time=days).to_dict()
    assert not any(period["alarms"] for period in watched["periods"])
    assert len(found.plot(Figure().subplots()).lines) >= 2


@pytest.mark.parametrize("convert", [lambda s: np.round(s * 1e6).astype(int), np.float32, np.log])
def test_scores_of_any_type_and_direction_give_a_rule_that_holds(convert):
    for scores, options in (
        (convert(SCORES), {}),
        (-convert(SCORES), {"lower_is_positive": True, "exclusive": True}),
    ):
        found, _ = audit(scores, require="precision >= 0.7", rounds=2, **options)
        assert 0.7 < TRUTH[found.rule.flags(scores)].mean() < 0.85


def test_a_pool_within_the_budget_is_labelled_whole():
    found, _ = audit(SCORES[:300], require="npv >= 0.9")
    assert found.labels_used == 300
    assert found["prevalence"] == pytest.approx(TRUTH[:300].mean())


def test_it_stops_when_more_labels_would_not_help():
    perfect, _ = audit(TRUTH + SCORES / 2, require="precision >= 0.7")
    assert perfect.labels_used < 300
    assert perfect.rule.flags(TRUTH + SCORES / 2)[TRUTH].all()
    useless, asked = audit(np.random.default_rng(2).normal(size=6000), require="precision >= 0.9")
    assert useless.details["stopped_early"]
    assert useless.details["labels_used"] == sum(map(len, asked)) < 200


def test_the_outlook_on_recall_is_that_of_the_binomial_bound():
    said = []
    audit(said=said, require="recall >= 0.9", rounds=1, budget=300)
    # With none of 300 passed rows positive, this share of them may still be.
    unseen = stats.beta.ppf(0.95, 1, 300)
    (line,) = (each.split() for each in said[0].splitlines() if each.strip().startswith("1%"))
    assert line[1] == f"{100 * 0.01 / 9 / unseen:.0f}%"
    assert int(line[2].replace(",", "")) == pytest.approx(math.log(20) * 0.99 * 900, rel=0.04)


def test_a_test_that_cannot_pass_says_so_first():
    said = []
    found, _ = audit(said=said, rule=cutline.Rule(0.9), require="recall >= 0.99")
    assert "can fail, but cannot pass" in " ".join(said[0].split())
    assert (found.status, found.exit_status) == ("failed", 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"require": "precision >= 0.99", "budget": 300}, "need 299 labels"),
        ({"require": "recall >= 1"}, "no error at all"),
        ({"require": "npv >= 0.9999", "budget": 9000}, "pool of 6,000 rows"),
    ],
)
def test_the_impossible_is_refused_before_any_label(options, words):
    error, asked = audit(**options)
    assert words in str(error)
    assert not asked


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"require": "mcc >= 0.5"}, "cannot aim"),
        ({"require": "recall >= baseline"}, "no baseline"),
        ({"require": "roc_auc >= 0.8", "rule": ZONE}, "four counts"),
        ({"require": "review_rate <= 0.1"}, "needs a review zone"),
        ({"rule": ZONE, "review": True}, "for choosing"),
        ({"require": "precision >= 0.8", "review": True}, "or leave out review="),
        ({"require": "flag_rate >= 0.1"}, "nothing to label"),
        ({"maximize": "f1"}, "for choosing"),
        ({"require": "precision >= 0.7", "minimize": "cost"}, "no costs"),
    ],
)
def test_what_it_cannot_do_is_refused(options, words):
    with pytest.raises(cutline.InputError, match=words):
        audit(**options)


def test_refusals_and_inconclusive_checks_point_to_it():
    few = cutline.evaluate(TRUTH[:150], SCORES[:150])
    with pytest.raises(cutline.NoThresholdError, match="cutline audit"):
        few.choose(require="precision >= 0.8")
    assert "cutline audit" in cutline.check(few, f"precision >= {few['precision']}").summary()


def test_scores_that_are_no_probabilities_give_the_positive_rate_alone():
    found, _ = audit(SCORES * 10 - 5)
    assert found.interval("prevalence").low < PEOPLE.rate < found.interval("prevalence").high
    assert list(found.to_dict()["metrics"]) == ["prevalence"]
    with pytest.raises(cutline.InputError, match="needs a threshold"):
        found["recall"]


@pytest.mark.parametrize("require", ["flag_rate <= 5%", "flag_rate <= 5%, recall >= 0.2"])
def test_a_limit_on_flags_is_counted_on_the_whole_pool(require):
    found, _ = audit(require=require, maximize="recall")
    assert 0.04 < found.rule.flags(SCORES).mean() < 0.046


def test_the_flag_rate_of_a_tested_rule_does_not_depend_on_the_labels():
    found, _ = audit(rule=cutline.Rule(0.5), require="precision >= 0.3")
    wilson = stats.binomtest(int((SCORES >= 0.5).sum()), len(SCORES)).proportion_ci(method="wilson")
    assert list(found.interval("flag_rate"))[1:3] == pytest.approx(list(wilson))


def test_a_recall_that_was_hardly_measured_has_bounds_and_no_value():
    truth, scores = people_named((0.01, 3)).rows(*np.random.default_rng(3).random((2, 30_000)))
    found, _ = audit(scores, truth, require="precision >= 0.7")
    recall = found.interval("recall")
    assert math.isnan(recall.value)
    assert recall.low < found.rule.flags(scores)[truth].mean() < recall.high
