"""Findings about the four counts of a two-by-two table."""

from cutline.analyses.shared.finding_phrases import FINDING
from cutline.text.phrases import Phrasebook


def _of_counts(side: str, korean: str) -> Phrasebook:
    """A two-by-two table has no scores, columns or class names. `side` is the class in question."""
    judge = (
        "Judge this test by sensitivity, specificity and predictive values, not by accuracy.",
        "정확도 대신 민감도, 특이도, 예측도로 판단하세요.",
    )
    check = ("Check the four counts.", "네 빈도를 확인하세요.")
    few = (
        f"There are few {side} cases ({{rows:count}}), so the figures are rough.",
        f"{korean}이 {{rows:count}}건뿐이어서 수치가 불안정합니다.",
    )
    own = {
        "no_better_than_majority": (
            f"Accuracy ({{accuracy:share}}) is no better than calling every case {side} ({{baseline:share}}).",
            f"정확도({{accuracy:share}})가 모두 {korean}으로 판정할 때({{baseline:share}})보다 높지 않습니다.",
        ),
        "no_better_than_majority.next": judge,
        "no_better_than_majority.next.clinical": judge,
        "class_never_predicted": (
            f"The test is never {side}.",
            f"검사 결과가 {korean}인 사례가 없습니다.",
        ),
        "class_never_predicted.next": check,
        "one_class": (
            f"Every case is {side} by the reference standard.",
            f"모든 사례가 참조 표준 {korean}입니다.",
        ),
        "one_class.next": check,
        "few_positives": few,
        "few_negatives": few,
    }
    return Phrasebook(FINDING | own)


OF_POSITIVES, OF_NEGATIVES = _of_counts("positive", "양성"), _of_counts("negative", "음성")
