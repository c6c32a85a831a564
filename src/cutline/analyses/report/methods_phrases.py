"""The report's paragraph on methods. Its Korean is in the plain style of a paper."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "file": (
        "Predictions were evaluated on {rows:count} cases from {name}.",
        "{name}의 사례 {rows:count}건으로 예측 성능을 평가했다.",
    ),
    "rows": (
        "Predictions were evaluated on {rows:count} cases.",
        "사례 {rows:count}건으로 예측 성능을 평가했다.",
    ),
    "file.clinical": (
        "Diagnostic accuracy was estimated on {rows:count} cases from {name}.",
        "{name}의 사례 {rows:count}건으로 진단 정확도를 추정했다.",
    ),
    "rows.clinical": (
        "Diagnostic accuracy was estimated on {rows:count} cases.",
        "사례 {rows:count}건으로 진단 정확도를 추정했다.",
    ),
    "label.clinical": (
        'The reference standard was taken from the column "{column}".',
        '참조 표준은 "{column}" 열의 값으로 했다.',
    ),
    "positive.clinical": (
        'By the reference standard, {positives:count} ({share:share}) were positive ("{positive}").',
        '참조 표준 양성("{positive}")은 {positives:count}건({share:share})이었다.',
    ),
    "threshold.clinical": (
        "The index test was positive when {conditions}.",
        "검사 양성의 기준은 다음과 같다: {conditions}.",
    ),
    "as_given.clinical": (
        "The results of the index test were taken as given.",
        "주어진 검사 결과를 그대로 사용했다.",
    ),
    "prevalence.clinical": (
        "Predictive values and accuracy were calculated for a prevalence of {prevalence:percent}, which was taken as known.",
        "예측도와 정확도는 유병률을 {prevalence:percent}로 가정하여 계산했다.",
    ),
    "positive.counts.clinical": (
        "By the reference standard, {positives:count} ({share:share}) were positive.",
        "참조 표준 양성은 {positives:count}건({share:share})이었다.",
    ),
    "positive.counts": (
        "Of these, {positives:count} ({share:percent}) were positive.",
        "이 중 양성은 {positives:count}건({share:percent})이다.",
    ),
    "four_counts": (
        "The data were the four counts of a two-by-two table.",
        "자료는 2x2 분할표의 네 빈도였다.",
    ),
    "dropped": (
        "Cases with a missing value (n = {dropped:count}) had been excluded.",
        "결측값이 있는 {dropped:count}건은 미리 제외했다.",
    ),
    "label": (
        'The true class was taken from the column "{column}".',
        '실제 클래스는 "{column}" 열의 값으로 했다.',
    ),
    "partly_labelled": (
        "Of all cases, {labelled:count} had a label. Labels were assumed to be missing at random given {basis}. Labelled cases were weighted to stand for all by post-stratification, and intervals allowed for both phases of sampling.",
        "전체 사례 중 {labelled:count}건에 레이블이 있었다. 레이블 유무는 {basis}에만 의존한다고(임의 결측) 가정했다. 레이블이 있는 사례가 전체를 대표하도록 사후 층화로 가중했고, 신뢰구간에는 두 단계의 표본 추출을 모두 반영했다.",
    ),
    "unlabelled_range": (
        "Nothing was assumed of {rows:count} cases that lay where no case had a label, and figures that depend on them are given as worst-case bounds.",
        "레이블이 전혀 없는 구간에 속한 {rows:count}건에 대해서는 아무것도 가정하지 않았고, 이에 따라 달라지는 수치는 최악의 경우의 범위로 제시했다.",
    ),
    "positive.labelled": (
        'The positive class was "{positive}" (n = {positives:count} among the labelled cases).',
        '양성 클래스는 "{positive}"(레이블이 있는 사례 중 {positives:count}건)이다.',
    ),
    "positive": (
        'The positive class was "{positive}" (n = {positives:count}, {share:percent}).',
        '양성 클래스는 "{positive}"({positives:count}건, {share:percent})이다.',
    ),
    "classes": (
        "There were {size:count} classes: {classes:listing}.",
        "클래스는 모두 {size:count}개({classes:listing})이다.",
    ),
    "labels": (
        "Each row could have any of {size:count} labels: {labels:listing}. A macro average counts the labels equally, a weighted one by their positives, and a micro average pools their decisions.",
        "각 행에는 레이블 {size:count}개({labels:listing}) 중 여러 개가 붙을 수 있다. 매크로 평균은 레이블마다 같은 비중을, 가중 평균은 양성 수에 비례한 비중을 두었고, 마이크로 평균은 모든 레이블의 판정을 합쳐 구했다.",
    ),
    "labels.one_threshold": (
        "A label was predicted where its score was {comparison} {threshold:exact}.",
        "점수 {comparison} {threshold:exact} 조건을 만족하는 레이블을 양성으로 판정했다.",
    ),
    "labels.own_thresholds": (
        "A label was predicted where its score was {comparison} that label's threshold.",
        "점수 {comparison} 레이블별 임계값 조건을 만족하는 레이블을 양성으로 판정했다.",
    ),
    "averages": (
        "Each class was scored against the rest; a macro average counts the classes equally, and a weighted one by their size.",
        "클래스별 지표는 각 클래스를 나머지 전체와 대비하여 구했으며, 매크로 평균은 클래스마다 같은 비중을, 가중 평균은 클래스 크기에 비례한 비중을 두었다.",
    ),
    "column": (
        ' (column "{name}")',
        '("{name}" 열)',
    ),
    "weight": (
        "Cases carried sampling weights{column}.",
        "사례마다 표본 가중치{column}를 적용했다.",
    ),
    "count": (
        "Each row stood for a number of identical cases{column}.",
        "각 행은 빈도{column}만큼의 동일한 사례를 나타낸다.",
    ),
    "prevalence": (
        "The classes were reweighted to a prevalence of {prevalence:percent}.",
        "양성 비율이 {prevalence:percent}가 되도록 클래스 가중치를 조정했다.",
    ),
    "costs": (
        "In the mean cost, {costs:listing}.",
        "평균 비용은 다음 기준으로 계산했다: {costs:listing}.",
    ),
    "cost": (
        "{outcome} cost {amount:amount}",
        "{outcome} 1건당 비용 {amount:amount}",
    ),
    "gain": (
        "{outcome} gained {amount:amount}",
        "{outcome} 1건당 이익 {amount:amount}",
    ),
    "cost.by_row": (
        "{outcome} cost an amount given for each case{column}",
        "{outcome} 비용은 사례별 금액{column}",
    ),
    "tp": (
        "a true positive",
        "진양성",
    ),
    "fp": (
        "a false positive",
        "위양성",
    ),
    "fn": (
        "a false negative",
        "위음성",
    ),
    "tn": (
        "a true negative",
        "진음성",
    ),
    "threshold": (
        "A case was called positive when {conditions}.",
        "양성 판정 기준은 다음과 같다: {conditions}.",
    ),
    "cutpoints": (
        "The models called a case positive at these cutpoints: {conditions}.",
        "모델별 양성 판정 기준은 다음과 같다: {conditions}.",
    ),
    "threshold.all": (
        'At the threshold for "{name}", every finite score was called positive.',
        '"{name}"의 임계값에서는 유한한 점수를 모두 양성으로 판정했다.',
    ),
    "threshold.none": (
        'At the threshold for "{name}", no finite score was called positive.',
        '"{name}"의 임계값에서는 유한한 점수를 하나도 양성으로 판정하지 않았다.',
    ),
    "no_threshold": (
        "No threshold was set in advance for {names}, so any counts are at one picked on the same data, and are optimistic.",
        "{names}의 임계값은 미리 정하지 않았으며, 건수는 같은 데이터에서 고른 임계값 기준이므로 낙관적이다.",
    ),
    "as_given": (
        "The predicted classes were taken as given.",
        "주어진 예측 클래스를 그대로 사용했다.",
    ),
    "highest": (
        "The prediction was the class with the highest score.",
        "점수가 가장 높은 클래스를 예측으로 삼았다.",
    ),
    "fixed": (
        "The threshold was treated as fixed, not as estimated from these data.",
        "임계값은 이 데이터에서 추정한 값이 아닌 고정된 값으로 취급했다.",
    ),
    "all_fixed": (
        "The cutpoints were treated as fixed, not as estimated from these data, and were not matched between the models.",
        "각 임계값은 이 데이터에서 추정한 값이 아닌 고정된 값으로 취급했으며, 모델 간에 맞추지 않았다.",
    ),
    "rule": (
        "The threshold was that of a decision rule saved before this analysis.",
        "임계값은 이 분석에 앞서 저장해 둔 판정 규칙의 값을 사용했다.",
    ),
    "review_cost": (
        "Each review cost {cost:amount}, whatever it found.",
        "검토는 결과와 상관없이 건당 {cost:amount}의 비용이 드는 것으로 했다.",
    ),
    "where": (
        "Only rows where {conditions:listing} were analysed.",
        "조건({conditions:listing})을 만족하는 행만 분석했다.",
    ),
    "rule.saving": (
        "Cases were ranked by the expected saving from calling them positive, {formula}.",
        "각 사례는 양성으로 판정할 때의 기대 절감액({formula})으로 순위를 매겼다.",
    ),
    "rule.groups": (
        'Thresholds were set separately for {groups:count} values of "{per}", and any other value took those chosen on all cases together.',
        '"{per}"의 값 {groups:count}개에는 임계값을 따로 정했고, 그 밖의 값에는 전체 사례에서 고른 임계값을 적용했다.',
    ),
    "rule.zone": (
        "Cases were called positive when {flagged}, left undecided when {reviewed}, and called negative otherwise.",
        "{flagged}이면 양성으로, {reviewed}이면 판정 보류로, 그 밖에는 음성으로 분류했다.",
    ),
    "rule.quoted": ("The decision rule was as follows. {rule}", "판정 규칙은 다음과 같다. {rule}"),
    "rule.reviewed": (
        "An undecided case was counted as correctly classified on review, except in predictive values and likelihood ratios, which are those of the decided cases.",
        "판정을 보류한 사례는 검토를 거쳐 맞게 분류된 것으로 보았으며, 예측도와 우도비는 규칙이 판정한 사례만으로 계산했다.",
    ),
    "rule.risk.zone": (
        "The chance of error was divided equally among the requirements that could fail in different ways (Bonferroni).",
        "오류 확률은 서로 다른 방식으로 어긋날 수 있는 조건들에 균등하게 나누었다(본페로니 보정).",
    ),
    "rule.risk.groups": (
        "Requirements other than a shared budget were tested in each group with thresholds of its own, with the chance of error divided equally among them (Bonferroni).",
        "공동 한도를 뺀 조건은 임계값을 따로 정한 그룹마다 검정했으며, 오류 확률은 그룹들에 균등하게 나누었다(본페로니 보정).",
    ),
    "rule.capacity": (
        "The workload was held to {capacity:count} cases a period by an upper tolerance bound from {periods:count} periods.",
        "처리량은 {periods:count}개 기간에서 구한 상측 허용 한계가 기간당 {capacity:count}건을 넘지 않도록 했다.",
    ),
    "rule.capacity.observed": (
        "The workload was held to {capacity:count} cases in each of the {periods:count} observed periods.",
        "처리량은 관측한 {periods:count}개 기간 모두에서 {capacity:count}건을 넘지 않도록 했다.",
    ),
    "optimism.each": (
        "The optimism of this choice was estimated by repeating it for each threshold in bootstrap resamples, and was subtracted from the figures expected on new data.",
        "선택에 따른 낙관 편향은 부트스트랩 재표본에서 임계값마다 선택을 반복하여 추정했고, 새 데이터 예상치에서 이를 뺐다.",
    ),
    "maximize": (
        "The threshold was chosen on these data to maximise {metric:metric}.",
        "임계값은 이 데이터에서 {metric:metric+이} 최대가 되도록 선택했다.",
    ),
    "minimize": (
        "The threshold was chosen on these data to minimise {metric:metric}.",
        "임계값은 이 데이터에서 {metric:metric+이} 최소가 되도록 선택했다.",
    ),
    "goal.break_even": (
        "The threshold was chosen on these data at the point where precision meets recall.",
        "임계값은 이 데이터에서 정밀도와 재현율이 만나는 지점으로 선택했다.",
    ),
    "goal.break_even.clinical": (
        "The threshold was chosen on these data where the positive predictive value meets sensitivity.",
        "임계값은 이 데이터에서 양성 예측도와 민감도가 만나는 지점으로 선택했다.",
    ),
    "goal.top_left": (
        "The threshold was chosen on these data at the point closest to the ROC curve's top-left corner.",
        "임계값은 이 데이터에서 ROC 곡선의 왼쪽 위 꼭짓점에 가장 가까운 지점으로 선택했다.",
    ),
    "required": (
        "Only thresholds that met {requirements} in these data were eligible, with no test for new data.",
        "이 데이터에서 조건({requirements})을 충족하는 임계값만 후보로 삼았으며, 새 데이터에 대한 검정은 하지 않았다.",
    ),
    "guaranteed": (
        "Only thresholds shown to meet {requirements} in the population were eligible, by exact one-sided tests that hold at {confidence:percent} confidence over all thresholds together.",
        "모집단에서 조건({requirements})을 충족함이 정확 단측 검정으로 확인된 임계값만 후보로 삼았으며, 신뢰수준은 모든 임계값에 걸쳐 {confidence:percent}로 유지했다.",
    ),
    "roughly": (
        "Only thresholds shown to meet {requirements} in the population were eligible, by one-sided tests that hold at approximately {confidence:percent} confidence over all thresholds together.",
        "모집단에서 조건({requirements})을 충족함이 단측 검정으로 확인된 임계값만 후보로 삼았으며, 신뢰수준은 모든 임계값에 걸쳐 근사적으로 {confidence:percent}로 유지했다.",
    ),
    "optimism": (
        "The optimism of this choice was estimated by repeating it in {resamples:count} bootstrap resamples, and was subtracted from the figures expected on new data.",
        "선택에 따른 낙관 편향은 부트스트랩 재표본 {resamples:count}개에서 선택을 반복하여 추정했고, 새 데이터 예상치에서 이를 뺐다.",
    ),
    "matched.first": (
        'The cutpoint of "{first}" was fixed, and each other model\'s was set on these data to match its {metric:metric} of {level:brief}.',
        '"{first}" 모델의 임계값은 고정하고, 나머지 모델의 임계값은 {metric:metric+이} 이 모델({level:brief})에 맞도록 이 데이터에서 정했다.',
    ),
    "matched.at_least": (
        "Each cutpoint was set on these data where {metric:metric} just reached {level:exact}.",
        "각 임계값은 이 데이터에서 {metric:metric+이} {level:exact} 이상이 되는 경계로 정했다.",
    ),
    "matched.at_most": (
        "Each cutpoint was set on these data where {metric:metric} stayed just within {level:exact}.",
        "각 임계값은 이 데이터에서 {metric:metric+이} {level:exact} 이하가 되는 경계로 정했다.",
    ),
    "intervals": (
        "Two-sided {confidence:percent} confidence intervals used {ways}.",
        "양측 {confidence:percent} 신뢰구간은 다음 방법으로 구했다: {ways}.",
    ),
    "repeats": (
        "Each case was predicted up to {repeats} times, and its predictions were not taken as independent.",
        "각 사례는 최대 {repeats}번 예측되었으며, 같은 사례의 예측은 독립으로 간주하지 않았다.",
    ),
    "cluster": (
        "They allowed for correlation within clusters{column}.",
        "신뢰구간에는 그룹{column} 내 상관을 반영했다.",
    ),
    "time": (
        "They allowed for correlation over time{column}, by the method of batch means.",
        "신뢰구간에는 시간{column}에 따른 상관을 배치 평균법으로 반영했다.",
    ),
    "strata": (
        "They allowed for sampling within strata{column}.",
        "신뢰구간에는 층화 추출{column}을 반영했다.",
    ),
    "paired": (
        "The models were compared on the same cases by two-sided tests at the {level:percent} level, with {metric:metric} as the primary metric.",
        "모델은 같은 사례에서 유의수준 {level:percent}의 양측 검정으로 비교했으며, 주 평가 지표는 {metric:metric}이다.",
    ),
    "tests": (
        "Differences were tested with {ways}.",
        "차이는 다음 방법으로 검정했다: {ways}.",
    ),
    "test.paired delong": (
        "DeLong's paired test",
        "들롱의 대응 검정",
    ),
    "test.paired jackknife": (
        "a z-test on the paired jackknife variance",
        "대응 잭나이프 분산을 이용한 z 검정",
    ),
    "test.mcnemar": (
        "McNemar's exact test (with a paired Bayesian bootstrap interval)",
        "맥니마 정확 검정(신뢰구간은 대응 베이지안 부트스트랩)",
    ),
    "test.paired resampling": (
        "a paired Bayesian bootstrap",
        "대응 베이지안 부트스트랩",
    ),
    "test.paired rematching": (
        "a paired Bayesian bootstrap that matched the cutpoints again in each of {draws:count} draws",
        "매번 임계값을 다시 맞추는 대응 베이지안 부트스트랩({draws:count}회)",
    ),
    "test.newcombe": (
        "Newcombe's square-and-add of the two models' intervals",
        "두 모델의 신뢰구간을 결합하는 뉴컴 방법",
    ),
    "bootstrap_p": (
        "Bootstrap p-values were derived from the intervals by the normal approximation.",
        "부트스트랩의 p값은 신뢰구간으로부터 정규 근사로 구했다.",
    ),
    "holm": (
        "For each metric, p-values were adjusted over the pairs of models by Holm's method.",
        "p값은 지표마다 모든 모델 쌍에 대해 홀름 방법으로 보정했다.",
    ),
    "calibration": (
        "Calibration was assessed by the slope and intercept of a logistic regression of the outcome on the logit of the score, with sandwich standard errors; by the ratio of observed to expected events; and by a restricted cubic spline of that logit with up to four knots, summarised by the integrated calibration index (ICI), E50 and E90.",
        "확률 보정 상태는 점수의 로짓에 대한 로지스틱 회귀의 기울기와 절편(샌드위치 표준오차), 관측 대 기대 비, 그리고 매듭이 최대 네 개인 제한 삼차 스플라인 곡선의 통합 보정 지수(ICI), E50, E90으로 평가했다.",
    ),
    "slices": (
        "Results were also broken down by {columns:listing}.",
        "결과는 {columns:listing} 기준으로도 나누어 살펴보았다.",
    ),
    "slices.gaps": (
        "The interval of the largest gap between subgroups used Newcombe's square-and-add, with a Bonferroni correction over all pairs of them.",
        "하위 집단 간 최대 격차의 신뢰구간은 뉴컴 방법으로 구했으며, 모든 집단 쌍에 대해 본페로니 보정을 했다.",
    ),
    "slices.auc": (
        "The AUCs of two subgroups were compared by DeLong's unpaired test.",
        "두 하위 집단의 AUC는 독립 표본 들롱 검정으로 비교했다.",
    ),
    "engine": (
        "The curves and the best thresholds use a few thousand exact operating points, not every distinct score.",
        "곡선과 최적 임계값에는 모든 점수 대신 정확히 계산한 수천 개의 임계값을 사용했다.",
    ),
}
METHODS = Phrasebook(_PHRASES)
