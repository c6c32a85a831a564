"""A study's size."""

import json

import pytest
from scipy.stats import binom, binomtest

import cutline

TEST = {"sensitivity": 0.9, "specificity": 0.8, "prevalence": 0.2}


def narrow(trials, truth, width, method):
    """The chance of an interval that is narrow enough, with SciPy's intervals."""
    ends = (binomtest(hits, trials).proportion_ci(method=method) for hits in range(trials + 1))
    return sum(
        binom.pmf(x, trials, truth) for x, (low, high) in enumerate(ends) if high - low <= width
    )


@pytest.mark.parametrize("method", ["wilson", "exact"])
def test_the_chance_of_a_width_is_exact(method):
    plan = cutline.plan(specificity=0.85, width=0.25, interval=method)
    assert (plan.positives, plan.negatives) == (0, plan.rows)
    assert plan.chance == pytest.approx(narrow(plan.rows, 0.85, 0.25, method))
    assert narrow(plan.rows - 1, 0.85, 0.25, method) < 0.8 <= plan.chance


def test_a_cohorts_positives_are_left_to_chance():
    plan = cutline.plan(sensitivity=0.8, width=0.45, prevalence=0.3, rows=40)
    expected = sum(binom.pmf(n, 40, 0.3) * narrow(n, 0.8, 0.45, "wilson") for n in range(1, 30))
    assert plan.chance == pytest.approx(expected, abs=1e-5)


def test_the_power_is_that_of_check_and_more_rows_do_not_lose_it():
    wanted = {"sensitivity": 0.95, "require": "sensitivity >= 0.8"}
    plan = cutline.plan(**wanted)
    rows = plan.rows
    studies = {x: cutline.from_counts(tp=x, fn=rows - x, fp=1, tn=1) for x in range(20, rows + 1)}
    passed = [x for x, study in studies.items() if cutline.check(study, wanted["require"])]
    assert plan.chance == pytest.approx(binom.pmf(passed, rows, 0.95).sum())
    chances = [cutline.plan(**wanted, rows=n).chance for n in range(rows - 1, rows + 20)]
    assert chances[0] < 0.8 <= min(chances[1:])
    assert cutline.plan(sensitivity=0.95, require="fnr <= 0.2").rows == rows


def test_the_textbook_figures(in_r):
    aims = cutline.plan(**TEST, width=0.1).to_dict()["widths"]
    for aim in aims:
        assert 0 <= aim["textbook_rows"]["buderer"] - in_r["buderer"][aim["metric"]] < 1
    # By hand, for an AUC of 0.8 and 50 rows of each class: Q1 is 2/3 and Q2 is 32/45.
    error = ((0.16 + 49 * (2 / 3 + 32 / 45 - 1.28)) / 2500) ** 0.5
    (aim,) = cutline.plan(auc=0.8, rows=100).to_dict()["widths"]
    assert aim["textbook_width"]["hanley_mcneil"] == pytest.approx(2 * 1.959964 * error)


def test_the_largest_size_decides_and_the_reverse_gives_its_width():
    plan = cutline.plan(**TEST, auc=0.9, width=0.1)
    assert plan.rows == plan.to_frame()["rows"].max() == cutline.plan(**TEST, width=0.1).rows
    widths = cutline.plan(**TEST, rows=plan.rows).widths
    assert widths["specificity"] < widths["recall"] == pytest.approx(0.1, abs=1e-3)


def test_choosing_shares_the_risk_and_a_lone_floor_is_soon_granted():
    both = "sensitivity >= 0.8, specificity >= 0.7"
    chosen = cutline.plan(**TEST, require=both, choose=True)
    assert chosen.rows == cutline.plan(**TEST, require=both, confidence=0.975).rows
    alone = cutline.plan(sensitivity=0.9, require="sensitivity >= 0.85", choose=True)
    assert alone.to_dict()["guarantee"]["any_threshold"]["rows"] == 19  # 0.85^19 < 0.05 < 0.85^18


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"width": 0.1}, "--sensitivity"),
        ({"sensitivity": 0.9}, "--width"),
        ({"sensitivity": 90, "width": 0.1}, "sensitivity"),
        ({"sensitivity": 0.9, "width": 1e-6}, "more than 100,000,000"),
        ({"sensitivity": 0.9, "require": "recall >= 0.9"}, "No number of rows"),
        ({"sensitivity": 0.9, "require": "specificity >= 0.7"}, "--specificity"),
        ({"sensitivity": 0.9, "specificity": 0.8, "width": {"ppv": 0.1}}, "--prevalence"),
        ({"sensitivity": 0.9, "width": 0.1, "shape": "binormal"}, "changes nothing"),
        ({"auc": 0.8, "width": 0.1, "interval": "exact"}, "proportion"),
        (TEST | {"width": 0.1, "controls": 2}, "one of them"),
        (TEST | {"require": "f1 >= 0.6", "choose": True}, "--shape binormal"),
        (TEST | {"require": "brier <= 0.1"}, "cannot be planned"),
    ],
)
def test_mistakes_are_named(options, words):
    with pytest.raises(cutline.InputError, match=words):
        cutline.plan(**options)


def test_the_command(cli):
    typed = ["plan", "--sensitivity", "90%", "--width", "0.1", "--prevalence", "0.2"]
    found = json.loads(cli(*typed, "--json")[1])
    assert found == cutline.plan(sensitivity=0.9, width=0.1, prevalence=0.2).to_dict()
    assert f"will enrol {found['rows']} participants" in found["protocol"]
    assert "692 (Buderer 1996)" in cli(*typed)[1]
    assert "연구 대상은" in cli(*typed, "--lang", "ko")[1]


@pytest.mark.parametrize("controls", [1, 2, 3, 1.5, 0.5, 100])
@pytest.mark.parametrize("expected", [{"specificity": 0.8, "sensitivity": 0.95}, {"auc": 0.8}])
def test_a_case_control_study_has_the_ratio_that_was_asked_for(controls, expected):
    study = cutline.plan(**expected, width=0.3, controls=controls)
    assert study.negatives == controls * study.positives
    assert study.chance >= 0.8
