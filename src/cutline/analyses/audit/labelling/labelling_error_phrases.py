"""Errors about the labels that an audit is given, and about its state."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "not_names": (
            "hide= takes the names of columns, not {value!r}.",
            "hide= 옵션에는 열 이름을 지정해야 합니다. 받은 값: {value!r}",
        ),
        "same_classes": (
            "The positive and the negative class are both {name!r}. Change positive= (--positive) or negative= (--negative).",
            "양성 클래스와 음성 클래스가 모두 {name!r}입니다. positive= (--positive) 옵션이나 negative= (--negative) 옵션을 바꾸세요.",
        ),
        "not_an_audit": (
            "{name} is damaged, or is not an audit's state. Move it away and repeat the first command: the labels in the batch files are read again.",
            "{name} 파일이 손상되었거나 감사의 상태 파일이 아닙니다. 이 파일을 다른 곳으로 옮기고 처음 명령을 다시 실행하면 배치 파일의 레이블을 다시 읽습니다.",
        ),
        "newer_format": (
            "{name} has format version {found!r}, which this release cannot read. Upgrade Cutline.",
            "{name} 파일의 형식 버전({found!r})은 이 버전에서 읽을 수 없습니다. Cutline을 업그레이드하세요.",
        ),
        "unreadable": (
            "These labels cannot be read, with their row counts: {found}. The first is at {place}.",
            "읽을 수 없는 레이블이 있습니다(괄호 안은 행 수): {found}. 첫 위치: {place}.",
        ),
        "usual_labels": (
            "Use 1 or 0, yes or no, or unsure. If the classes have other names, give them with positive= (--positive) and negative= (--negative).",
            "1과 0, 예와 아니오, 모름 중에서 쓰세요. 클래스 이름이 따로 있다면 positive= (--positive) 옵션과 negative= (--negative) 옵션으로 지정하세요.",
        ),
        "named_labels": (
            "Use {positive!r}, {negative!r} or unsure. Name another negative class with negative= (--negative), or count all other classes as negative with one_vs_rest=True (--one-vs-rest).",
            "{positive!r}, {negative!r}, 모름 중에서 쓰세요. 음성 클래스의 이름이 다르면 negative= (--negative) 옵션으로 지정하고, 나머지 클래스를 모두 음성으로 세려면 one_vs_rest=True (--one-vs-rest) 옵션을 더하세요.",
        ),
        "in_known": (
            "row {key!r} of known= (--known)",
            "known= (--known) 옵션의 {key!r} 행",
        ),
        "not_labels": (
            "label= must return a label for each row, as a list, array, Series, dict or generator, not {type}.",
            "label= 함수는 행마다 레이블 하나를 리스트, 배열, 시리즈, 딕셔너리, 제너레이터 중 하나로 반환해야 하는데 {type} 타입을 반환했습니다.",
        ),
        "wrong_length": (
            'label= was asked about {rows:count} rows and gave {labels:count} labels, so none can be matched to its row. Return one for each row, with None for a blank, or a dict by row. They are kept under "unmatched" in audit.json: any that you can match may be passed as known=.',
            'label= 함수에 {rows:count}개 행을 물었는데 레이블이 {labels:count}개여서 어느 행의 것인지 알 수 없습니다. 빈 값은 None으로 두고 행마다 하나씩 반환하거나, 행을 키로 하는 딕셔너리를 반환하세요. 받은 값은 audit.json의 "unmatched"에 보관했으며, 행을 맞출 수 있는 것은 known= 옵션으로 전달할 수 있습니다.',
        ),
        "other_rows": (
            'label= left out rows that it was asked about, and gave others, such as {key!r}. Its keys must be the row numbers or identifiers that it was given. The labels are kept under "unmatched" in audit.json.',
            'label= 함수가 물은 행은 빠뜨리고 다른 행(예: {key!r})의 레이블을 반환했습니다. 키는 함수가 받은 행 번호나 식별자여야 합니다. 받은 값은 audit.json의 "unmatched"에 보관했습니다.',
        ),
    }
)
