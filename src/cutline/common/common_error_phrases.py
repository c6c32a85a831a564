"""Errors about a name that is not known, and about the number of threads."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "unknown_name": (
            "There is no {kind:term} {name!r}.",
            "알 수 없는 {kind:term}입니다: {name!r}.",
        ),
        "did_you_mean": ("Did you mean {name!r}?", "혹시 {name!r}인가요?"),
        "choices": ("The choices are {choices}.", "고를 수 있는 것은 {choices}입니다."),
        "bad_thread_limit": (
            "The thread limit must be a whole number from 1 up, not {limit!r}.",
            "스레드 수 상한은 1 이상의 정수여야 합니다. 받은 값: {limit!r}.",
        ),
    }
)
