"""Each alarm's sentence, and under `.next` what to do about it."""

from cutline.text.phrases import Phrasebook

_AUDIT = "cutline audit recent.csv --rule {rule_file} --budget 400 -o audit/"
_SEE_IF_IT_HOLDS = (
    f"Look for a change in the inputs or the model. To learn whether the rule still holds, label a few recent rows: {_AUDIT}",
    f"입력 데이터나 모델이 바뀌었는지 살펴보세요. 규칙이 여전히 유효한지는 최근 행 일부에 레이블을 달아 확인하세요: {_AUDIT}",
)
_CHOOSE_AGAIN = (
    "Choose the rule again on recent labelled rows, with cutline choose. If no threshold will do, retrain the model.",
    "레이블이 있는 최근 데이터와 cutline choose 명령으로 규칙을 다시 고르세요. 맞는 임계값이 없으면 모델을 다시 학습하세요.",
)
_PHRASES = {
    "scores_off_scale": (
        "{value:rate} of the rows have a score off the reference's scale of {usual_low:exact} to {usual_high:exact}. Scores run from about {low:exact} to {high:exact}.",
        "행의 {value:rate}에서 점수가 기준 데이터의 척도를 벗어났습니다. 이 기간의 범위는 약 {low:exact} ~ {high:exact}, 기준 데이터의 범위는 {usual_low:exact} ~ {usual_high:exact}입니다.",
    ),
    "scores_off_scale.all": (
        "The scores are on another scale. They run from about {low:exact} to {high:exact}, and the reference's from {usual_low:exact} to {usual_high:exact}.",
        "점수의 척도가 달라졌습니다. 이 기간의 범위는 약 {low:exact} ~ {high:exact}, 기준 데이터의 범위는 {usual_low:exact} ~ {usual_high:exact}입니다.",
    ),
    "scores_off_scale.next": (
        "The rule's decisions on them mean nothing. Check the score column and the model that wrote it, and decide those rows again.",
        "이 점수로 내린 판정은 의미가 없습니다. 점수 열과 그 점수를 만든 모델을 확인하고 해당 행을 다시 판정하세요.",
    ),
    "requirement_failed": (
        "The requirement {subject:requirement} has failed: {metric:metric} is {value:brief}.",
        "조건을 충족하지 못합니다({subject:requirement}). {metric:metric+이} {value:brief}입니다.",
    ),
    "requirement_failed.next": _CHOOSE_AGAIN,
    "metric_fell": (
        "{metric:metric} has fallen from {usual:brief} to {value:brief}.",
        "{metric:metric+이} 떨어졌습니다({usual:brief} → {value:brief}).",
    ),
    "metric_fell.next": _CHOOSE_AGAIN,
    "over_capacity": (
        "The load was over {usual:count} in {over:count} of {periods:count} periods, and averaged {load:count}.",
        "{periods:count}개 기간 중 {over:count}개에서 처리량이 한도({usual:count}건)를 넘었습니다. 평균은 {load:count}건입니다.",
    ),
    "over_capacity.next": (
        "Add capacity, or choose the rule again on recent rows, with cutline choose.",
        "처리 한도를 늘리거나 최근 데이터와 cutline choose 명령으로 규칙을 다시 고르세요.",
    ),
    "scores_missing": (
        "{value:rate} of the scores are missing or cannot be used.",
        "점수의 {value:rate}가 비어 있거나 쓸 수 없는 값입니다.",
    ),
    "scores_missing.next": (
        "The rule decides nothing for those rows. Check the job that scores them.",
        "이 행들은 규칙이 판정하지 못합니다. 점수를 계산하는 작업을 확인하세요.",
    ),
    "groups_unknown": (
        "The rows whose {subject} has no threshold of its own have gone from {usual:rate} to {value:rate}.",
        "{subject} 값에 자체 임계값이 없는 행의 비율이 늘었습니다({usual:rate} → {value:rate}).",
    ),
    "groups_unknown.next": (
        "They get the pooled threshold. Check that column for blanks or a new spelling. If the groups are new, choose the rule again.",
        "이 행들에는 공통 임계값이 적용됩니다. 해당 열이 비었거나 표기가 바뀌었는지 확인하세요. 새 그룹이라면 규칙을 다시 고르세요.",
    ),
    "input_missing": (
        "The model's column {subject!r} is empty in {value:rate} of the rows, against {usual:rate} in training.",
        "모델이 쓰는 {subject!r} 열이 행의 {value:rate}에서 비어 있습니다(학습 때는 {usual:rate}).",
    ),
    "input_missing.next": (
        "Those rows were scored here with the gaps filled in. Check the job that writes the column, or train a model without it.",
        "여기서는 결측값을 채워 점수를 계산했습니다. 이 열을 기록하는 작업을 확인하거나 이 열을 빼고 다시 학습하세요.",
    ),
    "input_unlearnt": (
        "In the model's column {subject!r}, {value:rate} of the values are unlike any that it has learnt, against {usual:rate} in training.",
        "모델이 쓰는 {subject!r} 열의 값 중 {value:rate}가 학습하지 못한 값입니다(학습 때는 {usual:rate}).",
    ),
    "input_unlearnt.next": (
        "Those rows' scores cannot be relied on. Write the column as in the training table, or train again on rows like these.",
        "이 행들의 점수는 믿을 수 없습니다. 학습 데이터와 같은 표기로 바꾸거나 이런 데이터로 다시 학습하세요.",
    ),
    "calibration_shifted": (
        "The scores no longer mean what they did: {value:rate} of the {rows} are {outcome}, where such scores gave {usual:rate}.",
        "점수의 의미가 달라졌습니다. {rows}의 {outcome} 비율이 {value:rate}인데, 기준 데이터에서 같은 점수는 {usual:rate}였습니다.",
    ),
    "calibration_shifted.next": (
        "Run cutline recalibrate on recent labelled rows, and then choose the rule again.",
        "레이블이 있는 최근 데이터로 cutline recalibrate를 실행한 뒤 규칙을 다시 고르세요.",
    ),
    "scores_shifted": (
        "The scores have shifted: their PSI is {value:rough}, where noise alone gives {usual:rough}.",
        "점수 분포가 달라졌습니다. PSI가 {value:rough}입니다(우연에 의한 값은 {usual:rough}).",
    ),
    "scores_shifted.next": _SEE_IF_IT_HOLDS,
    "flag_rate_changed": (
        "The flag rate has gone from {usual:rate} to {value:rate}.",
        "양성 판정 비율이 달라졌습니다({usual:rate} → {value:rate}).",
    ),
    "flag_rate_changed.next": _SEE_IF_IT_HOLDS,
    "review_rate_changed": (
        "The review rate has gone from {usual:rate} to {value:rate}.",
        "검토 비율이 달라졌습니다({usual:rate} → {value:rate}).",
    ),
    "review_rate_changed.next": _SEE_IF_IT_HOLDS,
    "class_share_changed": (
        "The class's share of the predictions has gone from {usual:rate} to {value:rate}.",
        "이 클래스로 예측되는 비율이 달라졌습니다({usual:rate} → {value:rate}).",
    ),
    "class_share_changed.next": _SEE_IF_IT_HOLDS,
}
ALARMS = Phrasebook(_PHRASES)
