"""The gate for continuous integration."""

PHRASES = {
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
    "what_next": (
        "A check is inconclusive when its bounds straddle the requirement or its metric is undefined. Add labelled rows, or judge the values with --no-guarantee.",
        "신뢰 한계가 기준의 양쪽에 걸치거나 지표가 정의되지 않으면 판단할 수 없습니다. 데이터를 늘리거나 --no-guarantee로 값만 판정하세요.",
    ),
    "of_rule": ("The rule's requirements on these rows", "이 데이터에서 확인한 규칙의 요구 조건"),
    "model": ("The model flags {condition}.", "모델의 양성 조건: {condition}."),
    "baseline": ("The baseline flags {condition}.", "기준 모델의 양성 조건: {condition}."),
    "at_prevalence": (
        "Values are for a prevalence of {prevalence:percent}.",
        "값은 양성 비율 {prevalence:percent} 기준입니다.",
    ),
}
