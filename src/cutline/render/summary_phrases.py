"""The summary of an evaluation."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "rows": (
        '{rows:count} rows, of which {positives:count} ({share:percent}) are the positive class "{positive}".',
        '전체 {rows:count}행 중 양성 클래스("{positive}")는 {positives:count}행({share:percent})입니다.',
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
}
SUMMARY = Phrasebook(_PHRASES)
