"""The gate for continuous integration."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "verdict.passed": (
        "PASSED: {passed:count} of {all:count} checks passed.",
        "통과: 검사 {all:count}개 중 {passed:count}개를 통과했습니다.",
    ),
    "verdict.failed": (
        "FAILED: {failed:count} of {all:count} checks failed.",
        "실패: 검사 {all:count}개 중 {failed:count}개가 실패했습니다.",
    ),
    "verdict.inconclusive": (
        "INCONCLUSIVE: this data cannot settle {inconclusive:count} of {all:count} checks.",
        "판단 불가: 검사 {all:count}개 중 {inconclusive:count}개는 이 데이터로 판단할 수 없습니다.",
    ),
    "passed": ("pass", "통과"),
    "failed": ("FAIL", "실패"),
    "inconclusive": ("inconclusive", "판단 불가"),
    "result": ("Result", "결과"),
    "requirement": ("Requirement", "요구 조건"),
    "where": ("Where", "대상"),
    "overall": ("all rows", "전체"),
    "bounds": ("Bounds", "신뢰 한계"),
    "cut": (
        "The first {shown} are shown, failures first; --json has them all.",
        "실패한 것부터 {shown}개만 표시합니다. 전체는 --json으로 볼 수 있습니다.",
    ),
    "by_bounds": (
        "Each bound is one-sided, at {confidence:percent} confidence.",
        "각 신뢰 한계는 단측 {confidence:percent}입니다.",
    ),
    "by_value": (
        "The values on these rows were judged, with no guarantee for new data.",
        "이 데이터의 값으로만 판정했으며 새 데이터에서는 보장되지 않습니다.",
    ),
    "why_inconclusive": (
        "A check is inconclusive when its bounds straddle the requirement or its metric is undefined.",
        "신뢰 한계가 기준의 양쪽에 걸치거나 지표가 정의되지 않으면 판단할 수 없습니다.",
    ),
    "what_next": (
        "Add labelled rows, or judge the values with --no-guarantee.",
        "데이터를 늘리거나 --no-guarantee로 값만 판정하세요.",
    ),
    "try_audit": (
        "With scores for unlabelled rows, cutline audit picks those whose labels would best settle it.",
        "레이블 없는 행의 점수가 있다면 cutline audit 명령이 판정에 가장 도움이 될 행을 골라 줍니다.",
    ),
    "of_rule": ("The rule's requirements on these rows", "이 데이터에서 확인한 규칙의 요구 조건"),
    "model": ("The model flags {condition}.", "모델의 양성 조건: {condition}."),
    "model.clinical": (
        "The index test is positive when {condition}.",
        "검사 양성의 기준: {condition}.",
    ),
    "baseline": ("The baseline flags {condition}.", "기준 모델의 양성 조건: {condition}."),
    "cost": ("Its mean cost for each row is {cost}.", "행당 평균 비용은 {cost}입니다."),
    "gain": ("It gains a mean of {cost} for each row.", "행당 평균 {cost}의 이익이 납니다."),
    "model.all": (
        "The model flags every finite score.",
        "모델은 유한한 점수를 모두 양성으로 판정합니다.",
    ),
    "model.none": (
        "The model flags no finite score.",
        "모델은 유한한 점수를 하나도 양성으로 판정하지 않습니다.",
    ),
    "baseline.all": (
        "The baseline flags every finite score.",
        "기준 모델은 유한한 점수를 모두 양성으로 판정합니다.",
    ),
    "baseline.none": (
        "The baseline flags no finite score.",
        "기준 모델은 유한한 점수를 하나도 양성으로 판정하지 않습니다.",
    ),
    "at_prevalence": (
        "Values are for a prevalence of {prevalence:percent}.",
        "값은 양성 비율 {prevalence:percent} 기준입니다.",
    ),
    "by_shared_bounds": (
        "Each bound is one-sided, at {each:percent} confidence, so that all {all:count} results hold together at {confidence:percent}.",
        "각 신뢰 한계는 단측 {each:percent}이며, 검사 {all:count}개의 결과가 함께 {confidence:percent} 신뢰수준에서 성립합니다.",
    ),
    "dropped_could_overturn": (
        "The rows left out are not like the rest, and could overturn a result. Fill in their missing values: more rows like the kept ones would not help.",
        "제외한 행은 나머지와 달라 결과를 뒤집을 수 있습니다. 그 결측값을 채우세요. 남은 행과 비슷한 행을 더 모아도 소용이 없습니다.",
    ),
    "chosen_here": (
        "The threshold was chosen on these rows, so the bounds are widened to hold at any threshold. Check it on new rows, or make this a requirement of choose.",
        "임계값을 이 데이터에서 골랐으므로 어떤 임계값에서도 성립하도록 신뢰 한계를 넓혔습니다. 새 데이터로 확인하거나 choose의 요구 조건으로 지정하세요.",
    ),
    "needs_periods": (
        "The capacity can be tested only on rows from seven periods or more, named by time= (--time).",
        "처리 한도는 time= (--time) 옵션으로 지정한 기간이 7개 이상인 데이터에서만 검사할 수 있습니다.",
    ),
    "peak_load": (
        "peak_load tests the capacity. It is the load that only one period in twenty exceeds, at 95% confidence, and likewise at other levels.",
        "붐비는 기간의 처리량은 처리 한도를 검사하는 값입니다. 신뢰수준이 95%이면 스무 기간 중 한 번만 넘는 처리량이며, 다른 수준에서도 마찬가지입니다.",
    ),
    "if_at_random": (
        "Where nothing shows them to differ from the rest, they are taken as missing at random.",
        "제외한 행이 나머지와 다르다는 증거가 없으면 무작위로 빠진 것으로 간주합니다.",
    ),
}
CHECK = Phrasebook(_PHRASES)
