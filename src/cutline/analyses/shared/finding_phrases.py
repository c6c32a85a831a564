"""Each finding's sentence, and under `.next` what to do about it."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "no_better_than_majority": (
        'Accuracy ({accuracy:share}) is no better than always saying "{label}" ({baseline:share}).',
        '정확도({accuracy:share})가 모두 다수 클래스("{label}")로 예측할 때({baseline:share})보다 높지 않습니다.',
    ),
    "no_better_than_majority.next": (
        "Judge this model by recall, precision and AUC, not by accuracy.",
        "정확도 대신 재현율, 정밀도, AUC로 판단하세요.",
    ),
    "no_better_than_majority.next.clinical": (
        "Judge this test by sensitivity, predictive values and AUC, not by accuracy.",
        "정확도 대신 민감도, 예측도, AUC로 판단하세요.",
    ),
    "class_never_predicted": (
        'The class "{label}" is never predicted.',
        '"{label}" 클래스로 예측된 행이 하나도 없습니다.',
    ),
    "class_never_predicted.next": (
        "Check the scores, or find a better threshold with choose.",
        "점수를 확인하거나 choose 명령으로 더 나은 임계값을 찾아보세요.",
    ),
    "auc_below_half": (
        "The AUC is {auc:figure}, below one half, so the scores may run the other way.",
        "AUC({auc:figure})가 0.5보다 낮습니다. 점수의 방향이 반대일 수 있습니다.",
    ),
    "auc_below_half.next": (
        "Check the positive class (--positive) and the direction (--lower-is-positive).",
        "양성 클래스(--positive)와 점수의 방향(--lower-is-positive)을 확인하세요.",
    ),
    "binary_scores": (
        "The scores are only 0 and 1, so the AUC describes a single threshold.",
        "점수가 0과 1뿐이어서 AUC가 임계값 하나만 반영합니다.",
    ),
    "binary_scores.next": (
        "Pass probabilities (predict_proba), or pass this column as --predicted.",
        "확률(predict_proba)을 넣거나, 이 열을 --predicted로 지정하세요.",
    ),
    "constant_scores": (
        "Every row has the same score ({score:exact}), so nothing is ranked.",
        "모든 행의 점수가 같아서({score:exact}) 순위를 매길 수 없습니다.",
    ),
    "constant_scores.next": (
        "Check that this is the right column, and that the model was fitted.",
        "올바른 열인지, 모델이 학습되었는지 확인하세요.",
    ),
    "labels_of_one_class": (
        'All {labelled:count} labels are "{label}", which is not plausible of rows with these scores. If a row got its label because of its class, every figure here is wrong.',
        '레이블 {labelled:count}개가 모두 "{label}"인데, 이런 점수의 행에서는 있기 어려운 일입니다. 클래스에 따라 레이블을 붙일 행을 골랐다면 여기의 모든 수치가 틀립니다.',
    ),
    "labels_of_one_class.next": (
        "Label rows of both classes, picked by their scores alone, as cutline audit does. If an empty label means the other class, fill it in.",
        "cutline audit 명령처럼 점수만 보고 행을 골라 두 클래스 모두에 레이블을 붙이세요. 빈 레이블이 다른 클래스를 뜻한다면 그 값을 채우세요.",
    ),
    "unlabelled_range": (
        "There is no label at all among the {rows:count} rows with {gaps:gaps}. A figure that depends on them has bounds and no value.",
        "다음에 해당하는 {rows:count}행에는 레이블이 전혀 없습니다: {gaps:gaps}. 이 행들에 따라 달라지는 수치는 값 없이 범위만 있습니다.",
    ),
    "unlabelled_range.next": (
        "Label a random sample of those rows, even a small one, or let cutline audit pick them.",
        "그 행들 가운데 일부라도 무작위로 골라 레이블을 붙이거나, cutline audit 명령으로 레이블을 붙일 행을 고르세요.",
    ),
    "labels_follow_slices": (
        "Which rows got a label depends on {columns:listing} as well as on the score, so the figures over all rows may be biased.",
        "어느 행에 레이블이 붙었는지가 점수뿐 아니라 {columns:listing} 열에도 달려 있어서, 전체 행에 대한 수치가 치우쳤을 수 있습니다.",
    ),
    "labels_follow_slices.next": (
        "Give that column as strata= (--strata). Each slice's own figures are unaffected.",
        "그 열을 strata= (--strata) 옵션으로 지정하세요. 슬라이스별 수치에는 영향이 없습니다.",
    ),
    "few_positives": (
        'There are few positive rows ("{label}": {rows:count}), so the figures are rough.',
        '양성("{label}")이 {rows:count}행뿐이어서 수치가 불안정합니다.',
    ),
    "few_positives.next": (
        "Go by the intervals, not the values, and label more positives if you can.",
        "값보다 신뢰구간을 보고, 가능하면 양성 사례를 더 모으세요.",
    ),
    "few_negatives": (
        'There are few negative rows ("{label}": {rows:count}), so the figures are rough.',
        '음성("{label}")이 {rows:count}행뿐이어서 수치가 불안정합니다.',
    ),
    "few_negatives.next": (
        "Go by the intervals, not the values, and label more negatives if you can.",
        "값보다 신뢰구간을 보고, 가능하면 음성 사례를 더 모으세요.",
    ),
    "uneven_weights": (
        'A few weights dominate: the {rows:count} rows of "{label}" say only as much as {worth:count} equal ones would.',
        '일부 가중치가 너무 커서 "{label}" 클래스의 {rows:count}행이 같은 가중치의 {worth:count}행만큼의 정보만 줍니다.',
    ),
    "uneven_weights.next": (
        "The intervals are rough too. Check the largest weights.",
        "신뢰구간도 불안정합니다. 가장 큰 가중치들을 확인하세요.",
    ),
    "one_class": ('Every label is "{label}".', '모든 레이블이 "{label}"입니다.'),
    "one_class.next": (
        "Check the label column, --positive and any filter.",
        "레이블 열, --positive, 필터 조건을 확인하세요.",
    ),
    "few_clusters": (
        "There are few clusters ({clusters:count}), so the intervals are wide and approximate.",
        "그룹이 {clusters:count}개뿐이어서 신뢰구간이 넓고 근사적입니다.",
    ),
    "few_clusters.next": (
        "Check that --cluster names the customer or patient, not a broad group.",
        "--cluster가 큰 집단이 아니라 고객이나 환자를 가리키는지 확인하세요.",
    ),
    "undefined_metric": (
        "Undefined because {reason:reason}: {metrics:metric_names}.",
        "다음 지표는 정의되지 않습니다({reason:reason}): {metrics:metric_names}.",
    ),
    "undefined_metric.next": (
        "Each is zero over zero here; do not read it as 0.",
        "0을 0으로 나눈 값이므로 0으로 해석하면 안 됩니다.",
    ),
    "infinite_log_loss": (
        "Log loss is infinite. Rows that gave their true class a probability of 0: {rows:count}.",
        "실제 클래스에 확률 0을 준 행이 {rows:count}개 있어 로그 손실이 무한대입니다.",
    ),
    "infinite_log_loss.next": (
        "Save the probabilities unrounded, correct them with cutline recalibrate, or go by the Brier score.",
        "확률을 반올림하지 말고 저장하거나, recalibrate 명령으로 보정하거나, 브라이어 점수를 보세요.",
    ),
    "miscalibrated": (
        "The scores are not reliable as probabilities: they average {predicted:rough} where {observed:rough} are positive, and the calibration slope is {slope:rough} (1 is ideal).",
        "점수를 확률로 믿기 어렵습니다. 평균 예측 확률은 {predicted:rough}, 실제 양성 비율은 {observed:rough}, 보정 기울기는 {slope:rough}(이상적인 값은 1)입니다.",
    ),
    "miscalibrated.next": (
        "Look at cutline calibration, and run cutline recalibrate before reading them as risks or deciding by expected cost. A threshold chosen on the score itself is unaffected.",
        "calibration 명령으로 확인하고, 위험도로 읽거나 기대 비용으로 판정하기 전에 recalibrate 명령으로 보정하세요. 점수 자체에서 고른 임계값에는 영향이 없습니다.",
    ),
    "slices_miscalibrated": (
        "The positives are far from what the probabilities expect in {names:listing}.",
        "다음 집단에서 실제 양성 수가 예측 확률로 기대되는 수와 크게 다릅니다: {names:listing}.",
    ),
    "slices_miscalibrated.next": (
        "If all slices err the same way, run cutline recalibrate. Otherwise run it on each with --where, or give the model that column.",
        "모든 집단이 같은 방향으로 어긋나면 recalibrate 명령을 실행하세요. 그렇지 않으면 --where로 집단마다 따로 실행하거나 그 열을 모델에 넣으세요.",
    ),
    "some_miscalibrated": (
        "These scores are not reliable as probabilities: {names:listing}.",
        "다음 점수는 확률로 믿기 어렵습니다: {names:listing}.",
    ),
    "some_miscalibrated.next": (
        "Run cutline recalibrate on each score column before reading it as a risk.",
        "위험도로 읽기 전에 점수 열마다 recalibrate 명령으로 보정하세요.",
    ),
    "no_threshold": (
        "The scores do not all lie in [0, 1], so there is no default threshold.",
        "점수가 0과 1 사이를 벗어나므로 기본 임계값이 없습니다.",
    ),
    "no_threshold.next": (
        "Give one with --threshold (threshold=), or find one with choose.",
        "--threshold로 지정하거나 choose 명령으로 찾으세요.",
    ),
    "repeated_cases": (
        "The {rows:count} rows predict {cases:count} cases up to {repeats:count} times each. Counts are of rows, and intervals and tests take each case once.",
        "{rows:count}행은 사례 {cases:count}건을 최대 {repeats:count}번씩 예측한 것입니다. 건수는 행 기준이며, 신뢰구간과 검정에서는 사례를 한 번씩만 셉니다.",
    ),
    "repeated_cases.next": (
        "More repeats add no evidence about new cases. Only more cases do.",
        "반복을 늘려도 새 사례에 대한 근거는 늘지 않습니다. 사례를 늘려야 합니다.",
    ),
    "cross_validated": (
        "Intervals and tests are for the models fitted in these {folds:count} folds. They leave out how a model changes when it is fitted again.",
        "신뢰구간과 검정은 이 {folds:count}개 폴드에서 학습한 모델에 대한 것이며, 다시 학습할 때 모델이 달라지는 정도는 반영하지 않습니다.",
    ),
    "cross_validated.next": (
        "Test the final model on rows that no fold held.",
        "최종 모델은 어느 폴드에도 없던 행으로 검증하세요.",
    ),
    "rows_dropped": (
        "Rows left out for a missing value: {rows:count}.",
        "결측값이 있는 {rows:count}행을 제외했습니다.",
    ),
    "rows_dropped.next": (
        "The figures hold only if those rows are like the rest.",
        "제외한 행이 나머지와 비슷할 때에만 수치를 믿을 수 있습니다.",
    ),
    "similar_slices": (
        "Keys of {column} that look like one group are kept as separate slices: {keys:quoted}.",
        "{column} 열에서 같은 집단으로 보이는 값을 서로 다른 집단으로 나누었습니다: {keys:quoted}.",
    ),
    "similar_slices.next": (
        "If they are one group, spell them alike in the data.",
        "같은 집단이라면 데이터에서 표기를 통일하세요.",
    ),
    "slice_worse": (
        "Where {key:key}, {metric:metric} is {value:share} against {rest:share} elsewhere. That gap is too large to be luck, even with {slices:count} slices looked at.",
        "{key:key} 집단의 {metric:metric+은} {value:share}이며, 나머지({rest:share})보다 나쁩니다. 집단 {slices:count}개를 살핀 것을 감안해도 우연으로 보기 어렵습니다.",
    ),
    "slice_worse.next": (
        "Look at that slice's errors; it may need more data or its own threshold.",
        "이 집단의 오류를 살펴보세요. 데이터가 더 필요하거나 별도의 임계값이 필요할 수 있습니다.",
    ),
    "dropped_rows_differ": (
        "The {rows:count} rows left out are not like the rest, in class, score or amount, so these figures may be far from those of all rows.",
        "제외한 {rows:count}행은 클래스, 점수, 가중치나 비용이 나머지와 달라, 이 수치는 전체 행의 수치와 크게 다를 수 있습니다.",
    ),
    "dropped_rows_differ.next": (
        "Fill in their missing values. Until then, check, choose and compare count them against any claim.",
        "그 결측값을 채우세요. 그때까지 check, choose, compare는 이 행들을 가장 불리하게 계산합니다.",
    ),
    "few_periods": (
        "There are few periods ({periods:count}), so the intervals are wide and approximate.",
        "기간이 {periods:count}개뿐이어서 신뢰구간이 넓고 근사적입니다.",
    ),
    "few_periods.next": (
        "Add rows from a longer time. More rows from the same periods help little.",
        "더 긴 기간의 행을 추가하세요. 같은 기간의 행을 늘려도 큰 도움이 되지 않습니다.",
    ),
    "flags_everything": (
        "This threshold flags every row: only that can be guaranteed to meet {requirements:requirements}, or nothing else does better.",
        "이 임계값은 모든 행을 양성으로 판정합니다. 조건({requirements:requirements})을 보장하는 더 나은 임계값이 없습니다.",
    ),
    "flags_everything.next": (
        "Such a rule decides nothing. Loosen the requirement, or label more positives.",
        "이런 규칙은 아무것도 가려내지 못합니다. 조건을 낮추거나 양성 레이블을 더 모으세요.",
    ),
    "average_precision_runs_high": (
        "Average precision ({value:figure}) probably runs high. Each sampled negative outweighs {worth:count} positives, and one more at the top would make it {lower:figure}.",
        "평균 정밀도({value:figure})는 실제보다 높을 가능성이 큽니다. 표본의 음성 하나가 양성 {worth:count}개의 비중이어서, 최상위에 음성이 하나만 더 있어도 {lower:figure}까지 떨어집니다.",
    ),
    "average_precision_runs_high.next": (
        "Go by its interval, and keep more of the negatives, above all those with high scores.",
        "값보다 신뢰구간을 보고, 음성(특히 점수가 높은 것)을 더 많이 남기세요.",
    ),
    "operating_point_not_reached": (
        "No threshold meets {requirement} on these rows, so {name} is the value of {end:reason}.",
        "이 데이터에는 조건({requirement})을 만족하는 임계값이 없어, {name}에는 {end:reason}의 값을 표시했습니다.",
    ),
    "operating_point_not_reached.next": (
        "Ask for a level that the model reaches; sweep shows them.",
        "모델이 도달하는 수준을 지정하세요. sweep으로 확인할 수 있습니다.",
    ),
}
FINDING = Phrasebook(_PHRASES)

# The same codes, where the usual sentence would quote a figure that does not exist.
_WITHOUT_SLOPE = {
    "miscalibrated": (
        "The scores are not reliable as probabilities: they average {predicted:rough} where {observed:rough} are positive.",
        "점수를 확률로 믿기 어렵습니다. 평균 예측 확률은 {predicted:rough}, 실제 양성 비율은 {observed:rough}입니다.",
    ),
}
FINDING_WITHOUT_SLOPE = Phrasebook(_PHRASES | _WITHOUT_SLOPE)

# Where the rows are not all decided by one threshold on the score.
_WITHOUT_ONE_THRESHOLD = {
    "slice_worse.next": (
        "Look at that slice's errors; the model may need more data or better features for it.",
        "이 집단의 오류를 살펴보세요. 이 집단의 데이터나 더 나은 피처가 필요할 수 있습니다.",
    ),
}
FINDING_WITHOUT_ONE_THRESHOLD = Phrasebook(_PHRASES | _WITHOUT_ONE_THRESHOLD)

# Where some slices have no value, as when none of their rows has a label.
_AMONG_VALUES = {
    "slice_worse": (
        "Where {key:key}, {metric:metric} is {value:share} against {rest:share} in the other slices that have a value. That gap is too large to be luck, even with {slices:count} slices looked at.",
        "{key:key} 집단의 {metric:metric+은} {value:share}이며, 값이 있는 나머지 집단({rest:share})보다 나쁩니다. 집단 {slices:count}개를 살핀 것을 감안해도 우연으로 보기 어렵습니다.",
    ),
}
FINDING_AMONG_VALUES = Phrasebook(_PHRASES | _AMONG_VALUES)
# Where Cutline found the repeats by itself, the next step says how, and how to deny them.
_OF_COLUMN = Phrasebook(
    FINDING
    | {
        "repeated_cases.next": (
            "The column {column!r} shows this. If every row is a new case, add --repeat none.",
            "{column!r} 열에서 확인했습니다. 모든 행이 서로 다른 사례라면 --repeat none 옵션을 주세요.",
        )
    }
)
_OF_ORDER = Phrasebook(
    FINDING
    | {
        "repeated_cases.next": (
            "The same labels recur, with like scores. If every row is a new case, add --repeat none.",
            "같은 레이블이 되풀이되고 점수도 비슷합니다. 모든 행이 서로 다른 사례라면 --repeat none 옵션을 주세요.",
        )
    }
)
REPEATS_FOUND = {"stated": FINDING, "order": _OF_ORDER, "column": _OF_COLUMN}
