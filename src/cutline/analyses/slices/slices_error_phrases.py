"""Errors in asking for slices."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "forest_needs_sites": (
        "A forest plot is of cohorts or sites. Give --by and one score. In Python, draw it from cutline.compare(ev), or from a comparison of evaluations.",
        "숲 그림은 코호트나 기관을 비교할 때 그립니다. 점수 열 하나와 --by를 지정하세요. 파이썬에서는 평가 결과를 cutline.compare로 비교한 뒤 그리세요.",
    ),
    "no_slices": (
        "There are no slices. Pass by= (--by) to evaluate.",
        "나눈 집단이 없습니다. evaluate에 by= (--by) 옵션을 지정하세요.",
    ),
    "auc_difference_of_classes": (
        "auc_difference is for two classes. Take one with .binary(label).",
        "auc_difference는 클래스가 둘일 때만 쓸 수 있습니다. .binary(label)로 한 클래스를 고르세요.",
    ),
    "plot_needs_slices": (
        "The slices plot needs slices. Pass by= (--by) with a column to slice by.",
        "slices 그래프를 그리려면 집단이 필요합니다. by= (--by) 옵션으로 집단을 나눌 열을 지정하세요.",
    ),
}
SLICES_ERRORS = Phrasebook(_PHRASES)
