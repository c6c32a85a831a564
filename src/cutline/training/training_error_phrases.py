"""What is wrong with a table or the options of training, and with a model's files or new rows."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    # Options
    "wrong_ordinal": (
        "{option} takes each column once, with its levels lowest first, such as 'size=S,M,L', or a column of numbers alone; it is {value!r}.",
        "{option}에는 'size=S,M,L'처럼 열마다 한 번씩 낮은 범주부터 적거나, 숫자 열이라면 이름만 적으세요. 입력한 값: {value!r}.",
    ),
    "wrong_first_letter": (
        "{option} takes columns' names, such as 'Cabin' or 'postcode:2'; it is {value!r}.",
        "{option}에는 'Cabin'이나 'postcode:2'처럼 열 이름을 적으세요. 입력한 값: {value!r}.",
    ),
    "wrong_bands": (
        "{option} takes each column once, with the edges of its bands and any names, such as 'age:18,65' or 'age:18,65=child,adult,senior'; it is {value!r}.",
        "{option}에는 'age:18,65'나 'age:18,65=아동,성인,노인'처럼 열마다 한 번씩 구간의 경계와 이름을 적으세요. 입력한 값: {value!r}.",
    ),
    "bare_edge": (
        "{option} takes edges, not a number of bands. For one cut at {value}, write {{{column!r}: [{value}]}}. For more bands, list their edges, as in {{{column!r}: [18, 40, 65]}}.",
        "{option}에는 구간의 개수가 아니라 경계를 지정합니다. {value}에서 한 번 나누려면 {{{column!r}: [{value}]}}처럼, 여러 구간으로 나누려면 {{{column!r}: [18, 40, 65]}}처럼 쓰세요.",
    ),
    "wrong_edges": (
        "{option} needs 1 to {most} rising numbers as the edges of {column!r}, such as '{column}:18,65'.",
        "{option}에서 {column!r} 열의 경계는 '{column}:18,65'처럼 점점 커지는 숫자 1~{most}개여야 합니다.",
    ),
    "wrong_band_names": (
        "{option} cuts {column!r} into {bands} bands, one more than its edges. Give {bands} different names, or none.",
        "{option}에서 {column!r} 열의 구간은 경계보다 하나 많은 {bands}개입니다. 서로 다른 이름 {bands}개를 적거나 이름을 생략하세요.",
    ),
    "nothing_to_impute": (
        "{dropping} leaves nothing for {impute}. Give one.",
        "{dropping} 옵션을 쓰면 {impute} 옵션으로 채울 결측값이 남지 않습니다. 하나만 지정하세요.",
    ),
    "balanced_twice": (
        "{resample} and {class_weight} both balance the classes. Give one.",
        "{resample}, {class_weight} 옵션은 둘 다 클래스의 균형을 맞춥니다. 하나만 지정하세요.",
    ),
    "resampled_weights": (
        "{resample} would discard what {weights} says about each row. Balance the classes with --class-weight balanced instead.",
        "{resample} 옵션을 쓰면 {weights} 옵션의 행별 가중치가 사라집니다. 대신 --class-weight balanced 옵션으로 균형을 맞추세요.",
    ),
    "threshold_and_goal": (
        "{threshold} states the threshold, and {goal} would choose one. Give one of them.",
        "{threshold} 옵션은 임계값을 직접 정하고 {goal} 옵션은 임계값을 찾습니다. 하나만 지정하세요.",
    ),
    "nothing_to_guarantee": (
        "{threshold} states the threshold, so nothing is guaranteed and --no-guarantee has no effect. Leave it out.",
        "{threshold} 옵션으로 임계값을 직접 정하면 보장할 것이 없어 --no-guarantee 옵션은 효과가 없습니다. 빼고 실행하세요.",
    ),
    "test_and_split": (
        "{test} gives the test rows, so there is no split for {other} to change. Give one of them.",
        "{test} 옵션으로 테스트 데이터를 따로 주면 분할하지 않으므로 {other} 옵션은 효과가 없습니다. 하나만 지정하세요.",
    ),
    "time_and_stratify": (
        "A split by {time} is never stratified, so stratify=False (--no-stratify) has no effect. Leave it out.",
        "{time} 옵션으로 나눌 때는 층화하지 않으므로 stratify=False (--no-stratify) 옵션은 효과가 없습니다. 빼고 실행하세요.",
    ),
    "cost_kind": (
        "{option} must be a number or a column's name.",
        "{option}에는 숫자나 열 이름을 지정하세요.",
    ),
    "no_counts": (
        "Training takes no counts= (--count), since a split would have to part the rows that one line stands for. Repeat counted rows, or give them as {weights}.",
        "한 줄이 나타내는 여러 행을 나눌 수 없으므로 학습에는 counts= (--count) 옵션을 쓸 수 없습니다. 행을 빈도만큼 반복하거나 {weights} 옵션으로 지정하세요.",
    ),
    "needs_two_classes": (
        "{option} is for a threshold, and {target!r} has {classes} classes. Name one with {positive} and add {one_vs_rest}, or choose the model with {select}.",
        "{option} 옵션은 임계값에 쓰는데 {target!r} 열의 클래스는 {classes}개입니다. {positive} 옵션으로 하나를 고르고 {one_vs_rest} 옵션을 더하거나, {select} 옵션으로 모델을 고르세요.",
    ),
    "select_direction": (
        "{option} needs a metric on which models can be better or worse.",
        "{option}에는 모델의 우열을 가릴 수 있는 지표를 지정하세요.",
    ),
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
    # Models
    "same_model_name": (
        "Two models are named {name!r}. Give each once, or name them in a dict.",
        "이름이 같은 모델이 둘 있습니다: {name!r}. 한 번씩만 지정하거나 딕셔너리로 이름을 붙이세요.",
    ),
    "no_models": (
        "{option} is empty. Name a model, or leave it out.",
        "{option} 옵션이 비어 있습니다. 모델을 지정하거나 옵션을 빼세요.",
    ),
    "not_a_model": (
        "model= takes {names:joined}, or a scikit-learn classifier object that has predict_proba or decision_function; {model!r} is neither.",
        "model= 옵션에는 {names:joined} 또는 predict_proba나 decision_function이 있는 scikit-learn 분류기 객체를 지정하세요. 입력한 값: {model!r}.",
    ),
    "no_class_weights": (
        "{name} takes no sample weights, so class_weight= cannot apply. Use resample=.",
        "{name} 모델은 표본 가중치를 받지 않아 class_weight= 옵션을 쓸 수 없습니다. resample= 옵션을 쓰세요.",
    ),
    "no_row_weights": (
        "{name} takes no sample weights, so {option} cannot apply. Choose a model that does, such as logistic or boosting.",
        "{name} 모델은 표본 가중치를 받지 않아 {option} 옵션을 쓸 수 없습니다. logistic, boosting처럼 가중치를 받는 모델을 고르세요.",
    ),
    "not_fitted": (
        "{name} could not be fitted to this table: {cause}. Try another model.",
        "{name} 모델을 이 데이터로 학습하지 못했습니다: {cause}. 다른 모델을 써 보세요.",
    ),
    "no_finite_scores": (
        "it did not give a finite score for each row and class",
        "모든 행과 클래스에 유한한 점수를 내지 못했습니다",
    ),
    "stored_form_differs": (
        "The stored form of {name} does not score as scikit-learn does, so it is not saved. Upgrade Cutline, or choose another model with --model.",
        "{name} 모델의 저장 형식이 scikit-learn과 다른 점수를 내므로 저장하지 않습니다. Cutline을 업그레이드하거나 --model 옵션으로 다른 모델을 고르세요.",
    ),
    "own_estimator": (
        "{name} is your own estimator, which cannot be stored as plain data. It is in the result's .estimator; to store a model, train one of the built-in ones.",
        "{name} 모델은 직접 전달한 추정기여서 데이터 형식으로 저장할 수 없습니다. 추정기는 결과의 .estimator에 있으며, 모델을 저장하려면 내장 모델로 학습하세요.",
    ),
    "not_resampled": (
        "The rows were not resampled. Train with {option}, or ask for 'training'.",
        "리샘플링하지 않았습니다. {option} 옵션으로 학습하거나 'training' 데이터를 요청하세요.",
    ),
    "unknown_part": (
        "The encoded rows are one of {parts:listing}, not {part!r}.",
        "인코딩된 데이터는 {parts:listing} 중에서 고르세요. 입력한 값: {part!r}.",
    ),
    # New rows
    "needs_frame": (
        "apply takes a data frame. For other data, use predict or apply_to_file.",
        "apply에는 데이터프레임을 전달하세요. 다른 데이터에는 predict나 apply_to_file을 쓰세요.",
    ),
    "same_output_names": (
        "The scores and the classes need different names (--score, --column).",
        "점수 열과 예측 클래스 열의 이름은 서로 달라야 합니다(--score, --column).",
    ),
    "name_the_outputs": (
        "Or name the new ones with --score and --column.",
        "--score, --column 옵션으로 새 열의 이름을 정해도 됩니다.",
    ),
    "missing_columns": (
        "The model needs the columns {missing}, which are not in {table}. It has {present}. Add or rename them.",
        "모델에 필요한 열이 {table}에 없습니다: {missing}. 있는 열: {present}. 열을 추가하거나 이름을 맞추세요.",
    ),
    "unlearnt_levels": (
        "Column {column!r} has levels that the model has not learnt in {unseen:count} of {rows} ({levels}).",
        "{column!r} 열의 {rows} 중 {unseen:count}행에 모델이 학습하지 못한 범주가 있습니다({levels}).",
    ),
    "unlearnt_caution": (
        "It takes them as rare or average. Check their spelling.",
        "드문 범주나 평균적인 범주로 취급합니다. 표기를 확인하세요.",
    ),
    "unlearnt_letters": (
        "It takes them as rare or average.",
        "드문 범주나 평균적인 범주로 취급합니다.",
    ),
    "no_time_of_day": (
        "Column {column!r} has no time of day in {affected:count} of {rows}, but the model uses the hour. They are read as midnight, which may move their scores. Give the times as in training.",
        "모델이 시각을 사용하는데 {column!r} 열의 {rows} 중 {affected:count}행에는 시각이 없습니다. 자정으로 읽으므로 점수가 달라질 수 있습니다. 학습 데이터처럼 시각을 포함하세요.",
    ),
    "only_days": (
        "Column {column!r} has no time of day in any of its {rows:count} dates, but the model uses the hour. Give the times as in training, or train again on dates alone.",
        "모델이 시각을 사용하는데 {column!r} 열의 날짜 {rows:count}개에는 모두 시각이 없습니다. 학습 데이터처럼 시각을 포함하거나 날짜만으로 다시 학습하세요.",
    ),
    "unseen.month": (
        "Column {column!r} has a month that training did not have in {affected:count} of {rows}. The model takes it as average; to learn it, train again with such rows.",
        "{column!r} 열의 {rows} 중 {affected:count}행은 학습 데이터에 없던 월이어서 평균적인 값으로 취급합니다. 반영하려면 그런 행을 포함해 다시 학습하세요.",
    ),
    "unseen.weekday": (
        "Column {column!r} has a weekday that training did not have in {affected:count} of {rows}. The model takes it as average; to learn it, train again with such rows.",
        "{column!r} 열의 {rows} 중 {affected:count}행은 학습 데이터에 없던 요일이어서 평균적인 값으로 취급합니다. 반영하려면 그런 행을 포함해 다시 학습하세요.",
    ),
    "unseen.hour": (
        "Column {column!r} has an hour that training did not have in {affected:count} of {rows}. The model takes it as average; to learn it, train again with such rows.",
        "{column!r} 열의 {rows} 중 {affected:count}행은 학습 데이터에 없던 시간이어서 평균적인 값으로 취급합니다. 반영하려면 그런 행을 포함해 다시 학습하세요.",
    ),
    "unlearnt_fault": (
        "It knows {levels:listing}. Recode the column as in the training table, or train again on rows like these.",
        "학습한 범주: {levels:listing}. 학습 데이터와 같은 표기로 바꾸거나 이런 데이터로 다시 학습하세요.",
    ),
    "empty_column": (
        "Column {column!r} has no value in any of the {rows:count} rows, and the model relies on it. Fill it in, or train a model without it (--drop).",
        "모델이 쓰는 {column!r} 열이 {rows:count}행 모두 비어 있습니다. 값을 채우거나 이 열을 빼고(--drop) 다시 학습하세요.",
    ),
    "sparse_column": (
        "Column {column!r} has a value in only {filled:count} of {rows:count} rows, far fewer than in training. The gaps are filled in.",
        "{column!r} 열은 {rows:count}행 중 {filled:count}행에만 값이 있어 학습 때보다 훨씬 적습니다. 결측값은 채워서 예측합니다.",
    ),
    "other_zones": (
        "Column {column!r} has times in {zones:listing}, and the training rows had no one time zone to convert them to. They are read as written; check that they are on the same clock.",
        "{column!r} 열의 시간대({zones:listing})는 학습 데이터에 없었고, 학습 데이터의 시간대가 하나로 정해져 있지 않아 변환할 수 없습니다. 적힌 시각 그대로 읽으니 학습 데이터와 기준이 같은지 확인하세요.",
    ),
    "blank_rows": (
        "The model's columns are all empty in {rows}, the first at {first}. Check for units or notes.",
        "모델이 쓰는 열이 모두 비어 있는 행이 {rows} 있습니다(첫 위치: {first}). 단위나 메모를 적은 행인지 확인하세요.",
    ),
    # Folders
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
    # In scikit-learn code
    "no_scores": (
        "{name} has neither predict_proba nor decision_function, so it gives no scores. Use a classifier that has one.",
        "{name} 추정기에는 predict_proba도 decision_function도 없어 점수를 낼 수 없습니다. 둘 중 하나가 있는 분류기를 쓰세요.",
    ),
    "needs_probabilities": (
        "{name} needs an estimator that has predict_proba.",
        "{name} 지표에는 predict_proba가 있는 추정기가 필요합니다.",
    ),
    "scorer_direction": (
        "{name} is neither better high nor better low, so it cannot be a scorer.",
        "{name} 지표는 높거나 낮다고 더 좋은 것이 아니어서 모델 선택 기준으로 쓸 수 없습니다.",
    ),
    "other_classes": (
        "The estimator's classes are {classes}, and must be the two that y has.",
        "추정기의 클래스는 y의 두 클래스와 같아야 합니다. 추정기의 클래스: {classes}.",
    ),
    "single_sample": (
        "One class has only 1 sample, which cannot be cross-fitted.",
        "표본이 1개뿐인 클래스가 있어 교차 검증을 할 수 없습니다.",
    ),
    "held_out_twice": (
        "cv= holds some rows out more than once, which would overstate the evidence. Use a splitter such as StratifiedKFold, GroupKFold or TimeSeriesSplit.",
        "cv= 분할이 일부 행을 두 번 이상 검증에 써서 근거가 부풀려집니다. StratifiedKFold, GroupKFold, TimeSeriesSplit 같은 분할기를 쓰세요.",
    ),
    "not_binary": (
        "Only binary classification is supported, and y is {kind}.",
        "이진 분류만 지원합니다. y의 유형: {kind!r}.",
    ),
    "y_one_class": (
        "y has only one class, and choosing a threshold needs both.",
        "y의 클래스가 하나뿐입니다. 임계값을 고르려면 두 클래스가 모두 필요합니다.",
    ),
    "fold_one_class": (
        "A fold of cv= is fitted to one class only. Use stratified folds.",
        "cv= 분할에 한 클래스만으로 학습하는 폴드가 있습니다. 층화 분할을 쓰세요.",
    ),
    "rule_kind": (
        "A model's rule ({file}) must be one threshold, with no review zone, groups or expected cost. Keep this rule in a file of its own, and apply it to the scores that the model writes.",
        "모델의 규칙({file})은 검토 구간, 그룹, 기대 비용이 없는 단일 임계값이어야 합니다. 이 규칙은 별도의 파일로 두고, 모델이 기록한 점수에 적용하세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)


def rows_in_words(rows: int) -> str:
    return ERRORS.say("row" if rows == 1 else "rows", rows=rows)
