"""What can be wrong in a request for a profile's plot."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "no_target_to_plot": (
        "There is no class balance to plot, as no target was named. Name a column, as in plot({column!r}), or give describe a target.",
        "타깃을 지정하지 않아 클래스 분포를 그릴 수 없습니다. plot({column!r})처럼 열 이름을 넣거나 describe에 타깃을 지정하세요.",
    ),
    "classes_without_target": (
        "classes= picks among the target's classes, but no target was named. Give describe a target.",
        "classes=는 타깃의 클래스를 고르는 옵션인데 타깃을 지정하지 않았습니다. describe에 타깃을 지정하세요.",
    ),
    "unknown_class": (
        "The target has no class {label!r}. Its classes are {classes:quoted}.",
        "타깃에 {label!r} 클래스가 없습니다. 있는 클래스: {classes:quoted}.",
    ),
    "class_count": (
        "classes= takes from 1 to {most} different classes.",
        "classes=에는 서로 다른 클래스를 1개부터 {most}개까지 지정하세요.",
    ),
    "one_column": (
        "Give one column's name, not a {kind}. For several, call this once for each, or write them all with report().",
        "열 이름 하나를 지정하세요(받은 자료형: {kind}). 여러 열을 보려면 열마다 호출하거나 report()로 한꺼번에 저장하세요.",
    ),
}
PROFILE_ERRORS = Phrasebook(_PHRASES)
