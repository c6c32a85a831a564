"""Mistakes in asking for a comparison."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "one_model": (
        "{option}= is {value!r}, but there is one model. Give one value.",
        "모델은 하나인데 {option}= 값이 여러 개({value!r})입니다. 값을 하나만 지정하세요.",
    ),
    "too_few_models": (
        "A comparison takes two or more score columns, such as {{'old': a, 'new': b}} or --score old --score new, and no predicted= or classes=.",
        "비교하려면 {{'old': a, 'new': b}} 또는 --score old --score new처럼 점수 열이 둘 이상 필요하며, predicted=와 classes=는 쓸 수 없습니다.",
    ),
    "values_for_models": (
        "{option}= has {values} values for {models} models. Give one, or one each.",
        "모델은 {models}개인데 {option}= 값은 {values}개입니다. 하나만 지정하거나 모델마다 하나씩 지정하세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
