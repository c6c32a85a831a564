"""Mistakes in a log of scored rows, or in the table that is its reference."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "not_deployed": (
        "A rule or a trained model is needed, not {type}. Open a saved one with "
        "cutline.Rule.load or cutline.Model.load.",
        "규칙이나 학습된 모델이 필요한데 {type} 값을 받았습니다. 저장된 것은 cutline.Rule.load나 "
        "cutline.Model.load로 여세요.",
    ),
    "no_time": (
        "Say which column puts the rows into periods, as in --time date:week.",
        "행을 기간별로 나눌 열을 지정하세요. 예: --time date:week",
    ),
    "no_scores": (
        "Pass the log as data=, or its scores as scores=.",
        "로그를 data=로 전달하거나 점수를 scores=로 전달하세요.",
    ),
    "no_cost": (
        "The rule decides by the cost {name!r}, which the log lacks. Name its column with {option}.",
        "규칙이 판정에 쓰는 비용({name!r})이 로그에 없습니다. {option} 옵션으로 그 열을 지정하세요.",
    ),
    "label_columns": (
        "The rule has {labels:count} labels. Give a column for each, as in --label 'y_*'.",
        "규칙의 레이블은 {labels:count}개입니다. 레이블마다 열을 하나씩 지정하세요. 예: --label 'y_*'",
    ),
    "fractional_times": (
        "The time column {name!r} has numbers that are not whole. Give dates, or a whole number "
        "for each period.",
        "시간 열({name!r})에 정수가 아닌 값이 있습니다. 날짜나 기간별 정수 번호를 지정하세요.",
    ),
    "many_numbers": (
        "The time column {name!r} has over {most:count} different numbers, and each would be a "
        "period. If they are timestamps, convert them to dates.",
        "시간 열({name!r})의 서로 다른 값이 {most:count}개를 넘어 각각을 기간으로 볼 수 없습니다. "
        "타임스탬프라면 날짜로 변환하세요.",
    ),
    "many_periods": (
        "The time column {name!r} runs from {first} to {last}, which is over {most:count} periods. "
        "Leave out stray dates with --where, or name a longer period.",
        "시간 열({name!r})의 범위({first} ~ {last})가 기간 {most:count}개를 넘습니다. --where로 "
        "잘못된 날짜를 제외하거나 더 긴 기간을 지정하세요.",
    ),
    "shorter_period": (
        "Each value of the time column {name!r} is a whole {own}, so it cannot be split by "
        "{stated}. Give --time the column's name alone.",
        "시간 열({name!r})의 값은 :{own} 단위이므로 :{stated} 단위로 나눌 수 없습니다. --time에 열 "
        "이름만 지정하세요.",
    ),
    "many_cells": (
        "{periods:count} periods are too many for a rule with so many thresholds. Name a longer "
        "period, or keep the recent rows with --where.",
        "임계값이 이렇게 많은 규칙에는 기간 {periods:count}개가 너무 많습니다. 더 긴 기간을 "
        "지정하거나 --where로 최근 행만 남기세요.",
    ),
    "positive_of_classes": (
        "The rule is for several classes, so --positive has no effect. Leave it out.",
        "여러 클래스용 규칙이므로 --positive는 효과가 없습니다. 이 옵션을 빼세요.",
    ),
    "other_classes": (
        "The label column {name!r} holds {strays}, but the rule's classes are {classes}. Leave a "
        "label that is not known yet empty.",
        "레이블 열({name!r})에 규칙의 클래스({classes})가 아닌 값이 있습니다: {strays}. 아직 모르는 "
        "레이블은 비워 두세요.",
    ),
    "name_it": (
        "If the log has other names for them, give its positive class with --positive.",
        "로그에서 클래스 이름이 다르다면 --positive로 양성 클래스를 지정하세요.",
    ),
    "all_outside": (
        "No row meets the filter that the rule was chosen with: {conditions:listing}. Use the rule "
        "on such rows, or state another condition on that column with --where.",
        "규칙을 선택할 때 쓴 필터({conditions:listing})를 만족하는 행이 없습니다. 해당하는 행에 "
        "규칙을 쓰거나, --where로 그 열의 조건을 새로 지정하세요.",
    ),
    "quantile_bands": (
        "Quantile bands of {name!r} need the rows in memory. State the bands' edges instead, as "
        "in --by age:50,65.",
        "분위수 구간({name!r})은 행이 메모리에 있어야 만들 수 있습니다. 구간 경계를 직접 "
        "지정하세요. 예: --by age:50,65",
    ),
    "unscored": (
        "There are no scores in {name:term}, and the model can only score rows that fit in "
        "memory. Write the scores with cutline apply first, or name their column with --score.",
        "점수 열이 없고({name:term}), 모델은 메모리에 들어가는 행만 채점할 수 있습니다. 먼저 "
        "cutline apply로 점수를 기록하거나 --score로 점수 열을 지정하세요.",
    ),
    "balanced": (
        "This model balances its classes, so its scores alone do not give its predictions. Pass "
        "the table that it was applied to as data=.",
        "이 모델은 클래스 균형을 맞추어 판정하므로 점수만으로는 예측을 알 수 없습니다. 모델을 적용한 "
        "표를 data=로 전달하세요.",
    ),
    "in_reference": ("In the reference: {cause}", "기준 데이터에서: {cause}"),
    "no_score_at_all": (
        "No row has a score. Give a table that the model has scored.",
        "점수가 있는 행이 없습니다. 모델이 점수를 매긴 표를 지정하세요.",
    ),
    "prevalence_needs_labels": (
        "--prevalence needs a label in every row, and both classes. Leave it out.",
        "--prevalence를 쓰려면 모든 행에 레이블이 있고 두 클래스가 모두 있어야 합니다. 이 옵션을 "
        "빼세요.",
    ),
    "prevalence_alone": (
        "--prevalence is that of the table in --reference, and none was given. Leave it out.",
        "--prevalence는 --reference로 지정한 표에 적용되는데 그 표가 없습니다. 이 옵션을 빼세요.",
    ),
    "other_thresholds": (
        "The rule's thresholds were changed after its reference was made. Give a table of scores "
        "with --reference, or choose again.",
        "규칙의 기준 분포가 만들어진 뒤에 임계값이 바뀌었습니다. --reference로 점수가 담긴 표를 "
        "지정하거나 임계값을 다시 선택하세요.",
    ),
}

LOG_ERRORS = Phrasebook(_PHRASES)
