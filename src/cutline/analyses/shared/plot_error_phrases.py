"""Errors in asking for a plot."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "the_plot": ("The {kind} plot", "{kind} 그래프"),
    "needs_both_classes": (
        "The {kind} plot needs positive and negative rows, and the labels hold only one class. Check positive= (--positive), or add rows of the other class.",
        "{kind} 그래프에는 양성과 음성 행이 모두 필요한데 레이블에 한 클래스만 있습니다. positive= (--positive) 옵션을 확인하거나 다른 클래스의 행을 추가하세요.",
    ),
    "needs_two_classes": (
        "The {kind} plot is for one class against the rest. Take that class with .binary(label), or with --positive and --one-vs-rest.",
        "{kind} 그래프는 한 클래스를 나머지와 비교할 때만 그릴 수 있습니다. .binary(label)을 쓰거나 --positive와 --one-vs-rest 옵션으로 클래스를 고르세요.",
    ),
    "needs_one_label": (
        "The {kind} plot is for one label. Take it with .binary(label), or give only its columns.",
        "{kind} 그래프는 레이블 하나에 대해서만 그릴 수 있습니다. .binary(label)을 쓰거나 그 레이블의 열만 지정하세요.",
    ),
    "needs_labels": (
        "The labels plot needs several labels a row, such as --label 'y_*' --score 'p_*'.",
        "labels 그래프는 --label 'y_*' --score 'p_*'처럼 한 행에 레이블이 여럿일 때만 그릴 수 있습니다.",
    ),
    "needs_groups": (
        "The rule plot is for a rule of two classes with thresholds for each group. Choose one with per= (--per), or give a saved one with rule= (--rule). For other rules, draw the scores plot, or risk-coverage for several classes.",
        "rule 그래프는 클래스가 둘이고 그룹마다 임계값이 다른 규칙에만 그릴 수 있습니다. per= (--per) 옵션으로 규칙을 고르거나 rule= (--rule) 옵션으로 저장된 규칙을 지정하세요. 그 밖의 규칙에는 scores 그래프를 쓰세요.",
    ),
    "review_rate_has_no_line": (
        "review_rate depends on two thresholds, so it has no line against one. Plot flag_rate, whose drop across the review zone is the review rate.",
        "review_rate 지표는 두 임계값에 좌우되므로 임계값 하나에 대한 곡선으로 그릴 수 없습니다. flag_rate 지표를 그리면 검토 구간 양 끝의 차이가 검토 비율입니다.",
    ),
    "risk_range": (
        "risk_range= (--risk-range) takes the lowest and the highest risk, from 0 to under 1, such as 0.05,0.3, and not {given!r}.",
        "risk_range= (--risk-range) 옵션에는 0.05,0.3처럼 0 이상 1 미만의 최저 위험도와 최고 위험도를 적습니다. 받은 값: {given!r}.",
    ),
    "unknown_option": (
        "The {kind} plot has no option {name!r}. It takes {options:joined}.",
        "{kind} 그래프에는 {name!r} 옵션이 없습니다. 쓸 수 있는 옵션: {options:joined}.",
    ),
    "no_metrics": (
        "metrics= is empty. Name at least one metric to plot.",
        "metrics= 옵션이 비어 있습니다. 그릴 지표를 하나 이상 지정하세요.",
    ),
    "scores_in_other_units": (
        'The scores plot needs models whose scores have the same units. Draw one at a time: comparison["name"].plot("scores"), or one --score.',
        'scores 그래프는 점수의 단위가 같은 모델끼리만 그릴 수 있습니다. comparison["name"].plot("scores")를 쓰거나 --score를 하나만 지정해 한 모델씩 그리세요.',
    ),
    "needs_class_scores": (
        "The risk-coverage plot is for one model of several classes, with a score for each class. For two classes, use the thresholds plot.",
        "위험-커버리지 곡선은 클래스마다 점수가 있는 다중 클래스 모델 하나에만 그릴 수 있습니다. 클래스가 둘이면 임계값 그래프를 쓰세요.",
    ),
}
PLOT_ERRORS = Phrasebook(_PHRASES)
