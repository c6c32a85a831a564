"""What a calibration says where the scores or the rows are awkward."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binom

import cutline
from cutline import InputError

RNG = np.random.default_rng(8)
X = RNG.normal(-1.5, 1.3, 1000)
P, Y = expit(X), RNG.random(1000) < expit(X)


def found(result):
    return {each.code: each for each in result.findings}


def test_healthy_probabilities_have_no_finding():
    assert not cutline.evaluate(Y, P).calibration().findings


def test_the_command_ends_on_its_findings_and_does_not_send_its_reader_to_itself(cli, tmp_path):
    pd.DataFrame({"y": Y, "p": P**0.3}).to_csv(path := tmp_path / "t.csv", index=False)
    for lang, advice in (("en", "cutline calibration"), ("ko", "calibration 명령")):
        asked = (path, "--label", "y", "--score", "p", "--lang", lang)
        printed = cli("calibration", *asked)[1]
        assert printed.rstrip().endswith("[miscalibrated]")
        assert advice not in " ".join(printed.split())
        assert advice in " ".join(cli("evaluate", *asked)[1].split())


def test_few_events_are_noted_for_one_model_and_once_for_several():
    rows = Y[:40], P[:40]
    assert found(cutline.evaluate(*rows).calibration())["few_positives"].values["rows"] == sum(
        Y[:40]
    )
    both = cutline.compare(Y[:40], {"a": P[:40], "b": P[:40] ** 1.1}).calibration()
    assert [each.code for each in both.findings].count("few_positives") == 1


@pytest.mark.parametrize("rows", [20, 200])
def test_no_events_are_miscalibration_once_many_were_expected(rows):
    scores = np.resize([0.099, 0.101], rows)
    codes = found(cutline.evaluate(np.zeros(rows, int), scores).calibration())
    assert ("miscalibrated" in codes) == (2 * binom.pmf(0, rows, 0.1) < 0.001)
    assert next(iter(codes)) == "one_class"


def test_events_at_a_risk_of_zero_are_counted():
    rounded = P.round(1)
    wrong = np.sum(Y & (rounded == 0)) + np.sum(~Y & (rounded == 1))
    fit = cutline.evaluate(Y, rounded).calibration()
    assert found(fit)["certain_and_wrong"].values["rows"] == wrong > 0


def test_hard_predictions_are_not_said_to_part_the_classes():
    printed = cutline.evaluate(Y, (P > 0.3) * 1.0).calibration().summary()
    assert "only scores of 0 or 1" in printed
    assert "do not overlap" not in printed


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    ("scores", "said"),
    [
        (np.linspace(0.5, 88, 1000), "from 0.5 to 88. If they are percentages"),
        (np.arange(1000) % 101, "from 0 to 100. If they are percentages"),
        (X, "If they are log-odds"),
        (np.r_[-9, 999, 0, 1, P[4:]], "from -9 to 999. Rows outside that: 2 of 1,000"),
        (np.r_[np.inf, P[1:]], "Rows outside that: 1 of 1,000"),
    ],
)
def test_a_refusal_of_other_scores_names_their_range_and_the_fix(scores, said, lower):
    with pytest.raises(InputError, match=said):
        cutline.evaluate(Y, scores, lower_is_positive=lower).calibration()


def test_grades_are_listed_by_risk():
    risks = {"A": 0.01, "AA": 0.005, "AAA": 0.001, "B": 0.2, "BB": 0.05}
    table = pd.DataFrame({"y": Y, "grade": np.resize(list(risks), 1000)})
    table["p"] = table.grade.map(risks)
    grades = cutline.evaluate("y", "p", data=table, by="grade").calibration().slices
    assert list(grades) == ["AAA", "AA", "A", "BB", "B"]
    assert grades.to_frame().expected.tolist() == pytest.approx([0.2, 1, 2, 10, 40])


def test_the_command_reads_percent_thresholds_and_heeds_folds(cli, tmp_path):
    table = pd.DataFrame({"y": Y, "p": P, "fold": np.arange(1000) % 5})
    table.to_csv(path := tmp_path / "t.csv", index=False)
    asked = ("--label", "y", "--score", "p", "--thresholds", "7.5%,0.2", "--fold", "fold")
    record = json.loads(cli("calibration", path, *asked, "--json")[1])
    flagged = P >= 0.075
    benefit = np.mean(flagged & Y) - np.mean(flagged & ~Y) * 0.075 / 0.925
    assert record["net_benefit"][0]["net_benefit"] == pytest.approx(benefit)
    assert [each["code"] for each in record["findings"]] == ["cross_validated"]


def test_the_advice_for_classes_names_the_options_that_it_needs():
    scores = RNG.dirichlet([1, 1, 1], 900)
    (finding,) = cutline.evaluate(np.arange(900) % 3, scores).calibration().findings
    assert "--one-vs-rest" in finding.next_step


def test_a_figure_of_the_curve_is_refused_as_a_metric_with_its_reason():
    with pytest.raises(InputError, match="ICI is no metric to require"):
        cutline.check(cutline.evaluate(Y, P), "ici <= 0.05")
