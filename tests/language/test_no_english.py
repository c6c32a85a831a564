"""With Korean set, no result shows English in any of its forms."""

import re
from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd
import pytest
from korean import english_in, non_numbers_in, plot_text, visible_text
from matplotlib.figure import Figure

import cutline
from cutline.analyses.metric_list.metric_list import MetricList
from cutline.analyses.report.plot_kinds import KINDS
from cutline.metrics.catalogue import NAMED
from cutline.render.blocks import Grid, Note, Text
from cutline.render.table_notes import interval_notes
from cutline.render.terminal import to_text
from cutline.text.presentation import Presentation

GRADES = ["상", "중", "하"]
DESIGN = {"weights": "무게", "cluster": "고객", "time": "날짜"}
COSTS = {"fp_cost": 1, "fn_cost": "금액", "tp_cost": -2}
ZONE = ["precision >= 0.6", "npv >= 0.9"]


@pytest.fixture(autouse=True)
def _in_korean(_in_english):
    cutline.set_language("ko")


@cache
def table(size=500):
    rng = np.random.default_rng(0)
    is_fraud, grade = rng.random(size) < 0.3, rng.integers(0, 3, size)
    region = rng.choice(["서울", "부산", "제주"], size, p=[0.6, 0.38, 0.02])

    def score(strength):
        return 1 / (1 + np.exp(0.5 - strength * (is_fraud - 0.5) - rng.normal(size=size)))

    odds = np.exp(rng.normal(size=(size, 3)) + 1.5 * np.eye(3)[grade] - [0, 0, 2])
    columns = {
        "정답": np.where(is_fraud, "사기", "정상"),
        "점수": score(np.where(region == "부산", 0.5, 3)),
        "옛점수": score(1.5),
        "새점수": score(4),
        "원점수": 20 * score(2) - 5,
        "빈점수": np.where(is_fraud & (rng.random(size) < 0.2), np.nan, score(3)),
        "상수": 0.9,
        "판정": np.where(score(3) > 0.5, "사기", "정상"),
        "지역": np.where(rng.random(size) < 0.03, None, region),
        "나이": rng.uniform(20, 80, size).round(1),
        "고객": rng.integers(0, 200, size),
        "날짜": pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(size) // 4, "D"),
        "층": rng.choice(["가", "나"], size),
        "무게": rng.uniform(1, 3, size),
        "건수": rng.integers(1, 4, size),
        "금액": rng.lognormal(2, 1, size),
        "등급": np.take(GRADES, grade),
        "예측등급": np.take(GRADES, odds.argmax(1)),
    }
    return pd.DataFrame(columns | dict(zip(GRADES, odds.T / odds.sum(1), strict=True)))


def binary(scores="점수", **options):
    return cutline.evaluate("정답", scores, data=table(), positive="사기", **options)


def compared(scores=("점수", "옛점수"), **options):
    return cutline.compare("정답", list(scores), data=table(), positive="사기", **options)


def classes(**options):
    return cutline.evaluate("등급", GRADES, data=table(), classes=GRADES, **options)


def chosen(**options):
    return binary(**options).choose(require=["precision >= 0.5", "lr_positive >= 1.5"])


def with_zone():
    evaluation = binary("새점수", time="날짜:week", **COSTS)
    return evaluation.choose(review=True, review_cost=1, capacity=20)


def on_expected_cost():
    return binary(time="날짜:week", **COSTS).choose(capacity=20, rank_by="expected_cost")


def raw():
    return table()[["정답", "새점수", "빈점수", "지역", "나이", "날짜", "상수", "금액", "등급"]]


@cache
def trained(target="정답"):
    binary_only = {"positive": "사기", "require": "recall >= 0.6"}
    options = binary_only if target == "정답" else {"resample": "under"}
    return cutline.train(raw(), target, progress=False, **options)


