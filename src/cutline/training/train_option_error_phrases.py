"""What is wrong with the options of training, or with the models that they name."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    # Options
    "wrong_ordinal": (
        "{option} takes each column once, with its levels lowest first, such as 'size=S,M,L', or a column of numbers alone; it is {value!r}.",
        "{option}에는 'size=S,M,L'처럼 열마다 한 번씩 낮은 범주부터 적거나, 숫자 열이라면 이름만 적으세요. 입력한 값: {value!r}.",
    ),
    "wrong_first_letter": (
        "{option} takes columns' names, such as 'Cabin' or 'postcode:2'; it is {value!r}.",
        "{option}에는 'Cabin'이나 'postcode:2'처럼 열 이름을 적으세요. 입력한 값: {value!r}.",
    ),
    "wrong_bands": (
        "{option} takes each column once, with the edges of its bands and any names, such as 'age:18,65' or 'age:18,65=child,adult,senior'; it is {value!r}.",
        "{option}에는 'age:18,65'나 'age:18,65=아동,성인,노인'처럼 열마다 한 번씩 구간의 경계와 이름을 적으세요. 입력한 값: {value!r}.",
    ),
    "bare_edge": (
        "{option} takes edges, not a number of bands. For one cut at {value}, write {{{column!r}: [{value}]}}. For more bands, list their edges, as in {{{column!r}: [18, 40, 65]}}.",
        "{option}에는 구간의 개수가 아니라 경계를 지정합니다. {value}에서 한 번 나누려면 {{{column!r}: [{value}]}}처럼, 여러 구간으로 나누려면 {{{column!r}: [18, 40, 65]}}처럼 쓰세요.",
    ),
    "wrong_edges": (
        "{option} needs 1 to {most} rising numbers as the edges of {column!r}, such as '{column}:18,65'.",
        "{option}에서 {column!r} 열의 경계는 '{column}:18,65'처럼 점점 커지는 숫자 1~{most}개여야 합니다.",
    ),
    "wrong_band_names": (
        "{option} cuts {column!r} into {bands} bands, one more than its edges. Give {bands} different names, or none.",
        "{option}에서 {column!r} 열의 구간은 경계보다 하나 많은 {bands}개입니다. 서로 다른 이름 {bands}개를 적거나 이름을 생략하세요.",
    ),
    "nothing_to_impute": (
        "{dropping} leaves nothing for {impute}. Give one.",
        "{dropping} 옵션을 쓰면 {impute} 옵션으로 채울 결측값이 남지 않습니다. 하나만 지정하세요.",
    ),
    "balanced_twice": (
        "{resample} and {class_weight} both balance the classes. Give one.",
        "{resample}, {class_weight} 옵션은 둘 다 클래스의 균형을 맞춥니다. 하나만 지정하세요.",
    ),
    "resampled_weights": (
        "{resample} would discard what {weights} says about each row. Balance the classes with --class-weight balanced instead.",
        "{resample} 옵션을 쓰면 {weights} 옵션의 행별 가중치가 사라집니다. 대신 --class-weight balanced 옵션으로 균형을 맞추세요.",
    ),
    "threshold_and_goal": (
        "{threshold} states the threshold, and {goal} would choose one. Give one of them.",
        "{threshold} 옵션은 임계값을 직접 정하고 {goal} 옵션은 임계값을 찾습니다. 하나만 지정하세요.",
    ),
    "nothing_to_guarantee": (
        "{threshold} states the threshold, so nothing is guaranteed and --no-guarantee has no effect. Leave it out.",
        "{threshold} 옵션으로 임계값을 직접 정하면 보장할 것이 없어 --no-guarantee 옵션은 효과가 없습니다. 빼고 실행하세요.",
    ),
    "test_and_split": (
        "{test} gives the test rows, so there is no split for {other} to change. Give one of them.",
        "{test} 옵션으로 테스트 데이터를 따로 주면 분할하지 않으므로 {other} 옵션은 효과가 없습니다. 하나만 지정하세요.",
    ),
    "time_and_stratify": (
        "A split by {time} is never stratified, so stratify=False (--no-stratify) has no effect. Leave it out.",
        "{time} 옵션으로 나눌 때는 층화하지 않으므로 stratify=False (--no-stratify) 옵션은 효과가 없습니다. 빼고 실행하세요.",
    ),
    "cost_kind": (
        "{option} must be a number or a column's name.",
        "{option}에는 숫자나 열 이름을 지정하세요.",
    ),
    "no_counts": (
        "Training takes no counts= (--count), since a split would have to part the rows that one line stands for. Repeat counted rows, or give them as {weights}.",
        "한 줄이 나타내는 여러 행을 나눌 수 없으므로 학습에는 counts= (--count) 옵션을 쓸 수 없습니다. 행을 빈도만큼 반복하거나 {weights} 옵션으로 지정하세요.",
    ),
    "needs_two_classes": (
        "{option} is for a threshold, and {target!r} has {classes} classes. Name one with {positive} and add {one_vs_rest}, or choose the model with {select}.",
        "{option} 옵션은 임계값에 쓰는데 {target!r} 열의 클래스는 {classes}개입니다. {positive} 옵션으로 하나를 고르고 {one_vs_rest} 옵션을 더하거나, {select} 옵션으로 모델을 고르세요.",
    ),
    "select_direction": (
        "{option} needs a metric on which models can be better or worse.",
        "{option}에는 모델의 우열을 가릴 수 있는 지표를 지정하세요.",
    ),
    # Models
    "same_model_name": (
        "Two models are named {name!r}. Give each once, or name them in a dict.",
        "이름이 같은 모델이 둘 있습니다: {name!r}. 한 번씩만 지정하거나 딕셔너리로 이름을 붙이세요.",
    ),
    "no_models": (
        "{option} is empty. Name a model, or leave it out.",
        "{option} 옵션이 비어 있습니다. 모델을 지정하거나 옵션을 빼세요.",
    ),
    "not_a_model": (
        "model= takes {names:joined}, or a scikit-learn classifier object that has predict_proba or decision_function; {model!r} is neither.",
        "model= 옵션에는 {names:joined} 또는 predict_proba나 decision_function이 있는 scikit-learn 분류기 객체를 지정하세요. 입력한 값: {model!r}.",
    ),
    "no_class_weights": (
        "{name} takes no sample weights, so class_weight= cannot apply. Use resample=.",
        "{name} 모델은 표본 가중치를 받지 않아 class_weight= 옵션을 쓸 수 없습니다. resample= 옵션을 쓰세요.",
    ),
    "no_row_weights": (
        "{name} takes no sample weights, so {option} cannot apply. Choose a model that does, such as logistic or boosting.",
        "{name} 모델은 표본 가중치를 받지 않아 {option} 옵션을 쓸 수 없습니다. logistic, boosting처럼 가중치를 받는 모델을 고르세요.",
    ),
    "not_fitted": (
        "{name} could not be fitted to this table: {cause}. Try another model.",
        "{name} 모델을 이 데이터로 학습하지 못했습니다: {cause}. 다른 모델을 써 보세요.",
    ),
    "no_finite_scores": (
        "it did not give a finite score for each row and class",
        "모든 행과 클래스에 유한한 점수를 내지 못했습니다",
    ),
    "stored_form_differs": (
        "The stored form of {name} does not score as scikit-learn does, so it is not saved. Upgrade Cutline, or choose another model with --model.",
        "{name} 모델의 저장 형식이 scikit-learn과 다른 점수를 내므로 저장하지 않습니다. Cutline을 업그레이드하거나 --model 옵션으로 다른 모델을 고르세요.",
    ),
    "own_estimator": (
        "{name} is your own estimator, which cannot be stored as plain data. It is in the result's .estimator; to store a model, train one of the built-in ones.",
        "{name} 모델은 직접 전달한 추정기여서 데이터 형식으로 저장할 수 없습니다. 추정기는 결과의 .estimator에 있으며, 모델을 저장하려면 내장 모델로 학습하세요.",
    ),
    "not_resampled": (
        "The rows were not resampled. Train with {option}, or ask for 'training'.",
        "리샘플링하지 않았습니다. {option} 옵션으로 학습하거나 'training' 데이터를 요청하세요.",
    ),
    "unknown_part": (
        "The encoded rows are one of {parts:listing}, not {part!r}.",
        "인코딩된 데이터는 {parts:listing} 중에서 고르세요. 입력한 값: {part!r}.",
    ),
}
OPTION_ERRORS = Phrasebook(_PHRASES)
