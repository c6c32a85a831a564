"""An audit's outlook, result and report."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "outlook": (
        "Of {rows:count} rows, up to {budget:count} will be asked about, in at most {rounds:count} rounds.",
        "전체 {rows:count}행 중 최대 {budget:count}행의 레이블을 최대 {rounds:count}회에 나누어 요청합니다.",
    ),
    "outlook.one_round": (
        "Of {rows:count} rows, up to {budget:count} will be asked about, in one round.",
        "전체 {rows:count}행 중 최대 {budget:count}행의 레이블을 한 번에 요청합니다.",
    ),
    "limit.level": (
        "{requirement:requirement}: this many labels will probably show it where the true value is {level:brief} or better, and seldom where it is only just met.",
        "{requirement:requirement}: 실제 값이 {level:brief} 수준이거나 그보다 좋으면 이 레이블 수로 대개 입증할 수 있고, 기준을 겨우 넘는 정도이면 입증하기 어렵습니다.",
    ),
    "limit.cannot_pass": (
        "{requirement:requirement} can fail, but cannot pass: that takes {flawless:count} labels with no error, and only {labels:count} can go to it.",
        "{requirement:requirement}: 실패로 판정할 수는 있지만 통과로 판정할 수는 없습니다. 오류 없는 레이블이 {flawless:count}개 필요한데 {labels:count}개만 쓸 수 있습니다.",
    ),
    "limit.pass": (
        "{requirement:requirement}: positives may hide anywhere among the rows that a rule passes, so where they are rare, any valid method needs many labels. Even if none is found there:",
        "{requirement:requirement}: 규칙이 음성으로 넘기는 행 어디에나 양성이 숨어 있을 수 있어서, 양성이 드물면 어떤 타당한 방법으로도 레이블이 많이 듭니다. 그곳에서 양성이 하나도 나오지 않더라도 한계는 다음과 같습니다.",
    ),
    "limit.flag": (
        "{requirement:requirement}: even with no error among the labels, a rule can flag at most {share:rough_percent} of the rows.",
        "{requirement:requirement}: 레이블에서 오류가 하나도 나오지 않더라도 전체 행의 {share:rough_percent}까지만 양성으로 판정할 수 있습니다.",
    ),
    "limit.pass_test": (
        "{requirement:requirement}: positives may hide anywhere in the {share:rough_percent} of rows that the rule passes. So it can be shown only if the rule finds positives that make up {needed:rough_percent} of all rows or more.",
        "{requirement:requirement}: 규칙이 음성으로 넘기는 {share:rough_percent}의 행 어디에나 양성이 숨어 있을 수 있습니다. 규칙이 찾아낸 양성이 전체 행의 {needed:rough_percent} 이상일 때만 입증할 수 있습니다.",
    ),
    "limit.cannot_pass_test": (
        "{requirement:requirement} can fail, but cannot pass with this budget: positives may hide anywhere in the {share:rough_percent} of rows that the rule passes. To pass takes {labels:count} labels at the very least.",
        "{requirement:requirement}: 이 예산으로는 실패로 판정할 수는 있어도 통과로 판정할 수 없습니다. 규칙이 음성으로 넘기는 {share:rough_percent}의 행 어디에나 양성이 숨어 있을 수 있어서, 통과하려면 레이블이 적어도 {labels:count}개 필요합니다.",
    ),
    "limit.flag_test": (
        "{requirement:requirement}: negatives may hide anywhere in the {share:rough_percent} of rows that the rule flags. So it can be shown only if the rule passes negatives that make up {needed:rough_percent} of all rows or more.",
        "{requirement:requirement}: 규칙이 양성으로 판정하는 {share:rough_percent}의 행 어디에나 음성이 숨어 있을 수 있습니다. 규칙이 걸러 낸 음성이 전체 행의 {needed:rough_percent} 이상일 때만 입증할 수 있습니다.",
    ),
    "limit.cannot_flag_test": (
        "{requirement:requirement} can fail, but cannot pass with this budget: negatives may hide anywhere in the {share:rough_percent} of rows that the rule flags. To pass takes {labels:count} labels at the very least.",
        "{requirement:requirement}: 이 예산으로는 실패로 판정할 수는 있어도 통과로 판정할 수 없습니다. 규칙이 양성으로 판정하는 {share:rough_percent}의 행 어디에나 음성이 숨어 있을 수 있어서, 통과하려면 레이블이 적어도 {labels:count}개 필요합니다.",
    ),
    "limit.shared": (
        "Each of these supposes that it gets all the labels. Together, they can show less.",
        "각 항목은 레이블을 모두 그 조건에 쓴다고 가정한 것입니다. 여러 조건이 나누어 쓰면 입증할 수 있는 범위가 줄어듭니다.",
    ),
    "by_rate.rate": ("If positives are", "양성 비율"),
    "by_rate.passed": ("Most rows passed", "넘길 수 있는 최대 비율"),
    "by_rate.labels": ("Labels to pass every negative", "음성을 모두 넘기는 데 필요한 레이블"),
    "by_rate.given": ("{rate:percent}", "{rate:percent}"),
    "by_rate.suggested": ("{rate:percent} (the mean score)", "{rate:percent} (점수의 평균)"),
    "guaranteed": (
        "Guaranteed on new rows like the pool's, at {confidence:percent} confidence: {requirements:requirements}.",
        "풀과 같은 모집단의 새 데이터에서 {confidence:percent} 신뢰수준으로 보장합니다: {requirements:requirements}.",
    ),
    "guaranteed.approximately": (
        "Guaranteed on new rows like the pool's, at approximately {confidence:percent} confidence: {requirements:requirements}.",
        "풀과 같은 모집단의 새 데이터에서 약 {confidence:percent} 신뢰수준으로 보장합니다: {requirements:requirements}.",
    ),
    "verdict.passed": (
        "PASSED: {requirements:requirements}, on new rows like the pool's.",
        "통과: 풀과 같은 모집단의 새 데이터에서 다음이 성립합니다. {requirements:requirements}.",
    ),
    "verdict.failed": (
        "FAILED: a requirement does not hold on rows like the pool's.",
        "실패: 풀과 같은 모집단에서 성립하지 않는 요구 조건이 있습니다.",
    ),
    "verdict.inconclusive": (
        "INCONCLUSIVE: these labels cannot settle every requirement.",
        "판단 불가: 이 레이블로는 판단할 수 없는 요구 조건이 있습니다.",
    ),
    "true_rate": (
        'The true share of "{positive}" is {rate}, at {confidence:percent} confidence.',
        '양성 클래스("{positive}")의 실제 비율은 {confidence:percent} 신뢰수준에서 {rate}입니다.',
    ),
    "predicted_rate": (
        "The predictions put the share of positives at {rate}.",
        "예측값으로 본 양성 비율은 {rate}입니다.",
    ),
    "at_threshold": (
        "The other figures are for flagging {condition}.",
        "나머지 수치의 양성 조건: {condition}.",
    ),
    "spent": (
        "{labels_used:count} of {rows:count} rows were labelled, in {rounds:count} rounds, from a budget of {budget:count}.",
        "예산 {budget:count}개 안에서 {rounds:count}회에 걸쳐 전체 {rows:count}행 중 {labels_used:count}행에 레이블을 붙였습니다.",
    ),
    "spent.one_round": (
        "{labels_used:count} of {rows:count} rows were labelled, in one round, from a budget of {budget:count}.",
        "예산 {budget:count}개 안에서 한 번에 전체 {rows:count}행 중 {labels_used:count}행에 레이블을 붙였습니다.",
    ),
    "ending.enough": (
        "It stopped early, as more labels would hardly have made a better rule.",
        "레이블을 더 붙여도 규칙이 거의 나아지지 않아 일찍 끝냈습니다.",
    ),
    "ending.settled": (
        "It stopped early, as the verdict was already clear.",
        "판정이 이미 분명해서 일찍 끝냈습니다.",
    ),
    "tested.flagged": (
        "The test drew {labelled:count} flagged rows at random, and {right:count} were positive.",
        "검정에는 양성으로 판정되는 행 {labelled:count}개를 무작위로 뽑아 썼고, 그중 {right:count}개가 실제 양성이었습니다.",
    ),
    "tested.passed": (
        "The test drew {labelled:count} passed rows at random, and {right:count} were negative.",
        "검정에는 음성으로 판정되는 행 {labelled:count}개를 무작위로 뽑아 썼고, 그중 {right:count}개가 실제 음성이었습니다.",
    ),
    "by_bounds": (
        "Each bound is one-sided, at {each:percent} confidence, so that the verdict holds at {confidence:percent} over all rounds and requirements.",
        "각 신뢰 한계는 단측 {each:percent}이며, 모든 회차와 요구 조건을 통틀어 판정이 {confidence:percent} 신뢰수준에서 성립합니다.",
    ),
    "untested.per": (
        "This is for all rows together, and says nothing of each group in {per!r}. To audit one group, keep its rows with where= (--where).",
        "전체 행을 합친 결과이며 {per!r} 열의 그룹별 결과는 아닙니다. 한 그룹만 감사하려면 where= (--where) 옵션으로 그 행만 남기세요.",
    ),
    "untested.capacity": (
        "The rule's capacity was not tested. It needs no labels: cutline monitor tests it.",
        "규칙의 처리 한도는 검사하지 않았습니다. 레이블 없이 cutline monitor 명령으로 검사할 수 있습니다.",
    ),
    "inconclusive_next": (
        "Four times the labels would about halve the distance between the bounds. Each new audit spends the risk again, so give the next one a budget that can settle it.",
        "레이블을 4배로 늘리면 신뢰 한계의 폭이 절반쯤으로 줄어듭니다. 감사를 새로 할 때마다 잘못 판정할 위험이 더해지므로, 다음에는 결론을 낼 만큼 예산을 잡으세요.",
    ),
    "unsure": (
        "Unsure labels ({unsure:count}) were counted against each claim.",
        "불확실한 레이블 {unsure:count}개는 각 판정에 불리한 쪽으로 계산했습니다.",
    ),
    "unsure.in_intervals": (
        "The intervals hold whatever the unsure labels ({unsure:count}) truly are.",
        "구간은 불확실한 레이블 {unsure:count}개의 실제 값이 무엇이든 성립합니다.",
    ),
    "estimates": ("Estimates for the pool's population", "풀의 모집단에 대한 추정값"),
    "only_bounds": (
        "A figure with no value depends on scores where few labels or none were spent, so only its bounds are given.",
        "값이 없는 수치는 레이블이 거의 없는 점수 구간에 따라 달라져서 범위만 표시합니다.",
    ),
    "vague": (
        "Go by the interval, not the value, for: {names:metric_names}. Few labels bear on it.",
        "다음 수치는 근거가 되는 레이블이 적으므로 값보다 구간을 보세요: {names:metric_names}.",
    ),
    "inconclusive.by_rows": (
        "What is left open needs no labels. Only a larger pool could settle it.",
        "판단하지 못한 조건에는 레이블이 필요 없습니다. 풀이 더 커야 판단할 수 있습니다.",
    ),
    "chosen_here": (
        "The same labels chose the threshold, so these estimates may flatter it a little. The guarantee allows for that. Its test is one-sided, so a two-sided interval may reach past the guaranteed level.",
        "같은 레이블로 임계값을 골랐으므로 추정값이 조금 낙관적일 수 있습니다. 보장에는 이 점이 반영되어 있습니다. 보장은 단측 검정에 근거하므로 양측 구간은 보장한 수준을 조금 벗어날 수 있습니다.",
    ),
    "title": ("Audit", "감사 보고서"),
    "evidence": ("Evidence", "근거"),
    "labels": ("The labels", "레이블"),
    "column.round": ("Round", "회차"),
    "column.labels": ("Labels", "레이블 수"),
    "column.positives": ("Positive", "양성"),
    "column.unsure": ("Unsure", "불확실"),
    "chart.title": ("Where the labels went", "레이블 분포"),
    "chart.x": ("Share of the pool, from the most positive score", "양성 쪽 점수부터 센 풀의 비율"),
    "chart.y": ("Share", "비율"),
    "chart.rate": ("Positive, of the labels there", "그 위치의 레이블 중 양성"),
    "chart.labels": ("Labels up to there", "그 위치까지의 누적 레이블"),
    "chart.flag": ("Flagged: {rows}", "양성 판정: {rows}"),
    "chart.review": ("Flagged or reviewed: {rows}", "양성 판정 또는 검토: {rows}"),
    "chart.caption": (
        "Each dot is a group of labelled rows with neighbouring scores, with its {confidence:percent} interval. Labels are densest where the dashed line is steepest.",
        "점 하나는 점수가 비슷한 레이블 행의 묶음이고, 세로선은 {confidence:percent} 구간입니다. 점선이 가파른 곳일수록 레이블이 많습니다.",
    ),
    "methods.walk": (
        "A small pilot sample, which entered no test, set where a fixed sequence of tests along the thresholds began. Each later round drew rows at random from the part of the pool that the rule might decide. Each threshold had an exact binomial test, in which the rounds were joined by the conditional error principle, so that sizing a round on earlier labels spent no risk.",
        "어떤 검정에도 쓰지 않은 소규모 예비 표본으로, 임계값을 따라가는 고정 순서 검정의 시작점을 정했습니다. 이후 회차마다 규칙이 판정할 만한 범위에서 행을 무작위로 뽑았습니다. 임계값마다 정확 이항 검정을 했고, 조건부 오류 원리로 회차를 결합했으므로 앞선 레이블을 보고 회차의 크기를 정해도 오류 확률은 늘지 않습니다.",
    ),
    "methods.random": (
        "The tested rows were a simple random sample of the pool. The threshold was chosen and tested once, by exact binomial tests.",
        "검정에 쓴 행은 풀에서 뽑은 단순 무작위 표본입니다. 임계값은 정확 이항 검정으로 한 번만 고르고 검정했습니다.",
    ),
    "methods.sample": (
        "Rows were drawn at random within ranges of scores, at rates that were fixed before any of their labels was seen. Any pilot sample that set those rates entered no test. The threshold was then chosen and tested once, on the weighted rows, allowing for one unseen error of the heaviest weight.",
        "점수 구간마다 행을 무작위로 뽑았고, 추출 비율은 그 행들의 레이블을 보기 전에 정했습니다. 비율을 정하는 데 쓴 예비 표본은 검정에 넣지 않았습니다. 그 뒤 가중치를 적용한 행에서, 가중치가 가장 큰 오류 하나를 놓쳤을 가능성까지 고려해 임계값을 한 번만 고르고 검정했습니다.",
    ),
    "methods.test": (
        "Rows were drawn at random within ranges of scores, at rates that the scores alone set. The requirements were tested after each round, allowing for one unseen error of the heaviest weight. The looks before the last shared a tenth of the risk.",
        "점수 구간마다 행을 무작위로 뽑았고, 추출 비율은 점수만으로 정했습니다. 회차마다 가중치가 가장 큰 오류 하나를 놓쳤을 가능성까지 고려해 요구 조건을 검정했습니다. 마지막 이전의 중간 검정들은 허용 오류 확률의 10분의 1을 나누어 썼습니다.",
    ),
    "methods.estimate": (
        "Rows were drawn at random within ranges of scores. Each round put more labels where those so far had varied most (Neyman allocation).",
        "점수 구간마다 행을 무작위로 뽑았습니다. 회차마다 그때까지 레이블의 변동이 컸던 구간에 레이블을 더 배정했습니다(네이만 배분).",
    ),
    "methods.estimates": (
        "Estimates weight each labelled row by the pool's rows that it stands for. All statements are about the population from which the pool is a random sample, and take the labels as true. The seed was {seed}.",
        "추정값은 레이블이 있는 행마다 그 행이 대표하는 풀의 행 수만큼 가중해 구했습니다. 모든 결과는 풀을 무작위 표본으로 삼는 모집단에 대한 것이며, 레이블이 정확하다고 가정합니다. 시드는 {seed}입니다.",
    ),
}
AUDIT = Phrasebook(_PHRASES)
