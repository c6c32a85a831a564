"""Errors about a pool's columns."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "scores_or_predictions": (
            "Give the pool's scores (--score), or else its hard predictions (predicted=, --predicted), but not both.",
            "풀의 점수(--score)와 예측 클래스(predicted=, --predicted) 중 하나만 지정하세요.",
        ),
        "several_scores": (
            "An audit takes one score for each row, and {name!r} has {width}. Pass the positive class's column, such as predict_proba(X)[:, 1].",
            "감사에는 행마다 점수 하나가 필요한데 {name!r}에는 {width}개씩 있습니다. predict_proba(X)[:, 1]처럼 양성 클래스의 열만 전달하세요.",
        ),
        "unequal_rows": (
            "The data has {rows:count} rows, but there are {values:count} scores. Give one for each row.",
            "데이터는 {rows:count}행인데 점수는 {values:count}개입니다. 행마다 하나씩 전달하세요.",
        ),
        "names_only": (
            "Here the scores and id= (--id) must each be the name of one column of the data. Make an array a column first.",
            "여기서는 점수와 id= (--id) 옵션에 데이터의 열 이름을 하나씩 지정해야 합니다. 배열은 먼저 열로 추가하세요.",
        ),
        "spark_needs_id": (
            "A Spark DataFrame has no row numbers. Name a column that identifies each row with id=, and label= then gets those identifiers.",
            "Spark 데이터프레임에는 행 번호가 없습니다. 각 행을 식별하는 열을 id= 옵션으로 지정하세요. 그러면 label= 함수가 그 식별자를 받습니다.",
        ),
        "unordered_relation": (
            "The relation's database has preserve_insertion_order = false, so its rows have no numbers. Name a column that identifies each row with id=.",
            "릴레이션의 데이터베이스가 preserve_insertion_order = false 상태여서 행 번호가 정해지지 않습니다. 각 행을 식별하는 열을 id= 옵션으로 지정하세요.",
        ),
        "fractional_ids": (
            "The identifiers in {name!r} are floating-point numbers, which can lose digits. Store them as whole numbers or as text.",
            "{name!r} 열의 식별자가 부동소수점 수여서 자릿수를 잃을 수 있습니다. 정수나 문자열로 저장하세요.",
        ),
        "repeated_id": (
            "The column {name!r} does not identify rows: several have {key!r}. Name another with id= (--id), or remove the repeats.",
            "{name!r} 열로는 행을 식별할 수 없습니다. 여러 행의 값이 {key!r}입니다. id= (--id) 옵션으로 다른 열을 지정하거나 중복을 없애세요.",
        ),
        "row_gone": (
            "The row {key!r} was drawn, and is no longer in {table:term}. Save the pool so that it has the same rows and identifiers each time it is read.",
            "뽑힌 {key!r} 행이 {table:term}에 더 이상 없습니다. 읽을 때마다 행과 식별자가 같도록 풀을 저장해 두세요.",
        ),
        "undecided_rows": (
            "The rule cannot decide {rows:count} of the pool's rows: it needs scores from 0 to 1, and finite costs. Mend those rows, or leave them out.",
            "풀의 {rows:count}개 행은 이 규칙으로 판정할 수 없습니다. 점수는 0에서 1 사이, 비용은 유한한 값이어야 합니다. 그 행들을 고치거나 빼세요.",
        ),
    }
)
