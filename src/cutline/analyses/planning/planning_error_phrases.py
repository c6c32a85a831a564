"""Mistakes in asking for a study's size."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "two_designs": (
        "prevalence= (--prevalence) is for a cohort, and controls= (--controls) for a case-control study. Give one of them.",
        "prevalence= (--prevalence)는 코호트 연구용이고 controls= (--controls)는 환자-대조군 연구용입니다. 하나만 지정하세요.",
    ),
    "nothing_expected": (
        "Say how good you expect the test to be, with --sensitivity, --specificity or --auc. For example: cutline plan --sensitivity 0.9 --width 0.1 --prevalence 0.2",
        "예상하는 성능을 --sensitivity, --specificity, --auc 중 하나 이상으로 지정하세요. 예: cutline plan --sensitivity 0.9 --width 0.1 --prevalence 0.2",
    ),
    "nothing_wanted": (
        "Say what the study is for, with --width 0.1 or --require 'sensitivity >= 0.85', or give its size with --rows.",
        "연구의 목표를 --width 0.1 또는 --require 'sensitivity >= 0.85'처럼 지정하거나, --rows로 표본 수를 지정하세요.",
    ),
    "choose_alone": (
        "choose= (--choose) plans for a guarantee, so it needs require= (--require).",
        "choose= (--choose)는 보장을 위한 계획이므로 require= (--require)가 필요합니다.",
    ),
    "shape_alone": (
        "shape= (--shape) changes nothing here: it is for the AUC, and for --choose with requirements that pull both ways. Leave it out.",
        "여기서는 shape= (--shape)가 아무 영향도 주지 않습니다. AUC, 또는 서로 상충하는 조건이 있는 --choose에만 쓰입니다. 빼세요.",
    ),
    "interval_alone": (
        "interval= (--interval) is for the width of a proportion, and none is planned. Leave it out.",
        "interval= (--interval)은 비율의 구간 폭에 쓰이는데, 그런 목표가 없습니다. 빼세요.",
    ),
    "unused": (
        "{option} is given, but no width or requirement is about it. Add one, or leave it out.",
        "{option} 값을 지정했지만 이에 대한 폭이나 조건이 없습니다. 추가하거나 이 옵션을 빼세요.",
    ),
    "not_plannable": (
        "A study cannot be planned for {metric:metric_name}. Use the AUC, or a metric of the four counts such as sensitivity.",
        "{metric:metric_name} 기준으로는 표본 수를 계획할 수 없습니다. AUC나 민감도처럼 네 빈도로 정해지는 지표를 쓰세요.",
    ),
    "no_width": (
        "A width can be planned for the AUC or a proportion, and {metric:metric_name} is neither. Plan for a requirement on it instead.",
        "구간 폭은 AUC나 비율에 대해서만 계획할 수 있으며 {metric:metric_name+은} 해당하지 않습니다. 대신 조건을 지정하세요.",
    ),
    "not_expected": (
        "To plan for {metric:metric_name}, give the value that you expect with {option}= (--{option}).",
        "{metric:metric_name} 기준으로 계획하려면 예상값을 {option}= (--{option}) 옵션으로 지정하세요.",
    ),
    "needs_prevalence": (
        "{metric:metric_name} depends on the positive rate, so plan a cohort with prevalence= (--prevalence).",
        "{metric:metric_name+은} 양성 비율에 따라 달라지므로 prevalence= (--prevalence)를 지정해 코호트로 계획하세요.",
    ),
    "needs_both_rates": (
        "To plan the choice of a threshold under these requirements, give both --sensitivity and --specificity, and a design with both classes.",
        "이 조건으로 임계값 선택을 계획하려면 --sensitivity와 --specificity를 모두 지정하고 두 클래스를 모두 모집해야 합니다.",
    ),
    "no_better_than_chance": (
        "The sensitivity and specificity add up to 1 or less, which is no better than chance. Check them.",
        "민감도와 특이도의 합이 1 이하여서 우연보다 나을 것이 없습니다. 값을 확인하세요.",
    ),
    "peak_needs_shape": (
        "Whether a threshold can be guaranteed to meet {requirement:requirement} depends on where the metric peaks, so no size holds for any scores. Add --shape binormal, or require a sensitivity and a specificity.",
        "조건({requirement:requirement})을 보장할 수 있는지는 지표가 어디서 최대가 되는지에 달려 있어, 모든 점수 분포에 통하는 표본 수가 없습니다. --shape binormal을 추가하거나 민감도와 특이도를 조건으로 지정하세요.",
    ),
    "baseline": (
        "A study cannot be planned against a baseline ({requirement:requirement}). Give a number as the target.",
        "기준 모델과 비교하는 조건({requirement:requirement})으로는 계획할 수 없습니다. 목표를 숫자로 지정하세요.",
    ),
    "auc_is_not_chosen": (
        "No threshold changes the AUC ({requirement:requirement}). Plan for it without --choose.",
        "AUC는 임계값에 따라 달라지지 않습니다({requirement:requirement}). --choose 없이 계획하세요.",
    ),
    "not_met": (
        "No number of rows can show {requirement:requirement} when the true value is {truth:figure}. Ask for less than you expect.",
        "참값이 {truth:figure}이면 행이 아무리 많아도 조건({requirement:requirement})을 입증할 수 없습니다. 예상값보다 느슨한 목표를 지정하세요.",
    ),
    "too_many_rows": (
        "That would take more than {most:count} rows. Ask for a wider interval, a looser requirement or less assurance.",
        "{most:count}행보다 많이 필요합니다. 폭을 넓히거나 조건을 완화하거나 목표 확률을 낮추세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
