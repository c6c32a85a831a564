"""Mistakes in asking a model of several classes to abstain."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "needs_review": (
        "With several classes the highest score decides, so there is no one threshold to choose. To leave unsure rows to a reviewer, add review=True (--review) with a requirement such as 'precision >= 0.9'. For one class against the rest, use .binary({example!r}).choose() (--positive {example} --one-vs-rest).",
        "클래스가 여럿이면 점수가 가장 높은 클래스로 판정하므로 고를 임계값이 따로 없습니다. 불확실한 행을 검토로 넘기려면 'precision >= 0.9' 같은 조건과 함께 review=True (--review) 옵션을 주세요. 한 클래스를 나머지와 가르려면 .binary({example!r}).choose() (--positive {example} --one-vs-rest)를 쓰세요.",
    ),
    "needs_scores": (
        "Hard predictions do not say which rows are unsure. Give one score column for each class (--score).",
        "예측 클래스만으로는 어느 행이 불확실한지 알 수 없습니다. 클래스마다 점수 열을 하나씩 지정하세요(--score).",
    ),
    "reversed_scores": (
        "A rule for several classes answers with the highest score, so it cannot be used with lower_is_positive= (--lower-is-positive). Negate the scores.",
        "여러 클래스의 규칙은 가장 높은 점수로 판정하므로 lower_is_positive= (--lower-is-positive) 옵션과 함께 쓸 수 없습니다. 점수의 부호를 바꾸세요.",
    ),
    "other_predictions": (
        "A rule answers with the class that has the highest score, and in some rows the hard prediction is another. Leave out predicted= (--predicted) or, for a trained model, train without balancing the classes.",
        "규칙은 점수가 가장 높은 클래스로 판정하는데, 일부 행의 예측 클래스가 그와 다릅니다. predicted= (--predicted) 옵션을 빼거나, 학습한 모델이라면 클래스 균형을 맞추지 않고 다시 학습하세요.",
    ),
    "rank_by": (
        "rank_by= (--rank-by) needs costs by row, which several classes do not take. Leave it out. To weigh a review against an error, give review_cost= (--review-cost).",
        "rank_by= (--rank-by) 옵션에는 행별 비용이 필요한데, 클래스가 여럿이면 비용을 줄 수 없습니다. 이 옵션을 빼세요. 검토와 오류를 견주려면 review_cost= (--review-cost) 옵션을 쓰세요.",
    ),
    "per_column": (
        "With several classes, a rule can have a threshold for each predicted class, with per='class' (--per class), but not for each value of {per!r}. Choose a rule for each value with where= (--where).",
        "클래스가 여럿이면 per='class' (--per class) 옵션으로 예측 클래스마다 임계값을 둘 수 있지만, {per!r} 열의 값마다 둘 수는 없습니다. where= (--where) 옵션으로 값마다 규칙을 따로 고르세요.",
    ),
    "per_ambiguous": (
        "per={per!r} could mean the predicted class or the column that the rows are sliced by. Several classes can have a threshold only for each predicted class: for that, write per={other!r} (--per {other}).",
        "per={per!r} 값이 예측 클래스인지 슬라이스에 쓴 열인지 알 수 없습니다. 클래스가 여럿이면 임계값은 예측 클래스별로만 둘 수 있으니, 그 뜻이라면 per={other!r} (--per {other}) 옵션을 쓰세요.",
    ),
    "metric_of_answers": (
        "A rule that abstains cannot be chosen by {name!r}. Use precision or fdr (of its answers), accuracy or error_rate (of all rows, with reviews counted as right), review_rate or cost.",
        "검토로 넘기는 규칙은 {name!r} 지표로 고를 수 없습니다. 자동 판정한 행의 precision, fdr, 검토한 행을 맞은 것으로 보는 accuracy, error_rate, 또는 review_rate, cost 중에서 고르세요.",
    ),
    "not_required": (
        "'{requirement:requirement}' cannot be required of a rule that abstains. Set a number for precision, accuracy or review_rate, such as 'precision >= 0.9'.",
        "이 조건('{requirement:requirement}')은 검토로 넘기는 규칙에 요구할 수 없습니다. 'precision >= 0.9'처럼 정밀도, 정확도, 검토 비율에 숫자로 조건을 거세요.",
    ),
    "needs_no_reviews": (
        "Nothing here calls for a review. Require something of the answers, such as 'precision >= 0.9', give a budget such as 'review_rate <= 10%', or give review_cost= (--review-cost).",
        "검토가 필요한 조건이 없습니다. 'precision >= 0.9'처럼 자동 판정에 조건을 걸거나, 'review_rate <= 10%' 같은 한도나 review_cost= (--review-cost) 옵션을 주세요.",
    ),
    "reviews_everything": (
        "For the best {name}, nearly every row would be reviewed. Limit the reviews with 'review_rate <= 10%' or capacity= (--capacity).",
        "{name:metric} 값만 좋게 하려면 거의 모든 행을 검토하게 됩니다. 'review_rate <= 10%'나 capacity= (--capacity) 옵션으로 검토량을 제한하세요.",
    ),
    "all_rare": (
        "No class is predicted often enough for a threshold of its own. Leave out per= (--per), label more rows, or loosen the requirements.",
        "임계값을 따로 정할 만큼 자주 예측되는 클래스가 없습니다. per= (--per) 옵션을 빼거나, 레이블을 더 모으거나, 조건을 낮추세요.",
    ),
    "in_no_class": (
        'No predicted class qualifies. In the largest, "{name}": {message}',
        '조건에 맞는 예측 클래스가 없습니다. 가장 큰 "{name}" 클래스의 경우: {message}',
    ),
    "other_classes": (
        "classes= (--classes) must be those of the rule, in its order: {classes:listing}. Leave it out, give the scores in that order, and spell the labels as the rule does.",
        "classes= (--classes) 값은 규칙의 클래스와 순서까지 같아야 합니다: {classes:listing}. 이 옵션을 빼고 점수를 그 순서대로 주고, 레이블도 규칙과 같은 이름으로 적으세요.",
    ),
    "rule_of_classes": (
        "This rule is for the classes {classes:listing}, and needs one column of labels and a score column for each class, in that order. For two classes such as 0 and 1, use a rule with a review zone.",
        "이 규칙은 여러 클래스({classes:listing})용이어서 레이블 열 하나와, 그 순서대로 클래스마다 점수 열이 하나씩 필요합니다. 0과 1 같은 두 클래스에는 검토 구간이 있는 규칙을 쓰세요.",
    ),
}
ABSTENTION_ERRORS = Phrasebook(_PHRASES)
