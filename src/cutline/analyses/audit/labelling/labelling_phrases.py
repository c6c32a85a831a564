"""What an audit says about its labels and batches."""

from cutline.text.phrases import Phrasebook

LABELLING = Phrasebook(
    {
        "negative": (
            "Counting {name!r} as the negative class. If it is not, name that class with negative= (--negative).",
            "{name!r} 값을 음성 클래스로 셉니다. 아니라면 negative= (--negative) 옵션으로 음성 클래스를 지정하세요.",
        ),
        "given_up": (
            "Rows left with no label, which count against the claim: {rows:count}.",
            "레이블 없이 남은 {rows:count}개 행은 불리한 쪽으로 셉니다.",
        ),
        "known_used": (
            "Rows of this round that had a label already: {rows:count}.",
            "이번 회차의 {rows:count}개 행은 이미 있는 레이블을 썼습니다.",
        ),
        "corrected": (
            "Labels that have changed since they were last read: {rows:count}. The first is at {place}.",
            "지난번에 읽은 뒤로 레이블 {rows:count}개가 바뀌었습니다. 첫 위치: {place}.",
        ),
        "passed_over": ("{path} was not read. {cause}", "{path} 파일은 읽지 않았습니다. {cause}"),
        "going_on": (
            "Going on from {folder}, with the labels given so far ({labels:count}).",
            "지금까지 받은 레이블 {labels:count}개로 이어서 진행합니다(저장 위치: {folder}).",
        ),
        "kept": (
            "The labels given so far ({labels:count}) are kept in {folder}. To go on, call audit again with folder={folder!r}.",
            "지금까지 받은 레이블 {labels:count}개를 {folder} 폴더에 보관했습니다. 이어서 하려면 folder={folder!r} 옵션으로 audit을 다시 호출하세요.",
        ),
        "kept.finished": (
            "The labels ({labels:count}) are kept in {path}. Another audit can use them with known={path!r} (--known).",
            "레이블 {labels:count}개를 {path} 파일에 보관했습니다. 다른 감사에서 known={path!r} (--known) 옵션으로 다시 쓸 수 있습니다.",
        ),
        "waiting": (
            "Round {round} of at most {rounds} is waiting for labels: {rows:count} in {files:listing}.",
            "{round}회차(최대 {rounds}회)에 레이블 {rows:count}개가 필요합니다. 파일: {files:listing}.",
        ),
        "waiting.first": ("The first blank is at {place}.", "첫 빈칸의 위치: {place}."),
        "waiting.how": (
            'In the column "label", write {positive}, {negative} or unsure. Then save the file, and run:',
            '"label" 열에 {positive}, {negative}, 모름 중 하나를 적고 저장한 뒤 다음을 실행하세요.',
        ),
        "waiting.give_up": (
            "To count the blanks against the claim instead, add --give-up.",
            "빈칸을 채우지 않고 불리한 쪽으로 세려면 --give-up 옵션을 더하세요.",
        ),
        "unsure": ("unsure", "모름"),
        "written": ("Wrote {files:listing}.", "저장한 파일: {files:listing}."),
        "edited": (
            "{path} has been edited, so it is left as it is, and is not read. Correct a label in its batch's file.",
            "{path} 파일은 수정되어 있어 그대로 두며, 읽지 않습니다. 레이블은 해당 배치 파일에서 고치세요.",
        ),
        "withdrawn": (
            "Removed {path}, which the corrected labels no longer support.",
            "고친 레이블로는 더 이상 성립하지 않아 {path} 파일을 지웠습니다.",
        ),
    }
)
