"""Errors about what ranked rows can give, and about the engines that hold them."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "needs_scores": (
            "{purpose:term} needs scores, and only hard predictions were given. Pass scores= "
            "(--score).",
            "{purpose:term}에는 점수가 필요한데 예측 클래스만 주어졌습니다. scores= (--score) "
            "옵션을 지정하세요.",
        ),
        "beyond_infinity": (
            "No threshold separates these rows, because the cut lies beyond an infinite score. "
            "Replace infinite scores with large finite ones.",
            "경계가 무한대 점수 너머에 있어 이 행들을 가르는 임계값이 없습니다. 무한대 점수를 큰 "
            "유한한 값으로 바꾸세요.",
        ),
        "prevalence_of_one_class": (
            "prevalence= (--prevalence) reweighs the two classes, but the labels hold only one.",
            "prevalence= (--prevalence) 옵션은 두 클래스의 비중을 다시 맞추는데, 레이블에 "
            "클래스가 하나뿐입니다.",
        ),
        "needs_class_scores": (
            "{purpose:term} needs one score column for each class (--score).",
            "{purpose:term}에는 클래스마다 점수 열이 하나씩 필요합니다(--score).",
        ),
        "for_one_class": (
            "{option} is for one class against the rest. Name that class with positive= "
            "(--positive) and add one_vs_rest=True (--one-vs-rest).",
            "{option} 옵션은 한 클래스를 나머지와 견줄 때 씁니다. positive= (--positive) 옵션으로 "
            "그 클래스를 지정하고 one_vs_rest=True (--one-vs-rest) 옵션을 더하세요.",
        ),
        "class_twice": (
            "A class is named twice among {classes}.",
            "두 번 지정된 클래스가 있습니다: {classes}.",
        ),
        "labels_unscored": (
            "The labels {labels} have no score column; the classes given are {classes}. Check for "
            "a typo, or give every class with classes= (--classes).",
            "점수 열이 없는 레이블이 있습니다: {labels}. 주어진 클래스는 {classes}입니다. "
            "오타인지 확인하거나 classes= (--classes) 옵션에 모든 클래스를 지정하세요.",
        ),
        "labels_unlisted": (
            "The labels {labels} are not among the classes; the classes given are {classes}. "
            "Check for a typo, or give every class with classes= (--classes).",
            "클래스 목록에 없는 레이블이 있습니다: {labels}. 주어진 클래스는 {classes}입니다. "
            "오타인지 확인하거나 classes= (--classes) 옵션에 모든 클래스를 지정하세요.",
        ),
        "too_large": (
            "as a partly labelled table, {table:term} is too large. Raise memory= (--memory) to "
            "{megabytes}MB, or keep fewer rows with where= (--where).",
            "일부만 레이블이 있는 표로는 {table:term}의 크기가 너무 큽니다. memory= (--memory) "
            "값을 {megabytes}MB로 늘리거나 where= (--where) 조건으로 행을 줄이세요.",
        ),
        "not_a_spark_frame": (
            "data must be a Spark DataFrame, not {type}. From pandas on Spark, pass .to_spark().",
            "data 값은 Spark 데이터프레임이어야 하는데 {type} 타입입니다. pandas on Spark라면 "
            ".to_spark() 결과를 주세요.",
        ),
        "where_in_spark": (
            "where= is not available for the Spark DataFrame. Use its own .filter(...).",
            "Spark 데이터프레임에는 where= 옵션을 쓸 수 없습니다. 데이터프레임의 .filter(...)를 "
            "쓰세요.",
        ),
        "stays_in_spark": (
            "the Spark DataFrame stays in Spark. Collect the columns, or a sample of the rows, "
            "with .toPandas().",
            "Spark 데이터프레임은 Spark에 머뭅니다. .toPandas()로 필요한 열이나 행의 표본을 "
            "가져오세요.",
        ),
        "several_scores": (
            "More than one score column (compare, a baseline or multiclass)",
            "점수 열 여러 개(compare, 기준선, 다중 클래스)",
        ),
        "array_for_name": ("An array in place of a column's name", "열 이름 대신 준 배열"),
        "needs_memory": (
            "{what} needs the rows in memory, and {obstacle}",
            "{what}: 행이 메모리에 있어야 쓸 수 있는데, {obstacle}",
        ),
        "multiclass_in_engine": (
            "A multiclass evaluation needs the rows in memory, and is not available in an engine. "
            "Name one class with positive= (--positive) and add one_vs_rest=True (--one-vs-rest).",
            "다중 클래스 평가는 행이 메모리에 있어야 하므로 엔진에서는 할 수 없습니다. positive= "
            "(--positive) 옵션으로 한 클래스를 지정하고 one_vs_rest=True (--one-vs-rest) 옵션을 "
            "더하세요.",
        ),
        "in_duckdb": (
            "in DuckDB, as they did not fit the memory budget",
            "메모리 한도를 넘어 DuckDB",
        ),
        "in_spark": ("in Spark", "Spark"),
        "old_spark_connect": (
            "Spark Connect cannot keep a copy of the rows before version 4.0. Upgrade it, or use a "
            "classic Spark session.",
            "4.0 이전의 Spark Connect는 행의 사본을 보관하지 못합니다. 버전을 올리거나 일반 Spark "
            "세션을 쓰세요.",
        ),
        "streaming": (
            "A streaming DataFrame has no end. Evaluate a batch of it.",
            "스트리밍 데이터프레임에는 끝이 없습니다. 배치 하나를 평가하세요.",
        ),
        "spark_not_dates": (
            "Column {name!r} of the Spark DataFrame has the type {type}, where dates are needed. "
            "Convert it with {fix}.",
            "Spark 데이터프레임의 {name!r} 열에는 날짜가 필요한데 {type} 타입입니다. 다음과 같이 "
            "변환하세요: {fix}.",
        ),
        "spark_not_numbers": (
            "Column {name!r} of the Spark DataFrame has the type {type}, where numbers are "
            "needed. Convert it with {fix}.",
            "Spark 데이터프레임의 {name!r} 열에는 숫자가 필요한데 {type} 타입입니다. 다음과 같이 "
            "변환하세요: {fix}.",
        ),
    }
)
