"""Errors about an option's value, and about options that do not go together."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "too_many_digits": (
            "{what:term} has too many digits. It must be below 1e308, or inf.",
            "{what:term}의 자릿수가 너무 많습니다. 1e308보다 작은 수나 inf를 쓰세요.",
        ),
        "not_a_number": (
            "{what:term} must be a number, not {value!r}.",
            "{what:term}에는 숫자가 필요합니다. 받은 값: {value!r}.",
        ),
        "share_example": ("0.05 for 5%", "5%라면 0.05"),
        "not_a_share": (
            "{option} must lie strictly between {low} and 1, such as {example}; it is {value!r}.",
            "{option} 값은 {low}보다 크고 1보다 작아야 합니다(예: {example}). 받은 값: {value!r}.",
        ),
        "not_whole_from": (
            "{option} must be a whole number from {low:count} up, not {value!r}.",
            "{option} 값은 {low:count} 이상의 정수여야 합니다. 받은 값: {value!r}.",
        ),
        "not_whole_within": (
            "{option} must be a whole number from {low:count} to {high:count}, not {value!r}.",
            "{option} 값은 {low:count} 이상 {high:count} 이하의 정수여야 합니다. 받은 값: "
            "{value!r}.",
        ),
        "not_an_amount": (
            "{option} must be a finite number above 0, not {value!r}.",
            "{option} 값은 0보다 큰 유한한 수여야 합니다. 받은 값: {value!r}.",
        ),
        "review_cost_alone": (
            "review_cost= (--review-cost) prices a review zone. Add review=True (--review).",
            "review_cost= (--review-cost) 옵션은 검토 구간의 비용입니다. review=True (--review) 옵션을 더하세요.",
        ),
        "not_finite": (
            "{option} must be finite, not {value!r}.",
            "{option} 값은 유한한 수여야 합니다. 받은 값: {value!r}.",
        ),
        "not_a_switch": (
            "{option}= must be True or False, not {value!r}.",
            "{option}= 값은 True 또는 False여야 합니다. 받은 값: {value!r}.",
        ),
        "not_classes": (
            "{option}= takes a list of the classes, not {value!r}.",
            "{option}= 옵션에는 클래스의 리스트가 필요합니다. 받은 값: {value!r}.",
        ),
        "not_conditions": (
            "{option} takes conditions as text, such as 'country == KR'.",
            "{option} 옵션의 조건은 'country == KR'처럼 문자열로 쓰세요.",
        ),
        "not_a_size": (
            "{option} takes a size such as 2GB or 500MB, not {value!r}.",
            "{option} 옵션에는 2GB, 500MB 같은 크기가 필요합니다. 받은 값: {value!r}.",
        ),
        "unknown_encoding": (
            "There is no encoding {value!r}. The usual ones are utf-8, cp949 (Korean Excel), "
            "cp1252 (Western Excel) and utf-16.",
            "알 수 없는 인코딩입니다: {value!r}. 흔히 쓰는 것은 utf-8, cp949(한국어 엑셀), "
            "cp1252(서유럽어 엑셀), utf-16입니다.",
        ),
        "choice_of": ("{option} choice", "{option} 값"),
        "rest_needs_positive": (
            "one_vs_rest= (--one-vs-rest) needs positive= (--positive) to name the one class.",
            "one_vs_rest= (--one-vs-rest) 옵션을 쓰려면 positive= (--positive) 옵션으로 양성 "
            "클래스를 지정하세요.",
        ),
        "no_labels": (
            "Give the true labels (labels=, --label).",
            "실제 레이블을 지정하세요(labels=, --label).",
        ),
        "no_scores": (
            "Give scores (--score), hard predictions (predicted=, --predicted) or both.",
            "점수(--score)나 예측 클래스(predicted=, --predicted), 또는 둘 다를 지정하세요.",
        ),
        "about_scores": (
            "{option} is about scores, and only hard predictions were given.",
            "{option} 옵션은 점수에 쓰는 것인데, 예측 클래스만 주어졌습니다.",
        ),
        "threshold_and_predicted": (
            "threshold= (--threshold) and predicted= (--predicted) both say which rows are "
            "flagged. Give one of them.",
            "threshold= (--threshold) 옵션과 predicted= (--predicted) 옵션은 둘 다 어느 행을 "
            "양성으로 판정할지 정합니다. 하나만 지정하세요.",
        ),
        "predicted_positive_alone": (
            "predicted_positive= (--predicted-positive) is for two classes, and needs predicted= "
            "(--predicted) and no classes= (--classes).",
            "predicted_positive= (--predicted-positive) 옵션은 이진 분류용입니다. predicted= "
            "(--predicted) 옵션과 함께 쓰고, classes= (--classes) 옵션은 빼세요.",
        ),
        "score_of_alone": (
            "score_of= (--score-of) needs both scores and predicted= (--predicted).",
            "score_of= (--score-of) 옵션을 쓰려면 점수와 predicted= (--predicted) 옵션이 모두 "
            "필요합니다.",
        ),
        "score_of_two_classes": (
            "score_of= (--score-of) predicted converts probabilities of exactly two classes, so "
            "it takes neither one_vs_rest= (--one-vs-rest) nor lower_is_positive= "
            "(--lower-is-positive).",
            "score_of= (--score-of) predicted 설정은 클래스가 정확히 둘일 때의 확률을 변환하므로, "
            "one_vs_rest= (--one-vs-rest) 옵션이나 lower_is_positive= (--lower-is-positive) "
            "옵션과 함께 쓸 수 없습니다.",
        ),
        "not_a_file": (
            "{option} is for reading a file, and data= is not one.",
            "{option} 옵션은 파일을 읽을 때 쓰는 것인데, data= 값이 파일이 아닙니다.",
        ),
        "prevalence_of_alone": (
            "prevalence_of= (--prevalence-of) says whose rate prevalence= (--prevalence) is "
            "beside where= (--where). Give both of those, or leave it out.",
            "prevalence_of= (--prevalence-of) 옵션은 where= (--where) 조건이 있을 때 prevalence= "
            "(--prevalence) 값이 어느 행들의 비율인지 정합니다. 두 옵션을 모두 지정하거나 이 "
            "옵션을 빼세요.",
        ),
        "strata_and_where": (
            "strata= (--strata) needs every sampled row of each stratum, and where= (--where) "
            "hides some. Slice with by= (--by) instead, or leave the strata out.",
            "strata= (--strata) 옵션에는 각 층에서 뽑은 행이 모두 필요한데, where= (--where) "
            "조건이 일부를 가립니다. 대신 by= (--by) 옵션으로 나누어 보거나 층을 빼세요.",
        ),
        "one_number": (
            "This gives one number. For slices, use evaluate(..., by=...).",
            "이 함수는 숫자 하나만 돌려줍니다. 나누어 보려면 evaluate(..., by=...)를 쓰세요.",
        ),
    }
)
