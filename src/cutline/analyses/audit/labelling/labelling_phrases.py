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
            "The labels ({labels:count}) are kept in {path}. They are no random sample, but another audit can use them with known={path!r} (--known).",
            "레이블 {labels:count}개를 {path} 파일에 보관했습니다. 무작위 표본은 아니지만, 다른 감사에서 known={path!r} (--known) 옵션으로 다시 쓸 수 있습니다.",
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
        "waiting.other_column": (
            'The labels seem to be in column {number} ({name}) of {path}, which is not read. Move them to the column "label".',
            '{path} 파일의 {number}번째 열({name})에 레이블을 적은 것 같습니다. 이 열은 읽지 않으니 "label" 열로 옮기세요.',
        ),
        "waiting.unnamed_column": (
            'The labels seem to be in column {number} of {path}, which is not read. Move them to the column "label".',
            '{path} 파일의 {number}번째 열에 레이블을 적은 것 같습니다. 이 열은 읽지 않으니 "label" 열로 옮기세요.',
        ),
        "not_positive": ("not {positive}", "{positive} 아님"),
        "not_a_sample": (
            "The labelled rows were picked by score, so they are no random sample: do not evaluate them alone. For more figures, --labelled-pool FILE (labelled_pool=) writes the whole pool with these labels.",
            "레이블을 단 행은 점수에 따라 뽑은 것이어서 무작위 표본이 아니므로 이 행들만으로 평가하면 안 됩니다. 다른 지표가 필요하면 --labelled-pool FILE (labelled_pool=) 옵션으로 풀 전체에 레이블을 붙여 저장하세요.",
        ),
        "labelled_pool": (
            "Wrote the pool with its labels to {path}. Evaluate it with --label {name} --partly-labelled, and the audit's own options for scores, classes and rows.",
            "레이블을 붙인 풀을 {path} 파일에 저장했습니다. 감사에 쓴 점수·클래스·행 조건 옵션에 --label {name} --partly-labelled 옵션을 더해 평가하세요.",
        ),
        "no_pool_copy": (
            "The pool was not written with its labels. {cause}",
            "레이블을 붙인 풀은 저장하지 못했습니다. {cause}",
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
