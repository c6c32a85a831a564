"""Errors in making an evaluation, with a saved rule or a prevalence."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "is_negative_class": (
        "{label!r} is the negative class. Evaluate with positive={label!r}.",
        "{label!r} 클래스는 음성 클래스입니다. positive={label!r} 옵션으로 다시 평가하세요.",
    ),
    "metric_of_several_models": (
        "metric takes one model's scores. For several models, use compare.",
        "metric 함수는 한 모델의 점수만 받습니다. 모델이 여럿이면 compare를 쓰세요.",
    ),
    "from_rule": (
        "The rule remembers {option}={value!r} from the rows that chose it. To test it without that, pass --forget {kind} (rule.without({kind!r})).",
        "규칙은 고를 때 쓴 {option}={value!r} 설정을 기억하고 있습니다. 이 설정 없이 검증하려면 --forget {kind} (rule.without({kind!r}))를 지정하세요.",
    ),
    "needed_from_rule": (
        "The rule remembers {option}={value!r}. If these rows call that column something else, name it.",
        "규칙은 {option}={value!r} 설정을 기억하고 있습니다. 이 데이터에서 그 열의 이름이 다르면 직접 지정하세요.",
    ),
    "other_period": (
        "The rule's capacity is for each {period}, and time= (--time) names another period. Give a column's name, as in date:{period}.",
        "규칙의 처리 한도는 date:{period} 단위인데 time= (--time) 옵션의 기간은 이와 다릅니다. date:{period}처럼 열 이름으로 지정하세요.",
    ),
    "groups_absent": (
        "The rule has thresholds for each {per!r}, so the column of groups must have that name.",
        "이 규칙은 {per!r} 값마다 임계값이 다르므로 그룹 열의 이름이 같아야 합니다.",
    ),
    "rule_and_predictions": (
        "predicted= (--predicted) and the rule both say which rows are flagged. Give one of them.",
        "predicted= (--predicted) 옵션과 규칙이 둘 다 양성 판정을 정합니다. 하나만 지정하세요.",
    ),
    "rule_of_one_model": (
        "This rule has a review zone, groups or a ranking by expected cost, and so is for one model. Give one score column.",
        "검토 구간, 그룹 또는 기대 비용 순위가 있는 규칙은 모델 하나에만 쓸 수 있습니다. 점수 열을 하나만 지정하세요.",
    ),
    "rule_needs_groups": (
        "This rule has thresholds for each {per!r}. Give each row's value too, as by={{{per!r}: values}}.",
        "이 규칙은 {per!r} 값마다 임계값이 다릅니다. by={{{per!r}: values}}처럼 행마다의 값도 지정하세요.",
    ),
    "per_class_with_review": (
        "With a review zone, a row is not always given a class. See .zones, or ask for a metric by name.",
        "검토 구간이 있으면 클래스가 정해지지 않는 행이 있습니다. .zones를 보거나 지표를 이름으로 요청하세요.",
    ),
    "contradicts_rule": (
        "{option} contradicts the rule. Leave one of them out.",
        "{option} 옵션이 규칙과 어긋납니다. 둘 중 하나를 빼세요.",
    ),
    "rule_of_other_codes": (
        "The rule's positive class is {code!r}, but these rows are coded otherwise: here that code is {label!r}, and the other class is {other!r}. Name the positive one by its label with positive= (--positive).",
        "규칙의 양성 클래스는 {code!r}인데 이 행들은 코드가 다릅니다. 여기서 그 코드는 {label!r}, 다른 클래스는 {other!r}입니다. positive= (--positive) 옵션에 양성 클래스의 값 레이블을 적으세요.",
    ),
    "positive_contradicts_rule": (
        "positive= (--positive) contradicts the rule, whose positive class is {positive!r}. Leave it out.",
        "positive= (--positive) 옵션이 규칙의 양성 클래스({positive!r})와 어긋납니다. 이 옵션을 빼세요.",
    ),
    "prevalence_is_of_kept_rows": (
        "The rule was chosen on rows like those that --where keeps, so its prevalence of {prevalence:percent} is theirs already. Leave out prevalence_of= (--prevalence-of).",
        "이 규칙은 --where 조건으로 남긴 행과 비슷한 데이터에서 골랐으므로, 규칙의 양성 비율({prevalence:percent})은 이미 남긴 행 기준입니다. prevalence_of= (--prevalence-of) 옵션을 빼세요.",
    ),
    "prevalence_drifted": (
        "The rule was chosen for a prevalence of {prevalence:percent}, on rows of which {then:percent} were positive. Here {here:percent} are, so these rows were sampled differently or the rate has changed. If they are complete or a plain random sample, pass --prevalence observed (prevalence='observed'). Otherwise pass today's rate in real use as --prevalence (prevalence=).",
        "이 규칙은 양성이 {then:percent}인 데이터에서 실제 양성 비율 {prevalence:percent} 기준으로 골랐습니다. 이번 데이터는 양성이 {here:percent}이므로 표본을 다르게 뽑았거나 비율이 바뀐 것입니다. 전수이거나 단순 무작위 표본이면 --prevalence observed (prevalence='observed') 옵션을 쓰세요. 그렇지 않으면 현재 운영 중의 양성 비율을 --prevalence (prevalence=) 옵션으로 지정하세요.",
    ),
    "prevalence_may_be_of_all": (
        "If the rule's is the rate before the filter, add --prevalence-of all.",
        "규칙의 양성 비율이 필터를 적용하기 전의 값이라면 --prevalence-of all 옵션을 추가하세요.",
    ),
    "whose_prevalence": (
        "Of the rows that --where keeps, {kept:percent} are positive, against {whole:percent} of all rows, so it matters whose prevalence {prevalence:percent} is. If it is the rate over all rows, add --prevalence-of all (prevalence_of='all'), which gives the figures that --by would. If it is the rate among the kept rows, add --prevalence-of kept (prevalence_of='kept').",
        "--where 조건으로 남긴 행은 {kept:percent}, 전체 행은 {whole:percent}가 양성이어서, 지정한 양성 비율({prevalence:percent})이 어느 쪽 기준인지에 따라 결과가 달라집니다. 전체 행 기준이면 --prevalence-of all (prevalence_of='all') 옵션을 추가하세요. --by와 같은 수치가 나옵니다. 남긴 행 기준이면 --prevalence-of kept (prevalence_of='kept') 옵션을 추가하세요.",
    ),
}
EVALUATION_ERRORS = Phrasebook(_PHRASES)
