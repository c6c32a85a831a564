"""A rule that abstains among several classes."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "statement.some": (
        "Predict the class with the highest score if that score {comparison} {threshold:exact}. Review the rest.",
        "최고 점수 {comparison} {threshold:exact} 조건을 만족하면 그 클래스로 판정합니다. 나머지는 검토합니다.",
    ),
    "statement.all": (
        "Predict the class with the highest score. Review nothing.",
        "점수가 가장 높은 클래스로 판정합니다. 검토하는 행은 없습니다.",
    ),
    "statement.none": ("Review every row.", "모든 행을 검토합니다."),
    "in_short": (
        "On these rows it answers {answered:percent}, and {right:percent} of its answers are right. It leaves {reviewed:percent} to a reviewer.",
        "이 데이터에서 규칙은 {answered:percent}를 직접 판정하며 그중 {right:percent}가 맞습니다. {reviewed:percent}는 검토로 넘깁니다.",
    ),
    "zones": ("Answered and reviewed rows", "자동 판정한 행과 검토하는 행"),
    "model_is_right": ("model is right", "모델이 맞힌 비율"),
    "no_review": ("With no review", "검토 없을 때"),
    "which_is_which": (
        "Precision is the accuracy on the rows that the rule answers. Accuracy is over all rows, with each reviewed row counted as right.",
        "정밀도는 규칙이 자동 판정한 행만의 정확도입니다. 정확도는 검토한 행을 모두 맞은 것으로 보고 전체 행에서 구한 값입니다.",
    ),
    "accuracy_counts_reviews": (
        "Accuracy and the error rate count each reviewed row as right. For the accuracy of the answers alone, require precision.",
        "정확도와 오류율은 검토한 행을 맞은 것으로 셉니다. 자동 판정한 행만의 정확도를 원하면 정밀도를 요구하세요.",
    ),
    "precision.means": (
        "Of the rows that the rule answers, the share that it gets right.",
        "규칙이 자동 판정한 행 중 맞힌 비율입니다.",
    ),
    "fdr.means": (
        "Of the rows that the rule answers, the share that it gets wrong.",
        "규칙이 자동 판정한 행 중 틀린 비율입니다.",
    ),
    "accuracy.means": (
        "Of all rows, the share that end up right, if every reviewed row does.",
        "검토한 행은 모두 맞는다고 볼 때, 전체 행 중 맞게 판정된 비율입니다.",
    ),
    "error_rate.means": (
        "Of all rows, the share that the rule answers wrongly.",
        "전체 행 중 규칙이 틀리게 자동 판정한 비율입니다.",
    ),
    "cost.means": (
        "The cost is for each row, where one wrong answer costs 1.",
        "비용은 오판 한 건을 1로 볼 때의 행당 비용입니다.",
    ),
    "by_prediction": ("By predicted class", "예측 클래스별"),
    "predicted": ("predicted", "예측"),
    "answers.none": ("always review", "항상 검토"),
    "answers.all": ("never review", "검토 없음"),
    "status.rare": ("too rare", "행 부족"),
    "status.uncertified": ("not certified", "보장 불가"),
    "status.unmet": ("not met", "조건 미달"),
    "at_best": ("{reason}; at best {levels}", "{reason}, 최선은 {levels}"),
    "classes_cut": (
        "These are the {shown:count} most often predicted of {all:count}. --json has them all.",
        "전체 {all:count}개 중 가장 자주 예측된 {shown:count}개입니다. --json으로 모두 볼 수 있습니다.",
    ),
    "left_out": (
        "Always reviewed, as too rare or with no threshold that qualifies: {names:quoted}.",
        "행이 부족하거나 조건에 맞는 임계값이 없어 항상 검토하는 클래스: {names:quoted}.",
    ),
    "not_in_each": (
        "That is over all answers together. On these rows it is missed where the prediction is {names:quoted}. To have it in each predicted class, add --per class (per='class').",
        "자동 판정 전체를 합쳤을 때의 조건입니다. 이 데이터에서 조건에 못 미치는 예측 클래스: {names:quoted}. 예측 클래스마다 충족하려면 --per class (per='class') 옵션을 더하세요.",
    ),
    "methods": (
        "A row whose highest score did not meet its class's threshold was left to a reviewer. Precision is the share of right predictions among the other rows, and accuracy counts the reviewed rows as right.",
        "최고 점수가 해당 클래스의 임계값을 충족하지 못한 행은 검토로 넘겼다. 정밀도는 나머지 행에서 예측이 맞은 비율이며, 정확도는 검토한 행을 맞은 것으로 보고 구했다.",
    ),
    "methods.by_class": (
        "Each predicted class had its own threshold, and the classes shared the risk of a wrong guarantee equally (Bonferroni).",
        "임계값은 예측 클래스마다 따로 정했고, 보장이 틀릴 위험은 본페로니 방법으로 클래스에 균등하게 나누었다.",
    ),
}
ABSTENTION = Phrasebook(_PHRASES)
