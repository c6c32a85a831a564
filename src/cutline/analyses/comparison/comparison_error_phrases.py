"""Mistakes in asking for a comparison."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "one_model": (
        "{option}= is {value!r}, but there is one model. Give one value.",
        "모델은 하나인데 {option}= 값이 여러 개({value!r})입니다. 값을 하나만 지정하세요.",
    ),
    "too_few_models": (
        "A comparison takes two or more score columns, such as {{'old': a, 'new': b}} or --score old --score new, and no predicted= or classes=. For cohorts, give two files or evaluations, or their column as by= (--by).",
        "비교하려면 {{'old': a, 'new': b}} 또는 --score old --score new처럼 점수 열이 둘 이상 필요하며, predicted=와 classes=는 쓸 수 없습니다. 코호트를 비교하려면 파일이나 평가 결과를 둘 주거나 코호트 열을 by= (--by)로 지정하세요.",
    ),
    "option_of_evaluate": (
        "{option} is about the rows, so give it to cutline.evaluate and not to a comparison of evaluations.",
        "{option} 옵션은 행에 관한 것이므로 평가 결과의 비교가 아니라 cutline.evaluate에 지정하세요.",
    ),
    "for_cohorts": (
        "{option} is for separate cohorts, and these are models on the same rows. For a margin there, use check with a baseline: 'recall >= baseline - 0.05'.",
        "{option} 옵션은 서로 다른 코호트용인데, 지금은 같은 행의 모델을 비교합니다. 한계를 검정하려면 check에 기준 모델을 지정하세요: 'recall >= baseline - 0.05'.",
    ),
    "values_for_models": (
        "{option}= has {values} values for {models} models. Give one, or one each.",
        "모델은 {models}개인데 {option}= 값은 {values}개입니다. 하나만 지정하거나 모델마다 하나씩 지정하세요.",
    ),
    "unmatchable": (
        "Models cannot be matched on {metric:metric_name}. Use flag_rate, recall, specificity, fpr or precision.",
        "{metric:metric_name} 기준으로는 모델을 맞출 수 없습니다. flag_rate, recall, specificity, fpr, precision 중 하나를 쓰세요.",
    ),
    "match_range": (
        "The {metric:metric_name} to match must lie from 0 to 1, and is {typed}.",
        "맞출 {metric:metric_name+은} 0 이상 1 이하여야 합니다. 입력한 값: {typed}.",
    ),
    "match_undefined": (
        "The {metric:metric_name} of {model!r} is undefined at its threshold, so there is nothing to match. Give a value, such as {name}=0.8, or another threshold.",
        "{model!r} 모델의 임계값에서는 {metric:metric_name+이} 정의되지 않아 맞출 수 없습니다. {name}=0.8처럼 값을 지정하거나 임계값을 바꾸세요.",
    ),
    "match_unreached": (
        "No threshold of {model!r} reaches {wanted:requirement}, so none matches.",
        "{model!r} 모델에는 조건({wanted:requirement})에 도달하는 임계값이 없어 맞출 수 없습니다.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
