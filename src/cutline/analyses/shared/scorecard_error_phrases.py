"""Errors in asking a scorecard for its figures."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "no_zones": (
        "There is no review zone. Choose one with review=True, or test a saved one with rule=.",
        "검토 구간이 없습니다. review=True 옵션으로 고르거나 rule= 옵션으로 저장된 규칙을 지정하세요.",
    ),
    "counts_need_threshold": (
        "Counts need a threshold. The scores do not all lie in [0, 1], so there is no default threshold. Give one with threshold= (--threshold), or find one with choose.",
        "건수를 세려면 임계값이 필요합니다. 점수가 0과 1 사이를 벗어나 기본값이 없으니 threshold= (--threshold) 옵션으로 지정하거나 choose 명령으로 찾으세요.",
    ),
    "calibration_has_one_method": (
        "{name:metric_name} has one kind of interval here. Leave the method out.",
        "{name:metric_name}의 구간을 구하는 방법은 하나뿐입니다. 방법을 지정하지 마세요.",
    ),
    "operating_point_has_one_method": (
        "{name} has one method, which resamples its threshold. Leave it out.",
        "{name} 지표의 신뢰구간은 임계값을 재표집하는 한 가지 방법으로만 구합니다. method= 옵션을 빼세요.",
    ),
    "method_is_for_auc": (
        "method={method!r} is for roc_auc and gini, not for {name}. Use method='bootstrap', or leave the method out.",
        "method={method!r} 방법은 roc_auc와 gini에만 쓸 수 있고 {name} 지표에는 쓸 수 없습니다. method='bootstrap'을 쓰거나 method= 옵션을 빼세요.",
    ),
    "method_is_for_proportions": (
        "method={method!r} is for proportions such as recall, not for {name}. Use method='bootstrap', or leave the method out.",
        "method={method!r} 방법은 재현율 같은 비율 지표에만 쓸 수 있고 {name} 지표에는 쓸 수 없습니다. method='bootstrap'을 쓰거나 method= 옵션을 빼세요.",
    ),
    "classes_have_one_method": (
        "With more than two classes, an interval has one method, with no resampling. Leave out method= and resamples=, or take one class with .binary(label).",
        "클래스가 셋 이상이면 신뢰구간은 재표집 없이 한 가지 방법으로만 구합니다. method= 옵션과 resamples= 옵션을 빼거나, .binary(label)로 한 클래스를 고르세요.",
    ),
    "cost_needs_review_cost": (
        "With several classes, the cost needs review_cost= (--review-cost) when the rule is chosen: what one review costs, where one error costs 1.",
        "클래스가 여럿일 때 비용을 구하려면 규칙을 고를 때 review_cost= (--review-cost) 옵션이 필요합니다. 오판 한 건을 1로 볼 때 검토 한 건의 비용입니다.",
    ),
    "average_with_review": (
        "{name} would count the reviewed rows among the rule's own decisions. Use precision, which is over the answered rows, or see each predicted class's in per_class.",
        "{name} 지표는 검토한 행까지 규칙의 판정으로 세게 됩니다. 자동 판정한 행에서 구하는 precision 지표를 쓰거나, per_class에서 예측 클래스별 값을 보세요.",
    ),
    "not_binomial": (
        "An exact interval needs independent rows that count equally, which is not so with {design}. Leave out interval= (--interval): the default allows for that design.",
        "정확 신뢰구간은 행이 서로 독립이고 비중이 같을 때만 성립하므로 {design} 옵션과 함께 쓸 수 없습니다. interval= (--interval) 옵션을 빼면 기본 방법이 그 설계를 반영합니다.",
    ),
    "design.weight": ("weights= (--weight)", "weights= (--weight)"),
    "design.cluster": ("cluster= (--cluster)", "cluster= (--cluster)"),
    "design.time": ("time= (--time)", "time= (--time)"),
    "design.strata": ("strata= (--strata)", "strata= (--strata)"),
    "design.partly_labelled": (
        "partly_labelled= (--partly-labelled)",
        "partly_labelled= (--partly-labelled)",
    ),
}
SCORECARD_ERRORS = Phrasebook(_PHRASES)
