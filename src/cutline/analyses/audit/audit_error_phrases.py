"""What an audit cannot be asked, and why it found no threshold."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "no_baseline": (
            "An audit has no baseline model, so it cannot take {requirement:requirement}. Give a number.",
            "감사에는 기준 모델이 없어서 다음 조건을 쓸 수 없습니다: {requirement:requirement}. 숫자로 지정하세요.",
        ),
        "only_to_choose": (
            "{option} is for choosing a threshold, which needs scores and require= (--require), and no rule to test. Leave it out, or give those.",
            "{option} 옵션은 임계값을 고를 때만 씁니다. 그러려면 점수와 require= (--require) 옵션이 있어야 하고 검사할 규칙은 없어야 합니다.",
        ),
        "cannot_test": (
            "An audit tests figures that follow from a rule's four counts, such as precision and recall, and so not {requirement:requirement}. Name those to test with require= (--require).",
            "감사는 정밀도나 재현율처럼 혼동 행렬에서 나오는 수치만 검사하므로 다음 조건은 쓸 수 없습니다: {requirement:requirement}. 검사할 조건을 require= (--require) 옵션으로 지정하세요.",
        ),
        "cannot_guarantee": (
            "An audit cannot aim its labels at {requirement:requirement}. It takes shares of rows, such as precision, recall, npv, fpr, accuracy and flag_rate, and F-scores.",
            "감사는 다음 조건에 맞춰 레이블을 배분할 수 없습니다: {requirement:requirement}. precision, recall, npv, fpr, accuracy, flag_rate 같은 비율과 F 점수를 쓰세요.",
        ),
        "reviews_nothing": (
            "{requirement:requirement} needs a review zone. Add review=True (--review), or test a rule that has one.",
            "다음 조건에는 검토 구간이 필요합니다: {requirement:requirement}. review=True (--review) 옵션을 추가하거나 검토 구간이 있는 규칙을 검사하세요.",
        ),
        "needs_no_reviews": (
            "A review zone needs a requirement on each decision, such as 'precision >= 0.9' and 'npv >= 0.99', or on both at once, such as 'accuracy >= 0.98', or a limit such as 'review_rate <= 5%'. Add one, or leave out review= (--review).",
            "검토 구간을 만들려면 'precision >= 0.9'와 'npv >= 0.99'처럼 양쪽 판정에 각각, 또는 'accuracy >= 0.98'처럼 전체에 조건을 걸거나 'review_rate <= 5%' 같은 한도를 두어야 합니다. 조건을 추가하거나 review= (--review) 옵션을 빼세요.",
        ),
        "needs_no_labels": (
            "The scores alone show {requirements:requirements}, so there is nothing to label. Add a requirement that needs labels, such as 'precision >= 0.8'.",
            "다음 조건은 점수만으로 알 수 있어서 레이블을 붙일 필요가 없습니다: {requirements:requirements}. 'precision >= 0.8'처럼 레이블이 필요한 조건을 추가하세요.",
        ),
        "no_such_estimate": (
            "An audit gives figures that follow from a rule's four counts, and {name} does not. For that, evaluate the pool with these labels and partly_labelled=True.",
            "감사는 혼동 행렬에서 나오는 수치만 추정하므로 다음은 구할 수 없습니다: {name:metric}. 이 레이블을 풀에 붙여 partly_labelled=True 옵션으로 평가하세요.",
        ),
        "no_threshold": (
            "{name} needs a threshold, and these scores are not probabilities. Audit a rule, such as rule=cutline.Rule(0), or ask for the prevalence.",
            "점수가 확률이 아니어서 임계값 없이는 다음을 구할 수 없습니다: {name:metric}. rule=cutline.Rule(0)처럼 규칙을 지정해 감사하세요.",
        ),
        "no_costs": (
            "An audit takes no costs. Give another goal, or none.",
            "감사에서는 비용을 쓸 수 없습니다. 다른 목표를 지정하거나 목표를 빼세요.",
        ),
        "no_such_rows": (
            "No labels could test {requirements:requirements}: the rule gives no row of this pool the action that it is about. Check the scores, or use a larger pool.",
            "어떤 레이블로도 조건({requirements:requirements})을 검사할 수 없습니다. 규칙이 이 풀의 어느 행에도 그 조건에 해당하는 판정을 내리지 않습니다. 점수를 확인하거나 더 큰 풀을 쓰세요.",
        ),
        "perfection": (
            "{requirement:requirement} allows no error at all, which no number of labels can show. Allow a few. No label was asked for.",
            "다음 조건은 오류를 전혀 허용하지 않아서 레이블이 아무리 많아도 입증할 수 없습니다: {requirement:requirement}. 오류를 조금 허용하세요. 레이블은 요청하지 않았습니다.",
        ),
        "budget_too_small": (
            "A budget of {budget:count} cannot show {requirements:requirements}: the tests alone need {flawless:count} labels, even if not one is an error. Give about {budget_needed:count}, or ask for less. No label was asked for.",
            "예산 {budget:count}개로는 다음 조건을 입증할 수 없습니다: {requirements:requirements}. 오류가 하나도 없어도 검정에만 레이블이 {flawless:count}개 필요합니다. 예산을 {budget_needed:count}개쯤으로 늘리거나 조건을 낮추세요. 레이블은 요청하지 않았습니다.",
        ),
        "pool_too_small": (
            "A pool of {rows:count} rows cannot show {requirements:requirements}: the tests need {flawless:count} labels, even if not one is an error. Score more rows, or ask for less. No label was asked for.",
            "{rows:count}행짜리 풀로는 다음 조건을 입증할 수 없습니다: {requirements:requirements}. 오류가 하나도 없어도 검정에 레이블이 {flawless:count}개 필요합니다. 더 많은 행의 점수를 넣거나 조건을 낮추세요. 레이블은 요청하지 않았습니다.",
        ),
        "refusal.no_threshold": (
            "No threshold can be guaranteed to meet {requirements:requirements} at {confidence:percent} confidence. Of {labels_used:count} labels, {positives:count} were positive.",
            "{confidence:percent} 신뢰수준에서 다음 조건을 보장할 수 있는 임계값이 없습니다: {requirements:requirements}. 레이블 {labels_used:count}개 중 {positives:count}개가 양성이었습니다.",
        ),
        "refusal.unsure": (
            "The unsure ones ({unsure:count}) were counted against it, so settling them may help.",
            "불확실한 레이블 {unsure:count}개는 불리한 쪽으로 계산했으므로, 이를 확정하면 결과가 달라질 수 있습니다.",
        ),
        "refusal.unsure_labels": (
            "So many are unsure ({unsure:count}), and counted against it, that more labels would hardly help. Settle those first.",
            "불리한 쪽으로 계산한 불확실한 레이블이 {unsure:count}개나 되어 레이블을 늘려도 소용이 없습니다. 이를 먼저 확정하세요.",
        ),
        "refusal.stopped": (
            "The rest of the budget of {budget:count} was not spent, as it would not have changed that.",
            "예산 {budget:count}개 중 나머지는 써도 결과가 달라지지 않을 것이어서 쓰지 않았습니다.",
        ),
        "refusal.more_labels": (
            "The labels suggest that a budget of about {budget_needed:count} would probably give one. Each new audit spends the risk again.",
            "지금까지의 레이블로 보면 예산이 {budget_needed:count}개쯤이면 찾을 가능성이 높습니다. 감사를 새로 할 때마다 잘못 보장할 위험이 더해집니다.",
        ),
        "refusal.too_close": (
            "The model may or may not meet it, so a larger budget may not help. Ask for less, or improve the model.",
            "모델이 조건을 충족하는지 불분명해서 예산을 늘려도 소용없을 수 있습니다. 조건을 낮추거나 모델을 개선하세요.",
        ),
        "refusal.small_pool": (
            "The model may meet it, but labelling this whole pool would probably not show that. Score more rows, or ask for less.",
            "모델이 조건을 충족할 수도 있지만, 이 풀 전체에 레이블을 붙여도 입증하기 어렵습니다. 더 많은 행의 점수를 넣거나 조건을 낮추세요.",
        ),
        "refusal.unmet": (
            "The labels suggest that no threshold meets it. Ask for less, or improve the model. If low scores mean positive, add lower_is_positive=True (--lower-is-positive).",
            "지금까지의 레이블로 보면 조건을 충족하는 임계값이 없습니다. 조건을 낮추거나 모델을 개선하세요. 점수가 낮을수록 양성이라면 lower_is_positive=True (--lower-is-positive) 옵션을 추가하세요.",
        ),
    }
)
