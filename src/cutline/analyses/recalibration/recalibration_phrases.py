"""Recalibration."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title.intercept": ("Recalibration of the intercept", "절편 재보정"),
    "title.logistic": ("Logistic recalibration", "로지스틱 재보정"),
    "title.isotonic": ("Isotonic recalibration", "등위 회귀 재보정"),
    "better": (
        "Use it: the recalibrated probabilities are better. They change the Brier score by {change}.",
        "사용을 권합니다. 재보정한 확률이 더 낫습니다. 브라이어 점수의 변화는 {change}입니다.",
    ),
    "inconclusive": (
        "Inconclusive: these rows do not show that recalibrating helps. It changes the Brier score by {change}. Keep the scores, unless the figures under Before are clearly off.",
        "판단 보류: 이 데이터로는 재보정이 도움이 되는지 알 수 없습니다. 브라이어 점수의 변화는 {change}입니다. 재보정 전 수치가 뚜렷이 어긋나지 않았다면 원래 점수를 쓰세요.",
    ),
    "inconclusive.rise": (
        "Inconclusive: these rows do not show that recalibrating helps. On held-out rows the Brier score rises by {change}, as the noise of a fit outweighs what it corrects. Keep the scores, unless the figures under Before are clearly off.",
        "판단 보류: 이 데이터로는 재보정이 도움이 되는지 알 수 없습니다. 적합의 잡음이 보정 효과보다 커서, 떼어 둔 행의 브라이어 점수가 {change}만큼 오릅니다. 재보정 전 수치가 뚜렷이 어긋나지 않았다면 원래 점수를 쓰세요.",
    ),
    "dropped_rows_differ": (
        "Inconclusive: the dropped rows are unlike the kept ones, so a map that suits these may not suit all. Fill in their missing values.",
        "판단 보류: 제외된 행이 남은 행과 달라서, 남은 행에 맞춘 보정이 전체에는 맞지 않을 수 있습니다. 결측값을 채우세요.",
    ),
    "not_compared": (
        "The scores were not probabilities, so there is nothing to compare these risks with.",
        "원래 점수가 확률이 아니므로 비교할 대상이 없습니다.",
    ),
    "line": ("logit(risk) = {formula}.", "logit(위험도) = {formula}."),
    "isotonic": (
        "The risks run from {low:figure} to {high:figure}. Steps: {steps:count}. Rows on one step tie, which can lower the AUC.",
        "위험도는 {low:figure}부터 {high:figure}까지 {steps:count}개 계단입니다. 같은 계단의 행은 동점이 되므로 AUC가 낮아질 수 있습니다.",
    ),
    "at_prevalence": (
        "The risks are for a prevalence of {prevalence:percent}.",
        "위험도는 양성 비율 {prevalence:percent} 기준입니다.",
    ),
    "fitted_where": (
        "It is for rows where {conditions:listing}.",
        "조건({conditions:listing})을 만족하는 행에만 적용합니다.",
    ),
    "methods.intercept": (
        "The model was updated in {rows:count} cases by re-estimating its intercept, with the logit of the predicted risk as an offset.",
        "사례 {rows:count}건에서 예측 확률의 로짓을 오프셋으로 두고 절편을 다시 추정하여 모델을 갱신했다.",
    ),
    "methods.logistic": (
        "The model was updated in {rows:count} cases by a logistic regression of the outcome on {term}.",
        "사례 {rows:count}건에서 {term}에 대한 로지스틱 회귀로 모델을 갱신했다.",
    ),
    "methods.isotonic": (
        "The model was updated in {rows:count} cases by an isotonic regression of the outcome on its score.",
        "사례 {rows:count}건에서 점수에 대한 등위 회귀로 모델을 갱신했다.",
    ),
    "methods.judged": (
        "The updated risks were assessed by cross-validation in {parts} parts, with {confidence:percent} intervals.",
        "갱신한 위험도는 {parts}개 부분으로 나눈 교차 검증으로 평가했고, {confidence:percent} 신뢰구간을 구했다.",
    ),
    "methods.compared": (
        "They were compared with the original risks by the paired difference in the Brier score.",
        "원래 위험도와는 브라이어 점수의 대응 차이로 비교했다.",
    ),
    "before": ("Before", "재보정 전"),
    "after": ("After", "재보정 후"),
    "judged": (
        "The figures after are on {rows:count} rows, each corrected by a map that was fitted without it. Intervals are at {confidence:percent} confidence.",
        "재보정 후 수치는 {rows:count}행을 각각 그 행을 빼고 적합한 보정으로 계산했습니다. 괄호 안은 {confidence:percent} 신뢰구간입니다.",
    ),
    "in_folds": ("There were {folds} folds.", "{folds}개 폴드로 나누었습니다."),
    "clustered": ("Each cluster stayed in one.", "같은 군집은 한 폴드에 두었습니다."),
    "in_blocks": (
        "Each of {blocks} blocks of time was left out whole.",
        "시간 구간 {blocks}개를 하나씩 통째로 뺐습니다.",
    ),
    "thresholds": (
        "A threshold or rule that was chosen on the old scores belongs to them. For the new ones, choose it again.",
        "원래 점수에서 고른 임계값과 규칙은 원래 점수에만 쓸 수 있습니다. 재보정한 확률에는 다시 고르세요.",
    ),
    "saved": (
        "Wrote {path}. Add the risks to a file with: cutline apply {path} FILE",
        "{path}에 저장했습니다. 파일에 위험도를 추가하는 명령: cutline apply {path} FILE",
    ),
    "not_saved": (
        "To keep it, add -o recalibration.json.",
        "저장하려면 -o recalibration.json을 추가하세요.",
    ),
}
RECALIBRATION = Phrasebook(_PHRASES)
