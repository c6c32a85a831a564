"""Training's part of the paragraph on methods. Its Korean is in the plain style of a paper."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "file": (
        'A model was developed to predict "{target}" from the data in {name}.',
        '{name}의 데이터로 "{target}" 예측 모델을 개발했다.',
    ),
    "table": ('A model was developed to predict "{target}".', '"{target}" 예측 모델을 개발했다.'),
    "left_out.no_target": (
        "Cases with no recorded class (n = {rows:count}) were excluded.",
        "클래스가 기록되지 않은 {rows:count}건은 제외했다.",
    ),
    "left_out.no_weight": (
        "Cases with a weight of 0 (n = {rows:count}) were excluded.",
        "가중치가 0인 {rows:count}건은 제외했다.",
    ),
    "left_out.incomplete": (
        "Cases with a missing predictor (n = {rows:count}) were excluded.",
        "피처에 결측값이 있는 {rows:count}건은 제외했다.",
    ),
    "split.stratified": (
        "The cases were split at random, stratified by class, into a training set (n = {training_rows:count}) and a test set (n = {test_rows:count}).",
        "사례는 클래스별 층화 무작위 추출로 학습 데이터({training_rows:count}건)와 테스트 데이터({test_rows:count}건)로 나누었다.",
    ),
    "split.random": (
        "The cases were split at random, without stratification, into a training set (n = {training_rows:count}) and a test set (n = {test_rows:count}).",
        "사례는 층화하지 않고 무작위로 학습 데이터({training_rows:count}건)와 테스트 데이터({test_rows:count}건)로 나누었다.",
    ),
    "split.cluster": (
        'The cases were split at random into a training set (n = {training_rows:count}) and a test set (n = {test_rows:count}), with all cases of each "{split_by}" in the same set.',
        '사례는 "{split_by}" 값이 같은 것끼리 한쪽에 속하도록 하여 무작위로 학습 데이터({training_rows:count}건)와 테스트 데이터({test_rows:count}건)로 나누었다.',
    ),
    "split.groups": (
        "The cases were split at random, by groups of related cases, into a training set (n = {training_rows:count}) and a test set (n = {test_rows:count}).",
        "사례는 서로 관련된 사례의 그룹 단위로 무작위로 학습 데이터({training_rows:count}건)와 테스트 데이터({test_rows:count}건)로 나누었다.",
    ),
    "split.time": (
        'The cases were split by "{split_by}" into an earlier training set (n = {training_rows:count}) and a later test set (n = {test_rows:count}).',
        '사례는 "{split_by}" 기준으로 앞선 학습 데이터({training_rows:count}건)와 이후의 테스트 데이터({test_rows:count}건)로 나누었다.',
    ),
    "split.given": (
        "These cases formed the training set (n = {training_rows:count}), and a separate table the test set (n = {test_rows:count}).",
        "이 사례를 학습 데이터({training_rows:count}건)로, 별도의 자료를 테스트 데이터({test_rows:count}건)로 삼았다.",
    ),
    "together.entity_keys": (
        "Cases that shared a value of {keys} formed a group.",
        "{keys} 값이 같은 사례는 한 그룹으로 보았다.",
    ),
    "together.groups_copies": (
        "Cases with identical predictors formed a group.",
        "피처 값이 모두 같은 사례는 한 그룹으로 보았다.",
    ),
    "together.stamped_copies": (
        "Cases with identical predictors apart from {names} formed a group.",
        "{names} 외의 피처 값이 모두 같은 사례는 한 그룹으로 보았다.",
    ),
    "together.everywhere": (
        "No group was divided between sets or folds.",
        "한 그룹이 서로 다른 데이터나 폴드로 나뉘지 않게 했다.",
    ),
    "together.in_folds": (
        "No group was divided between folds.",
        "한 그룹이 서로 다른 폴드로 나뉘지 않게 했다.",
    ),
    "together.in_intervals": (
        "The groups entered the intervals, but not the split.",
        "그룹은 신뢰구간에만 반영하고 분할에는 반영하지 않았다.",
    ),
    "predictors": ("The predictors were {names}.", "사용한 피처는 {names}이다."),
    "letter": ('"{name}" was reduced to its first letter.', '"{name}" 열은 첫 글자만 사용했다.'),
    "letters": (
        '"{name}" was reduced to its first {letters} letters.',
        '"{name}" 열은 앞 {letters}글자만 사용했다.',
    ),
    "bands": (
        '"{name}" was cut into bands at {edges}.',
        '"{name}" 열은 구간으로 나누었다(경계: {edges}).',
    ),
    "date": (
        'The date "{name}" entered as its {parts:listing}.',
        '날짜인 "{name}" 열은 구성 요소({parts:listing})로 나누어 사용했다.',
    ),
    "part.year": ("year", "연도"),
    "part.month": ("month", "월"),
    "part.weekday": ("day of the week", "요일"),
    "part.weekend": ("weekend indicator", "주말 여부"),
    "part.hour": ("hour", "시각"),
    "part.missing": ("missingness indicator", "결측 여부"),
    "zeros": ("Zeros in {names} were taken as missing.", "{names} 열의 0은 결측값으로 보았다."),
    "role.numeric": ("Numeric predictors were standardised.", "수치형 피처는 표준화했다."),
    "role.ordinal": (
        "Ordinal predictors entered as ranks scaled from 0 to 1.",
        "순서형 피처는 순위를 0~1로 변환했다.",
    ),
    "role.nominal": (
        "Categorical predictors were one-hot encoded, with missing values as a category.",
        "명목형 피처는 결측값을 하나의 범주로 두고 원-핫 인코딩했다.",
    ),
    "impute.median": (
        "Missing numbers were imputed with the training median.",
        "수치의 결측값은 학습 데이터의 중앙값으로 대체했다.",
    ),
    "impute.mean": (
        "Missing numbers were imputed with the training mean.",
        "수치의 결측값은 학습 데이터의 평균으로 대체했다.",
    ),
    "marks_gaps": (
        "A missingness indicator was added for {names}, where missingness differed between the classes.",
        "결측 비율이 클래스에 따라 다른 열({names})에는 결측 여부 변수를 추가했다.",
    ),
    "model.logistic": ("L2-penalised logistic regression", "L2 규제 로지스틱 회귀"),
    "model.lasso": ("logistic regression with a lasso penalty", "라쏘 벌점 로지스틱 회귀"),
    "model.lda": ("linear discriminant analysis", "선형 판별 분석"),
    "model.knn": ("k-nearest neighbours", "k-최근접 이웃"),
    "model.boosting": ("histogram gradient boosting", "히스토그램 기반 그래디언트 부스팅"),
    "folds.stratified": ("{folds}-fold stratified cross-validation", "{folds}겹 층화 교차 검증"),
    "folds.groups": (
        "{folds}-fold stratified, grouped cross-validation",
        "그룹 단위의 {folds}겹 층화 교차 검증",
    ),
    "folds.time": (
        "{folds}-fold forward-chaining cross-validation, each fold fitted to earlier cases only",
        "앞선 사례로만 학습하는 {folds}겹 시계열 교차 검증",
    ),
    "compared": (
        "On the training set, {models:listing} were compared by {scheme}, with preprocessing fitted within each fold.",
        "학습 데이터에서 후보 모델({models:listing})을 {scheme}으로 비교했으며, 전처리는 폴드마다 새로 학습했다.",
    ),
    "validated": (
        "On the training set, {models:listing} was assessed by {scheme}, with preprocessing fitted within each fold.",
        "학습 데이터에서 {models:listing} 모델을 {scheme}으로 평가했으며, 전처리는 폴드마다 새로 학습했다.",
    ),
    "resample.under": (
        "Within each fit, the classes were balanced by random undersampling.",
        "학습할 때마다 무작위 언더샘플링으로 클래스의 균형을 맞추었다.",
    ),
    "resample.over": (
        "Within each fit, the classes were balanced by random oversampling.",
        "학습할 때마다 무작위 오버샘플링으로 클래스의 균형을 맞추었다.",
    ),
    "resample.smote": (
        "Within each fit, the classes were balanced by SMOTE.",
        "학습할 때마다 SMOTE로 클래스의 균형을 맞추었다.",
    ),
    "class_weight.balanced": (
        "Within each fit, the classes were given equal total weight.",
        "학습할 때마다 클래스별 가중치의 합을 같게 했다.",
    ),
    "weights": (
        'The weights in "{weights}" were used in fitting and in every choice made on the training set.',
        '"{weights}" 열의 가중치는 모델 학습과 학습 데이터에서의 모든 선택에 반영했다.',
    ),
    "chosen": (
        "The model with the best out-of-fold {select:metric}, {model}, was refitted to the whole training set.",
        "교차 검증의 {select:metric+이} 가장 좋은 {model} 모델을 선택하여 학습 데이터 전체로 다시 학습했다.",
    ),
    "refitted": (
        "It was then refitted to the whole training set.",
        "이후 학습 데이터 전체로 다시 학습했다.",
    ),
    "stopped": (
        "Its size ({rounds} rounds, depth at most {depth}) was set by early stopping on cases set aside within the folds.",
        "모델의 크기(반복 {rounds}회, 최대 깊이 {depth})는 폴드 안에서 따로 떼어 둔 사례로 조기 종료하여 정했다.",
    ),
    "not_stopped": (
        "Its size was fixed ({rounds} rounds, depth at most {depth}), as there were too few cases for early stopping.",
        "조기 종료에 쓸 사례가 부족하여 모델의 크기는 고정했다(반복 {rounds}회, 최대 깊이 {depth}).",
    ),
    "balances_decisions": (
        "Each case was assigned the class that the balanced model found most probable before calibration.",
        "각 사례는 클래스 균형을 맞춘 모델의 보정 전 확률이 가장 높은 클래스로 분류했다.",
    ),
    "calibrate.none": ("Its probabilities were not recalibrated.", "확률은 따로 보정하지 않았다."),
    "calibrate.sigmoid": (
        "Its probabilities were calibrated by Platt scaling on the out-of-fold predictions.",
        "확률은 교차 검증 예측값에 시그모이드를 맞추어 보정했다.",
    ),
    "calibrate.isotonic": (
        "Its probabilities were calibrated by isotonic regression on the out-of-fold predictions.",
        "확률은 교차 검증 예측값에 등위 회귀를 맞추어 보정했다.",
    ),
    "tested": (
        "The final model was evaluated once, on the test set, to which the following refers.",
        "최종 모델은 테스트 데이터에서 한 번만 평가했으며, 이하의 내용은 테스트 데이터에 관한 것이다.",
    ),
    "threshold.stated": (
        "The threshold was specified before training, not estimated from the data.",
        "임계값은 데이터에서 추정하지 않고 학습에 앞서 정했다.",
    ),
    "threshold.maximize": (
        "The threshold had been chosen on the training set's out-of-fold predictions to maximise {metric:metric}.",
        "임계값은 학습 데이터의 교차 검증 예측값에서 {metric:metric+이} 최대가 되도록 미리 선택했다.",
    ),
    "threshold.minimize": (
        "The threshold had been chosen on the training set's out-of-fold predictions to minimise {metric:metric}.",
        "임계값은 학습 데이터의 교차 검증 예측값에서 {metric:metric+이} 최소가 되도록 미리 선택했다.",
    ),
    "threshold.break_even": (
        "The threshold had been chosen on the training set's out-of-fold predictions, where precision meets recall.",
        "임계값은 학습 데이터의 교차 검증 예측값에서 정밀도와 재현율이 만나는 지점으로 미리 선택했다.",
    ),
    "threshold.top_left": (
        "The threshold had been chosen on the training set's out-of-fold predictions, closest to the ROC curve's top-left corner.",
        "임계값은 학습 데이터의 교차 검증 예측값에서 ROC 곡선의 왼쪽 위 꼭짓점에 가장 가까운 지점으로 미리 선택했다.",
    ),
    "threshold.required": (
        "Only thresholds that met {requirements:requirements} in those predictions were eligible.",
        "그 예측값에서 조건({requirements:requirements})을 충족하는 임계값만 후보로 삼았다.",
    ),
    "threshold.guaranteed": (
        "Only thresholds shown by those predictions to meet {requirements:requirements} were eligible, by one-sided tests at approximately {confidence:percent} confidence.",
        "그 예측값에 대한 단측 검정(신뢰수준 약 {confidence:percent})으로 조건({requirements:requirements})의 충족이 확인된 임계값만 후보로 삼았다.",
    ),
}
TRAINING_METHODS = Phrasebook(_PHRASES)
