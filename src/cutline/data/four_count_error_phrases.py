"""Errors in the counts of a two-by-two table."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "not_a_count": (
        "{cell}= (--{cell}) is a number of cases, so it must be a whole number from 0 up, not {value!r}. Percentages and weighted counts do not say how many cases there were.",
        "{cell}= (--{cell}) 옵션은 건수이므로 0 이상의 정수여야 합니다. 백분율이나 가중 건수로는 사례 수를 알 수 없습니다. 입력값: {value!r}",
    ),
    "all_zero": (
        "All four counts are zero, so there is no case to evaluate. Check the table.",
        "네 건수가 모두 0이어서 평가할 사례가 없습니다. 표를 확인하세요.",
    ),
    "too_many": (
        "{cell}= (--{cell}) is more than the limit of {most:count} cases. Check the table.",
        "{cell}= (--{cell}) 값이 한도인 {most:count}건을 넘습니다. 표를 확인하세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
