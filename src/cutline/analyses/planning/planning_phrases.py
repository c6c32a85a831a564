"""Planning a study's size."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "name.recall": ("sensitivity", "민감도"),
    "name.precision": ("positive predictive value", "양성 예측도"),
    "name.npv": ("negative predictive value", "음성 예측도"),
    "name.roc_auc": ("AUC", "AUC"),
    "enrol": ("Enrol {size}.", "필요한 표본: {size}."),
    "given": ("What to expect from {size}.", "주어진 표본: {size}."),
    "size.cohort": (
        "{rows:count} participants, about {positives:count} of them positive at a prevalence of {prevalence:percent}",
        "{rows:count}명(유병률 {prevalence:percent}에서 양성 약 {positives:count}명)",
    ),
    "size.positives.negatives": (
        "{positives:count} positive and {negatives:count} negative participants ({rows:count} in all)",
        "양성 {positives:count}명과 음성 {negatives:count}명(모두 {rows:count}명)",
    ),
    "size.positives": ("{positives:count} positive participants", "양성 {positives:count}명"),
    "size.negatives": ("{negatives:count} negative participants", "음성 {negatives:count}명"),
    "title": ("Study size", "표본 수"),
    "aim": ("Aim", "목표"),
    "expected": ("Expected", "예상값"),
    "needs": ("Rows needed", "필요한 행 수"),
    "needs.clinical": ("Participants needed", "필요한 대상 수"),
    "aim.check.clinical": ("to show {requirements}", "입증할 조건: {requirements}"),
    "aim.choose.clinical": ("a threshold with {requirements}", "임계값 보장: {requirements}"),
    "textbook.rows.clinical": (
        "Participants by the textbook formula",
        "교과서 공식에 따른 대상 수",
    ),
    "chance": ("Chance with {rows:count}", "{rows:count}명일 때 확률"),
    "typical": ("Typical width", "폭의 중앙값"),
    "aim.width": ("{metric}: width <= {width}", "{metric}: 폭 <= {width}"),
    "aim.check": ("check passes {requirements}", "검증 통과: {requirements}"),
    "aim.choose": ("choose guarantees {requirements}", "임계값 보장: {requirements}"),
    "whole_width": (
        "A width is that of the whole {confidence:percent} interval, from its lower end to its upper.",
        "폭은 {confidence:percent} 신뢰구간의 하한에서 상한까지의 전체 길이입니다.",
    ),
    "shape.any": (
        "This allows for skewed scores, unequal variances and ratings.",
        "치우친 점수, 서로 다른 분산, 등급 점수까지 고려했습니다.",
    ),
    "try_binormal": (
        "Normal scores of equal variance need fewer rows: --shape binormal.",
        "분산이 같은 정규분포라면 더 적은 행으로 충분합니다: --shape binormal.",
    ),
    "shape.binormal": (
        "This holds for normal scores of equal variance. Skewed scores and ratings may need more rows.",
        "분산이 같은 정규분포 점수에 해당하는 결과입니다. 치우친 점수나 등급 점수에는 더 많은 행이 필요할 수 있습니다.",
    ),
    "any_threshold": (
        "That is for a threshold as good as the expected one. Some threshold is guaranteed from {rows:count} rows, at any price in the other kind of error; require that too in order to limit it.",
        "예상한 것만큼 좋은 임계값을 얻을 확률입니다. 다른 쪽 오류를 얼마든지 감수한다면 {rows:count}행부터 임계값이 보장됩니다. 그 오류를 제한하려면 조건을 추가하세요.",
    ),
    "textbook.rows": ("Rows by the textbook formula", "교과서 공식에 따른 행 수"),
    "textbook.width": ("Width by the textbook formula", "교과서 공식에 따른 폭"),
    "textbook": (
        "The formulas are for an average study, so about half of all studies miss their width.",
        "공식은 평균적인 연구를 기준으로 하므로, 연구의 절반가량은 그 폭을 넘습니다.",
    ),
    "buderer": ("Buderer 1996", "Buderer 1996"),
    "hanley_mcneil": ("Hanley and McNeil 1982", "Hanley·McNeil 1982"),
    "obuchowski": ("Obuchowski 1994", "Obuchowski 1994"),
    "protocol": ("For the protocol", "연구계획서용 문장"),
    "assumed": ("We expect {values}.", "예상값은 다음과 같이 가정했다: {values}."),
    "assumed.one": ("the {metric} to be {value}", "{metric} {value}"),
    "will_enrol": ("The study will enrol {size}.", "연구 대상은 {size}이다."),
    "wilson": ("Wilson's score method", "윌슨 점수 구간"),
    "exact": ("Clopper and Pearson's method", "클로퍼-피어슨 구간"),
    "delong-logit": ("DeLong's variance on the logit scale", "로짓 척도의 들롱 방법"),
    "delivers": (
        "The probability is {chance} that the {confidence:percent} confidence interval for the {metric} ({method}) is no wider than {width}.",
        "{metric}의 {confidence:percent} 신뢰구간({method})의 폭이 {width} 이하일 확률은 {chance}이다.",
    ),
    "shows.check": (
        "The power to show {requirements}, by one-sided testing at the {level:percent} level, is {chance}.",
        "유의수준 {level:percent}의 단측 검정으로 조건({requirements})을 입증할 검정력은 {chance}이다.",
    ),
    "shows.choose": (
        "The probability is {chance} of finding a threshold that is shown to meet {requirements}, with an overall error rate of {level:percent}.",
        "전체 오류율 {level:percent}에서 조건({requirements})을 충족한다고 입증되는 임계값을 찾을 확률은 {chance}이다.",
    ),
    "shows.choose.one_way": (
        "The probability is {chance} of finding a threshold, no worse than the expected one, that is shown to meet {requirements} at the one-sided {level:percent} level.",
        "단측 유의수준 {level:percent}에서 조건({requirements})을 충족한다고 입증되며 예상한 것보다 나쁘지 않은 임계값을 찾을 확률은 {chance}이다.",
    ),
    "assumed.any": (
        "No particular distribution of scores was assumed: an unfavourable shape of the ROC curve was used.",
        "점수의 분포를 특정하지 않고 불리한 모양의 ROC 곡선을 사용했다.",
    ),
    "assumed.binormal": (
        "Scores were assumed to be normal with equal variances.",
        "점수는 분산이 같은 정규분포를 따른다고 가정했다.",
    ),
    "computed": (
        "The calculation used Cutline {version}.",
        "계산에는 Cutline {version} 버전을 사용했다.",
    ),
    "computed.cohort": (
        "The calculation allows for the number of positives being random, and used Cutline {version}.",
        "양성 수가 우연에 따라 달라지는 점을 반영했으며, 계산에는 Cutline {version} 버전을 사용했다.",
    ),
}
PLANNING = Phrasebook(_PHRASES)
