"""Mistakes in asking for a check."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "baseline_with_review": (
        "'{requirement:requirement}' cannot be tested beside a review zone, as the two rules do not decide the same rows. Compare a metric of the scores, such as roc_auc.",
        "이 조건('{requirement:requirement}')은 두 규칙이 판정하는 행이 서로 달라 검토 구간과 함께 검사할 수 없습니다. roc_auc 같은 점수의 지표를 비교하세요.",
    ),
    "nothing": (
        "There is nothing to check. Give a requirement, such as 'recall >= 0.8'.",
        "검사할 조건이 없습니다. 'recall >= 0.8' 같은 요구 조건을 지정하세요.",
    ),
    "one_model": (
        "check takes one model's evaluation. To test one against another, pass the other as baseline= (--baseline).",
        "check는 모델 하나의 평가 결과를 받습니다. 다른 모델과 비교해 검사하려면 그 모델을 baseline= (--baseline)으로 지정하세요.",
    ),
    "not_an_evaluation": (
        "baseline= takes the other model's evaluation: evaluate(labels, old_scores).",
        "baseline=에는 다른 모델의 평가 결과를 전달하세요: evaluate(labels, old_scores).",
    ),
    "two_classes": (
        "A baseline is for two classes. Take one class with .binary(label), or with --positive and --one-vs-rest.",
        "기준 모델은 클래스가 둘일 때만 쓸 수 있습니다. .binary(label) 또는 --positive와 --one-vs-rest로 클래스 하나를 고르세요.",
    ),
    "half_a_baseline": (
        "A baseline needs both a model (baseline=, --baseline) and a requirement that names it, such as 'recall >= baseline - 0.02'.",
        "기준 모델과 비교하려면 모델(baseline=, --baseline)과, 'recall >= baseline - 0.02'처럼 그 모델을 가리키는 요구 조건이 모두 필요합니다.",
    ),
    "for_baseline": (
        "For the baseline, {reason}",
        "기준 모델에 문제가 있습니다. {reason}",
    ),
    "in_engine": (
        "A baseline needs the rows in memory, and is not available in an engine.",
        "기준 모델과 비교하려면 행이 메모리에 있어야 하므로 엔진에서는 쓸 수 없습니다.",
    ),
    "unpaired_counts": (
        "A baseline is tested case by case, and four counts do not say in which cases two tests agree. Evaluate both from their rows or, for separate groups, use compare.",
        "기준 모델과는 사례별로 짝지어 검정하는데, 네 건수로는 두 검사가 어느 사례에서 일치하는지 알 수 없습니다. 행 단위 자료로 평가하거나, 서로 다른 집단이라면 compare를 쓰세요.",
    ),
    "other_rows": (
        "The baseline must be evaluated on the same rows, with the same labels, weights, clusters, prevalence and costs.",
        "기준 모델은 같은 행에서 같은 레이블, 가중치, 그룹, 양성 비율, 비용으로 평가해야 합니다.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
