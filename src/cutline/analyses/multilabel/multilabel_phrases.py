"""A model of several labels a row."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "rows": (
        "{rows:count} rows and {size:count} labels, with a mean of {mean:rough} labels a row.",
        "전체 {rows:count}행, 레이블 {size:count}개이며 행당 레이블은 평균 {mean:rough}개입니다.",
    ),
    "one_threshold": (
        "Each label is flagged when its score {comparison} {threshold:exact}.",
        "각 레이블의 양성 조건: 점수 {comparison} {threshold:exact}.",
    ),
    "own_thresholds": (
        "Each label is flagged when its score {comparison} its own threshold.",
        "각 레이블의 양성 조건: 점수 {comparison} 레이블별 임계값.",
    ),
    "as_predicted": (
        "Each label is flagged as its predictions say.",
        "각 레이블은 주어진 예측대로 판정했습니다.",
    ),
    "no_threshold": (
        "The scores are not probabilities. For counts, give threshold= (--threshold), or choose one.",
        "점수가 확률이 아닙니다. 건수를 보려면 threshold= (--threshold) 옵션을 지정하거나 임계값을 고르세요.",
    ),
    "each_label": ("Each label, the worst first", "레이블별 지표(나쁜 순)"),
    "cut": (
        "The worst {shown} of {all:count} labels are shown; --json has them all.",
        "레이블 {all:count}개 중 가장 나쁜 {shown}개만 표시합니다. 전체는 --json으로 볼 수 있습니다.",
    ),
    "flags.none": ("no flags", "판정 안 함"),
    "flags.all": ("flags all", "모두 양성"),
    "left_out": (
        "The rule's requirements are not checked where it flags nothing: {labels:listing}.",
        "다음 레이블은 규칙이 양성으로 판정하지 않으므로 규칙의 요구 조건을 검사하지 않았습니다: {labels:listing}.",
    ),
    "lead": (
        "Over {size:count} labels, the mean {metric:metric} is {value:figure} {span}.",
        "레이블 {size:count}개의 {metric:metric} 평균은 {value:figure} {span}입니다.",
    ),
    "lead.worst": (
        'It is lowest for "{label}": {value:figure} {span}.',
        '가장 낮은 레이블은 "{label}"이며, 값은 {value:figure} {span}입니다.',
    ),
    # Choosing
    "chosen": (
        "Thresholds for {chosen:count} of {size:count} labels. Each is flagged when its score {comparison} its threshold.",
        "레이블 {size:count}개 중 {chosen:count}개의 임계값을 골랐습니다. 양성 조건: 점수 {comparison} 레이블별 임계값.",
    ),
    "together": (
        "That is for all the labels with a threshold at once.",
        "임계값이 있는 모든 레이블에서 동시에 성립합니다.",
    ),
    "best_unflagged": (
        "In {labels:quoted}, the best that qualifies is to flag nothing, so every positive is missed.",
        "다음 레이블은 조건에 맞는 최선이 양성으로 판정하지 않는 것이어서 실제 양성을 모두 놓칩니다: {labels:quoted}.",
    ),
    "flag_nothing": (
        "No threshold qualifies in the other {size:count}. They flag nothing, so all their positives are missed, and no requirement is promised for them.",
        "나머지 {size:count}개에는 조건에 맞는 임계값이 없습니다. 이 레이블은 양성으로 판정하지 않으므로 실제 양성을 모두 놓치며, 어떤 요구 조건도 보장하지 않습니다.",
    ),
    "each_on_new_data": (
        "Each label, as expected on new data",
        "새 데이터에서 예상되는 레이블별 성능",
    ),
    "before": ("Before choosing", "선택 전"),
    "all_labels": ("All labels", "레이블 전체"),
    "best_certified": ("could have", "보장 가능한 수준"),
    "best_met": ("best on these rows", "이 데이터의 최고 수준"),
    "levels": ("{levels:either}", "{levels:either}"),
    "no_level": ("none", "없음"),
    "one_class": ("only one class", "클래스가 하나뿐"),
    "refusal.uncertified": (
        "In none of the {size:count} labels can a threshold be certified for {requirements:requirements}, at {confidence:percent} confidence over them all.",
        "레이블 {size:count}개 중 어느 것에서도 전체 {confidence:percent} 신뢰수준으로 다음 조건을 보장할 수 있는 임계값이 없습니다: {requirements:requirements}.",
    ),
    "refusal.unmet": (
        "In none of the {size:count} labels does a threshold meet {requirements:requirements}, even on these rows.",
        "레이블 {size:count}개 중 어느 것에도 이 데이터에서조차 다음 조건을 만족하는 임계값이 없습니다: {requirements:requirements}.",
    ),
    "refusal.best": (
        '"{label}" could have {best_levels:requirements}.',
        '"{label}" 레이블에서 가능한 수준: {best_levels:requirements}.',
    ),
    "refusal.advice": (
        "Ask for less, add labelled rows, give only the labels that matter, or choose without the guarantee (guarantee=False, --no-guarantee).",
        "조건을 낮추거나, 데이터를 늘리거나, 중요한 레이블만 지정하거나, 보장 없이 고르세요(guarantee=False, --no-guarantee).",
    ),
    "methods.each": (
        "Each label was given its own threshold, as follows.",
        "임계값은 다음과 같이 레이블마다 따로 정했습니다.",
    ),
    "methods.shared_risk": (
        "The risk was divided equally among the labels (Bonferroni), and a label in which no threshold qualified was never flagged.",
        "오류 확률은 레이블에 똑같이 나누었고(본페로니), 조건에 맞는 임계값이 없는 레이블은 양성으로 판정하지 않았습니다.",
    ),
    # Findings
    "label_worse": (
        'These labels are clearly below the mean {metric:metric} of {average:brief}: {labels:quoted}. The lowest of them is "{label}", at {value:brief}.',
        '{metric:metric+이} 레이블 평균({average:brief})보다 뚜렷이 낮은 레이블이 있습니다: {labels:quoted}. 그중 가장 낮은 것은 "{label}"({value:brief})입니다.',
    ),
    "label_worse.next": (
        "Look at it alone with .binary(label), or by giving only its two columns. Averages hide such labels, and micro averages most of all.",
        ".binary(label)을 쓰거나 그 레이블의 두 열만 지정해 따로 살펴보세요. 이런 레이블은 평균, 특히 마이크로 평균에서 잘 드러나지 않습니다.",
    ),
    "label_never_flagged": (
        "These labels occur but are never flagged: {labels:quoted}. Their precision is undefined, and counts as 0 in averages.",
        "실제로는 있지만 한 번도 양성으로 판정되지 않은 레이블이 있습니다: {labels:quoted}. 정밀도는 정의되지 않으며 평균에서는 0으로 계산합니다.",
    ),
    "label_never_flagged.next": (
        "One threshold seldom suits every label. Give each its own threshold with choose.",
        "임계값 하나가 모든 레이블에 맞는 경우는 드뭅니다. choose로 레이블마다 임계값을 고르세요.",
    ),
    "label_never_occurs": (
        "These labels have no positive row: {labels:quoted}. Averages of AUC and average precision leave them out. So do those of precision, recall and F1, unless the label is flagged: it then counts as 0.",
        "양성 행이 하나도 없는 레이블이 있습니다: {labels:quoted}. AUC와 평균 정밀도의 레이블 평균에서는 제외합니다. 정밀도, 재현율, F1의 평균에서도 제외하되, 양성으로 판정된 적이 있으면 0으로 계산합니다.",
    ),
    "label_never_occurs.next": (
        "Add rows that have them. Until then, nothing is known of how well they are found.",
        "그 레이블이 있는 행을 추가하세요. 그 전에는 얼마나 잘 찾는지 알 수 없습니다.",
    ),
    "label_always_occurs": (
        "These labels are positive in every row: {labels:quoted}. Averages of AUC leave them out.",
        "모든 행에서 양성인 레이블이 있습니다: {labels:quoted}. AUC의 레이블 평균에서는 제외합니다.",
    ),
    "label_always_occurs.next": (
        "Check that they are labels, and add rows that lack them.",
        "레이블 열이 맞는지 확인하고, 그 레이블이 없는 행을 추가하세요.",
    ),
    "few_in_label": (
        "These labels have fewer than 10 positive rows: {labels:quoted}.",
        "양성 행이 10개 미만인 레이블이 있습니다: {labels:quoted}.",
    ),
    "few_in_label.next": (
        "Read their figures, and the macro averages, with their intervals.",
        "이 레이블의 지표와 매크로 평균은 신뢰구간과 함께 읽으세요.",
    ),
    "label_ranked_backwards": (
        "These labels' positives score clearly lower than their negatives: {labels:quoted}.",
        "양성의 점수가 음성보다 뚜렷이 낮은 레이블이 있습니다: {labels:quoted}.",
    ),
    "label_ranked_backwards.next": (
        "Check that each has its own score column, and the direction of the scores.",
        "레이블과 점수 열이 맞게 짝지어졌는지, 점수의 방향이 맞는지 확인하세요.",
    ),
    "one_hot_labels": (
        "The labels look like one-hot classes, but columns of labels are read as several labels a row, each judged alone. If the model picks one class a row, pass labels.argmax(axis=1).",
        "레이블이 원-핫 클래스처럼 보이지만, 여러 열의 레이블은 다중 레이블로 읽어 하나씩 따로 평가합니다. 모델이 행마다 클래스 하나를 고른다면 labels.argmax(axis=1)을 주세요.",
    ),
    "one_label_a_row": (
        "Every row has exactly one label, as if they were classes.",
        "모든 행에 레이블이 정확히 하나씩 있어 다중 클래스처럼 보입니다.",
    ),
    "one_label_a_row.next": (
        "If the model picks one class a row, give one column of classes, such as labels.argmax(axis=1), for its accuracy and confusion matrix.",
        "모델이 행마다 클래스 하나를 고른다면 labels.argmax(axis=1)처럼 클래스 열 하나를 지정해 정확도와 오차 행렬을 확인하세요.",
    ),
    "paired_by_position": (
        'The columns\' names do not say which belong together, so they were paired in the order given, from "{label}" on.',
        '열 이름만으로는 짝을 알 수 없어 "{label}" 레이블부터 주어진 순서대로 짝지었습니다.',
    ),
    "paired_by_position.next": (
        "Check that order, or name the columns alike, as in y_joy and p_joy.",
        "순서가 맞는지 확인하거나 y_joy, p_joy처럼 열 이름을 맞추세요.",
    ),
}
MULTILABEL = Phrasebook(_PHRASES)

# Where each label already has the threshold that was chosen for it.
_AFTER_CHOOSING = {
    "label_never_flagged.next": (
        "Loosen the requirements or change the goal for them. Rows that tie at the top score are flagged together, so save the scores unrounded.",
        "이 레이블의 요구 조건을 낮추거나 목표를 바꾸세요. 최고 점수가 같은 행은 한꺼번에 판정되므로 점수를 반올림하지 말고 저장하세요.",
    ),
}
MULTILABEL_AFTER_CHOOSING = Phrasebook(_PHRASES | _AFTER_CHOOSING)
