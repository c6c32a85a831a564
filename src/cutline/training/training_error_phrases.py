"""What is wrong with a table that is to be trained on, or with its split."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    # The table
    "no_target": (
        "Name the column to predict with {option}.",
        "예측할 열을 {option} 옵션으로 지정하세요.",
    ),
    "not_a_name": (
        "{option} takes a column's name, not a {kind}.",
        "{option}에는 열 이름을 지정하세요. 입력한 값의 자료형: {kind}.",
    ),
    "several_matches": (
        "{pattern!r} matches {columns:listing}, where one column is needed. Name one.",
        "열이 하나만 필요한데 {pattern!r} 패턴에 맞는 열이 여럿입니다: {columns:listing}. 하나만 지정하세요.",
    ),
    "same_column": (
        "The target, cluster, time and weight must be different columns.",
        "타깃, 그룹, 시간, 가중치에는 서로 다른 열을 지정하세요.",
    ),
    "row_numbers": (
        "Column {column!r} holds row numbers. Name another column.",
        "{column!r} 열은 행 번호입니다. 다른 열을 지정하세요.",
    ),
    "needs_target": (
        "{option} is about the classes of {target}. Give that too.",
        "{option} 옵션은 타깃의 클래스에 관한 것입니다. {target} 옵션도 지정하세요.",
    ),
    "empty_target": (
        "The target column {column!r} is empty. Name another column.",
        "타깃인 {column!r} 열이 비어 있습니다. 다른 열을 지정하세요.",
    ),
    "wrong_classes": (
        "{option} must list the classes of {column!r}: {classes:listing}.",
        "{option}에는 {column!r} 열의 클래스를 모두 적어야 합니다: {classes:listing}.",
    ),
    "design_gap": (
        "Column {column!r}, which {option} names, has no value in {row}. Fill in or delete such rows.",
        "{option}에 지정한 {column!r} 열에 값이 없는 행이 있습니다({row}). 그런 행은 값을 채우거나 지우세요.",
    ),
    "no_weight": (
        "Every weight in {column!r} is 0. Name another column.",
        "{column!r} 열의 가중치가 모두 0입니다. 다른 열을 지정하세요.",
    ),
    "one_class": (
        "The target {target!r} has only one class, so there is nothing to learn.",
        "타깃인 {target!r} 열의 클래스가 하나뿐이어서 학습할 것이 없습니다.",
    ),
    "many_classes": (
        "The target {target!r} has {classes:count} different values, and training takes up to {most} classes. Group them, or name a column that holds classes.",
        "타깃인 {target!r} 열의 값이 {classes:count}가지인데 학습할 수 있는 클래스는 {most}개까지입니다. 값을 묶거나 클래스가 담긴 열을 지정하세요.",
    ),
    "rare_classes": (
        "Each class of {target!r} needs {fewest} rows, and these have fewer: {classes:listing}. A rare one is usually a typo or a totals row. Correct or delete those rows, or leave them out with --where.",
        "{target!r} 열의 클래스마다 {fewest}행 이상이 필요한데 다음 클래스는 부족합니다: {classes:listing}. 드문 클래스는 대개 오타나 합계 행입니다. 그 행을 고치거나 지우거나 --where 옵션으로 제외하세요.",
    ),
    "row": ("{rows:count} row", "{rows:count}행"),
    "rows": ("{rows:count} rows", "{rows:count}행"),
    # A separate test table
    "test_is_training": (
        "{path} is both the training table and the test table. Give other rows in {option}, or leave it out to have the table split.",
        "학습 데이터와 테스트 데이터가 같습니다: {path}. {option}에 다른 데이터를 지정하거나, 이 옵션을 빼서 데이터를 분할하세요.",
    ),
    "test_unlabelled": (
        "The test table has no values of the target {column!r}, so nothing can be tested. To predict its rows, train with -o FOLDER and run: cutline apply FOLDER FILE",
        "테스트 데이터에 타깃인 {column!r} 열의 값이 없어 평가할 수 없습니다. 예측만 하려면 -o 폴더를 지정해 학습한 뒤 실행하세요: cutline apply 폴더 파일",
    ),
    "test_lacks_columns": (
        "The test table lacks {columns:listing}. Add or rename them, or train without them.",
        "테스트 데이터에 없는 열이 있습니다: {columns:listing}. 열을 추가하거나 이름을 맞추거나, 그 열을 빼고 학습하세요.",
    ),
    "only_in_test": (
        "The test table has classes of {target!r} that the training table lacks: {classes:listing}. Correct their spelling, or leave those rows out with --where.",
        "학습 데이터에 없는 {target!r} 클래스가 테스트 데이터에 있습니다: {classes:listing}. 표기를 고치거나 --where 옵션으로 그 행을 제외하세요.",
    ),
    "in_test_table": ("{row} of the test table", "테스트 데이터의 {row}"),
    "about_test_table": ("In the test table: {error}", "테스트 데이터의 문제입니다. {error}"),
    # Columns
    "two_roles": (
        "Column {column!r} has two roles, {first} and {second}. Give one.",
        "{column!r} 열에 역할이 둘({first}, {second}) 지정되었습니다. 하나만 지정하세요.",
    ),
    "stated_twice": (
        "{option} names the column {column!r} twice, in different ways. Give one.",
        "{option}에 {column!r} 열이 서로 다르게 두 번 지정되었습니다. 하나만 지정하세요.",
    ),
    "zeros_not_numeric": (
        "{option} is for numeric columns, but the role of {column!r} is {role}. Leave it out of that option.",
        "{option} 옵션은 수치형 열에 쓰는데 {column!r} 열의 역할은 {role}입니다. 이 열은 옵션에서 빼세요.",
    ),
    "few_levels": (
        "{option} needs two or more different levels for {column!r}, lowest first, such as --ordinal '{column}=low,middle,high'.",
        "{option}에는 --ordinal '{column}=하,중,상'처럼 {column!r} 열의 서로 다른 범주를 낮은 것부터 둘 이상 적으세요.",
    ),
    "many_ranks": (
        "Column {column!r} has {values:count} different numbers, and {option} ranks up to {most}. Leave it numeric, or cut it with {bands}.",
        "{column!r} 열의 값이 {values:count}가지인데 {option} 옵션은 {most}가지까지 순위를 매깁니다. 수치형으로 두거나 {bands} 옵션으로 구간을 나누세요.",
    ),
    "unlisted_levels": (
        "Column {column!r} has {levels:listing}, which {option} does not list. Give every level, lowest first.",
        "{column!r} 열에 {option} 목록에 없는 범주가 있습니다: {levels:listing}. 모든 범주를 낮은 것부터 적으세요.",
    ),
    "not_numbers": (
        "{error} If the column does not hold numbers, name it in {nominal} or {drop}.",
        "{error} 숫자 열이 아니라면 {nominal} 또는 {drop} 옵션에 지정하세요.",
    ),
    "huge_number": (
        "Column {column!r} has {value} in {row}, which no model can use. Correct the cell, or empty it to have it filled in.",
        "{column!r} 열에 어떤 모델도 쓸 수 없는 값이 있습니다: {value} ({row}). 값을 고치거나, 결측값으로 채워지도록 비우세요.",
    ),
    "unknown_zone": (
        "There is no time zone {zone!r}. Write one such as Asia/Seoul, or an offset such as +09:00.",
        "알 수 없는 시간대입니다: {zone!r}. Asia/Seoul 같은 이름이나 +09:00 같은 시차로 적으세요.",
    ),
    "no_features": (
        "There is no column to learn from; left out: {columns:listing}. Add columns, or give one a role with {numeric} or {nominal}.",
        "학습에 쓸 열이 없습니다. 제외한 열: {columns:listing}. 열을 추가하거나 {numeric} 또는 {nominal} 옵션으로 역할을 지정하세요.",
    ),
    "none": ("none", "없음"),
    # Splitting
    "few_training_rows": (
        "The split leaves too few training rows of class {label!r}.",
        "분할하면 {label!r} 클래스의 학습 데이터가 너무 적습니다.",
    ),
    "no_test_rows": ("The split leaves no test rows.", "분할하면 테스트 데이터가 남지 않습니다."),
    "no_folds": (
        "The split leaves no way to both learn and validate every class.",
        "모든 클래스를 학습하고 검증할 수 있게 분할할 수 없습니다.",
    ),
    "change_split": (
        "Add rows, or change {options:either}.",
        "행을 늘리거나 다음 옵션을 바꾸세요: {options:either}.",
    ),
    "kept_together": (
        "Copies and the rows of one entity are kept together; if they are separate cases, give keep_together=False (--no-keep-together).",
        "복사본이나 같은 대상의 행은 한쪽에 모읍니다. 별개의 사례라면 keep_together=False (--no-keep-together) 옵션을 지정하세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)


def rows_in_words(rows: int) -> str:
    return ERRORS.say("row" if rows == 1 else "rows", rows=rows)
