"""The summary of one binary model."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "flagged_when": (
        'A row is predicted "{positive}" when {condition}.',
        '{condition} 조건을 만족하면 양성("{positive}")으로 예측합니다.',
    ),
    "flagged_when.clinical": (
        "The index test is positive when {condition}.",
        "{condition} 조건을 만족하면 검사 양성으로 판정합니다.",
    ),
    "called_rate": (
        '{value:percent} of all rows are predicted "{positive}".',
        '전체 행 중 양성("{positive}")으로 예측된 비율은 {value:percent}입니다.',
    ),
    "true_rate": (
        "The true rate is {value:percent} ({confidence:percent} interval {low:percent} to {high:percent}).",
        "실제 비율은 {value:percent}입니다({confidence:percent} 신뢰구간 {low:percent}~{high:percent}).",
    ),
    "true_rate.bounds": (
        "The true rate could be anywhere from {low:percent} to {high:percent}.",
        "실제 비율은 {low:percent}~{high:percent} 사이라는 것만 알 수 있습니다.",
    ),
    "majority": (
        'Always saying "{label}" would get an accuracy of {accuracy:figure}.',
        '모든 행을 다수 클래스("{label}")로 예측할 때의 정확도는 {accuracy:figure}입니다.',
    ),
    "ranks": (
        "The scores put a positive case ahead of a negative one {share:percent} of the time, where guessing gives 50% (AUC {auc}).",
        "양성 사례의 점수가 음성 사례보다 높을 확률은 {share:percent}입니다(무작위는 50%, AUC {auc}).",
    ),
    "ranks.lower": (
        "A positive case scores lower than a negative one {share:percent} of the time, where guessing gives 50% (AUC {auc}).",
        "양성 사례의 점수가 음성 사례보다 낮을 확률은 {share:percent}입니다(무작위는 50%, AUC {auc}).",
    ),
    "rule.passed": (
        "The saved rule meets its requirements on these rows.",
        "저장된 규칙은 이 데이터에서 요구 조건을 충족합니다.",
    ),
    "rule.failed": (
        "The saved rule fails a requirement on these rows.",
        "저장된 규칙은 이 데이터에서 요구 조건을 충족하지 못합니다.",
    ),
    "rule.inconclusive": (
        "These rows cannot say whether the saved rule meets its requirements.",
        "이 데이터로는 저장된 규칙이 요구 조건을 충족하는지 판단할 수 없습니다.",
    ),
    "report_title": ("Model evaluation", "모델 평가"),
}
EVALUATION = Phrasebook(_PHRASES)
