"""What is wrong with a model's folder or its files."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "folder_is_file": (
        "{path} is a file. Give the name of a folder to write.",
        "{path} 경로는 파일입니다. 저장할 폴더의 이름을 지정하세요.",
    ),
    "folder_in_use": (
        "{path} already holds files, and is not an earlier run of cutline train. Give a new or empty folder.",
        "{path} 폴더에는 이미 파일이 있고 cutline train으로 만든 폴더가 아닙니다. 새 폴더나 빈 폴더를 지정하세요.",
    ),
    "file_changed": (
        "{path} is not as cutline train left it, so it is not overwritten. Move or delete it, or give another folder.",
        "{path} 파일은 cutline train으로 저장한 뒤에 바뀌었으므로 덮어쓰지 않습니다. 파일을 옮기거나 지우거나 다른 폴더를 지정하세요.",
    ),
    "file_is_input": (
        "{path} is an input, and is never overwritten. Give another folder.",
        "{path} 파일은 입력 파일이므로 덮어쓰지 않습니다. 다른 폴더를 지정하세요.",
    ),
    "unwritable": (
        "Could not write {path}: {error:system_cause}.",
        "{path}에 저장하지 못했습니다: {error:system_cause}.",
    ),
    "encoded_needs_folder": (
        "--encoded adds a file to the run's folder. Give -o FOLDER too.",
        "--encoded 옵션은 결과 폴더에 파일을 추가합니다. -o 폴더도 지정하세요.",
    ),
    "no_model": (
        "{folder} holds no readable Cutline model ({file}). Make one with: cutline train FILE --target COLUMN -o FOLDER",
        "{folder} 폴더에 읽을 수 있는 Cutline 모델({file})이 없습니다. 다음 명령으로 만드세요: cutline train 파일 --target 열 -o 폴더",
    ),
    "later_format": (
        "The model in {folder} has format version {found!r}, and this Cutline reads up to version {known}. Upgrade Cutline.",
        "{folder} 폴더의 모델은 형식 버전이 {found!r}인데 이 Cutline은 버전 {known}까지 읽습니다. Cutline을 업그레이드하세요.",
    ),
    "damaged": (
        "The model in {folder} is damaged: {fault}. Copy the folder again, or train again.",
        "{folder} 폴더의 모델이 손상되었습니다: {fault}. 폴더를 다시 복사하거나 다시 학습하세요.",
    ),
    "damaged.key": ("{key} is missing or unknown", "{key} 항목이 없거나 알 수 없는 값입니다"),
    "damaged.other": ("its files cannot be read", "파일을 읽을 수 없습니다"),
    "damaged.classes": ("its classes are wrong", "클래스가 올바르지 않습니다"),
    "damaged.no_features": ("it has no features", "피처가 없습니다"),
    "damaged.name": ("a name is wrong", "이름이 올바르지 않습니다"),
    "damaged.arrays": (
        "the arrays of its {part} do not fit together",
        "{part!r} 항목의 배열이 서로 맞지 않습니다",
    ),
    "damaged.missing": ("{file} is missing", "{file} 파일이 없습니다"),
    "damaged.unreadable": ("{file} is unreadable", "{file} 파일을 읽을 수 없습니다"),
    "damaged.rule_classes": (
        "{file} is for other classes",
        "{file} 파일의 클래스가 모델과 다릅니다",
    ),
    "damaged.rule_score": (
        "{file} is for the column {column!r}, and the model's scores are {score!r}",
        "{file} 파일은 {column!r} 열의 규칙인데 모델의 점수는 {score!r} 열입니다",
    ),
    "damaged.changed": (
        "{file} was changed after it was saved",
        "{file} 파일이 저장한 뒤에 바뀌었습니다",
    ),
    "damaged.feature": ("the feature {name!r} is wrong", "{name!r} 피처가 올바르지 않습니다"),
    "damaged.replaced": (
        "{file} is not the one that was saved",
        "{file} 파일이 저장한 것과 다릅니다",
    ),
    "damaged.compressed": ("{file} is compressed", "{file} 파일이 압축되어 있습니다"),
    "damaged.not_numbers": ("{file} does not hold numbers", "{file} 배열이 숫자가 아닙니다"),
    "damaged.not_finite": ("{file} is not finite", "{file} 배열에 유한하지 않은 값이 있습니다"),
    "rule_kind": (
        "A model's rule ({file}) must be one threshold, with no review zone, groups or expected cost. Keep this rule in a file of its own, and apply it to the scores that the model writes.",
        "모델의 규칙({file})은 검토 구간, 그룹, 기대 비용이 없는 단일 임계값이어야 합니다. 이 규칙은 별도의 파일로 두고, 모델이 기록한 점수에 적용하세요.",
    ),
}
FILE_ERRORS = Phrasebook(_PHRASES)
