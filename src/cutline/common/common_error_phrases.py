"""Errors about a name that is not known, the number of threads, and rows beyond memory."""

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
        "rows_elsewhere": (
            "This result's rows are {place}, so it cannot {action}. Send its .to_dict() or a "
            "choice's .rule instead, evaluate in the other process, or give a file enough memory= "
            "to be read whole.",
            "이 결과의 행은 {place}에 있어서 {action} 수 없습니다. 대신 .to_dict() 값이나 선택 "
            "결과의 .rule을 보내거나, 그 프로세스에서 평가하거나, 파일을 통째로 읽을 만큼 memory= "
            "값을 늘리세요.",
        ),
        "be_forked": ("be used in a forked process", "포크한 프로세스에서 쓸"),
        "be_pickled": ("be pickled", "피클로 저장할"),
        "on_disk": ("on disk, as they did not fit the memory budget", "메모리 한도를 넘어 디스크"),
        "scratch_failed": (
            "The rows did not fit the memory budget, and their temporary files in {folder} failed: "
            "{error}. Make room there, set TMPDIR to another folder, or raise memory= (--memory).",
            "행이 메모리 한도를 넘어 {folder} 폴더에 임시 파일로 두었으나 실패했습니다: {error}. "
            "공간을 비우거나, TMPDIR을 다른 폴더로 지정하거나, memory= (--memory) 값을 늘리세요.",
        ),
        "cut_short": ("a file was cut short", "파일이 잘렸습니다"),
    }
)
