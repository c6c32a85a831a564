"""Choosing a threshold."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "maximize": ("Goal: the highest {metric:metric}.", "목표: {metric:metric} 최대화."),
    "minimize": ("Goal: the lowest {metric:metric}.", "목표: {metric:metric} 최소화."),
    "break_even.clinical": (
        "Goal: the point where the positive predictive value meets sensitivity.",
        "목표: 양성 예측도와 민감도가 만나는 지점.",
    ),
    "here": ("Accuracy on these rows", "이 데이터에서의 정확도"),
    "here.clinical": ("Diagnostic accuracy in these cases", "이 데이터에서의 진단 정확도"),
    "break_even": (
        "Goal: the point where precision meets recall.",
        "목표: 정밀도와 재현율이 만나는 지점.",
    ),
    "top_left": (
        "Goal: the point closest to the ROC curve's top-left corner.",
        "목표: ROC 곡선의 왼쪽 위 꼭짓점에 가장 가까운 지점.",
    ),
    "guaranteed": (
        "Holds on new data from the same population, with {confidence:percent} confidence: {claims}.",
        "같은 모집단의 새 데이터에서도 {confidence:percent} 신뢰수준으로 충족합니다: {claims}.",
    ),
    "roughly_guaranteed": (
        "Holds on new data from the same population, with approximately {confidence:percent} confidence: {claims}.",
        "같은 모집단의 새 데이터에서도 근사적으로 {confidence:percent} 신뢰수준에서 충족합니다: {claims}.",
    ),
    "not_guaranteed": (
        "Met on these rows, with no guarantee for new data: {claims}.",
        "이 데이터에서는 충족하지만 새 데이터에서는 보장되지 않습니다: {claims}.",
    ),
    "as_stated": ("{requirements:requirements}", "{requirements:requirements}"),
    "in_each_group": (
        "{requirements:requirements} in every group that has thresholds of its own",
        "임계값을 따로 정한 모든 그룹에서 {requirements:requirements}",
    ),
    "over_all_groups": (
        "{requirements:requirements} over all groups together",
        "모든 그룹을 합쳐 {requirements:requirements}",
    ),
    "in_each_class": (
        "{requirements:requirements} in every predicted class that the rule answers",
        "규칙이 자동 판정하는 모든 예측 클래스에서 {requirements:requirements}",
    ),
    "over_all_classes": (
        "{requirements:requirements} over all classes together",
        "모든 클래스를 합쳐 {requirements:requirements}",
    ),
    "capacity.reviews.most": (
        "at most {capacity:count} reviews {each}, in any one new period",
        "새 기간 하나하나에서 검토가 {each} {capacity:count}건 이하",
    ),
    "capacity.flags.most": (
        "at most {capacity:count} flags {each}, in any one new period",
        "새 기간 하나하나에서 양성 판정이 {each} {capacity:count}건 이하",
    ),
    "capacity.reviews.all": (
        "at most {capacity:count} reviews {each}",
        "검토가 {each} {capacity:count}건 이하",
    ),
    "capacity.flags.all": (
        "at most {capacity:count} flags {each}",
        "양성 판정이 {each} {capacity:count}건 이하",
    ),
    "goal_at_worst": (
        "The goal depends on rows where there is no label at all, so it was judged at its worst case.",
        "목표 지표가 레이블이 전혀 없는 곳의 행에 따라 달라지므로, 최악의 경우를 기준으로 골랐습니다.",
    ),
    "by_expected_cost": (
        "Ranking the rows by what is at stake would cost about {saved:percent} less on new data, under the same requirements. Add --rank-by expected_cost (rank_by='expected_cost').",
        "행마다 걸린 금액을 반영해 순위를 매기면 같은 조건에서 새 데이터의 비용이 약 {saved:percent} 줄어듭니다. --rank-by expected_cost (rank_by='expected_cost') 옵션을 더해 보세요.",
    ),
    "of.threshold_range": ("(Flags) ", "(양성 판정) "),
    "of.threshold_range.clinical": ("(To rule in) ", "(양성 판정) "),
    "of.review_threshold_range.clinical": ("(To rule out) ", "(음성 판정) "),
    "of.review_threshold_range": ("(Reviews) ", "(검토) "),
    "group.uncertified": (
        "The requirements cannot be guaranteed where {key:key}.",
        "{key:key} 그룹에서는 요구 조건을 보장할 수 없습니다.",
    ),
    "group.unmet": (
        "The requirements cannot be met where {key:key}.",
        "{key:key} 그룹에서는 요구 조건을 만족할 수 없습니다.",
    ),
    "idle.flags": (
        "Nothing is flagged there.",
        "이 그룹에서는 어떤 행도 양성으로 판정하지 않습니다.",
    ),
    "idle.passes": (
        "Nothing is passed there without a review.",
        "이 그룹에서는 검토 없이 음성으로 판정하는 행이 없습니다.",
    ),
    "idle.both": ("Every row there is reviewed.", "이 그룹의 행은 모두 검토합니다."),
    "group.best": (
        "The best that it allows is {requirements:requirements}.",
        "가능한 최선은 {requirements:requirements}입니다.",
    ),
    "group.more": (
        "The same goes for {groups:count} more groups, which --json lists.",
        "그 밖의 {groups:count}개 그룹도 마찬가지이며, --json으로 모두 볼 수 있습니다.",
    ),
    "gain": ("What the groups gain on new data", "그룹별 임계값으로 새 데이터에서 얻는 것"),
    "one_threshold": ("Pooled rule", "전체 공통 규칙"),
    "by_group": ("By group", "그룹별 규칙"),
    "no_pooled": (
        "No one rule for all groups meets the requirements, so there is none to compare with.",
        "모든 그룹에 공통인 규칙으로는 요구 조건을 만족할 수 없어 비교할 대상이 없습니다.",
    ),
    "no_gain": (
        "The groups are not expected to do better than the pooled rule. Keep them only if you need the requirements guaranteed in each.",
        "그룹별 규칙이 전체 공통 규칙보다 나을 것으로 보이지 않습니다. 그룹마다 요구 조건을 보장해야 할 때만 쓰세요.",
    ),
    "missed_in": (
        "{key:key} ({name:metric} {value:figure})",
        "{key:key}({name:metric} {value:figure})",
    ),
    "missed_by_one": (
        "The pooled rule meets the requirements only over all rows. On these rows it misses them in {missed:listing}.",
        "전체 공통 규칙은 모든 행을 합쳤을 때만 요구 조건을 만족합니다. 이 데이터에서 조건에 못 미치는 그룹: {missed:listing}.",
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
