"""The list of metrics."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "names": ("Name and aliases", "이름과 별칭"),
    "better": ("Better", "좋은 방향"),
    "range": ("Range", "범위"),
    "meaning": ("Meaning", "뜻"),
    "higher": ("higher", "높을수록"),
    "lower": ("lower", "낮을수록"),
    "from": ("{low} and up", "{low} 이상"),
    "any": ("any", "제한 없음"),
    "neither": ("", ""),
    "more": (
        "Any F-beta works, such as f3. A partial AUC takes a range, such as partial_auc(max_fpr=0.2) or partial_auc(sensitivity=0.9..1). With more than two classes, add _macro, _micro or _weighted.",
        "f3처럼 어떤 F 점수든 쓸 수 있습니다. 부분 AUC에는 partial_auc(max_fpr=0.2), partial_auc(sensitivity=0.9..1)처럼 구간을 줄 수 있습니다. 클래스가 셋 이상이면 _macro, _micro, _weighted를 붙이세요.",
    ),
}
METRIC_LIST = Phrasebook(_PHRASES)
