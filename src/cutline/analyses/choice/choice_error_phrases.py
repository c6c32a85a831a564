"""Mistakes in asking for a threshold."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "converted_scores": (
        "A rule cannot be made with score_of='predicted' (--score-of predicted), since it would be applied to the unconverted scores. Add a column of the positive class's scores, and choose on that.",
        "score_of='predicted' (--score-of predicted)로는 규칙을 만들 수 없습니다. 규칙이 변환 전의 점수에 적용되기 때문입니다. 양성 클래스의 점수 열을 추가하고 그 열로 임계값을 고르세요.",
    ),
    "no_groups": (
        "This rule has no groups. Choose with per=, naming one of the columns in by=.",
        "이 규칙에는 그룹이 없습니다. by= 옵션의 열 중 하나를 per= 옵션에 지정해 고르세요.",
    ),
    "names_baseline": (
        "'{requirement:requirement}' names a baseline, which only check can test.",
        "기준 모델과 비교하는 조건('{requirement:requirement}')은 check에서만 검사할 수 있습니다.",
    ),
    "high_cost": (
        "'{requirement:requirement}' asks for a high cost. Write 'cost <= ...'.",
        "이 조건('{requirement:requirement}')은 비용이 높기를 요구합니다. 'cost <= ...' 형태로 쓰세요.",
    ),
    "one_class": (
        "Choosing a threshold needs rows of both classes, and the labels hold only one.",
        "임계값을 고르려면 두 클래스의 행이 모두 필요한데, 레이블에 클래스가 하나뿐입니다.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
