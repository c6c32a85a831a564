"""Notes under a table of thresholds."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "rule": (
        "A row is flagged when score {comparison} threshold.",
        "점수 {comparison} 임계값이면 양성으로 판정합니다.",
    ),
    "rule.clinical": (
        "The index test is positive when score {comparison} threshold.",
        "점수 {comparison} 임계값이면 검사 양성으로 판정합니다.",
    ),
    "title": ("Metrics by threshold", "임계값에 따른 지표"),
    "thinned": (
        "These are {shown} of {rows:count} thresholds; --csv, --json and .to_frame() have them all.",
        "임계값 {rows:count}개 중 {shown}개입니다. 전체는 --csv, --json, .to_frame()으로 볼 수 있습니다.",
    ),
    "coarse": (
        "Each row is exact, but with this many rows not every distinct score is listed.",
        "각 행의 값은 정확하지만, 데이터가 커서 모든 점수를 나열하지는 않았습니다.",
    ),
}
SWEEP = Phrasebook(_PHRASES)
