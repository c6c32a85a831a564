"""Each metric's label, and under `.means` a line that explains it."""

METRIC_NAMES = {
    "accuracy": ("Accuracy", "정확도"),
    "accuracy.means": (
        "The share of all cases that were called correctly.",
        "전체 중 맞게 예측한 비율입니다.",
    ),
    "error_rate": ("Error rate", "오분류율"),
    "error_rate.means": (
        "The share of all cases that were called wrongly.",
        "전체 중 틀리게 예측한 비율입니다.",
    ),
    "precision": ("Precision (PPV)", "정밀도(양성 예측도)"),
    "precision.short": ("precision", "정밀도"),
    "precision.means": (
        "Of the flagged cases, the share that are truly positive.",
        "양성으로 예측한 것 중 실제 양성의 비율입니다.",
    ),
    "recall": ("Recall (sensitivity)", "재현율(민감도)"),
    "recall.short": ("recall", "재현율"),
    "sensitivity.short": ("sensitivity", "민감도"),
    "recall.means": (
        "Of the positive cases, the share that are flagged.",
        "실제 양성 중 양성으로 찾아낸 비율입니다.",
    ),
    "specificity": ("Specificity", "특이도"),
    "specificity.short": ("specificity", "특이도"),
    "specificity.means": (
        "Of the negative cases, the share that are left alone.",
        "실제 음성 중 음성으로 예측한 비율입니다.",
    ),
    "fpr": ("False positive rate", "위양성률"),
    "fpr.means": (
        "Of the negative cases, the share that are wrongly flagged.",
        "실제 음성 중 양성으로 잘못 예측한 비율입니다.",
    ),
    "fnr": ("False negative rate", "위음성률"),
    "fnr.means": (
        "Of the positive cases, the share that are missed.",
        "실제 양성 중 놓친 비율입니다.",
    ),
    "npv": ("Negative predictive value", "음성 예측도"),
    "npv.means": (
        "Of the cases left alone, the share that are truly negative.",
        "음성으로 예측한 것 중 실제 음성의 비율입니다.",
    ),
    "fdr": ("False discovery rate", "거짓 발견율"),
    "fdr.means": (
        "Of the flagged cases, the share that are false alarms.",
        "양성으로 예측한 것 중 실제 음성의 비율입니다.",
    ),
    "false_omission_rate": ("False omission rate", "거짓 누락률"),
    "false_omission_rate.means": (
        "Of the cases left alone, the share that are truly positive.",
        "음성으로 예측한 것 중 실제 양성의 비율입니다.",
    ),
    "f1.means": (
        "The harmonic mean of precision and recall.",
        "정밀도와 재현율의 조화 평균입니다.",
    ),
    "f_beta": ("F{detail}", "F{detail} 점수"),
    "f_beta.means": (
        "As F1, with recall counting {detail} times as much as precision.",
        "재현율을 정밀도의 {detail}배로 중시한 조화 평균입니다.",
    ),
    "g_mean": ("G-mean", "기하 평균"),
    "g_mean.means": (
        "The square root of recall times specificity.",
        "재현율과 특이도를 곱한 값의 제곱근입니다.",
    ),
    "balanced_accuracy": ("Balanced accuracy", "균형 정확도"),
    "balanced_accuracy.means": (
        "The mean of each class's recall.",
        "클래스별 재현율의 평균입니다.",
    ),
    "youden": ("Youden's J", "유든 지수"),
    "youden.means": (
        "Recall plus specificity minus 1; 0 is chance.",
        "재현율과 특이도의 합에서 1을 뺀 값이며, 0이면 우연 수준입니다.",
    ),
    "mcc": ("Matthews correlation", "매튜스 상관계수"),
    "mcc.means": (
        "The correlation between predictions and truth; 0 is chance.",
        "예측과 실제의 상관계수이며, 0이면 우연 수준입니다.",
    ),
    "kappa": ("Cohen's kappa", "코헨의 카파"),
    "kappa.means": (
        "Agreement with the truth beyond what chance would give.",
        "우연에 의한 일치를 빼고 본 일치도입니다.",
    ),
    "jaccard": ("Jaccard index", "자카드 지수"),
    "jaccard.means": (
        "Of the cases that are flagged or positive, the share that are both.",
        "예측 양성과 실제 양성의 합집합 중 교집합의 비율입니다.",
    ),
    "lr_positive": ("Positive likelihood ratio", "양성 우도비"),
    "lr_positive.means": (
        "What a flag multiplies the odds of being positive by.",
        "양성으로 예측되면 양성일 오즈가 몇 배가 되는지 나타냅니다.",
    ),
    "lr_negative": ("Negative likelihood ratio", "음성 우도비"),
    "lr_negative.means": (
        "What no flag multiplies the odds of being positive by.",
        "음성으로 예측되면 양성일 오즈가 몇 배가 되는지 나타냅니다.",
    ),
    "diagnostic_odds_ratio": ("Diagnostic odds ratio", "진단 오즈비"),
    "diagnostic_odds_ratio.means": (
        "The positive likelihood ratio over the negative one.",
        "양성 우도비를 음성 우도비로 나눈 값입니다.",
    ),
    "prevalence": ("Prevalence", "양성 비율(유병률)"),
    "prevalence.means": (
        "The share of all cases that are positive.",
        "전체 중 실제 양성의 비율입니다.",
    ),
    "flag_rate": ("Flag rate", "양성 판정 비율"),
    "flag_rate.means": (
        "The share of all cases that are flagged.",
        "전체 중 양성으로 판정한 비율입니다.",
    ),
    "peak_load": ("Load of a busy period", "붐비는 기간의 처리량"),
    "review_rate": ("Review rate", "검토 비율"),
    "review_rate.means": (
        "The share of all cases that the rule leaves to a reviewer.",
        "전체 중 규칙이 판정하지 않고 검토로 넘긴 비율입니다.",
    ),
    "lift": ("Lift", "리프트"),
    "lift.means": (
        "How many times richer in positives the flagged cases are than all cases.",
        "양성으로 예측한 집단의 양성 비율이 전체의 몇 배인지 나타냅니다.",
    ),
    "cost": ("Cost per case", "건당 비용"),
    "cost.means": (
        "The mean cost of a case, from the costs that were given. Below zero it is a gain.",
        "입력한 비용으로 계산한 한 건당 평균 비용입니다. 0보다 작으면 이익입니다.",
    ),
    "roc_auc": ("ROC AUC", "ROC AUC"),
    "roc_auc.means": (
        "The chance that a positive case is ranked ahead of a negative one.",
        "양성 사례의 점수가 음성 사례보다 높을 확률입니다(낮은 점수가 양성이면 낮을 확률).",
    ),
    "partial_auc": ("Partial AUC ({detail})", "부분 AUC({detail})"),
    "partial_auc.means": (
        "The area under the ROC curve at {detail}.",
        "{detail} 구간의 ROC 곡선 아래 면적입니다.",
    ),
    "partial_auc_standardized": (
        "Standardised partial AUC ({detail})",
        "표준화 부분 AUC({detail})",
    ),
    "partial_auc_standardized.means": (
        "The area at {detail}, rescaled so that chance is 0.5 and perfect is 1.",
        "{detail} 구간의 면적을 우연이면 0.5, 완벽하면 1이 되게 환산한 값입니다.",
    ),
    "gini": ("Gini", "지니 계수"),
    "gini.means": ("Twice the AUC, minus 1.", "AUC의 두 배에서 1을 뺀 값입니다."),
    "ks": ("KS statistic", "KS 통계량"),
    "ks.means": (
        "The largest gap between the two classes' score distributions.",
        "두 클래스의 점수 누적 분포 사이의 최대 차이입니다.",
    ),
    "average_precision": ("Average precision", "평균 정밀도(AP)"),
    "average_precision.means": (
        "The mean precision at the score of each positive case.",
        "각 양성의 점수를 임계값으로 삼았을 때 정밀도의 평균입니다.",
    ),
    "brier": ("Brier score", "브라이어 점수"),
    "brier.means": (
        "The mean squared error of the probabilities; lower is better.",
        "예측 확률의 평균 제곱 오차이며, 낮을수록 좋습니다.",
    ),
    "log_loss": ("Log loss", "로그 손실"),
    "log_loss.means": (
        "The mean surprise at the true class; lower is better.",
        "실제 클래스에 준 확률의 음의 로그 평균이며, 낮을수록 좋습니다.",
    ),
    "observed_over_expected": ("Observed over expected", "관측 대 기대 비"),
    "observed_over_expected.means": (
        "The positives over the sum of the probabilities; 1 is ideal, and less where they run high.",
        "양성 수를 예측 확률의 합으로 나눈 값입니다. 1이 이상적이며, 확률이 높게 나오면 1보다 작습니다.",
    ),
    "calibration_intercept": ("Calibration intercept", "보정 절편"),
    "calibration_intercept.means": (
        "The shift in log-odds that makes the probabilities right on average; 0 is ideal.",
        "확률이 평균적으로 맞도록 로그 오즈에 더해야 하는 값이며, 0이 이상적입니다.",
    ),
    "calibration_slope": ("Calibration slope", "보정 기울기"),
    "calibration_slope.means": (
        "1 is ideal; below it the probabilities are too extreme, and above it too cautious.",
        "1이 이상적입니다. 1보다 작으면 확률이 지나치게 극단적이고, 크면 지나치게 조심스럽습니다.",
    ),
    "kappa_linear": ("Kappa, linear weights", "선형 가중 카파"),
    "kappa_linear.short": ("linearly weighted kappa", "선형 가중 카파"),
    "kappa_linear.means": (
        "Kappa in which an error counts by its distance.",
        "오류를 클래스 사이 거리만큼 반영한 카파입니다.",
    ),
    "kappa_quadratic": ("Kappa, quadratic weights", "이차 가중 카파"),
    "kappa_quadratic.short": ("quadratically weighted kappa", "이차 가중 카파"),
    "kappa_quadratic.means": (
        "Kappa in which an error counts by its squared distance.",
        "오류를 클래스 사이 거리의 제곱만큼 반영한 카파입니다.",
    ),
    "roc_auc_ovo": ("ROC AUC, Hand-Till", "클래스 쌍별 ROC AUC"),
    "roc_auc_ovo.short": ("Hand and Till's AUC", "클래스 쌍별 ROC AUC"),
    "roc_auc_ovo.means": (
        "The mean AUC over every pair of classes.",
        "모든 클래스 쌍의 AUC 평균입니다.",
    ),
    "top_k": ("Top-{detail} accuracy", "상위 {detail}개 정확도"),
    "top_k.means": (
        "How often the true class is among the {detail} highest scores.",
        "실제 클래스가 점수 상위 {detail}개 안에 든 비율입니다.",
    ),
    "subset_accuracy": ("Subset accuracy", "완전 일치 정확도"),
    "subset_accuracy.means": (
        "The share of rows in which every label was called rightly.",
        "모든 레이블을 맞게 예측한 행의 비율입니다.",
    ),
    "hamming_loss": ("Hamming loss", "해밍 손실"),
    "hamming_loss.means": (
        "The share of all decisions, one for each row and label, that were wrong.",
        "행과 레이블마다 하나씩인 전체 판정 중 틀린 비율입니다.",
    ),
    "macro.labels.means": (
        "The mean over labels, each counting the same.",
        "모든 레이블을 같은 비중으로 평균한 값입니다.",
    ),
    "micro.labels.means": (
        "From all labels' rows taken together, so that common labels count most.",
        "모든 레이블의 행을 합쳐서 계산하므로 흔한 레이블의 비중이 큽니다.",
    ),
    "weighted.labels.means": (
        "The mean over labels, each counting by its positives.",
        "양성 수를 비중으로 삼아 레이블을 평균한 값입니다.",
    ),
    "macro": ("{metric}, macro", "{metric} 매크로 평균"),
    "macro.short": ("macro-averaged {metric:metric}", "매크로 평균 {metric:metric}"),
    "macro.means": (
        "The mean over classes, each counting the same.",
        "모든 클래스를 같은 비중으로 평균한 값입니다.",
    ),
    "micro": ("{metric}, micro", "{metric} 마이크로 평균"),
    "micro.short": ("micro-averaged {metric:metric}", "마이크로 평균 {metric:metric}"),
    "micro.means": (
        "From the counts of all classes added together.",
        "모든 클래스의 건수를 합쳐서 계산한 값입니다.",
    ),
    "weighted": ("{metric}, weighted", "{metric} 가중 평균"),
    "weighted.short": ("weighted {metric:metric}", "가중 평균 {metric:metric}"),
    "weighted.means": (
        "The mean over classes, each counting by its size.",
        "클래스 크기를 비중으로 삼아 평균한 값입니다.",
    ),
    "at_point": (
        "{measured} at {constraint:metric} {level}",
        "{constraint:metric} {level}에서의 {measured}",
    ),
    "at_point.means": (
        "The best {measured} among thresholds whose {constraint:metric} meets {level}.",
        "{constraint:metric} 기준({level})을 만족하는 임계값 중 가장 좋은 {measured} 값입니다.",
    ),
    # The clinical style's names, and under `.narrow` its headings of columns.
    "precision.clinical": ("Positive predictive value", "양성 예측도"),
    "precision.short.clinical": ("positive predictive value", "양성 예측도"),
    "precision.narrow": ("PPV", "양성 예측도"),
    "npv.narrow": ("NPV", "음성 예측도"),
    "recall.clinical": ("Sensitivity", "민감도"),
    "recall.short.clinical": ("sensitivity", "민감도"),
    "lr_positive.narrow": ("LR+", "양성 우도비"),
    "lr_negative.narrow": ("LR-", "음성 우도비"),
    "roc_auc.clinical": ("AUC", "AUC"),
    "prevalence.clinical": ("Prevalence", "유병률"),
    "flag_rate.clinical": ("Test positivity rate", "검사 양성률"),
    "review_rate.clinical": ("Indeterminate rate", "판정 보류율"),
    "f1.means.clinical": (
        "The harmonic mean of the positive predictive value and sensitivity.",
        "양성 예측도와 민감도의 조화 평균입니다.",
    ),
    "f_beta.means.clinical": (
        "As F1, with sensitivity counting {detail} times as much as the predictive value.",
        "민감도를 양성 예측도의 {detail}배로 중시한 조화 평균입니다.",
    ),
    "g_mean.means.clinical": (
        "The square root of sensitivity times specificity.",
        "민감도와 특이도를 곱한 값의 제곱근입니다.",
    ),
    "balanced_accuracy.means.clinical": (
        "The mean of each class's sensitivity.",
        "클래스별 민감도의 평균입니다.",
    ),
    "youden.means.clinical": (
        "Sensitivity plus specificity minus 1; 0 is chance.",
        "민감도와 특이도의 합에서 1을 뺀 값이며, 0이면 우연 수준입니다.",
    ),
}
