"""Choosing a threshold."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "maximize": ("Goal: the highest {metric:metric}.", "목표: {metric:metric} 최대화."),
    "minimize": ("Goal: the lowest {metric:metric}.", "목표: {metric:metric} 최소화."),
    "break_even": (
        "Goal: the point where precision meets recall.",
        "목표: 정밀도와 재현율이 만나는 지점.",
    ),
    "top_left": (
        "Goal: the point closest to the ROC curve's top-left corner.",
        "목표: ROC 곡선의 왼쪽 위 꼭짓점에 가장 가까운 지점.",
    ),
    "guaranteed": (
        "Holds on new data from the same population, with {confidence:percent} confidence: {requirements:requirements}.",
        "같은 모집단의 새 데이터에서도 {confidence:percent} 신뢰수준으로 충족합니다: {requirements:requirements}.",
    ),
    "roughly_guaranteed": (
        "Holds on new data from the same population, with approximately {confidence:percent} confidence: {requirements:requirements}.",
        "같은 모집단의 새 데이터에서도 근사적으로 {confidence:percent} 신뢰수준에서 충족합니다: {requirements:requirements}.",
    ),
    "not_guaranteed": (
        "Met on these rows, with no guarantee for new data: {requirements:requirements}.",
        "이 데이터에서는 충족하지만 새 데이터에서는 보장되지 않습니다: {requirements:requirements}.",
    ),
    "observed": ("These rows", "이 데이터"),
    "expected": ("New data", "새 데이터 예상"),
    "at": ("At {threshold:exact}", "임계값 {threshold:exact}"),
    "change": ("Change", "변화"),
    "change_in": ("change in {metric}", "{metric} 변화"),
    "optimism": (
        '"New data" has the optimism of choosing removed.',
        '"새 데이터 예상"은 임계값을 고르면서 생긴 낙관 편향을 뺀 값입니다.',
    ),
    "range": (
        "In {confidence:percent} of resamples the chosen threshold lay between {low:exact} and {high:exact}.",
        "재표본의 {confidence:percent}에서 선택된 임계값은 {low:exact} ~ {high:exact} 사이였습니다.",
    ),
    "range.same": (
        "In {confidence:percent} of resamples the chosen threshold was {low:exact}.",
        "재표본의 {confidence:percent}에서 선택된 임계값은 {low:exact}입니다.",
    ),
    "range.from": (
        "In {confidence:percent} of resamples the chosen threshold was {low:exact} or higher, and in some it was above every score.",
        "재표본의 {confidence:percent}에서 선택된 임계값은 {low:exact} 이상이었고, 일부에서는 모든 점수보다 높았습니다.",
    ),
    "range.up_to": (
        "In {confidence:percent} of resamples the chosen threshold was {high:exact} or lower, and in some it was below every score.",
        "재표본의 {confidence:percent}에서 선택된 임계값은 {high:exact} 이하였고, 일부에서는 모든 점수보다 낮았습니다.",
    ),
    "range.any": (
        "In resamples the choice ranged from flagging nothing to flagging everything.",
        "재표본에 따라 어떤 행도 양성으로 판정하지 않는 임계값부터 모든 행을 양성으로 판정하는 임계값까지 선택되었습니다.",
    ),
    "range.beyond": (
        "In {confidence:percent} of resamples too, the chosen threshold lay beyond every score.",
        "재표본의 {confidence:percent}에서도 선택된 임계값은 점수 범위 밖에 있었습니다.",
    ),
    "fragile": (
        "A threshold qualified in only {share:percent} of resamples, so another sample of this size may find none.",
        "조건을 만족하는 임계값은 재표본의 {share:percent}에서만 나왔습니다. 같은 크기의 다른 표본에서는 없을 수도 있습니다.",
    ),
    "one_sided": (
        "The guarantee is one-sided, so a two-sided interval may reach a little past the requirement.",
        "보장은 단측 기준이므로 양측 신뢰구간은 요구 조건을 조금 벗어날 수 있습니다.",
    ),
    "trade_offs": ("What the requirements cost", "조건에 따른 성능 변화"),
    "unconstrained": ("no requirement", "조건 없음"),
    "with_guarantee": ("with the guarantee", "새 데이터 보장 포함"),
    "on_new_data": ("What to expect on new data", "새 데이터에서 기대할 수 있는 성능"),
    "report_title": ("Choice of threshold", "임계값 선택"),
}
CHOICE = Phrasebook(_PHRASES)