COUNTED = "lr_positive,f2,g_mean,diagnostic_odds_ratio,false_omission_rate"
RESULTS = {
    "evaluation": lambda: binary().showing("all"),
    "evaluation with a design": lambda: binary(**DESIGN, **COSTS, prevalence=0.02, by="지역"),
    "evaluation in strata": lambda: binary(strata="층", counts="건수", by=["나이", "층"]),
    "evaluation with dropped rows": lambda: binary("빈점수", drop_missing=True),
    "evaluation with no threshold": lambda: binary("원점수"),
    "evaluation that flags nothing": lambda: binary(threshold=1),
    "two cohorts": lambda: cutline.compare(binary(by="층"), margin=0.1, reference="가"),
    "sites": lambda: cutline.compare(binary(by="지역")),
    "study plan": lambda: cutline.plan(
        sensitivity=0.9, auc=0.8, width=0.3, require="recall >= 0.7", choose=True, prevalence=0.2
    ),
    "evaluation of a constant": lambda: binary("상수"),
    "evaluation of predictions": lambda: binary(None, predicted="판정"),
    "evaluation at points": lambda: binary().showing("recall@precision=0.8,partial_auc"),
    "evaluation of a rule": lambda: binary(rule=chosen().rule),
    "evaluation of arrays": lambda: cutline.evaluate([0, 1, 0, 1], [0.2, 0.7, 0.6, 0.9]),
    "multiclass": lambda: classes().showing("all"),
    "multiclass with a design": lambda: classes(**DESIGN, by="지역"),
    "multiclass of predictions": lambda: cutline.evaluate(
        "등급", predicted="예측등급", data=table()
    ),
    "evaluation of one class": lambda: classes().binary("상"),
    "choice": chosen,
    "choice with a design": lambda: binary(**DESIGN, **COSTS, prevalence=0.1, by="지역").choose(),
    "choice with a review zone": with_zone,
    "choice of groups with a design": lambda: binary(**DESIGN, **COSTS, by="지역").choose(
        require=ZONE, review=True, per="지역", guarantee=False
    ),
    "choice of groups": lambda: binary(by="지역").choose(require="precision >= 0.6", per="지역"),
    "choice on expected cost": on_expected_cost,
    "evaluation of a zone with a design": lambda: binary(rule=with_zone().rule, **DESIGN, by="층"),
    "evaluation on expected cost": lambda: binary(rule=on_expected_cost().rule),
    "evaluation of groups": lambda: binary(rule=result_of("choice of groups").rule),
    "evaluation that reviews everything": lambda: binary(
        rule=cutline.Rule(np.inf, positive="사기", negative="정상", review_threshold=-np.inf)
    ),
    "choice of a named point": lambda: binary().choose("top_left", require="fpr <= 0.4"),
    "check": lambda: cutline.check(binary(by="지역", **COSTS), "recall >= 0.6, roc_auc > 0.6"),
    "check with a baseline": lambda: cutline.check(
        binary(), "f1 >= baseline - 0.1", baseline=binary("옛점수")
    ),
    "check of classes": lambda: cutline.check(classes(), "f1_macro >= 0.4"),
    "comparison": lambda: compared(by="지역"),
    "comparison of three": lambda: compared(("점수", "옛점수", "새점수"), **DESIGN, **COSTS),
    "comparison matched": lambda: compared(match="recall=0.8"),
    "comparison matched on nothing": lambda: compared(match="flag_rate", threshold=1),
    "calibration": lambda: binary("빈점수", drop_missing=True, **DESIGN).calibration(),
    "calibration of a constant": lambda: binary("상수").calibration(),
    "calibration of models": lambda: compared().calibration(),
    "recalibration": lambda: binary(**DESIGN).recalibrate(),
    "isotonic steps": lambda: binary().calibration().isotonic,
    "gains": lambda: binary().gains(),
    "net benefit": lambda: binary().net_benefit([0.1, 0.2]),
    "sweep": lambda: binary(**COSTS).sweep(),
    "sweep with intervals": lambda: binary().sweep([0.3, 2], COUNTED, intervals=True),
    "slices": lambda: binary(by=["지역", "나이"], **DESIGN).slices,
    "rule": lambda: chosen().rule,
    "rule that flags nothing": lambda: cutline.Rule(np.inf, positive="사기", negative="정상"),
    "check that flags everything": lambda: cutline.check(binary(threshold=-np.inf), "recall > 0.5"),
    "profile": lambda: cutline.describe(raw(), "정답", positive="사기"),
    "training": trained,
    "training of classes": lambda: trained("등급"),
    "model": lambda: trained().model,
    "class counts": lambda: trained("등급").class_counts,
    "leaderboard": lambda: trained().leaderboard,
    "leaderboard of classes": lambda: trained("등급").leaderboard,
    "importance": lambda: trained().importance,
}


