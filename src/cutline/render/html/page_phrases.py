"""The fixed words of the report's page."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "verdict": ("Verdict", "결론"),
    "moved": (
        "The threshold has been moved. The counts, metrics and markers follow it, as does any line above on requirements; all else is for the original threshold.",
        "임계값을 옮겼습니다. 건수, 지표, 그래프의 표시, 위의 조건 충족 여부만 바뀌고 나머지는 원래 임계값 기준입니다.",
    ),
    "cut": ("Flagged:", "양성 기준:"),
    "reset": ("Reset", "되돌리기"),
    "threshold": ("Threshold", "임계값"),
    "jump_to": ("Jump to", "바로 가기"),
    "cell.tp": ("caught (TP)", "찾아냄(TP)"),
    "cell.fp": ("false alarms (FP)", "오탐(FP)"),
    "cell.fn": ("missed (FN)", "놓침(FN)"),
    "cell.tn": ("left alone (TN)", "진음성(TN)"),
}
PAGE = Phrasebook(_PHRASES)
