"""How a rule stands on some rows."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "load.reviews": (
        "These {periods:count} periods had {mean:count} reviews {each} on average and {highest:count} at most, and {overflowed:count} of them overflowed {capacity:count}.",
        "이 데이터의 {periods:count}개 기간에서 검토는 {each} 평균 {mean:count}건, 최대 {highest:count}건이었고, 한도 {capacity:count}건을 넘은 기간은 {overflowed:count}개입니다.",
    ),
    "load.flags": (
        "These {periods:count} periods had {mean:count} flags {each} on average and {highest:count} at most, and {overflowed:count} of them overflowed {capacity:count}.",
        "이 데이터의 {periods:count}개 기간에서 양성 판정은 {each} 평균 {mean:count}건, 최대 {highest:count}건이었고, 한도 {capacity:count}건을 넘은 기간은 {overflowed:count}개입니다.",
    ),
    "overflow": (
        "Expect about {chance:percent} of new periods to overflow.",
        "새 기간의 약 {chance:percent}가 한도를 넘을 것으로 예상됩니다.",
    ),
    "overflow.rare": (
        "Expect fewer than one new period in 1,000 to overflow.",
        "한도를 넘는 새 기간은 1,000개 중 하나 미만으로 예상됩니다.",
    ),
    "scaled.reviews": (
        "Real use is taken to be about {rows:count} rows {each}, of which {mean:count} are reviewed on average.",
        "실제 운영 규모를 {each} 약 {rows:count}행으로 보면 검토는 평균 {mean:count}건입니다.",
    ),
    "scaled.flags": (
        "Real use is taken to be about {rows:count} rows {each}, of which {mean:count} are flagged on average.",
        "실제 운영 규모를 {each} 약 {rows:count}행으로 보면 양성 판정은 평균 {mean:count}건입니다.",
    ),
    "few_periods": (
        "That assumes no kind of surge that these {periods:count} periods did not show; {enough_periods:count} would need no such assumption.",
        "이 {periods:count}개 기간에 없던 종류의 급증은 없다고 가정한 것입니다. 기간이 {enough_periods:count}개이면 이 가정이 필요 없습니다.",
    ),
    "pooled": (
        "Rows that take the pooled rule, and that no guarantee covers: {rows:count}, in {names:listing}.",
        "전체 공통 규칙을 따르며 보장 대상이 아닌 행: {rows:count}행({names:listing}).",
    ),
    "left_out": (
        "{requirement:requirement} is not tested within groups that are too small, or never make that decision: {rows:count} rows, in {names:listing}.",
        "너무 작거나 해당 판정을 내리지 않는 그룹에서는 조건({requirement:requirement})을 따로 검사하지 않았습니다: {rows:count}행({names:listing}).",
    ),
    "recalled": (
        "As when the rule was chosen: {settings}.",
        "규칙을 고를 때와 같은 설정: {settings}.",
    ),
    "recalled.where": (
        "Only rows where {conditions:listing} are evaluated, as the rule was chosen for those.",
        "규칙을 고를 때의 조건({conditions:listing})에 맞는 행만 평가했습니다.",
    ),
    "absent": (
        "The rule was chosen with {settings}. These rows lack a column for that, and are evaluated without.",
        "규칙을 고를 때 쓴 설정({settings})에 필요한 열이 이 데이터에 없어, 그 설정 없이 평가했습니다.",
    ),
    "absent.where": (
        "The rule was chosen for rows where {conditions:listing}. These rows lack that column, so all are evaluated.",
        "규칙을 고를 때의 조건({conditions:listing})에 쓰인 열이 이 데이터에 없어, 모든 행을 평가했습니다.",
    ),
}
STANDING = Phrasebook(_PHRASES)
