"""More than two classes, with their findings."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "most_confused": ("Most confused", "가장 많이 혼동한 쌍"),
    "actual": ("actual", "실제"),
    "taken_for": ("taken for", "예측"),
    "count": ("rows", "건수"),
    "share": ("share of the class", "클래스 내 비율"),
    "class_never_predicted": (
        "Never predicted: {labels:quoted}.",
        "한 번도 예측되지 않은 클래스: {labels:quoted}.",
    ),
    "class_never_predicted.next": (
        "Their precision is undefined, and counts as 0 in the averages. Look at their scores.",
        "정밀도가 정의되지 않으며 평균에는 0으로 들어갑니다. 해당 클래스의 점수를 살펴보세요.",
    ),
    "class_mostly_missed": (
        'Missed more often than found: {labels:quoted}. "{label}" is missed in {share:percent} of its rows, and in at least {at_least:percent} allowing for luck.',
        '찾아내는 것보다 놓치는 것이 많은 클래스: {labels:quoted}. 실제 "{label}"의 {share:percent}를 놓칩니다. 우연을 감안해도 {at_least:percent} 이상입니다.',
    ),
    "class_mostly_missed.next": (
        "Accuracy hides this. See what such a class is taken for; more rows of it, class weights or its own threshold may help.",
        "정확도만으로는 드러나지 않는 문제입니다. 어떤 클래스와 혼동하는지 보고, 행을 더 모으거나 클래스 가중치나 별도의 임계값을 써 보세요.",
    ),
    "class_may_be_missed": (
        'Missed more often than found on these rows, which are too few to be sure: {labels:quoted}. "{label}" is missed in {share:percent} of its rows.',
        '이 데이터에서는 놓치는 것이 더 많지만 행이 적어 단정할 수 없는 클래스: {labels:quoted}. 실제 "{label}"의 {share:percent}를 놓칩니다.',
    ),
    "class_may_be_missed.next": (
        "Label more rows of such a class before relying on the model for it.",
        "이 클래스의 예측을 믿고 쓰기 전에 레이블을 더 모으세요.",
    ),
    "class_mostly_wrong": (
        'Predicted wrongly more often than rightly: {labels:quoted}. A prediction of "{label}" is wrong {share:percent} of the time, and at least {at_least:percent} allowing for luck.',
        '예측이 맞는 것보다 틀리는 것이 많은 클래스: {labels:quoted}. "{label}" 클래스로 예측한 행의 {share:percent}가 틀리며, 우연을 감안해도 {at_least:percent} 이상입니다.',
    ),
    "class_mostly_wrong.next": (
        "See which classes are taken for it, and check such a prediction before acting on it.",
        "어떤 클래스를 이 클래스로 혼동하는지 보고, 이 예측은 확인한 뒤에 쓰세요.",
    ),
    "class_never_occurs": (
        "Predicted, but not among the labels: {labels:quoted}.",
        "예측에는 있지만 레이블에는 없는 클래스: {labels:quoted}.",
    ),
    "class_never_occurs.next": (
        "Their recall is undefined, and counts as 0 in the macro average. Check the spelling.",
        "재현율이 정의되지 않으며 매크로 평균에는 0으로 들어갑니다. 표기를 확인하세요.",
    ),
    "class_left_out": (
        "In neither labels nor predictions, and so left out of the averages: {labels:quoted}.",
        "레이블과 예측 어디에도 없어 평균에서 뺀 클래스: {labels:quoted}.",
    ),
    "class_left_out.next": (
        "These rows say nothing about them; add rows that have them.",
        "이 데이터로는 알 수 없으니 해당 클래스의 행을 추가하세요.",
    ),
    "few_in_class": (
        "Classes with fewer than 10 rows: {labels:quoted}.",
        "행이 10개 미만인 클래스: {labels:quoted}.",
    ),
    "few_in_class.next": (
        "Check for a typo. If they are real, the macro averages are rough.",
        "오타인지 확인하세요. 실제 클래스라면 매크로 평균이 불안정합니다.",
    ),
    "tied_top_scores": (
        "Rows in which classes tie for the highest score: {rows:count}.",
        "최고 점수가 동점인 행이 {rows:count}개 있습니다.",
    ),
    "tied_top_scores.next": (
        "The earlier score column wins. Pass --predicted to use the model's own choice.",
        "앞쪽 점수 열의 클래스로 예측했습니다. 모델의 예측을 쓰려면 --predicted를 지정하세요.",
    ),
    "classes": (
        "Of {cases:count} cases this gets {right:count} right and {wrong:count} wrong.",
        "{cases:count}건 중 {right:count}건을 맞히고 {wrong:count}건을 틀립니다.",
    ),
    "classes_weighted": (
        "Of {cases:count} cases, by weight, this gets about {right:count} right and {wrong:count} wrong.",
        "가중치 기준 {cases:count}건당 약 {right:count}건을 맞히고 {wrong:count}건을 틀립니다.",
    ),
    "against_majority": (
        "That is an accuracy of {value:figure} {span}; always naming the largest class would get {accuracy:figure}.",
        "정확도는 {value:figure} {span}이고, 항상 가장 큰 클래스로 예측할 때는 {accuracy:figure}입니다.",
    ),
    "top_mistake": (
        'The commonest error takes "{actual}" for "{predicted}", in {share:percent} of that class.',
        '가장 흔한 오류는 "{actual}" 클래스를 "{predicted}" 클래스로 예측한 것으로, 해당 클래스의 {share:percent}입니다.',
    ),
    "report_title": ("Model evaluation", "모델 평가"),
}
MULTICLASS = Phrasebook(_PHRASES)
