"""The clinical style, digits and interval methods."""

import re

import numpy as np
import pytest
from korean import plot_text, visible_text
from matplotlib.figure import Figure
from scipy.stats import binomtest

import cutline
from cutline.metrics.catalogue import CATALOGUE
from cutline.render.figure_cells import p_value
from cutline.text.names import is_ratio, is_share
from cutline.text.presentation import Presentation, presenting

RANDOM = np.random.default_rng(0)
SICK, SITE = RANDOM.random(600) < 0.3, RANDOM.choice(["A", "B"], 600)
RISK, OLD = (1 / (1 + np.exp(1 - gap * SICK + RANDOM.normal(size=600))) for gap in (2, 1))
TABLE = cutline.from_counts(tp=90, fp=20, fn=10, tn=180)


def clinical(result, **options):
    return " ".join(result.summary(style="clinical", **options).split())


def cell(hits, among, method="wilson"):
    low, high = binomtest(int(hits), int(among)).proportion_ci(method=method)
    return f"{hits / among:.1%} ({100 * low:.1f} to {100 * high:.1f}), {hits}/{among}"


def test_a_figure_is_written_as_a_paper_writes_it():
    assert "Sensitivity 90.0% (82.6 to 94.5), 90/100" in clinical(TABLE)
    assert "Positive 90 20 110 Negative 10 180 190 Total 100 200 300" in clinical(TABLE)
    assert "민감도 90.0% (82.6~94.5), 90/100" in clinical(TABLE, lang="ko")
    assert "90% (83 to 94), 90/100" in clinical(TABLE, digits=0)
    assert "9.00 (5.91 to 13.71)" in clinical(TABLE, digits=0)
    assert "0.90  [0.83, 0.94]" in TABLE.summary(digits=2)
    assert "0.9000  [0.8256, 0.9448]" in TABLE.summary()  # nothing lingers


def test_rounding_does_not_pass_for_perfection_or_significance():
    nearly = cutline.from_counts(tp=2499, fp=1, fn=1, tn=999_999)
    assert "Sensitivity 99.96% (99.8 to 99.99), 2,499/2,500" in clinical(nearly)
    assert "Specificity 99.9999% (" in clinical(nearly)
    assert "Sensitivity 100.0% (88.6 to 100.0)" in clinical(
        cutline.from_counts(tp=30, fp=1, fn=0, tn=9)
    )
    assert "0.9996  [0.998, 0.9999]" in nearly.summary(digits=2)
    with presenting(Presentation("clinical", 1)):
        assert [p_value(p, "en") for p in (0.0004, 0.0496, 0.05)] == ["<0.001", "0.0496", "0.050"]


def test_a_fraction_is_given_only_where_the_figure_is_one():
    stated = clinical(cutline.evaluate(SICK, RISK, prevalence=0.02, by=SITE))
    assert {int(n) for n in re.findall(r"\d/(\d+)", stated)} == {
        ((kind == SICK) & np.isin(SITE, sites)).sum()
        for kind in (0, 1)
        for sites in ("A", "B", ["A", "B"])
    }
    partly = np.where((RISK > 0.4) | (RANDOM.random(600) < 0.5), SICK, np.nan)
    for result in (
        cutline.evaluate(SICK, RISK, weights=1 + OLD, by=SITE),
        cutline.evaluate(partly, RISK, partly_labelled=True),
    ):
        assert not re.search(r"\d/\d|n/N", clinical(result))
    counted = cutline.evaluate(SICK, RISK, counts=np.full(600, 3))
    assert cell(3 * (RISK[SICK] >= 0.5).sum(), 3 * SICK.sum()) in clinical(counted)


def test_a_review_zone_is_an_indeterminate_row():
    rule = cutline.Rule(0.7, positive=True, negative=False, review_threshold=0.3)
    text = clinical(cutline.evaluate(SICK, RISK, rule=rule), interval="exact")
    between = SICK[(RISK >= 0.3) & (RISK < 0.7)]
    assert f"Indeterminate {between.sum()} {(~between).sum()} {len(between)}" in text
    assert cell(SICK[RISK >= 0.7].sum(), (RISK >= 0.7).sum(), "exact") in text
    assert cell((~SICK[RISK < 0.3]).sum(), (RISK < 0.3).sum(), "exact") in text


