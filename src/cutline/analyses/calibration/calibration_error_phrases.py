"""Mistakes in asking about probabilities."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "needs_probabilities": (
        "{purpose:term} needs probabilities, and these scores do not all lie in [0, 1]: they run from {low:amount} to {high:amount}. {fix}",
        "{purpose:term}에는 확률이 필요한데, 0과 1 사이를 벗어난 점수가 있습니다(범위 {low:amount}~{high:amount}). {fix}",
    ),
    "fix.strays": (
        "Rows outside that: {outside:count} of {rows:count}. Correct them, or leave them out with where= (--where).",
        "벗어난 행은 {rows:count}개 중 {outside:count}개입니다. 값을 고치거나 where= (--where) 옵션으로 제외하세요.",
    ),
    "fix.percent": (
        "If they are percentages, divide them by 100, or write them with a % sign. Any other score can be turned into risks by recalibrate.",
        "백분율이라면 100으로 나누거나 % 기호를 붙이세요. 그 밖의 점수는 recalibrate로 위험도로 바꿀 수 있습니다.",
    ),
    "fix.other": (
        "If they are log-odds, give 1 / (1 + exp(-score)). Any other score can be turned into risks by recalibrate.",
        "로그 오즈라면 1 / (1 + exp(-점수)) 값을 주세요. 그 밖의 점수는 recalibrate로 위험도로 바꿀 수 있습니다.",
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
