"""Errors about a file that is to be written."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "is_a_folder": (
            "{path} is a folder. Give the name of a file to write.",
            "{path} 경로는 폴더입니다. 저장할 파일의 이름을 지정하세요.",
        ),
        "is_an_input": (
            "{path} is an input, and is never overwritten. Choose another name.",
            "{path} 파일은 입력이어서 덮어쓰지 않습니다. 다른 이름을 쓰세요.",
        ),
        "foreign_ending": (
            "{path} ends with {ending}, but {kind:term} is not written in that format. End the "
            "name with {usual}.",
            "{path} 파일의 확장자({ending})는 {kind:term}의 저장 형식이 아닙니다. {usual} "
            "확장자를 쓰세요.",
        ),
        "not_ordinary": (
            "{path} is not an ordinary file. Give the name of a file to write.",
            "{path} 경로는 일반 파일이 아닙니다. 저장할 파일의 이름을 지정하세요.",
        ),
        "read_only": (
            "{path} is read-only. Choose another name, or make it writable.",
            "{path} 파일은 읽기 전용입니다. 다른 이름을 쓰거나 쓰기 권한을 주세요.",
        ),
        "other_kind_exists": (
            "{path} already exists and is not {kind:term}, so it is not overwritten. Choose "
            "another name, or delete it first.",
            "{path} 파일이 이미 있는데 {kind:term}인지 확인되지 않아 덮어쓰지 않습니다. 다른 "
            "이름을 쓰거나 그 파일을 먼저 지우세요.",
        ),
        "unwritable": (
            "Could not write {path}: {error:system_cause}.",
            "{path} 파일을 저장하지 못했습니다: {error:system_cause}.",
        ),
        "unknown_format": (
            "Cannot tell what to write to {output}. End its name with .csv, .tsv, .parquet or "
            ".jsonl.",
            "{output} 파일을 어떤 형식으로 저장할지 알 수 없습니다. 확장자를 .csv, .tsv, "
            ".parquet, .jsonl 중 하나로 하세요.",
        ),
        "table_ending_with": ("a table whose last column is {last!r}", "마지막 열이 {last!r}인 표"),
        "earlier_output": ("known as an earlier output", "이전에 저장한 출력"),
        "parquet_copy_failed": (
            "Could not copy {name:term} as Parquet ({error}). If its files differ in a column's "
            "type, apply to one at a time. Otherwise export it again.",
            "{name:term}의 내용을 Parquet 형식으로 복사하지 못했습니다. 파일마다 열의 타입이 "
            "다르다면 하나씩 적용하고, 아니면 다시 내보내세요. 상세: {error}",
        ),
        "long_decimals": (
            "{column!r} in {name:term} has decimals of more than 38 digits, which only a copy "
            "from Parquet to Parquet keeps. Write to a name that ends with .parquet.",
            "{name:term}의 {column!r} 열에 38자리가 넘는 십진수가 있습니다. 이 값은 Parquet "
            "파일끼리 복사할 때만 보존되므로, .parquet 확장자로 저장하세요.",
        ),
        "changed_meanwhile": (
            "{name} changed while it was being read. Run this again once it is complete.",
            "읽는 도중에 파일이 바뀌었습니다: {name}. 파일이 완성된 뒤 다시 실행하세요.",
        ),
        "column_exists": (
            "There is already a column {column!r} in {name:term}, and it is never overwritten. "
            "Rename or remove that column.",
            "{name:term}에 {column!r} 열이 이미 있으며, 기존 열은 덮어쓰지 않습니다. 그 열의 "
            "이름을 바꾸거나 지우세요.",
        ),
    }
)
