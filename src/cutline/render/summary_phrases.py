"""The summary of an evaluation."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "rows": (
        '{rows:count} rows, of which {positives:count} ({share:percent}) are the positive class "{positive}".',
        '전체 {rows:count}행 중 양성 클래스("{positive}")는 {positives:count}행({share:percent})입니다.',
    ),
    "labelled": (
        "{rows:count} rows, of which {labelled:count} have a label. Figures are estimates for all rows, assuming that only {basis} decided which got one.",
        "전체 {rows:count}행 중 {labelled:count}행에 레이블이 있습니다. 어느 행에 레이블을 붙일지를 {basis}만으로 정했다고 가정하고 전체 행의 수치를 추정했습니다.",
    ),
    "basis.score": ("the score", "점수"),
    "basis.prediction": ("the prediction", "예측값"),
    "basis.strata": ("the stratum", "층"),
    "basis.score.strata": ("the score and the stratum", "점수와 층"),
    "basis.prediction.strata": ("the prediction and the stratum", "예측값과 층"),
    "positive_class": ('The positive class is "{positive}".', '양성 클래스는 "{positive}"입니다.'),
    "no_value": ("no value", "값 없음"),
    "undefined_in_gaps": (
        "Some scores have no label at all, and a figure that depends on those rows is not given.",
        "레이블이 전혀 없는 점수 구간이 있어서, 그 행들에 따라 달라지는 수치는 표시하지 않습니다.",
    ),
    "only_bounds": (
        "A figure with no value depends on rows where there is no label at all. Its bounds hold whatever their labels are.",
        "값이 없는 수치는 레이블이 전혀 없는 곳의 행에 따라 달라집니다. 표시한 범위는 그 행들의 레이블이 무엇이든 성립합니다.",
    ),
    "at_prevalence": (
        "Metrics are for a prevalence of {prevalence:percent}; counts are as observed.",
        "지표는 양성 비율 {prevalence:percent} 기준이고, 건수는 관측한 그대로입니다.",
    ),
    "zones": ("Zones", "판정 구간"),
    "reviewed_rightly": (
        "A reviewed row counts as decided rightly. Precision, the negative predictive value and the likelihood ratios are those of the rule's own decisions.",
        "검토한 행은 맞게 판정한 것으로 봅니다. 정밀도, 음성 예측도, 우도비는 규칙이 직접 내린 판정만으로 계산합니다.",
    ),
    "weighted": (
        "The counts and metrics below are weighted.",
        "아래의 건수와 지표에는 가중치를 적용했습니다.",
    ),
    "score": ("score", "점수"),
    "confusion": ("Confusion matrix", "오차 행렬"),
    "predicted": ("Predicted {label}", "예측 {label}"),
    "actual": ("Actual {label}", "실제 {label}"),
    "tp": ("TP {count:count}", "TP {count:count}"),
    "tn": ("TN {count:count}", "TN {count:count}"),
    "fp": ("FP {count:count} (type I error)", "FP {count:count} (1종 오류)"),
    "fn": ("FN {count:count} (type II error)", "FN {count:count} (2종 오류)"),
    "metric": ("Metric", "지표"),
    "value": ("Value", "값"),
    "interval": ("{confidence:percent} interval", "{confidence:percent} 신뢰구간"),
    "no_model": ("With no model", "기준선"),
    "undefined": ("undefined", "정의 안 됨"),
    "per_class": ("Each class", "클래스별 지표"),
    "findings": ("Findings", "살펴볼 점"),
    "findings_cut": (
        "Findings (the first {shown} of {all:count}; --json has them all)",
        "살펴볼 점(전체 {all:count}개 중 처음 {shown}개, 전체는 --json)",
    ),
    "dropped": (
        "Rows left out for a missing value: {dropped:count}.",
        "결측값이 있는 {dropped:count}행을 제외했습니다.",
    ),
    "as_predicted": ("As predicted", "기존 예측"),
    "no_threshold": ("none", "없음"),
    "corner": ("actual \\ predicted", "실제 \\ 예측"),
    "rows_in_classes": (
        "{rows:count} rows in {size:count} classes.",
        "전체 {rows:count}행, 클래스 {size:count}개입니다.",
    ),
    "metrics": ("Metrics", "지표"),
    # The clinical style.
    "metrics.clinical": ("Diagnostic accuracy", "진단 정확도"),
    "rows.clinical": (
        '{rows:count} cases, of which {positives:count} ({share:share}) are positive ("{positive}") by the reference standard.',
        '전체 {rows:count}건 중 참조 표준 양성("{positive}")은 {positives:count}건({share:share})입니다.',
    ),
    "rows.counts": (
        "{rows:count} cases, of which {positives:count} ({share:share}) are positive by the reference standard.",
        "전체 {rows:count}건 중 참조 표준 양성은 {positives:count}건({share:share})입니다.",
    ),
    "at_prevalence.clinical": (
        "Predictive values and accuracy are for a prevalence of {prevalence:percent}; counts are as observed.",
        "예측도와 정확도는 유병률 {prevalence:percent} 기준이고, 건수는 관측한 그대로입니다.",
    ),
    "confusion.clinical": ("Index test by reference standard", "검사 결과와 참조 표준의 교차표"),
    "zones.clinical": ("Index test by reference standard", "검사 결과와 참조 표준의 교차표"),
    "reviewed_rightly.clinical": (
        "An indeterminate result counts as resolved correctly in sensitivity, specificity, accuracy and any measure made from them. Predictive values and likelihood ratios are those of the positive and negative results alone.",
        "판정 보류는 민감도, 특이도, 정확도와 이로부터 구한 지표에서 맞게 판정한 것으로 봅니다. 예측도와 우도비는 양성과 음성 결과만으로 계산합니다.",
    ),
    "reference.positive": ("Reference positive", "참조 표준 양성"),
    "reference.negative": ("Reference negative", "참조 표준 음성"),
    "corner.clinical": ("Reference \\ test", "참조 표준 \\ 검사 결과"),
    "predicted.clinical": ("Test {label}", "검사 결과 {label}"),
    "actual.clinical": ("Reference {label}", "참조 표준 {label}"),
    "total": ("Total", "합계"),
    "metric.clinical": ("Measure", "지표"),
    "interval.clinical": ("{confidence:percent} CI", "{confidence:percent} 신뢰구간"),
    "estimate": ("Estimate ({confidence:percent} CI)", "추정값({confidence:percent} 신뢰구간)"),
    "estimate.alone": ("Estimate", "추정값"),
    "from_to": ("({low} to {high})", "({low}~{high})"),
    "points": ("{size} pp", "{size}%p"),
    "stated": ("{value} (stated)", "{value} (지정한 값)"),
    "undefined_as": ("undefined: {reason:reason}", "정의 안 됨: {reason:reason}"),
}
SUMMARY = Phrasebook(_PHRASES)
