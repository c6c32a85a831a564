"""What monitoring refuses."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "delay_without_labels": (
        "label_delay (--label-delay) has no effect without labels. Name their column with labels (--label), or leave it out.",
        "레이블이 없으면 label_delay(--label-delay) 옵션은 효과가 없습니다. labels(--label) 옵션으로 레이블 열을 지정하거나 이 옵션을 빼세요.",
    ),
    "not_a_period": (
        "acknowledged (--acknowledged) must name a period as the log's are named, such as {example}, and not {given!r}.",
        "acknowledged(--acknowledged) 옵션에는 로그와 같은 형식의 기간 이름을 지정하세요(예: {example}). 입력한 값: {given!r}",
    ),
}
MONITOR_ERRORS = Phrasebook(_PHRASES)
