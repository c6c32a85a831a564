"""Cautions about a comparison of cohorts or sites."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "same_labels_in_order": (
        '"{a}" and "{b}" have the same labels in the same order. Their scores show no link, so they are taken as separate rows.',
        '두 코호트("{a}", "{b}")는 레이블과 그 순서가 같습니다. 점수에는 연관이 보이지 않아 서로 다른 행으로 보았습니다.',
    ),
    "same_labels_in_order.next": (
        "If they are the same rows, add paired=True (--paired).",
        "같은 행이라면 paired=True (--paired)를 추가하세요.",
    ),
    "cohorts_from_one_file": (
        '"{a}" and "{b}" come from one file, and are taken to have no row in common.',
        '두 코호트("{a}", "{b}")는 같은 파일에서 왔으며, 겹치는 행이 없다고 보았습니다.',
    ),
    "cohorts_from_one_file.next": (
        "Check that their filters do not overlap, or name the cohorts in a column and use by= (--by).",
        "두 필터가 겹치지 않는지 확인하거나, 코호트를 열로 구분해 by= (--by)를 쓰세요.",
    ),
    "clusters_numbered_alike": (
        '"{a}" and "{b}" both number their clusters from the start, so equal numbers are taken as different clusters.',
        '두 코호트("{a}", "{b}")는 군집 번호를 각각 처음부터 매겼으므로, 같은 번호도 서로 다른 군집으로 보았습니다.',
    ),
    "clusters_numbered_alike.next": (
        "If they are the same patients or customers, keep each in one cohort.",
        "같은 환자나 고객이라면 한 코호트에만 남기세요.",
    ),
    "rows_in_no_cohort": (
        "Rows with no value in the column of cohorts are left out: {rows:count}.",
        "코호트 열에 값이 없는 {rows:count}행은 제외했습니다.",
    ),
    "rows_in_no_cohort.next": (
        "Fill in their cohort if they belong to one.",
        "어느 코호트에 속한다면 값을 채우세요.",
    ),
    "positive_classes_differ": (
        "The cohorts name different positive classes: {classes:listing}.",
        "코호트마다 양성 클래스가 다릅니다: {classes:listing}.",
    ),
    "positive_classes_differ.next": (
        "Check that these mean the same outcome. If not, the figures cannot be compared.",
        "같은 결과를 뜻하는지 확인하세요. 그렇지 않으면 수치를 비교할 수 없습니다.",
    ),
    "score_scales_differ": (
        'The scores of "{a}" all lie in [0, 1], but those of "{b}" run from {low:amount} to {high:amount}, so they may be in different units.',
        '"{a}" 코호트의 점수는 모두 0과 1 사이인데 "{b}" 코호트는 범위가 {low:amount}~{high:amount}이므로 단위가 다를 수 있습니다.',
    ),
    "score_scales_differ.next": (
        "Put percentages or log-odds on one scale. Until then, only figures that need no threshold, such as the AUC, can be compared.",
        "백분율이나 로그 오즈라면 척도를 맞추세요. 그 전에는 AUC처럼 임계값이 필요 없는 지표만 비교할 수 있습니다.",
    ),
    "thresholds_differ": (
        "The cohorts are cut at different thresholds ({thresholds:listing}), so part of any difference is the threshold's.",
        "코호트마다 임계값이 달라({thresholds:listing}) 차이의 일부는 임계값 때문입니다.",
    ),
    "thresholds_differ.next": (
        "To validate one rule, give every cohort the same threshold.",
        "하나의 규칙을 검증하려면 모든 코호트에 같은 임계값을 지정하세요.",
    ),
    "threshold_chosen_on_cohort": (
        "The threshold was chosen on the rows of {names:listing}, which flatters their figures.",
        "임계값을 선택한 코호트({names:listing})의 수치는 실제보다 좋게 나옵니다.",
    ),
    "threshold_chosen_on_cohort.next": (
        "A verdict on two cohorts allows for that. Intervals and p-values do not, so rely on the other rows.",
        "두 코호트에 대한 판정은 이를 반영하지만 신뢰구간과 p값은 그렇지 않습니다. 다른 코호트의 수치를 기준으로 삼으세요.",
    ),
    "prevalences_differ": (
        "The positive rate runs from {low:rate} to {high:rate}, which by itself moves {metrics:metric_names}.",
        "양성 비율이 {low:rate}에서 {high:rate}까지 달라, 그것만으로도 다음 지표가 달라집니다: {metrics:metric_names}.",
    ),
    "prevalences_differ.next": (
        "Compare recall, specificity and the AUC, or evaluate each cohort with the same prevalence= (--prevalence).",
        "재현율, 특이도, AUC를 비교하거나 코호트마다 같은 prevalence= (--prevalence)로 평가하세요.",
    ),
    "sites_left_out": (
        "Left out of the pooled {metrics:metric_names}, for too few rows of a class: {names:listing}.",
        "한 클래스의 행이 너무 적어 통합({metrics:metric_names})에서 제외한 기관: {names:listing}.",
    ),
    "sites_left_out.next": (
        "Join small sites into one if they should count.",
        "반영해야 한다면 작은 기관들을 하나로 묶으세요.",
    ),
}
COHORT_FINDINGS = Phrasebook(_PHRASES)
