"""Mistakes in a rule, a goal or a requirement."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "column_taken": (
        "The table already has a column {name!r}. Rename or drop it first.",
        "표에 이미 {name!r} 열이 있습니다. 먼저 그 열의 이름을 바꾸거나 삭제하세요.",
    ),
    "score_type": (
        "The score column {name!r} has the type {stored}, where numbers are needed. Cast it first.",
        "점수 열({name!r})은 숫자여야 하는데 자료형이 {stored}입니다. 먼저 숫자형으로 변환하세요.",
    ),
    "one_score": (
        "A rule takes one score for each row. Pass the positive class's column.",
        "규칙은 행마다 점수 하나를 받습니다. 양성 클래스의 열만 전달하세요.",
    ),
    "fill_or_drop": (
        "A row with no score has no class: fill it in or drop it.",
        "점수가 없는 행은 판정할 수 없습니다. 값을 채우거나 그 행을 제외하세요.",
    ),
    "keep_missing": (
        "Fill them in, or pass --drop-missing to write those rows with no class.",
        "값을 채우거나, --drop-missing을 지정해 그 행들을 판정 없이 기록하세요.",
    ),
    "constant.goal": (
        "{metric:metric_name} is the same at every threshold, so it cannot be a goal. Use a metric such as f1, recall or precision.",
        "{metric:metric_name+은} 임계값과 무관하므로 목표로 삼을 수 없습니다. f1, recall, precision 같은 지표를 쓰세요.",
    ),
    "constant.required": (
        "{metric:metric_name} is the same at every threshold, so it cannot be required of a threshold. Use a metric such as f1, recall or precision.",
        "{metric:metric_name+은} 임계값과 무관하므로 임계값의 요구 조건으로 삼을 수 없습니다. f1, recall, precision 같은 지표를 쓰세요.",
    ),
    "constant.plotted": (
        "{metric:metric_name} is the same at every threshold, so it cannot be plotted against it. Use a metric such as f1, recall or precision.",
        "{metric:metric_name+은} 임계값과 무관하므로 임계값에 따라 그릴 수 없습니다. f1, recall, precision 같은 지표를 쓰세요.",
    ),
    "two_goals": (
        "Give one goal: maximize= (--maximize) or minimize= (--minimize).",
        "목표는 maximize= (--maximize)와 minimize= (--minimize) 중 하나만 지정하세요.",
    ),
    "worst.maximize": (
        "To maximize {metric:metric_name} would find the worst threshold. Use minimize= (--minimize).",
        "{metric:metric_name+을} 최대화하면 가장 나쁜 임계값을 찾게 됩니다. minimize= (--minimize)를 쓰세요.",
    ),
    "worst.minimize": (
        "To minimize {metric:metric_name} would find the worst threshold. Use maximize= (--maximize).",
        "{metric:metric_name+을} 최소화하면 가장 나쁜 임계값을 찾게 됩니다. maximize= (--maximize)를 쓰세요.",
    ),
    "trivial.maximize.all": (
        "To maximize {metric:metric_name} with nothing that pulls the other way, flagging everything wins.",
        "반대 방향의 조건 없이 {metric:metric_name+을} 최대화하면 모든 행을 양성으로 판정하는 임계값이 선택됩니다.",
    ),
    "trivial.maximize.none": (
        "To maximize {metric:metric_name} with nothing that pulls the other way, flagging almost nothing wins.",
        "반대 방향의 조건 없이 {metric:metric_name+을} 최대화하면 거의 어떤 행도 양성으로 판정하지 않는 임계값이 선택됩니다.",
    ),
    "trivial.minimize.all": (
        "To minimize {metric:metric_name} with nothing that pulls the other way, flagging everything wins.",
        "반대 방향의 조건 없이 {metric:metric_name+을} 최소화하면 모든 행을 양성으로 판정하는 임계값이 선택됩니다.",
    ),
    "trivial.minimize.none": (
        "To minimize {metric:metric_name} with nothing that pulls the other way, flagging almost nothing wins.",
        "반대 방향의 조건 없이 {metric:metric_name+을} 최소화하면 거의 어떤 행도 양성으로 판정하지 않는 임계값이 선택됩니다.",
    ),
    "add_requirement": (
        "Add a requirement, such as require='{example}' (--require), or use a goal that weighs both errors, such as f1, youden or cost.",
        "require='{example}' (--require) 같은 요구 조건을 추가하거나, f1, youden, cost처럼 두 가지 오류를 함께 보는 목표를 쓰세요.",
    ),
    "not_text": (
        "A requirement is text, such as 'precision >= 0.9', not {text!r}.",
        "요구 조건은 'precision >= 0.9' 같은 문자열이어야 합니다. 입력한 값: {text!r}.",
    ),
    "contradiction": (
        "The requirements '{floor:requirement}' and '{ceiling:requirement}' contradict each other.",
        "두 요구 조건('{floor:requirement}', '{ceiling:requirement}')이 서로 모순됩니다.",
    ),
    "unreadable": (
        "The requirement {text!r} cannot be read. Write a metric, >= or <=, and a number, such as 'precision >= 0.9' or 'fpr <= 1%'. In a shell, put it in quotes.",
        "요구 조건({text!r})을 해석할 수 없습니다. 'precision >= 0.9'나 'fpr <= 1%'처럼 지표, 부등호, 숫자 순서로 쓰세요. 셸에서는 따옴표로 감싸야 합니다.",
    ),
    "too_large": (
        "The number in the requirement {text!r} is too large.",
        "요구 조건({text!r})의 숫자가 너무 큽니다.",
    ),
    "out_of_range": (
        "In the requirement {text!r}, {metric:metric_name} lies from {low:exact} to {high:exact}.",
        "요구 조건({text!r})이 범위를 벗어납니다. {metric:metric_name+은} {low:exact} 이상 {high:exact} 이하입니다.",
    ),
    "below_range": (
        "In the requirement {text!r}, {metric:metric_name} is never below {low:exact}.",
        "요구 조건({text!r})이 범위를 벗어납니다. {metric:metric_name+은} {low:exact} 이상입니다.",
    ),
    "as_percentage": (
        "For a percentage, write {target:exact}%.",
        "백분율이라면 {target:exact}%로 쓰세요.",
    ),
    "comparison": (
        "A rule's comparison is >=, >, <= or <, not {comparison!r}.",
        "규칙의 비교 연산자는 >=, >, <=, < 중 하나여야 합니다. 입력한 값: {comparison!r}.",
    ),
    "classes": (
        "A rule's classes must be two different names or numbers.",
        "규칙의 클래스는 서로 다른 이름이나 숫자 두 개여야 합니다.",
    ),
    "unopened": (
        "Could not read the rule {path}: {error:system_cause}.",
        "규칙 파일({path})을 읽을 수 없습니다: {error:system_cause}.",
    ),
    "unnamed": (
        "This",
        "입력한 값",
    ),
    "not_a_rule": (
        "{name} is not a Cutline rule. Make one with: cutline choose ... -o rule.json",
        "Cutline 규칙이 아닙니다: {name}. 규칙은 다음 명령으로 만듭니다: cutline choose ... -o rule.json",
    ),
    "newer_format": (
        "{name} has format version {found!r}, and this Cutline reads up to version {known}. Upgrade Cutline.",
        "규칙({name})의 형식 버전은 {found!r}인데, 설치된 Cutline이 읽는 버전은 {known}까지입니다. Cutline을 업그레이드하세요.",
    ),
    "damaged": (
        "The rule {name} is damaged: {key!r} is missing or of the wrong type.",
        "규칙({name})이 손상되었습니다. {key!r} 항목이 없거나 자료형이 잘못되었습니다.",
    ),
    "recalibrated": (
        'This rule\'s threshold was chosen on "{score}", and "{name}" is on another scale. Give it "{score}", or choose the rule again on "{name}".',
        '이 규칙의 임계값은 "{score}" 열에서 골랐는데 "{name}" 열은 척도가 다릅니다. "{score}" 열을 주거나 "{name}" 열에서 규칙을 다시 고르세요.',
    ),
    "no_score_column": (
        "This rule does not name its score column. Give it with score= (--score).",
        "이 규칙에는 점수 열의 이름이 없습니다. score= (--score)로 지정하세요.",
    ),
    "the_threshold": ("The rule's threshold", "규칙의 임계값"),
    "damaged_because": (
        "The rule {name} is damaged. {cause}",
        "규칙({name})이 손상되었습니다. {cause}",
    ),
    "choice": (
        "A rule's {key!r} is {choices:either}, not {value!r}.",
        "규칙의 {key!r} 항목은 {choices:either} 중 하나여야 합니다. 입력한 값: {value!r}.",
    ),
    "field": (
        "A rule's {key!r} cannot hold {value}. Its fields are described in docs/reference.md.",
        "규칙의 {key!r} 항목에 쓸 수 없는 값입니다: {value}. 각 항목의 설명은 docs/reference.md에 있습니다.",
    ),
    "cuts_without_per": (
        "A rule with cuts for groups must name the column of groups in 'per'.",
        "그룹별 임계값이 있는 규칙은 'per' 항목에 그룹 열의 이름이 있어야 합니다.",
    ),
    "review_above": (
        "The review threshold {review:exact} is above the threshold {threshold:exact}, but reviewed rows lie below flagged ones. Swap them.",
        "검토 임계값({review:exact})이 임계값({threshold:exact})보다 높습니다. 검토 구간은 양성 구간보다 아래에 있어야 하니 두 값을 맞바꾸세요.",
    ),
    "review_below": (
        "The review threshold {review:exact} is below the threshold {threshold:exact}, but where low scores are flagged, reviewed rows lie above them. Swap them.",
        "검토 임계값({review:exact})이 임계값({threshold:exact})보다 낮습니다. 낮은 점수가 양성일 때는 검토 구간이 양성 구간보다 위에 있어야 하니 두 값을 맞바꾸세요.",
    ),
    "no_costs": (
        "A rule on expected cost needs the costs in its 'context', such as fn_cost and fp_cost.",
        "기대 비용을 쓰는 규칙은 'context' 항목에 fn_cost, fp_cost 같은 비용이 있어야 합니다.",
    ),
    "binary_only": (
        "A rule of the kind {kind!r} cannot have {key!r}, which is for two classes.",
        "{kind!r} 종류의 규칙에는 {key!r} 항목을 쓸 수 없습니다. 이 항목은 이진 분류 전용입니다.",
    ),
    "too_few.labels": (
        "A rule for labels needs a named cut for each label.",
        "다중 레이블 규칙에는 레이블마다 이름이 있는 임계값이 필요합니다.",
    ),
    "too_few.classes": (
        "A rule for classes needs a named cut for each of two or more classes.",
        "다중 클래스 규칙에는 둘 이상의 클래스마다 이름이 있는 임계값이 필요합니다.",
    ),
    "some_scores": (
        "Either every cut of a rule names its score column, or none does.",
        "점수 열의 이름은 규칙의 모든 임계값에 있거나, 어디에도 없어야 합니다.",
    ),
    "repeated_cut": (
        "The rule has two cuts for one name: {first!r} and {second!r}. Keep one, or spell them alike in the data.",
        "규칙에 같은 이름의 임계값이 두 개 있습니다: {first!r}, {second!r}. 하나만 남기거나 데이터에서 표기를 통일하세요.",
    ),
    "class_called_review": (
        "A class is called {name!r}, and could not be told from the rows that are sent to review. Rename that class.",
        "클래스 이름({name!r})이 검토로 보내는 행의 표시와 같아 구별할 수 없습니다. 그 클래스의 이름을 바꾸세요.",
    ),
    "cost_type": (
        "The cost column {name!r} has the type {stored}, where numbers are needed. Cast it first.",
        "비용 열({name!r})은 숫자여야 하는데 자료형이 {stored}입니다. 먼저 숫자형으로 변환하세요.",
    ),
    "cost.fill_or_drop": (
        "The rule needs each row's cost: fill it in or drop the row.",
        "이 규칙에는 행마다 비용이 필요합니다. 값을 채우거나 그 행을 제외하세요.",
    ),
    "cost.keep_missing": (
        "The rule needs each row's cost. Fill them in, or pass --drop-missing to write those rows with no class.",
        "이 규칙에는 행마다 비용이 필요합니다. 값을 채우거나, --drop-missing을 지정해 그 행들을 판정 없이 기록하세요.",
    ),
    "not_a_probability": (
        "A rule on expected cost needs probabilities from 0 to 1, but {name!r} holds {value:exact} at {place}. Pass the scores that it was chosen for.",
        "기대 비용을 쓰는 규칙에는 0 이상 1 이하의 확률이 필요한데, {name!r} 열에 범위 밖의 값({value:exact})이 있습니다({place}). 규칙을 선택할 때와 같은 점수를 전달하세요.",
    ),
    "infinite_cost": (
        "The cost column {name!r} is infinite at {place}. Correct it or drop the row.",
        "비용 열({name!r})에 무한대가 있습니다({place}). 값을 고치거나 그 행을 제외하세요.",
    ),
    "score_columns": (
        "This rule needs a score column for each of {names:listing}. Name them in that order with score= (--score).",
        "이 규칙에는 다음 각각의 점수 열이 필요합니다: {names:listing}. score= (--score)에 이 순서대로 지정하세요.",
    ),
    "score_count": (
        "This rule takes a column of scores for each of {names:listing}, in that order, but was given {found:count}.",
        "이 규칙은 다음 각각의 점수 열을 순서대로 받습니다: {names:listing}. 전달한 열은 {found:count}개입니다.",
    ),
    "needs.group": (
        "This rule has a threshold for each value of {name!r}, and needs that column.",
        "이 규칙은 {name!r} 값마다 임계값이 달라 그 열이 필요합니다.",
    ),
    "needs.cost": (
        "This rule weighs each score by the cost in {name!r}, and needs that column.",
        "이 규칙은 점수에 {name!r} 열의 비용을 반영하므로 그 열이 필요합니다.",
    ),
    "pass_a_table": (
        "Pass a data frame or a dict that has it, in place of the scores alone.",
        "점수만 전달하지 말고, 그 열이 있는 데이터 프레임이나 딕셔너리를 전달하세요.",
    ),
    "unequal_columns": (
        "The columns {first!r} and {other!r} differ in length.",
        "두 열({first!r}, {other!r})의 길이가 다릅니다.",
    ),
    "one_value": (
        "Each column that a rule reads must hold one value for each row.",
        "규칙이 읽는 열에는 행마다 값이 하나씩만 있어야 합니다.",
    ),
    "outside": (
        "The rule was chosen on rows where {conditions:listing}, and says nothing about others. Rows outside that: {rows:count}, the first at {first}. Keep only the rows that meet it, or use rule.without('where') to decide them all.",
        "이 규칙은 조건({conditions:listing})을 만족하는 행에서 선택했으므로 그 밖의 행에 대해서는 근거가 없습니다. 조건을 벗어난 행이 {rows:count}개 있습니다(처음 위치: {first}). 조건을 만족하는 행만 남기거나, 모든 행을 판정하려면 rule.without('where')를 쓰세요.",
    ),
    "outside.file": (
        "The rule was chosen on rows where {conditions:listing}, and says nothing about others. Rows outside that: {rows:count}, the first at {first}. Nothing was written. To keep only the rows that meet it, pass {where} (where=). To decide them all, pass --all-rows (rule.without('where')).",
        "이 규칙은 조건({conditions:listing})을 만족하는 행에서 선택했으므로 그 밖의 행에 대해서는 근거가 없습니다. 조건을 벗어난 행이 {rows:count}개 있어(처음 위치: {first}) 아무것도 기록하지 않았습니다. 조건을 만족하는 행만 남기려면 {where} (where=) 옵션을, 모든 행을 판정하려면 --all-rows (rule.without('where')) 옵션을 쓰세요.",
    ),
    "not_remembered": (
        "The rule does not remember {name!r}. It can forget {known:listing}.",
        "규칙이 기억하지 않는 설정입니다: {name!r}. 뺄 수 있는 설정: {known:listing}.",
    ),
    "remembers_nothing": (
        "The rule does not remember {name!r}, or anything else that it could forget.",
        "규칙이 기억하지 않는 설정입니다: {name!r}. 이 규칙에는 뺄 수 있는 설정이 없습니다.",
    ),
    "no_filter": (
        "--all-rows has no effect, as no filter limits the rows that this decides. Leave it out.",
        "판정할 행을 제한하는 조건이 없어 --all-rows는 효과가 없습니다. 이 옵션을 빼세요.",
    ),
    "damaged_reference": (
        'Its "reference" is not as Cutline wrote it. Remove that key, which changes no '
        "decision, or choose again.",
        '"reference"가 Cutline이 저장한 형태와 다릅니다. 판정에는 영향이 없으므로 이 키를 '
        "지우거나, 임계값을 다시 선택하세요.",
    ),
    "no_groups": (
        "This rule has no groups, so no row falls back.",
        "이 규칙에는 그룹이 없으므로 공통 규칙으로 넘어가는 행도 없습니다.",
    ),
    "other_engine": (
        "This rule cannot be applied lazily in {engine}. Collect the frame first, or use rule.to_sql().",
        "이 엔진({engine})에서는 이 규칙을 지연 실행으로 적용할 수 없습니다. 먼저 데이터를 메모리로 가져오거나 rule.to_sql()을 쓰세요.",
    ),
    "dialect": (
        "The dialect is {known:either}, not {name!r}.",
        "SQL 방언은 {known:either} 중 하나여야 합니다. 입력한 값: {name!r}.",
    ),
    "no_labels": (
        "label= (--label) picks one of a multilabel rule's labels, and this rule has none. Leave it out.",
        "label= (--label) 옵션은 다중 레이블 규칙에서 레이블 하나를 고를 때 씁니다. 이 규칙에는 해당하지 않으니 빼세요.",
    ),
    "unknown_label": (
        "The rule has no label {label!r}. Its labels are {known:listing}.",
        "규칙에 없는 레이블입니다: {label!r}. 규칙의 레이블: {known:listing}.",
    ),
    "model_as_sql": (
        "A model cannot be written as SQL. For its threshold alone, pass its rule: {path}",
        "모델은 SQL로 변환할 수 없습니다. 임계값만 변환하려면 모델의 규칙 파일을 지정하세요: {path}",
    ),
}
ERRORS = Phrasebook(_PHRASES)
