"""Mistakes in using the scorer and the classifier with scikit-learn."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "no_scores": (
        "{name} has neither predict_proba nor decision_function, so it gives no scores. Use a classifier that has one.",
        "{name} 추정기에는 predict_proba도 decision_function도 없어 점수를 낼 수 없습니다. 둘 중 하나가 있는 분류기를 쓰세요.",
    ),
    "needs_probabilities": (
        "{name} needs an estimator that has predict_proba.",
        "{name} 지표에는 predict_proba가 있는 추정기가 필요합니다.",
    ),
    "scorer_direction": (
        "{name} is neither better high nor better low, so it cannot be a scorer.",
        "{name} 지표는 높거나 낮다고 더 좋은 것이 아니어서 모델 선택 기준으로 쓸 수 없습니다.",
    ),
    "other_classes": (
        "The estimator's classes are {classes}, and must be the two that y has.",
        "추정기의 클래스는 y의 두 클래스와 같아야 합니다. 추정기의 클래스: {classes}.",
    ),
    "single_sample": (
        "One class has only 1 sample, which cannot be cross-fitted.",
        "표본이 1개뿐인 클래스가 있어 교차 검증을 할 수 없습니다.",
    ),
    "held_out_twice": (
        "cv= holds some rows out more than once, which would overstate the evidence. Use a splitter such as StratifiedKFold, GroupKFold or TimeSeriesSplit.",
        "cv= 분할이 일부 행을 두 번 이상 검증에 써서 근거가 부풀려집니다. StratifiedKFold, GroupKFold, TimeSeriesSplit 같은 분할기를 쓰세요.",
    ),
    "not_binary": (
        "Only binary classification is supported, and y is {kind}.",
        "이진 분류만 지원합니다. y의 유형: {kind!r}.",
    ),
    "y_one_class": (
        "y has only one class, and choosing a threshold needs both.",
        "y의 클래스가 하나뿐입니다. 임계값을 고르려면 두 클래스가 모두 필요합니다.",
    ),
    "fold_one_class": (
        "A fold of cv= is fitted to one class only. Use stratified folds.",
        "cv= 분할에 한 클래스만으로 학습하는 폴드가 있습니다. 층화 분할을 쓰세요.",
    ),
}
ESTIMATOR_ERRORS = Phrasebook(_PHRASES)
