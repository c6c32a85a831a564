"""The report's verdict, headings and controls."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "of_rows": (
        "Of {cases:count} cases this flags {flagged:count}: {right:count} rightly, {wrong:count} wrongly, and misses {missed:count}.",
        "{cases:count}건 중 {flagged:count}건을 양성으로 예측해 {right:count}건은 맞고 {wrong:count}건은 틀리며, {missed:count}건을 놓칩니다.",
    ),
    "of_real_use": (
        "Of {cases:count} cases in real use this flags about {flagged:count}: {right:count} rightly, {wrong:count} wrongly, and misses {missed:count}.",
        "실제 운영 {cases:count}건당 약 {flagged:count}건을 양성으로 예측해 {right:count}건은 맞고 {wrong:count}건은 틀리며, {missed:count}건을 놓칩니다.",
    ),
    "of_weighted": (
        "Of {cases:count} cases, by weight, this flags about {flagged:count}: {right:count} rightly, {wrong:count} wrongly, and misses {missed:count}.",
        "가중치 기준 {cases:count}건당 약 {flagged:count}건을 양성으로 예측해 {right:count}건은 맞고 {wrong:count}건은 틀리며, {missed:count}건을 놓칩니다.",
    ),
    "zone.of_rows": (
        "Of {cases:count} cases this flags {flagged:count}: {right:count} rightly and {wrong:count} wrongly.",
        "{cases:count}건 중 {flagged:count}건을 양성으로 판정해 {right:count}건은 맞고 {wrong:count}건은 틀립니다.",
    ),
    "zone.of_real_use": (
        "Of {cases:count} cases in real use this flags about {flagged:count}: {right:count} rightly and {wrong:count} wrongly.",
        "실제 운영 {cases:count}건당 약 {flagged:count}건을 양성으로 판정해 {right:count}건은 맞고 {wrong:count}건은 틀립니다.",
    ),
    "zone.of_weighted": (
        "Of {cases:count} cases, by weight, this flags about {flagged:count}: {right:count} rightly and {wrong:count} wrongly.",
        "가중치 기준 {cases:count}건당 약 {flagged:count}건을 양성으로 판정해 {right:count}건은 맞고 {wrong:count}건은 틀립니다.",
    ),
    "zone.reviewed": ("It sends {reviewed} to review.", "{reviewed}건은 검토합니다."),
    "zone.passed": (
        "It passes {passed:count}, and so misses {missed:count}.",
        "{passed:count}건은 음성으로 판정해 {missed:count}건을 놓칩니다.",
    ),
    "counts_observed": (
        "Matrices and tables count the {rows:count} rows as sampled. Sentences are scaled to {cases:count} cases in real use, so their counts differ.",
        "오차 행렬과 표는 표본 {rows:count}행을 그대로 센 것입니다. 문장의 건수는 실제 운영 {cases:count}건 기준으로 환산한 것이어서 서로 다릅니다.",
    ),
    "counts_weighted": (
        "Matrices and tables add up the weights of the {rows:count} rows. Sentences are scaled to {cases:count} cases, so their counts differ.",
        "오차 행렬과 표는 {rows:count}행의 가중치를 더한 것입니다. 문장의 건수는 {cases:count}건 기준으로 환산한 것이어서 서로 다릅니다.",
    ),
    "cost": ("Costs {amount}", "비용 {amount}"),
    "cost.better": (
        "That costs {amount}, which is {gap} less than {simplest}.",
        "총비용은 {amount}이며, {simplest}보다 {gap}만큼 적습니다.",
    ),
    "cost.worse": (
        "That costs {amount}, which is {gap} more than {simplest}.",
        "총비용은 {amount}이며, {simplest}보다 {gap}만큼 많습니다.",
    ),
    "cost.same": (
        "That costs {amount}, the same as {simplest}.",
        "총비용은 {amount}이며, {simplest}와 같습니다.",
    ),
    "gain": ("Gains {amount}", "이익 {amount}"),
    "gain.better": (
        "That gains {amount}, which is {gap} better than {simplest}.",
        "총이익은 {amount}이며, {simplest}보다 {gap}만큼 낫습니다.",
    ),
    "gain.worse": (
        "That gains {amount}, which is {gap} worse than {simplest}.",
        "총이익은 {amount}이며, {simplest}보다 {gap}만큼 적습니다.",
    ),
    "gain.same": (
        "That gains {amount}, the same as {simplest}.",
        "총이익은 {amount}이며, {simplest}와 같습니다.",
    ),
    "cut.broken": (
        "At this threshold these rows do not meet: {requirements:requirements}.",
        "이 임계값에서는 조건을 충족하지 못합니다: {requirements:requirements}.",
    ),
    "cut.met": (
        "Met on these rows at this threshold, with no guarantee for new data: {requirements:requirements}.",
        "이 임계값에서는 이 데이터가 조건을 충족하지만 새 데이터에서는 보장되지 않습니다: {requirements:requirements}.",
    ),
    "zone.broken": (
        "At these thresholds these rows do not meet: {requirements:requirements}.",
        "이 두 임계값에서는 조건을 충족하지 못합니다: {requirements:requirements}.",
    ),
    "zone.met": (
        "Met on these rows at these thresholds, with no guarantee for new data: {requirements:requirements}.",
        "이 두 임계값에서는 이 데이터가 조건을 충족하지만 새 데이터에서는 보장되지 않습니다: {requirements:requirements}.",
    ),
    "capacity_unchecked": (
        "The capacity was checked only for the rule as reported.",
        "처리 한도는 원래 규칙에서만 확인했습니다.",
    ),
    "zone.cut.none": ("(no row reviewed)", "(검토 없음)"),
    "zone.cut.all": ("(no row passed)", "(음성 판정 없음)"),
    "end.most": ("Flags the most", "양성 판정 최다"),
    "end.fewest": ("Flags the fewest", "양성 판정 최소"),
    "cut.none": ("(no row flagged)", "(양성 판정 없음)"),
    "cut.all": ("(every row flagged)", "(모두 양성 판정)"),
    "flag_all": ("flagging every case", "모두 양성으로 볼 때"),
    "flag_none": ("flagging nothing", "모두 음성으로 볼 때"),
    "suggested": (
        "No threshold was given, so these counts are at one picked on these same rows, which flatters them. Set one with --threshold, or find one with cutline choose.",
        "임계값을 지정하지 않아 이 데이터에서 고른 값을 썼으므로 실제보다 좋게 보일 수 있습니다. --threshold로 지정하거나 cutline choose로 고르세요.",
    ),
    "no_findings": (
        "No check raised a caution. Whether the model is good enough is for the figures below to say.",
        "점검 항목에 걸린 것은 없습니다. 성능이 충분한지는 아래 수치를 보고 판단하세요.",
    ),
    "metrics": ("How well it does", "성능 지표"),
    "zone.means.recall": (
        "Of the positive cases, the share that are flagged or reviewed.",
        "실제 양성 중 양성으로 판정하거나 검토하는 비율입니다.",
    ),
    "zone.means.specificity": (
        "Of the negative cases, the share that are not flagged.",
        "실제 음성 중 양성으로 판정하지 않는 비율입니다.",
    ),
    "abstaining": ("Leaving unsure rows to a reviewer", "불확실한 행을 검토로 넘길 때"),
    "curves": ("Curves", "곡선"),
    "markers": (
        "A ring or an upright line marks the threshold. Shading joins the {confidence:percent} intervals at each threshold.",
        "원 표시와 세로선은 현재 임계값이고, 음영은 임계값별 {confidence:percent} 신뢰구간을 이은 것입니다.",
    ),
    "markers.zone": (
        "Curves are for one threshold alone, with no review. An open ring or a solid line marks the threshold for flags, and a yellow ring or a dashed line that for reviews; the review zone is yellow. Shading along a curve joins the {confidence:percent} intervals at each threshold.",
        "곡선은 검토 없이 임계값 하나만 쓸 때의 값입니다. 빈 원 표시와 실선은 양성 판정 임계값, 노란 원 표시와 점선은 검토 임계값이며, 노란 영역이 검토 구간입니다. 곡선의 음영은 임계값별 {confidence:percent} 신뢰구간을 이은 것입니다.",
    ),
    "markers.rule": (
        "Curves are for one threshold on the score of all rows, for comparison. A ring marks the rule's own decisions, and may lie off them. Shading joins the {confidence:percent} intervals at each threshold.",
        "곡선은 비교를 위해 모든 행의 점수에 임계값 하나를 쓸 때의 값을 그린 것입니다. 원 표시는 이 규칙의 실제 판정이어서 곡선을 벗어날 수 있습니다. 음영은 임계값별 {confidence:percent} 신뢰구간을 이은 것입니다.",
    ),
    "markers.rule.zone": (
        "Curves are for one threshold on the score of all rows, for comparison. An open ring marks the rule's own flags, and a yellow one its flags and reviews together; they may lie off the curves. Shading joins the {confidence:percent} intervals at each threshold.",
        "곡선은 비교를 위해 모든 행의 점수에 임계값 하나를 쓸 때의 값을 그린 것입니다. 빈 원 표시는 이 규칙의 양성 판정, 노란 원 표시는 양성 판정과 검토를 합친 것이며 곡선을 벗어날 수 있습니다. 음영은 임계값별 {confidence:percent} 신뢰구간을 이은 것입니다.",
    ),
    "zone.table": (
        "Each row is one threshold alone. Read FP, precision and specificity at the threshold for flags, and FN, recall and the negative predictive value at that for reviews.",
        "각 행은 임계값 하나만 쓸 때의 값입니다. FP, 정밀도, 특이도는 양성 판정 임계값의 행에서, FN, 재현율, 음성 예측도는 검토 임계값의 행에서 읽으세요.",
    ),
    "against_rest": (
        "Each class is set against all the others, and its ring shows the predictions as made.",
        "각 클래스를 나머지 전체와 비교했으며, 원 표시는 실제로 내린 예측을 나타냅니다.",
    ),
    "threshold_table": ("Other thresholds", "임계값별 지표"),
    "best_flatters": (
        "A threshold that is best on these rows will do a little worse on new data. cutline choose says by how much.",
        "이 데이터에서 가장 좋은 임계값도 새 데이터에서는 성능이 조금 떨어집니다. 그 정도는 cutline choose로 알 수 있습니다.",
    ),
    "methods": ("Methods", "분석 방법"),
    "jump.start": ("As reported", "보고 기준"),
    "jump.predicted": ("As predicted", "기존 예측"),
    "jump.half": ("Default", "기본값"),
    "jump.cost": ("Lowest cost", "비용 최소"),
    "jump.f1": ("Best F1", "F1 최대"),
    "jump.youden": ("Best Youden's J", "유든 지수 최대"),
    "zone.table.clinical": (
        "Each row is one threshold alone. Read FP, the positive predictive value and specificity at the threshold for a positive result, and FN, sensitivity and the negative predictive value at that for an indeterminate one.",
        "각 행은 임계값 하나만 쓸 때의 값입니다. FP, 양성 예측도, 특이도는 양성 판정 임계값의 행에서, FN, 민감도, 음성 예측도는 판정 보류 임계값의 행에서 읽으세요.",
    ),
    "jump.break_even.clinical": ("PPV meets sensitivity", "양성 예측도·민감도 교차"),
    "jump.break_even": ("Precision meets recall", "정밀도·재현율 교차"),
    "zone.jump.cost": ("Lowest cost with no review", "검토 없이 비용 최소"),
    "zone.jump.f1": ("Best F1 with no review", "검토 없이 F1 최대"),
    "zone.jump.start": ("For flags", "양성 판정 임계값"),
    "zone.jump.review": ("For reviews", "검토 임계값"),
    "wrote": ("Wrote {path}.", "저장했습니다: {path}"),
}
REPORT = Phrasebook(_PHRASES)
