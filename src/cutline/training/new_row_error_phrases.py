"""What is wrong with the new rows that a model is given."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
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
}
ROW_ERRORS = Phrasebook(_PHRASES)
