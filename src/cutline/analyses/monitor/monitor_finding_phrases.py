"""Each caution about a log, and under `.next` what to do about it."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "no_reference": (
        "The rule has no reference, so nothing is projected, and its rates and metrics are held to the log's own earlier periods.",
        "규칙에 기준 데이터가 없어 성능을 추정하지 않으며, 비율과 지표는 로그의 앞선 기간과 비교합니다.",
    ),
    "no_reference.next": (
        "Give the rows that chose it with --reference, or choose it again.",
        "규칙을 고를 때 쓴 데이터를 --reference 옵션으로 지정하거나 규칙을 다시 고르세요.",
    ),
    "reference_unlabelled": (
        "The reference lacks labels for some of the rule's actions or for one class, so nothing is projected.",
        "기준 데이터에 일부 판정이나 한 클래스의 레이블이 없어 성능을 추정하지 않습니다.",
    ),
    "reference_unlabelled.next": (
        "Give labelled rows with --reference.",
        "레이블이 있는 데이터를 --reference 옵션으로 지정하세요.",
    ),
    "label_column_absent": (
        "Label columns that the log lacks: {columns:listing}. Nothing is observed for them.",
        "로그에 없는 레이블 열이 있습니다: {columns:listing}. 이 레이블의 실측값은 구하지 않습니다.",
    ),
    "label_column_absent.next": (
        "If the labels are there under another name, give it with --label.",
        "레이블이 다른 이름의 열에 있다면 --label 옵션으로 지정하세요.",
    ),
    "labels_absent": ("The label column is empty.", "레이블 열이 비어 있습니다."),
    "labels_absent.next": (
        "Run this again once labels have come, or get some with cutline audit.",
        "레이블이 들어온 뒤 다시 실행하거나 cutline audit 명령으로 레이블을 모으세요.",
    ),
    "labels_of_one_class": (
        "Only one class is ever labelled, so the labels in hand show no metric.",
        "한 클래스에만 레이블이 있어 지금의 레이블로는 지표를 구할 수 없습니다.",
    ),
    "labels_of_one_class.next": (
        "If a blank means the other class, fill it in, and give --label-delay for the periods that may still change.",
        "빈칸이 다른 클래스를 뜻한다면 그 값으로 채우고, 아직 바뀔 수 있는 기간 수를 --label-delay 옵션으로 지정하세요.",
    ),
    "labels_unsettled": (
        "No period has all its labels, and more seem to be coming. The first to come may not be typical.",
        "레이블이 모두 들어온 기간이 없고 아직 들어오는 중으로 보입니다. 먼저 들어온 레이블은 전체를 대표하지 않을 수 있습니다.",
    ),
    "labels_unsettled.next": (
        "Wait for them. If they are a random sample, say how many periods are still filling with --label-delay, which may be 0.",
        "레이블을 더 기다리세요. 무작위 표본이라면 아직 채워지는 중인 기간 수를 --label-delay 옵션으로 지정하세요(0도 됩니다).",
    ),
    "labels_lopsided": (
        "Coverage has stopped growing, but the labels' mix is far from the reference's. Either the class decides which rows get a label, or the rule is not doing as it did.",
        "레이블이 더 늘지 않는데 클래스 비율이 기준 데이터와 크게 다릅니다. 클래스에 따라 레이블 유무가 다르거나, 규칙의 성능이 달라진 것입니다.",
    ),
    "labels_lopsided.next": (
        "If they are a random sample, give --label-delay, which may be 0, and they are judged. If not, use cutline audit.",
        "무작위 표본이라면 --label-delay 옵션을 지정하세요(0도 됩니다). 그러면 이 레이블로 판단합니다. 아니라면 cutline audit 명령을 쓰세요.",
    ),
    "labels_stale": (
        "Mature labels stop at {last}, for some or all of what is watched. That is too long ago to show how the rule does now.",
        "감시 대상의 일부 또는 전체에서 레이블이 {last:period}까지만 확정되었습니다. 너무 오래되어 지금의 성능은 알 수 없습니다.",
    ),
    "labels_stale.next": (
        "Check the job that brings the labels. If they always take this long, give --label-delay.",
        "레이블을 가져오는 작업을 확인하세요. 원래 이만큼 걸린다면 --label-delay 옵션을 지정하세요.",
    ),
    "labels_sampled": (
        "Older periods stay partly labelled, so their labels are read as a random sample of the rows with each action.",
        "오래된 기간에도 레이블이 일부만 있어, 이를 판정별 무작위 표본으로 간주합니다.",
    ),
    "labels_sampled.next": (
        "If that is so, give --label-delay, and they can also show that a requirement holds.",
        "맞다면 --label-delay 옵션을 지정하세요. 그러면 이 표본으로 조건 충족도 확인합니다.",
    ),
    "labels_uneven": (
        "Among rows with the same action, some scores are labelled more often than others, so those labels are not read as a sample.",
        "판정이 같은 행 중에서도 점수에 따라 레이블 유무가 달라, 이를 표본으로 간주하지 않습니다.",
    ),
    "labels_uneven.next": (
        "Label a random sample of the flags, or test the rule with cutline audit.",
        "양성 판정 행을 무작위로 뽑아 레이블을 달거나 cutline audit 명령으로 규칙을 검증하세요.",
    ),
    "labels_uneven_by_slice": (
        "Among rows with the same action, some slices are labelled more often than others, so those labels are not read as a sample of all rows.",
        "판정이 같은 행 중에서도 슬라이스에 따라 레이블 유무가 달라, 이를 전체 행의 표본으로 간주하지 않습니다.",
    ),
    "labels_uneven_by_slice.next": (
        "Each slice is still watched by its own labels. To judge all rows, label every slice at the same rate, or use cutline audit.",
        "각 슬라이스는 자체 레이블로 계속 감시합니다. 전체 행을 판단하려면 모든 슬라이스에 같은 비율로 레이블을 달거나 cutline audit 명령을 쓰세요.",
    ),
    "labels_of_flags_only": (
        "No passed row has a label. The labels can show precision, but not recall, accuracy or cost.",
        "음성 판정 행에는 레이블이 없습니다. 정밀도는 알 수 있지만 재현율, 정확도, 비용은 알 수 없습니다.",
    ),
    "labels_of_flags_only.next": (
        "To see what is missed, label some passed rows too, as cutline audit does.",
        "놓친 양성을 보려면 cutline audit 명령 등으로 음성 판정 행에도 일부 레이블을 다세요.",
    ),
    "projections_contradicted": (
        "The last mature labels lie outside the projected range, so neither assumption holds.",
        "가장 최근에 확정된 실측값이 추정 범위를 벗어났습니다. 두 가정 모두 맞지 않습니다.",
    ),
    "projections_contradicted.next": (
        "Do not take the projections for later periods as a recovery.",
        "이후 기간의 추정값을 회복된 것으로 해석하지 마세요.",
    ),
    "rows_filtered": (
        "The rule was not chosen with this filter: {conditions:listing}. So these rows are not compared with all of its reference, and what it promised of all rows does not bind them.",
        "규칙을 고를 때 쓰지 않은 필터입니다({conditions:listing}). 따라서 이 행들을 기준 데이터 전체와 비교하지 않으며, 전체 행에 대한 조건도 적용하지 않습니다.",
    ),
    "rows_filtered.next": (
        "They are held to their own earlier periods, and to like rows of any --reference. To watch all rows as well, use --by in place of --where.",
        "이 행들의 앞선 기간과 비교하며, --reference 옵션이 있으면 그중 같은 필터에 맞는 행과도 비교합니다. 전체 행도 함께 감시하려면 --where 대신 --by 옵션을 쓰세요.",
    ),
    "passes_absent": (
        "The log has no passed rows, or next to none, so it is read as a log of flags alone. It can show precision, but not the flag rate, recall, accuracy or cost.",
        "로그에 음성 판정 행이 없거나 거의 없어 양성 판정만 기록한 로그로 간주합니다. 정밀도는 알 수 있지만 양성 판정 비율, 재현율, 정확도, 비용은 알 수 없습니다.",
    ),
    "passes_absent.next": (
        "If the log should have every row, the rule is flagging them all: check the scores.",
        "모든 행을 기록한 로그라면 규칙이 전부 양성으로 판정하고 있는 것이니 점수를 확인하세요.",
    ),
    "stray_times": (
        "Rows left out for a time that is far from all the others: {rows:count}.",
        "다른 행과 시점이 크게 동떨어진 {rows:count}행을 제외했습니다.",
    ),
    "stray_times.next": (
        "Check the log's earliest and latest times.",
        "로그에서 가장 이른 시점과 가장 늦은 시점을 확인하세요.",
    ),
    "scores_rounded": (
        "The log's scores are rounded to steps of {step:exact}, so they are compared with the reference in wider ranges.",
        "로그의 점수가 {step:exact} 단위로 반올림되어 있어 더 넓은 구간으로 기준 데이터와 비교합니다.",
    ),
    "scores_rounded.next": (
        "To see finer shifts, log the scores with all their digits.",
        "더 작은 변화까지 보려면 점수를 반올림하지 말고 기록하세요.",
    ),
    "groups_absent": (
        "Groups of {per} that have their own threshold, but no recent row: {groups:count}, such as {example}.",
        "{per} 열에서 자체 임계값이 있는데 최근 행이 없는 그룹이 {groups:count}개 있습니다(예: {example}).",
    ),
    "groups_absent.next": (
        "If rows were expected, check how the log spells them. A name that the rule does not know gets the pooled threshold.",
        "행이 있어야 한다면 로그의 그룹 표기를 확인하세요. 규칙이 모르는 이름에는 공통 임계값이 적용됩니다.",
    ),
    "rows_fell": (
        "The rows of a period have fallen from about {usual:count} to {now:count}, since {since}.",
        "{since:period}부터 기간당 행 수가 약 {usual:count}행에서 {now:count}행으로 줄었습니다.",
    ),
    "rows_fell.next": (
        "Check the job that writes the log. Fewer rows also make any alarm slower.",
        "로그를 기록하는 작업을 확인하세요. 행이 적으면 경보도 늦어집니다.",
    ),
    "empty_periods": (
        "Periods with no rows: {periods:count}, most recently {last}.",
        "행이 없는 기간이 {periods:count}개 있습니다(가장 최근: {last:period}).",
    ),
    "empty_periods.next": (
        "If rows were expected, check the job that writes the log.",
        "행이 있어야 하는 기간이라면 로그를 기록하는 작업을 확인하세요.",
    ),
    "rows_unscored": (
        "Scores that are missing, or that the rule cannot use: {rows:count}.",
        "비어 있거나 규칙이 쓸 수 없는 점수가 {rows:count}개 있습니다.",
    ),
    "rows_unscored.next": (
        "They count in no rate or metric. Check what was done with those rows.",
        "비율과 지표에는 포함하지 않았습니다. 이 행들이 어떻게 처리되었는지 확인하세요.",
    ),
    "rows_off_scale": (
        "Scores that are far outside 0 to 1, where the rule takes probabilities: {rows:count}.",
        "확률을 받는 규칙인데 0~1 범위를 크게 벗어난 점수가 {rows:count}개 있습니다.",
    ),
    "rows_off_scale.next": (
        "They count as the rule decided them. If one stands for a failed call of the model, leave it empty.",
        "규칙이 내린 판정대로 집계했습니다. 모델 호출 실패를 뜻하는 값이라면 비워 두세요.",
    ),
    "periods_overflowed": (
        "Periods with a load over {limit:count}: {periods:count}, most recently {last}.",
        "처리량이 {limit:count}건을 넘은 기간이 {periods:count}개 있습니다(가장 최근: {last:period}).",
    ),
    "periods_overflowed.next": (
        "A sound rule overflows in up to one period in twenty. It is an alarm once that is clearly exceeded.",
        "정상인 규칙도 스무 기간에 한 번까지는 한도를 넘습니다. 이보다 뚜렷이 잦아지면 경보가 됩니다.",
    ),
    "capacity_of_other_periods": (
        "The capacity is for periods of another length, so only a sure overflow is counted.",
        "처리 한도의 기간 단위가 달라, 한도를 확실히 넘은 경우만 셉니다.",
    ),
    "capacity_of_other_periods.next": (
        "To watch it closely, give --time the period that the rule was chosen with.",
        "정확히 보려면 규칙을 고를 때와 같은 기간 단위를 --time 옵션에 지정하세요.",
    ),
    "rows_not_watched": (
        "Rows left out: {outside:count} outside the rule's filter, and {dropped:count} for a missing value.",
        "규칙의 필터를 벗어난 {outside:count}행과 값이 비어 있는 {dropped:count}행을 제외했습니다.",
    ),
    "rows_not_watched.next": (
        "Nothing here speaks for them.",
        "이 행들에 대해서는 아무것도 판단하지 않습니다.",
    ),
    "beyond_horizon": (
        "The log has {periods:count} periods, and the risk of a false alarm is stated for every {horizon:count}.",
        "로그는 {periods:count}개 기간이고, 오경보 확률은 {horizon:count}개 기간마다 적용됩니다.",
    ),
    "beyond_horizon.next": (
        "It is spent again in each further span. For one risk over all of them, give --horizon.",
        "그만큼 지날 때마다 같은 확률이 더해집니다. 전체 기간에 한 번만 적용하려면 --horizon 옵션을 지정하세요.",
    ),
}
MONITOR_FINDINGS = Phrasebook(_PHRASES)
