"""The report's paragraph on methods."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "file": (
        "Predictions were evaluated on {rows:count} rows of {name}.",
        "{name}의 {rows:count}행으로 예측을 평가했다.",
    ),
    "rows": (
        "Predictions were evaluated on {rows:count} rows.",
        "{rows:count}행으로 예측을 평가했다.",
    ),
    "label": ('The true labels were in column "{column}".', '실제 레이블은 "{column}" 열이다.'),
    "positive": (
        'The positive class was "{positive}" ({positives:count} rows).',
        '양성 클래스는 "{positive}"({positives:count}행)이다.',
    ),
    "classes": ("The classes were {classes:quoted}.", "클래스는 {classes:quoted}이다."),
    "dropped": (
        "Rows with a missing value ({dropped:count}) were left out.",
        "결측값이 있는 {dropped:count}행은 제외했다.",
    ),
    "weight": ("Rows carried sampling weights{column}.", "행마다 표본 가중치{column}를 적용했다."),
    "count": (
        "Each row stood for a count of identical rows{column}.",
        "각 행은 빈도{column}만큼의 같은 행을 나타낸다.",
    ),
    "cluster": (
        "Intervals allow for rows that share a cluster{column}.",
        "신뢰구간에는 그룹{column} 내 상관을 반영했다.",
    ),
    "prevalence": (
        "The classes were reweighted to a prevalence of {prevalence:percent}.",
        "양성 비율이 {prevalence:percent}가 되도록 클래스 가중치를 조정했다.",
    ),
    "costs": ("The costs were: {costs:joined}.", "비용은 다음과 같다: {costs:joined}."),
    "by_row": ("an amount given for each row", "행별로 지정한 금액"),
    "threshold": (
        "A case was called positive when {condition}.",
        "{condition}이면 양성으로 판정했다.",
    ),
    "no_threshold": (
        'No threshold was set in advance for "{name}", so its counts are at one picked on these rows.',
        '"{name}"의 임계값은 미리 정하지 않았고, 건수는 이 데이터에서 고른 임계값 기준이다.',
    ),
    "as_given": (
        "The predicted classes were taken as given.",
        "주어진 예측 클래스를 그대로 사용했다.",
    ),
    "highest": (
        "The prediction was the class with the highest score.",
        "점수가 가장 높은 클래스를 예측으로 삼았다.",
    ),
    "chosen": (
        "The threshold was chosen on these rows, and the optimism of that choice was estimated by resampling and removed from the figures for new data.",
        "임계값은 이 데이터에서 선택했으며, 선택에 따른 낙관 편향은 재표본으로 추정해 새 데이터 예상치에서 제거했다.",
    ),
    "maximize": (
        "The goal was the highest {metric:metric}.",
        "선택 기준은 {metric:metric} 최대화이다.",
    ),
    "minimize": (
        "The goal was the lowest {metric:metric}.",
        "선택 기준은 {metric:metric} 최소화이다.",
    ),
    "required": (
        "The threshold had to meet {requirements:requirements} on these rows.",
        "이 데이터에서 조건({requirements:requirements})을 충족하도록 했다.",
    ),
    "guaranteed": (
        "The threshold had to meet {requirements:requirements} on new data, by a one-sided test at {confidence:percent} confidence.",
        "새 데이터에서도 조건({requirements:requirements})을 충족하는지 {confidence:percent} 신뢰수준의 단측 검정으로 확인했다.",
    ),
    "rule": ("The threshold came from a saved rule.", "임계값은 저장된 규칙에서 가져왔다."),
    "matched": (
        "The thresholds were matched on {match}, and matched again in each resample of the differences.",
        "임계값은 {match} 기준으로 맞추었고, 차이의 재표본마다 다시 맞추었다.",
    ),
    "intervals": (
        "Intervals are two-sided at {confidence:percent} confidence: {ways}.",
        "신뢰구간은 양측 {confidence:percent}이며 계산 방법은 다음과 같다: {ways}.",
    ),
    "way": ("{way} for {metrics:joined}", "{metrics:joined} - {way}"),
    "by.wilson": ("Wilson's score interval", "Wilson 점수 구간"),
    "by.delong-logit": ("DeLong's variance on the logit scale", "로짓 척도의 DeLong 방법"),
    "by.newcombe": ("Newcombe's score interval", "Newcombe 점수 구간"),
    "by.wilson-type": (
        "a Wilson-type interval from the delta method's variance",
        "델타 방법의 분산을 이용한 Wilson형 구간",
    ),
    "by.delta": ("the delta method", "델타 방법"),
    "by.log-scale": ("the delta method on the log scale", "로그 척도의 델타 방법"),
    "by.resampled counts": (
        "a Bayesian bootstrap of the counts ({draws:count} draws)",
        "빈도의 베이지안 부트스트랩({draws:count}회)",
    ),
    "paired": (
        "The models were compared on the same rows, with two-sided tests ({tests:joined}).",
        "모델은 같은 행에서 양측 검정({tests:joined})으로 비교했다.",
    ),
    "holm": ("P-values were adjusted by Holm's method.", "p값은 Holm 방법으로 보정했다."),
    "slices": (
        "Results were broken down by {columns:quoted}.",
        "결과는 {columns:quoted} 기준으로 나누어 살펴보았다.",
    ),
    "engine": (
        "The curves and the best thresholds use a few thousand exact operating points, not every distinct score.",
        "곡선과 최적 임계값에는 모든 점수 대신 정확히 계산한 수천 개의 임계값을 사용했다.",
    ),
    "software": (
        "The analysis used Cutline {version}, with random seed {seed}.",
        "분석에는 Cutline {version} 버전(난수 시드 {seed})을 사용했다.",
    ),
    "time": (
        "Intervals allow for rows that are near in time{column}, by the method of batch means.",
        "신뢰구간에는 시간상 가까운 행 사이의 상관{column}을 배치 평균법으로 반영했다.",
    ),
    "strata": (
        "Intervals allow for sampling within strata{column}.",
        "신뢰구간에는 층화 추출{column}을 반영했다.",
    ),
    "by.resampled threshold": (
        "a Bayesian bootstrap that finds the threshold again in each of {draws:count} draws",
        "매번 임계값을 다시 찾는 베이지안 부트스트랩({draws:count}회)",
    ),
}
METHODS = Phrasebook(_PHRASES)
