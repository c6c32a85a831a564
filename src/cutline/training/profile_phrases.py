"""The plots and the page of a table's profile."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "title": ("A look at the table", "데이터 살펴보기"),
    "subtitle": (
        "Counts and summaries only. Identifiers, free text and categories with fewer than {fewest} rows are not named.",
        "건수와 요약 통계만 담았습니다. 식별자, 자유 텍스트, {fewest}행 미만인 범주는 표시하지 않습니다.",
    ),
    "lead": ("In brief", "요약"),
    "rarest": (
        '"{target}" has {classes:count} classes. The smallest is "{label}", with {share:percent} of the rows.',
        '"{target}" 열의 클래스는 {classes:count}개입니다. 가장 적은 클래스는 "{label}"이며 전체의 {share:percent}입니다.',
    ),
    "one_class": (
        '"{target}" has one class only: "{label}".',
        '"{target}" 열의 클래스는 하나뿐입니다: "{label}".',
    ),
    "no_target": (
        "Name a target (--target) to see each column by class.",
        "타깃(--target)을 지정하면 각 열을 클래스별로 볼 수 있습니다.",
    ),
    "with_gaps": (
        "Columns with missing values: {columns:count}.",
        "결측값이 있는 열은 {columns:count}개입니다.",
    ),
    "without_gaps": ("No cell is empty.", "빈 칸은 없습니다."),
    "with_zeros": (
        "Columns whose zeros may stand for missing values: {columns:count}.",
        "0이 결측값일 수 있는 열은 {columns:count}개입니다.",
    ),
    "overview": ("The table as a whole", "전체 개요"),
    "balance": ("Class balance: {target}", "클래스 분포: {target}"),
    "gaps": ("Gaps and suspicious zeros", "결측값과 의심스러운 0"),
    "strongest": ("The strongest columns alone", "단독 예측력이 높은 열"),
    "strongest.axis": ("AUC, with bars from 0.5", "AUC (막대는 0.5부터)"),
    "strongest.caption": (
        "Measured on the rows shown here, so a little flattering.",
        "이 데이터에서 바로 잰 값이라 실제보다 조금 높습니다.",
    ),
    "first_of": (
        "The highest {shown:count} of {all:count}.",
        "{all:count}개 중 상위 {shown:count}개만 표시했습니다.",
    ),
    "used": ("Each column", "열별 분포"),
    "used.by_class": (
        "Shares are taken within each class, so a rare class is as visible as a common one. Where the classes' shapes differ, the column helps to tell them apart.",
        "비율은 클래스마다 따로 계산하므로 드문 클래스도 똑같이 잘 보입니다. 클래스별 모양이 다를수록 구분에 도움이 되는 열입니다.",
    ),
    "used.apart": (
        "Gaps, suspicious zeros, far values and any one value in a third of the rows are left out of a histogram, and shown as bars under it.",
        "결측값, 의심스러운 0, 동떨어진 값, 전체의 3분의 1 이상을 차지하는 값은 히스토그램에서 빼고 그 아래에 막대로 표시했습니다.",
    ),
    "unused": ("Columns that a model would not read", "모델이 쓰지 않는 열"),
    "tables": ("The figures", "요약 표"),
    "auc": ("AUC alone {auc:brief}", "단독 AUC {auc:brief}"),
    "distinct": ("distinct values: {distinct:count}", "고유값 {distinct:count}개"),
    "share_of_rows": ("Share of the rows", "전체 행 중 비율"),
    "share_of_class": ("Share within each class", "클래스 내 비율"),
    "log": ("Log scale", "로그 눈금"),
    "axis.length": ("Length in characters", "글자 수"),
    "axis.repeats": ("Rows with the same value", "값이 같은 행의 수"),
    "all_rows": ("rows", "행 수"),
    "row": ("1 row", "1행"),
    "rows": ("{rows:count} rows", "{rows:count}행"),
    "mostly": ('{rows}, {share} are "{label}"', '{rows} 중 "{label}" 비율 {share}'),
    "other_classes": ("{classes:count} other classes", "그 밖의 클래스 {classes:count}개"),
    "month": ("month", "월"),
    "weekday": ("weekday", "요일"),
    "hour": ("hour", "시각"),
    "months": (
        "January February March April May June July August September October November December",
        "1월 2월 3월 4월 5월 6월 7월 8월 9월 10월 11월 12월",
    ),
    "weekdays": (
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "월요일 화요일 수요일 목요일 금요일 토요일 일요일",
    ),
    "value.hour": ("{value}:00", "{value}시"),
    "value.length": ("length {value}", "{value}자"),
    "value.repeats": ("occurs {value} times", "{value}번 나오는 값"),
    "value.unique": ("occurs once", "한 번만 나오는 값"),
    "part.other": ("other values ({value})", "그 밖의 값 {value}개"),
    "part.suspicious_zero": ("suspicious 0", "의심스러운 0"),
    "part.missing_zero": ("0, taken as missing", "결측으로 처리한 0"),
    "part.below": ("below {value}", "{value} 미만"),
    "part.above": ("above {value}", "{value} 초과"),
    "part.before": ("before {value}", "{value} 이전"),
    "part.after": ("after {value}", "{value} 이후"),
    "part.spike": ("exactly {value}", "정확히 {value}"),
    "part.infinite": ("infinite", "무한대"),
    "part.filled": ("has a value", "값 있음"),
    "part.constant": ("always the same value", "모두 같은 값"),
    "part.missing": ("missing", "결측"),
}
PROFILE = Phrasebook(_PHRASES)