def test_an_exact_interval_reaches_each_table_and_is_named(tmp_path):
    evaluation = cutline.evaluate(SICK, RISK, by=SITE)
    whole, in_a = (
        cell((RISK[of] >= 0.5).sum(), of.sum(), "exact") for of in (SICK, SICK & (SITE == "A"))
    )
    choice = evaluation.choose("youden")
    page = evaluation.report(tmp_path / "page.html", style="clinical", interval="exact")
    for text, cells in (
        (clinical(evaluation, interval="exact"), [whole, in_a]),
        (" ".join(visible_text(page.read_text("utf-8")).split()), [whole, in_a]),
        (clinical(cutline.compare(SICK, {"a": RISK, "b": OLD}), interval="exact"), [whole]),
        (
            clinical(evaluation.sweep([0.5], "tpr", intervals=True), interval="exact"),
            whole.split(",")[:1],
        ),
        (clinical(choice, interval="exact"), [cell(choice.observed["tp"], SICK.sum(), "exact")]),
        (evaluation.methods(style="clinical", interval="exact"), []),
    ):
        assert [each for each in cells if each not in text] == []
        assert "Clopper and Pearson's exact method for sensitivity" in text
        assert not re.search(r"[Rr]ecall|(?<!verage )[Pp]recision", text)
    assert "Calibration" not in evaluation.methods()  # only the report assesses it
    assert "Wilson's score method for accuracy, precision, recall" in evaluation.methods()


def test_delong_is_that_of_proc(cli, shared, monkeypatch):
    rows = [
        "evaluate",
        shared / "data/asah.csv",
        "--label=outcome",
        "--score=s100b",
        "--positive=Poor",
    ]
    printed = cli(*rows, "--style=clinical", "--interval=delong", "--digits=4")[1]
    assert "0.7314 (0.6301 to 0.8326)" in printed
    assert "DeLong's method for AUC" in printed
    monkeypatch.setattr(
        "cutline.render.plots.plot_files.save_picture", lambda made, *_: print(made)
    )
    drawn = cli("plot", "roc", *rows[1:], "--style=clinical", "--interval=delong")[1]
    assert "AUC 0.731 (0.630 to 0.833)" in drawn
    assert "1 - Specificity" in drawn


@pytest.mark.parametrize("design", ["weights", "cluster", "time", "strata"])
def test_exact_is_refused_where_rows_are_not_binomial(design):
    with pytest.raises(cutline.InputError, match=f"not so with {design}="):
        cutline.evaluate(SICK, RISK, **{design: np.arange(600) % 20 + 1}).summary(interval="exact")


def test_exact_is_not_claimed_for_predictive_values_at_a_stated_prevalence():
    found = cutline.evaluate(SICK, RISK, prevalence=0.02, by=SITE).to_dict(interval="exact")
    for metrics in (found["metrics"], found["slices"][0]["metrics"]):
        assert metrics["recall"]["method"] == "exact" != metrics["precision"]["method"]


def test_what_has_no_effect_is_refused(cli):
    for refused, cause in (
        (lambda: TABLE.summary(interval="delong"), "delong has no effect"),
        (lambda: TABLE.summary(interval="exact,wilson"), "Give one of them"),
        (lambda: TABLE.summary(interval="exakt"), "exact"),
        (lambda: TABLE.summary(style="clinic"), "clinical"),
        (lambda: TABLE.summary(digits=-1), "from 0 to 12"),
        (lambda: cutline.check(TABLE, "recall > 0.5").summary(interval="exact"), "no effect"),
        (lambda: cutline.evaluate(np.eye(3), np.eye(3)).summary(style="clinical"), "no form"),
    ):
        with pytest.raises(cutline.InputError, match=cause):
            refused()
    assert cli("metrics", "--style", "clinical")[0] == cli("metrics", "--digits", 2)[0] == 2
    assert (
        "keeps every digit"
        in cli("table", "--tp=1", "--fp=1", "--fn=1", "--tn=1", "--json", "--digits=2")[2]
    )


