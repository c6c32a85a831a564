"""Errors about which columns a call gives, and how they fit together."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "score_twice": (
            "The same score column is given twice. Name each one once.",
            "같은 점수 열이 두 번 지정되었습니다. 열마다 한 번만 지정하세요.",
        ),
        "audit_labels": (
            "The rows of {name:term} were picked by an audit for their scores, so figures from them alone would be far off. Write the whole pool with these labels (cutline audit FOLDER --labelled-pool labelled.csv), and use that with --label audit_label --partly-labelled. To describe only these rows, remove the column audit_id.",
            "{name:term}의 행은 감사가 점수에 따라 뽑은 것이어서 이 행들만으로 계산한 지표는 크게 어긋납니다. 풀 전체에 레이블을 붙여 저장한 뒤(cutline audit FOLDER --labelled-pool labelled.csv) 그 파일에 --label audit_label --partly-labelled 옵션을 쓰세요. 이 행들만 살펴보려면 audit_id 열을 지우세요.",
        ),
        "repeats_in_engine": (
            "The column {name!r} suggests that rows repeat the same cases. If every row that is evaluated is a new case, add --repeat none. Allowing for repeats needs the rows in memory, and {obstacle}",
            "{name!r} 열로 보아 같은 사례가 여러 행에 반복된 것 같습니다. 평가하는 행이 모두 서로 다른 사례라면 --repeat none 옵션을 주세요. 반복을 보정하려면 행이 메모리에 있어야 하는데, {obstacle}",
        ),
        "repeats_and_counts": (
            "These rows repeat the same cases, which cannot be allowed for beside counts. Give one row for each prediction, or keep one repeat with --where. If every row stands for new cases, add --repeat none.",
            "같은 사례가 반복된 행은 건수 열과 함께 보정할 수 없습니다. 예측마다 한 행씩 주거나 --where 옵션으로 반복 하나만 남기세요. 모든 행이 서로 다른 사례라면 --repeat none 옵션을 주세요.",
        ),
        "scores_empty": (
            "scores= is empty. Give at least one score column.",
            "scores= 값이 비어 있습니다. 점수 열을 하나 이상 지정하세요.",
        ),
        "where_without_data": (
            "where= filters the rows of data=, and none was given.",
            "where= 옵션은 data= 값의 행을 거르는데, data= 값이 주어지지 않았습니다.",
        ),
        "several_values_a_row": (
            "{name} must have one value for each row, not {width}.",
            "{name}에는 행마다 값이 하나여야 하는데 {width}개씩 있습니다.",
        ),
        "unordered_relation": (
            "The relation's database has preserve_insertion_order = false, so its rows come in "
            "any order and cannot be paired with an array. Make the array a column of the "
            "relation, or SET preserve_insertion_order = true.",
            "릴레이션의 데이터베이스가 preserve_insertion_order = false 상태여서 행 순서가 "
            "일정하지 않고, 배열과 짝지을 수 없습니다. 배열을 릴레이션의 열로 넣거나 SET "
            "preserve_insertion_order = true 명령을 실행하세요.",
        ),
        "one_column_only": (
            "{option} takes one column's name. Join several into one.",
            "{option} 옵션에는 열 이름을 하나만 줄 수 있습니다. 여러 열은 하나로 합치세요.",
        ),
        "prevalence_of_unlabelled": (
            'In a partly labelled table, the positive rate of the rows that a filter leaves out is unknown. Give the prevalence of the kept rows, with prevalence_of="kept" (--prevalence-of kept), or slice with by= (--by).',
            '일부 행에만 레이블이 있는 표에서는 필터로 제외한 행의 양성 비율을 알 수 없습니다. 남은 행의 양성 비율을 prevalence_of="kept" (--prevalence-of kept) 옵션과 함께 지정하거나, by= (--by) 옵션으로 나누세요.',
        ),
        "prevalence_needs_names": (
            "Beside where=, a prevalence is checked against the whole table's labels. Say that it "
            "is the kept rows' with prevalence_of= (--prevalence-of) kept, or give the labels and "
            "weights as column names.",
            "where= 조건이 있으면 양성 비율을 표 전체의 레이블과 대조합니다. 남긴 행들의 "
            "비율이라면 prevalence_of= (--prevalence-of) kept 설정으로 밝히고, 아니면 레이블과 "
            "가중치를 열 이름으로 지정하세요.",
        ),
        "prevalence_read_all": (
            "{error} All rows were read to tell whose prevalence is meant. Say that it is the "
            "kept rows' with prevalence_of= (--prevalence-of) kept.",
            "{error} 양성 비율이 어느 행들의 것인지 가리려고 모든 행을 읽었습니다. 남긴 행들의 "
            "비율이라면 prevalence_of= (--prevalence-of) kept 설정으로 밝히세요.",
        ),
        "classes_unlike_columns": (
            "classes= (--classes) names {classes} classes for {columns} score columns. Give one "
            "for each column, in the same order.",
            "classes= (--classes) 옵션의 클래스는 {classes}개인데 점수 열은 {columns}개입니다. "
            "열마다 하나씩, 같은 순서로 지정하세요.",
        ),
        "positive_unscored": (
            "The positive class {positive!r} has no score column; they are for {classes}. Name "
            "each column's class with classes= (--classes).",
            "양성 클래스 {positive!r}의 점수 열이 없습니다. 점수 열이 있는 클래스는 "
            "{classes}입니다. classes= (--classes) 옵션으로 각 열의 클래스를 지정하세요.",
        ),
        "classes_or_places": (
            "The score columns are named {names}, which may be their classes or only their "
            "places. Give classes= (--classes) in that order, or rename the columns.",
            "점수 열의 이름({names})이 클래스인지 단순한 순번인지 알 수 없습니다. classes= "
            "(--classes) 옵션을 그 순서대로 지정하거나 열 이름을 바꾸세요.",
        ),
        "named_after_other": (
            "The score column {name!r} is named after one class, but classes= (--classes) gives "
            "it to {given!r}. List the classes in the columns' order, or rename the column.",
            "점수 열 {name!r}의 이름은 한 클래스를 가리키는데, classes= (--classes) 옵션은 이 "
            "열을 {given!r} 클래스에 배정합니다. 클래스를 열 순서대로 나열하거나 열 이름을 "
            "바꾸세요.",
        ),
        "columns_without_classes": (
            "There are {columns} score columns, and nothing says which class each is for. Give "
            "the classes in the columns' order with classes= (--classes); for predict_proba that "
            "is model.classes_.",
            "점수 열이 {columns}개인데 각각 어느 클래스의 것인지 알 수 없습니다. classes= "
            "(--classes) 옵션에 클래스를 열 순서대로 지정하세요. predict_proba 결과라면 "
            "model.classes_ 값을 주면 됩니다.",
        ),
        "not_predict_proba": (
            "scores has two columns that do not sum to 1, so it is not from predict_proba. Pass "
            "the positive class's column, name each column's class with classes= (--classes), or "
            "use compare for two models.",
            "scores 값의 두 열은 합이 1이 아니므로 predict_proba 결과가 아닙니다. 양성 클래스의 "
            "열만 주거나 classes= (--classes) 옵션으로 각 열의 클래스를 지정하세요. 두 모델이라면 "
            "compare를 쓰세요.",
        ),
        "two_columns_other_labels": (
            "scores has two columns, but the labels are {labels}. Name each column's class with "
            "classes= (--classes).",
            "scores 값의 열은 둘인데 레이블은 {labels}입니다. classes= (--classes) 옵션으로 각 "
            "열의 클래스를 지정하세요.",
        ),
        "strata_and_time": (
            "strata= (--strata) takes the draws within a stratum as independent, and time= "
            "(--time) says that they are not. Leave the strata out: the intervals are then a "
            "little wider.",
            "strata= (--strata) 옵션은 한 층에서 뽑은 행들이 서로 독립이라고 보는데, time= "
            "(--time) 옵션은 그렇지 않다는 뜻입니다. 층을 빼세요. 신뢰구간이 조금 넓어집니다.",
        ),
        "cluster_across_strata": (
            "Each cluster must lie in one stratum, but the {cluster!r} of {place} has more than "
            "one {strata!r}. If clusters are numbered afresh in each stratum, give each its own "
            "number. Otherwise leave strata= (--strata) out: the intervals are then a little "
            "wider.",
            "각 그룹은 한 층에만 속해야 하는데, {place}의 {cluster!r} 값이 둘 이상의 {strata!r} "
            "값에 걸쳐 있습니다. 층마다 그룹 번호를 새로 매겼다면 그룹마다 고유한 번호를 주세요. "
            "아니면 strata= (--strata) 옵션을 빼세요. 신뢰구간이 조금 넓어집니다.",
        ),
    }
)
