"""Review zones, groups and capacities, from the choice to the check."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import cutline

BOTH = ["precision >= 0.9", "npv >= 0.95"]


def payments(seed=0, size=6000, weak=2.8):
    rng = np.random.default_rng(seed)
    land = rng.choice(["KR", "US", "BR", "IS"], size, p=[0.4, 0.35, 0.245, 0.005])
    y = rng.random(size) < 0.3
    margin = rng.normal(size=size) + y * np.where(land == "BR", weak, 3) + (land == "US")
    return pd.DataFrame(
        {
            "y": y * 1,
            "p": 1 / (1 + np.exp(-2 * (margin - 2))),
            "land": land,
            "amount": rng.lognormal(2, 1.2, size),
            "day": np.datetime64("2026-03-02") + rng.integers(0, 28, size),
            "customer": rng.integers(0, size // 3, size),
            "w": rng.integers(1, 4, size),
        }
    )


def evaluated(table=None, **options):
    return cutline.evaluate("y", "p", data=payments() if table is None else table, **options)


def test_a_zone_is_what_two_choices_give_with_half_of_the_risk_each():
    zone = evaluated().choose(require=BOTH, review=True)
    upper, lower = (evaluated(confidence=0.975).choose(require=each) for each in BOTH)
    flag, _, passed = zone.zones.rows()
    assert flag["positives"] == upper.observed.confusion.tp
    assert passed["rows"] - passed["positives"] == lower.observed.confusion.tn
    assert lower.threshold <= zone.review_threshold < zone.threshold <= upper.threshold
    assert zone.guarantee == {"confidence": 0.95, "exact": True}


def test_groups_are_what_separate_choices_give_with_a_share_of_the_risk_each():
    table = payments()
    rule = evaluated(by="land").choose(require=BOTH[0], per="land").rule
    assert [cut.name for cut in rule.cuts] == ["BR", "KR", "US"]
    for cut in rule.cuts:
        alone = evaluated(table[table.land == cut.name], confidence=1 - 0.05 / 3)
        assert cut.threshold == alone.choose(require=BOTH[0]).threshold
    assert rule.threshold == evaluated().choose(require=BOTH[0]).threshold


def test_each_zone_has_its_rows_share_and_likelihood_ratio():
    table, rule = payments(), cutline.Rule(0.8, review_threshold=0.1)
    zones = evaluated(rule=rule).zones.to_frame().set_index("zone")
    inside = table[(table.p >= 0.1) & (table.p < 0.8)]
    review, wilson = (
        zones.loc["review"],
        binomtest(inside.y.sum(), len(inside)).proportion_ci(method="wilson"),
    )
    assert zones.rows.sum() == len(table)
    assert (review.rows, review.positives) == (len(inside), inside.y.sum())
    assert (review.positive_share_low, review.positive_share_high) == pytest.approx(tuple(wilson))
    # The log-scale interval of Simel, Samsa and Matchar (1991).
    counts, totals = (np.array([(t.y == 1).sum(), (t.y == 0).sum()]) for t in (inside, table))
    ratio, reach = (
        np.divide(*(counts / totals)),
        1.959964 * np.sqrt((1 / counts - 1 / totals).sum()),
    )
    assert review.likelihood_ratio == pytest.approx(ratio)
    assert review.likelihood_ratio_low == pytest.approx(ratio * np.exp(-reach))


@pytest.mark.parametrize(
    "design", [{"cluster": "customer"}, {"time": "day"}, {"weights": "w", "strata": "w"}]
)
def test_a_design_gives_a_zone_the_intervals_of_the_same_decisions_as_predictions(design):
    table = payments()
    table["reviewed"] = table.p.between(0.1, 0.8, "left") * 1
    table["right"] = np.where(table.reviewed, table.y, table.p >= 0.8) * 1
    under_rule = evaluated(table, rule=cutline.Rule(0.8, review_threshold=0.1), **design)
    for column, name, there in (("reviewed", "review_rate", "flag_rate"), ("right", "mcc", "mcc")):
        plain = cutline.evaluate("y", predicted=column, data=table, **design).interval(there)
        found = under_rule.interval(name)
        assert (found.value, found.low, found.high) == pytest.approx(
            (plain.value, plain.low, plain.high)
        )


def test_a_review_is_paid_for_on_positives_too_and_at_the_prevalence_of_real_use():
    table = payments()
    choice = evaluated(fp_cost=20, fn_cost="amount", tp_cost=-1, prevalence=0.05).choose(
        review=True, review_cost=2
    )
    flagged, reviewed = (
        table.p >= choice.threshold,
        table.p.between(choice.review_threshold, choice.threshold, "left"),
    )
    paid = 2 * reviewed + np.where(
        table.y, np.where(flagged | reviewed, -1, table.amount), 20 * flagged
    )
    assert reviewed.sum() > 100
    assert choice.observed["cost"] == pytest.approx(paid.groupby(table.y).mean() @ [0.95, 0.05])


KINDS = {
    "zone": ({}, {"require": BOTH, "review": True}),
    "accuracy": ({"cluster": "customer"}, {"require": "accuracy >= 0.98", "review": True}),
    "groups": ({"by": ["land", "w"]}, {"require": [BOTH[0], "flag_rate <= 0.2"], "per": "land"}),
    "capacity": ({"time": "day"}, {"capacity": 40}),
    "saving": (
        {"fp_cost": 5, "fn_cost": "amount"},
        {"require": "flag_rate <= 0.1", "rank_by": "expected_cost"},
    ),
    "all": (
        {"by": "land", "time": "day:day", "weights": "w", "fp_cost": 30, "fn_cost": "amount"},
        {
            "review": True,
            "review_cost": 1,
            "capacity": 60,
            "per": "land",
            "rank_by": "expected_cost",
        },
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_rule_is_applied_evaluated_and_checked_as_it_was_chosen(kind, tmp_path):
    table, (given, asked) = payments(), KINDS[kind]
    choice = evaluated(table, **given).choose(**asked)
    choice.rule.save(tmp_path / "rule.json")
    rule = cutline.Rule.load(tmp_path / "rule.json")
    again = cutline.evaluate(data=table, rule=rule)
    decided, weights = (
        rule.apply(table)["predicted"].astype(str),
        table[given["weights"]] if "weights" in given else None,
    )
    assert again["flag_rate"] == pytest.approx(np.average(decided == "1", weights=weights))
    if asked.get("review"):
        assert again["review_rate"] == pytest.approx(
            np.average(decided == "review", weights=weights)
        )
    for name in choice.observed:
        assert again.interval(name) == choice.observed.interval(name), name
    assert cutline.check(again).status == "passed"
    json.dumps([choice.to_dict(), again.to_dict()], allow_nan=False)


def test_a_small_group_takes_the_pooled_rule_and_is_not_checked():
    table = payments()
    choice = evaluated(table, by="land").choose(require=[BOTH[0], "flag_rate <= 0.25"], per="land")
    basis = choice.groups.to_frame().set_index("land").basis
    assert basis.to_dict() == {"BR": "own", "IS": "pooled", "KR": "own", "US": "own"}
    assert f'{(table.land == "IS").sum()}, in "IS"' in choice.summary().replace("\n", " ")
    checks = cutline.check(cutline.evaluate(data=payments(1), rule=choice.rule)).to_dict()["checks"]
    tested = [
        (each["requirement"].split()[0], (each["slice"] or {}).get("land")) for each in checks
    ]
    assert tested == [
        *(("precision", land) for land in (None, "BR", "KR", "US")),
        ("flag_rate", None),
    ]


def test_a_group_that_cannot_be_certified_flags_nothing_and_stops_no_other():
    evaluation = evaluated(payments(weak=0.5), by="land")
    choice = evaluation.choose(require=BOTH[0], per="land")
    brazil = choice.to_dict()["groups"][0]
    assert (brazil["basis"], choice.rule.cut_for("BR").threshold) == ("uncertified", math.inf)
    assert float(brazil["best_levels"][0].split()[-1]) < 0.7
    assert choice.rule.cut_for("KR").threshold < 1
    with pytest.raises(cutline.NoThresholdError, match="In the group land=BR") as refusal:
        evaluation.choose(require=["precision >= 0.8", "recall >= 0.6"], per="land")
    assert refusal.value.details["confidence"] == 0.95


def test_groups_on_different_scales_gain_on_new_data_what_was_expected():
    costs = {"by": "land", "fp_cost": 1, "fn_cost": 1}
    choice, later = evaluated(**costs).choose(per="land"), payments(1, 200_000)
    rules = {"by_group": choice.rule, "one_threshold": evaluated(**costs).choose().rule}
    gain = choice.to_dict()["gain"]
    for name, rule in rules.items():
        assert gain[name]["cost"] == pytest.approx(np.mean(rule.flags(later) != later.y), abs=0.008)
    assert gain["by_group"]["cost"] < gain["one_threshold"]["cost"]


def test_many_large_groups_lose_next_to_nothing_on_their_grid():
    table = payments(size=120_000).assign(land=np.arange(120_000) % 20)
    choice = evaluated(table, by="land").choose(require=BOTH[0], per="land")
    alone = [
        evaluated(part, confidence=1 - 0.05 / 20).choose(require=BOTH[0])
        for _, part in table.groupby("land")
    ]
    assert choice.observed.confusion.tp == pytest.approx(
        sum(each.observed.confusion.tp for each in alone), rel=0.002
    )


def test_a_capacity_counts_the_rows_that_downsampling_left_out():
    table = payments(size=40_000)
    kept = table[(table.y == 1) | (table.index % 5 == 0)]
    choice = evaluated(kept, time="day", prevalence=table.y.mean()).choose(capacity=600)
    loads = (table.p >= choice.threshold).groupby(table.day).sum()
    assert choice.capacity["rows"] == pytest.approx(40_000 / 28)
    assert choice.capacity["mean"] == pytest.approx(loads.mean(), rel=0.03)
    assert 450 < loads.max() <= 600


def test_a_capacity_fails_its_check_when_the_volume_doubles():
    rule = evaluated(time="day").choose(capacity=50).rule
    assert cutline.check(cutline.evaluate(data=payments(1, 12_000), rule=rule)).status == "failed"
    undated = cutline.check(cutline.evaluate(data=payments(1).drop(columns="day"), rule=rule))
    assert undated.status == "inconclusive"
    assert "seven periods" in undated.summary()


def test_what_is_at_stake_is_pointed_out_only_where_it_would_save_much():
    asked = {"require": "flag_rate <= 0.1"}
    evaluation = evaluated(fp_cost=5, fn_cost="amount")
    by_score, by_saving = (
        evaluation.choose(**asked),
        evaluation.choose(**asked, rank_by="expected_cost"),
    )
    saved = 1 - by_saving.expected["cost"].value / by_score.expected["cost"].value
    assert by_score.to_dict()["by_expected_cost"]["saved"] == pytest.approx(saved)
    assert "--rank-by expected_cost" in by_score.summary().replace("\n", " ")
    alike = payments().assign(amount=lambda table: 10 + table.w / 100)
    assert (
        evaluated(alike, fp_cost=5, fn_cost="amount").choose(**asked).to_dict()["by_expected_cost"]
        is None
    )


def test_labels_for_flagged_rows_alone_guarantee_no_zone():
    table = payments()
    table["y"] = table.y.where((table.p > 0.3) | (table.index % 20 == 0))
    with pytest.raises(cutline.NoThresholdError, match="left out"):
        evaluated(table, drop_missing=True).choose(require=BOTH, review=True)


@pytest.mark.parametrize(
    ("given", "asked", "cause"),
    [
        ({}, {"review": True}, "Nothing here calls for a review"),
        ({}, {"review": True, "require": BOTH[0]}, "Nothing here calls for a review"),
        ({}, {"review": True, "maximize": "f1"}, "every row would be reviewed"),
        (
            {},
            {"review": True, "maximize": "recall", "require": "review_rate <= 0.1"},
            "only one of the two",
        ),
        ({}, {"review": True, "require": "accuracy <= 0.9"}, "worse rule"),
        ({}, {"review": True, "minimize": "accuracy", "require": "review_rate <= 0.1"}, "worst"),
        ({}, {"review_cost": 1}, "Add review=True"),
        ({}, {"review": True, "review_cost": 1}, "costs of errors"),
        ({}, {"review": True, "review_cost": -1}, "above 0"),
        ({"fp_cost": 1}, {"review": True, "require": "cost <= 1"}, "cannot be required"),
        ({}, {"require": "review_rate <= 0.1"}, "needs a rule with a review zone"),
        ({}, {"capacity": 10}, "Name the periods"),
        ({"time": "day:week"}, {"capacity": 10}, "at least 7 periods"),
        ({"time": np.arange(6000)}, {"capacity": 10}, "single moments"),
        ({"time": "day", "weights": np.full(6000, 0.5)}, {"capacity": 10}, "at least 1"),
        ({"time": "day"}, {"capacity": 0}, "capacity"),
        ({}, {"per": "land"}, "one of the columns in by="),
        ({"by": "amount:q4"}, {"per": "amount"}, "bands or periods"),
        ({"by": "customer"}, {"per": "customer"}, "enough rows"),
        ({"by": "land"}, {"per": "land", "minimize": "top_left"}, "a point on one curve"),
        (
            {"by": "land"},
            {"per": "land", "review": True, "require": ["flag_rate <= 0.1", "review_rate <= 0.1"]},
            "not both",
        ),
        ({"fp_cost": 1, "fn_cost": 5}, {"rank_by": "expected_cost"}, "a cost that is a column"),
        (
            {"fn_cost": "amount", "lower_is_positive": True},
            {"rank_by": "expected_cost"},
            "one minus the score",
        ),
        (
            {"fp_cost": 1, "fn_cost": payments().amount * payments().y},
            {"rank_by": "expected_cost"},
            "only once the label",
        ),
    ],
)
def test_a_bad_combination_is_refused_with_its_cause(given, asked, cause):
    with pytest.raises(cutline.InputError, match=cause):
        evaluated(**given).choose(**asked)


def test_a_limit_that_is_too_tight_is_refused_with_one_that_works():
    with pytest.raises(cutline.NoThresholdError) as refusal:
        evaluated().choose(
            require=["precision >= 0.97", "npv >= 0.99", "review_rate <= 0.01"], review=True
        )
    (level,) = refusal.value.details["best_levels"]
    assert evaluated().choose(require=["precision >= 0.97", "npv >= 0.99", level], review=True)
    with pytest.raises(cutline.NoThresholdError) as refusal:
        evaluated(time="day").choose(require="recall >= 0.8", capacity=10)
    assert evaluated(time="day").choose(
        require="recall >= 0.8", capacity=refusal.value.details["needed"]
    )


def test_a_capacity_is_checked_by_its_own_period():
    def weeks(size):
        return payments(size=size).assign(
            day=lambda t: t.day + pd.to_timedelta(t.index % 3 * 28, "D")
        )

    rule = evaluated(weeks(6000), time="day:week").choose(capacity=100).rule
    busier = weeks(18_000).rename(columns={"day": "when"})
    assert cutline.check(cutline.evaluate(data=busier, rule=rule, time="when")).status == "failed"
    for time in ("when:day", busier.when):
        with pytest.raises(cutline.InputError, match="for each week"):
            cutline.evaluate(data=busier, rule=rule, time=time)


def test_a_capacity_with_no_guarantee_passes_on_the_rows_that_chose_it():
    choice = evaluated(time="day").choose(capacity=13, guarantee=False)
    (check,) = cutline.check(evaluated(rule=choice.rule), guarantee=False).to_dict()["checks"]
    table = payments()
    assert (check["status"], check["value"]) == (
        "passed",
        (table.p >= choice.threshold).groupby(table.day).sum().max(),
    )


def test_a_group_under_a_new_name_is_still_checked():
    rule = evaluated(payments(weak=1.5), by="land").choose(require="recall >= 0.8", per="land").rule
    later = payments(1, weak=1.5).replace({"BR": "BRA"})
    result = cutline.check(cutline.evaluate(data=later, rule=rule))
    failed = [each["slice"] for each in result.to_dict()["checks"] if each["status"] == "failed"]
    assert [key for key in failed if key] == [{"land": "BRA"}]
    printed = " ".join(result.summary().split())
    assert 'in "BRA" and "IS"' in printed
    assert "not tested within groups" in printed


def test_a_zone_may_pass_nothing():
    labels, grades = (
        np.repeat([1, 0, 1, 0], [20, 60, 40, 2]),
        np.repeat([1, 1, 2, 2], [20, 60, 40, 2]),
    )
    choice = cutline.evaluate(labels, grades).choose(
        require=["recall >= 0.9", "specificity >= 0.8"], review=True
    )
    assert (choice.threshold, choice.review_threshold) == (2, -math.inf)
    assert choice.to_dict()["observed"]["undefined"]["npv"] == "none_passed"


def test_too_few_rows_for_an_accuracy_say_the_most_that_they_can_show():
    evaluation = evaluated(payments(size=300))
    with pytest.raises(cutline.NoThresholdError, match="every row reviewed") as refusal:
        evaluation.choose(require="accuracy >= 0.999", review=True)
    (level,) = refusal.value.details["best_levels"]
    assert float(level.split()[-1]) == pytest.approx(0.04 ** (1 / 300), abs=1e-4)
    assert evaluation.choose(require=level, review=True)


def test_an_infinite_score_in_a_group_that_must_flag_nothing_names_the_group():
    table = payments(weak=0.5)
    table.loc[table.land.eq("BR").idxmax(), "p"] = math.inf
    with pytest.raises(cutline.NoThresholdError, match="land=BR"):
        evaluated(table, by="land").choose(require=BOTH[0], per="land")


def test_a_table_of_zones_adds_up_weights_as_a_confusion_matrix_does():
    labels, scores = [1, 0, 1, 0, 1, 0], [0.9, 0.8, 0.5, 0.4, 0.2, 0.1]
    rule = cutline.Rule(0.7, review_threshold=0.3)
    result = cutline.evaluate(labels, scores, weights=[10, 20, 30, 40, 50, 60], rule=rule)
    assert list(result.zones["rows"]) == [2, 2, 2]
    lines = [line.split()[:3] for line in result.summary().splitlines()]
    for zone in (["flag", "30", "10"], ["review", "70", "30"], ["pass", "110", "50"]):
        assert zone in lines
