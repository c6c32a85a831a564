"""Mistakes in asking for a comparison of cohorts or sites."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "not_evaluations": (
        "Cohorts are compared from what cutline.evaluate gave for each: compare(first, second), or a list or dict of evaluations.",
        "코호트는 각각의 cutline.evaluate 결과로 비교합니다. compare(first, second)처럼 쓰거나 평가 결과의 list 또는 dict를 전달하세요.",
    ),
    "no_slices": (
        "One evaluation has nothing to be compared with. Give a second one, or evaluate with by= (--by) and the column of cohorts.",
        "평가 결과가 하나뿐이어서 비교할 대상이 없습니다. 하나를 더 주거나, by= (--by)에 코호트 열을 지정해 평가하세요.",
    ),
    "one_cohort": (
        "A comparison takes two or more cohorts, and there is only: {names:listing}.",
        "비교하려면 코호트가 둘 이상 필요합니다. 현재 코호트: {names:listing}.",
    ),
    "other_classes": (
        "The cohorts do not have the same classes. Evaluate each with the same classes= (--classes), or with one positive class.",
        "코호트마다 클래스가 다릅니다. 같은 classes= (--classes) 또는 하나의 양성 클래스로 각각 평가하세요.",
    ),
    "two_levels": (
        "The evaluations have different confidence levels ({levels:listing}). Say which to use with confidence=.",
        "평가 결과의 신뢰수준이 서로 다릅니다({levels:listing}). 사용할 값을 confidence=로 지정하세요.",
    ),
    "no_shared_metric": (
        "No metric applies to every cohort. Give a threshold to those that have only scores.",
        "모든 코호트에 적용되는 지표가 없습니다. 점수만 있는 코호트에 임계값을 지정하세요.",
    ),
    "in_cohort": ('In "{name}": {reason}', '"{name}" 코호트: {reason}'),
    "no_direction": (
        "A margin needs a metric that has a better direction, such as roc_auc or recall. Name one first.",
        "한계에는 roc_auc, recall처럼 좋은 방향이 정해진 지표가 필요합니다. 그런 지표를 먼저 지정하세요.",
    ),
    "wide_margin": (
        "A margin of {margin:exact} spans the whole range of {metric:metric_name}. For five points, write 0.05 (or 5% in a shell).",
        "한계 {margin:exact}: {metric:metric_name}의 전체 범위 이상입니다. 5%포인트라면 0.05(셸에서는 5%)로 쓰세요.",
    ),
    "needs_reference": (
        "A margin needs to know which cohort the other must come close to. Add reference= (--reference) with one of: {names:listing}.",
        "한계를 적용하려면 기준 코호트가 필요합니다. reference= (--reference)에 다음 중 하나를 지정하세요: {names:listing}.",
    ),
    "for_models": (
        "{option} is for models on the same rows. For cohorts, name a metric such as recall@specificity=0.9.",
        "{option} 옵션은 같은 행의 모델을 비교할 때 씁니다. 코호트에는 recall@specificity=0.9 같은 지표를 지정하세요.",
    ),
    "for_two_cohorts": (
        "{option} is for two cohorts, and there are more. Compare two of them, or leave it out.",
        "{option} 옵션은 코호트가 둘일 때만 씁니다. 둘만 비교하거나 이 옵션을 빼세요.",
    ),
    "same_rows": (
        '"{a}" and "{b}" seem to be the same rows, so they cannot be compared as separate cohorts. Add paired=True (--paired) if they are, or paired=False (--no-paired) if they are not.',
        '두 코호트("{a}", "{b}")는 같은 행으로 보여 별개의 코호트로 비교할 수 없습니다. 같은 행이면 paired=True (--paired)를, 아니면 paired=False (--no-paired)를 추가하세요.',
    ),
    "shared_rows": (
        '"{a}" and "{b}" seem to share rows: at least {shared:count} have the same label and the very same score in both. Keep each row in one cohort, or add paired=False (--no-paired) if they are separate.',
        '두 코호트("{a}", "{b}")에 겹치는 행이 있는 것 같습니다. 적어도 {shared:count}행의 레이블과 점수가 완전히 같습니다. 각 행을 한 코호트에만 남기거나, 서로 다른 행이면 paired=False (--no-paired)를 추가하세요.',
    ),
    "shared_clusters": (
        "The cohorts are not independent: they have clusters in common ({shared:count}). Keep each cluster in one cohort, or add paired=False (--no-paired) if they only share names.",
        "코호트가 서로 독립이 아닙니다. 공통 군집이 {shared:count}개 있습니다. 각 군집을 한 코호트에만 남기거나, 이름만 같다면 paired=False (--no-paired)를 추가하세요.",
    ),
    "shared_periods": (
        "The cohorts have periods of time= (--time) in common ({shared:count}), which may move them together. Add paired=False (--no-paired) if each has its own ups and downs.",
        "코호트에 공통된 time= (--time) 기간이 {shared:count}개 있어 함께 변동할 수 있습니다. 코호트마다 따로 변동한다면 paired=False (--no-paired)를 추가하세요.",
    ),
    "not_paired": (
        "paired=True (--paired) needs the same rows in the same order and in memory, with the same labels, design and costs. These differ, so sort both alike or compare them as cohorts.",
        "paired=True (--paired)는 메모리에 있는 같은 행이 같은 순서여야 하고 레이블, 표본 설계, 비용도 같아야 합니다. 같은 순서로 정렬하거나 별개의 코호트로 비교하세요.",
    ),
    "cannot_pair": (
        "Evaluations can be paired only for two classes, with every row labelled and none reviewed. Pass the score columns to compare instead.",
        "평가 결과의 대응 비교는 클래스가 둘이고 모든 행에 레이블이 있으며 검토 구간이 없을 때만 가능합니다. 대신 점수 열을 compare에 전달하세요.",
    ),
    "pictures_of_two_classes": (
        "Plots and reports of cohorts are for two classes. Print the result, or evaluate one class against the rest.",
        "코호트의 그림과 보고서는 클래스가 둘일 때만 만듭니다. 결과를 출력하거나 한 클래스를 나머지와 비교해 평가하세요.",
    ),
    "names_for_files": (
        "--names takes one name for each of two or more files, all different.",
        "--names에는 둘 이상의 파일마다 서로 다른 이름을 하나씩 지정하세요.",
    ),
    "rule_of_cohorts": (
        "--rule tests one rule in several cohorts, so give two files, or --by and one score.",
        "--rule은 하나의 규칙을 여러 코호트에서 검증합니다. 파일을 둘 주거나, 점수 열 하나와 --by를 지정하세요.",
    ),
    "files_of_one_model": (
        "Files are compared as cohorts, so give one --score and no --by.",
        "여러 파일은 코호트로 비교하므로 --score는 하나만 지정하고 --by는 빼세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
