"""What is said of scores that are unlike those that chose a rule."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "refused": (
        "These scores are on another scale than those that chose the rule.",
        "점수의 척도가 규칙을 선택할 때와 다릅니다.",
    ),
    "far": (
        "These scores are far from those that chose the rule.",
        "점수의 분포가 규칙을 선택할 때와 크게 다릅니다.",
    ),
    "ranges": (
        "They run from about {low:exact} to {high:exact}, and those from {then_low:exact} to {then_high:exact}.",
        "지금의 범위는 약 {low:exact} ~ {high:exact}이고, 당시에는 {then_low:exact} ~ {then_high:exact} 범위였습니다.",
    ),
    "shares": (
        "{now:percent} of them are {test}, against {then:percent} then.",
        "점수 {test} 조건에 드는 행의 비율이 지금은 {now:percent}, 당시에는 {then:percent}입니다.",
    ),
    "columns": (
        "Columns affected: {columns:listing}.",
        "해당하는 열: {columns:listing}.",
    ),
    "percentages": (
        "They look like percentages: divide them by 100.",
        "백분율로 보입니다. 100으로 나누세요.",
    ),
    "multiplied": (
        "They look {factor:count} times as large: divide them by that.",
        "{factor:count}배 커진 것으로 보입니다. 그만큼 나누세요.",
    ),
    "divided": (
        "They look {factor:count} times as small: multiply them by that.",
        "{factor:count}분의 1로 작아진 것으로 보입니다. 그만큼 곱하세요.",
    ),
    "log_odds": (
        "They look like log-odds: convert them with 1 / (1 + exp(-score)).",
        "로그 오즈로 보입니다. 1 / (1 + exp(-score)) 식으로 변환하세요.",
    ),
    "logarithms": (
        "They look like logarithms of probabilities: convert them with exp(score).",
        "로그 확률로 보입니다. exp(score) 식으로 변환하세요.",
    ),
    "probabilities": (
        "They look like probabilities, where the rule takes log-odds: convert them with "
        "log(score / (1 - score)).",
        "규칙은 로그 오즈를 받는데 확률로 보입니다. log(score / (1 - score)) 식으로 변환하세요.",
    ),
    "other_class": (
        "They look like the other class's probabilities: use 1 - score.",
        "반대 클래스의 확률로 보입니다. 1 - score 값을 쓰세요.",
    ),
    "placeholder": (
        "Many scores are {placeholder:exact}, which is no probability. If it stands for a failed "
        "call of the model, score those rows again or leave them out.",
        "확률일 수 없는 값({placeholder:exact})이 점수에 많습니다. 모델 호출 실패를 뜻하는 값이라면 해당 "
        "행의 점수를 다시 계산하거나 그 행을 제외하세요.",
    ),
    "no_probabilities": (
        "The rule takes probabilities: give it the same output of the model as then.",
        "이 규칙은 확률을 받습니다. 당시와 같은 모델 출력을 전달하세요.",
    ),
    "probabilities_alone": (
        "They look like probabilities: give the rule the same output of the model as then.",
        "확률로 보입니다. 당시와 같은 모델 출력을 전달하세요.",
    ),
    "go_on": (
        "If they are as you mean them, pass --any-scale (any_scale=True).",
        "의도한 점수라면 --any-scale(any_scale=True)을 지정하세요.",
    ),
    "look": (
        "Unless these rows were picked by their scores, check the model and its inputs; cutline "
        "monitor shows what changed.",
        "점수로 골라낸 행이 아니라면 모델과 입력을 확인하세요. 무엇이 달라졌는지는 cutline monitor로 "
        "볼 수 있습니다.",
    ),
    "own_scores": (
        "A model makes its own scores, and never refuses their scale. Leave out --any-scale.",
        "모델은 점수를 직접 만들므로 척도 때문에 거부하는 일이 없습니다. --any-scale을 빼세요.",
    ),
}

SCALE = Phrasebook(_PHRASES)
