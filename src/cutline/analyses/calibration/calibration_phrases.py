"""Calibration."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title": ("Calibration", "확률 보정 상태"),
    "slope": ("Calibration slope", "보정 기울기"),
    "intercept": ("Calibration intercept (slope fixed at 1)", "보정 절편(기울기 1로 고정)"),
    "ece": ("Expected calibration error", "기대 보정 오차(ECE)"),
    "observed_over_expected": ("Observed over expected (O/E)", "관측 대 기대 비(O/E)"),
    "ici": ("Mean gap to the curve (ICI)", "곡선과의 평균 차이(ICI)"),
    "e50": ("Median gap (E50)", "차이의 중앙값(E50)"),
    "e90": ("90th percentile of the gaps (E90)", "차이의 90백분위수(E90)"),
    "emax": ("Largest gap (Emax)", "최대 차이(Emax)"),
    "events": (
        "{observed:count} of {rows:count} rows are positive, where the probabilities expect {expected:ratio}.",
        "{rows:count}행 중 양성은 {observed:count}행이고, 예측 확률로 기대되는 양성 수는 {expected:ratio}입니다.",
    ),
    "events.weighted": (
        "After weighting, the positives come to {observed:ratio}, where the probabilities expect {expected:ratio}.",
        "가중치를 반영한 양성 수는 {observed:ratio}이고, 예측 확률로 기대되는 양성 수는 {expected:ratio}입니다.",
    ),
    "spline": (
        "The curve is a restricted cubic spline of the log-odds, with knots at {knots:listing}.",
        "곡선은 로그 오즈의 제한 삼차 스플라인이며, 매듭은 {knots:listing}에 있습니다.",
    ),
    "straight": (
        "These rows cannot place a bend, so the curve is straight in the log-odds.",
        "이 데이터로는 굽은 모양을 추정할 수 없어 곡선을 로그 오즈의 직선으로 적합했습니다.",
    ),
    "certain": (
        "The slope, intercept and curve leave out scores of exactly 0 or 1. Rows with one: {certain:count}.",
        "점수가 정확히 0 또는 1인 {certain:count}행은 기울기, 절편, 곡선 계산에서 뺐습니다.",
    ),
    "shape": ("Calibration slope, intercept and curve", "보정 기울기, 절편, 곡선"),
    "methods": (
        "Calibration was assessed by the ratio of observed to expected events; by the slope and intercept of a logistic regression of the outcome on the logit of the predicted risk, with sandwich standard errors; and by a logistic regression on a restricted cubic spline of that logit with up to four knots. The absolute differences between that curve and the predicted risks were summarised by their mean (the integrated calibration index, ICI), median (E50) and 90th percentile (E90), with intervals from inverting a simulated test.",
        "확률 보정 상태는 관측 대 기대 비, 예측 확률의 로짓에 대한 로지스틱 회귀의 기울기와 절편(샌드위치 표준오차), 그리고 그 로짓의 제한 삼차 스플라인(매듭 최대 네 개)에 대한 로지스틱 회귀 곡선으로 평가했다. 곡선과 예측 확률의 절대 차이는 평균(통합 보정 지수, ICI), 중앙값(E50), 90백분위수(E90)로 요약했고, 신뢰구간은 모의실험에 의한 검정을 역변환하여 구했다.",
    ),
    "distribution": ("Probabilities by outcome", "실제 결과별 예측 확률 분포"),
    "slices": ("Calibration by slice", "집단별 확률 보정 상태"),
    "slices_of": ("By slice: {name}", "집단별: {name}"),
    "kind.model": ("model", "모델"),
    "kind.class": ("class", "클래스"),
    "kind.label": ("label", "레이블"),
    "top": ("(top class)", "(최상위 클래스)"),
    "short.observed": ("observed", "관측"),
    "short.expected": ("expected", "기대"),
    "short.ratio": ("O/E", "관측/기대"),
    "short.p": ("p (Holm)", "p(홀름 보정)"),
    "short.slope": ("slope", "기울기"),
    "short.intercept": ("intercept", "절편"),
    "short.ici": ("ICI", "ICI"),
    "short.e90": ("E90", "E90"),
    "intervals": (
        "Intervals are at {confidence:percent} confidence.",
        "괄호 안은 {confidence:percent} 신뢰구간입니다.",
    ),
    "intervals.class": (
        "Each class is taken against the rest. The top class is each row's highest score, against whether that class is right. Intervals are at {confidence:percent} confidence.",
        "각 클래스를 나머지 전체와 비교했습니다. 최상위 클래스는 행마다 가장 높은 점수를 그 클래스의 정답 여부와 비교한 것입니다. 괄호 안은 {confidence:percent} 신뢰구간입니다.",
    ),
    "tested": (
        "! marks where observed and expected differ beyond chance, allowing for the number of tests in this table. The intervals are not widened for it.",
        "!는 이 표의 검정 횟수를 감안해도 관측과 기대의 차이가 우연을 넘어서는 곳입니다. 신뢰구간에는 이를 반영하지 않았습니다.",
    ),
    "no_slope": (
        "There is no slope or curve where {reasons:either}.",
        "다음 경우에는 기울기와 곡선이 없습니다: {reasons:listing}.",
    ),
    "cut_short": (
        "{shown:count} of {all:count} are shown: the marked ones, then the largest. The JSON has all.",
        "{all:count}개 중 표시가 붙은 것과 큰 것부터 {shown:count}개만 보입니다. 전체는 JSON에 있습니다.",
    ),
    "chart.by": ("Calibration by {columns:listing}", "{columns:listing}별 보정 곡선"),
    "chart.largest": ("{title} (the {shown} largest)", "{title}(큰 집단 {shown}개)"),
    "chart.positives": ("Risks of the positives", "양성의 예측 확률 분포"),
    "chart.negatives": ("Risks of the negatives", "음성의 예측 확률 분포"),
    "why.unlabelled_range": (
        "some scores have no label at all",
        "레이블이 전혀 없는 점수 구간이 있음",
    ),
    "why.no_overlap": ("the classes do not overlap", "클래스가 겹치지 않음"),
    "why.one_probability": ("all rows share one probability", "모든 행의 확률이 같음"),
    "why.certain": (
        "a class has only scores of 0 or 1",
        "한 클래스의 점수가 모두 0 또는 1임",
    ),
    "why.one_class": ("only one class occurs", "클래스가 하나뿐임"),
    "ideal": ("Ideal", "이상적인 값"),
    "decomposition": (
        "Brier score {brier:figure} = miscalibration {reliability:figure} - resolution {resolution:figure} + uncertainty {uncertainty:figure}.",
        "브라이어 점수 {brier:figure} = 보정 오차 {reliability:figure} - 분해능 {resolution:figure} + 불확실성 {uncertainty:figure}.",
    ),
    "coarse": (
        "With this many rows, the split and the isotonic curve use a few thousand ranges of scores, so miscalibration and resolution may be slightly understated.",
        "데이터가 커서 이 분해와 등위 회귀 곡선은 수천 개의 점수 구간으로 계산했습니다. 보정 오차와 분해능이 약간 작게 나올 수 있습니다.",
    ),
    "table": ("Reliability table", "구간별 예측 확률과 실제 비율"),
    "gains": ("Gains and lift", "이득과 리프트"),
    "net_benefit": ("Net benefit", "순편익"),
    "ece_noise": ("noise alone makes {ece_noise:figure}", "우연만으로도 {ece_noise:figure}"),
}
CALIBRATION = Phrasebook(_PHRASES)
