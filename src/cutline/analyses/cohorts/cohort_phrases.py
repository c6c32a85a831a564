"""Comparing cohorts and sites."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title.CohortComparison": ("Two cohorts", "두 코호트 비교"),
    "title.Heterogeneity": ("Heterogeneity across sites", "기관 간 이질성"),
    "unpaired": (
        "Unpaired: the rows of each cohort are taken to be independent of the others.",
        "비대응 비교: 코호트마다 행이 서로 독립이라고 봅니다.",
    ),
    "better": (
        '{metric} is better in "{winner}" than in "{loser}" ({a} - {b}: {difference}, p {p}).',
        '{metric} 기준으로 "{winner}" 코호트가 "{loser}" 코호트보다 낫습니다({a} - {b}: {difference}, p {p}).',
    ),
    "higher": (
        '{metric} is higher in "{winner}" than in "{loser}" ({a} - {b}: {difference}, p {p}).',
        '{metric} 값은 "{winner}" 코호트가 "{loser}" 코호트보다 높습니다({a} - {b}: {difference}, p {p}).',
    ),
    "tied": (
        "This data cannot tell the cohorts apart on {metric} ({a} - {b}: {difference}, p {p}).",
        "이 데이터로는 {metric} 기준으로 두 코호트의 우열을 가릴 수 없습니다({a} - {b}: {difference}, p {p}).",
    ),
    "non-inferior": (
        '"{b}" is non-inferior to "{a}" on {metric}, at a margin of {margin}.',
        '{metric} 기준으로 "{b}" 코호트는 "{a}" 코호트에 비해 비열등합니다(한계 {margin}).',
    ),
    "inferior": (
        '"{b}" is worse than "{a}" on {metric} by more than the margin of {margin}.',
        '{metric} 기준으로 "{b}" 코호트는 "{a}" 코호트보다 한계({margin})를 넘게 나쁩니다.',
    ),
    "inconclusive": (
        'Inconclusive: "{b}" may or may not be within {margin} of "{a}" on {metric}.',
        '판단 보류: {metric} 기준으로 "{b}" 코호트가 "{a}" 코호트의 한계({margin}) 안에 드는지 알 수 없습니다.',
    ),
    "too_close": (
        "It is a close call: a verdict rests on bounds that err on the safe side, which are {bounds}.",
        "판정의 경계에 가깝습니다. 판정에는 신뢰구간보다 보수적인 구간을 사용합니다: {bounds}.",
    ),
    "dropped": (
        "The rows left out for a missing value are not like the rest, and could overturn what the others show.",
        "결측값 때문에 제외한 행이 나머지와 달라, 남은 행이 보여 주는 결론을 뒤집을 수 있습니다.",
    ),
    "positive": ("positive class", "양성 클래스"),
    "at_prevalence": ("stated prevalence", "지정한 유병률"),
    "differences": (
        "Differences between separate rows: {a} - {b}",
        "서로 다른 행 사이의 차이: {a} - {b}",
    ),
    "delong_aside": (
        "DeLong's test gives p {p}. It disagrees with the interval, which is the more reliable in a small cohort.",
        "들롱 검정에서는 p {p}입니다. 신뢰구간과 결론이 다르며, 작은 코호트에서는 신뢰구간이 더 믿을 만합니다.",
    ),
    "df": ("df", "자유도"),
    "site": ("site", "기관"),
    "sites.differ": (
        "The {sites:count} sites differ beyond chance in {metrics:listing}.",
        "{sites:count}개 기관은 다음 지표에서 우연 이상으로 다릅니다: {metrics:listing}.",
    ),
    "sites.alike": (
        "This data cannot tell the {sites:count} sites apart in {metrics:listing}, which does not show that they are alike.",
        "이 데이터로는 {sites:count}개 기관의 차이를 확인할 수 없으며({metrics:listing}), 그렇다고 서로 같다는 뜻은 아닙니다.",
    ),
    "sites.dropped": (
        "There is no verdict: the rows left out for a missing value are not like the rest, and could make the sites differ or hide that they do.",
        "판단할 수 없습니다. 결측값 때문에 제외한 행이 나머지와 달라 기관 간 차이를 만들거나 가릴 수 있습니다.",
    ),
    "too_few_sites": (
        "There is no verdict: fewer than three sites have a figure that can be pooled.",
        "판단할 수 없습니다. 통합할 수 있는 값이 있는 기관이 세 곳 미만입니다.",
    ),
    "at_a_new_site": (
        "At a new site, expect the {metric:metric} to lie from {low} to {high} ({confidence:percent} prediction interval).",
        "새 기관에서 {metric:metric+은} {low}~{high} 사이일 것으로 예상됩니다({confidence:percent} 예측구간).",
    ),
    "pooled.note": (
        "The pooled value is a typical site's, with its {confidence:percent} interval. \u03c4 (tau) is the spread between sites, in log-odds for a bounded metric and in logarithms for a ratio.",
        "통합값은 전형적인 기관의 값과 {confidence:percent} 신뢰구간입니다. \u03c4(타우)는 기관 간 표준편차이며, 범위가 있는 지표는 로그 오즈, 비는 로그 척도입니다.",
    ),
    "sites_cut": (
        "These are the largest {shown} of {all:count} sites; the JSON has them all.",
        "전체 {all:count}개 기관 중 큰 {shown}개입니다. 전체는 JSON에 있습니다.",
    ),
    "conventional": (
        "By inverse variances, as most papers do",
        "역분산 가중 방식(일반적인 논문의 방법)",
    ),
    "conventional.note": (
        "REML with Knapp and Hartung's interval and Cochran's Q, as in R's metafor. With few or small sites its intervals cover too seldom.",
        "R의 metafor와 같은 제한 최대가능도, 크납-하퉁 구간, 코크런 Q 검정입니다. 기관이 적거나 작으면 구간이 참값을 자주 놓칩니다.",
    ),
    "conventional.absent": (
        "It has no row for {metrics:listing}, as not every site gives the variance that it needs.",
        "다음 지표는 필요한 분산을 구할 수 없는 기관이 있어 빠졌습니다: {metrics:listing}.",
    ),
    "methods.cohorts": (
        "The analysis covered {cohorts} independent cohorts of {fewest:count} to {most:count} cases ({rows:count} in all).",
        "서로 독립인 코호트 {cohorts}개(각 {fewest:count}~{most:count}건, 모두 {rows:count}건)를 분석했다.",
    ),
    "methods.cohort": ('Cohort "{name}": {sentences}', '"{name}" 코호트: {sentences}'),
    "methods.chosen": (
        "The cutpoint was chosen on the cases of {names:listing}, whose estimates are therefore optimistic.",
        "절단값을 선택한 코호트({names:listing})의 추정값은 낙관적이다.",
    ),
    "methods.unpaired": (
        "The cohorts were compared as independent samples. Intervals for differences combined each cohort's default interval by Newcombe's square-and-add method, and two-sided p-values were found by inverting them.",
        "코호트는 독립 표본으로 비교했다. 차이의 신뢰구간은 각 코호트의 구간을 뉴컴 방법으로 결합해 구했고, 양측 p값은 이 구간을 역산해 구했다.",
    ),
    "methods.delong": (
        "The p-value for the AUC is from DeLong's test for unpaired curves.",
        "AUC의 p값은 독립 표본 들롱 검정으로 구했다.",
    ),
    "methods.verdict": (
        "Conclusions on {metrics:listing} rest on {level:percent} bounds that combined conservative one-sided bounds (Clopper and Pearson's, for a proportion).",
        "주 평가 지표({metrics:listing})의 결론은 보수적인 단측 한계(비율은 클로퍼-피어슨)를 결합한 {level:percent} 한계에 근거했다.",
    ),
    "methods.margin": (
        'Non-inferiority of "{b}" to "{a}" in {metric:metric} was assessed at an absolute margin of {margin:exact}.',
        '"{a}" 코호트에 대한 "{b}" 코호트의 {metric:metric} 비열등성은 절대 한계 {margin:exact}에서 평가했다.',
    ),
    "methods.binomial-normal": (
        "A binomial-normal random-effects model on the logit scale, fitted by maximum likelihood, pooled {metrics:listing}; a figure that is not a plain proportion entered at its effective sample size.",
        "다음 지표는 로짓 척도의 이항-정규 임의효과 모형(최대가능도)으로 통합했고, 단순 비율이 아닌 값에는 유효 표본 크기를 사용했다: {metrics:listing}.",
    ),
    "methods.reml": (
        "A normal random-effects model, fitted by restricted maximum likelihood, pooled {metrics:listing}.",
        "다음 지표는 정규 임의효과 모형(제한 최대가능도)으로 통합했다: {metrics:listing}.",
    ),
    "methods.pearson": (
        "Heterogeneity in {metrics:listing} was tested by Pearson's chi-squared statistic.",
        "다음 지표의 이질성은 피어슨 카이제곱 통계량으로 검정했다: {metrics:listing}.",
    ),
    "methods.simulated pearson": (
        "Heterogeneity in {metrics:listing} was tested by Pearson's chi-squared statistic with a simulated null distribution.",
        "다음 지표의 이질성은 귀무분포를 모의실험한 피어슨 카이제곱 통계량으로 검정했다: {metrics:listing}.",
    ),
    "methods.cochran": (
        "Heterogeneity in {metrics:listing} was tested by Cochran's Q.",
        "다음 지표의 이질성은 코크런 Q로 검정했다: {metrics:listing}.",
    ),
    "methods.prediction": (
        "The tests were adjusted over the metrics by Holm's method. Pooled values have Knapp-Hartung intervals, and prediction intervals for a new site average over the uncertainty in the between-site variance.",
        "검정은 지표 전체에 대해 홀름 방법으로 보정했다. 통합값의 신뢰구간은 크납-하퉁 방법으로 구했고, 새 기관의 예측구간에는 기관 간 분산의 불확실성을 반영했다.",
    ),
}
COHORTS = Phrasebook(_PHRASES)
