"""A table's profile, and training."""

from typing import Any

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "size": ("{rows:count} rows, {columns:count} columns.", "{rows:count}행, {columns:count}열."),
    "column": ("column", "열"),
    "role": ("role", "역할"),
    "missing": ("missing", "결측"),
    "zeros": ("zeros", "0의 수"),
    "distinct": ("distinct", "고유값"),
    "histogram": ("histogram", "분포"),
    "mean": ("mean", "평균"),
    "std": ("std", "표준편차"),
    "min": ("min", "최솟값"),
    "q1": ("25%", "25%"),
    "median": ("median", "중앙값"),
    "q3": ("75%", "75%"),
    "max": ("max", "최댓값"),
    "share": ("share", "비율"),
    "numbers": ("Numbers", "수치 요약"),
    "levels": ("Levels", "범주별 건수"),
    "balance": ("Class balance", "클래스 분포"),
    "role.numeric": ("numeric", "수치형"),
    "role.nominal": ("nominal", "명목형"),
    "role.ordinal": ("ordinal", "순서형"),
    "role.date": ("date", "날짜"),
    "role.weight": ("weight", "가중치"),
    "role.dropped": ("dropped", "제외"),
    "role.target": ("target", "타깃"),
    "role.cluster": ("cluster", "그룹"),
    "role.time": ("time", "시간"),
    "reason.stated": ("as asked", "직접 지정"),
    "reason.first_letter": ("first letters", "앞 글자"),
    "reason.bands": ("bands", "구간"),
    "reason.identifier": ("identifier", "식별자"),
    "reason.free_text": ("free text", "자유 텍스트"),
    "reason.date": ("unreadable dates", "읽을 수 없는 날짜"),
    "reason.constant": ("constant", "상수"),
    "reason.empty": ("empty", "값 없음"),
    "model": ("model", "모델"),
    "model.logistic": ("logistic", "로지스틱 회귀"),
    "model.lasso": ("lasso", "라쏘 로지스틱 회귀"),
    "model.lda": ("lda", "선형 판별 분석"),
    "model.knn": ("knn", "k-최근접 이웃"),
    "model.boosting": ("boosting", "그래디언트 부스팅"),
    "model.majority": ("baseline: majority", "기준선: 다수 클래스"),
    "model.one_column": ("baseline: {column} alone", "기준선: {column} 열 하나"),
    "predicts": (
        'A {model} model that predicts "{target}" from {columns:quoted}.',
        '"{target}" 예측 모델: {model}. 사용하는 열: {columns:quoted}.',
    ),
    "split.stratified": (
        "{training_rows:count} training rows and {test_rows:count} test rows, split at random within each class (seed {seed}).",
        "클래스 비율을 유지하며 학습 데이터 {training_rows:count}행과 테스트 데이터 {test_rows:count}행으로 나눴습니다(시드 {seed}).",
    ),
    "split.random": (
        "{training_rows:count} training rows and {test_rows:count} test rows, split at random with no regard to class (seed {seed}).",
        "클래스 비율을 맞추지 않고 무작위로 학습 데이터 {training_rows:count}행과 테스트 데이터 {test_rows:count}행으로 나눴습니다(시드 {seed}).",
    ),
    "split.given": (
        "{training_rows:count} training rows, and {test_rows:count} test rows from a separate table.",
        "학습 데이터는 {training_rows:count}행이고, 따로 지정한 테스트 데이터는 {test_rows:count}행입니다.",
    ),
    "split.cluster": (
        '{training_rows:count} training rows and {test_rows:count} test rows, with each "{split_by}" wholly on one side (seed {seed}).',
        '"{split_by}" 값이 같은 행은 한쪽에만 들어가도록 학습 데이터 {training_rows:count}행과 테스트 데이터 {test_rows:count}행으로 나눴습니다(시드 {seed}).',
    ),
    "split.groups": (
        "{training_rows:count} training rows and {test_rows:count} test rows, split at random by groups of related rows (seed {seed}).",
        "서로 관련된 행의 그룹 단위로 학습 데이터 {training_rows:count}행과 테스트 데이터 {test_rows:count}행으로 나눴습니다(시드 {seed}).",
    ),
    "together.entity_keys": (
        "Rows that share a value of {entity_keys:quoted} form a group.",
        "{entity_keys:quoted} 값이 같은 행은 한 그룹입니다.",
    ),
    "together.groups_copies": (
        "Rows that are copies in the model's columns form a group.",
        "모델이 쓰는 열의 값이 모두 같은 중복 행은 한 그룹입니다.",
    ),
    "together.stamped_copies": (
        "Rows that are copies in the model's columns, apart from {copies_differ_in:quoted}, form a group.",
        "모델이 쓰는 열 중 {copies_differ_in:quoted} 외의 값이 모두 같은 중복 행은 한 그룹입니다.",
    ),
    "together.everywhere": (
        "Each group stays whole in the test split, the folds and the intervals.",
        "각 그룹은 테스트 분할, 교차 검증, 신뢰구간 계산에서 하나로 다뤘습니다.",
    ),
    "together.in_folds": (
        "Each group stays whole in the folds and the intervals.",
        "각 그룹은 교차 검증과 신뢰구간 계산에서 하나로 다뤘습니다.",
    ),
    "together.in_intervals": (
        "The intervals allow for these groups, but time alone decides the split.",
        "신뢰구간에는 이 그룹을 반영했지만 분할은 시간만으로 정했습니다.",
    ),
    "split.time": (
        '{training_rows:count} training rows, and the latest {test_rows:count} by "{split_by}" as test rows.',
        '"{split_by}" 기준으로 앞선 {training_rows:count}행은 학습에, 가장 최근 {test_rows:count}행은 테스트에 사용했습니다.',
    ),
    "impute.median": (
        "Missing numbers are filled with the training median.",
        "수치의 결측값은 학습 데이터의 중앙값으로 채웠습니다.",
    ),
    "impute.mean": (
        "Missing numbers are filled with the training mean.",
        "수치의 결측값은 학습 데이터의 평균으로 채웠습니다.",
    ),
    "impute.drop": ("Rows with a missing value are left out.", "결측값이 있는 행은 제외했습니다."),
    "resample.under": ("Each fit is to undersampled rows.", "학습할 때마다 언더샘플링했습니다."),
    "resample.over": ("Each fit is to oversampled rows.", "학습할 때마다 오버샘플링했습니다."),
    "resample.smote": ("Each fit adds rows by SMOTE.", "학습할 때마다 SMOTE로 행을 늘렸습니다."),
    "class_weight.balanced": (
        "Each fit weighs the classes equally.",
        "학습할 때 클래스별 가중치의 합을 같게 했습니다.",
    ),
    "calibrate.sigmoid": (
        "Probabilities are calibrated by a sigmoid, on out-of-fold predictions.",
        "확률은 교차 검증 예측값에 시그모이드를 맞춰 보정했습니다.",
    ),
    "calibrate.isotonic": (
        "Probabilities are calibrated by isotonic regression, on out-of-fold predictions.",
        "확률은 교차 검증 예측값에 등위 회귀를 맞춰 보정했습니다.",
    ),
    "balances_decisions": (
        "To keep the balance, the predicted class is the most probable before calibration.",
        "균형을 맞춘 효과가 유지되도록, 보정하기 전의 확률이 가장 높은 클래스로 예측합니다.",
    ),
    "weights": (
        'The weights in "{weights}" apply to the fits, the choices and the figures.',
        '"{weights}" 열의 가중치를 학습, 모델과 임계값의 선택, 성능 계산에 반영했습니다.',
    ),
    "weightless": (
        "Rows left out for a weight of 0: {rows:count}.",
        "가중치가 0인 {rows:count}행은 제외했습니다.",
    ),
    "class_counts": ("Rows of each class", "클래스별 행 수"),
    "count.training": ("training", "학습 데이터"),
    "count.before": ("training, before resampling", "학습 데이터 (리샘플링 전)"),
    "count.resampled": ("after resampling", "리샘플링 후"),
    "count.test": ("test", "테스트 데이터"),
    # The headings of a run's tables. In English they are the names that the columns are asked by.
    "heading.training": ("training", "학습"),
    "heading.resampled": ("resampled", "리샘플링 후"),
    "heading.test": ("test", "테스트"),
    "heading.model": ("model", "모델"),
    "heading.column": ("column", "열"),
    "heading.importance": ("importance", "피처 중요도"),
    "heading.alone": ("alone", "단독 AUC"),
    "step.profile": ("reading the columns", "열 살펴보는 중"),
    "step.fold": ("{model}, fold {fold} of {folds}", "{model} 교차 검증 {fold}/{folds}"),
    "step.importance": ("measuring importance", "피처 중요도 계산 중"),
    "step.refit": ("{model}, on all training rows", "{model} 최종 학습"),
    "columns": ("Columns, in the training rows", "열 요약 (학습 데이터)"),
    "leaderboard": ("Models, on out-of-fold predictions", "모델 비교 (교차 검증)"),
    "chosen_by": (
        "* Chosen by {select:metric} over {folds} folds of the training rows.",
        "* 학습 데이터의 {folds}겹 교차 검증에서 {select:metric} 기준으로 선택했습니다.",
    ),
    "accuracy_at": (
        "Accuracy is at the threshold {threshold:exact}.",
        "정확도는 임계값 {threshold:exact}에서의 값입니다.",
    ),
    "stated_threshold": (
        "The threshold was stated, and not chosen.",
        "임계값은 따로 찾지 않고 지정한 값을 썼습니다.",
    ),
    "stopped": (
        "Boosting stopped early, at {rounds} rounds of trees up to {depth} deep.",
        "그래디언트 부스팅의 크기는 조기 종료로 정했습니다(반복 {rounds}회, 최대 깊이 {depth}).",
    ),
    "at_own": (
        "In the last column, a threshold metric is at each model's own best threshold.",
        "마지막 열의 지표에 임계값이 필요하면 모델별 최적 임계값을 썼습니다.",
    ),
    "importance": ("Which columns matter", "피처 중요도"),
    "fall": ("AUC lost when shuffled", "값을 섞을 때 AUC 감소"),
    "alone": ("AUC alone", "단독 AUC"),
    "thresholds": ("Thresholds, on out-of-fold predictions", "임계값별 성능 (교차 검증)"),
    "approximate": (
        "The guarantee is approximate: it rests on out-of-fold scores, and the final model, fitted to all training rows, scores a little differently.",
        "이 보장은 근사적입니다. 교차 검증 점수에 근거하며, 학습 데이터 전체로 다시 학습한 최종 모델의 점수는 조금 다릅니다.",
    ),
    "test": ("The test rows, used once", "테스트 데이터 평가 (마지막에 한 번만 사용)"),
    "chosen": ("Chosen model: {model}.", "선택한 모델: {model}."),
    "chosen_at": (
        "Chosen model: {model}, with the threshold {threshold:exact}.",
        "선택한 모델: {model}, 임계값 {threshold:exact}.",
    ),
    "requirement.passed": (
        "The test rows' {metric:metric} is {value:figure}, which meets the requirement ({requirement:requirement}).",
        "테스트 {metric:metric} 값({value:figure})은 조건({requirement:requirement})을 충족합니다.",
    ),
    "requirement.may_be_met": (
        "The test rows' {metric:metric} is {value:figure}, which meets the requirement ({requirement:requirement}), but they are too few to be sure.",
        "테스트 {metric:metric} 값({value:figure})은 조건({requirement:requirement})을 충족하지만, 행이 적어 단정할 수 없습니다.",
    ),
    "requirement.may_be_missed": (
        "The test rows' {metric:metric} is {value:figure}, which misses the requirement ({requirement:requirement}), but they are too few to be sure.",
        "테스트 {metric:metric} 값({value:figure})은 조건({requirement:requirement})을 충족하지 못하지만, 행이 적어 단정할 수 없습니다.",
    ),
    "requirement.failed": (
        "The test rows' {metric:metric} is {value:figure}, which fails the requirement ({requirement:requirement}).",
        "테스트 {metric:metric} 값({value:figure})은 조건({requirement:requirement})을 충족하지 못합니다.",
    ),
    "requirement.undefined": (
        "The test rows' {metric:metric} is undefined, so they cannot judge the requirement ({requirement:requirement}).",
        "테스트 {metric:metric} 값을 계산할 수 없어 조건({requirement:requirement})을 충족하는지 판단할 수 없습니다.",
    ),
    "report_title": (
        'Predicting "{target}": results on the test rows',
        '"{target}" 예측: 테스트 데이터 결과',
    ),
    "saved": (
        "Wrote the model, its predictions and the report with its plots to {path}. Open {report}.",
        "모델, 예측값, 그래프가 담긴 보고서를 {path}에 저장했습니다. {report} 파일을 열어 보세요.",
    ),
    "not_saved": (
        "Nothing was saved. Add -o FOLDER to keep the model and a report with plots.",
        "저장하지 않았습니다. 모델과 그래프가 담긴 보고서를 남기려면 -o 폴더를 지정하세요.",
    ),
}


class ModelPhrasebook(Phrasebook):
    """Gives the values `model` and `models` by their names in the language."""

    def say(self, key: str, lang: str | None = None, /, **values: Any) -> str:
        if "model" in values:
            values["model"] = model_label(values["model"], lang)
        if "models" in values:
            values["models"] = [model_label(name, lang) for name in values["models"]]
        return super().say(key, lang, **values)


def model_label(name: str, lang: str | None = None, column: str = "") -> str:
    """A user's own estimator keeps its name."""
    is_known = f"model.{name}" in TRAINING
    return TRAINING.say(f"model.{name}", lang, column=column) if is_known else name


TRAINING = ModelPhrasebook(_PHRASES)
