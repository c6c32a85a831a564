"""The table of slices."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "slices": ("Slices", "집단별 지표"),
    "slices_cut": (
        "These are the {shown} largest of {all:count}; --json has them all.",
        "전체 {all:count}개 중 큰 집단 {shown}개입니다. 전체는 --json으로 볼 수 있습니다.",
    ),
    "gap_in": ("Largest gap in", "최대 격차"),
    "gap": ("gap", "격차"),
    "highest": ("highest", "가장 높은 집단"),
    "lowest": ("lowest", "가장 낮은 집단"),
    "auc_difference": (
        "AUC of {a} minus {b}: {difference}, p {p} (DeLong, unpaired).",
        "AUC 차이({a} - {b}): {difference}, p {p} (독립 표본 DeLong 검정).",
    ),
}
SLICES = Phrasebook(_PHRASES)
