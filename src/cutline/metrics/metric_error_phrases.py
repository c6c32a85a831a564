"""Errors about a metric's name, and about one that does not apply to the input."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "point_needs_thresholds": (
            "In {name}, both metrics must depend on the threshold. Write a metric, @, another "
            "metric, = and a number, such as 'recall@precision=0.9'.",
            "{name:metric}: 두 지표 모두 임계값에 따라 달라지는 것이어야 합니다. "
            "'재현율@정밀도=0.9'처럼 지표, @, 다른 지표, =, 숫자 순으로 쓰세요.",
        ),
        "point_with_cost": (
            "{name} is not a metric. For the cheapest threshold under a requirement use choose, "
            "and to set models' costs side by side use compare with match= (--match).",
            "{name:metric}: 지표로 쓸 수 없습니다. 요구 조건 아래에서 비용이 가장 낮은 임계값은 "
            "choose로 찾고, 모델들의 비용은 compare에 match= (--match) 옵션을 주어 비교하세요.",
        ),
        "level_out_of_range": (
            "In {name}, {constraint} lies from {low} to {high}. Write a metric, @, another "
            "metric, = and a number, such as 'recall@precision=0.9'.",
            "{name:metric}: {constraint:metric}의 범위는 {low}부터 {high}까지입니다. "
            "'재현율@정밀도=0.9'처럼 지표, @, 다른 지표, =, 숫자 순으로 쓰세요.",
        ),
        "point_measures_nothing": (
            "In {name}, both metrics are best at the same end of the scores, so it measures "
            "nothing. Pair ones that pull apart, such as 'recall@precision=0.9'.",
            "{name:metric}: 두 지표가 점수의 같은 쪽 끝에서 가장 좋아지므로 아무것도 재지 "
            "못합니다. '재현율@정밀도=0.9'처럼 서로 상충하는 지표를 짝지으세요.",
        ),
        "name_not_text": (
            "A metric is named by text, such as 'f1', not by {name!r}.",
            "지표 이름은 'f1'처럼 문자열이어야 합니다. 받은 값: {name!r}.",
        ),
        "unreadable_point": (
            "The metric {name!r} cannot be read. Write a metric, @, another metric, = and a "
            "number, such as 'recall@precision=0.9'.",
            "읽을 수 없는 지표입니다: {name!r}. '재현율@정밀도=0.9'처럼 지표, @, 다른 지표, =, "
            "숫자 순으로 쓰세요.",
        ),
        "curve_figure_for_metric": (
            "{name} is no metric to require or compare, as noise alone raises it. Read it from "
            "calibration, or use slope, intercept, oe or brier.",
            "{name} 값은 우연만으로도 커지므로 조건이나 비교에 쓸 수 없습니다. calibration에서 "
            "확인하거나 slope, intercept, oe, brier 중 하나를 쓰세요.",
        ),
        "average_for_metric": (
            "{name} averages over more than two classes, or over several labels. For two classes, ask for {base}, which is of the positive class, or for balanced_accuracy or mcc, which treat both alike.",
            "{name} 지표는 셋 이상의 클래스나 여러 레이블에 대한 평균입니다. 클래스가 둘이면 양성 클래스의 {base} 지표나, 두 클래스를 똑같이 다루는 balanced_accuracy 또는 mcc를 쓰세요.",
        ),
        "count_for_metric": (
            "{cell} is a count, which depends on the number of rows. Use a rate, such as recall, "
            "fpr or flag_rate.",
            "{cell} 값은 행 수에 따라 달라지는 건수입니다. 재현율, 위양성률, 양성 판정 비율 같은 "
            "비율을 쓰세요.",
        ),
        "partial_range_form": (
            "Give a partial AUC's range as (specificity=0.8..1), (sensitivity=0.9..1) or "
            "(max_fpr=0.2).",
            "부분 AUC의 범위는 (specificity=0.8..1), (sensitivity=0.9..1), (max_fpr=0.2) 중 한 "
            "형태로 쓰세요.",
        ),
        "metric": ("{name}", "{name:metric}"),
        "needs_class_probabilities": (
            "{name} needs probabilities: scores in [0, 1] that sum to 1 in each row.",
            "{name:metric}에는 확률이 필요합니다. 점수가 [0, 1] 안에 있고 행마다 합이 1이어야 "
            "합니다.",
        ),
        "needs_class_order": (
            "{name} needs the classes' order. State it with classes= (--classes).",
            "{name:metric}에는 클래스의 순서가 필요합니다. classes= (--classes) 옵션으로 "
            "지정하세요.",
        ),
        "needs_average": (
            "With {classes} classes, {name} is not one number. Ask for an average such as "
            "{metric}_macro, or name one class with positive= (--positive) and one_vs_rest=True "
            "(--one-vs-rest).",
            "클래스가 {classes}개이면 {name:metric+은} 숫자 하나로 정해지지 않습니다. '매크로 "
            "{metric:metric}' 같은 평균을 요청하거나, positive= (--positive) 옵션과 "
            "one_vs_rest=True (--one-vs-rest) 옵션으로 한 클래스를 지정하세요.",
        ),
        "needs_one_class": (
            "With {classes} classes, {name} is not one number. Name one class with positive= "
            "(--positive) and one_vs_rest=True (--one-vs-rest).",
            "클래스가 {classes}개이면 {name:metric+은} 숫자 하나로 정해지지 않습니다. positive= "
            "(--positive) 옵션과 one_vs_rest=True (--one-vs-rest) 옵션으로 한 클래스를 지정하세요.",
        ),
        "partial_range": (
            "A partial AUC needs a range within 0 to 1, low to high, not {low} to {high}.",
            "부분 AUC의 범위는 0과 1 사이에서 낮은 값부터 써야 합니다. 받은 범위: {low}~{high}.",
        ),
        "idle_threshold": (
            "{option}= has no effect on {name}, which judges the scores at no fixed threshold. "
            "Leave it out, or ask for a metric such as f1 or balanced_accuracy.",
            "{name} 지표는 정해진 임계값 없이 점수를 평가하므로 {option}= 옵션은 아무 효과가 "
            "없습니다. 옵션을 빼거나 f1, balanced_accuracy 같은 지표를 쓰세요.",
        ),
        "idle_cost": (
            "{option}= has no effect on {name}, which counts no costs. Leave it out, or ask for "
            "the metric cost.",
            "{name} 지표는 비용을 세지 않으므로 {option}= 옵션은 아무 효과가 없습니다. 옵션을 "
            "빼거나 cost 지표를 쓰세요.",
        ),
        "idle_interval_option": (
            "{option}= has no effect on the value of {name}, as it is for intervals. Leave it "
            "out, or use evaluate(...).interval({name!r}).",
            "{option}= 옵션은 구간에 쓰이므로 {name} 지표의 값에는 아무 효과가 없습니다. 옵션을 "
            "빼거나 evaluate(...).interval({name!r})을 쓰세요.",
        ),
        "needs_costs": (
            "cost needs fp_cost= and fn_cost= (--fp-cost, --fn-cost).",
            "비용을 계산하려면 fp_cost=, fn_cost= (--fp-cost, --fn-cost) 옵션이 필요합니다.",
        ),
        "needs_review": (
            "review_rate needs a rule with a review zone. Make one with choose and review=True (--review), "
            "or evaluate a saved one with rule= (--rule).",
            "검토 비율에는 검토 구간이 있는 규칙이 필요합니다. review=True (--review) 옵션으로 "
            "규칙을 고르거나, rule= (--rule) 옵션으로 저장된 규칙을 지정하세요.",
        ),
        "needs_threshold": (
            "{name} needs a threshold. The scores do not all lie in [0, 1], so there is no "
            "default threshold. Give one with threshold= (--threshold), or find one with choose.",
            "{name:metric}에는 임계값이 필요합니다. [0, 1] 밖의 점수가 있어 기본 임계값이 "
            "없습니다. threshold= (--threshold) 옵션으로 지정하거나 choose로 찾으세요.",
        ),
        "needs_scores": (
            "{name} needs scores, and only hard predictions were given (--score).",
            "{name:metric}에는 점수가 필요한데 예측 클래스만 주어졌습니다(--score).",
        ),
        "needs_probabilities": (
            "{name} needs probabilities, and these scores do not all lie in [0, 1].",
            "{name:metric}에는 확률이 필요한데 [0, 1] 밖의 점수가 있습니다.",
        ),
    }
)
