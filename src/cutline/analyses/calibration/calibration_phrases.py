"""Calibration."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title": ("Calibration", "확률 보정 상태"),
    "slope": ("Calibration slope", "보정 기울기"),
    "intercept": ("Calibration intercept (slope fixed at 1)", "보정 절편(기울기 1로 고정)"),
    "ece": ("Expected calibration error", "기대 보정 오차(ECE)"),
    "unlabelled_range": ("some scores have no label at all", "레이블이 전혀 없는 점수 구간이 있음"),
    "no_fit": (
        "the classes do not overlap, or the scores do not vary",
        "클래스가 겹치지 않거나 점수가 모두 같음",
    ),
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
