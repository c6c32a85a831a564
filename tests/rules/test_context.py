"""A rule remembers the filter, costs, design and columns that it was chosen with."""

import json

import numpy as np
import pytest
from rules.test_rule_kinds import evaluated, payments

import cutline

GIVEN = {
    "where": "land == BR",
    "fp_cost": 2,
    "fn_cost": "amount",
    "cluster": "customer",
    "weights": "w",
}


@pytest.fixture(scope="module")
def rule():
    return evaluated(**GIVEN).choose(require="cost <= 3").rule


def test_new_rows_are_evaluated_as_if_the_options_were_typed_again(rule):
    later = payments(1)
    remembered, typed = (
        cutline.evaluate(data=later, rule=rule),
        evaluated(later, threshold=rule.threshold, **GIVEN),
    )
    assert remembered.rows == (later.land == "BR").sum()
    assert remembered.interval("cost") == typed.interval("cost")
    assert "Only rows where land == BR" in remembered.summary()


def test_what_is_stated_goes_first(rule):
    later = payments(1)
    other = cutline.evaluate(data=later, rule=rule, where="land == KR", fp_cost=9)
    typed = evaluated(
        later, threshold=rule.threshold, **GIVEN | {"where": "land == KR", "fp_cost": 9}
    )
    assert other["cost"] == typed["cost"]
    both = cutline.evaluate(data=later, rule=rule, where="w >= 2")
    assert both.rows == ((later.land == "BR") & (later.w >= 2)).sum()


def test_a_column_that_is_absent_is_said_and_takes_all_the_costs_with_it(rule):
    later = cutline.evaluate(data=payments(1)[["y", "p", "customer"]], rule=rule)
    assert later.rows == 6000
    assert "cost" not in later
    assert later.to_dict()["rule"]["absent"].keys() == {"where", "weights", "fp_cost", "fn_cost"}
    assert "lack" in later.summary()
    table = payments(1)
    assert cutline.evaluate(table.y, table.p, rule=rule)["recall"] == later["recall"]


def test_a_condition_on_dates_does_not_bind():
    rule = evaluated(where="day < 2026-03-10").choose().rule
    assert cutline.evaluate(data=payments(1), rule=rule).rows == 6000


def test_an_error_that_the_context_caused_says_how_to_forget_it(rule):
    later = payments(1).query("land != 'BR'")
    with pytest.raises(cutline.InputError, match="--forget where"):
        cutline.evaluate(data=later, rule=rule)
    assert cutline.evaluate(data=later, rule=rule.without("where")).rows == len(later)
    one_day = payments(1).assign(day=np.datetime64("2026-05-01"))
    with pytest.raises(cutline.InputError, match="--forget time"):
        cutline.evaluate(data=one_day, rule=evaluated(time="day:day").choose().rule)


def test_the_command_line_checks_a_cost_with_nothing_retyped(rule, cli, tmp_path):
    rows, saved = tmp_path / "later.csv", tmp_path / "rule.json"
    payments(1).to_csv(rows, index=False)
    rule.save(saved)
    status, printed, _ = cli("check", rows, "--rule", saved, "--json")
    (check,) = json.loads(printed)["checks"]
    assert (status, check["requirement"]) == (0, "cost <= 3")
    assert check["value"] == pytest.approx(
        evaluated(payments(1), threshold=rule.threshold, **GIVEN)["cost"]
    )
    _, printed, _ = cli("evaluate", rows, "--rule", saved, "--forget", "where,costs", "--json")
    assert (json.loads(printed)["rows"], "cost" in json.loads(printed)["metrics"]) == (6000, False)
    assert "does not remember" in cli("evaluate", rows, "--rule", saved, "--forget", "time")[2]
    assert "--rule" in cli("evaluate", rows, "--label", "y", "--score", "p", "--forget", "where")[2]


def test_a_rule_for_groups_needs_them_beside_arrays():
    table, rule = payments(), evaluated(by="land").choose(per="land").rule
    with pytest.raises(cutline.InputError, match="by="):
        cutline.evaluate(table.y, table.p, rule=rule)
    found = cutline.evaluate(table.y, table.p, rule=rule, by=table.land.to_numpy())
    assert found.confusion == cutline.evaluate(data=table, rule=rule).confusion
