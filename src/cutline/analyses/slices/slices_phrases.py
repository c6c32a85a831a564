"""The table of slices."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "forest": ("Site by site", "기관별 성능"),
    "forest.two": ("Cohort by cohort", "코호트별 성능"),
    "forest.pooled": ("Pooled", "통합값"),
    "forest.new": ("A new site", "새 기관"),
    "forest.caption": (
        "The pooled value is that of a typical site. The last row is where a new site's true value will probably lie.",
        "통합값은 전형적인 기관의 값입니다. 마지막 줄은 새 기관의 참값이 놓일 것으로 예상되는 범위입니다.",
    ),
    "slices": ("Slices", "집단별 지표"),
    "by": ("By {columns:listing}", "{columns:listing} 기준"),
    "slices_cut": (
        "These are {shown:count} of {all:count} slices: those that are marked or named below, and then the largest. --json has them all.",
        "전체 {all:count}개 집단 중 {shown:count}개입니다. 표시가 붙었거나 아래에서 언급한 집단을 먼저 싣고 나머지는 큰 집단으로 채웠습니다. 전체는 --json으로 볼 수 있습니다.",
    ),
    "mark.worse": (
        "has a finding: worse than the other rows, by too much to be luck",
        "살펴볼 점에서 지적한 집단(우연으로 보기 어려울 만큼 나머지보다 나쁨)",
    ),
    "mark.worst": (
        "the worst figure among the slices large enough to count; it may be luck",
        "충분히 큰 집단 중 가장 나쁜 값(우연일 수 있음)",
    ),
    "mark.too_small": (
        "rests on fewer than {fewest} rows, once any weights and dependence are allowed for: too few to count as the worst or for a gap",
        "근거가 되는 행이 (가중치와 행 사이의 상관을 감안해) {fewest}개 미만이어서 가장 나쁜 값이나 격차를 따질 때 제외",
    ),
    "too_small": (
        "Too few labelled rows to count for the gap in {metric}: {names:listing}.",
        "{metric} 격차에서 제외한 집단(레이블이 있는 행이 적음): {names:listing}.",
    ),
    "no_gap": (
        "No gap in {metric} is given, as fewer than two slices are large enough to count.",
        "충분히 큰 집단이 둘 미만이어서 {metric} 격차는 구하지 않았습니다.",
    ),
    "slices.clinical": ("Subgroups", "하위 집단별 진단 정확도"),
    "gaps": ("The largest gaps between slices", "집단 사이의 최대 격차"),
    "gaps.clinical": ("The largest gaps between subgroups", "하위 집단 사이의 최대 격차"),
    "mark.worst.clinical": (
        "the worst figure among the subgroups large enough to count; it may be luck",
        "충분히 큰 집단 중 가장 나쁜 값(우연일 수 있음)",
    ),
    "no_gap.clinical": (
        "No gap in {metric} is given, as fewer than two subgroups are large enough to count.",
        "충분히 큰 집단이 둘 미만이어서 {metric} 격차는 구하지 않았습니다.",
    ),
    "gap_in": ("Largest gap in", "최대 격차"),
    "gap.clinical": ("Gap", "격차"),
    "highest.clinical": ("Highest", "가장 높은 집단"),
    "lowest.clinical": ("Lowest", "가장 낮은 집단"),
    "gap": ("gap", "격차"),
    "highest": ("highest", "가장 높은 집단"),
    "lowest": ("lowest", "가장 낮은 집단"),
    "auc_difference": (
        "AUC of {a} minus {b}: {difference}, p {p} (DeLong, unpaired).",
        "AUC 차이({a} - {b}): {difference}, p {p} (독립 표본 들롱 검정).",
    ),
}
SLICES = Phrasebook(_PHRASES)
