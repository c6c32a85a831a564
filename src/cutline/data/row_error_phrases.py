"""Errors about the rows' values: labels, scores, weights and missing values."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "position": ("row {row:count} (index {index})", "{row:count}번째 행(인덱스 {index})"),
        "too_many_classes": (
            "The {role:term} column {name!r} has more than {most:count} different values, so it "
            "does not hold classes. If it holds scores, pass it as scores (--score).",
            "{role:term} 열 {name!r}에 서로 다른 값이 {most:count}개보다 많아 클래스로 볼 수 "
            "없습니다. 점수가 든 열이라면 점수(--score)로 지정하세요.",
        ),
        "convert_confidence": (
            "Convert them with score_of='predicted' (--score-of predicted)",
            "score_of='predicted' (--score-of predicted) 설정으로 변환하세요",
        ),
        "confidence_of_many": (
            "Leave them out, or give one score column per class",
            "이 점수를 빼거나 클래스마다 점수 열을 하나씩 지정하세요",
        ),
        "confidence_scores": (
            "The scores look like the confidence in the predicted class: none is below {lowest}, "
            "and they are high for any value of {name!r}. {fix}. If they are the positive class's "
            "scores, pass score_of='positive' (--score-of positive).",
            "점수가 예측한 클래스에 대한 확신도로 보입니다. {lowest}보다 낮은 값이 없고, {name!r} "
            "값이 무엇이든 점수가 높습니다. {fix}. 양성 클래스의 점수가 맞다면 "
            "score_of='positive' (--score-of positive) 설정을 주세요.",
        ),
        "confidence_not_probability": (
            "score_of= (--score-of) predicted needs probabilities, or percentages.",
            "score_of= (--score-of) predicted 설정에는 확률이나 백분율이 필요합니다.",
        ),
        "same_names": ("Give both the same names", "양쪽의 클래스 이름을 맞추세요"),
        "same_names_or_positives": (
            "Give both the same names, or name the positive class of each with positive= "
            "(--positive) and predicted_positive= (--predicted-positive)",
            "양쪽의 클래스 이름을 맞추거나, positive= (--positive) 옵션과 predicted_positive= "
            "(--predicted-positive) 옵션으로 각각의 양성 클래스를 지정하세요",
        ),
        "predictions_are_scores": (
            "If the predictions are scores, pass them as scores= (--score)",
            "예측값이 점수라면 scores= (--score) 옵션으로 지정하세요",
        ),
        "numbers_that_are_no_class": (
            "The predictions hold numbers that are no class of the labels: {found}. {fix}. If they "
            "are all different classes, list them with classes= (--classes).",
            "예측값에 레이블의 클래스가 아닌 숫자가 있습니다: {found}. {fix}. 모두 서로 다른 "
            "클래스라면 classes= (--classes) 옵션으로 나열하세요.",
        ),
        "one_shared_class": (
            "The labels and the predictions share only one class: {found}. {fix}. If they are all "
            "different classes, list them with classes= (--classes).",
            "레이블과 예측에 공통된 클래스가 하나뿐입니다. {found}. {fix}. 모두 서로 다른 "
            "클래스라면 classes= (--classes) 옵션에 나열하세요.",
        ),
        "no_shared_class": (
            "The labels and the predictions share no class: {found}. {fix}. If they are all "
            "different classes, list them with classes= (--classes).",
            "레이블과 예측에 공통된 클래스가 없습니다. {found}. {fix}. 모두 서로 다른 클래스라면 "
            "classes= (--classes) 옵션에 나열하세요.",
        ),
        "column_has": ("{name!r} has {classes}", "{name!r} 열: {classes}"),
        "padding": (
            "{name!r} is -100 in {rows:count} of its rows, which is how PyTorch marks padding to "
            "ignore. Leave those rows out: with keep = labels != -100, pass labels[keep] and "
            "scores[keep]. If -100 is a real class, give it another number.",
            "{name!r} 열의 {rows:count}개 행이 -100입니다. PyTorch가 무시할 패딩을 표시하는 값입니다. "
            "keep = labels != -100으로 두고 labels[keep], scores[keep]만 주어 그 행들을 빼세요. "
            "-100이 실제 클래스라면 다른 번호를 붙이세요.",
        ),
        "many_classes_unnamed": (
            "There are {classes} classes, where two are needed. With their row counts, {found}. A "
            "rare one is usually a typo or a totals row. Name the positive class with {option} "
            "and add one_vs_rest=True (--one-vs-rest) to count the others as negative. To keep "
            "every class, leave out {option}; scores then need one column per class.",
            "클래스가 둘이어야 하는데 {classes}개입니다. {found} (괄호 안은 행 수). 드문 클래스는 "
            "대개 오타나 합계 행입니다. 나머지를 음성으로 세려면 {option} 옵션으로 양성 클래스를 "
            "지정하고 one_vs_rest=True (--one-vs-rest) 옵션을 더하세요. 모든 클래스를 그대로 "
            "두려면 {option} 옵션을 빼세요. 이때는 클래스마다 점수 열이 하나씩 필요합니다.",
        ),
        "many_classes": (
            "There are {classes} classes, where two are needed. With their row counts, {found}. A "
            "rare one is usually a typo or a totals row. Add one_vs_rest=True (--one-vs-rest) to "
            "count the others as negative. To keep every class, leave out {option}; scores then "
            "need one column per class.",
            "클래스가 둘이어야 하는데 {classes}개입니다. {found} (괄호 안은 행 수). 드문 클래스는 "
            "대개 오타나 합계 행입니다. 나머지를 음성으로 세려면 one_vs_rest=True (--one-vs-rest) "
            "옵션을 더하세요. 모든 클래스를 그대로 두려면 {option} 옵션을 빼세요. 이때는 "
            "클래스마다 점수 열이 하나씩 필요합니다.",
        ),
        "positive_unnamed": (
            "The positive class must be named. With their row counts, {found}. Pass {option}.",
            "어느 클래스가 양성인지 알 수 없습니다. {found} (괄호 안은 행 수). {option} 옵션으로 "
            "지정하세요.",
        ),
        "positive_absent": (
            "The positive class {positive!r} is not among the labels. With their row counts, "
            "{found}. Check {option}.",
            "양성으로 지정한 {positive!r} 클래스가 레이블에 없습니다. {found} (괄호 안은 행 수). "
            "{option} 값을 확인하세요.",
        ),
        "must_be_finite": (
            "It must be a finite number in every row.",
            "모든 행에서 유한한 수여야 합니다.",
        ),
        "must_not_be_negative": (
            "It must be zero or more in every row.",
            "모든 행에서 0 이상이어야 합니다.",
        ),
        "must_be_whole": (
            "Counts are whole numbers; pass sampling weights as weights= (--weight).",
            "건수는 정수여야 합니다. 표본 가중치라면 weights= (--weight) 옵션으로 지정하세요.",
        ),
        "fill_count_or_drop": (
            "Fill them in. Or, if only the score decided which rows got a label, pass partly_labelled=True (--partly-labelled) to count all rows. Or pass drop_missing=True (--drop-missing) to leave those rows out.",
            "값을 채우세요. 어느 행에 레이블을 붙일지를 점수만으로 정했다면 partly_labelled=True (--partly-labelled) 옵션으로 모든 행을 반영할 수 있습니다. 그 행들을 빼려면 drop_missing=True (--drop-missing) 옵션을 쓰세요.",
        ),
        "none_labelled": (
            "No row has a label in {name!r}. Label some rows first; audit can pick them.",
            "{name!r} 열에 레이블이 있는 행이 없습니다. 먼저 일부 행에 레이블을 붙이세요. audit 명령으로 그 행들을 고를 수 있습니다.",
        ),
        "partly_of_several_labels": (
            "partly_labelled (--partly-labelled) takes one label a row, as each label has its own scores to weight by. Evaluate each label alone.",
            "partly_labelled (--partly-labelled) 옵션은 행마다 레이블이 하나일 때만 쓸 수 있습니다. 가중치를 정하는 점수가 레이블마다 다르기 때문입니다. 레이블을 하나씩 따로 평가하세요.",
        ),
        "declared_missing": (
            "The count includes codes that the file declares missing: {codes}.",
            "파일에서 결측값으로 선언한 코드도 포함한 수입니다: {codes}.",
        ),
        "fill_or_drop": (
            "Fill them in, or pass drop_missing=True (--drop-missing) to leave those rows out.",
            "값을 채우거나, drop_missing=True (--drop-missing) 옵션으로 그 행들을 빼세요.",
        ),
        "mark_may_be_class": (
            "If {marks} is a class, list every class with classes= (--classes).",
            "{marks} 값이 클래스라면 classes= (--classes) 옵션에 모든 클래스를 나열하세요.",
        ),
        "unequal_lengths": (
            "{first!r} has {rows} but {other!r} has {size:count}. Every column must have one "
            "value for each row.",
            "{first!r}에는 {rows}가 있는데 {other!r}에는 {size:count}개가 있습니다. 모든 열에는 "
            "행마다 값이 하나씩 있어야 합니다.",
        ),
        "not_one_number": (
            "The {role:term} column {name!r} must have one number a row.",
            "{role:term} 열 {name!r}에는 행마다 숫자가 하나여야 합니다.",
        ),
        "count_too_large": (
            "The largest count in {name!r} is {largest}, and the limit is {limit}. If these are "
            "amounts, pass them as weights= (--weight).",
            "{name!r} 열의 가장 큰 건수({largest})가 한도({limit})를 넘습니다. 금액 같은 양이라면 "
            "weights= (--weight) 옵션으로 지정하세요.",
        ),
        "constant.cluster": (
            "The cluster column {name!r} has one value, so no two rows are independent. Name the "
            "column of the customer or patient, or leave it out.",
            "그룹 열 {name!r}의 값이 하나뿐이어서 서로 독립인 행이 없습니다. 고객이나 환자를 "
            "나타내는 열을 지정하거나 이 옵션을 빼세요.",
        ),
        "constant.time": (
            "The time column {name!r} has one period, so no two rows are independent. Name a "
            "shorter period, such as date:day, or leave it out.",
            "시간 열 {name!r}의 기간이 하나뿐이어서 서로 독립인 행이 없습니다. date:day처럼 더 "
            "짧은 기간을 지정하거나 이 옵션을 빼세요.",
        ),
        "constant.strata": (
            "The strata column {name!r} has one value, so it divides nothing. Name the column "
            "within which rows were sampled, or leave it out.",
            "층 열 {name!r}의 값이 하나뿐이어서 아무것도 나누지 못합니다. 표본을 나누어 뽑은 기준 "
            "열을 지정하거나 이 옵션을 빼세요.",
        ),
        "classes_incomplete": (
            "classes= (--classes) does not list {strays}. List every class or leave it out, and "
            "name the score's own class with positive= (--positive).",
            "classes= (--classes) 옵션에 없는 값이 있습니다: {strays}. 모든 클래스를 나열하거나 "
            "이 옵션을 빼고, 점수가 가리키는 클래스는 positive= (--positive) 옵션으로 지정하세요.",
        ),
        "weight_too_extreme": (
            "The largest weight in {name!r} is {largest}, too extreme to multiply. Divide them "
            "all by it, which changes no metric.",
            "{name!r} 열의 가장 큰 가중치({largest})가 너무 극단적이어서 곱셈을 할 수 없습니다. "
            "모든 가중치를 이 값으로 나누세요. 지표는 달라지지 않습니다.",
        ),
        "first_at": (", the first at {place}", "(첫 위치: {place})"),
        "bad_values": (
            "The {role:term} column {name!r} has {found}{where}. {fix}",
            "{role:term} 열 {name!r}에 {found}가 있습니다{where}. {fix}",
        ),
        "no_rows": (
            "The input has no rows, so there is nothing to evaluate.",
            "입력에 행이 없어 평가할 수 없습니다.",
        ),
        "no_complete_rows": (
            "The input has no rows left once those with a missing value are dropped, so there is "
            "nothing to evaluate.",
            "결측값이 있는 행을 빼고 나면 남는 행이 없어 평가할 수 없습니다.",
        ),
        "no_weighted_rows": (
            "The input has no rows with a weight or count above zero, so there is nothing to "
            "evaluate.",
            "가중치나 건수가 0보다 큰 행이 없어 평가할 수 없습니다.",
        ),
    }
)
