"""Comparing models."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "better": (
        '"{winner}" is better than "{loser}" on {metric} ({a} - {b}: {difference}, p {p}).',
        '{metric} 기준으로 "{winner}" 모델이 "{loser}" 모델보다 낫습니다({a} - {b}: {difference}, p {p}).',
    ),
    "tied": (
        "This data cannot tell them apart on {metric} ({a} - {b}: {difference}, p {p}).",
        "이 데이터로는 {metric} 기준의 우열을 가릴 수 없습니다({a} - {b}: {difference}, p {p}).",
    ),
    "undefined": (
        "There is no verdict: the difference in {metric} is undefined. See the findings.",
        "{metric}의 차이가 정의되지 않아 우열을 판단할 수 없습니다. 살펴볼 점을 확인하세요.",
    ),
    "best": (
        '"{winner}" is better than every other model on {metric}.',
        '{metric} 기준으로 "{winner}" 모델이 다른 모든 모델보다 낫습니다.',
    ),
    "all_tied": (
        "This data cannot tell them apart on {metric}.",
        "이 데이터로는 {metric} 기준의 우열을 가릴 수 없습니다.",
    ),
    "no_best": (
        "On {metric}, {wins}. This data cannot tell the other pairs apart.",
        "{metric} 기준으로 {wins}. 나머지 쌍은 이 데이터로 우열을 가릴 수 없습니다.",
    ),
    "beats": (
        '"{winner}" is better than "{loser}"',
        '"{winner}" 모델이 "{loser}" 모델보다 낫습니다',
    ),
    "matched": (
        "The thresholds are matched on {metric:metric_name}={level:exact}.",
        "임계값을 맞춘 기준: {metric:metric_name} {level:exact}.",
    ),
    "matched.first": (
        'The thresholds are matched on {metric:metric_name}, at that of "{first}".',
        '임계값을 맞춘 기준: "{first}" 모델의 {metric:metric_name}.',
    ),
    "flags.all": ("flags everything", "모두 양성"),
    "flags.none": ("flags nothing", "양성 판정 없음"),
    "differences": ("Differences on the same rows", "같은 행에서의 차이"),
    "difference": ("Difference", "차이"),
    "holm": ("p (Holm)", "p(홀름 보정)"),
    "test": ("Method", "방법"),
    "dropped": (
        "There is no verdict on {metric}: the rows left out for a missing value are not like the rest, and could overturn it. Fill in their missing values.",
        "{metric} 기준의 우열을 판단할 수 없습니다. 결측값 때문에 제외한 행이 나머지와 달라 결론을 뒤집을 수 있습니다. 그 결측값을 채우세요.",
    ),
    "differences_cut": (
        "These are the first {shown} of {all:count}; cutline compare has them all.",
        "전체 {all:count}개 중 처음 {shown}개입니다. 전체는 cutline compare로 볼 수 있습니다.",
    ),
    "models": ("The models side by side", "모델별 비교"),
    "report_title": ("Model comparison", "모델 비교"),
}
COMPARISON = Phrasebook(_PHRASES)
