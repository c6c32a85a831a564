"""Errors in asking for a style, digits, an interval method or a document."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "digits": (
        "digits= (--digits) is the number of decimals, from 0 to {most}, not {value!r}.",
        "digits= (--digits) 옵션은 소수 자릿수이므로 0부터 {most}까지의 정수여야 합니다. 입력값: {value!r}",
    ),
    "two_for_proportions": (
        "wilson and exact are both for proportions. Give one of them.",
        "wilson 방법과 exact 방법은 둘 다 비율에 쓰입니다. 하나만 지정하세요.",
    ),
    "unserved": (
        "The interval method {method} has no effect on this result. It is for {use} in an evaluation, comparison, choice or sweep with intervals, of two classes. Leave it out of interval= (--interval).",
        "신뢰구간 계산법 {method} 값은 이 결과에 영향을 주지 않습니다. 두 클래스의 평가, 비교, 임계값 선택, 신뢰구간이 있는 임계값 표에서 {use}에 쓰는 방법입니다. interval= (--interval) 옵션에서 빼세요.",
    ),
    "use.wilson": ("proportions", "비율 지표"),
    "use.exact": ("proportions", "비율 지표"),
    "use.delong": ("the AUC", "AUC"),
    "use.bootstrap": (
        "metrics that no other method was given for",
        "다른 방법을 지정하지 않은 지표",
    ),
    "not_clinical": (
        "The clinical style is for the accuracy of a test against a reference standard, and has no form for this result. Leave out style= (--style), or evaluate one class or label at a time.",
        "임상 양식은 참조 표준에 대한 검사의 정확도를 나타내는 양식이어서 이 결과에는 쓸 수 없습니다. style= (--style) 옵션을 빼거나, 클래스나 레이블을 하나씩 평가하세요.",
    ),
    "too_long.docx": (
        "The tables have {cells:count} cells, and Word grows too slow beyond {most:count}. Write to .xlsx, or ask for fewer thresholds or slices.",
        "표의 셀이 {cells:count}개인데, Word 문서는 {most:count}개를 넘으면 너무 느려집니다. .xlsx 파일로 저장하거나 임계값이나 집단의 수를 줄이세요.",
    ),
    "too_long.xlsx": (
        "A table has {rows:count} rows and {columns:count} columns, more than a sheet holds. Use CSV or JSON, or ask for fewer thresholds or slices.",
        "표가 {rows:count}행 {columns:count}열이어서 시트에 담을 수 없습니다. CSV나 JSON 형식을 쓰거나 임계값이나 집단의 수를 줄이세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
