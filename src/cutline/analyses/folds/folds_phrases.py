"""The table of folds."""

from cutline.text.phrases import Phrasebook

FOLDS = Phrasebook(
    {
        "title": ("Over {count:count} folds", "폴드 {count:count}개의 요약"),
        "mean": ("Mean", "평균"),
        "sd": ("SD", "표준편차"),
        "min": ("Lowest", "최솟값"),
        "max": ("Highest", "최댓값"),
        "partial": (
            "In brackets: the folds in which the metric is defined. The others are left out.",
            "괄호 안은 지표가 정의되는 폴드의 수이며, 나머지 폴드는 제외했습니다.",
        ),
        "no_folds": (
            "There are no folds. Give their column as fold= (--fold). A slice has none of its own.",
            "폴드가 없습니다. 폴드 열을 fold=(--fold)로 지정하세요. 집단별 평가에는 폴드가 따로 없습니다.",
        ),
    }
)
