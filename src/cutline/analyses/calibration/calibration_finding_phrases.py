"""Cautions about a calibration or a recalibration."""

from cutline.analyses.shared.finding_phrases import FINDING, FINDING_WITHOUT_SLOPE
from cutline.text.phrases import Phrasebook

_PHRASES = {
    "certain_and_wrong": (
        "Rows that gave their true class a probability of exactly 0: {rows:count}. The slope, intercept and curve of these scores leave them out, and so miss the worst errors.",
        "실제 클래스에 확률 0을 준 행이 {rows:count}개 있습니다. 이 점수의 기울기, 절편, 곡선은 그 행을 빼고 계산하므로 가장 큰 오류를 놓칩니다.",
    ),
    "certain_and_wrong.next": (
        "Use the probabilities unrounded if you have them.",
        "반올림하기 전의 확률이 있다면 그것을 쓰세요.",
    ),
    "scores_may_be_percent": (
        "The scores run from {low:amount} to {high:amount}, so they were taken as a plain measurement, and not as percentages.",
        "점수의 범위가 {low:amount}~{high:amount}이므로 백분율이 아닌 일반 측정값으로 보았습니다.",
    ),
    "scores_may_be_percent.next": (
        "If they are risks in percent, this map has the wrong shape: divide them by 100, or write them with a % sign, and run it again.",
        "백분율로 적은 위험도라면 이 보정은 모양이 맞지 않습니다. 100으로 나누거나 % 기호를 붙인 뒤 다시 실행하세요.",
    ),
    "stray_scores": (
        "All but {outside:count} of the {rows:count} scores lie in [0, 1], but they run from {low:amount} to {high:amount}, so none was taken as a probability.",
        "점수 {rows:count}개 중 {outside:count}개만 0과 1 사이를 벗어나지만(범위 {low:amount}~{high:amount}), 그 때문에 전체를 확률로 보지 않았습니다.",
    ),
    "stray_scores.next": (
        "If those are slips or codes for a missing value, correct them or leave them out with --where, and run it again.",
        "입력 오류나 결측 코드라면 고치거나 --where로 제외한 뒤 다시 실행하세요.",
    ),
}
CALIBRATION_FINDINGS = Phrasebook(_PHRASES)

# An evaluation's finding sends its reader to the calibration, where this reader is already.
_FROM_HERE = {
    "miscalibrated.next": (
        "Run cutline recalibrate before reading them as risks or deciding by expected cost. A threshold chosen on the score itself is unaffected.",
        "위험도로 읽거나 기대 비용으로 판정하기 전에 recalibrate 명령으로 보정하세요. 점수 자체에서 고른 임계값에는 영향이 없습니다.",
    ),
}
MISCALIBRATED = Phrasebook(FINDING | _FROM_HERE)
MISCALIBRATED_WITHOUT_SLOPE = Phrasebook(FINDING_WITHOUT_SLOPE | _FROM_HERE)

_OF_CLASSES = {
    "some_miscalibrated.next": (
        "To read one as a risk, run cutline recalibrate on its column, with --positive and --one-vs-rest. The classes' risks then no longer sum to 1.",
        "위험도로 읽으려면 그 클래스의 열에 --positive와 --one-vs-rest를 주어 recalibrate 명령을 실행하세요. 보정한 뒤에는 클래스별 위험도의 합이 1이 아닙니다.",
    ),
}
MISCALIBRATED_CLASSES = Phrasebook(FINDING | _OF_CLASSES)
