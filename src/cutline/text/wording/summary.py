"""The summary of an evaluation."""

PHRASES = {
    "rows": (
        '{rows:count} rows, of which {positives:count} ({share:percent}) are the positive class "{positive}".',
        '전체 {rows:count}행 중 양성 클래스("{positive}")는 {positives:count}행({share:percent})입니다.',
    ),
    "at_prevalence": (
        "Metrics are for a prevalence of {prevalence:percent}; counts are as observed.",
        "지표는 양성 비율 {prevalence:percent} 기준이고, 건수는 관측한 그대로입니다.",
    ),
    "weighted": (
        "The counts and metrics below are weighted.",
        "아래의 건수와 지표에는 가중치를 적용했습니다.",
    ),
    "flagged_when": (
        'A row is predicted "{positive}" when {condition}.',
        '{condition} 조건을 만족하면 양성("{positive}")으로 예측합니다.',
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
    "no_model": ("With no model", "모델 없이"),
    "undefined": ("undefined", "정의 안 됨"),
    "majority": (
        'Always saying "{label}" would get an accuracy of {accuracy:figure}.',
        '모든 행을 다수 클래스("{label}")로 예측할 때의 정확도는 {accuracy:figure}입니다.',
    ),
    "per_class": ("Each class", "클래스별 지표"),
    "findings": ("Findings", "살펴볼 점"),
    "findings_cut": (
        "Findings (the first {shown} of {all:count}; --json has them all)",
        "살펴볼 점(전체 {all:count}개 중 처음 {shown}개, 전체는 --json)",
    ),
    "slices": ("Slices", "집단별 지표"),
    "slices_cut": (
        "These are the {shown} largest of {all:count}; --json has them all.",
        "전체 {all:count}개 중 큰 집단 {shown}개입니다. 전체는 --json으로 볼 수 있습니다.",
    ),
    "missing": ("(missing)", "(결측)"),
    "gap_in": ("Largest gap in", "최대 격차"),
    "gap": ("gap", "격차"),
    "highest": ("highest", "가장 높은 집단"),
    "lowest": ("lowest", "가장 낮은 집단"),
    "auc_difference": (
        "AUC of {a} minus {b}: {difference}, p {p} (DeLong, unpaired).",
        "AUC 차이({a} - {b}): {difference}, p {p} (독립 표본 DeLong 검정).",
    ),
    "dropped": (
        "Rows left out for a missing value: {dropped:count}.",
        "결측값이 있는 {dropped:count}행을 제외했습니다.",
    ),
}