def test_plots_and_findings_speak_clinically():
    evaluation = cutline.evaluate(SICK, np.where(SITE == "A", RISK, RISK / 3), by=SITE)
    assert re.search(r"sensitivity is \d+\.\d% against \d+\.\d% elsewhere", clinical(evaluation))
    for kind in ("roc", "pr", "thresholds", "slices"):
        text = plot_text(evaluation.plot(kind, Figure().add_subplot(), style="clinical"))
        assert "Sensitivity" in text
        assert not re.search("[Rr]ecall|[Pp]recision", text)


def test_the_kinds_of_figure_are_those_of_the_catalogue():
    for metric in CATALOGUE:
        is_proportion = bool(getattr(metric, "share", None)) or metric.name == "balanced_accuracy"
        assert is_share(metric.name) == is_proportion
        assert is_ratio(metric.name) == getattr(metric, "is_ratio", False)


def test_a_half_is_rounded_up_as_in_a_spreadsheet():
    assert "Sensitivity 81.3% (" in clinical(cutline.from_counts(tp=13, fp=1, fn=3, tn=15))
    eighths = clinical(cutline.from_counts(tp=5, fp=7, fn=3, tn=1), digits=0)
    assert ("Sensitivity 63% (" in eighths, "Specificity 13% (" in eighths) == (True, True)
    assert "Sensitivity 99.95% (" in clinical(cutline.from_counts(tp=1999, fp=1, fn=1, tn=15))


def test_a_grey_zone_has_no_odds_ratio_that_belies_its_likelihood_ratios():
    require = "sensitivity >= 0.9, specificity >= 0.9"
    choice = cutline.evaluate(SICK, RISK).choose(require=require, review=True)
    for result in (choice, cutline.evaluate(SICK, RISK, rule=choice.rule)):
        assert "Positive likelihood ratio" in clinical(result)
        assert "odds ratio" not in clinical(result)
    assert "(To rule out) In 95%" in clinical(choice)


def test_a_finding_is_not_about_a_figure_that_is_not_shown():
    result = cutline.evaluate(SICK, np.where(np.arange(600) == SICK.argmax(), 0, RISK))
    assert "[infinite_log_loss]" in result.summary()
    assert "[infinite_log_loss]" not in clinical(result)
    assert "[infinite_log_loss]" in clinical(result.showing("log_loss"))


def test_tests_are_named_and_quoted_as_in_a_paper():
    text = clinical(cutline.compare(SICK, {"new": RISK, "old": OLD}))
    assert [each for each in ("paired DeLong", "McNemar", ", p < 0.001)") if each not in text] == []
    assert re.search(r", p = 0\.\d{3} \(DeLong", clinical(cutline.evaluate(SICK, RISK, by=SITE)))


def test_the_picture_of_counts_has_the_tests_results_and_the_digits_asked_for():
    axes = TABLE.plot("confusion", style="clinical", digits=2)
    assert [each.get_text() for each in axes.get_xticklabels()] == ["Negative", "Positive"]
    assert "180\n90.00%" in [each.get_text() for each in axes.texts]


def test_an_empty_title_leaves_a_bare_figure():
    result = cutline.evaluate(SICK, np.where(np.arange(600) < 7, np.nan, RISK), drop_missing=True)
    for title, notes in ((None, 1), ("Mine", 1), ("", 0)):
        texts = result.plot("roc", title=title).texts
        assert sum("left out" in each.get_text() for each in texts) == notes


def test_a_plan_speaks_of_percentages_and_participants():
    study = cutline.plan(sensitivity=0.9, width=0.1, prevalence=0.2)
    for told in ("sensitivity to be 90%.", "no wider than 10 pp.", "Participants needed"):
        assert told in clinical(study)
    assert "폭이 10%p 이하" in clinical(study, lang="ko")
    assert "sensitivity to be 0.9." in study.protocol
