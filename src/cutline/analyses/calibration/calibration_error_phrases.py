"""Mistakes in asking about probabilities."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "needs_probabilities": (
        "{purpose:term} needs probabilities, and these scores do not all lie in [0, 1].",
        "{purpose:term}에는 확률이 필요한데, 0과 1 사이를 벗어난 점수가 있습니다.",
    ),
    "net_benefit_plot": (
        "The net-benefit plot",
        "net-benefit 그래프",
    ),
    "wald_of_line": (
        "method='wald' is for the slope and intercepts, not {name}. Leave the method out.",
        "method='wald'는 기울기와 절편에만 쓸 수 있고 {name}에는 쓸 수 없습니다. method= 옵션을 빼세요.",
    ),
    "wald": (
        "method='wald' is for independent, equal rows. Leave the method out.",
        "method='wald'는 행이 서로 독립이고 가중치가 같을 때만 쓸 수 있습니다. method= 옵션을 빼세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
