"""Captions, the notes under tables, and the interval methods as a paper names them."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "table": ("Table {number}", "표 {number}"),
    "results": ("Results", "결과"),
    "notes": ("Notes", "설명"),
    "methods": ("Methods", "분석 방법"),
    "software": (
        "The analysis used Cutline {version}, with random seed {seed}.",
        "분석에는 Cutline {version} 버전(난수 시드 {seed})을 사용했다.",
    ),
    "part.value": ("{title}", "{title}"),
    "part.low": ("{title} lower", "{title} 하한"),
    "part.high": ("{title} upper", "{title} 상한"),
    "part.hits": ("{title} n", "{title} 분자"),
    "part.among": ("{title} N", "{title} 분모"),
    "part.marks": ("{title} marks", "{title} 표시"),
    "intervals": (
        "{level:percent} confidence intervals: {ways}.",
        "{level:percent} 신뢰구간: {ways}.",
    ),
    "by.exact": ("Clopper and Pearson's exact method", "클로퍼-피어슨 정확 구간"),
    "by.delong": ("DeLong's method", "들롱 방법"),
    "by.bootstrap": (
        "the percentile bootstrap ({draws:count} resamples)",
        "백분위 부트스트랩({draws:count}회)",
    ),
    "by.less optimism": ("shifted for optimism", "적용 후 낙관 편향 제거"),
    "way": (
        "{way} for {metrics}",
        "{metrics}에는 {way}",
    ),
    "other": ("other estimates of {metric}", "일부 {metric}"),
    "by.wilson": (
        "Wilson's score method",
        "윌슨 점수 구간",
    ),
    "by.delong-logit": (
        "DeLong's variance on the logit scale",
        "로짓 척도의 들롱 방법",
    ),
    "by.newcombe": (
        "Newcombe's score method",
        "뉴컴 점수 구간",
    ),
    "by.wilson-type": (
        "a Wilson-type interval from the delta method's variance",
        "델타 방법의 분산을 이용한 윌슨형 구간",
    ),
    "by.delta": (
        "the delta method",
        "델타 방법",
    ),
    "by.log-scale": (
        "the delta method on the log scale",
        "로그 척도의 델타 방법",
    ),
    "by.resampled counts": (
        "a Bayesian bootstrap of the counts ({draws:count} draws)",
        "빈도의 베이지안 부트스트랩({draws:count}회)",
    ),
    "by.resampled threshold": (
        "a Bayesian bootstrap that found the threshold again in each of {draws:count} draws",
        "매번 임계값을 다시 찾는 베이지안 부트스트랩({draws:count}회)",
    ),
    "by.worst case": ("worst-case bounds", "최악의 경우의 범위"),
    "by.combined labels": (
        "a combination of the labels' own intervals with their covariance over rows",
        "레이블별 구간을 행 단위 공분산과 함께 결합하는 방법",
    ),
    "by.pooled labels": (
        "the interval of the pooled decisions, corrected for the rows that labels share",
        "통합한 판정의 구간을 레이블이 행을 공유하는 만큼 보정하는 방법",
    ),
}
NOTES = Phrasebook(_PHRASES)
ABBREVIATIONS = Phrasebook(
    {
        "AUC": ("area under the receiver operating characteristic curve", "ROC 곡선 아래 면적"),
        "CI": ("confidence interval", "신뢰구간"),
        "E50": ("median absolute calibration error", "절대 보정 오차의 중앙값"),
        "E90": ("90th percentile of the absolute calibration error", "절대 보정 오차의 90백분위수"),
        "ICI": ("integrated calibration index", "통합 보정 지수"),
        "O/E": ("observed over expected events", "관측 대 기대 비"),
        "FN": ("false negatives", "위음성"),
        "FP": ("false positives", "위양성"),
        "LR+": ("positive likelihood ratio", "양성 우도비"),
        "LR-": ("negative likelihood ratio", "음성 우도비"),
        "n/N": ("numerator and denominator", "분자와 분모"),
        "NPV": ("negative predictive value", "음성 예측도"),
        "pp": ("percentage points", "퍼센트포인트"),
        "PPV": ("positive predictive value", "양성 예측도"),
        "TN": ("true negatives", "진음성"),
        "TP": ("true positives", "진양성"),
    }
)
