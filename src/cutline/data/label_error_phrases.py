"""Mistakes in giving several labels a row."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "ragged": (
        "The rows of {name} differ in length. Several labels a row need one column of 0 and 1 for each label; scikit-learn's MultiLabelBinarizer makes them from lists of names.",
        "{name}의 행마다 길이가 다릅니다. 한 행에 레이블이 여럿이면 레이블마다 0과 1로 된 열이 하나씩 필요합니다. 이름 목록은 scikit-learn의 MultiLabelBinarizer로 변환할 수 있습니다.",
    ),
    "matrix_for_each": (
        "{name} holds a matrix for each label, as some predict_proba methods give. Keep each one's positive column: np.column_stack([each[:, 1] for each in {name}]).",
        "{name}에 레이블마다 행렬이 하나씩 들어 있습니다. 일부 predict_proba 결과가 이런 형태입니다. 양성 열만 남기세요: np.column_stack([each[:, 1] for each in {name}]).",
    ),
    "named_twice": (
        "{option}= has the column {name!r} twice. Name each one once.",
        "{option}= 값에 {name!r} 열이 두 번 들어 있습니다. 열마다 한 번만 지정하세요.",
    ),
    "classes_name_labels": (
        "With several labels a row, classes= (--classes) names the columns of an array that has no names. Give {labels} different names for such an array, or leave it out.",
        "한 행에 레이블이 여럿일 때 classes= (--classes) 옵션은 이름 없는 배열의 열에 이름을 붙입니다. 그런 배열에는 서로 다른 이름 {labels}개를 지정하고, 아니면 옵션을 빼세요.",
    ),
    "unequal_columns": (
        "The label columns number {labels}, and the {role:term} columns {columns}. Give one {role:term} column for each label.",
        "레이블 열은 {labels}개인데 {role:term} 열은 {columns}개입니다. 레이블마다 {role:term} 열을 하나씩 지정하세요.",
    ),
    "one_column_for_labels": (
        "There are {labels} label columns and one {role:term} column. If they are several labels, give one {role:term} column for each. If they are classes in one-hot form, give the column of the class that it is for, or one column of classes, such as labels.argmax(axis=1).",
        "레이블 열은 {labels}개인데 {role:term} 열은 하나입니다. 레이블이 여럿이라면 레이블마다 {role:term} 열을 하나씩 지정하세요. 클래스를 원-핫으로 적은 것이라면 해당 클래스의 열만 지정하거나 labels.argmax(axis=1)처럼 클래스 열 하나로 바꾸세요.",
    ),
    "unpaired": (
        "Labels and {role:term} columns are paired by what their names share, as y_joy is with p_joy, and these have no partner: {names:listing}. Leave them out or rename them. In Python, a dict from each label to its column also pairs them.",
        "레이블과 {role:term} 열은 y_joy, p_joy처럼 이름의 공통 부분으로 짝짓는데, 다음 열은 짝이 없습니다: {names:listing}. 이 열을 빼거나 이름을 바꾸세요. Python에서는 레이블마다 열을 적은 dict로도 짝지을 수 있습니다.",
    ),
    "no_names_shared": (
        "The names of the label and {role:term} columns share nothing by which to pair them, and a pattern gives no order. List both sets of columns in the same order, or rename them, as in y_joy and p_joy.",
        "레이블 열과 {role:term} 열의 이름에 짝지을 공통 부분이 없고, 패턴에는 순서가 없습니다. 두 쪽의 열을 같은 순서로 나열하거나 y_joy, p_joy처럼 이름을 바꾸세요.",
    ),
    "in_engine": (
        "A multilabel evaluation (unlike that of one label at a time)",
        "다중 레이블 평가(레이블을 하나씩 평가할 때는 해당 없음)",
    ),
    "one_prevalence": (
        "prevalence= (--prevalence) is one label's positive rate, and each label has its own. Give weights= (--weight) that undo the sampling, or evaluate one label alone.",
        "prevalence= (--prevalence) 옵션은 레이블 하나의 양성 비율인데, 양성 비율은 레이블마다 다릅니다. 표본 추출을 되돌리는 weights= (--weight) 값을 지정하거나 레이블을 하나씩 평가하세요.",
    ),
    "for_one_label": (
        "{option} has no meaning for several labels a row. Leave it out, or evaluate one label alone.",
        "한 행에 레이블이 여럿일 때는 {option} 옵션을 쓸 수 없습니다. 옵션을 빼거나 레이블을 하나씩 평가하세요.",
    ),
    "one_direction": (
        "lower_is_positive= (--lower-is-positive) holds for all labels or for none. Negate the scores that run the other way.",
        "lower_is_positive= (--lower-is-positive) 옵션은 모든 레이블에 똑같이 적용됩니다. 방향이 반대인 점수는 부호를 바꾸세요.",
    ),
    "thresholds_for_labels": (
        "threshold= (--threshold) has {values} values for {labels} labels. Give one for all, one for each in order, or each by its label's name.",
        "threshold= (--threshold) 옵션의 값은 {values}개인데 레이블은 {labels}개입니다. 전체에 하나를 주거나, 순서대로 또는 레이블 이름별로 하나씩 지정하세요.",
    ),
    "threshold_missing": (
        "The scores are not probabilities, so no threshold is usual, and these labels have none: {names:listing}. Give one for each.",
        "점수가 확률이 아니어서 기본 임계값이 없는데, 다음 레이블에는 임계값이 지정되지 않았습니다: {names:listing}. 레이블마다 하나씩 지정하세요.",
    ),
    "several_models": (
        "Models are compared on one label at a time. Give one column of labels, or evaluate each model on all of them.",
        "모델 비교는 한 번에 레이블 하나로만 할 수 있습니다. 레이블 열을 하나만 지정하거나, 모델마다 전체 레이블로 따로 평가하세요.",
    ),
    "rule_of_labels": (
        "The rule is for {labels} labels, and one column of labels was given. Give them all, or leave out labels= (--label) to use the rule's own columns.",
        "이 규칙은 레이블 {labels}개에 대한 것인데 레이블 열이 하나만 지정되었습니다. 모두 지정하거나, labels= (--label) 옵션을 빼고 규칙의 열을 그대로 쓰세요.",
    ),
    "rule_of_one_label": (
        "The rule is not for several labels a row. Give the one column of labels that it was chosen for.",
        "이 규칙은 다중 레이블용이 아닙니다. 규칙을 고를 때 쓴 레이블 열 하나만 지정하세요.",
    ),
    "other_labels": (
        "The rule's labels are {theirs:listing}, but those given are {ours:listing}. Give the same ones, under the rule's names for the labels or for their scores.",
        "규칙의 레이블({theirs:listing})과 지정한 레이블({ours:listing})이 다릅니다. 규칙에 적힌 레이블 이름이나 점수 열 이름으로 같은 레이블을 지정하세요.",
    ),
    "required_of_each": (
        "choose holds each requirement in every label, and cannot guarantee an average such as {name!r}. Require the plain metric, such as 'precision >= 0.8', and test the average with check.",
        "choose는 요구 조건을 모든 레이블에 각각 적용하므로 {name!r} 같은 평균은 보장할 수 없습니다. 'precision >= 0.8'처럼 평균이 아닌 지표로 조건을 쓰고, 평균은 check로 검사하세요.",
    ),
    "goal_of_each": (
        "choose gives each label its own best threshold, which need not be best for {name!r}. Name a plain metric, such as f1, or its macro average.",
        "choose는 레이블마다 가장 좋은 임계값을 고르는데, 이것이 {name!r} 지표에도 가장 좋다고 할 수는 없습니다. f1 같은 지표나 그 매크로 평균을 지정하세요.",
    ),
    "no_label_varies": (
        "Choosing a threshold needs positive and negative rows, and no label has both.",
        "임계값을 고르려면 양성 행과 음성 행이 모두 필요한데, 둘 다 있는 레이블이 없습니다.",
    ),
    "needs_average": (
        "With several labels a row, {name!r} needs an average, such as {metric}_macro or {metric}_micro. For one label's, use .binary(label) or .per_label.",
        "한 행에 레이블이 여럿일 때 {name!r} 지표에는 {metric}_macro, {metric}_micro 같은 평균 방식이 필요합니다. 레이블 하나의 값은 .binary(label) 또는 .per_label에서 볼 수 있습니다.",
    ),
    "has_no_average": (
        "{name!r} has no average over labels. For one label's, use .binary(label), or give that label's columns alone.",
        "{name!r} 지표에는 레이블 평균이 없습니다. 레이블 하나의 값은 .binary(label)로 보거나 그 레이블의 열만 지정하세요.",
    ),
    "which_accuracy": (
        "With several labels a row, {name!r} could mean two things. Ask for subset_accuracy, the share of rows with every label right, or hamming_loss, the share of all decisions that are wrong.",
        "한 행에 레이블이 여럿일 때 {name!r} 지표는 두 가지를 뜻할 수 있습니다. 모든 레이블을 맞힌 행의 비율은 subset_accuracy, 전체 판정 중 틀린 비율은 hamming_loss로 요청하세요.",
    ),
    "one_method": (
        "An average over labels has one kind of interval. method= and resamples= are for one label: use .binary(label).",
        "레이블 평균의 신뢰구간은 한 가지뿐입니다. method=, resamples= 인자는 레이블 하나에만 쓸 수 있으니 .binary(label)을 쓰세요.",
    ),
}
LABEL_ERRORS = Phrasebook(_PHRASES)
