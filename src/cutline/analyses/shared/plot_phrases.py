"""Titles, axes, legends and captions of the plots."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "confusion": ("Confusion matrix", "오차 행렬"),
    "confusion_at": (
        "Confusion matrix at {threshold:exact}",
        "오차 행렬(임계값 {threshold:exact})",
    ),
    "as_predicted": ("Predicted", "예측"),
    "as_is": ("Actual", "실제"),
    "roc": ("ROC curve", "ROC 곡선"),
    "roc.caption": (
        "Positives caught against false alarms, over every threshold. Nearer the top left is better.",
        "임계값을 바꿀 때 찾아내는 양성과 오탐의 관계입니다. 왼쪽 위에 가까울수록 좋습니다.",
    ),
    "fpr": ("False positive rate (1 - specificity)", "위양성률(1 - 특이도)"),
    "pr": ("Precision and recall", "정밀도-재현율 곡선"),
    "pr.caption": (
        "How many of the flags are right as more of the positives are caught. Nearer the top right is better.",
        "양성을 더 많이 찾을수록 예측의 적중률이 어떻게 변하는지 보여 줍니다. 오른쪽 위에 가까울수록 좋습니다.",
    ),
    "gains": ("Cumulative gains", "누적 이득 곡선"),
    "gains.caption": (
        "The share of positives found by reviewing the cases in order of score.",
        "점수 순서대로 검토할 때 찾아내는 양성의 비율입니다.",
    ),
    "thresholds": ("Metrics by threshold", "임계값에 따른 지표"),
    "by_flag_rate": ("Metrics by share flagged", "양성 판정 비율에 따른 지표"),
    "thresholds.caption": (
        "What is gained and what is given up as the cut moves.",
        "임계값을 옮길 때 얻는 것과 잃는 것을 보여 줍니다.",
    ),
    "scores": ("Scores of each class", "클래스별 점수 분포"),
    "scores.caption": (
        "Each class is scaled to its own size. The less they overlap, the fewer errors a threshold must make.",
        "클래스마다 합이 1이 되게 그렸습니다. 분포가 덜 겹칠수록 오류가 적습니다.",
    ),
    "true_score.caption": (
        "The score that each class's cases were given for that class. The further toward the confident end, the better.",
        "각 클래스의 사례가 자기 클래스에 대해 받은 점수입니다. 확신하는 쪽에 몰려 있을수록 좋습니다.",
    ),
    "cost": ("Cost of each cut", "임계값에 따른 비용"),
    "cost.caption": (
        "The mean cost of a case; below zero it is a gain. The model pays where its line is below the grey ones.",
        "한 건당 평균 비용이며, 0보다 작으면 이익입니다. 회색 선보다 낮은 구간에서 모델을 쓰는 편이 이득입니다.",
    ),
    "calibration": ("Calibration curve", "보정 곡선"),
    "calibration.caption": (
        "Cases grouped by predicted probability, with {confidence:percent} intervals. On the diagonal, a probability means what it says.",
        "예측 확률 구간별 실제 양성 비율과 {confidence:percent} 신뢰구간입니다. 대각선에 가까울수록 확률을 그대로 믿을 수 있습니다.",
    ),
    "net-benefit": ("Decision curve", "의사결정 곡선"),
    "net-benefit.caption": (
        "Acting on the model helps at the risks where its line is above both grey ones.",
        "두 회색 선보다 높은 구간에서는 모델에 따라 조치하는 편이 낫습니다.",
    ),
    "slices": ("Slices side by side", "집단별 비교"),
    "slices.caption": (
        "A long line is a slice with too few cases to say much about.",
        "선이 길수록 건수가 적어 불확실한 집단입니다.",
    ),
    "worst": ("{title} (the {shown} worst labels)", "{title}(가장 나쁜 레이블 {shown}개)"),
    "labels": ("Labels side by side", "레이블별 비교"),
    "labels.caption": (
        "The worst labels are at the top. A missing dot is a figure that is undefined, such as the precision of no flags.",
        "나쁜 레이블이 위에 옵니다. 점이 없는 곳은 양성 판정이 없을 때의 정밀도처럼 정의되지 않는 값입니다.",
    ),
    "label_cells": (
        "Positives (TP, FN) and negatives (FP, TN)",
        "실제 양성(TP, FN)과 실제 음성(FP, TN)",
    ),
    "scores_by_label": ("Scores of each label", "레이블별 점수 분포"),
    "label_scores": ("Score of the label's positives", "레이블별 실제 양성의 점수"),
    "label_scores.caption": (
        "The scores of the rows that have each label. The further toward the confident end, the better.",
        "각 레이블이 실제로 있는 행의 점수입니다. 확신하는 쪽에 몰려 있을수록 좋습니다.",
    ),
    "largest": ("{title} (the {shown} largest)", "{title}(큰 순서로 {shown}개)"),
    "some_slices": (
        "{title} ({shown:count} of {all:count}: the marked, then the largest)",
        "{title}({all:count}개 중 표시된 집단과 큰 집단 {shown:count}개)",
    ),
    "model": ("Model", "모델"),
    "short.roc_auc": ("AUC", "AUC"),
    "short.average_precision": ("AP", "AP"),
    "band": ("{confidence:percent} band", "{confidence:percent} 신뢰구간"),
    "with_interval": (
        "Value and {confidence:percent} interval",
        "값과 {confidence:percent} 신뢰구간",
    ),
    "operating_point": ("Operating point", "현재 예측"),
    "at_threshold": ("Threshold {threshold:exact}", "임계값 {threshold:exact}"),
    "chance": ("Chance", "우연 수준"),
    "chance_at": ("Chance ({rate:brief})", "우연 수준({rate:brief})"),
    "perfect": ("Perfect model", "완벽한 모델"),
    "ideal": ("Perfect calibration", "완벽한 보정"),
    "flag_all": ("Flag all", "모두 양성으로 예측"),
    "flag_none": ("Flag none", "모두 음성으로 예측"),
    "treat_all": ("Treat all", "모두 조치"),
    "treat_none": ("Treat none", "조치 안 함"),
    "threshold": ("Threshold", "임계값"),
    "score": ("Score", "점수"),
    "true_score": ("Score of the true class", "실제 클래스의 점수"),
    "of_column": ("{label} ({column})", "{label}({column})"),
    "log": ("{label}, log scale", "{label}, 로그 눈금"),
    "logit": ("{label}, logit scale", "{label}, 로짓 눈금"),
    "value": ("Value", "값"),
    "actual": ("Actual {label}", "실제 {label}"),
    "share_of_class": ("Share of the class", "클래스 내 비율"),
    "predicted": ("Predicted probability", "예측 확률"),
    "observed": ("Observed share", "실제 양성 비율"),
    "risk": ("Threshold probability", "임계 확률"),
    "net_benefit": ("Net benefit", "순편익"),
    "overall": ("All rows", "전체"),
}
PLOT = Phrasebook(_PHRASES)
