"""What cannot be done with a partly labelled table."""

from cutline.text.phrases import Phrasebook

PARTLY_ERRORS = Phrasebook(
    {
        "too_many_strata": (
            "The strata in {name!r} have more than {most:count} values, and each needs labels of its own. Give the groups that were labelled at one rate, not an identifier.",
            "{name!r} 열의 층이 {most:count}개를 넘는데, 층마다 레이블이 있어야 합니다. 식별자 대신, 같은 비율로 레이블을 붙인 그룹을 지정하세요.",
        ),
        "prevalence_with_gaps": (
            'Some ranges of scores have no label at all, so the classes\' totals are unknown and cannot be reweighted to a prevalence. Label some rows there, or pass prevalence="observed" (--prevalence observed).',
            '레이블이 전혀 없는 점수 구간이 있어서 클래스별 합계를 알 수 없고, 양성 비율에 맞춰 가중할 수도 없습니다. 그 구간의 일부 행에 레이블을 붙이거나 prevalence="observed" (--prevalence observed) 옵션을 쓰세요.',
        ),
        "sliced.classes": (
            "A partly labelled table of several classes cannot be sliced. Take one class against the rest with positive= (--positive), or one slice at a time with where= (--where).",
            "일부 행에만 레이블이 있는 다중 클래스 표는 슬라이스로 나눌 수 없습니다. positive= (--positive) 옵션으로 한 클래스만 평가하거나, where= (--where) 옵션으로 슬라이스를 하나씩 평가하세요.",
        ),
        "sliced.models": (
            "Several models cannot be sliced on a partly labelled table. Evaluate each model alone, or compare them in one slice at a time with where= (--where).",
            "일부 행에만 레이블이 있는 표에서는 여러 모델을 슬라이스로 나눌 수 없습니다. 모델을 하나씩 평가하거나, where= (--where) 옵션으로 슬라이스마다 따로 비교하세요.",
        ),
        "gaps.classes": (
            "A predicted class, a stratum or a range of scores has no label at all, so the figures over all classes are unknown. Label some rows there, or get bounds for one class against the rest with positive= (--positive).",
            "레이블이 전혀 없는 예측 클래스나 층, 점수 구간이 있어서 전체 클래스에 대한 수치를 알 수 없습니다. 그곳의 일부 행에 레이블을 붙이거나, positive= (--positive) 옵션으로 한 클래스의 범위를 구하세요.",
        ),
        "gaps.models": (
            "A stratum or a range of scores has no label at all, so the models' difference is unknown. Label some rows there, or evaluate each model alone for its bounds.",
            "레이블이 전혀 없는 층이나 점수 구간이 있어서 모델 간 차이를 알 수 없습니다. 그곳의 일부 행에 레이블을 붙이거나, 모델을 하나씩 평가해 범위를 구하세요.",
        ),
        "several_scores_decided": (
            "No one score explains which rows got a label. Name the groups that were labelled at one rate with strata= (--strata), or give the labelled rows alone with their weights.",
            "어느 행에 레이블이 붙었는지를 점수 하나로는 설명할 수 없습니다. 같은 비율로 레이블을 붙인 그룹을 strata= (--strata) 옵션으로 지정하거나, 레이블이 있는 행만 가중치와 함께 넣으세요.",
        ),
        "needs_every_range": (
            "{what:term} depends on rows in a range of scores that has no label at all. Label some rows there; a sweep gives what the other rows can show.",
            "{what:term}: 레이블이 전혀 없는 점수 구간의 행에 따라 달라져서 구할 수 없습니다. 그 구간의 일부 행에 레이블을 붙이세요. 나머지 행으로 알 수 있는 값은 sweep 명령으로 볼 수 있습니다.",
        ),
        "too_many_labelled": (
            "Over {most:count} rows have a label or a missing value, and those must be read into memory. Read all rows into memory, with a larger memory= (--memory) or from Spark with .toArrow(), or evaluate a random sample.",
            "레이블이나 결측값이 있는 행은 메모리로 읽어야 하는데 {most:count}행이 넘습니다. memory= (--memory) 값을 늘리거나 Spark에서는 .toArrow()로 모든 행을 메모리로 읽거나, 무작위 표본을 평가하세요.",
        ),
        "too_many_counts": (
            "Counting the unlabelled rows by score and slice gives over {most:count} groups. Slice by a column with fewer values, or read the rows into memory.",
            "레이블 없는 행을 점수와 슬라이스별로 세면 그룹이 {most:count}개를 넘습니다. 값의 종류가 더 적은 열로 나누거나, 행을 메모리로 읽으세요.",
        ),
        "groups_of_totals": (
            "The unlabelled rows come as each stratum's total, so a threshold for each group cannot be applied to them. Give each of them its own row and score.",
            "레이블 없는 행이 층별 합계로만 주어져서 그룹별 임계값을 적용할 수 없습니다. 레이블 없는 행도 행마다 점수와 함께 넣으세요.",
        ),
    }
)
