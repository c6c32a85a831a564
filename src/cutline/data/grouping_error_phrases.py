"""Errors in making slices."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "too_many_slices": (
        "Slicing by {names} gives more than {most:count} slices. Slice a number into bands ('age:q4' or 'age:50,65') or a date into periods ('signup:month').",
        "{names} 기준으로 나누면 집단이 {most:count}개를 넘습니다. 숫자는 구간('age:q4' 또는 'age:50,65')으로, 날짜는 기간('signup:month')으로 나누세요.",
    ),
    "edges_must_rise": (
        "The edges of the bands of {column!r} must rise, and they are {edges}. Write them from low to high with no thousands separators, as in 'age:50,65'.",
        "{column!r} 열의 구간 경계({edges})가 오름차순이 아닙니다. 'age:50,65'처럼 작은 값부터, 천 단위 구분 기호 없이 적으세요.",
    ),
    "band_names": (
        "{column!r} is cut into {bands} bands, one more than its edges. Give {bands} different names, as in 'age:50,65=young,middle,old', or none.",
        "{column!r} 열의 구간은 경계보다 하나 많은 {bands}개입니다. '나이:30,50=청년,중년,노년'처럼 서로 다른 이름 {bands}개를 적거나 이름을 생략하세요.",
    ),
}
GROUPING_ERRORS = Phrasebook(_PHRASES)
