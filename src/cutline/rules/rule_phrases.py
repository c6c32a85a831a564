"""A rule, and why there is none."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title": (
        'Predict "{positive}" when {condition}',
        '선택한 임계값: {condition}이면 양성("{positive}")',
    ),
    "title.clinical": (
        "The index test is positive when {condition}",
        "선택한 임계값: {condition}이면 검사 양성",
    ),
    "title.all": (
        'Predict "{positive}" at every finite score',
        '선택한 임계값: 유한한 점수는 모두 양성("{positive}")',
    ),
    "title.none": (
        'Never predict "{positive}": the threshold is beyond every finite score',
        '선택한 임계값: 유한한 점수는 어느 것도 양성("{positive}")으로 판정하지 않음',
    ),
    "chosen_under": (
        "It was chosen to meet {requirements:requirements}.",
        "선택할 때의 요구 조건: {requirements:requirements}.",
    ),
    "uncertified": (
        "No threshold can be guaranteed to meet {requirements:requirements} on new data with {confidence:percent} confidence.",
        "새 데이터에서 {confidence:percent} 신뢰수준으로 조건({requirements:requirements})을 보장할 수 있는 임계값이 없습니다.",
    ),
    "unmet": (
        "No threshold meets {requirements:requirements}, even on these rows.",
        "이 데이터에서도 조건({requirements:requirements})을 만족하는 임계값이 없습니다.",
    ),
    "best_certified": (
        "The best that can be certified is {levels}.",
        "보장할 수 있는 최선은 {levels}입니다.",
    ),
    "best_observed": (
        "The best that these rows reach is {levels}.",
        "이 데이터에서 가능한 최선은 {levels}입니다.",
    ),
    "or": (", or else ", " 또는 "),
    "nothing_certified": (
        "No looser level of any one requirement can be certified either.",
        "어느 한 조건을 낮추어도 보장할 수 없습니다.",
    ),
    "no_guarantee": (
        "To choose on these rows alone, pass --no-guarantee (guarantee=False).",
        "이 데이터만 기준으로 고르려면 --no-guarantee(guarantee=False)를 쓰세요.",
    ),
    "rows_no_help": (
        "Neither more rows like these nor --no-guarantee would help: loosen a requirement or improve the model.",
        "비슷한 행을 더 모으거나 --no-guarantee를 써도 해결되지 않습니다. 조건을 낮추거나 모델을 개선하세요.",
    ),
    "saved": ("Saved the rule to {path}.", "규칙을 저장했습니다: {path}"),
    "wrote": ("Wrote {rows:count} rows to {path}.", "{rows:count}행을 저장했습니다: {path}"),
    "wrote.one": ("Wrote 1 row to {path}.", "1행을 저장했습니다: {path}"),
    "more_rows": (
        "With about {more_rows:count} more labelled rows from the same population as these {rows:count}, the chance of a guarantee is {chance:percent} or better.",
        "지금의 {rows:count}행과 같은 모집단에서 레이블이 있는 행을 약 {more_rows:count}개 더 모으면 보장을 얻을 가능성이 {chance:percent} 이상입니다.",
    ),
    "try_audit": (
        "If you have scores for unlabelled rows, cutline audit picks those worth labelling, and often needs far fewer.",
        "레이블 없는 행의 점수가 있다면 cutline audit 명령이 레이블을 붙일 만한 행을 골라 주므로, 훨씬 적은 레이블로 충분할 때가 많습니다.",
    ),
    "too_close": (
        "It is too close to call whether any threshold truly meets it, so no number of further rows is likely to be enough. Doubling the rows would show more.",
        "실제로 조건을 만족하는 임계값이 있는지 판단하기 어려워, 몇 행을 더 모으면 충분한지 말할 수 없습니다. 행을 두 배로 늘리면 더 분명해집니다.",
    ),
    "unreachable": (
        "It looks unreachable: these rows meet it only where a few of them were lucky, so more would probably not help. Loosen it or improve the model.",
        "도달하기 어려워 보입니다. 이 데이터에서는 운이 좋았던 몇 행 덕분에 충족했을 뿐이어서 행을 더 모아도 소용이 없을 것입니다. 조건을 낮추거나 모델을 개선하세요.",
    ),
    "unlabelled_range": (
        "There is no label at all among the rows with {gaps:gaps}, so they are counted against the requirements. Label a random sample of them.",
        "다음에 해당하는 행에는 레이블이 전혀 없어서 조건에 불리한 쪽으로 계산했습니다: {gaps:gaps}. 그중 일부를 무작위로 골라 레이블을 붙이세요.",
    ),
    "only_nearly_all": (
        "Only flagging everything, or nearly, is sure to meet {requirements:requirements}.",
        "조건({requirements:requirements})을 확실히 만족하려면 거의 모든 행을 양성으로 판정하는 수밖에 없습니다.",
    ),
    "dropped_rows": (
        "The {dropped:count} rows left out for a missing value are not like the rest, and could overturn it. Fill in their missing values.",
        "결측값 때문에 제외한 {dropped:count}행은 나머지와 달라 결론을 뒤집을 수 있습니다. 그 결측값을 채우세요.",
    ),
    "only_all": (
        "Only flagging everything can be guaranteed to meet {requirements:requirements} on new data with {confidence:percent} confidence.",
        "새 데이터에서 {confidence:percent} 신뢰수준으로 조건({requirements:requirements})을 보장하려면 모든 행을 양성으로 판정하는 수밖에 없습니다.",
    ),
    "only_none": (
        "Only flagging nothing can be guaranteed to meet {requirements:requirements} on new data with {confidence:percent} confidence.",
        "새 데이터에서 {confidence:percent} 신뢰수준으로 조건({requirements:requirements})을 보장하려면 어떤 행도 양성으로 판정하지 않는 수밖에 없습니다.",
    ),
    "perfection": (
        "No number of rows can show that there will never be an error. Ask for a little less.",
        "행이 아무리 많아도 오류가 전혀 없으리라는 것은 보일 수 없습니다. 기준을 조금 낮추세요.",
    ),
    "from_new.cluster": (
        "They must come from new clusters, and fewer may do once there are more of those.",
        "추가하는 행은 새로운 그룹에서 나와야 하며, 그룹이 늘면 더 적은 행으로도 충분할 수 있습니다.",
    ),
    "from_new.time": (
        "They must come from new periods, and fewer may do once there are more of those.",
        "추가하는 행은 새로운 기간에서 나와야 하며, 기간이 늘면 더 적은 행으로도 충분할 수 있습니다.",
    ),
    "statement.groups": (
        'Flag as "{positive}" at a threshold for each value of {per}.',
        '{per} 값마다 다른 임계값으로 양성("{positive}")을 판정합니다.',
    ),
    "statement.labels": (
        "Flag each label at its own threshold.",
        "레이블마다 각자의 임계값으로 양성을 판정합니다.",
    ),
    "statement.classes": (
        "Predict the class with the highest score if that meets its threshold. Review the rest.",
        "점수가 가장 높은 클래스가 그 임계값을 충족하면 그 클래스로 판정합니다. 나머지는 검토합니다.",
    ),
    "flag.some": (
        'Flag as "{positive}" when {flagged}.',
        '{flagged}이면 양성("{positive}")으로 판정합니다.',
    ),
    "flag.all": ('Flag every row as "{positive}".', '모든 행을 양성("{positive}")으로 판정합니다.'),
    "flag.none": (
        'Flag no row as "{positive}".',
        '어떤 행도 양성("{positive}")으로 판정하지 않습니다.',
    ),
    "review.some": ("Review when {reviewed}.", "{reviewed}이면 검토합니다."),
    "review.all": ("Review the rest.", "나머지는 모두 검토합니다."),
    "review.none": ("Review none.", "검토하는 행은 없습니다."),
    "pass_the_rest": ("Pass the rest.", "나머지는 음성으로 판정합니다."),
    "flag.some.clinical": (
        "The index test is positive when {flagged}.",
        "{flagged}이면 검사 양성입니다.",
    ),
    "review.some.clinical": (
        "It is indeterminate when {reviewed}.",
        "{reviewed}이면 판정을 보류합니다.",
    ),
    "review.all.clinical": ("The rest are indeterminate.", "나머지는 모두 판정을 보류합니다."),
    "review.none.clinical": ("None is indeterminate.", "판정을 보류하는 사례는 없습니다."),
    "pass_the_rest.clinical": ("The rest are negative.", "나머지는 음성입니다."),
    "saving": ("saving", "기대 절감액"),
    "saving_is": (
        "The saving is what a flag is expected to save: {formula}.",
        "기대 절감액은 양성으로 판정할 때 줄어드는 기대 비용입니다: {formula}.",
    ),
    "column.labels": ("Label", "레이블"),
    "column.classes": ("Class", "클래스"),
    "column.flagged": ("Flag when", "양성 판정 조건"),
    "column.predicted": ("Predict when highest and", "최고 점수일 때의 판정 조건"),
    "column.reviewed": ("Review when", "검토 조건"),
    "cell.all": ("always", "항상"),
    "cell.none": ("never", "없음"),
    "cell.rest": ("not flagged", "나머지 전부"),
    "more_cuts": (
        "These are the first {shown:count} of {all:count}. The rule's file has them all.",
        "전체 {all:count}개 중 처음 {shown:count}개입니다. 전체는 규칙 파일에 있습니다.",
    ),
    "falls_back": (
        "Any other group falls back to the pooled rule. {pooled}",
        "그 밖의 그룹에는 공통 규칙을 적용합니다. {pooled}",
    ),
    "capacity.reviews": (
        "It was chosen for a capacity of {capacity:count} reviews {each}.",
        "선택할 때의 처리 한도: {each} 검토 {capacity:count}건.",
    ),
    "capacity.flags": (
        "It was chosen for a capacity of {capacity:count} flags {each}.",
        "선택할 때의 처리 한도: {each} 양성 판정 {capacity:count}건.",
    ),
    "each.period": ("in each period", "기간마다"),
    "each.day": ("a day", "하루에"),
    "each.week": ("a week", "한 주에"),
    "each.month": ("a month", "한 달에"),
    "each.quarter": ("a quarter", "한 분기에"),
    "each.year": ("a year", "한 해에"),
    "chosen_where": (
        "It was chosen on rows where {conditions:listing}.",
        "선택할 때 사용한 행의 조건: {conditions:listing}.",
    ),
    "chosen_with": ("It was chosen with {settings}.", "선택할 때의 설정: {settings}."),
    "context.labels": ("labels in {value}", "레이블 열 {value}"),
    "context.weights": ("weights in {value}", "가중치 열 {value}"),
    "context.counts": ("counts in {value}", "빈도 열 {value}"),
    "context.cluster": ("clusters in {value}", "그룹 열 {value}"),
    "context.strata": ("strata in {value}", "층 열 {value}"),
    "context.time": ("time in {value}", "시간 열 {value}"),
    "context.tp_cost": ("a true positive costing {value}", "진양성 비용 {value}"),
    "context.fp_cost": ("a false positive costing {value}", "위양성 비용 {value}"),
    "context.fn_cost": ("a false negative costing {value}", "위음성 비용 {value}"),
    "context.tn_cost": ("a true negative costing {value}", "진음성 비용 {value}"),
    "context.review_cost": ("a review costing {value}", "검토 비용 {value}"),
    "decided": ("Rows by decision: {counts:listing}.", "판정별 행 수: {counts:listing}."),
    "flagged": (
        "Rows flagged for each label: {counts:listing}.",
        "레이블별 양성 판정 행 수: {counts:listing}.",
    ),
    "undecided": (
        "Left empty for a missing or unusable number: {cells:count}.",
        "값이 없거나 쓸 수 없어 비워 둔 판정: {cells:count}개.",
    ),
    "fell_back": (
        "Rows that fell back to the pooled rule, as their {per} has no threshold of its own: {rows:count}, in {groups}.",
        "{per} 값에 해당하는 임계값이 없어 공통 규칙을 적용한 행: {rows:count}개. 해당 그룹: {groups}.",
    ),
    "unchecked": (
        "The rule was chosen on rows where {conditions:listing}. This table has no such column, so that was not checked.",
        "이 규칙은 조건({conditions:listing})을 만족하는 행에서 선택했습니다. 이 표에는 해당 열이 없어 조건을 확인하지 않았습니다.",
    ),
    "sql_filtered": (
        "The rule was chosen on rows where {conditions:listing}, and the expression is NULL for any other. To decide every row, pass --all-rows.",
        "이 규칙은 조건({conditions:listing})을 만족하는 행에서 선택했으므로, 그 밖의 행에서는 식의 값이 NULL입니다. 모든 행을 판정하려면 --all-rows를 지정하세요.",
    ),
}
RULE = Phrasebook(_PHRASES)
