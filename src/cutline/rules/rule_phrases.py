"""A rule, and why there is none."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title": (
        'Predict "{positive}" when {condition}',
        '선택한 임계값: {condition}이면 양성("{positive}")',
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
    "too_close": (
        "It is too close to call whether any threshold truly meets it, so no number of further rows is likely to be enough. Doubling the rows would show more.",
        "실제로 조건을 만족하는 임계값이 있는지 판단하기 어려워, 몇 행을 더 모으면 충분한지 말할 수 없습니다. 행을 두 배로 늘리면 더 분명해집니다.",
    ),
    "unreachable": (
        "It looks unreachable: these rows meet it only where a few of them were lucky, so more would probably not help. Loosen it or improve the model.",
        "도달하기 어려워 보입니다. 이 데이터에서는 운이 좋았던 몇 행 덕분에 충족했을 뿐이어서 행을 더 모아도 소용이 없을 것입니다. 조건을 낮추거나 모델을 개선하세요.",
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
}
RULE = Phrasebook(_PHRASES)
