"""What the paragraph on methods must tell a paper's reader."""

import numpy as np
import pytest
from korean import non_numbers_in, visible_text

import cutline
from cutline.analyses.report.methods import methods_paragraph

RNG = np.random.default_rng(1)
LABELS = RNG.random(300) < 0.4
OLD, NEW = (1 / (1 + np.exp(-k * (LABELS - 0.5) - RNG.normal(size=300))) for k in (1, 2))


@pytest.fixture
def methods(tmp_path):
    def paragraph(result, lang="en"):
        page = result.report(tmp_path / "report.html", lang=lang).read_text(encoding="utf-8")
        lines = visible_text(page).splitlines()
        return next(line for line in lines if "random seed" in line or "난수 시드" in line)

    return paragraph


def test_a_comparison_names_its_cutpoints_and_each_metrics_test(methods):
    result = cutline.compare(
        LABELS, {"old": OLD, "new": NEW}, threshold=[0.4, 0.6], metrics="roc_auc,recall,f1"
    )
    for told in (
        "old >= 0.4 and new >= 0.6",
        "treated as fixed",
        "at the 5% level, with ROC AUC as the primary metric",
        "DeLong's paired test for ROC AUC;",
        "McNemar's exact test (with a paired Bayesian bootstrap interval) for recall;",
        "a paired Bayesian bootstrap for F1.",
    ):
        assert told in methods(result)
    for told in ("old >= 0.4, new >= 0.6", "ROC AUC에는 들롱의 대응 검정", "재현율에는 맥니마"):
        assert told in methods(result, "ko")


@pytest.mark.parametrize(
    ("match", "told"),
    [
        ("recall=0.8", "where recall just reached 0.8"),
        ("fpr=0.1", "where false positive rate stayed just within 0.1"),
        ("flag_rate", f"to match its flag rate of {np.mean(OLD >= 0.5):.3f}"),
    ],
)
def test_a_matched_comparison_says_how(methods, match, told):
    result = cutline.compare(LABELS, {"old": OLD, "new": NEW}, match=match)
    paragraph = methods(result)
    assert told in paragraph
    assert f"new >= {result['new'].threshold}" in paragraph
    assert "treated as fixed" not in paragraph


def test_a_cutpoint_that_flags_nothing_is_put_in_words(methods):
    result = cutline.compare(LABELS, {"old": OLD, "new": NEW}, match="flag_rate", threshold=1)
    assert '"new", no finite score was called positive' in methods(result)
    assert non_numbers_in(methods(result) + repr(result)) == []


def test_a_choice_states_its_goal_and_requirements_in_words(methods):
    evaluation = cutline.evaluate(LABELS, NEW, fp_cost=1200, fn_cost=0, tp_cost=-10_900)
    paragraph = methods(evaluation.choose("top_left", require="lr_positive >= 2, fpr <= 0.3"))
    assert "closest to the ROC curve's top-left corner" in paragraph
    assert "positive likelihood ratio >= 2 and false positive rate <= 0.3" in paragraph
    assert "a true positive gained 10,900 and a false positive cost 1,200." in paragraph


def test_a_result_can_give_its_own_account_of_the_data_and_the_threshold():
    evaluation = cutline.evaluate(LABELS, NEW)
    content = evaluation._report_content("en")._replace(about_data=["Split."], how_set=["Tuned."])
    paragraph = methods_paragraph(content, [], evaluation._scorecard.setting, "en")
    assert paragraph.startswith("Split. The positive class")
    assert "score >= 0.5. Tuned. " in paragraph


@pytest.mark.parametrize(("lang", "told"), [("en", "No threshold was set"), ("ko", "미리 정하지")])
def test_a_missing_threshold_is_told_once_and_only_beside_counts(methods, lang, told):
    result = cutline.compare(LABELS, {"old": 9 * OLD, "new": 9 * NEW})
    assert told not in result.methods(lang, style="clinical")
    assert told not in cutline.evaluate(LABELS, 9 * OLD).methods(lang)
    assert methods(result, lang).count(told) == 1


def test_subgroups_name_their_test_and_any_other_interval():
    groups = np.arange(300) < 100
    told = cutline.evaluate(LABELS, NEW, by=groups).methods()
    assert "DeLong's unpaired test" in told
    assert "largest gap between subgroups used Newcombe's" in told
    assert "other estimates" not in told
    assert "unpaired" not in cutline.evaluate(LABELS, NEW, by=np.arange(300) % 3).methods()
    perfect = cutline.evaluate(LABELS, np.where(groups, 0.1 + 0.8 * LABELS, NEW), by=groups)
    told = perfect.methods(style="clinical")
    assert "logit scale for AUC;" in told
    assert "Newcombe's score method for other estimates of AUC" in told
