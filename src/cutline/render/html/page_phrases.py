"""The fixed words of the report's page."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "verdict": ("Verdict", "결론"),
    "moved": (
        "The threshold has been moved. The counts, metrics and markers follow it, as does any line above on requirements; all else is for the original threshold.",
        "임계값을 옮겼습니다. 건수, 지표, 그래프의 표시, 위의 조건 충족 여부만 바뀌고 나머지는 원래 임계값 기준입니다.",
    ),
    "cut": ("Flagged:", "양성 기준:"),
    "moved.zone": (
        "The thresholds have been moved. The sentences, the counts by action, the metrics and the markers follow them, as does any line above on requirements; all else is for the original thresholds.",
        "임계값을 옮겼습니다. 위의 문장과 조건 충족 여부, 판정별 건수, 지표, 그래프의 표시만 바뀌고 나머지는 원래 임계값 기준입니다.",
    ),
    "cut.now": ("On the slider now:", "지금 슬라이더 위치:"),
    "lead_as_reported": (
        "(the headline is as reported; the counts follow the slider)",
        "(첫 문장은 보고 기준이며, 건수는 슬라이더를 따릅니다)",
    ),
    "handle.flag": ("Flag", "양성 판정"),
    "handle.review": ("Review", "검토"),
    "by_action": ("Counts by action", "판정별 건수"),
    "action.pass": ("Passed", "음성 판정"),
    "action.review": ("Reviewed", "검토"),
    "action.flag": ("Flagged", "양성 판정"),
    "action.tn": ("left alone", "맞게 판정"),
    "action.fn": ("missed", "놓침"),
    "action.tp": ("caught", "찾아냄"),
    "action.fp": ("false alarms", "오탐"),
    "action.reviewed negatives": ("cleared in review", "검토로 걸러냄"),
    "action.reviewed positives": ("caught in review", "검토로 찾아냄"),
    "joint_intervals": (
        "A metric that depends on both thresholds has an interval only where they were reported.",
        "두 임계값 모두에 좌우되는 지표의 신뢰구간은 원래 임계값에서만 표시합니다.",
    ),
    "reset": ("Reset", "되돌리기"),
    "threshold": ("Threshold", "임계값"),
    "jump_to": ("Jump to", "바로 가기"),
    "cell.tp": ("caught (TP)", "찾아냄(TP)"),
    "cell.fp": ("false alarms (FP)", "오탐(FP)"),
    "cell.fn": ("missed (FN)", "놓침(FN)"),
    "cell.tn": ("left alone (TN)", "진음성(TN)"),
    "action.pass.clinical": ("Negative", "음성"),
    "action.review.clinical": ("Indeterminate", "판정 보류"),
    "action.flag.clinical": ("Positive", "양성"),
    "cell.tp.clinical": ("true positives", "진양성"),
    "cell.fp.clinical": ("false positives", "위양성"),
    "cell.fn.clinical": ("false negatives", "위음성"),
    "cell.tn.clinical": ("true negatives", "진음성"),
}
PAGE = Phrasebook(_PHRASES)