def own_names(name):
    """A trained model writes a column called "score", which its rule names."""
    return ["score"] if name in ("training", "model") else []


@cache
def result_of(name):
    return RESULTS[name]()


@pytest.mark.parametrize("name", RESULTS)
def test_text_markdown_and_notebook(name):
    result = result_of(name)
    forms = [repr(result), result.to_markdown(), visible_text(result._repr_html_())]
    forms += [repr(each) + str(each) for each in getattr(result, "findings", ())]
    assert english_in("\n".join(forms), own_names(name)) == {}


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("name", RESULTS)
def test_no_sentence_quotes_nan_or_inf(name, lang):
    blocks = result_of(name)._blocks(lang)
    sentences = [part for each in blocks if isinstance(each, Text | Note) for part in each]
    assert non_numbers_in("\n".join(sentences)) == []


@pytest.mark.parametrize(
    "name", [n for n in RESULTS if n not in ("slices", "evaluation in strata")]
)
def test_document_in_the_clinical_style_if_it_has_one(name):
    result = result_of(name)
    asked = Presentation("clinical" if result._has_clinical_form() else "standard")
    with result._presenting(asked, "ko", "document"):
        blocks = result._blocks("ko")
        blocks += [*interval_notes(blocks, "ko"), *result._methods_blocks(blocks, "ko")]
    grids = [each for each in blocks if isinstance(each, Grid)]
    text = to_text([*blocks, *(Text(each.title) for each in grids)])
    assert english_in(text, own_names(name)) == {}
    assert asked.style == "standard" or not re.search("재현율|(?<!평균 )정밀도", text)
    cells = [cell for grid in grids for row in grid.rows for cell in row[1:]]
    numbers = [cell for cell in cells if re.fullmatch(r"[-+<]?\d[\d,]*(\.\d+)?%?", cell)]
    assert [each for each in numbers if type(each) is str] == []  # a workbook would have it as text


ILLUSTRATED = [
    name
    for name in RESULTS
    if name.split()[0] in ("evaluation", "multiclass", "choice", "comparison", "training")
]


@pytest.mark.parametrize("name", [*ILLUSTRATED, "profile"])
def test_report(name, tmp_path):
    page = result_of(name).report(tmp_path / "report.html").read_text(encoding="utf-8")
    assert english_in(visible_text(page), own_names(name)) == {}


@pytest.mark.parametrize(
    "name", [each for each in ILLUSTRATED if "design" in each or " " not in each or "cost" in each]
)
def test_plots(name):
    texts = []
    for kind in KINDS:
        with suppress(cutline.InputError):  # the kind does not apply
            texts.append(plot_text(result_of(name).plot(kind, Figure().add_subplot())))
    assert len(texts) >= 5
    assert english_in("\n".join(texts), own_names(name)) == {}


@pytest.mark.parametrize("column", ["나이", "지역", "빈점수", "정답"])
def test_plots_of_a_profile(column):
    assert english_in(plot_text(result_of("profile").plot(column, Figure().add_subplot()))) == {}


def test_the_list_of_metrics_shows_only_their_names_in_english():
    names = [name for each in NAMED for name in (each.name, *each.aliases)]
    allowed = [*english_in(" ".join(names)), "macro", "micro", "weighted"]
    assert english_in(repr(MetricList()), allowed) == {}


def test_estimates_and_other_parts_of_results():
    plain, designed = binary(), result_of("evaluation with a design")
    parts = [each.interval(name) for each in (plain, designed, classes()) for name in each]
    parts += [plain.interval("recall", "exact"), plain.interval("roc_auc", "delong")]
    parts += [plain.interval("f1", "bootstrap"), plain.interval("recall@precision=0.8")]
    parts += [plain.calibration().slope, plain.calibration().interval("slope", "wald")]
    parts += [binary(threshold=1).interval("precision"), chosen().expected, compared().verdict]
    assert english_in("\n".join(f"{each} {each!r}" for each in parts)) == {}


def test_the_search_for_english_finds_it():
    text = "the data의 179행, paired delong, lr_positive, 65 to 80, --no-guarantee, ROC AUC, F1"
    assert [*english_in(text)] == ["the", "data", "paired", "delong", "lr_positive", "to"]
