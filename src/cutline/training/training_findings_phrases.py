"""Findings about a raw table and about training, each with its next step under `.next`."""

from cutline.training.training_phrases import ModelPhrasebook

_CHECK_FILE = (
    "If values were expected there, check the file and any --where.",
    "다른 값이 있어야 한다면 파일과 --where 조건을 확인하세요.",
)

_PHRASES = {
    "identifier_column": (
        "Left out as identifiers, which say nothing about new rows: {columns:quoted}.",
        "새 데이터의 예측에 도움이 되지 않는 식별자로 보여 제외했습니다: {columns:quoted}.",
    ),
    "identifier_column.next": (
        "To use one after all, name it in --nominal or --numeric, or take its start with --first-letter.",
        "그래도 사용하려면 --nominal 또는 --numeric에 지정하거나 --first-letter로 앞 글자만 쓰세요.",
    ),
    "free_text_column": (
        "Left out as free text: {columns:quoted}.",
        "자유 텍스트로 보여 제외했습니다: {columns:quoted}.",
    ),
    "free_text_column.next": (
        "If part of the text matters, put that part in a column of its own.",
        "텍스트의 일부가 중요하다면 그 부분을 별도의 열로 만드세요.",
    ),
    "date_column": (
        "Left out as dates that cannot be read: {columns:quoted}.",
        "날짜로 보이지만 읽을 수 없어 제외했습니다: {columns:quoted}.",
    ),
    "date_column.next": (
        "If day, month and year cannot be told apart, as in 24.03.15, give --date-order. To see the cell at fault, name the column in --dates.",
        "24.03.15처럼 연, 월, 일을 구별할 수 없다면 --date-order를 지정하세요. 문제가 되는 값을 보려면 --dates에 열 이름을 지정하세요.",
    ),
    "constant_column": (
        "Left out for having one value only: {columns:quoted}.",
        "값이 하나뿐이어서 제외했습니다: {columns:quoted}.",
    ),
    "constant_column.next": _CHECK_FILE,
    "empty_column": (
        "Left out for having no values: {columns:quoted}.",
        "값이 없어서 제외했습니다: {columns:quoted}.",
    ),
    "empty_column.next": _CHECK_FILE,
    "entities_kept_together": (
        "Rows that share a value of {columns:quoted} look like one entity, such as a patient, so training keeps them on one side of each split.",
        "{columns:quoted} 값이 같은 행은 같은 대상(예: 같은 고객)의 기록으로 보이므로 학습할 때 분할의 한쪽에만 둡니다.",
    ),
    "entities_kept_together.next": (
        "The figures are then for new entities. If the column is a category, name it in --nominal; to split row by row, give --no-keep-together.",
        "따라서 성능은 새로운 대상에 대한 값입니다. 범주를 나타내는 열이라면 --nominal에 지정하고, 행 단위로 나누려면 --no-keep-together를 지정하세요.",
    ),
    "copies_kept_together": (
        "Some rows are copies in the model's columns, so training keeps them on one side of each split.",
        "모델이 쓰는 열의 값이 모두 같은 중복 행이 있으므로 학습할 때 분할의 한쪽에만 둡니다.",
    ),
    "copies_kept_together.next": (
        "If they are separate cases that will recur in new data, give --no-keep-together.",
        "새 데이터에도 다시 나타날 별개의 사례라면 --no-keep-together를 지정하세요.",
    ),
    "repeated_identifier": (
        "Rows that share a value of {columns:quoted} are not kept together, as asked or because the groups would be too large. If they are one customer or patient, a random split flatters the model.",
        "{columns:quoted} 값이 같은 행은 지정한 옵션 때문에, 또는 그룹이 너무 커져서 한쪽에 모으지 않았습니다. 같은 고객이나 환자라면 무작위 분할은 성능을 부풀립니다.",
    ),
    "repeated_identifier.next": (
        "Keep such rows together with --cluster, adding --no-keep-together if another column ties rows too.",
        "--cluster를 지정해 그런 행을 한쪽에 모으세요. 다른 열도 행을 묶고 있다면 --no-keep-together를 함께 지정하세요.",
    ),
    "target_leak": (
        "The target can be read almost perfectly from one column alone: {columns:quoted}.",
        "열 하나만으로 타깃을 거의 완벽하게 맞힐 수 있습니다: {columns:quoted}.",
    ),
    "target_leak.next": (
        "If it is known only after the outcome, every figure is too good. Leave it out with --drop.",
        "결과가 나온 뒤에야 알 수 있는 값이라면 모든 성능이 부풀려집니다. --drop으로 제외하세요.",
    ),
    "zeros_look_missing": (
        "Zeros lie far below all other values, and may stand for missing ones, in {columns:quoted}.",
        "0이 나머지 값과 동떨어져 있어 결측값일 수 있습니다: {columns:quoted}.",
    ),
    "zeros_look_missing.next": (
        "Where zero is not a real value, name the column in --zero-is-missing.",
        "0이 실제 값이 아닌 열은 --zero-is-missing에 지정하세요.",
    ),
    "infinite_values": (
        "Some values are infinite, or beyond 1e100, in {columns:quoted}.",
        "무한대이거나 1e100보다 큰 값이 있습니다: {columns:quoted}.",
    ),
    "infinite_values.next": (
        "Training refuses them. Correct those cells, or empty them to have them filled in.",
        "이런 값이 있으면 학습할 수 없습니다. 값을 고치거나, 결측값으로 처리되도록 칸을 비우세요.",
    ),
    "similar_levels": (
        "A rare level differs from a common one only in spaces or punctuation, in {columns:quoted}.",
        "흔한 범주와 띄어쓰기나 문장 부호만 다른 드문 범주가 있습니다: {columns:quoted}.",
    ),
    "similar_levels.next": (
        "They count as different levels. If they are one, spell them alike.",
        "서로 다른 범주로 취급합니다. 같은 범주라면 표기를 통일하세요.",
    ),
    "unseen_levels": (
        "Test rows have levels that the model has not learnt, and takes as rare or average, in {columns:quoted}.",
        "테스트 데이터에 모델이 학습하지 못한 범주가 있어 드문 범주나 평균적인 범주로 취급했습니다: {columns:quoted}.",
    ),
    "unseen_levels.next": (
        "Check for typos: cutline describe --json lists each column's commonest levels.",
        "오타인지 확인하세요. 열별 주요 범주는 cutline describe --json으로 볼 수 있습니다.",
    ),
    "unseen_dates": (
        "Many test rows fall in a month, on a weekday or at an hour that no training row did, in {columns:quoted}. The model takes it as average.",
        "학습 데이터에 없던 월, 요일 또는 시간의 행이 테스트 데이터에 많아 평균적인 값으로 취급했습니다: {columns:quoted}.",
    ),
    "unseen_dates.next": (
        "Train on rows that cover them, or leave the column out with --drop.",
        "그 시기를 포함한 데이터로 학습하거나 --drop으로 그 열을 제외하세요.",
    ),
    "missing_target": (
        'Rows left out for having no "{target}": {rows:count}.',
        '"{target}" 값이 없는 {rows:count}행을 제외했습니다.',
    ),
    "missing_target.next": (
        "Check that they do not differ from the others in a way that matters. If a mark such as NA is a class, list every class with --classes.",
        "제외된 행이 나머지와 체계적으로 다르지 않은지 확인하세요. NA 같은 표기가 실제 클래스라면 --classes에 모든 클래스를 지정하세요.",
    ),
    "duplicate_rows": (
        "Rows that repeat an earlier one, apart from any row number: {rows:count}.",
        "앞의 행과 내용이 같은 중복 행이 {rows:count}개 있습니다.",
    ),
    "duplicate_rows.next": (
        "If they are copies and not separate cases, remove them.",
        "서로 다른 사례가 아니라 복사본이라면 제거하세요.",
    ),
    "imbalanced_classes": (
        'Only {share:percent} of the rows are "{label}".',
        '"{label}" 클래스가 전체의 {share:percent}뿐입니다.',
    ),
    "imbalanced_classes.next": (
        "Judge by recall, precision and AUC, not by accuracy. A chosen threshold usually does more than resampling.",
        "정확도 대신 재현율, 정밀도, AUC로 판단하세요. 대개 리샘플링보다 임계값 선택이 더 효과적입니다.",
    ),
    "duplicates_in_test": (
        "{rows:count} of the {all:count} test rows repeat a training row in the model's columns. If they are copies, the test figures are too good.",
        "테스트 데이터 {all:count}행 중 {rows:count}행이 모델이 쓰는 열에서 학습 데이터와 같습니다. 복사본이라면 테스트 성능이 부풀려집니다.",
    ),
    "duplicates_in_test.next": (
        "Remove the copies, or leave out --no-keep-together, --time or --cluster, whichever parts them.",
        "복사본을 제거하거나 --no-keep-together, --time, --cluster 중 복사본을 갈라놓는 옵션을 빼세요.",
    ),
    "clusters_in_test": (
        'The split is by time, so {rows:count} of the {all:count} test rows share their "{column}" with training rows.',
        '시간으로 나눴기 때문에 테스트 데이터 {all:count}행 중 {rows:count}행은 학습 데이터와 "{column}" 값이 같습니다.',
    ),
    "clusters_in_test.next": (
        "The figures hold for such a mix of known and new clusters. For new ones alone, leave out --time.",
        "성능은 기존 그룹과 새 그룹이 이렇게 섞인 경우의 값입니다. 새 그룹만 평가하려면 --time을 빼세요.",
    ),
    "test_table_repeats_rows": (
        "{rows:count} of the test table's {all:count} rows repeat a training row in the model's columns. If they are copies, the test figures are too good.",
        "따로 지정한 테스트 데이터 {all:count}행 중 {rows:count}행이 모델이 쓰는 열에서 학습 데이터와 같습니다. 복사본이라면 테스트 성능이 부풀려집니다.",
    ),
    "test_table_repeats_rows.next": (
        "Remove them from one of the two tables.",
        "두 데이터 중 한쪽에서 그 행을 제거하세요.",
    ),
    "test_table_shares_entities": (
        '{rows:count} of the test table\'s {all:count} rows share their "{column}" with training rows, so the model may recognise them.',
        '따로 지정한 테스트 데이터 {all:count}행 중 {rows:count}행은 학습 데이터와 "{column}" 값이 같아 모델이 알아볼 수 있습니다.',
    ),
    "test_table_shares_entities.next": (
        "For figures that hold for new entities, keep each one in a single table. If each table merely numbers its own rows, there is no leak.",
        "새로운 대상에 대한 성능을 보려면 같은 대상을 한쪽 데이터에만 두세요. 데이터마다 따로 매긴 일련번호라면 누수가 아닙니다.",
    ),
    "test_table_not_later": (
        '{rows:count} of the test table\'s {all:count} rows are earlier by "{column}" than the last training row.',
        '따로 지정한 테스트 데이터 {all:count}행 중 {rows:count}행은 "{column}" 기준으로 학습 데이터의 마지막 행보다 앞섭니다.',
    ),
    "test_table_not_later.next": (
        "The model has seen their future. To test a forecast, keep only later rows in the test table.",
        "모델이 그 이후의 데이터를 본 셈입니다. 미래 예측 성능을 보려면 이후 시점의 행만 테스트 데이터에 두세요.",
    ),
    "days_in_test": (
        "Rows of the same day in {columns:quoted} tend to share a class, and the test rows fall on days that the model has seen. On new days it may do worse.",
        "{columns:quoted} 열의 날짜가 같은 행은 클래스도 비슷한데 테스트 데이터의 날짜가 학습 데이터와 겹칩니다. 새로운 날짜에서는 성능이 더 낮을 수 있습니다.",
    ),
    "days_in_test.next": (
        "If the model is for later rows, test it on the latest ones with --time.",
        "이후 시점을 예측할 모델이라면 --time을 지정해 가장 최근 행으로 테스트하세요.",
    ),
    "one_test_period": (
        'The test rows all have the same "{column}", so their intervals leave out how periods differ.',
        '테스트 데이터의 "{column}" 값이 모두 같은 기간이어서 신뢰구간에 기간 간 변동이 반영되지 않았습니다.',
    ),
    "one_test_period.next": (
        "Name a shorter period in --time, or test on more rows.",
        "--time에 더 짧은 기간을 지정하거나 테스트 데이터를 늘리세요.",
    ),
    "incomplete_rows": (
        "{rows:count} of {all:count} rows have a missing value and were left out, so the figures are for complete rows only.",
        "{all:count}행 중 결측값이 있는 {rows:count}행을 제외했으므로 성능은 결측값이 없는 행에만 해당합니다.",
    ),
    "incomplete_rows.next": (
        "To keep them, use --impute median.",
        "이 행들도 사용하려면 --impute median을 지정하세요.",
    ),
    "fit_failed": (
        "{model} could not be fitted, and is left out: {cause}.",
        "{model} 모델은 학습에 실패해 제외했습니다: {cause}.",
    ),
    "fit_failed.next": (
        "Check the columns' roles, or choose other models with --model.",
        "열의 역할을 확인하거나 --model로 다른 모델을 고르세요.",
    ),
    "not_converged": (
        "The fit stopped before it converged: {models:joined}.",
        "수렴하기 전에 학습이 끝났습니다: {models:joined}.",
    ),
    "not_converged.next": (
        "Look for extreme values, or pass an estimator with a higher max_iter from Python.",
        "극단값이 있는지 확인하거나 파이썬에서 max_iter= 값을 늘린 추정기를 전달하세요.",
    ),
    "no_better_than_chance": (
        "The best out-of-fold AUC ({auc:figure}) cannot be told from chance.",
        "가장 좋은 모델의 교차 검증 AUC({auc:figure})도 무작위 예측과 구별되지 않습니다.",
    ),
    "no_better_than_chance.next": (
        "Do not rely on this model. Add rows, or columns that bear on the target.",
        "이 모델에 의존하지 마세요. 행을 늘리거나 타깃과 관련 있는 열을 추가하세요.",
    ),
    "no_better_than_one_column": (
        'The chosen model ranks no better than "{column}" alone.',
        '선택한 모델이 "{column}" 열 하나만 쓴 규칙보다 낫지 않습니다.',
    ),
    "no_better_than_one_column.next": (
        "Consider a plain rule on that column.",
        "그 열만 쓰는 간단한 규칙을 고려하세요.",
    ),
    "stores_training_rows": (
        "A knn model holds {rows:count} training rows, whose values can be read back from its folder.",
        "k-최근접 이웃 모델에는 학습 데이터 {rows:count}행이 들어 있어 폴더에서 그 값을 복원할 수 있습니다.",
    ),
    "stores_training_rows.next": (
        "Share it only with those who may see the data, or choose another model with --model.",
        "데이터를 봐도 되는 사람에게만 공유하거나 --model로 다른 모델을 고르세요.",
    ),
    "not_stored": (
        "{model} is your own estimator, so a saved folder holds everything but the model.",
        "{model} 모델은 직접 전달한 추정기이므로 폴더에 모델 자체는 저장되지 않습니다.",
    ),
    "not_stored.next": (
        "Score new rows with the result's .model; the fitted estimator is its .estimator.",
        "새 데이터는 결과의 .model로 예측하세요. 학습된 추정기는 .estimator에 있습니다.",
    ),
}
TRAINING_FINDINGS = ModelPhrasebook(_PHRASES)
