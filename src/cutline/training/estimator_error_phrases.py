"""Mistakes in using Cutline with scikit-learn, with boosting libraries and in batches."""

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
        "cv= holds some rows out more than once, and others less often, so they would count unequally. Use a splitter such as StratifiedKFold, RepeatedStratifiedKFold, GroupKFold or TimeSeriesSplit.",
        "cv= 분할이 일부 행을 다른 행보다 자주 검증에 써서 행마다 비중이 달라집니다. StratifiedKFold, RepeatedStratifiedKFold, GroupKFold, TimeSeriesSplit 같은 분할기를 쓰세요.",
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
    "constant_costs": (
        "{option} must be one number here, as each call sees other rows. To give a scorer costs by row, ask for them with set_score_request({option}=True).",
        "호출마다 행이 달라지므로 여기서는 {option} 값이 숫자 하나여야 합니다. scorer에 행별 비용을 주려면 set_score_request({option}=True)로 요청하세요.",
    ),
    "same_at_every_threshold": (
        "This scorer of {name} is the same at every threshold, so it cannot tune one. Use a metric such as f1 or youden, with no threshold=.",
        "이 {name} scorer는 임계값이 달라져도 값이 같아 임계값을 조정할 수 없습니다. threshold= 없이 f1, youden 같은 지표를 쓰세요.",
    ),
    "nothing_to_fit": (
        "The estimator is already fitted, so {name} would have no effect. Leave it out.",
        "추정기가 이미 학습되어 있어 {name} 인수는 아무 효과가 없습니다. 빼 주세요.",
    ),
    "fit_unweighted": (
        "{name} takes no sample_weight, so the weights count only in the choice of the threshold.",
        "{name} 추정기는 sample_weight를 받지 않으므로 가중치는 임계값 선택에만 쓰입니다.",
    ),
    "raw_margins": (
        "{name} needs probabilities, and these scores lie outside 0 to 1, as raw margins under a custom objective do. Add logits=True.",
        "{name} 지표에는 확률이 필요한데 점수가 0과 1 사이를 벗어납니다. 사용자 정의 목적 함수의 원시 마진이라면 logits=True를 주세요.",
    ),
    "not_logits": (
        "Each row of the scores adds up to 1, so they are probabilities already. Leave out logits=True.",
        "점수의 각 행 합이 1이므로 이미 확률입니다. logits=True를 빼 주세요.",
    ),
    "may_not_be_logits": (
        "With logits=True, every score lies between 0 and 1, as probabilities do. If the model ends in a sigmoid, or its objective is built in, leave out logits=True.",
        "logits=True인데 모든 점수가 확률처럼 0과 1 사이에 있습니다. 모델이 시그모이드로 끝나거나 내장 목적 함수를 쓴다면 logits=True를 빼 주세요.",
    ),
    "log_loss_too_low": (
        "Some logits are too large for a probability to hold, so this result's log loss is too low. For the exact one, call metric({name!r}) on an Accumulator of one model.",
        "확률로 나타낼 수 없을 만큼 큰 로짓이 있어 이 결과의 로그 손실은 실제보다 낮습니다. 정확한 값은 모델 하나를 담은 Accumulator의 metric({name!r})으로 구하세요.",
    ),
    "exclusive_without_threshold": (
        "exclusive= has no effect on the estimator's own predictions. Give threshold= too, or leave it out.",
        "exclusive= 옵션은 추정기가 직접 낸 예측에는 아무 효과가 없습니다. threshold=도 함께 주거나 이 옵션을 빼세요.",
    ),
    "fill_or_leave_out": (
        "Those rows need a value, or must be left out beforehand.",
        "그 행들은 값을 채우거나 미리 빼야 합니다.",
    ),
    "class_or_average": (
        "Give one class's number as positive=, or ask for an average such as f1_macro with no other option.",
        "positive=에 한 클래스의 번호를 주거나, 다른 옵션 없이 f1_macro 같은 평균을 쓰세요.",
    ),
    "threshold_of_logits": (
        "With logits=True the threshold is a probability, between 0 and 1, and not {threshold}. A logit of 0 is a probability of 0.5, which is the default.",
        "logits=True일 때 임계값은 0과 1 사이의 확률이어야 합니다. 받은 값: {threshold}. 로짓 0은 확률 0.5이며, 이것이 기본값입니다.",
    ),
    "of_all": (
        "{name} is a figure of all classes. Leave out positive=, or ask for one class's {base}.",
        "{name} 지표는 모든 클래스에 대한 값입니다. positive=를 빼거나 한 클래스의 {base} 지표를 쓰세요.",
    ),
    "cost_twice": (
        "{option} was given both to the classifier and to fit. Leave one out.",
        "{option} 값을 분류기와 fit에 모두 주었습니다. 하나는 빼 주세요.",
    ),
    "class_number": (
        "A boosting library numbers the classes from 0 to {last}, in sorted order. Give that number as positive=, and not {positive!r}.",
        "부스팅 라이브러리는 클래스에 정렬 순서대로 0부터 {last}까지 번호를 붙입니다. positive=에는 그 번호를 주세요. 받은 값: {positive!r}.",
    ),
    "other_columns": (
        "Earlier batches had {earlier}, and this one has {now}. Give every batch the same columns.",
        "모든 배치의 열이 같아야 합니다. 앞선 배치: {earlier}. 이번 배치: {now}.",
    ),
    "option_by_row": (
        "{option} has a value for each row, so give it to update() with each batch.",
        "{option} 값은 행마다 있으므로 배치마다 update()에 주세요.",
    ),
    "option_twice": (
        "{option} came with the batches, so it cannot be an option too.",
        "{option} 값은 배치와 함께 받았으므로 옵션으로 또 줄 수 없습니다.",
    ),
    "no_batches": (
        "The accumulator holds no rows. Call update(labels, scores) first.",
        "누적된 행이 없습니다. 먼저 update(labels, scores)를 호출하세요.",
    ),
    "merge_other": (
        "Only another Accumulator can be merged, and this is {kind}.",
        "다른 Accumulator만 합칠 수 있습니다. 받은 유형: {kind}.",
    ),
    "merge_itself": (
        "Merging an accumulator into itself, or twice, would count its rows twice. Leave it out.",
        "Accumulator를 자기 자신에 합치거나 두 번 합치면 행이 두 번 세어집니다. 빼 주세요.",
    ),
    "merge_options": (
        "The accumulators were made with other values of {options}, so they cannot be merged.",
        "Accumulator를 만들 때 준 옵션이 서로 달라 합칠 수 없습니다: {options}.",
    ),
    "logits_without_scores": (
        "logits=True is about scores, and there are only predicted classes. Leave it out.",
        "logits=True는 점수에 대한 옵션인데 예측 클래스만 있습니다. 빼 주세요.",
    ),
}
ESTIMATOR_ERRORS = Phrasebook(_PHRASES)
