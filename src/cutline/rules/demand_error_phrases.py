"""Mistakes in asking for a review zone, groups, a capacity or a rule on expected cost."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "two_budgets": (
        "The groups can share a limit on flags or one on reviews, but not both. Keep one of them.",
        "그룹들이 함께 쓰는 한도는 양성 판정과 검토 중 하나에만 둘 수 있습니다. 하나만 남기세요.",
    ),
    "not_with_review": (
        "'{requirement:requirement}' cannot be required of a review zone, as a wider zone may make it better or worse. Make it the goal, or require a metric such as precision, npv, recall or accuracy.",
        "이 조건('{requirement:requirement}')은 검토 구간이 넓어질 때 좋아질 수도 나빠질 수도 있어서 요구할 수 없습니다. 목표로 지정하거나 정밀도, 음성 예측도, 재현율, 정확도 같은 지표를 요구하세요.",
    ),
    "asks_for_worse": (
        "'{requirement:requirement}' asks for a worse rule. Turn the comparison round.",
        "이 조건('{requirement:requirement}')은 더 나쁜 규칙을 요구합니다. 부등호의 방향을 바꾸세요.",
    ),
    "point_as_goal": (
        "{name} is a point on one curve, so it cannot be the goal beside review, per, capacity or rank_by. Use a goal such as f1, youden or cost.",
        "{name} 목표는 곡선 위의 한 점이어서 review, per, capacity, rank_by 옵션과 함께 쓸 수 없습니다. f1, youden, cost 같은 목표를 쓰세요.",
    ),
    "review_cost_without_costs": (
        "review_cost= (--review-cost) is weighed against the costs of errors. Give fp_cost= and fn_cost= (--fp-cost, --fn-cost) too, or leave it out to review as few rows as the requirements allow.",
        "review_cost= (--review-cost) 값은 오류의 비용과 견주어 씁니다. fp_cost=, fn_cost= (--fp-cost, --fn-cost) 옵션도 지정하세요. 이 옵션을 빼면 요구 조건이 허용하는 한 가장 적게 검토합니다.",
    ),
    "worst_zone": (
        "That goal would find the zone with the worst {name}. Swap maximize= and minimize= (--maximize, --minimize).",
        "이 목표로는 {name:metric+이} 가장 나쁜 구간을 찾게 됩니다. maximize=와 minimize= (--maximize, --minimize)를 바꿔 쓰세요.",
    ),
    "needs_no_reviews": (
        "Nothing here calls for a review, so the zone would be empty. Require something of both decisions, such as 'precision >= 0.9' and 'npv >= 0.99', or of both at once, such as 'accuracy >= 0.98'. Or give costs with review_cost= (--review-cost), or a budget such as 'review_rate <= 5%'.",
        "검토가 필요한 조건이 없어 검토 구간이 비게 됩니다. 'precision >= 0.9'와 'npv >= 0.99'처럼 양쪽 판정 모두에, 또는 'accuracy >= 0.98'처럼 전체에 조건을 거세요. 비용과 review_cost= (--review-cost) 옵션을 주거나 'review_rate <= 5%' 같은 한도를 두어도 됩니다.",
    ),
    "reviews_everything": (
        "A reviewed row counts as decided rightly, so for the best {name} every row would be reviewed. Limit the reviews with 'review_rate <= 5%' or capacity= (--capacity), or give costs with review_cost= (--review-cost) and minimize the cost.",
        "검토한 행은 맞게 판정한 것으로 보므로, {name:metric} 값만 좋게 하려면 모든 행을 검토하게 됩니다. 'review_rate <= 5%'나 capacity= (--capacity) 옵션으로 검토량을 제한하거나, 비용과 review_cost= (--review-cost) 옵션을 주고 비용을 최소화하세요.",
    ),
    "one_sided_goal": (
        "{name} depends on only one of the two thresholds, and nothing holds the other. Add a requirement on the other decision, as 'precision >= 0.9' is for recall and 'npv >= 0.99' for specificity, or use a goal such as accuracy.",
        "{name:metric+은} 두 임계값 중 하나에만 달려 있는데, 다른 하나를 정하는 조건이 없습니다. 재현율에는 'precision >= 0.9', 특이도에는 'npv >= 0.99'처럼 반대쪽 판정에 조건을 걸거나 accuracy 같은 목표를 쓰세요.",
    ),
    "capacity_of_repeats": (
        "Each case is here up to {repeats} times, so a period's rows are not its load. For a capacity, keep one repeat with --where.",
        "사례마다 최대 {repeats}번씩 들어 있어 기간의 행 수가 실제 처리량과 다릅니다. 처리 용량을 쓰려면 --where 옵션으로 반복 하나만 남기세요.",
    ),
    "capacity_needs_time": (
        "capacity= (--capacity) is for each period. Name the periods with time= (--time), such as date:day.",
        "capacity= (--capacity) 값은 기간마다의 한도입니다. time= (--time) 옵션에 date:day처럼 기간을 지정하세요.",
    ),
    "capacity_needs_periods": (
        "A capacity needs at least {fewest} periods to show how much they vary, and there are {periods}. Add rows from more periods, or name a shorter period in time= (--time).",
        "기간마다 처리량이 얼마나 달라지는지 알려면 기간이 {fewest}개 이상 필요한데 {periods}개뿐입니다. 더 많은 기간의 행을 넣거나 time= (--time) 옵션에 더 짧은 기간을 지정하세요.",
    ),
    "capacity_of_moments": (
        "The times are single moments, so there are no periods to hold to a capacity. Name the period, as in time='date:day' (--time date:day).",
        "시각이 하나하나 따로여서 처리 한도를 적용할 기간이 없습니다. time='date:day' (--time date:day)처럼 기간을 지정하세요.",
    ),
    "capacity_of_small_weights": (
        "A capacity counts real rows, so each weight must be the number of rows that its row stands for, which is at least 1. The lowest here is {weight:exact}. Scale the weights up.",
        "처리 한도는 실제 행 수로 셉니다. 가중치는 그 행이 대표하는 행 수여서 1 이상이어야 하는데 가장 작은 값이 {weight:exact}입니다. 가중치를 실제 행 수에 맞게 키우세요.",
    ),
    "saving_of_partly_labelled": (
        "rank_by=expected_cost (--rank-by expected_cost) cannot be used on a partly labelled table, whose rows are weighted along the score. Cut on the score, or give the labelled rows alone with their weights.",
        "일부 행에만 레이블이 있는 표는 점수에 따라 가중하므로 rank_by=expected_cost (--rank-by expected_cost) 옵션을 쓸 수 없습니다. 점수로 임계값을 정하거나, 레이블이 있는 행만 가중치와 함께 넣으세요.",
    ),
    "saving_needs_costs": (
        "rank_by='expected_cost' (--rank-by expected_cost) needs probabilities in [0, 1], and a cost that is a column, such as fn_cost='amount' (--fn-cost amount). With constant costs, the score already ranks the rows that way.",
        "rank_by='expected_cost' (--rank-by expected_cost) 옵션에는 [0, 1] 안의 확률과, fn_cost='amount' (--fn-cost amount)처럼 열로 주는 비용이 필요합니다. 비용이 일정하면 점수의 순서가 곧 기대 비용의 순서입니다.",
    ),
    "saving_needs_memory": (
        "A rule on expected cost is chosen and tested with the rows in memory. Collect the columns, or a sample of the rows, from the engine.",
        "기대 비용 규칙은 행이 메모리에 있어야 고르고 검증할 수 있습니다. 엔진에서 필요한 열이나 행의 표본을 가져오세요.",
    ),
    "saving_of_reversed_scores": (
        "A rule on expected cost takes the score as the chance of a positive, so it cannot be used with lower_is_positive= (--lower-is-positive). Add a column of one minus the score.",
        "기대 비용 규칙은 점수를 양성일 확률로 보므로 lower_is_positive= (--lower-is-positive) 옵션과 함께 쓸 수 없습니다. 1에서 점수를 뺀 열을 추가하세요.",
    ),
    "saving_tells_label": (
        "The cost column {name!r} is the same in every row of one class, so it is known only once the label is, and a rule cannot read it. Give the amount that was at stake in every row.",
        "비용 열 {name!r}의 값이 한 클래스의 모든 행에서 같습니다. 레이블을 알아야 정해지는 값이어서 규칙이 읽을 수 없습니다. 모든 행에 그 행에 걸린 금액을 넣으세요.",
    ),
    "per_not_sliced": (
        "per={per!r} must be one of the columns in by=. Evaluate with by={per!r}.",
        "per={per!r} 값은 by= 옵션의 열 중 하나여야 합니다. by={per!r} 옵션을 주어 평가하세요.",
    ),
    "per_of_ranges": (
        "per= (--per) takes a column's own values, and {per!r} is cut into bands or periods. Add those as a column, which the rule can then read.",
        "per= (--per) 옵션은 열의 값을 그대로 그룹으로 쓰는데, {per!r} 열은 구간이나 기간으로 나뉘어 있습니다. 나눈 결과를 열로 추가하면 규칙이 읽을 수 있습니다.",
    ),
    "all_groups_small": (
        "No group of {per!r} has enough rows of each class for a threshold of its own. Leave out per= (--per), use a column with larger groups, or loosen the requirements.",
        "{per!r} 열의 어느 그룹도 임계값을 따로 정할 만큼 클래스별 행이 많지 않습니다. per= (--per) 옵션을 빼거나, 그룹이 더 큰 열을 쓰거나, 조건을 낮추세요.",
    ),
    "group_spelt_twice": (
        "{per!r} holds both {first!r} and {second!r}, which a rule takes for one group. Give them one spelling, or names that differ more.",
        "{per!r} 열에 {first!r} 값과 {second!r} 값이 함께 있는데, 규칙은 둘을 한 그룹으로 봅니다. 표기를 하나로 맞추거나 뚜렷이 다른 이름을 쓰세요.",
    ),
    "in_group": ("In the group {key:key}: {message}", "그룹 {key:key}: {message}"),
    "no_zone": (
        "No review zone meets {requirements:requirements} together. Loosen one of them.",
        "조건({requirements:requirements})을 모두 만족하는 검토 구간이 없습니다. 조건 하나를 낮추세요.",
    ),
    "no_guaranteed_zone": (
        "No review zone can be guaranteed to meet {requirements:requirements} on new data with {confidence:percent} confidence. Label more rows, loosen a requirement, or pass --no-guarantee (guarantee=False).",
        "새 데이터에서 {confidence:percent} 신뢰수준으로 조건({requirements:requirements})을 보장할 수 있는 검토 구간이 없습니다. 레이블을 더 모으거나, 조건을 낮추거나, --no-guarantee(guarantee=False)를 쓰세요.",
    ),
    "all_reviewed": (
        "Even with every row reviewed, {rows:count} rows can show no more than {levels:requirements}.",
        "모든 행을 검토하더라도 {rows:count}행으로 보일 수 있는 최선은 {levels:requirements}입니다.",
    ),
    "over_budget": (
        "No rule meets {requirements:requirements} together. The tightest limit that could be kept beside the others is {level:requirement}.",
        "조건({requirements:requirements})을 모두 만족하는 규칙이 없습니다. 나머지 조건과 함께 지킬 수 있는 가장 낮은 한도는 {level:requirement}입니다.",
    ),
    "over_capacity": (
        "No rule meets the requirements within a capacity of {capacity:count} in each period. The least that they need is {needed:count}. Raise capacity= (--capacity), or loosen a requirement.",
        "기간마다 {capacity:count}건의 처리 한도 안에서 요구 조건을 만족하는 규칙이 없습니다. 최소 {needed:count}건이 필요합니다. capacity= (--capacity) 값을 늘리거나 조건을 낮추세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
